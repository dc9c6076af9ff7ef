//! Games with pieces on a grid or a strip, and rule files.

use std::sync::Arc;

use onag::{Engine, GridRules, PlainRules, Position, ScoringRules};

use super::library::rule_file;
use super::{Call, Editor, Function, Gives, wrong_count};
use crate::hashed::Identity;
use crate::item::Item;
use crate::render::quote;
use crate::rules::{AnyRules, Rules};
use crate::syntax::Source;
use crate::user_game::Spelling;
use crate::{Error, Result};

/// The longest rule file that is read, in bytes.
pub const MAX_RULE_FILE: u64 = 1 << 20;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "amazons",
        parameters: &["board"],
        gives: Gives::Board,
        help: "An Amazons board. In this and the other games with pieces, rows are joined by `|` or line breaks, `.` is a \
               free square and `#` a blocked one, and Left's pieces are `L` or `x` and Right's `R` \
               or `o`. An amazon moves like a queen, then likewise shoots an arrow that blocks a square.",
        example: (r#"value(amazons("L.|#R"))"#, "*"),
        editor: Some(&Editor {
            title: "Amazons",
            rule: "An amazon moves like a queen, then likewise shoots an arrow that blocks a \
                   square.",
            board: "L..#|.#..|#..R",
            ..Editor::STONES
        }),
        body: |call| built_in(call, GridRules::amazons()),
        ..Function::PLAIN
    },
    Function {
        name: "clobber",
        parameters: &["board", "[columns]"],
        gives: Gives::Board,
        help: "A Clobber board, or a chequered one of so many rows and columns. A stone takes the \
               place of an opposing one beside it.",
        example: (r#"value(clobber("LLR"))"#, "^"),
        editor: Some(&Editor {
            title: "Clobber",
            rule: "A stone takes the place of an opposing one beside it.",
            board: "LRLR|RLRL|LR..",
            ..Editor::STONES
        }),
        body: |call| built_in(call, GridRules::clobber()),
        ..Function::PLAIN
    },
    Function {
        name: "konane",
        parameters: &["board"],
        gives: Gives::Board,
        help: "A Konane board. A stone jumps an opposing one beside it and takes it, and may go on \
               in a straight line.",
        example: (r#"value(konane("LR.R."))"#, "1"),
        editor: Some(&Editor {
            title: "Konane",
            rule: "A stone jumps an opposing one and takes it, and may go on in a straight \
                   line.",
            board: "LR.R.|R.RL.|.LR..",
            ..Editor::STONES
        }),
        body: |call| built_in(call, GridRules::konane()),
        ..Function::PLAIN
    },
    Function {
        name: "nogo",
        parameters: &["board", "[columns]"],
        gives: Gives::Board,
        help: "A NoGo board, or an empty one of so many rows and columns. A player places a stone, \
               but may leave no group of either colour without a liberty.",
        example: ("value(nogo(1,6))", "+-1"),
        editor: Some(&Editor {
            title: "NoGo",
            rule: "A player places a stone, but must leave every group a liberty.",
            board: "....|.L..|..R.",
            ..Editor::STONES
        }),
        body: |call| built_in(call, GridRules::nogo()),
        ..Function::PLAIN
    },
    Function {
        name: "toads_and_frogs",
        parameters: &["strip"],
        gives: Gives::Board,
        help: "A strip of Toads and Frogs. Left's toads, `T`, go east and Right's frogs, `F`, west: \
               by one square, or by a jump over one of the other kind.",
        example: (r#"value(toads_and_frogs("T.TFF"))"#, "^"),
        editor: Some(&Editor {
            title: "Toads and Frogs",
            rule: "Left's toads go east and Right's frogs west, by a step or over one of the \
                   other kind.",
            board: "TT..F.F",
            letters: ".TF",
            is_strip: true,
            ..Editor::STONES
        }),
        body: |call| built_in(call, GridRules::toads_and_frogs()),
        ..Function::PLAIN
    },
    Function {
        editor: Some(&Editor {
            title: "Elephants and Rhinos",
            rule: "Left's elephants step east and Right's rhinos west. No one jumps.",
            board: "E.E...R",
            letters: ".ER",
            is_strip: true,
            ..Editor::STONES
        }),
        ..rule_file!(
            "elephants_and_rhinos",
            &["strip"],
            "A strip of Elephants and Rhinos. Left's elephants, `E` or `T`, step east and Right's \
             rhinos, `R` or `F`, west. No one jumps.",
            (r#"value(elephants_and_rhinos("E.E...R"))"#, "{3|2}")
        )
    },
    Function {
        name: "fission",
        parameters: &["board"],
        gives: Gives::Board,
        help: "A Fission board. A stone, `*`, splits into the free squares on both sides of it: for \
               Left in a column, and for Right in a row.",
        example: (r#"value(fission(".*."))"#, "-1"),
        editor: Some(&Editor {
            title: "Fission",
            rule: "A stone splits in two: for Left along a column, and for Right along a row.",
            board: ".....|.....|..*..|.....",
            letters: ".*#",
            ..Editor::STONES
        }),
        body: |call| built_in(call, GridRules::fission()),
        ..Function::PLAIN
    },
    Function {
        name: "ski_jumps",
        parameters: &["slope"],
        gives: Gives::Board,
        help: "A slope of Ski Jumps. Left's skiers slide east and Right's west, any way up to the \
               next skier, or off the slope. A jumper, `L` or `R`, may instead jump down over an \
               opposing skier, who becomes a slipper, `l` or `r`.",
        example: (r#"value(ski_jumps("L..|..R|..."))"#, "1/2"),
        editor: Some(&Editor {
            title: "Ski Jumps",
            rule: "Left's skiers slide east and Right's west. A jumper may leap down over an \
                   opponent.",
            board: "L....|....R|.....",
            letters: ".LR#lr",
            ..Editor::STONES
        }),
        body: |call| built_in(call, GridRules::ski_jumps()),
        ..Function::PLAIN
    },
    Function {
        name: "read_rules",
        parameters: &["file"],
        gives: Gives::Rules,
        help: "The game of a rule file, as a function that makes a position from a board's text, or \
               an empty one from its rows and columns. If the rules are for graphs it takes a graph, \
               with any letters of its vertices before it, and of its edges after. In a script, the \
               name is relative to the script.",
        example: (r#"value(read_rules("cram.rules")(3,6))"#, "*4"),
        body: |call| {
            let (file, text) = call.read_file(MAX_RULE_FILE)?;
            let name = format!("read_rules({})", quote(&file));
            rules_of(file, &text, &name)
        },
        ..Function::PLAIN
    },
    Function {
        name: "rules",
        parameters: &["text"],
        gives: Gives::Rules,
        help: "Like `read_rules`, from the text of a rule file.",
        example: (r#"value(rules("onag rules 1\nleft: . -> #")(1,3))"#, "3"),
        body: |call| {
            call.read(0, |text| match &call.globals.games.spelling {
                Some(Spelling::Library { name, .. }) => rule_file(text, name),
                _ => rule_file(text, &format!("rules({})", quote(text))),
            })
        },
        ..Function::PLAIN
    },
];

/// Reads a rule file of the library.
pub(super) fn shipped(text: &str, name: &str) -> AnyRules {
    match PlainRules::read(text, name).map(plain) {
        Ok(Item::Rules(rules)) => rules,
        _ => unreachable!("the library's rules are tested"),
    }
}

/// Does what [`rule_file()`] does, and places any fault in the file.
pub(crate) fn rules_of(file: String, text: &str, name: &str) -> Result<Item> {
    // A place counts lines by their line feeds.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let source = Arc::new(Source { file: Some(file), text });
    rule_file(&source.text, name).map_err(|error| match error {
        onag::Error::Syntax { offset, message, .. } => {
            Error::new(message).at(&source, offset..offset)
        }
        error => error.into(),
    })
}

/// Reads a rule file, whose positions print under `name`.
fn rule_file(text: &str, name: &str) -> onag::Result<Item> {
    Ok(match ScoringRules::read(text, name)? {
        Some(rules) => Item::of_rules(rules),
        None => plain(PlainRules::read(text, name)?),
    })
}

fn plain(rules: PlainRules) -> Item {
    match rules {
        PlainRules::Grid(rules) => Item::of_rules(rules),
        PlainRules::Graph(rules) => Item::of_rules(rules),
    }
}

impl Rules for ScoringRules {
    fn kind(&self) -> &'static str {
        "ruleset"
    }

    fn text(&self) -> String {
        format!("{self:?}")
    }

    fn identity(&self) -> Option<&dyn Identity> {
        Some(self)
    }

    fn is_function(&self) -> bool {
        true
    }

    fn call(&self, engine: &Engine, arguments: &[Item]) -> Result<Item> {
        let board = match self.plain() {
            PlainRules::Grid(rules) => rules.call(engine, arguments)?,
            PlainRules::Graph(rules) => rules.call(engine, arguments)?,
        };
        let board = board.position(engine)?;
        let on_grid = board.as_ruleset().and_then(|(grid, _)| self.on_grid(grid));
        let position = on_grid.or_else(|| self.on_graph(board.as_ruleset()?.0));
        Ok(Item::of_theory(position.expect("the plain rules made the board")))
    }
}

pub(super) fn built_in(call: &Call<'_>, rules: GridRules) -> Result<Item> {
    position(call.engine, &rules, call.arguments)
}

fn position(engine: &Engine, rules: &GridRules, arguments: &[Item]) -> Result<Item> {
    let count =
        |index: usize| arguments[index].count(engine).map_err(|error| error.in_operand(index));
    let position = match arguments {
        [Item::Text(board)] => {
            rules.position(board).map_err(|error| Error::from(error).in_operand(0))?
        }
        [other] => return Err(other.expected("a board in double quotes").in_operand(0)),
        [_, _] => rules.start(count(0)?, count(1)?)?,
        _ => return Err(wrong_count(rules.name(), 1..=2, arguments.len())),
    };
    Ok(Position::from(position).into())
}

impl Rules for GridRules {
    fn kind(&self) -> &'static str {
        "ruleset"
    }

    fn text(&self) -> String {
        self.name().into()
    }

    fn identity(&self) -> Option<&dyn Identity> {
        Some(self)
    }

    fn is_function(&self) -> bool {
        true
    }

    fn call(&self, engine: &Engine, arguments: &[Item]) -> Result<Item> {
        position(engine, self, arguments)
    }
}
