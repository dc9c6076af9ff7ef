//! A position of a game on a grid.

use std::fmt;

use super::layout::Layout;
use super::packed::AnyFramed;
use super::squares::{self, check_size};
use super::strip::Strip;
use super::text::read_squares;
use super::{
    Bits, Code, Description, FREE, Frame, Grid, GridRules, MIRROR, Point, TRANSPOSE, UPTURN, VOID,
    Wide, names,
};
use crate::{Error, Fillings, Moves, Parts, Picture, Player, Result, Ruleset, Symmetry};

const MAX_SQUARES: usize = Wide::BITS as usize;

/// Returns the most squares in a board of one row.
fn longest_strip(rules: &GridRules) -> usize {
    let Description { strips, fault, .. } = rules.description();
    if strips.is_some() && fault.is_none() { squares::MAX_SQUARES } else { MAX_SQUARES }
}

/// A position of some [`GridRules`].
///
/// Squares are named as in a spreadsheet, with `a1` at the top left. A piece that goes from one
/// square to another makes the move `a1-a3`, or `a1-a3/b2` if it also blocks `b2`. Any other move
/// is named for the squares that it changes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct GridPosition {
    rules: GridRules,
    grid: Grid,
}

impl GridPosition {
    pub(super) fn read(rules: &GridRules, text: &str) -> Result<GridPosition> {
        let letters = rules.description().letters.iter().copied();
        let letters = [('.', FREE), ('#', VOID)].into_iter().chain(letters);
        let code = |symbol: char| {
            let exact = letters.clone().find(|&(letter, _)| letter == symbol);
            let alike = || {
                letters.clone().find(|(letter, _)| letter.to_lowercase().eq(symbol.to_lowercase()))
            };
            exact.or_else(alike).map(|(_, code)| code)
        };
        let pieces = rules.codes().skip(2).map(|code| format!("`{}`", rules.letter(code)));
        let advice = match pieces.collect::<Vec<_>>().join(" or ") {
            pieces if pieces.is_empty() => pieces,
            pieces => format!(", or {pieces} for a piece"),
        };
        let ([rows, columns], codes) = read_squares(text, longest_strip(rules), code, &advice)?;
        Self::from_fn(rules, [rows, columns], &|at| codes[at.row * columns + at.column])
    }

    pub(super) fn from_fn(
        rules: &GridRules,
        size @ [rows, columns]: [usize; 2],
        code: &dyn Fn(Point) -> Code,
    ) -> Result<GridPosition> {
        let most = if rows == 1 { longest_strip(rules) } else { MAX_SQUARES };
        let squares =
            check_size(rows, columns, most).map_err(|error| match longest_strip(rules) {
                longest if longest > most => {
                    Error::SizeLimit(format!("{error}, or {longest} in a single row"))
                }
                _ => error,
            })?;
        let (planes, fault) = (rules.packing().planes, rules.description().fault);
        let grid = Grid::from_fn(size, planes, code);
        if let Some(fault) = fault.filter(|_| squares > 0) {
            let layout = Layout { number: 0, bits: Wide::BITS, width: columns as u32 };
            let words = grid.packed(layout, planes);
            let board = planes
                .unpack(|plane| super::bits::Words::from_words(&words[plane * layout.words()..]));
            if let Some((squares, fault)) = fault(&Frame::new(layout.width), board) {
                let index = squares.trailing_zeros() as usize;
                let at = Point { row: index / columns, column: index % columns };
                return Err(Error::Undefined(format!("at {at}, {fault}")));
            }
        }
        Ok(GridPosition { rules: rules.clone(), grid })
    }

    /// Returns its rules.
    pub fn rules(&self) -> &GridRules {
        &self.rules
    }

    /// Returns the same board under other rules, which must have the same pieces.
    pub fn with_rules(&self, rules: &GridRules) -> GridPosition {
        let grid = match rules.packing().planes {
            planes if planes == self.rules.packing().planes => self.grid.clone(),
            planes => Grid::from_fn(self.grid.size(), planes, |at| self.grid.code(at)),
        };
        GridPosition::new(rules, grid)
    }

