//! Take-and-break codes: for each amount that a move takes, how it may break what is left.

use std::fmt;
use std::iter::Peekable;
use std::str::CharIndices;

use super::rules::MAX_AMOUNTS;
use crate::{Error, Result};

/// The largest count of heaps that a code may name.
const MAX_PARTS: usize = 1000;
/// The largest heap whose options are listed, or whose value is found with no period.
pub(super) const MAX_HEAP: u64 = 1_000_000;

/// What the sizes of two or more heaps that a move leaves must be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sizes {
    Any,
    Distinct,
    NotAllEqual,
    Equal,
}

const MARKS: [(char, Sizes); 3] =
    [('!', Sizes::Distinct), ('?', Sizes::NotAllEqual), ('=', Sizes::Equal)];

/// A way to break what is left: into so many nonempty heaps, or any number more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Break {
    pub(super) parts: usize,
    pub(super) or_more: bool,
    pub(super) sizes: Sizes,
}

impl Break {
    /// Returns whether it may leave these heaps, which are in order.
    fn allows(self, left: &[u64]) -> bool {
        let (count, all_equal) = (left.len(), left.first() == left.last());
        (count == self.parts || self.or_more && count > self.parts)
            && match self.sizes {
                Sizes::Any => true,
                Sizes::Distinct => left.is_sorted_by(|a, b| a < b),
                Sizes::NotAllEqual => count < 2 || !all_equal,
                Sizes::Equal => all_equal,
            }
    }
}

/// The digits of a code, from that of taking nothing. The last `cycle` of them repeat for ever.
pub(super) struct Code {
    pub(super) digits: Vec<Vec<Break>>,
    pub(super) cycle: usize,
}

impl Code {
    /// Returns the ways to break what is left after taking so many.
    pub(super) fn digit(&self, take: u64) -> &[Break] {
        let fixed = (self.digits.len() - self.cycle) as u64;
        let place = match take.checked_sub(fixed) {
            None => Some(take),
            Some(past) => past.checked_rem(self.cycle as u64).map(|lap| fixed + lap),
        };
        place.map_or(&[], |place| &self.digits[place as usize])
    }

    /// Returns the amounts that a move from a heap might take.
    pub(super) fn takes(&self, heap: u64) -> impl Iterator<Item = u64> + use<> {
        0..=if self.cycle > 0 { heap } else { heap.min(self.digits.len() as u64 - 1) }
    }

    pub(super) fn breaks(&self) -> impl Iterator<Item = Break> {
        self.digits.iter().flatten().copied()
    }

    /// Returns the most heaps that a move leaves, if the periodicity theorem applies: the code is
    /// finite, and says nothing of the heaps' sizes.
    pub(super) fn most_parts(&self) -> Option<usize> {
        let is_plain = self.cycle == 0 && self.breaks().all(is_plain);
        is_plain.then(|| self.breaks().map(|each| each.parts).fold(1, usize::max))
    }

    /// Returns whether a move can take so many and leave these heaps, which are in order.
    pub(super) fn allows(&self, take: u64, left: &[u64]) -> bool {
        self.digit(take).iter().any(|each| each.allows(left))
    }

    /// Visits each option of a heap once, as the heaps that it leaves, in order. Returns whether
    /// it got to the end.
    pub(super) fn each_option(&self, heap: u64, visit: &mut dyn FnMut(&[u64]) -> bool) -> bool {
        self.takes(heap).all(|take| {
            let (digit, rest) = (self.digit(take), heap - take);
            digit.iter().enumerate().all(|(index, &way)| {
                let mut visit = |left: &[u64]| {
                    let is_met = digit[..index].iter().any(|earlier| earlier.allows(left));
                    is_met || !way.allows(left) || visit(left)
                };
                let most = if way.or_more { rest } else { rest.min(way.parts as u64) };
                // So many different heaps would hold more than there is.
                let most =
                    if way.sizes == Sizes::Distinct { most.min((2 * rest).isqrt()) } else { most };
                (way.parts as u64..=most).all(|parts| match way.sizes {
                    _ if parts == 0 => rest > 0 || visit(&[]),
                    Sizes::Equal => rest % parts > 0 || visit(&vec![rest / parts; parts as usize]),
                    sizes => {
                        let gap = u64::from(sizes == Sizes::Distinct);
                        partitions(rest, parts, gap, &mut Vec::new(), &mut visit)
                    }
                })
            })
        })
    }

    /// Reads a code such as `0.77`, `4!.0`, `0.{2,3?+}` or `0.7[03]`.
    pub(super) fn read(text: &str) -> Result<Code> {
        let mut reader = Reader { chars: text.char_indices().peekable(), end: text.len() };
        let mut digits = vec![if text.starts_with('.') { vec![] } else { reader.digit()? }];
        if digits[0].iter().any(|each| each.parts < 2) {
            let message = "a move that takes nothing must split the heap, so the digit before the \
                           point allows only two or more heaps";
            return Err(Error::syntax(0, message));
        } else if !reader.eat('.') {
            return Err(reader.fault("a code has one digit before its point, as in 0.77"));
        }
        let mut cycle_from = None;
        while reader.chars.peek().is_some() || cycle_from.is_some() || text == "." {
            if cycle_from.is_none() && reader.eat('[') {
                cycle_from = Some(digits.len());
            }
            digits.push(reader.digit()?);
            if digits.len() > 1 + MAX_AMOUNTS {
                let message = format!("a code may have at most {MAX_AMOUNTS} digits");
                return Err(Error::SizeLimit(message));
            } else if cycle_from.is_some() && reader.eat(']') {
                break;
            }
        }
        if reader.chars.peek().is_some() {
            return Err(reader.fault("the digits that repeat must end the code"));
        }
        let cycle = cycle_from.filter(|&from| digits[from..].iter().any(|it| !it.is_empty()));
        let cycle = cycle.map_or(0, |from| digits.len() - from);
        while cycle == 0 && digits.len() > 1 && digits.last().is_some_and(Vec::is_empty) {
            digits.pop();
        }
        digits.resize(digits.len().max(2), vec![]);
        Ok(Code { digits, cycle })
    }
}

