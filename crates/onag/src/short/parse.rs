//! Reading the text of a value, nested to any depth.

use super::{Dyadic, Game, Value, Worker};
use crate::{Engine, Error, Player, Rational, Result};

impl Engine {
    /// Reads a value in the notation of CGSuite, which is also what [`text`](Self::text) prints:
    /// `-5/8`, `1/2^*`, `^[3]`, `{3||2*|1*}`, `+-{0,*}`, `2Tiny(2)`, and sums of these.
    ///
    /// There is no arithmetic but `+` and `-`, so `2*3` is `2 + *3` and `2^3` is `2 + ^3`. And
    /// `3+-1` is `3` plus the switch `+-1`.
    pub fn parse(&self, text: &str) -> Result<Value> {
        let mut parser = Parser {
            worker: self.worker(),
            text,
            place: 0,
            groups: vec![Group::new(Bracket::None, 0)],
        };
        Ok(self.handle(parser.run()?))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    None,
    Parenthesis,
    /// The subscript of a tiny (for Left) or miny, and the literal that stood before it.
    Tiny(Player, Game),
    Brace,
}

#[derive(Clone, Copy, PartialEq)]
enum Prefix {
    Minus,
    Switch,
}

/// What has been read inside one open bracket.
struct Group {
    bracket: Bracket,
    start: usize,
    /// The signs of the term being read.
    prefixes: Vec<Prefix>,
    /// The terms before it.
    sum: Game,
    /// The options since the last bar.
    options: Vec<Game>,
    /// Left options that wait for their Right ones, each with its count of bars, falling.
    waiting: Vec<(Vec<Game>, usize)>,
}

impl Group {
    fn new(bracket: Bracket, start: usize) -> Group {
        Group {
            bracket,
            start,
            prefixes: vec![],
            sum: Game::ZERO,
            options: vec![],
            waiting: vec![],
        }
    }
}

struct Parser<'e, 't> {
    worker: Worker<'e>,
    text: &'t str,
    place: usize,
    groups: Vec<Group>,
}

impl Parser<'_, '_> {
    fn group(&mut self) -> &mut Group {
        self.groups.last_mut().expect("the outermost group is never closed")
    }

    fn rest(&self) -> &str {
        &self.text[self.place..]
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.place += if found { token.len() } else { 0 };
        found
    }

    fn eat_while(&mut self, wanted: impl Fn(char) -> bool) -> usize {
        let length = self.rest().find(|c| !wanted(c)).unwrap_or(self.rest().len());
        self.place += length;
        length
    }

    fn expected(&self, what: &str) -> Error {
        Error::syntax(
            self.place,
            match self.rest().chars().next() {
                Some(found) => format!("expected {what}, not `{found}`"),
                None => format!("expected {what} before the end"),
            },
        )
    }

    fn run(&mut self) -> Result<Game> {
        let mut term = self.term(false)?;
        loop {
            self.worker.tick_by(16)?;
            self.eat_while(char::is_whitespace);
            if let Some(mut g) = term {
                while let Some(prefix) = self.group().prefixes.pop() {
                    g = if prefix == Prefix::Minus {
                        self.worker.neg(g)?
                    } else {
                        self.switch(&[g])?
                    };
                }
                let sum = self.group().sum;
                self.group().sum = self.worker.add(sum, g)?;
                // After a term a minus subtracts the whole of the next, and is no number's sign.
                let subtracts = self.eat("-");
                // `3+-1` adds a switch, so its plus is left to the next term.
                if subtracts || self.rest().starts_with("+-") || self.eat("+") {
                    self.group().prefixes.extend(subtracts.then_some(Prefix::Minus));
                    term = self.term(false)?;
                    continue;
                }
            }
            let sum = std::mem::replace(&mut self.group().sum, Game::ZERO);
            let bracket = self.group().bracket;
            term = match bracket {
                Bracket::None if self.rest().is_empty() => return Ok(sum),
                Bracket::None => return Err(self.expected("the end of the value")),
                Bracket::Brace => {
                    self.group().options.extend(term.map(|_| sum));
                    self.after_option()?
                }
                _ if !self.eat(")") => return Err(self.expected("`)`")),
                bracket => {
                    self.groups.pop();
                    let Bracket::Tiny(ahead, before) = bracket else {
                        term = Some(sum);
                        continue;
                    };
                    let tiny = self.worker.tiny(sum, ahead)?;
                    Some(self.worker.add(before, tiny)?)
                }
            };
        }
    }