    /// Yields the letter of each square, in reading order.
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.grid.codes().map(|code| self.rules.letter(code))
    }

    pub(super) fn new(rules: &GridRules, grid: Grid) -> GridPosition {
        GridPosition { rules: rules.clone(), grid }
    }

    fn with(&self, grid: Grid) -> GridPosition {
        GridPosition::new(&self.rules, grid)
    }

    /// Returns it as a strip, or its impartial variant if `is_shared`, if it is searched as one.
    pub(crate) fn long_strip(&self, is_shared: bool) -> Option<Strip> {
        Strip::of(&self.rules, &self.grid, is_shared)
    }

    fn is_past_every_word(&self) -> bool {
        self.grid.size()[1] > MAX_SQUARES
    }

    /// Passes on `player`'s options. Of a long strip's, it stops after `most`.
    fn each_option(&self, player: Player, most: usize, each: &mut dyn FnMut(Grid)) {
        let strips = self.rules.description().strips.as_ref();
        let Some(game) = strips.filter(|_| self.is_past_every_word()) else {
            return self
                .each_listed(|game, board, list| game.moves(board, player, false, list), each);
        };
        let (mut strip, mut count) = (Vec::from_iter(self.grid.codes()), 0);
        for square in 0..strip.len() {
            game.moves_at(&mut strip, square, player, &mut |after, changed| {
                count += 1;
                if count <= most {
                    each(self.grid.rewritten(changed.start, &after[changed]));
                }
            });
            if count >= most {
                break;
            }
        }
    }

    /// Returns its parts where they stand, and what the rest is worth. Literal ones leave no rest.
    pub(super) fn regions(&self, is_literal: bool) -> (Vec<Grid>, i32) {
        if self.is_past_every_word() {
            return (vec![self.grid.clone()], 0);
        }
        let (mut parts, mut rest) = (Vec::new(), 0);
        let planes = self.rules.packing().planes as usize;
        let list = |game: &dyn AnyFramed, board: &[u64], list: &mut Vec<u64>| {
            let (mut raw, mut ends) = (Vec::new(), Vec::new());
            match is_literal {
                true => game.regions(board, &mut raw, &mut ends),
                false => game.split(board, &mut raw, &mut ends),
            }
            list.extend(raw.chunks(board.len() / planes * 3).flat_map(|part| &part[..board.len()]));
            rest = ends[0].1 as i32;
        };
        self.each_listed(list, |part| parts.push(part));
        (parts, rest)
    }

    /// Passes on the boards that a method of the game lists, as grids of the same size.
    fn each_listed(
        &self,
        list: impl FnOnce(&dyn AnyFramed, &[u64], &mut Vec<u64>),
        each: impl FnMut(Grid),
    ) {
        let Some(layout) = self.rules.layout(self.grid.size()) else { return };
        let packing = self.rules.packing();
        let board = self.grid.packed(layout, packing.planes);
        let mut boards = Vec::with_capacity(16 * board.len());
        list(packing.in_layout(layout.number), &board, &mut boards);
        boards.chunks(board.len()).map(|words| self.grid.unpacked(layout, words)).for_each(each);
    }
}

impl GridRules {
    /// Returns each letter that a board may have, with the one that it prints as.
    pub fn letters(&self) -> Vec<(char, char)> {
        let all = [('.', FREE), ('#', VOID)].iter().chain(&self.description().letters);
        all.map(|&(letter, code)| (letter, self.letter(code))).collect()
    }
}

impl Ruleset for GridPosition {
    fn moves(&self, player: Player, moves: &mut Moves<Self>) {
        let most = moves.room.unwrap_or(0) / (size_of::<Self>() + self.heap_bytes()) + 1;
        if moves.names.is_none() {
            return self.each_option(player, most, &mut |after| moves.add("", self.with(after)));
        }
        let mut options = Vec::new();
        self.each_option(player, most, &mut |after| options.push(after));
        let is_cut_short = self.is_past_every_word() && options.len() == most;
        for (name, after) in names::named(&self.rules, &self.grid, options) {
            moves.add(name, self.with(after));
        }
        if is_cut_short {
            moves.refuse();
        }
    }

    fn text(&self) -> String {
        format!("{}({})", self.rules.name(), self.grid.quoted(|code| self.rules.letter(code)))
    }

    fn is_impartial(&self) -> bool {
        self.rules.description().is_impartial
    }

    fn split(&self, parts: &mut Parts<Self>) {
        if let Some(strip) = self.long_strip(false) {
            return strip.add_parts(parts);
        } else if self.rules.description().play_ends {
            self.rules.add_packed(&self.grid, false, parts);
            return;
        }
        // The positions of a cycle are shown, so they are not turned.
        let (own, rest) = self.parts_in_place();
        own.iter()
            .filter_map(|part| part.grid.cropped())
            .for_each(|grid| parts.add(self.with(grid)));
        match rest {
            0 => {}
            _ if self.is_impartial() => parts.add_nimber(rest as u64),
            _ => parts.add_number(i64::from(rest)),
        }
    }

    fn split_form(&self, parts: &mut Parts<Self>) {
        if !self.rules.add_literal(&self.grid, parts) {
            let (regions, _) = self.regions(true);
            regions.iter().filter_map(Grid::cropped).for_each(|grid| parts.add(self.with(grid)));
        }
    }

    fn parts_in_place(&self) -> (Vec<Self>, i32) {
        let (parts, rest) = self.regions(false);
        (parts.into_iter().map(|part| self.with(part)).collect(), rest)
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::Grid(self.grid.rows(|code| self.rules.square(code))))
    }

    /// A square is free or has a piece, or is blocked if play can block it.
    fn fillings(&self) -> Result<Fillings> {
        let (rules, size, description) =
            (self.rules.clone(), self.grid.size(), self.rules.description());
        let codes: Vec<Code> = rules.codes().skip(usize::from(!description.blocks)).collect();
        let turns = [
            (MIRROR, Symmetry::ReverseColumns),
            (UPTURN, Symmetry::ReverseRows),
            (MIRROR | UPTURN, Symmetry::HalfTurn),
            (TRANSPOSE, Symmetry::Transpose),
            (TRANSPOSE | MIRROR, Symmetry::QuarterTurn),
            (TRANSPOSE | MIRROR | UPTURN, Symmetry::AntiTranspose),
        ];
        let keeps = |&(turn, _): &(usize, _)| description.symmetries.effect(turn) == Some(false);
        let symmetries: Vec<Symmetry> =
            turns.into_iter().filter(keeps).map(|each| each.1).collect();
        let own = codes.clone();
        let fillings = Fillings::new(size, codes.len() as u8, &symmetries, move |states| {
            Self::from_fn(&rules, size, &|at| {
                own[usize::from(states[at.row * size[1] + at.column])]
            })
        })?;
        Ok(match description.fault {
            Some(_) => fillings.with_illegal_ones(),
            None => self.rules.packed_fillings(fillings, &codes),
        })
    }

    fn heap_bytes(&self) -> usize {
        self.grid.heap_bytes()
    }
}

impl fmt::Debug for GridPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text())
    }
}
