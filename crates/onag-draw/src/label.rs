//! Short, printable text. Whatever a user wrote passes through [`clean`] on its way in.

use onag::Rational;
use onag_formats::tex;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The most characters in a number.
const NUMBER_LIMIT: usize = 17;

/// Stands on both sides of the mathematics in a label. No [`clean`] text has it.
const MATH: char = '\u{1}';
const GENUS: char = '\u{2}';

/// Marks clean text as mathematics, if it is in the notation of games.
pub(crate) fn math(text: &str) -> String {
    if tex::value(text).is_some() { format!("{MATH}{text}{MATH}") } else { text.into() }
}

/// Marks a genus as mathematics. Its `^` raises the digits that follow, and is no arrow.
pub(crate) fn genus(text: &str) -> String {
    format!("{MATH}{GENUS}{text}{MATH}")
}

/// Returns a label without its marks.
pub(crate) fn plain(label: &str) -> String {
    label.replace([MATH, GENUS], "")
}

/// Returns a label as TeX.
pub(crate) fn typeset(label: &str) -> String {
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => tex::text(piece),
        _ if let Some(genus) = piece.strip_prefix(GENUS) => {
            let (base, power) = genus.split_once('^').unwrap_or((genus, ""));
            format!("${}^{{{}}}$", tex::game(base), tex::game(power))
        }
        _ => format!("${}$", tex::game(piece)),
    };
    label.split(MATH).enumerate().map(piece).collect()
}

/// Returns the columns that `text` fills.
pub(crate) fn width(text: &str) -> usize {
    text.width()
}

/// Returns one line of at most `limit` columns, which is safe in a terminal and legal in XML.
pub(crate) fn clean(text: &str, limit: usize) -> String {
    // Besides controls: what XML forbids, and what would reorder the text around a label.
    let unprintable = |c: char| {
        c.is_control()
            || matches!(c, '\u{fffe}' | '\u{ffff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let spaced = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    elide(spaced.filter(|&c| !unprintable(c)).collect::<String>().trim(), limit)
}

/// Drops the middle, since large numbers that are close differ at their ends.
fn elide(text: &str, limit: usize) -> String {
    if fitting(text.chars(), limit) == text.len() {
        return text.into();
    }
    let head = fitting(text.chars(), limit / 2);
    let tail = fitting(text.chars().rev(), (limit - 1) / 2);
    format!("{}…{}", &text[..head], &text[text.len() - tail..])
}

/// Returns the bytes of the leading characters that fit in `columns`. Those of no width count
/// as one, or there would be no bound on them.
pub(crate) fn fitting(chars: impl Iterator<Item = char>, columns: usize) -> usize {
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0).max(1);
        used <= columns
    };
    chars.take_while(fits).map(char::len_utf8).sum()
}

/// Returns a number's text. However long it is, a fraction keeps its slash.
pub(crate) fn number(x: &Rational) -> String {
    let text = x.to_string();
    let Some((top, bottom)) = text.split_once('/') else { return elide(&text, NUMBER_LIMIT) };
    let room = |other: &str| NUMBER_LIMIT - 1 - other.len().min(NUMBER_LIMIT / 2);
    format!("{}/{}", elide(top, room(bottom)), elide(bottom, room(top)))
}
