//! Values and text as TeX, which needs no package.

use crate::item::Item;
use crate::{Object, Result, Session};

impl Session {
    /// Returns a value or a form as TeX for mathematics mode. Anything else has none, and nor has
    /// what is too long to print.
    ///
    /// ```
    /// let mut session = onag_lang::Session::new(onag::Engine::new());
    /// let game = session.eval("{1|*}")?;
    /// assert_eq!(session.tex(&game)?.unwrap(), r"\{1\mid {\ast}\}");
    /// # Ok::<(), onag_lang::Error>(())
    /// ```
    pub fn tex(&self, object: &Object) -> Result<Option<String>> {
        let item = &object.0;
        if !item.is_form() && !matches!(item, Item::Number(..) | Item::Game(..) | Item::Theory(..))
        {
            return Ok(None);
        }
        let text = self.text(object)?;
        Ok(match item {
            _ if text.starts_with('<') => None,
            Item::Theory(value, _) => value.tex(&text),
            _ if item.is_form() => Some(game(&text["form(".len()..text.len() - 1])),
            _ => Some(game(&text)),
        })
    }
}

/// Spells the text of a short, a loopy or a misère game, as the books do.
pub fn game(text: &str) -> String {
    let (mut math, mut rest, mut previous) = (String::new(), text, ' ');
    // What ends each bracket that is open.
    let mut open = Vec::new();
    let digits = |text: &str| text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
    while let Some(c) = rest.chars().next() {
        let word = &rest[..rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len())];
        let (numeral, is_arrow) = (&rest[..digits(rest)], matches!(previous, '^' | 'v'));
        let below =
            rest[numeral.len()..].strip_prefix('/').map_or("", |after| &after[..digits(after)]);
        let mut opening = |length: usize, start: &str, end| {
            open.push(end);
            (length, start.to_owned())
        };
        let (length, spelling) = match c {
            _ if rest.starts_with("Tiny(") => opening(5, r"{+}_{", "}"),
            _ if rest.starts_with("Miny(") => opening(5, r"{-}_{", "}"),
            _ if !word.trim_matches('v').is_empty() => (word.len(), format!(r"\mathrm{{{word}}}")),
            '0'..='9' if !below.is_empty() => {
                (numeral.len() + 1 + below.len(), format!(r"\frac{{{numeral}}}{{{below}}}"))
            }
            '0'..='9' => (numeral.len(), numeral.into()),
            '<' if is_arrow => opening(1, "^{", "}"),
            '[' if is_arrow => opening(1, "^{[", "]}"),
            '[' => opening(1, "[", "]"),
            '(' => opening(1, "(", ")"),
            '>' | ']' | ')' => (1, open.pop().unwrap_or_default().into()),
            _ => match SYMBOLS.iter().find(|(text, _)| rest.starts_with(text)) {
                Some(&(text, symbol)) => (text.len(), symbol.into()),
                None => (c.len_utf8(), c.into()),
            },
        };
        math += &spelling;
        (previous, rest) = (c, &rest[length..]);
    }
    math
}

/// Longer spellings come before those that they start with. A bar is a relation, so a minus after it is unary.
const SYMBOLS: [(&str, &str); 12] = [
    ("+-", r"{\pm}"),
    ("^^", r"{\Uparrow}"),
    ("vv", r"{\Downarrow}"),
    ("^", r"{\uparrow}"),
    ("v", r"{\downarrow}"),
    ("*", r"{\ast}"),
    ("|||", r"\mathrel{|\!|\!|}"),
    ("||", r"\parallel "),
    ("|", r"\mid "),
    ("{", r"\{"),
    ("}", r"\}"),
    ("&", r"\mathbin{\&}"),
];

/// Spells the text of a surreal number.
pub(crate) fn number(text: &str) -> String {
    let text = text.replace("omega", "ω").replace("sqrt(", "√").replace("^(", "↑");
    // What ends each bracket that is open, or `None` for an exponent that has no brackets.
    let (mut math, mut open) = (String::new(), Vec::<Option<char>>::new());
    for c in text.chars() {
        if matches!(c, '+' | '-' | '*' | '/' | ')') && !math.ends_with("^{") {
            while open.pop_if(|end| end.is_none()).is_some() {
                math.push('}');
            }
        }
        match c {
            'ω' => math += "{\\omega}",
            '*' => math += "{\\cdot}",
            '(' => math.push(c),
            '√' => math += "\\sqrt{",
            '↑' | '^' => math += "^{",
            ')' => math.extend(open.pop().flatten()),
            _ => math.push(c),
        }
        match c {
            '(' => open.push(Some(')')),
            '√' | '↑' => open.push(Some('}')),
            '^' => open.push(None),
            _ => {}
        }
    }
    math + &"}".repeat(open.len())
}

/// Spells any text, which stays text.
pub fn typewriter(text: &str) -> String {
    let mut safe = String::from("\\texttt{");
    for c in text.chars() {
        match c {
            '#' | '$' | '%' | '&' => safe.extend(['\\', c]),
            '\\' | '{' | '}' | '^' | '_' | '~' | '"' => {
                safe += &format!("\\symbol{{{}}}", u32::from(c))
            }
            // These would join their neighbours in ligatures.
            '-' | '<' | '>' | ',' | '\'' | '!' | '?' | '`' => safe.extend([c, '{', '}']),
            _ if c.is_control() => safe.push(' '),
            _ => safe.push(c),
        }
    }
    safe + "}"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_value_is_spelt() {
        let mut session = Session::new(onag::Engine::new());
        for (expression, expected) in [
            ("vv*", r"{\Downarrow}{\ast}"),
            ("{2|-1/2}", r"\{2\mid -\frac{1}{2}\}"),
            ("+-1", r"{\pm}1"),
            ("^[3]", r"{\uparrow}^{[3]}"),
            ("Tiny(2)", r"{+}_{2}"),
            ("over", r"\mathrm{over}"),
            ("1 & 0", r"1 \mathbin{\&} 0"),
            ("*[[2],0]", r"{\ast}[[2],0]"),
            ("form(* + *)", r"\{{\ast}\mid {\ast}\}"),
            ("omega^omega^2*3 + 1", r"{\omega}^{{\omega}^{2}}{\cdot}3+1"),
            ("sqrt(omega) + sqrt(2)", r"{\omega}^{1/2}+\sqrt{2}"),
            ("1/(omega^2 + 1)", r"1/({\omega}^{2}+1)"),
        ] {
            let object = session.eval(expression).unwrap();
            assert_eq!(session.tex(&object).unwrap().as_deref(), Some(expected), "{expression}");
        }
    }
}
