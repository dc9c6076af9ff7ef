//! Games whose positions are a few machine words.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZero;

use super::any::AnyKey;
use crate::Player;
use crate::table::Key;

/// One free move, in the units of an estimate.
pub const MOVE: i32 = 64;

/// A position of a [`PackedGame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<'b> {
    /// Which of the game's ways to pack a position this is in, below 255. All boards of one layout
    /// have as many words, from 1 to 255.
    pub layout: u8,
    /// The position itself.
    pub words: &'b [u64],
}

/// The rules of a game on [`Board`]s, from each of which play must end.
///
/// These get the fast searches, which ask who wins and evaluate few positions. A game on a grid or
/// on a graph is better written as a [`GridGame`](crate::board::GridGame) or a
/// [`VertexGame`](crate::board::VertexGame), which come to this. Any other gives its boards to
/// [`Parts::add_packed`](crate::Parts::add_packed).
///
/// ```
/// use std::sync::Arc;
/// use onag::board::{Board, PackedGame, PackedParts};
/// use onag::{Engine, Moves, Parts, Player, Ruleset};
///
/// /// A row of pins, of which a move knocks down one, or two that stand together.
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Pins(u64);
///
/// fn options(pins: u64) -> impl Iterator<Item = u64> {
///     let knocked = (0..63).flat_map(|pin| [1 << pin, 3 << pin]);
///     knocked.filter(move |down| pins & down == *down).map(move |down| pins ^ down)
/// }
///
/// #[derive(PartialEq, Eq, Hash)]
/// struct Kayles;
///
/// impl PackedGame for Kayles {
///     fn is_impartial(&self) -> bool {
///         true
///     }
///
///     fn moves(&self, board: Board, _: Player, moves: &mut Vec<u64>) {
///         moves.extend(options(board.words[0]));
///     }
///
///     fn split(&self, board: Board, parts: &mut PackedParts) -> i32 {
///         let mut pins = board.words[0];
///         while pins != 0 {
///             pins >>= pins.trailing_zeros();
///             let row = pins.trailing_ones();
///             parts.add(Board { layout: 0, words: &[(1 << row) - 1] }, row, false);
///             pins >>= row;
///         }
///         0
///     }
/// }
///
/// impl Ruleset for Pins {
///     fn moves(&self, _: Player, moves: &mut Moves<Self>) {
///         options(self.0).for_each(|pins| moves.add(format_args!("to {pins:b}"), Pins(pins)));
///     }
///
///     fn text(&self) -> String {
///         format!("{:b}", self.0)
///     }
///
///     fn split(&self, parts: &mut Parts<Self>) {
///         parts.add_packed(&Arc::new(Kayles), Board { layout: 0, words: &[self.0] }, false);
///     }
/// }
///
/// let engine = Engine::new();
/// assert_eq!(engine.value(&Pins((1 << 27) - 1))?, engine.nimber(8)?);
/// # Ok::<(), onag::Error>(())
/// ```
pub trait PackedGame: Send + Sync + 'static {
    /// Adds the words of `player`'s options, in the board's layout. A move may be left out if one
    /// that is added is at least as good.
    fn moves(&self, board: Board<'_>, player: Player, moves: &mut Vec<u64>);

    /// Adds the independent parts of a board, each in one standard form. Returns the integer that
    /// the rest is worth, or in an impartial game its Grundy value.
    fn split(&self, board: Board<'_>, parts: &mut PackedParts) -> i32;

    /// Splits each of some boards of `length` words, and calls [`PackedParts::finish`] after each.
    /// A search calls this, so that a game can find the rules of a layout once for all.
    fn split_all(
        &self,
        Board { layout, words }: Board<'_>,
        length: usize,
        parts: &mut PackedParts,
    ) {
        for words in words.chunks_exact(length) {
            let rest = self.split(Board { layout, words }, parts);
            parts.finish(rest);
        }
    }

    /// Returns whether both players have the same moves, on every board.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Returns a guess at a part's mean, in which a move is [`MOVE`]. In an impartial game it is
    /// a guess at the work that the part takes, to which a doubling adds 40. It only orders the
    /// search.
    fn estimate(&self, board: Board<'_>) -> i32 {
        let _ = board;
        0
    }

    /// Returns a guess at what `player` stands to gain in a partizan part by having the move, in the
    /// units of the estimate. It only orders the opponent's moves.
    fn threats(&self, board: Board<'_>, player: Player) -> i32 {
        let _ = (board, player);
        0
    }

    /// Returns an integer that a part is at least as good as for `player`. It need not if that
    /// would be far short of `needed`, which is in the units of the estimate. In an impartial game
    /// it is an integer that the Grundy value does not exceed.
    fn bound(&self, board: Board<'_>, player: Player, needed: i32) -> Option<i32> {
        let _ = (board, player, needed);
        None
    }

    /// Adds ways for `player` to give something up so that a part falls in two. Each is a pair of
    /// boards in its layout, with their sizes, whose sum is no better for `player`, and an estimate
    /// of the loss. One that loses more than `lead` is of no use.
    fn cuts(&self, board: Board<'_>, player: Player, lead: i32, add: &mut AddCut<'_>) {
        let _ = (board, player, lead, add);
    }

    /// Returns lines between any of which `player` may cut a part, in a game whose
    /// [`Tuning::least_banded`] asks for them. The part then gets no other [cuts](Self::cuts).
    fn lines(&self, board: Board<'_>, player: Player) -> Option<Lines> {
        let _ = (board, player);
        None
    }

    /// Returns whether to find who wins a part by moving in sums of its own parts, whose values
    /// would be too complex to add.
    fn is_played_out(&self, board: Board<'_>) -> bool {
        let _ = board;
        false
    }

    /// Spells a part's class, in a game whose [`Tuning::has_classes`].
    fn class(&self, board: Board<'_>, class: &mut Class) {
        let _ = (board, class);
    }

    /// Returns the settings that suit the game.
    fn tuning(&self) -> Tuning {
        Tuning::default()
    }
}

type AddCut<'a> = dyn FnMut([(&[u64], u32); 2], i32) + 'a;

/// The rows or the columns of a board that is a set of squares in one or two words, a bit for each.
///
/// Any *band* of lines side by side is a board of the same layout when it is shifted to the first
/// line. Each move of the opponent's must change one line alone, and the sum of bands that cover the
/// board must be no better for the player than the board.
#[derive(Clone, Copy, Debug)]
pub struct Lines {
    /// All the places of the first line.
    pub first: u128,
    /// How many bits each line lies beyond the one before.
    pub step: u32,
    /// The square at a bit is in the line `bit % period / step`.
    pub period: u32,
    /// How many lines hold the board.
    pub count: u32,
}

/// What a search should know of a [`PackedGame`]. The sizes affect speed alone.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The size from which it pays to test a part against a few numbers before any option is
    /// evaluated.
    pub least_tried_as_number: u32,
    /// The size from which a hot one is then tested against a switch.
    pub least_tried_as_switch: u32,
    /// The size from which a part is cut into bands, if it has [`Lines`].
    pub least_banded: u32,
    /// The size from which any other part is cut in two.
    pub least_cut: u32,
    /// The least size of what a cut takes off.
    pub least_half: u32,
    /// Halves recur so often that the value of one this small is cheaper than many claims about it.
    pub largest_evaluated_half: u32,
    /// The same for any part.
    pub largest_evaluated: u32,
    /// The size from which options are tested as gift horses, and not all evaluated.
    pub least_tested: u32,
    /// In an impartial game, the size from which it pays to look up each option's own options
    /// before choosing one.
    pub least_looked_ahead: u32,
    /// In an impartial game, the size from which a part is searched best first, by proof numbers.
    pub least_best_first: u32,
    /// Whether every value is known to be a number, or a number plus `*`.
    pub is_tepid: bool,
    /// Whether parts have a [`Class`], which is dearer to find than their standard form. Boards
    /// are then remembered for one question only, and classes for good.
    pub has_classes: bool,
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning {
            least_tried_as_number: 12,
            least_tried_as_switch: u32::MAX,
            least_banded: u32::MAX,
            least_cut: u32::MAX,
            least_half: 3,
            largest_evaluated_half: 16,
            largest_evaluated: 0,
            least_tested: 0,
            least_looked_ahead: 22,
            least_best_first: u32::MAX,
            is_tepid: false,
            has_classes: false,
        }
    }
}

