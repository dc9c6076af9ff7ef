//! One part of a sum, and which search it gets.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use smallvec::SmallVec;

use super::Summands;
use super::bounds::Claim;
use super::claim::Split;
use super::fold::{Values, fold};
use super::space::{Source, Space};
use super::state::{Listed, Search};
use crate::base::Work;
use crate::rules::{
    AnyLaw, AnyPackedGame, AnyPosition, AnyRuleset, Board, Job, Node, PackedParts, Wanted,
};
use crate::short::{Game, Worker};
use crate::{Moves, Player, Result, Ruleset};

/// The searches of packed boards recurse, and below this depth leave a board to the fold.
pub(super) const MAX_DEPTH: u32 = 300;
/// Of many boards in a row, each is split this many turns early, to hide the wait for its entry.
const BOARDS_AHEAD: usize = 16;

/// A board that owns its words.
#[derive(Clone, Eq)]
pub(super) struct Packed {
    layout: u8,
    words: SmallVec<[u64; 4]>,
    game: Arc<dyn AnyPackedGame>,
}

impl Packed {
    pub(super) fn new(game: &Arc<dyn AnyPackedGame>, Board { layout, words }: Board<'_>) -> Packed {
        Packed { game: Arc::clone(game), layout, words: SmallVec::from_slice(words) }
    }

    fn board(&self) -> Board<'_> {
        Board { layout: self.layout, words: &self.words }
    }

    fn options(&self, player: Player) -> Vec<Packed> {
        let mut moves = Vec::new();
        self.game.moves(self.board(), player, &mut moves);
        let option = |words| Packed::new(&self.game, Board { layout: self.layout, words });
        moves.chunks(self.words.len()).map(option).collect()
    }

    /// Passes on each part with its size and whether it is negated, and returns what the rest is
    /// worth.
    pub(super) fn each_part(&self, mut add: impl FnMut(Packed, u32, bool)) -> i32 {
        let mut parts = PackedParts::default();
        let rest = self.game.split(self.board(), &mut parts);
        for &node in &parts.added {
            add(Packed::new(&self.game, parts.board(node)), node.size(), node.is_negated());
        }
        rest
    }
}

impl PartialEq for Packed {
    fn eq(&self, other: &Packed) -> bool {
        self.board() == other.board() && *self.game == *other.game
    }
}

impl Hash for Packed {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.board(), &self.game).hash(hasher);
    }
}

impl Ruleset for Packed {
    fn moves(&self, player: Player, moves: &mut Moves<Self>) {
        self.options(player).into_iter().for_each(|option| moves.add("", option));
    }

    fn text(&self) -> String {
        format!("the packed board {:x?}", self.words)
    }

    fn is_impartial(&self) -> bool {
        self.game.is_impartial()
    }

    fn heap_bytes(&self) -> usize {
        if self.words.spilled() { size_of_val(&self.words[..]) } else { 0 }
    }
}

impl Search<'_, '_> {
    /// Returns the value of a board by the fold, if the call stack has no room for a search.
    #[inline]
    pub(super) fn value_if_deep(&mut self, board: Node) -> Work<Option<Game>> {
        if self.depth < MAX_DEPTH || matches!(self.space.source, Source::Sums(_)) {
            return Ok(None);
        }
        self.fold(board).map(Some)
    }

    /// Does that for an impartial board, and also if the whole value of a state is wanted: with no
    /// guide to the options, to rule values out one by one costs more than to evaluate them all.
    #[inline]
    pub(super) fn folded_grundy(&mut self, board: Node, asked: Option<u64>) -> Work<Option<u64>> {
        match &self.space.source {
            Source::Sums(parts) => self.grundy_of_part(parts, board),
            Source::States(_) if asked.is_none() => self.fold(board).map(Some),
            _ if self.depth >= MAX_DEPTH => self.fold(board).map(Some),
            _ => Ok(None),
        }
    }
}

/// Passes on the values of boards, up to the first that fails. Their words are one after another.
pub(crate) fn board_values(
    worker: &mut Worker<'_>,
    game: &Arc<dyn AnyPackedGame>,
    (layout, length): (u8, usize),
    boards: Vec<u64>,
    each: &mut dyn FnMut(Game),
) -> Result<()> {
    let space = Space::of(worker.engine, Arc::clone(game));
    Search::run(worker, &space, |search| {
        let mut listed = Listed { layout, length, words: 0..boards.len() };
        search.moves = boards;
        while !listed.words.is_empty() {
            let start = search.start();
            search.worker.tick_by(BOARDS_AHEAD)?;
            let mut batch = search.split(&mut listed, BOARDS_AHEAD);
            if game.is_impartial() {
                while let Some(value) = search.next_grundy(&mut batch)? {
                    each(search.worker.nimber(value)?);
                }
            } else {
                let mut splits = SmallVec::<[Split; BOARDS_AHEAD]>::new();
                let ending = (0..BOARDS_AHEAD).try_for_each(|_| {
                    search.next_split(&mut batch, Game::ZERO).map(|split| splits.extend(split))
                });
                let parts = splits.iter().filter_map(|split| split.largest);
                parts.for_each(|part| search.prefetch_entry(part));
                splits.into_iter().try_for_each(|split| search.total(split).map(&mut *each))?;
                ending?;
            }
            search.end(start);
        }
        Ok(())
    })
}

