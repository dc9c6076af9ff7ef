//! Sprouts, in the representation of Lemoine and Viennot's *Computer analysis of Sprouts with nimbers*.
//!
//! A position is a sum of *lands*, a land is *regions* that share spots, a region has *boundaries*,
//! and a boundary is the spots that are met on a walk along it. A spot's *lives* are the curve ends
//! that it can still take.

mod moves;
mod standard;
mod text;

use std::sync::Arc;

use smallvec::SmallVec;

use crate::board::{Board, PackedGame, PackedParts, Tuning};
use crate::{Error, Moves, Parts, Player, Result, Ruleset};

/// A position is spelt in bytes. These end a boundary and a region, and 0 is padding.
const BOUNDARY: u8 = 1;
const REGION: u8 = 2;
/// A spot with no curve, one with one curve, and one with one life that is met only once.
const BARE: u8 = 3;
const TIP: u8 = 4;
const LAST: u8 = 5;
/// From here on each byte names a spot with one life, which is met twice.
const NAMED: u8 = 8;
/// The most bytes that a move adds.
const GROWTH: usize = 8;

type Bytes = SmallVec<[u8; 64]>;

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
        standard::each_land(bytes, |land, _| lands.push(land.into()));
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
            let words = packed(land);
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

/// Returns the words of a land, with room for a move. Their number is its layout.
fn packed(land: &[u8]) -> SmallVec<[u64; 8]> {
    let mut words = SmallVec::from_elem(0, (land.len() + GROWTH).div_ceil(8));
    fill(&mut words, land);
    words
}

fn fill(words: &mut [u64], bytes: &[u8]) {
    for (place, chunk) in bytes.chunks(8).enumerate() {
        words[place] = chunk.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
    }
}

fn unpacked(board: Board<'_>) -> Bytes {
    let mut bytes = Bytes::new();
    board.words.iter().for_each(|word| bytes.extend_from_slice(&word.to_le_bytes()));
    bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
    bytes
}

/// Yields the regions of a position, or the boundaries of a region, each without the byte that ends it.
fn pieces(bytes: &[u8], end: u8) -> impl Iterator<Item = &[u8]> + Clone {
    bytes.split(move |&byte| byte == end).filter(|piece| !piece.is_empty())
}

/// Returns twice the lives of some spots, if each name is there twice.
fn half_lives(bytes: &[u8]) -> usize {
    bytes.iter().map(|&byte| [0, 0, 0, 6, 4, 2].get(usize::from(byte)).unwrap_or(&1)).sum()
}

#[derive(PartialEq, Eq, Hash)]
struct Lands;

impl PackedGame for Lands {
    fn is_impartial(&self) -> bool {
        true
    }

    fn moves(&self, board: Board<'_>, _: Player, moves: &mut Vec<u64>) {
        moves::each_option(&unpacked(board), &mut |option| {
            let start = moves.len();
            moves.resize(start + board.words.len(), 0);
            fill(&mut moves[start..], option);
            true
        });
    }

    fn split(&self, board: Board<'_>, parts: &mut PackedParts) -> i32 {
        standard::each_land(&unpacked(board), |land, lives| {
            let words = packed(land);
            parts.add(Board { layout: words.len() as u8, words: &words }, lives, false);
        });
        0
    }

    fn estimate(&self, board: Board<'_>) -> i32 {
        let land = unpacked(board);
        let options = moves::rough_count(&land).max(1) as f32;
        5 * half_lives(&land) as i32 + (40.0 * options.log2()) as i32
    }

    fn tuning(&self) -> Tuning {
        Tuning { least_looked_ahead: 12, ..Tuning::default() }
    }
}
