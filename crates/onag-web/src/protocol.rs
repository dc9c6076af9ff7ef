//! What the page and the engine say to each other. The page's types are made from these.

use std::collections::BTreeMap;

use onag::Picture;
use serde::{Deserialize, Serialize};
#[cfg(test)]
use ts_rs::TS;

/// The names under which faults are placed in the rule editor's text.
pub const RULE_FILE: &str = "game.rules";
pub const SCRIPT_FILE: &str = "game.onag";

#[derive(Deserialize)]
#[cfg_attr(test, derive(TS))]
pub struct Request {
    pub job: Job,
    /// The most bytes that a new engine may hold.
    pub memory: usize,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Job {
    Cell(Cell),
    /// Sets the files that cells may read, by name.
    Files {
        files: BTreeMap<String, String>,
    },
    /// Statements that are answered as by `onag eval`.
    Line {
        source: String,
    },
    Board(Query),
    Functions,
    /// Writes a picture that the page has laid out.
    Sketch {
        marks: Vec<Mark>,
    },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(TS))]
#[serde(rename_all = "camelCase")]
pub struct Cell {
    /// Statements and commands.
    pub source: String,
    /// What its definitions are to be kept under.
    pub key: u32,
    /// The keys of those that it starts from, in order.
    pub needs: Vec<u32>,
    /// The names that it may define.
    pub defines: Vec<String>,
    pub reads_files: bool,
    /// The keys that are still wanted.
    pub kept: Vec<u32>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(TS))]
pub struct Mark {
    #[serde(flatten)]
    kind: MarkKind,
    ink: Ink,
    points: Vec<(f64, f64)>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum MarkKind {
    Line { width: f64 },
    Polygon,
    Dot { radius: f64 },
    Label { text: String },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(TS))]
#[serde(rename_all = "snake_case")]
pub enum Ink {
    Black,
    Grey,
    White,
    Blue,
    Red,
    Green,
}

impl Mark {
    pub fn shape(self) -> (onag_draw::Kind, onag_draw::Ink, Vec<(f64, f64)>) {
        use onag_draw::{Ink::*, Kind};
        let kind = match self.kind {
            MarkKind::Line { width } => Kind::Line(width),
            MarkKind::Polygon => Kind::Polygon,
            MarkKind::Dot { radius } => Kind::Dot(radius),
            MarkKind::Label { text } => Kind::Label(text),
        };
        (kind, [Black, Grey, White, Blue, Red, Green][self.ink as usize], self.points)
    }
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
#[cfg_attr(test, derive(TS))]
#[serde(rename_all = "snake_case")]
pub enum Play {
    Normal,
    Misere,
    Loopy,
}

/// A result's text, and if it is a short value, its TeX.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct Written {
    pub text: String,
    pub tex: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(TS), ts(optional_fields))]
pub struct Query {
    /// The expression for the starting position.
    pub source: String,
    /// The text of a rule file, whose game it may call `game`.
    pub rules: Option<String>,
    /// Definitions that it may use.
    pub script: Option<String>,
    pub play: Play,
    /// The moves that have been made, by player and name.
    pub line: Vec<(Player, String)>,
    pub task: Task,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Task {
    /// Lists the moves, with no search.
    List,
    /// Finds the values, and draws the tree if it has a depth.
    Analyse { depth: usize },
    /// Chooses a move.
    Reply { player: Player, search: bool },
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(TS))]
pub enum Player {
    L,
    R,
}

