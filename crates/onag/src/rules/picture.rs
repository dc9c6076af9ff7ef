//! What a position looks like, apart from how it is drawn.

use crate::Player;

/// A position as something to draw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picture {
    /// Rows of squares, from the top. All rows have one length.
    Grid(Vec<Vec<Square>>),
    /// Rows of dots, each with whether a line goes from it to the right, and whether one goes down.
    Dots(Vec<Vec<[bool; 2]>>),
    /// A stalk of edges, from the ground up.
    Stalk(Vec<Colour>),
    /// A row of standing dominoes.
    Dominoes(Vec<Colour>),
    /// The sizes of heaps of counters.
    Heaps(Vec<u64>),
    /// The coins that show heads, in a line that is numbered from 0.
    CoinRow(Vec<u64>),
    /// The coins that show heads, by row and column.
    CoinGrid {
        /// The number of the first row and of the first column.
        first: u64,
        /// The row and column of each head.
        heads: Vec<[u64; 2]>,
    },
    /// Regions of the plane, each a list of pieces, and each of those its prongs, anticlockwise.
    Regions(Vec<Vec<Vec<Colour>>>),
    /// An undirected graph.
    Graph {
        /// The name of each vertex, and its tint.
        vertices: Vec<(String, Option<Colour>)>,
        /// The places of each edge's ends among the vertices, and its colour.
        edges: Vec<([usize; 2], Option<Colour>)>,
        /// The places of the vertices that are on the ground.
        ground: Vec<usize>,
    },
    /// A directed graph.
    Digraph {
        /// The name of each vertex, and its tint.
        vertices: Vec<(String, Option<Colour>)>,
        /// The places of each arc's tail and head among the vertices, and its colour.
        arcs: Vec<([usize; 2], Option<Colour>)>,
    },
}

/// One square of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Square {
    /// An empty square.
    Free,
    /// A square that is out of play.
    Blocked,
    /// A piece, with its letter.
    Piece(char, Colour),
}

/// Who may move a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// Left's.
    Blue,
    /// Right's.
    Red,
    /// Either player's.
    Green,
}

impl Colour {
    /// Returns whether `player` may move a piece of this colour.
    pub fn belongs_to(self, player: Player) -> bool {
        self != player.pick(Colour::Red, Colour::Blue)
    }

    /// Returns the colour when the players are exchanged.
    pub fn negated(self) -> Colour {
        match self {
            Colour::Blue => Colour::Red,
            Colour::Red => Colour::Blue,
            Colour::Green => Colour::Green,
        }
    }

    /// Writes a row with a letter each for blue, red and green.
    pub fn row_text(row: &[Colour], letters: [char; 3]) -> String {
        row.iter().map(|&colour| letters[colour as usize]).collect()
    }
}