/// Words that only equal parts share, among all [`PackedGame`]s of one type.
#[derive(Clone, Debug, Default)]
pub struct Class {
    /// The words.
    pub words: Vec<u64>,
    /// Whether they spell the part's negative.
    pub is_negated: bool,
    /// About how many steps of work they took.
    pub steps: usize,
}

/// A board on the stack of a [`PackedParts`], or its negative. It is two words, so that it is passed
/// in registers.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) hash: u64,
    /// From the top: where its words start, its size, whether it is negated, its layout and its length.
    fields: NonZero<u64>,
}

impl Node {
    /// A place to be filled.
    pub(crate) const ANY: Node = Node { hash: 0, fields: NonZero::<u64>::MIN };
    const NEGATED: u64 = 1 << 16;
    const MAX_SIZE: u32 = (1 << 15) - 1;

    #[inline(always)]
    pub(crate) fn size(self) -> u32 {
        self.fields.get() as u32 >> 17
    }

    #[inline(always)]
    pub(crate) fn is_negated(self) -> bool {
        self.fields.get() & Self::NEGATED != 0
    }

    #[inline(always)]
    pub(crate) fn layout(self) -> u8 {
        (self.fields.get() >> 8) as u8
    }

    #[inline(always)]
    pub(crate) fn length(self) -> usize {
        (self.fields.get() as u8).into()
    }

