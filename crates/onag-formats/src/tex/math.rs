//! The text of values in the books' notation, for mathematics mode.

use super::typewriter;

/// The most digits in a stacked fraction, and the most characters under a tiny. A line can't break
/// inside either.
const MAX_STACKED: usize = 24;
const MAX_SUBSCRIPT: usize = 40;

/// The words in the text of values, besides single letters.
const WORDS: [&str; 11] =
    ["on", "off", "over", "under", "dud", "pass", "onside", "offside", "Tiny", "Miny", "inf"];
/// What only tells onag how to read the game inside.
const WRAPPERS: [&str; 3] = ["form(", "simplest_form(", "scoring("];

/// Longer spellings come before those that they start with.
const SYMBOLS: [(&str, &str); 18] = [
    (" == ", " = "),
    (" != ", r" \neq "),
    (" <= ", r" \leq "),
    (" >= ", r" \geq "),
    (" <> ", r" \parallel "),
    (" <| ", r" \mathrel{\triangleleft|} "),
    (" |> ", r" \mathrel{|\triangleright} "),
    (" < ", " < "),
    (" > ", " > "),
    ("+-", r"{\pm}"),
    ("^^", r"{\Uparrow}"),
    ("vv", r"{\Downarrow}"),
    ("^", r"{\uparrow}"),
    ("v", r"{\downarrow}"),
    ("*", r"{\ast}"),
    ("{", r"\{"),
    ("}", r"\}"),
    ("&", r"\mathbin{\&}"),
];

/// Spells the text of a game, or of a sum or a comparison of games, as the books do.
///
/// ```
/// assert_eq!(onag_formats::tex::game("{^^|-1/2}"), r"\{{\Uparrow}\mid -\frac{1}{2}\}");
/// ```
pub fn game(text: &str) -> String {
    spell(text).0
}

/// Does that if the text is that of a value, a form or an outcome, or of a list of those.
pub fn value(text: &str) -> Option<String> {
    let (math, is_notation) = spell(text);
    is_notation.then_some(math)
}

/// Returns how many bytes at the start of a text pass a test.
fn leading(text: &str, test: fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

/// Also returns whether all of the text is the notation of games. What is not stays text.
fn spell(text: &str) -> (String, bool) {
    let (mut math, mut rest, mut previous, mut is_notation) = (String::new(), text, ' ', true);
    // What ends each bracket that is open, where that is not the closing bracket itself.
    let mut open = Vec::new();
    let is_infinite = text.contains("omega") || text.contains("sqrt(");
    // A long number may have lost its middle.
    let digits = |text: &str| leading(text, |c| c.is_ascii_digit() || c == '…');
    while let Some(c) = rest.chars().next() {
        let word = &rest[..leading(rest, |c| c.is_ascii_alphabetic() || c == '_')];
        let (numeral, is_arrow) = (&rest[..digits(rest)], matches!(previous, '^' | 'v'));
        let below =
            rest[numeral.len()..].strip_prefix('/').map_or("", |after| &after[..digits(after)]);
        let fraction = numeral.len() + below.len() + usize::from(!below.is_empty());
        let (innermost, script) = (open.last().copied(), if previous == 'v' { '_' } else { '^' });
        let mut opening = |length: usize, start: &str, end| {
            open.push(end);
            (length, start.to_owned())
        };
        let (length, spelling) = match c {
            _ if is_infinite && let Some(surreal) = surreal(rest) => {
                (surreal.len(), number(surreal))
            }
            _ if let Some(start) = WRAPPERS.iter().find(|&start| rest.starts_with(start)) => {
                opening(start.len(), "", Some(""))
            }
            // In a wrapper, these are the quotes of a scoring game and the name of a universe.
            '"' if innermost == Some(Some("")) => (1, String::new()),
            ',' if innermost == Some(Some("")) && rest.starts_with(", \"") => {
                (rest.find(')').unwrap_or(1), String::new())
            }
            _ if matches!(word, "Tiny" | "Miny") && has_short_brackets(&rest[4..]) => {
                opening(5, if c == 'T' { "{+}_{" } else { "{-}_{" }, Some("}"))
            }
            _ if word == "inf" => (3, r"\infty ".into()),
            'L' | 'R' | 'N' | 'P' | 'D' if word.len() == 1 => (1, format!(r"\mathcal{{{c}}}")),
            'N' | 'P' if matches!(&word[1..], "Hat" | "Check") => {
                (word.len(), format!(r"\{}{{\mathcal{{{c}}}}}", word[1..].to_lowercase()))
            }
            'A'..='Z' | 'a'..='u' | 'w'..='z' if word.len() == 1 => {
                match &rest[1..][..digits(&rest[1..])] {
                    "" => (1, c.into()),
                    index => (1 + index.len(), format!("{c}_{{{index}}}")),
                }
            }
            _ if !word.trim_matches('v').is_empty() => {
                is_notation &= WORDS.contains(&word);
                (word.len(), format!(r"\mathrm{{{}}}", word.replace('_', r"\_")))
            }
            '0'..='9' if let Some((stacked, _)) = stacked(rest) => (fraction, stacked),
            '0'..='9' => (fraction, rest[..fraction].into()),
            '!' => {
                let atom =
                    &rest[1..][..leading(&rest[1..], |c| matches!(c, '-' | '/' | '0'..='9'))];
                (1 + atom.len(), format!(r"\emptyset^{{{atom}}}"))
            }
            // Bars are a relation, so that a minus after them is unary.
            '|' => match leading(rest, |c| c == '|') {
                1 => (1, r"\mid ".into()),
                2 => (2, r"\parallel ".into()),
                bars => (bars, format!(r"\mathrel{{{}}}", &rest[..bars])),
            },
            '<' if is_arrow => opening(1, &format!("{script}{{"), Some("}")),
            '[' if is_arrow => opening(1, &format!("{script}{{["), Some("]}")),
            '<' => opening(1, r"\langle ", Some(r"\rangle ")),
            '(' | '[' => opening(1, &rest[..1], None),
            '>' | ']' | ')' => {
                is_notation &= innermost.is_some();
                (1, open.pop().flatten().unwrap_or(&rest[..1]).into())
            }
            _ if let Some((text, symbol)) = SYMBOLS.iter().find(|it| rest.starts_with(it.0)) => {
                (text.len(), (*symbol).into())
            }
            ' ' | ',' | '+' | '-' | '=' | '/' | '…' => (c.len_utf8(), c.into()),
            _ => {
                is_notation = false;
                (c.len_utf8(), typewriter(&c.to_string()))
            }
        };
        math += &spelling.replace('…', r"\ldots ");
        (previous, rest) = (c, &rest[length..]);
    }
    // A text that is cut short may leave some open.
    math.extend(open.into_iter().rev().flatten());
    (math, is_notation)
}

/// Returns whether a text starts with a bracket that is closed soon enough for a subscript.
fn has_short_brackets(text: &str) -> bool {
    let mut depth = 0;
    text.starts_with('(')
        && text.chars().take(MAX_SUBSCRIPT + 2).any(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        })
}

