//! The rulesets.

use onag::{Borages, CardFlipping, Domineering, Position, Ruleset, TopplingDominoes};

use super::impartial_games::regions;
use super::{Call, Editor, Function, Gives};
use crate::error::quoted;
use crate::item::Item;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "domineering",
        parameters: &["rows", "[columns]"],
        gives: Gives::Board,
        help: "A Domineering board, in which Left plays vertically: an empty one of the given \
               size, or text with rows of `.` for free squares and `#` for blocked ones, joined \
               by `|` or line breaks. Blank lines are \
               skipped, and so are spaces if they stand between all squares alike.",
        example: (r#"value(domineering(2,3) + domineering("..|.#"))"#, "{2*|-1/2*}"),
        editor: Some(&Editor {
            title: "Domineering",
            rule: "Left covers two squares in a column, and Right two in a row.",
            board: "...#..|...#..|.###.#|..#...",
            letters: ".#",
            ..Editor::STONES
        }),
        body: |call| match call.has(1) {
            true => Ok(Position::from(Domineering::new(call.count(0)?, call.count(1)?)?).into()),
            false => parsed::<Domineering>(call),
        },
        ..Function::PLAIN
    },
    Function {
        name: "card_flipping",
        parameters: &["rows", "[columns]"],
        gives: Gives::Board,
        help: "Holden's game of cards that lie face down on a grid, given as for `domineering`. Left \
               turns up two that are neighbours in a row, and Right two in a column.",
        example: (r#"[value(card_flipping(1,5)), value(card_flipping("...|.##"))]"#, "[2, 1/2]"),
        body: |call| match call.has(1) {
            true => Ok(Position::from(CardFlipping::new(call.count(0)?, call.count(1)?)?).into()),
            false => parsed::<CardFlipping>(call),
        },
        ..Function::PLAIN
    },
    Function {
        name: "toppling_dominoes",
        parameters: &["row"],
        gives: Gives::Board,
        help: "A row of Toppling Dominoes. Left topples `L`, Right `R`, and either `G` or `E`.",
        example: (r#"value(toppling_dominoes("LRL"))"#, "1/2"),
        editor: Some(&Editor {
            title: "Toppling Dominoes",
            rule: "A player topples their own domino or a green one, east or west.",
            board: "LRLLR",
            letters: "LRG",
            is_strip: true,
            ..Editor::STONES
        }),
        body: parsed::<TopplingDominoes>,
        ..Function::PLAIN
    },
    Function {
        name: "borages",
        parameters: &["pieces"],
        gives: Gives::Board,
        help: "A position of Borages: a piece, which is a cyclic word of `L` and `R` prongs, in which \
               `L3` is `LLL`; a list of the pieces of one region; or a list of such lists. A player connects two \
               of their own prongs, which joins two pieces or splits one as in `cloves`, and puts \
               a new `L` on one side of the curve and a new `R` on the other.",
        example: (r#"[value(borages("LLLR")), value(borages(["L","LRR"]))]"#, "[2, -1]"),
        body: |call| call.get(0, |pieces| Ok(Position::from(borages(pieces)?).into())),
        ..Function::PLAIN
    },
    Function {
        name: "components",
        parameters: &["P"],
        gives: Gives::List(&Gives::Played),
        help: "The components of a sum of positions.",
        example: ("components(domineering(2,2) + 1/2)", "[domineering(2,2), 1/2]"),
        body: |call| {
            Item::list(call.position(0)?.components().map(|component| Ok(component.into())))
        },
        ..Function::PLAIN
    },
];

fn parsed<R: Ruleset + std::str::FromStr<Err = onag::Error>>(call: &mut Call<'_>) -> Result<Item> {
    Ok(Position::from(call.read(0, str::parse::<R>)?).into())
}

fn borages(pieces: &Item) -> Result<Borages> {
    let regions = regions(pieces, |piece| match (piece, pieces) {
        (Item::Text(text), Item::Text(_)) => Ok(&**text),
        // An error's place can't reach into a list, so the message names the piece.
        (Item::Text(text), _) => match Borages::new([text]) {
            Err(error) if !error.is_limit() => {
                Err(Error::new(format!("in the piece {}: {error}", quoted(text))))
            }
            _ => Ok(&**text),
        },
        _ => Err(piece.expected("a piece in double quotes, such as \"LLR\"")),
    })?;
    Ok(Borages::from_regions(regions)?)
}