fn is_plain(way: Break) -> bool {
    !way.or_more && way.sizes == Sizes::Any
}

/// Visits each way to add `parts` heaps of this total to `left`, each at least `gap` above the last.
fn partitions(
    total: u64,
    parts: u64,
    gap: u64,
    left: &mut Vec<u64>,
    visit: &mut dyn FnMut(&[u64]) -> bool,
) -> bool {
    if parts == 0 {
        return visit(left);
    }
    let least = if parts == 1 { total } else { left.last().map_or(1, |last| last + gap) };
    (least..=total.saturating_sub(gap * parts * (parts - 1) / 2) / parts).all(|size| {
        left.push(size);
        let goes_on = partitions(total - size, parts - 1, gap, left, visit);
        left.pop();
        goes_on
    })
}

struct Reader<'t> {
    chars: Peekable<CharIndices<'t>>,
    end: usize,
}

impl Reader<'_> {
    fn eat(&mut self, wanted: char) -> bool {
        self.chars.next_if(|&(_, c)| c == wanted).is_some()
    }

    fn fault(&mut self, message: &str) -> Error {
        Error::syntax(self.chars.peek().map_or(self.end, |&(offset, _)| offset), message)
    }

    fn numeral(&mut self, radix: u32) -> Option<usize> {
        let (_, c) = self.chars.next_if(|(_, c)| c.is_digit(radix))?;
        c.to_digit(radix).map(|digit| digit as usize)
    }

    /// Reads `!`, `?` or `=`, if one is next, as the condition of each of these.
    fn mark(&mut self, ways: &mut [Break]) -> Result<()> {
        let Some((_, sizes)) = MARKS.into_iter().find(|&(mark, _)| self.eat(mark)) else {
            return Ok(());
        };
        for way in ways.iter_mut().filter(|way| way.or_more || way.parts > 1) {
            if way.sizes != Sizes::Any {
                return Err(self.fault("a count of heaps takes only one of `!`, `?` and `=`"));
            }
            way.sizes = sizes;
        }
        Ok(())
    }

    fn digit(&mut self) -> Result<Vec<Break>> {
        let exactly = |parts| Break { parts, or_more: false, sizes: Sizes::Any };
        let mut ways = Vec::new();
        if let Some(bits) = self.numeral(36) {
            ways.extend((0..6).filter(|parts| bits >> parts & 1 == 1).map(exactly));
        } else if self.eat('*') {
            ways.push(Break { or_more: true, ..exactly(0) });
        } else if self.eat('{') {
            while !self.eat('}') {
                if !ways.is_empty() && !self.eat(',') {
                    return Err(self.fault("expected `,` or `}`"));
                }
                while self.eat(' ') {}
                let numerals = std::iter::from_fn(|| self.numeral(10));
                let parts = numerals.reduce(|n, digit| (10 * n + digit).min(MAX_PARTS + 1));
                let Some(parts @ ..=MAX_PARTS) = parts else {
                    return Err(self.fault(&format!("expected a count of heaps, to {MAX_PARTS}")));
                };
                // A mark may stand on either side of the `+`.
                let mut way = [Break { or_more: true, ..exactly(parts) }];
                self.mark(&mut way)?;
                match self.eat('+') {
                    true => self.mark(&mut way)?,
                    false if parts < 2 => way = [exactly(parts)],
                    false => way[0].or_more = false,
                }
                ways.extend(way);
            }
        } else {
            return Err(self.fault("expected a digit: 0 to 9, A to Z, `*`, or counts in braces"));
        }
        self.mark(&mut ways)?;
        ways.sort_unstable();
        ways.dedup();
        Ok(ways)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |way: &Break| {
            let mark = MARKS.iter().filter(|(_, sizes)| *sizes == way.sizes).map(|(mark, _)| mark);
            format!(
                "{}{}{}",
                way.parts,
                String::from_iter(mark),
                if way.or_more { "+" } else { "" }
            )
        };
        for (take, digit) in self.digits.iter().enumerate() {
            f.write_str(if take == 1 { "." } else { "" })?;
            f.write_str(if take + self.cycle == self.digits.len() { "[" } else { "" })?;
            let bit = |&way: &Break| (is_plain(way) && way.parts < 6).then(|| 1 << way.parts);
            match digit.iter().map(bit).sum::<Option<u32>>().and_then(|n| char::from_digit(n, 36)) {
                Some(numeral) => write!(f, "{}", numeral.to_ascii_uppercase())?,
                None => write!(f, "{{{}}}", Vec::from_iter(digit.iter().map(written)).join(","))?,
            }
        }
        f.write_str(if self.cycle > 0 { "]" } else { "" })
    }
}
