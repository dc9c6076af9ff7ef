//! Borages, the partizan form of Cloves.

use std::fmt;

use super::regions::{Piece, Regions};
use crate::{Colour, Error, Moves, Parts, Picture, Player, Result, Ruleset};

/// The most prongs in a region. No move changes their number, so every piece fits a word.
const MAX_PRONGS: u32 = 64;

/// Pieces in regions of the plane, each piece a cyclic word of `L` and `R` prongs.
///
/// A player connects two of their own prongs, which leaves a new `L` on one side of the curve and
/// a new `R` on the other. As in [`Cloves`](super::Cloves), that joins two pieces or splits one.
/// The value comes from a search of the moves, and a region may have at most 64 prongs.
///
/// ```
/// use onag::{Borages, Engine};
///
/// let engine = Engine::new();
/// assert_eq!(engine.text(engine.value(&Borages::new(["L", "LRR"])?)?)?, "-1");
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Borages(Regions<Word>);

/// Letters as bits, the first highest, with 0 for `L`. A piece is the least of its rotations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Word {
    length: u32,
    bits: u64,
}

impl Word {
    const EMPTY: Word = Word { length: 0, bits: 0 };

    fn letter(player: Player) -> Word {
        Word { length: 1, bits: player.pick(0, 1) }
    }

    /// Returns the last `length` letters of `bits`.
    fn last(length: u32, bits: u64) -> Word {
        Word { length, bits: bits & !u64::MAX.unbounded_shl(length) }
    }

    fn then(self, next: Word) -> Word {
        Word {
            length: self.length + next.length,
            bits: self.bits.unbounded_shl(next.length) | next.bits,
        }
    }

    /// Returns the letters from `start` up to `end`.
    fn slice(self, start: u32, end: u32) -> Word {
        Word::last(end - start, self.bits.unbounded_shr(self.length - end))
    }

    fn least_rotation(self) -> Word {
        let rotation = |start| self.slice(start, self.length).then(self.slice(0, start));
        (1..self.length).map(rotation).fold(self, Word::min)
    }

    fn prongs(self, player: Player) -> impl Iterator<Item = u32> {
        (0..self.length).filter(move |&place| self.slice(place, place + 1) == Word::letter(player))
    }

    fn colours(self) -> impl Iterator<Item = Colour> {
        let colour = move |at| [Colour::Blue, Colour::Red][self.slice(at, at + 1).bits as usize];
        (0..self.length).map(colour)
    }

    /// Returns the rest of the cycle, from just after one prong.
    fn after(self, prong: u32) -> Word {
        self.slice(prong + 1, self.length).then(self.slice(0, prong))
    }

    fn image(self, reflected: bool, negated: bool) -> Word {
        let bits =
            if reflected { self.bits.reverse_bits() >> (64 - self.length) } else { self.bits };
        Word::last(self.length, if negated { !bits } else { bits }).least_rotation()
    }

    /// Reads a piece, in either case, which may be evenly spaced. A count after a letter repeats it.
    fn parse(text: &str) -> Result<Word> {
        let digit = |c: char| {
            c.to_digit(10).or_else(|| u32::from(c).checked_sub('₀'.into()).filter(|&n| n < 10))
        };
        let (mut word, mut has_counts) = (Word::EMPTY, false);
        let mut letters = text.char_indices().peekable();
        while let Some((offset, letter)) = letters.find(|(_, c)| !c.is_whitespace()) {
            let player = match letter.to_ascii_uppercase() {
                'L' | 'X' => Player::Left,
                'R' | 'O' => Player::Right,
                _ => {
                    let message =
                        format!("`{letter}` is not a prong; use L for Left's and R for Right's");
                    return Err(Error::syntax(offset, message));
                }
            };
            let digits =
                std::iter::from_fn(|| digit(letters.next_if(|&(_, c)| digit(c).is_some())?.1));
            let count = digits.reduce(|count, next| count.saturating_mul(10).saturating_add(next));
            has_counts |= count.is_some();
            check_prongs(u64::from(word.length) + u64::from(count.unwrap_or(1)))?;
            word = (0..count.unwrap_or(1)).fold(word, |word, _| word.then(Word::letter(player)));
        }
        if word == Word::EMPTY {
            return Err(Error::syntax(0, "a piece must have at least 1 prong"));
        }
        if !has_counts {
            crate::board::check_unbroken(text)?;
        }
        Ok(word.least_rotation())
    }
}

