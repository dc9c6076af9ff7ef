//! Sprouts, in the representation of Lemoine and Viennot's *Computer analysis of Sprouts with nimbers*.
//!
//! A position is a sum of *lands*, a land is *regions* that share spots, a region has *boundaries*,
//! and a boundary is the spots that are met on a walk along it. A spot's *lives* are the curve ends
//! that it can still take.

mod moves;
mod standard;
mod text;

use std::sync::Arc;

use self::standard::Sorting;
use crate::board::{Board, PackedGame, PackedParts, Tuning};
use crate::{Error, Moves, Parts, Player, Result, Ruleset};

/// A position is spelt in bytes. These end a boundary and a region, and 0 is padding.
const BOUNDARY: u8 = 1;
const REGION: u8 = 2;
/// A spot with no curve, one with one curve, and one with one life that is met only once.
const BARE: u8 = 3;
const TIP: u8 = 4;
const LAST: u8 = 5;
/// A spot with no life left.
const DEAD: u8 = 6;
/// From here on each byte names a spot with one life, which is met twice.
const NAMED: u8 = 8;
/// The most bytes that a move adds.
const GROWTH: usize = 8;

/// A position of Sprouts. A move joins two spots, or one to itself, by a curve that crosses nothing,
/// and puts a new spot on it. No spot may have more than three curve ends.
///
/// ```
/// use onag::{Engine, Outcome, Sprouts};
///
/// let engine = Engine::new();
/// assert_eq!(engine.position_outcome(&Sprouts::new(3)?)?, Outcome::Next);
/// assert_eq!("0.0.0".parse::<Sprouts>()?, Sprouts::new(3)?);
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sprouts {
    /// Each in standard form, and in order.
    lands: Vec<Box<[u8]>>,
}

impl Sprouts {
    /// The most spots at the start. A position may have three times as many lives.
    pub const MAX_SPOTS: usize = 80;

    /// Returns the start with so many spots.
    pub fn new(spots: usize) -> Result<Sprouts> {
        check_lives(spots.saturating_mul(3))?;
        Ok(Sprouts::of(&[&[BARE, BOUNDARY].repeat(spots)[..], &[REGION]].concat(), vec![]))
    }

    /// Returns the position of some bytes in any form, beside other lands.
    fn of(bytes: &[u8], mut lands: Vec<Box<[u8]>>) -> Sprouts {
        Sorting::default().each_land(bytes, |land, _| lands.push(land.into()));
        lands.sort_unstable();
        Sprouts { lands }
    }
}

fn check_lives(lives: usize) -> Result<()> {
    let most = Sprouts::MAX_SPOTS;
    match lives > 3 * most {
        true => Err(Error::SizeLimit(format!(
            "Sprouts may have at most {most} spots, or {} lives",
            3 * most
        ))),
        false => Ok(()),
    }
}

impl Ruleset for Sprouts {
    /// Moves that lead to one position are listed once.
    fn moves(&self, _: Player, moves: &mut Moves<Self>) {
        let mut seen = rustc_hash::FxHashSet::default();
        for (index, land) in self.lands.iter().enumerate() {
            moves::each_option(land, &mut |bytes| {
                let option =
                    Sprouts::of(bytes, [&self.lands[..index], &self.lands[index + 1..]].concat());
                if seen.insert(option.clone()) {
                    moves.add(format_args!("to {option}"), option.clone());
                }
                !moves.is_full()
            });
        }
    }

    fn text(&self) -> String {
        format!("sprouts(\"{self}\")")
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn split(&self, parts: &mut Parts<Self>) {
        for land in &self.lands {
            let mut words = Vec::new();
            pack(land, words_for(land), &mut words);
            parts.add_packed(
                &Arc::new(Lands),
                Board { layout: words.len() as u8, words: &words },
                false,
            );
        }
    }

    fn split_form(&self, parts: &mut Parts<Self>) {
        self.split(parts);
    }

    fn parts_in_place(&self) -> (Vec<Self>, i32) {
        (self.lands.iter().map(|land| Sprouts { lands: vec![land.clone()] }).collect(), 0)
    }

    fn heap_bytes(&self) -> usize {
        self.lands.iter().map(|land| 32 + land.len()).sum()
    }
}

/// Returns how many words a land takes, with room for a move. That is also its layout.
fn words_for(land: &[u8]) -> usize {
    (land.len() + GROWTH).div_ceil(8)
}

/// Adds some bytes as so many words.
fn pack(bytes: &[u8], length: usize, words: &mut Vec<u64>) {
    let (end, (whole, rest)) = (words.len() + length, bytes.as_chunks());
    words.extend(whole.iter().map(|&chunk| u64::from_le_bytes(chunk)));
    words.push(rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
    words.resize(end, 0);
}

fn unpack<'b>(words: &[u64], bytes: &'b mut Vec<u8>) -> &'b [u8] {
    bytes.clear();
    words.iter().for_each(|word| bytes.extend_from_slice(&word.to_le_bytes()));
    &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}

/// Yields the regions of a position, or the boundaries of a region, each without the byte that ends it.
fn pieces(bytes: &[u8], end: u8) -> impl Iterator<Item = &[u8]> + Clone {
    bytes.split(move |&byte| byte == end).filter(|piece| !piece.is_empty())
}

/// Returns twice the lives of some spots, if each name is there twice.
fn half_lives(bytes: &[u8]) -> usize {
    bytes.iter().map(|&byte| [0, 0, 0, 6, 4, 2, 0, 0, 1][usize::from(byte.min(NAMED))]).sum()
}

#[derive(Default)]
struct Splitter {
    sorting: Sorting,
    bytes: Vec<u8>,
    words: Vec<u64>,
}

impl Splitter {
    fn split(&mut self, position: &[u64], parts: &mut PackedParts) {
        let Splitter { sorting, bytes, words } = self;
        sorting.each_land(unpack(position, bytes), |land, lives| {
            words.clear();
            pack(land, words_for(land), words);
            parts.add(Board { layout: words.len() as u8, words }, lives, false);
        });
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Lands;

impl PackedGame for Lands {
    fn is_impartial(&self) -> bool {
        true
    }

    fn moves(&self, board: Board<'_>, _: Player, moves: &mut Vec<u64>) {
        moves::each_option(unpack(board.words, &mut Vec::new()), &mut |option| {
            pack(option, board.words.len(), moves);
            true
        });
    }

    fn split(&self, board: Board<'_>, parts: &mut PackedParts) -> i32 {
        Splitter::default().split(board.words, parts);
        0
    }

    fn split_all(&self, boards: Board<'_>, length: usize, parts: &mut PackedParts) {
        let mut splitter = Splitter::default();
        for words in boards.words.chunks_exact(length) {
            splitter.split(words, parts);
            parts.finish(0);
        }
    }

    fn estimate(&self, board: Board<'_>) -> i32 {
        let bytes = board.words.iter().flat_map(|word| word.to_le_bytes());
        moves::work(bytes)
    }

    fn tuning(&self) -> Tuning {
        Tuning { least_best_first: 8, ..Tuning::default() }
    }
}
