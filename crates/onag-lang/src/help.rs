//! Help and the reference page, made from the table of functions.

use std::fmt::Write;

use crate::error::quoted;
use crate::eval::{builtin_names, nearest};
use crate::functions::{self, AREAS};
use crate::{Error, Result};

/// Returns what a function does, with an example; or, given no name, the functions by area.
pub fn help(name: Option<&str>) -> Result<String> {
    let Some(name) = name else {
        return Ok(AREAS
            .iter()
            .map(|(area, functions)| {
                wrap(&format!(
                    "{area}: {}",
                    functions.iter().map(|f| f.name).collect::<Vec<_>>().join(", ")
                ))
            })
            .collect::<Vec<_>>()
            .join("\n"));
    };
    let last = functions::last_word(name);
    // Our own names come first, as they are written.
    let alias = functions::alias(name).or_else(|| functions::alias(last));
    if let Some(alias) = alias.filter(|_| functions::named(name).is_none()) {
        let source = alias.source.unwrap_or_default();
        return Ok(format!("{}\n  CGSuite's name for\n\n  {}", alias.name, wrap(source)));
    }
    let function = functions::method(last).ok_or_else(|| {
        let error = Error::new(format!("there is no function called {}", quoted(name)));
        nearest(name, builtin_names()).into_iter().fold(error, Error::advise)
    })?;
    let (example, result) = function.example;
    let (signature, help) = (function.signature(), wrap(function.help));
    let source = function.source.map(|source| format!("\n\n{}", source.trim_end()));
    Ok(format!("{signature}\n  {help}\n\n  > {example}\n  {result}{}", source.unwrap_or_default()))
}

/// Breaks a paragraph into lines that fit a terminal, indenting all but the first.
fn wrap(text: &str) -> String {
    let mut column = 2;
    let place = |word: &str| {
        let breaks = column + word.len() > 78;
        column = 1 + word.len() + if breaks { 2 } else { column };
        format!("{}{word}", if breaks { "\n  " } else { " " })
    };
    text.split(' ').map(place).collect::<String>().trim_start().into()
}

/// Returns the reference page for every function, in Markdown.
pub fn reference() -> String {
    let mut page = String::from(
        "# Functions\n\n\
         This page is written by `onag doc --markdown`. A parameter in brackets may be left out.\n\
         Where a game `G` is wanted, a position stands for its value; where a position `P` is\n\
         wanted, a value is played as its canonical form. A player is `L` or `R`.\n",
    );
    for &(area, functions) in AREAS {
        let _ = write!(page, "\n## {area}\n");
        for function in functions {
            let (example, result) = function.example;
            let _ = write!(page, "\n### `{}`\n\n{}", function.signature(), function.help);
            for alias in function.aliases {
                let _ = write!(page, " Also `.{alias}`.");
            }
            let _ = write!(page, "\n\n```text\n> {example}\n{result}\n```\n");
        }
    }
    page.push_str(
        "\n## CGSuite's rulesets\n\n\
         `game.grid.Name` and the like are the function above of that name, but for these.\n",
    );
    for alias in functions::ALIASES {
        let source = alias.source.unwrap_or_default();
        let _ = write!(page, "\n### `{}`\n\n```text\n{source}\n```\n", alias.name);
    }
    page
}