impl From<Player> for onag::Player {
    fn from(player: Player) -> onag::Player {
        match player {
            Player::L => onag::Player::Left,
            Player::R => onag::Player::Right,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Report {
    Failure(Fault),
    Panic {
        message: String,
    },
    Print {
        text: String,
    },
    Fact {
        label: String,
        text: String,
        tex: Option<String>,
    },
    Picture {
        title: String,
        svg: String,
        tikz: String,
    },
    Result {
        kind: &'static str,
        text: String,
        tex: Option<String>,
        rows: Option<Vec<Vec<Written>>>,
    },
    File {
        name: String,
        text: String,
    },
    Functions {
        functions: Vec<Entry>,
        names: Vec<String>,
    },
    Pieces {
        pieces: Vec<Square>,
    },
    /// Only so many moves of the line can be made.
    Refusal {
        made: usize,
        message: String,
    },
    Position(Part),
    #[serde(rename_all = "UPPERCASE")]
    Moves {
        l: MoveList,
        r: MoveList,
    },
    Parts {
        parts: Vec<Part>,
    },
    PartValue {
        index: usize,
        value: Written,
    },
    Value(Written),
    Wins {
        player: Player,
        names: Vec<String>,
    },
    MoveValue {
        player: Player,
        index: usize,
        value: String,
    },
    Reply {
        name: Option<String>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct Fault {
    pub kind: FaultKind,
    pub message: String,
    pub advice: Option<String>,
    pub place: Option<Place>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    Input,
    Memory,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct Place {
    pub file: Option<String>,
    /// Whether it is in the text of the job, and not in a file or an earlier definition.
    pub own: bool,
    pub excerpt: String,
    pub line: usize,
    pub column: usize,
    /// With `to`, the span in units of UTF-16.
    pub from: usize,
    pub to: usize,
}

/// A function of the language.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct Entry {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    pub help: &'static str,
    pub example: &'static str,
    pub result: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct MoveList {
    pub names: Vec<String>,
    /// Why there are no names, if there are moves.
    pub unlisted: Option<String>,
}

/// A position, or a part of one.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct Part {
    pub text: String,
    pub shape: Option<Shape>,
}

/// What the page needs to draw a board that can be pointed at.
#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Shape {
    Grid { rows: Vec<Vec<Square>> },
    Heaps { heaps: Vec<u64> },
    Graph { vertices: Vec<Vertex>, edges: Vec<Edge> },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(TS), ts(optional_fields))]
pub struct Square {
    /// `.` is free and `#` blocked.
    pub letter: char,
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<Colour>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct Vertex {
    name: String,
    colour: Option<Colour>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
pub struct Edge {
    ends: [String; 2],
    colour: Option<Colour>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(TS))]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    Blue,
    Red,
    Green,
}

impl From<onag::Colour> for Colour {
    fn from(colour: onag::Colour) -> Colour {
        match colour {
            onag::Colour::Blue => Colour::Blue,
            onag::Colour::Red => Colour::Red,
            onag::Colour::Green => Colour::Green,
        }
    }
}

impl From<onag::Square> for Square {
    fn from(square: onag::Square) -> Square {
        match square {
            onag::Square::Piece(letter, colour) => Square { letter, colour: Some(colour.into()) },
            onag::Square::Free => Square { letter: '.', colour: None },
            _ => Square { letter: '#', colour: None },
        }
    }
}

impl Shape {
    pub fn of(position: &onag::Position) -> Option<Shape> {
        let row = |pieces: Vec<onag::Colour>, blue: char| {
            let letter = |colour| match colour {
                onag::Colour::Blue => blue,
                onag::Colour::Red => 'R',
                onag::Colour::Green => 'G',
            };
            vec![pieces.into_iter().map(|each| onag::Square::Piece(letter(each), each)).collect()]
        };
        let rows = match position.picture()? {
            Picture::Grid(rows) => rows,
            Picture::Stalk(edges) => row(edges, 'B'),
            Picture::Dominoes(dominoes) => row(dominoes, 'L'),
            Picture::Heaps(heaps) => return Some(Shape::Heaps { heaps }),
            Picture::Graph { vertices, edges, .. } => {
                let edges = edges.into_iter().map(|(ends, colour)| Edge {
                    ends: ends.map(|end| vertices[end].0.clone()),
                    colour: colour.map(Into::into),
                });
                let edges = edges.collect();
                let vertices = vertices.into_iter();
                let vertices =
                    vertices.map(|(name, colour)| Vertex { name, colour: colour.map(Into::into) });
                return Some(Shape::Graph { vertices: vertices.collect(), edges });
            }
            _ => return None,
        };
        let rows = rows.into_iter().map(|row| row.into_iter().map(Into::into).collect());
        Some(Shape::Grid { rows: rows.collect() })
    }
}
