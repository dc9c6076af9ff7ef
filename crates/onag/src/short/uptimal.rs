//! Uptimals: sums of up, up-second, up-third and so on, each infinitesimal beside the one before.

use std::fmt::Write;

use super::{Dyadic, Game, Value, Worker};
use crate::base::{Halt, MAX_CHAIN, Work};
use crate::{Engine, Error, Player, Rational, Result};

/// The last birthday of an uptimal whose digits suggest summands.
const MAX_SPLIT_DAYS: u32 = 128;

/// `number + *star + digits[0].^ + digits[1].^<2> + ...`
struct Uptimal {
    number: Rational,
    digits: Vec<Rational>,
    star: Rational,
}

impl Engine {
    /// Reads uptimal notation: `0.12` is up plus twice up-second.
    ///
    /// A dyadic may stand before the point, and a nimber after the digits. A digit outside 0 to
    /// 9 goes in parentheses, and a leading minus negates the whole: `-1/2.0(-1)(12)*2`.
    pub fn parse_uptimal(&self, text: &str) -> Result<Value> {
        let uptimal = Uptimal::parse(text)?;
        let mut sum =
            self.game(self.add(self.number(uptimal.number)?, self.nimber(uptimal.star)?)?)?;
        let (mut worker, mut powers) = (self.worker(), Powers::new());
        for digit in uptimal.digits {
            let power = powers.next(&mut worker)?;
            let term = worker.multiple(self.dyadic(digit)?, power)?;
            sum = worker.add(sum, term)?;
        }
        Ok(self.handle(worker.negate_if(text.starts_with('-'), sum)?))
    }

    /// Returns the value in the notation of [`parse_uptimal`](Self::parse_uptimal), or `None` if
    /// it is no uptimal.
    ///
    /// ```
    /// # let engine = onag::Engine::new();
    /// let value = engine.parse("^[3]*")?;
    /// assert_eq!(engine.uptimal_text(value)?.as_deref(), Some("0.111*"));
    /// # Ok::<(), onag::Error>(())
    /// ```
    pub fn uptimal_text(&self, value: Value) -> Result<Option<String>> {
        Ok(self.worker().uptimal(self.game(value)?)?.map(Uptimal::text))
    }
}

impl Uptimal {
    /// Reads all but a leading minus.
    fn parse(text: &str) -> Result<Uptimal> {
        let number = |from: usize, to: usize| {
            text[from..to].parse::<Rational>().map_err(|error| error.shifted(from))
        };
        let end = text.find('*').unwrap_or(text.len());
        let point = text[..end].find('.').unwrap_or(end);
        let (mut digits, mut place) = (Vec::new(), point + 1);
        while place < end {
            let rest = &text[place..end];
            if rest.starts_with(|c: char| c.is_ascii_digit()) {
                digits.push(number(place, place + 1)?);
                place += 1;
                continue;
            }
            let close = rest.find(')').filter(|_| rest.starts_with('('));
            let digit = close.map(|close| number(place + 1, place + close)).transpose()?;
            let expected =
                || Error::syntax(place, "expected a digit, or an integer in parentheses");
            digits.push(digit.filter(Rational::is_integer).ok_or_else(expected)?);
            place += close.unwrap_or(0) + 1;
        }
        let star = match text.len() - end {
            length @ (0 | 1) => length.into(),
            _ => number(end + 1, text.len())?,
        };
        Ok(Uptimal { number: number(0, point)?.abs(), digits, star })
    }

    fn text(self) -> String {
        let first = [&self.number].into_iter().chain(&self.digits).find(|x| **x != Rational::ZERO);
        let negative = first.is_some_and(|x| *x < Rational::ZERO);
        let mut text = format!("{}{}.", if negative { "-" } else { "" }, self.number.abs());
        for digit in self.digits {
            let digit = if negative { -digit } else { digit };
            let plain = matches!(digit.to_i64(), Some(0..=9));
            let _ = if plain { write!(text, "{digit}") } else { write!(text, "({digit})") };
        }
        if text.ends_with('.') {
            text.push('0');
        }
        match self.star.to_i64() {
            Some(0) => text,
            Some(1) => text + "*",
            _ => format!("{text}*{}", self.star),
        }
    }
}

/// Makes `^<1>`, `^<2>`, … in turn, by `^[n] = {^[n-1]|*}` and `^<n> = {0|v[n-1]*}`.
struct Powers {
    /// `^[n]`, the sum of the powers made so far.
    sum: Game,
    /// `v[n]*`, which is `{0|0,v[n-1]*}`.
    starred: Option<Game>,
}

impl Powers {
    fn new() -> Powers {
        Powers { sum: Game::ZERO, starred: None }
    }