fn check_prongs(prongs: u64) -> Result<()> {
    let error =
        || Error::SizeLimit(format!("a region of Borages may have at most {MAX_PRONGS} prongs"));
    (prongs <= MAX_PRONGS.into()).then_some(()).ok_or_else(error)
}

/// Returns both ways to end two words with an `L` and an `R`.
fn ended(a: Word, b: Word) -> [[Word; 2]; 2] {
    Player::BOTH.map(|first| [a.then(Word::letter(first)), b.then(Word::letter(first.opponent()))])
}

fn each_once<T: Ord>(items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items.dedup();
    items.into_iter()
}

impl Piece for Word {
    fn splits(self, player: Player) -> impl Iterator<Item = [Word; 2]> {
        let pairs = self.prongs(player).flat_map(move |i| {
            self.prongs(player).filter(move |&j| i < j).flat_map(move |j| {
                let rest = self.after(i);
                ended(rest.slice(0, j - i - 1), rest.slice(j - i, rest.length))
            })
        });
        each_once(
            pairs.map(|pair| pair.map(Word::least_rotation)).map(|[a, b]| [a.min(b), a.max(b)]),
        )
    }

    fn joins(self, other: Word, player: Player) -> impl Iterator<Item = Word> {
        let pairs = self.prongs(player).flat_map(move |i| {
            other.prongs(player).flat_map(move |j| ended(self.after(i), other.after(j)))
        });
        each_once(pairs.map(|[a, b]| a.then(b).least_rotation()))
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Colour::row_text(&Vec::from_iter(self.colours()), ['L', 'R', 'G']))
    }
}

impl Borages {
    /// Returns one region with these pieces, each read anticlockwise from any of its prongs.
    pub fn new(pieces: impl IntoIterator<Item: AsRef<str>>) -> Result<Borages> {
        Borages::from_regions([pieces])
    }

    /// Returns several regions as one position, which is what play leads to.
    pub fn from_regions(
        regions: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
    ) -> Result<Borages> {
        let mut read = Vec::new();
        for region in regions {
            let pieces = region.into_iter().map(|piece| Word::parse(piece.as_ref()));
            let pieces = pieces.collect::<Result<Vec<_>>>()?;
            check_prongs(pieces.iter().map(|piece| u64::from(piece.length)).sum())?;
            read.push(pieces);
        }
        Ok(Borages(Regions::new(read)))
    }
}

impl Ruleset for Borages {
    fn moves(&self, player: Player, moves: &mut Moves<Self>) {
        self.0.moves(player, moves, Borages);
    }

    fn text(&self) -> String {
        match self.0.all() {
            [region] if region.len() == 1 => format!("borages(\"{}\")", region[0]),
            _ => format!("borages({})", self.0.argument(|piece| format!("\"{piece}\""))),
        }
    }

    /// No move spans two regions. Reflecting all the pieces of a region keeps its value, and
    /// exchanging the letters negates it.
    fn split(&self, parts: &mut Parts<Self>) {
        for region in self.0.all() {
            let image = |reflected, negated| {
                let mut pieces =
                    Vec::from_iter(region.iter().map(|piece| piece.image(reflected, negated)));
                pieces.sort_unstable();
                (pieces, negated)
            };
            let images = [image(true, false), image(false, true), image(true, true)];
            let (pieces, negated) = images.into_iter().fold((region.clone(), false), Ord::min);
            let part = Borages(Regions::new([pieces]));
            if negated { parts.add_negative(part) } else { parts.add(part) }
        }
    }

    fn split_form(&self, parts: &mut Parts<Self>) {
        self.split(parts);
    }

    fn picture(&self) -> Option<Picture> {
        Some(self.0.picture(|piece| piece.colours().collect()))
    }

    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}