/// A part that a `split` gave.
#[derive(Clone)]
pub(super) enum Part {
    Packed { space: Arc<Space>, board: Packed, size: u32 },
    General(AnyPosition),
    Law(Arc<dyn AnyLaw>),
}

impl Part {
    /// Returns the part as a position of a ruleset.
    pub(super) fn rules(&self) -> &dyn AnyRuleset {
        match self {
            Part::Packed { board, .. } => board,
            Part::General(position) => &**position,
            Part::Law(law) => &**law,
        }
    }

    pub(super) fn size(&self) -> u32 {
        match self {
            Part::Packed { size, .. } => *size,
            // A ruleset gives no size, but a position that holds more is mostly larger.
            Part::General(position) => position.any_heap_bytes().min(u16::MAX.into()) as u32 + 16,
            Part::Law(law) => law.any_size(),
        }
    }

    /// Returns a guess at its mean.
    pub(super) fn estimate(&self) -> i32 {
        match self {
            Part::Packed { board, .. } if !board.is_impartial() => {
                board.game.estimate(board.board())
            }
            _ => 0,
        }
    }

    /// Returns a guess at what `player` stands to gain in it by having the move.
    pub(super) fn threats(&self, player: Player) -> i32 {
        match self {
            Part::Packed { board, .. } if !board.is_impartial() => {
                board.game.threats(board.board(), player)
            }
            _ => 0,
        }
    }

    /// Returns whether to move in it when it is not alone, and not always to evaluate it.
    pub(super) fn is_played_out(&self) -> bool {
        match self {
            Part::Packed { board, .. } => !board.is_impartial(),
            Part::General(_) => true,
            Part::Law(law) => law.any_is_played_out(),
        }
    }

    pub(super) fn value(&self, worker: &mut Worker<'_>) -> Result<Game> {
        match self {
            Part::Packed { space, board, size } => Search::run(worker, space, |search| {
                let part = search.parts.push(board.board(), *size, false);
                match board.is_impartial() {
                    true => search.grundy(part).and_then(|value| search.worker.nimber(value)),
                    false => search.value(part),
                }
            }),
            Part::General(position) => fold::<Values>(worker, position),
            Part::Law(law) => worker.engine.game(law.any_value(&mut Job(worker))?),
        }
    }

    /// Returns whether `player` wins the part less `target` by moving first, if it has a search of
    /// its own for that.
    pub(super) fn beats(
        &self,
        worker: &mut Worker<'_>,
        player: Player,
        target: Game,
    ) -> Result<Option<bool>> {
        let (space, board, size) = match self {
            Part::Packed { space, board, size } => (space, board, *size),
            Part::General(_) => return Ok(None),
            Part::Law(law) => {
                let target = worker.engine.handle(target);
                return law.any_beats(&mut Job(worker), player, target);
            }
        };
        let (game, nimber) = (&board.game, worker.as_nimber(target));
        let most = || game.bound(board.board(), player, 0).map(i64::from);
        match nimber.filter(|_| game.is_impartial()) {
            Some(n) if most().is_some_and(|most| i128::from(n) > most.into()) => Ok(Some(true)),
            Some(n) => Search::run(worker, space, |search| {
                let part = search.parts.push(board.board(), size, false);
                Ok(Some(!search.equals(part, n)?))
            }),
            None if !game.is_impartial() && game.is_played_out(board.board()) => Ok(None),
            // A claim recurses through the target, and tries its options against many positions.
            // For a deep target, one comparison of values is both safer and cheaper.
            None if game.is_impartial() || !worker.is_shallow(target)? => {
                let value = self.value(worker)?;
                Ok(Some(!worker.as_good(player, target, value)?))
            }
            None => Search::run(worker, space, |search| {
                let part = search.parts.push(board.board(), size, false);
                search.beats(Split::of(part), player, target).map(Some)
            }),
        }
    }

    /// Returns the largest parts of the options that [`beats`](Self::beats) tries first, where it
    /// looks further than their estimates.
    pub(super) fn first_options(
        &self,
        worker: &mut Worker<'_>,
        player: Player,
        target: Game,
    ) -> Result<Vec<Packed>> {
        match self {
            Part::Packed { space, board, size }
                if !board.is_impartial() && worker.is_shallow(target)? =>
            {
                Search::run(worker, space, |search| {
                    let part = search.parts.push(board.board(), *size, false);
                    let first = search.first_options(Claim { board: part, player, target })?;
                    let packed = |node| Packed::new(&board.game, search.parts.board(node));
                    Ok(first.into_iter().map(packed).collect())
                })
            }
            _ => Ok(vec![]),
        }
    }

    /// Returns enough of `player`'s options to find the part's value.
    pub(super) fn options(&self, worker: &mut Worker<'_>, player: Player) -> Result<Vec<Summands>> {
        let mut options = Vec::new();
        if let Part::Packed { space, board, .. } = self {
            for option in board.options(player) {
                options.push_mut(Summands::new()).add_packed(worker, space, &option, false)?;
            }
            return Ok(options);
        }
        self.rules().each_option(worker, Wanted::Useful(player), &mut |worker, option, ()| {
            worker.tick_by(4 + option.any_heap_bytes())?;
            options.push_mut(Summands::new()).add_position(worker, option, false)
        })?;
        Ok(options)
    }
}

impl PartialEq for Part {
    fn eq(&self, other: &Part) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
            && self.rules() == other.rules()
    }
}

impl Hash for Part {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.rules().hash(hasher);
    }
}
