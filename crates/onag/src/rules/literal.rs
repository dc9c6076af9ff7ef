//! The parts of a position's form, each as a position of its own.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    AnyPackedGame, AnyPosition, Board, LiteralBoard, Moves, Node, PackedParts, Parts, Ruleset,
};
use crate::Player;

/// One of the parts whose game trees sum to a position's.
pub(crate) struct Summand {
    pub(crate) position: AnyPosition,
    pub(crate) negated: bool,
    /// A guess at the work that it takes, beside other parts of its game.
    pub(crate) work: i32,
}

/// A part that [`Ruleset::split_form`] gave as a board.
#[derive(Clone, Eq)]
pub(super) struct LiteralPart {
    game: Arc<dyn AnyPackedGame>,
    layout: u8,
    words: SmallVec<[u64; 4]>,
}

impl LiteralPart {
    /// Returns the parts of a board.
    pub(super) fn summands(board: LiteralBoard) -> impl Iterator<Item = Summand> {
        let LiteralBoard { game, layout, words, negated: all_negated } = board;
        LiteralPart { game, layout, words }.parts().into_iter().map(move |(part, node)| {
            let estimate = if part.is_impartial() { part.game.estimate(part.board()) } else { 0 };
            let (work, negated) =
                (estimate.max(node.size() as i32), node.is_negated() != all_negated);
            Summand { position: Arc::new(part), negated, work }
        })
    }

    fn board(&self) -> Board<'_> {
        Board { layout: self.layout, words: &self.words }
    }

    fn with(&self, Board { layout, words }: Board<'_>) -> LiteralPart {
        LiteralPart { game: Arc::clone(&self.game), layout, words: SmallVec::from_slice(words) }
    }

    fn parts(&self) -> Vec<(LiteralPart, Node)> {
        let mut parts = PackedParts::default();
        self.game.split(self.board(), &mut parts);
        parts.added.iter().map(|&node| (self.with(parts.board(node)), node)).collect()
    }
}

impl PartialEq for LiteralPart {
    fn eq(&self, other: &LiteralPart) -> bool {
        self.board() == other.board()
            && (Arc::ptr_eq(&self.game, &other.game) || *self.game == *other.game)
    }
}

impl std::hash::Hash for LiteralPart {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.board().hash(hasher);
    }
}

impl Ruleset for LiteralPart {
    fn moves(&self, player: Player, moves: &mut Moves<Self>) {
        let mut options = Vec::new();
        self.game.moves(self.board(), player, &mut options);
        for words in options.chunks(self.words.len()) {
            moves.add("", self.with(Board { layout: self.layout, words }));
        }
    }

    fn text(&self) -> String {
        "a part of the board".into()
    }

    fn is_impartial(&self) -> bool {
        self.game.is_impartial()
    }

    fn heap_bytes(&self) -> usize {
        if self.words.spilled() { size_of_val(&self.words[..]) } else { 0 }
    }

    fn split_form(&self, parts: &mut Parts<Self>) {
        parts.add_literal(LiteralBoard {
            game: Arc::clone(&self.game),
            layout: self.layout,
            words: self.words.clone(),
            negated: false,
        });
    }
}
