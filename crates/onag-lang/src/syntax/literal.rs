//! Numbers and game literals, and where they end and arithmetic begins.

use super::Kind;
use super::scanner::{MINUS, Scanner};
use crate::error::quoted;
use crate::item::MAX_BITS;
use crate::{Error, Result, functions};

const STARS: [char; 2] = ['*', '∗'];
const FRACTIONS: [(char, &str); 7] = [
    ('½', "1/2"),
    ('¼', "1/4"),
    ('¾', "3/4"),
    ('⅛', "1/8"),
    ('⅜', "3/8"),
    ('⅝', "5/8"),
    ('⅞', "7/8"),
];

/// Returns whether a word such as `vv` or `v3` is a count of downs, and so can't be a name.
pub(super) fn is_downs(word: &str) -> bool {
    word.starts_with('v') && word.trim_start_matches('v').chars().all(|c| c.is_ascii_digit())
}

fn operation(sign: char) -> &'static str {
    if sign == '*' { "product" } else { "power" }
}

/// Returns advice that shows both readings of `2*3` or `2^3`.
fn spellings(left: &str, sign: char, right: &str) -> String {
    format!(
        "write {} for the {}, or {} for the game",
        quoted(&format!("{left} {sign} {right}")),
        operation(sign),
        quoted(&format!("{left}+{sign}{right}"))
    )
}