    fn next(&mut self, worker: &mut Worker<'_>) -> Work<Game> {
        worker.tick_by(16)?;
        let star = worker.store.common(0, 1);
        let starred = self.starred.unwrap_or(star);
        self.sum = worker.canonical(&[self.sum], &[star])?;
        self.starred = Some(worker.canonical(&[Game::ZERO], &[Game::ZERO, starred])?);
        worker.canonical(&[Game::ZERO], &[starred])
    }
}

impl Worker<'_> {
    /// Returns `^<n>` and `^[n]`.
    pub(super) fn up_power(&mut self, n: &Rational) -> Work<(Game, Game)> {
        let n = n.to_i64().filter(|&n| n <= MAX_CHAIN.into()).ok_or(Halt::Chain)?;
        let mut powers = Powers::new();
        let power = (0..n).try_fold(Game::ZERO, |_, _| powers.next(self))?;
        Ok((power, powers.sum))
    }

    /// Returns what may be a younger summand of an uptimal: each of its starts, and about half of
    /// it, with a star and without.
    pub(crate) fn uptimal_summands(&mut self, g: Game) -> Work<Vec<Game>> {
        let is_young = self.store.dyadics.get(self.birthday(g)?) <= MAX_SPLIT_DAYS.into();
        let Some(uptimal) = is_young.then(|| self.uptimal(g)).transpose()?.flatten() else {
            return Ok(vec![]);
        };
        let (mut powers, mut parts) = (Powers::new(), vec![]);
        let (mut start, mut halves) = (Game::ZERO, [Game::ZERO; 2]);
        for digit in uptimal.digits {
            let (power, low) = (powers.next(self)?, digit.halved(1).floor());
            for (sum, count) in
                [&mut start].into_iter().chain(&mut halves).zip([digit.clone(), &digit - &low, low])
            {
                let term = self.multiple(self.store.dyadics.intern(count), power)?;
                *sum = self.add(*sum, term)?;
            }
            parts.extend([start, power, powers.sum, self.neg(power)?, self.neg(powers.sum)?]);
        }
        parts.extend(halves);
        let starred = parts.iter().map(|&part| self.add(part, self.store.common(0, 1)));
        Ok([starred.collect::<Work<_>>()?, parts].concat())
    }

    fn uptimal(&mut self, g: Game) -> Work<Option<Uptimal>> {
        let (store, dyadics) = (self.store, &self.store.dyadics);
        let found = |digits: Vec<Dyadic>, star| {
            let digits = digits.into_iter().map(|digit| dyadics.get(digit)).collect();
            Some(Uptimal { number: dyadics.get(g.stop), digits, star: dyadics.get(star) })
        };
        if let Some(closed) = store.closed_form(g.shape) {
            return Ok(found(vec![closed.ups], closed.star));
        }
        let rest = Game::of(g.shape);
        if !store.is_dicotic(rest) {
            return Ok(None);
        }
        // An uptimal with the nimber `*m` has `*m`, or `*m + *`, as its largest nimber.
        let remote = store.as_nimber(self.remote_star(rest)?).expect("a remote star is a nimber");
        let largest = dyadics.sub(remote, Dyadic::ONE);
        for star in [largest, dyadics.xor(largest, Dyadic::ONE)] {
            let starless = self.add(rest, store.nimber(star)?)?;
            if let Some(digits) = self.digits(starless)? {
                return Ok(found(digits, star));
            }
        }
        Ok(None)
    }

    /// Returns the digits of an uptimal with no number and no nimber.
    fn digits(&mut self, mut rest: Game) -> Work<Option<Vec<Dyadic>>> {
        let dyadics = &self.store.dyadics;
        // An uptimal has no more places, and no larger digit, than its birthday.
        let days = dyadics.get(self.birthday(rest)?).to_i64().unwrap_or(i64::MAX);
        let (mut digits, mut powers) = (Vec::new(), Powers::new());
        for _ in 0..days {
            let power = powers.next(self)?;
            // Uptimals are totally ordered, so a game confused with 0 is none.
            let ahead = if self.leq(Game::ZERO, rest)? { Player::Left } else { Player::Right };
            if !self.as_good(ahead, rest, Game::ZERO)? {
                return Ok(None);
            }
            let (unit, mut count) = (self.negate_if(ahead == Player::Right, power)?, 0);
            // Take off one power at a time, until less than half of one is left.
            loop {
                let (less, opposite) = (self.sub(rest, unit)?, self.neg(rest)?);
                if !self.as_good(ahead, less, opposite)? {
                    break;
                } else if count == days {
                    return Ok(None);
                }
                (rest, count) = (less, count + 1);
            }
            digits.push(dyadics.intern(ahead.pick(count, -count).into()));
            if rest == Game::ZERO {
                return Ok(Some(digits));
            }
        }
        Ok(None)
    }
}
