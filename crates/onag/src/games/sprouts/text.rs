//! The usual text of a position, such as `0*2.AB|1aAaB+22`.

use std::fmt;
use std::str::FromStr;

use super::{BARE, BOUNDARY, LAST, NAMED, REGION, Sprouts, TIP, check_lives, half_lives, pieces};
use crate::{Error, Result};

const LETTERS: usize = 26;

impl fmt::Display for Sprouts {
    /// A spot that is met twice on one boundary has a small letter, and any other a capital. After
    /// `Z` come `A'`, `B'` and so on.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let land = |land: &[u8]| {
            let mut capitals = Vec::new();
            let mut boundary = |spots: &[u8]| {
                let mut small = Vec::new();
                let spot = |&spot: &u8| {
                    let (first, met) = match spots.iter().filter(|&&other| other == spot).count() {
                        _ if spot < NAMED => return (spot - BARE).to_string(),
                        1 => (b'A', &mut capitals),
                        _ => (b'a', &mut small),
                    };
                    met.extend((!met.contains(&spot)).then_some(spot));
                    let number = met.iter().take_while(|&&other| other != spot).count();
                    format!(
                        "{}{}",
                        char::from(first + (number % LETTERS) as u8),
                        "'".repeat(number / LETTERS)
                    )
                };
                spots.iter().map(spot).collect::<String>()
            };
            let region = |region| {
                let others = pieces(region, BOUNDARY).filter(|&spots| spots != [BARE]);
                let bare = match region.iter().filter(|&&spot| spot == BARE).count() {
                    0 => None,
                    1 => Some("0".into()),
                    count => Some(format!("0*{count}")),
                };
                Vec::from_iter(bare.into_iter().chain(others.map(&mut boundary))).join(".")
            };
            Vec::from_iter(pieces(land, REGION).map(region)).join("|")
        };
        f.write_str(&Vec::from_iter(self.lands.iter().map(|it| land(it))).join("+"))
    }
}

/// A name that has been met once.
struct Met<'t> {
    name: &'t str,
    byte: u8,
    offset: usize,
    /// Its place among the bytes.
    place: usize,
}

impl FromStr for Sprouts {
    type Err = Error;

    /// Reads `0`, `1` and `2` for spots with so many curve ends, and letters for those that are met
    /// twice. `.` parts boundaries, `|` regions and `+` lands, and `0*3` is `0.0.0`.
    fn from_str(text: &str) -> Result<Sprouts> {
        let (mut bytes, mut met, mut names) = (Vec::new(), Vec::<Met<'_>>::new(), 0);
        let mut rest = text.trim_start();
        while let Some(next) = rest.chars().next() {
            let (offset, mut after) = (text.len() - rest.len(), &rest[next.len_utf8()..]);
            let fault = |message: &str| Err(Error::syntax(offset, message));
            let last = bytes.last().copied().unwrap_or(REGION);
            match next {
                '.' => bytes.extend((last > REGION).then_some(BOUNDARY)),
                '|' | '+' => bytes.extend([BOUNDARY, REGION]),
                _ if last == BARE || next == '0' && last > REGION => {
                    return fault("a spot with no curve is a boundary of its own");
                }
                '0' if let Some(count) = after.strip_prefix('*') => {
                    after = count.trim_start_matches(|c: char| c.is_ascii_digit());
                    let Ok(count @ 1..) = count[..count.len() - after.len()].parse::<usize>()
                    else {
                        return fault("expected a number of spots after `0*`");
                    };
                    check_lives(count.saturating_mul(3))?;
                    bytes.extend([BARE, BOUNDARY].repeat(count));
                    bytes.pop();
                }
                '0' => bytes.push(BARE),
                '1' => bytes.push(TIP),
                '2' => bytes.push(LAST),
                'a'..='z' | 'A'..='Z' => {
                    after = after.trim_start_matches('\'');
                    let name = &rest[..rest.len() - after.len()];
                    match met.iter().position(|it| it.name == name).map(|index| met.remove(index)) {
                        Some(first) => {
                            let (before, between) = bytes.split_at(first.place);
                            let before =
                                before.rsplit(|&byte| byte <= REGION).next().unwrap_or_default();
                            let crosses = |spot: &u8| *spot >= NAMED && before.contains(spot);
                            if between.contains(&BOUNDARY) && !between.contains(&REGION) {
                                return fault("a spot can't be on two boundaries of one region");
                            } else if !between.contains(&BOUNDARY) && between.iter().any(crosses) {
                                return fault("no drawing in the plane has this boundary");
                            }
                            bytes.push(first.byte);
                        }
                        None => {
                            check_lives(names + 1)?;
                            met.push(Met {
                                name,
                                byte: NAMED + names as u8,
                                offset,
                                place: bytes.len(),
                            });
                            bytes.push(NAMED + names as u8);
                            names += 1;
                        }
                    }
                }
                _ => return fault("expected `0`, `1`, `2`, a letter, `.`, `|` or `+`"),
            }
            if next == '+' && !met.is_empty() {
                break;
            }
            // Marks that end nothing would otherwise pile up.
            if bytes.ends_with(&[REGION, BOUNDARY, REGION]) || bytes == [BOUNDARY, REGION] {
                bytes.truncate(bytes.len() - 2);
            }
            check_lives(half_lives(&bytes) / 2)?;
            rest = after.trim_start();
        }
        if let Some(Met { name, offset, .. }) = met.first() {
            return Err(Error::syntax(*offset, format!("`{name}` must be met twice in its land")));
        }
        bytes.extend([BOUNDARY, REGION]);
        Ok(Sprouts::of(&bytes, vec![]))
    }
}
