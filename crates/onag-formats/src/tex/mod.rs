//! Values and text as TeX, which needs no package.

mod layout;
mod math;

pub use layout::{pieces, width};
pub use math::{game, number, value};

/// Spells any text in the typewriter font. It stays text.
pub fn typewriter(text: &str) -> String {
    format!("\\texttt{{{}}}", escaped(text, false))
}

/// Spells any text in the font around it. It stays text.
pub fn roman(text: &str) -> String {
    escaped(text, true)
}

/// Spells words in the font around them, and what looks more like code in the typewriter font.
pub fn text(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || " .,:;()[]+-=/'…".contains(c);
    if text.chars().all(is_plain) { roman(text) } else { typewriter(text) }
}

fn escaped(text: &str, is_roman: bool) -> String {
    // Two of these side by side may be a ligature.
    const JOINING: [char; 6] = ['-', ',', '\'', '!', '?', '`'];
    let mut tex = String::new();
    for c in text.chars() {
        match c {
            '#' => tex += r"\#",
            '\\' if is_roman => tex += r"$\backslash$",
            // Only the typewriter font has all of ASCII in place, in both the OT1 and T1 encodings.
            '\\' | '{' | '}' | '$' | '&' | '^' | '_' | '%' | '~' | '|' | '<' | '>' | '"' => {
                tex += &match c {
                    _ if is_roman => typewriter(&c.to_string()),
                    '|' => "|".into(),
                    _ => format!(r"\symbol{{{}}}", u32::from(c)),
                }
            }
            '…' => tex += r"\ldots{}",
            '×' => tex += r"$\times$",
            '±' => tex += r"$\pm$",
            '↑' => tex += r"$\uparrow$",
            '↓' => tex += r"$\downarrow$",
            '→' => tex += r"$\rightarrow$",
            '−' | '–' | '—' => tex += "{-}",
            _ if JOINING.contains(&c) && tex.ends_with(JOINING) => tex.extend(['{', '}', c]),
            _ if c.is_control() => tex.push(' '),
            _ => tex.push(c),
        }
    }
    tex
}
