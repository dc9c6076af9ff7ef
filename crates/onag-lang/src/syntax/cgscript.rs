//! Our spellings for the parts of CGScript, CGSuite's language, that we do not read.

use crate::functions;

const LOOPS: &str = "write `for n in 1..5 do … end`, or `[f(n) for n in 1..5 if n != 3]`";
const SETS: &str = "a list serves as a set: write `unique([f(n) for n in 1..5])`";
const CLASSES: &str = "there are no classes: a game of your own is `position(options, state)`, \
                       with a function that lists a state's options";

const WORDS: &[(&[&str], &str)] = &[
    (&["def"], "define a function as `f(n) := …`, and put several statements in brackets"),
    (&["var"], "define a name as `x := …`"),
    (&["class", "singleton", "extends", "override", "enum"], CLASSES),
    (&["from", "to", "by", "where", "yield", "listof"], LOOPS),
    (&["setof"], SETS),
    (&["sumof"], "write `sum([f(n) for n in 1..5])`"),
    (&["tableof"], "write `table([[n, f(n)] for n in 1..5])`"),
    (&["begin"], "put several statements in brackets, as in `(a := 1; a + 1)`"),
    (&["elseif"], "write `else if`; an `if` takes no `end`"),
    (&["return"], "a function gives what its last expression does"),
];

/// Returns our spelling for a word of CGScript.
pub(crate) fn spelling(word: &str) -> Option<&'static str> {
    WORDS.iter().find(|(words, _)| words.contains(&word)).map(|&(_, advice)| advice)
}

/// Returns advice for a fault between two texts, if they look like CGScript.
pub(super) fn advice(before: &str, rest: &str) -> Option<String> {
    let ends_word = |c: char| !c.is_alphanumeric() && c != '_';
    let (last, next) = (before.rsplit(ends_word).next()?, rest.split(ends_word).next()?);
    let bracket = before.rfind('(').and_then(|open| before[..open].rsplit(ends_word).next());
    let words = [bracket.filter(|word| word.ends_with("of")), Some(last), Some(next)];
    if let Some(advice) = words.into_iter().flatten().find_map(spelling) {
        return Some(advice.into());
    } else if rest.starts_with("/*") {
        return Some("a comment starts with `#` or `//`, and ends with its line".into());
    } else if rest.starts_with("=>") {
        return Some("there are no maps: use a list of pairs, or a function".into());
    }
    let is_infix = |function: &&functions::Function| {
        next.starts_with(char::is_uppercase) && function.arity().contains(&2)
    };
    let function = functions::method(next).filter(is_infix)?;
    Some(format!("a method is not infix: write `{}(G, H)`, or `G.{next}(H)`", function.name))
}