impl Scanner<'_> {
    pub(super) fn at_tiny(&self) -> bool {
        self.rest().starts_with("Tiny(") || self.rest().starts_with("Miny(")
    }

    /// Returns whether a game starts here that is added to a number just before it, as in `2over`.
    pub(super) fn at_addend(&self) -> bool {
        self.at_tiny()
            || self.rest().starts_with('⊛')
            || ["over", "under"].contains(&self.ahead().word())
    }

    /// Returns whether what starts here is multiplied by a number just before it, as in `2ω`.
    pub(super) fn at_factor(&self) -> bool {
        ["omega", "ω", "epsilon", "ε", "ϵ"].contains(&self.ahead().word())
            || self.rest().starts_with('√')
    }

    /// Refuses a coefficient that is a fraction or follows a `/`, as in `1/2ω`.
    pub(super) fn check_coefficient(&self, start: usize, is_divisor: bool) -> Result<()> {
        let advice = "put brackets round the fraction or the divisor, as in `(1/2)*ω` or `1/(2ω)`";
        match is_divisor || self.since(start).contains('/') {
            true => Err(self.ambiguous(start, advice.into())),
            false => Ok(()),
        }
    }

    /// Reads a raised exponent, as in `ω²`.
    pub(super) fn raised(&mut self) -> Option<Kind> {
        const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
        let digits = self.eat_while(|c| DIGITS.contains(&c)).chars();
        let digits = digits
            .filter_map(|c| char::from_digit(DIGITS.iter().position(|&it| it == c)? as u32, 10));
        digits.collect::<String>().parse().ok().map(Kind::Number)
    }

    /// Reads the `.Name` of `G.Name`, if a function has that name.
    pub(super) fn method(&mut self) -> Option<Kind> {
        let mut ahead = self.ahead();
        let name = (ahead.eat(".") && !ahead.at_tiny()).then(|| ahead.word())?;
        let function = functions::method(name)?;
        *self = ahead;
        Some(Kind::Method(function, name.into()))
    }

    /// Refuses the `*2` of `^ *2` or `*2*2`, which would not be read as more of the game before it.
    pub(super) fn check_game_end(&self, start: usize) -> Result<()> {
        let mut ahead = self.ahead();
        match (ahead.skip(false).eat_any(&['*', '^']), ahead.digits()) {
            (None, _) | (_, "") => Ok(()),
            (Some(sign), right) => {
                Err(ahead.ambiguous(start, spellings(self.since(start), sign, right)))
            }
        }
    }

    /// Refuses the `+-` just read if no space follows it: in `3+-2` it may be two signs.
    pub(super) fn check_switch(&self, start: usize) -> Result<()> {
        if self.is_cgsuite || self.rest().chars().next().is_none_or(char::is_whitespace) {
            return Ok(());
        }
        let mut ahead = self.ahead();
        let left = self.since(start).trim_end_matches(MINUS).trim_end_matches('+').trim_end();
        let left = if left.chars().count() > 16 { "…" } else { left };
        let right = [ahead.number(false), ahead.word().into()].concat();
        let right = if right.is_empty() { "…" } else { &right };
        let [switch, sum] = ["+- ", "+ -"].map(|sign| quoted(&format!("{left} {sign}{right}")));
        Err(ahead.ambiguous(start, format!("write {switch} for the switch, or {sum} for the sum")))
    }

    /// Returns whether what follows the digits of `2*3` or `2^3` shows that it may be CGSuite's.
    fn at_rest_of_game(&self, sign: char) -> bool {
        let mut ahead = self.ahead();
        let has_star = sign == '^' && ahead.eat("*") && !ahead.digits().is_empty();
        let mut ahead = self.ahead();
        while ahead.skip(false).eat(")") {}
        has_star || self.at_addend() || ahead.eat("&")
    }

    fn ambiguous(&self, start: usize, advice: String) -> Error {
        let error = Error::new(format!("{} can be read in two ways", quoted(self.since(start))));
        self.fault(error.advise(advice), start..self.place)
    }

    /// Reads a number, then ups or downs, then a star, if any of them starts here. Where `games` are
    /// expected, `2*3` is refused.
    pub(super) fn literal(&mut self, games: bool, in_exponent: bool) -> Result<Option<Kind>> {
        let origin = *self;
        let negative = self.eat_any(&MINUS).is_some();
        let number = self.number(in_exponent || origin.since(0).ends_with(['/', '%', '√']));
        let plain = match self.is_cgsuite {
            true => in_exponent,
            false => {
                !number.is_empty() && self.at_arithmetic(origin.place, games && !in_exponent)?
            }
        };
        let suffix = if plain { String::new() } else { self.ups() + &self.star() };
        // The sign belongs to a literal's number. It is left to the operator only where that
        // means the same, or where a power follows: `-2^2` is -4.
        let whole = !suffix.is_empty() || self.at_addend() || self.ahead().method().is_some();
        if number.is_empty() && suffix.is_empty() || negative && (number.is_empty() || !whole) {
            *self = origin;
            return Ok(None);
        }
        let text = format!("{}{number}{suffix}", if negative { "-" } else { "" });
        let fault = |error: Error| self.fault(error, origin.place..self.place);
        if text.len() > MAX_BITS / 3 {
            return Err(fault(Error::size(format!("a number may have at most {MAX_BITS} bits"))));
        } else if !suffix.is_empty() {
            return Ok(Some(Kind::Literal(text)));
        }
        text.parse()
            .map(|number| Some(Kind::Number(number)))
            .map_err(|error: onag::Error| fault(error.into()))
    }

    /// A fraction is one number, except where a calculator would differ: in `x/2/3`, and beside a
    /// power, as in `2 ^ 4/2` and `3/2 ^ n`.
    fn number(&mut self, after_operator: bool) -> String {
        let start = self.place;
        let whole = self.digits();
        if let Some((_, fraction)) =
            FRACTIONS.iter().find(|(sign, _)| self.eat_any(&[*sign]).is_some())
        {
            let mixed = whole.parse().unwrap_or(onag::Rational::ZERO)
                + fraction.parse::<onag::Rational>().unwrap_or_default();
            return mixed.to_string();
        }
        let mut ahead = self.ahead();
        if let Some(mark) =
            ahead.eat_any(&['.', '/']).filter(|_| !whole.is_empty() && !ahead.digits().is_empty())
        {
            let decimal_follows = ahead.ahead().eat(".")
                && ahead.rest()[1..].starts_with(|c: char| c.is_ascii_digit());
            let power_follows = match ahead.eat("^") {
                _ if self.is_cgsuite => false,
                true => ahead.at_operand(),
                false => ahead.skip(true).eat("^"),
            };
            if mark == '.' || !(after_operator || decimal_follows || power_follows) {
                self.place += 1;
                self.digits();
            }
        }
        self.since(start).into()
    }

    /// Reads a minus that touches what is before it or what is after it.
    fn eat_minus_sign(&mut self) -> bool {
        let mut ahead = self.ahead();
        let touches_before = ahead.ahead().eat_any(&MINUS).is_some();
        let found =
            ahead.skip(false).eat_any(&MINUS).is_some() && (touches_before || ahead.at_operand());
        if found {
            *self = ahead;
        }
        found
    }

    fn at_operand(&self) -> bool {
        self.at_name() || self.rest().starts_with(|c: char| c.is_ascii_digit() || "({√".contains(c))
    }

    /// Returns whether the `*` or `^` after a number is an operator. Refuses the spellings that
    /// a game theorist and a calculator would read differently.
    fn at_arithmetic(&self, start: usize, games: bool) -> Result<bool> {
        let mut ahead = self.ahead();
        let Some(sign) = ahead.eat_any(&['*', '^']) else { return Ok(false) };
        let (number, operand) = (self.since(start), ahead.at_operand());
        let advice = if sign == '*' && ahead.eat("*") && ahead.at_operand() {
            "a power is written with `^`".into()
        } else if ahead.eat_minus_sign() {
            let right = [ahead.digits(), ahead.word(), "…"].into_iter().find(|s| !s.is_empty());
            let right = right.unwrap_or_default();
            format!(
                "write {} for the {}, or {} for the difference of games",
                quoted(&format!("{number} {sign} -{right}")),
                operation(sign),
                quoted(&format!("{number}{sign} - {right}"))
            )
        } else if let right = ahead.digits()
            && !right.is_empty()
            && (games || ahead.at_rest_of_game(sign))
        {
            spellings(number, sign, right)
        } else {
            return Ok(operand);
        };
        Err(ahead.ambiguous(start, advice))
    }

    fn ups(&mut self) -> String {
        let downs = is_downs(self.ahead().word());
        let arrows = self.eat_while(|c| "^↑⇑↓⇓".contains(c) || downs && c == 'v');
        let ascii = |arrow| match arrow {
            '^' | '↑' => "^",
            '⇑' => "^^",
            '⇓' => "vv",
            _ => "v",
        };
        let (start, mut ahead) = (self.place, self.ahead());
        if let Some(open) = ahead.eat_any(&['<', '[']).filter(|_| !arrows.is_empty())
            && (ahead.eat("on") || !ahead.digits().is_empty())
            && ahead.eat(if open == '<' { ">" } else { "]" })
        {
            *self = ahead;
        } else if !arrows.is_empty() {
            self.digits();
        }
        arrows.chars().map(ascii).collect::<String>() + self.since(start)
    }

    fn star(&mut self) -> String {
        self.eat_any(&STARS).map_or_else(String::new, |_| format!("*{}", self.digits()))
    }

    /// Reads the star of `*n` or `*(n + 1)`.
    pub(super) fn nimber_prefix(&mut self) -> bool {
        let mut ahead = self.ahead();
        ahead.eat_any(&STARS).is_some()
            && (ahead.at_name() && !ahead.at_tiny() || ahead.rest().starts_with('('))
            && self.eat_any(&STARS).is_some()
    }
}