    /// Returns the board itself, not negated.
    #[inline(always)]
    pub(crate) fn plain(self) -> Node {
        let fields = NonZero::new(self.fields.get() & !Self::NEGATED);
        Node { fields: fields.unwrap_or(self.fields), ..self }
    }
}

/// The list that a [`PackedGame`] adds parts to.
#[derive(Default)]
pub struct PackedParts {
    /// The words of every board that a search is in the middle of.
    pub(crate) words: Vec<u64>,
    pub(crate) added: Vec<Node>,
    /// For each board that was split, where its parts end and what the rest of it is worth.
    pub(crate) ends: Vec<(usize, i64)>,
    /// Room for a game to keep parts before they are in standard form.
    pub(crate) scratch: Vec<u64>,
}

impl PackedParts {
    /// Adds a part, or if `negated` its negative. Its `size` is a measure such as its squares.
    #[inline(always)]
    pub fn add(&mut self, part: Board<'_>, size: u32, negated: bool) {
        let node = self.push(part, size, negated);
        self.added.push(node);
    }

    /// Ends the parts of one board, whose rest is worth what [`PackedGame::split`] returns.
    #[inline(always)]
    pub fn finish(&mut self, rest: i32) {
        self.ends.push((self.added.len(), rest.into()));
    }

    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        Board { layout, words }: Board<'_>,
        size: u32,
        negated: bool,
    ) -> Node {
        let start = u32::try_from(self.words.len()).expect("a search holds under 2^32 words");
        let length = u8::try_from(words.len()).ok().and_then(NonZero::new);
        let length = NonZero::<u64>::from(length.expect("a board has 1 to 255 words"));
        self.words.extend_from_slice(words);
        let low =
            size.min(Node::MAX_SIZE) << 17 | u32::from(negated) << 16 | u32::from(layout) << 8;
        Node {
            hash: Key::new(words).hash,
            fields: length | u64::from(start) << 32 | u64::from(low),
        }
    }

    /// Adds the boards of another list, less its first `skipped` parts.
    pub(crate) fn append(&mut self, other: &PackedParts, skipped: usize) {
        let (words, parts) = (self.words.len() as u64, self.added.len());
        let moved = |node: &Node| Node { fields: node.fields.saturating_add(words << 32), ..*node };
        self.words.extend_from_slice(&other.words);
        self.added.extend(other.added[skipped..].iter().map(moved));
        self.ends.extend(other.ends.iter().map(|&(end, rest)| (parts + end - skipped, rest)));
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.words[..]) + size_of_val(&self.added[..]) + size_of_val(&self.ends[..])
    }

    #[inline(always)]
    pub(crate) fn key(&self, node: Node) -> Key<'_> {
        let start = (node.fields.get() >> 32) as usize;
        Key { hash: node.hash, words: &self.words[start..start + node.length()] }
    }

    #[inline(always)]
    pub(crate) fn board(&self, node: Node) -> Board<'_> {
        Board { layout: node.layout(), words: self.key(node).words }
    }
}

impl fmt::Debug for PackedParts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PackedParts").finish_non_exhaustive()
    }
}

/// A game behind a pointer. Those that are `==` share their tables.
pub(crate) trait AnyPackedGame: PackedGame + AnyKey {}

impl<G: PackedGame + Eq + Hash> AnyPackedGame for G {}

impl PartialEq for dyn AnyPackedGame {
    fn eq(&self, other: &Self) -> bool {
        AnyKey::is_same(self, other)
    }
}

impl Eq for dyn AnyPackedGame {}

impl Hash for dyn AnyPackedGame {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(AnyKey::fingerprint(self));
    }
}