/// Returns the terms with `omega` or a root in them that a text starts with. In those, `*` and `^`
/// are a product and a power.
fn surreal(text: &str) -> Option<&str> {
    const NAMES: [&str; 2] = ["omega", "sqrt("];
    if !text.starts_with(|c| matches!(c, 'o' | 's' | '(' | '0'..='9')) {
        return None;
    }
    let (mut depth, mut end, mut is_infinite) = (0, 0, false);
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        let name = NAMES.iter().find(|&name| text[at..].starts_with(name));
        match c {
            _ if name.is_some() => (is_infinite, depth) = (true, depth + i32::from(c == 's')),
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            ' ' if depth == 0 => is_infinite = false,
            ' ' | '+' | '-' | '*' | '/' | '^' | '0'..='9' => {}
            _ => break,
        }
        at += name.map_or(1, |name| name.len());
        if is_infinite && depth == 0 {
            end = at;
        }
    }
    (end > 0).then(|| &text[..end])
}

/// Returns the fraction that a text starts with, if it is short enough to stack, and the rest.
fn stacked(text: &str) -> Option<(String, &str)> {
    fn numeral(text: &str) -> Option<(&str, &str)> {
        let length = leading(text, |c| c.is_ascii_digit() || c == '…');
        (1..=MAX_STACKED).contains(&length).then(|| text.split_at(length))
    }
    let (above, rest) = numeral(text)?;
    let (below, rest) = numeral(rest.strip_prefix('/')?)?;
    Some((format!(r"\frac{{{above}}}{{{below}}}"), rest))
}

/// Spells the text of a surreal number.
pub fn number(text: &str) -> String {
    let text = text.replace("omega", "ω").replace("sqrt(", "√").replace("^(", "↑");
    // What ends each bracket that is open, or `None` for an exponent that has no brackets.
    let (mut math, mut open) = (String::new(), Vec::<Option<char>>::new());
    let mut rest = &text[..];
    while let Some(c) = rest.chars().next() {
        let is_apart = open.iter().all(|end| *end == Some(')'))
            && !math.ends_with(|c| matches!(c, '/' | '0'..='9'));
        if let Some((fraction, after)) = stacked(rest).filter(|_| is_apart) {
            (math, rest) = (math + &fraction, after);
            continue;
        }
        rest = &rest[c.len_utf8()..];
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
