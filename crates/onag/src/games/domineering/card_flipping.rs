//! Holden's card-flipping game.

use std::str::FromStr;

use super::Domineering;
use super::board::RULES;
use crate::{Error, Moves, Parts, Picture, Player, Result, Ruleset};

/// Cards that lie face down on a grid. Left turns up two that are neighbours in a row, and Right two
/// in a column: it is [`Domineering`] with the players exchanged, and is written in the same way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CardFlipping(Domineering);

impl CardFlipping {
    /// Returns a rectangle of cards.
    pub fn new(rows: usize, columns: usize) -> Result<CardFlipping> {
        Domineering::new(rows, columns).map(CardFlipping)
    }
}

impl FromStr for CardFlipping {
    type Err = Error;

    fn from_str(text: &str) -> Result<CardFlipping> {
        text.parse().map(CardFlipping)
    }
}

impl Ruleset for CardFlipping {
    fn moves(&self, player: Player, moves: &mut Moves<Self>) {
        moves.add_mapped(|moves| self.0.moves(player.opponent(), moves), CardFlipping);
    }

    fn text(&self) -> String {
        format!("card_flipping({})", self.0.0.arguments())
    }

    fn split(&self, parts: &mut Parts<Self>) {
        for region in self.0.0.regions() {
            let [rows, columns] = region.size();
            if rows == 1 || columns == 1 {
                parts.add_number((columns / 2) as i64 - (rows / 2) as i64);
            } else if !RULES.add_packed(&region, true, parts) {
                parts.add(CardFlipping(Domineering(region.least_reflection())));
            }
        }
    }

    fn parts_in_place(&self) -> (Vec<Self>, i32) {
        (self.0.parts_in_place().0.into_iter().map(CardFlipping).collect(), 0)
    }

    fn picture(&self) -> Option<Picture> {
        self.0.picture()
    }

    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}