    /// Reads up to and including the next literal, opening the brackets before it. Returns
    /// `None` at an empty list of options.
    fn term(&mut self, mut may_be_empty: bool) -> Result<Option<Game>> {
        loop {
            self.eat_while(char::is_whitespace);
            let start = self.place;
            let signed_number = self.rest().starts_with('-')
                && self.rest()[1..].starts_with(|c: char| c.is_ascii_digit());
            let opened = if may_be_empty && self.rest().starts_with(['|', '}']) {
                return Ok(None);
            } else if self.eat("+-") {
                self.group().prefixes.push(Prefix::Switch);
                None
            } else if !signed_number && self.eat("-") {
                self.group().prefixes.push(Prefix::Minus);
                None
            } else if self.eat("{") {
                Some(Bracket::Brace)
            } else if self.eat("(") {
                Some(Bracket::Parenthesis)
            } else {
                let literal = self.literal()?;
                match Player::BOTH.into_iter().find(|ahead| self.eat(ahead.pick("Tiny(", "Miny(")))
                {
                    Some(ahead) => Some(Bracket::Tiny(ahead, literal)),
                    None if self.place == start => return Err(self.expected("a value")),
                    None => return Ok(Some(literal)),
                }
            };
            may_be_empty = opened == Some(Bracket::Brace);
            self.groups.extend(opened.map(|bracket| Group::new(bracket, start)));
        }
    }

    /// Reads the comma, bars or closing brace after an option, and returns the next term.
    fn after_option(&mut self) -> Result<Option<Game>> {
        let start = self.place;
        if self.eat(",") {
            return self.term(false);
        }
        let closes = self.eat("}");
        let bars = if closes { usize::MAX } else { self.eat_while(|c| c == '|') };
        if bars == 0 {
            return Err(self.expected("`,`, `|` or `}`"));
        }
        let barless = self.group().waiting.is_empty();
        let mut options = std::mem::take(&mut self.group().options);
        while let Some((left, before)) = self.group().waiting.pop_if(|(_, before)| *before <= bars)
        {
            if before == bars {
                return Err(Error::syntax(
                    start,
                    "these bars tie with earlier ones; make the outer run longer",
                ));
            }
            options = vec![self.worker.canonical(&left, &options)?];
        }
        if !closes {
            self.group().waiting.push((options, bars));
            return self.term(true);
        }
        let opened = self.groups.pop().map_or(0, |group| group.start);
        if !barless {
            Ok(Some(options[0]))
        } else if self.group().prefixes.pop_if(|prefix| *prefix == Prefix::Switch).is_some() {
            self.switch(&options).map(Some)
        } else {
            Err(Error::syntax(opened, "these braces need a `|` between Left's and Right's options"))
        }
    }

    fn switch(&mut self, left: &[Game]) -> Result<Game> {
        let right = left.iter().map(|&g| self.worker.neg(g)).collect::<Result<Vec<_>, _>>()?;
        Ok(self.worker.canonical(left, &right)?)
    }

    /// Reads a number if one starts here, made of digits and the given marks.
    fn number(&mut self, marks: &[char]) -> Result<Option<Rational>> {
        let start = self.place;
        if self.eat_while(|c| c.is_ascii_digit() || marks.contains(&c)) == 0 {
            return Ok(None);
        }
        self.worker.tick_by(self.place - start)?;
        self.text[start..self.place].parse().map(Some).map_err(|error: Error| error.shifted(start))
    }

    /// Reads a number, then ups or downs, then a star, each optional.
    fn literal(&mut self) -> Result<Game> {
        let engine = self.worker.engine;
        let negative = self.eat("-");
        let number = self.number(&['/', '.'])?.unwrap_or_default();
        let mut g = Game::number(engine.dyadic(if negative { -number } else { number })?);
        if let Some(ahead) =
            Player::BOTH.into_iter().find(|ahead| self.rest().starts_with(ahead.pick('^', 'v')))
        {
            let ups = self.ups(ahead.pick('^', 'v'))?;
            let ups = self.worker.negate_if(ahead == Player::Right, ups)?;
            g = self.worker.add(g, ups)?;
        }
        if self.eat("*") {
            let n = self.number(&[])?.map_or(Ok(Dyadic::ONE), |n| engine.dyadic(n))?;
            g = self.worker.add(g, engine.store.nimber(n)?)?;
        }
        Ok(g)
    }

    fn ups(&mut self, arrow: char) -> Result<Game> {
        let mut count = Rational::from(self.eat_while(|c| c == arrow));
        if count == Rational::from(1) {
            if let Some((_, close)) =
                [("<", ">"), ("[", "]")].into_iter().find(|(open, _)| self.eat(open))
            {
                let start = self.place;
                let n = self.number(&[])?.ok_or_else(|| self.expected("a whole number"))?;
                if n == Rational::ZERO && close == ">" {
                    return Err(Error::syntax(start, "the powers of up count from 1"));
                } else if !self.eat(close) {
                    return Err(self.expected(&format!("`{close}`")));
                }
                let (power, sum) = self.worker.up_power(&n)?;
                return Ok(if close == ">" { power } else { sum });
            }
            count = self.number(&[])?.unwrap_or(count);
        }
        let count = self.worker.engine.dyadic(count)?;
        Ok(self.worker.multiple(count, self.worker.store.common(1, 0))?)
    }
}
