//! Strings and Coins, of which Dots and Boxes is the case of a grid.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::base::listed;
use crate::board::{Point, quoted};
use crate::search::score::{
    Range, ScoreSearch, Scored, ScoredMove, State, members, set_in, state_of,
};
use crate::short::Worker;
use crate::{Error, Picture, Result, UndirectedGraph};

/// The end of a string that is tied to no coin.
const GROUND: usize = usize::MAX;

/// A position of Strings and Coins. A move cuts a string. Whoever frees coins scores them, and must
/// move again.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct StringsAndCoins {
    net: Arc<Net>,
    uncut: u128,
}

/// How a net is drawn.
enum Shape {
    /// So many rows and columns of boxes.
    Boxes([usize; 2]),
    Graph(UndirectedGraph),
}

pub(super) struct Net {
    shape: Shape,
    /// The call that makes it, less the last bracket.
    text: String,
    /// Each string's name, and that from its other end.
    names: Vec<[String; 2]>,
    /// The coins at the ends of each string, in order. A loop is as good as a string to the ground.
    ends: Vec<[usize; 2]>,
    /// The strings of each coin.
    strings: Vec<u128>,
    /// For each symmetry and each byte of a set of strings, the images of that byte's values.
    symmetries: Vec<Vec<[u128; 256]>>,
}

impl StringsAndCoins {
    /// The most strings, or lines.
    pub const MAX_STRINGS: usize = 128;

    /// Returns the game whose coins are a graph's vertices, but for any called `ground`.
    pub fn new(graph: &UndirectedGraph) -> Result<Self> {
        check_size(graph.edges().len())?;
        let (ground, names) = (graph.vertex("ground"), graph.names());
        let mut coins = Vec::new();
        let mut coin = |vertex: usize| match coins.iter().position(|&it| it == vertex) {
            _ if Some(vertex) == ground => GROUND,
            Some(coin) => coin,
            None => {
                coins.push(vertex);
                coins.len() - 1
            }
        };
        let string = |&[a, b]: &[usize; 2]| {
            (both_ways([&names[a], &names[b]]), [coin(a), if a == b { GROUND } else { coin(b) }])
        };
        let strings = graph.edges().iter().map(string).collect();
        Ok(Self::of(Shape::Graph(graph.clone()), strings, &[]))
    }

    /// Returns Dots and Boxes with so many rows and columns of boxes. A line is named for its dots,
    /// such as `a1-b1`, with columns lettered from the left and rows numbered from the top.
    pub fn dots_and_boxes(rows: usize, columns: usize) -> Result<Self> {
        if rows == 0 || columns == 0 {
            return Err(Error::Undefined("Dots and Boxes needs a box".into()));
        }
        let (rows, columns) = (rows.min(Self::MAX_STRINGS), columns.min(Self::MAX_STRINGS));
        check_size(2 * rows * columns + rows + columns)?;
        let coin =
            |r: usize, c: usize| if r < rows && c < columns { r * columns + c } else { GROUND };
        let dot = |row, column| Point { row, column };
        let mut lines = Vec::new();
        for (r, c) in (0..=rows).flat_map(|r| (0..=columns).map(move |c| (r, c))) {
            let mut add =
                |to: Point, beyond| lines.push((both_ways([dot(r, c), to]), [coin(r, c), beyond]));
            if c < columns {
                add(dot(r, c + 1), coin(r.wrapping_sub(1), c));
            }
            if r < rows {
                add(dot(r + 1, c), coin(r, c.wrapping_sub(1)));
            }
        }
        let turned = |turn: usize| {
            let image = |at: usize| {
                let (r, c) = (at / columns, at % columns);
                let r = if turn & 1 == 0 { r } else { rows - 1 - r };
                let c = if turn & 2 == 0 { c } else { columns - 1 - c };
                if turn & 4 == 0 { coin(r, c) } else { coin(c, r) }
            };
            Vec::from_iter((0..rows * columns).map(image))
        };
        let turns = Vec::from_iter((1..if rows == columns { 8 } else { 4 }).map(turned));
        Ok(Self::of(Shape::Boxes([rows, columns]), lines, &turns))
    }

    /// Each of `turns` gives the image of every coin under a symmetry.
    fn of(shape: Shape, strings: Vec<([String; 2], [usize; 2])>, turns: &[Vec<usize>]) -> Self {
        let text = match &shape {
            Shape::Boxes([rows, columns]) => format!("dots_and_boxes({rows}, {columns}"),
            Shape::Graph(graph) => format!("strings_and_coins({}", graph.argument()),
        };
        let sorted = |[a, b]: [usize; 2]| [a.min(b), a.max(b)];
        let (names, ends): (Vec<_>, Vec<_>) =
            strings.into_iter().map(|(name, ends)| (name, sorted(ends))).unzip();
        let with = |test: &dyn Fn([usize; 2]) -> bool| {
            (0..ends.len()).filter(|&it| test(ends[it])).fold(0u128, |set, it| set | 1 << it)
        };
        let coins =
            ends.iter().flatten().filter(|&&end| end != GROUND).max().map_or(0, |it| it + 1);
        let strings = (0..coins).map(|coin| with(&|ends| ends.contains(&coin))).collect();
        let symmetry = |turn: &Vec<usize>| {
            // Parallel strings keep their order, so that the first is always the one to be cut.
            let image = |string: usize| {
                let turned = sorted(ends[string].map(|end| *turn.get(end).unwrap_or(&GROUND)));
                let rank = ends[..string].iter().filter(|&&it| it == ends[string]).count();
                1u128 << members(with(&|ends| ends == turned)).nth(rank).expect("it is a symmetry")
            };
            let images = Vec::from_iter((0..ends.len()).map(image));
            let of_byte = |images: &[u128]| {
                std::array::from_fn(|byte| {
                    members(byte as u128).filter_map(|bit| images.get(bit)).sum()
                })
            };
            images.chunks(8).map(of_byte).collect()
        };
        let (symmetries, uncut) = (turns.iter().map(symmetry).collect(), with(&|_| true));
        StringsAndCoins {
            net: Arc::new(Net { shape, text, names, ends, strings, symmetries }),
            uncut,
        }
    }

    /// Returns the position without a string, given by its name. No one scores what that frees.
    pub fn without(&self, name: &str) -> Result<Self> {
        let named = |way: usize| members(self.uncut).find(|&it| self.net.names[it][way] == name);
        let missing =
            || Error::Undefined(format!("there is no move `{name}`, or it is made already"));
        let string = named(0).or_else(|| named(1)).ok_or_else(missing)?;
        Ok(StringsAndCoins { uncut: self.uncut ^ 1 << string, ..self.clone() })
    }

    /// Yields each move's name, its result, and the coins that it frees.
    pub(super) fn moves(&self) -> impl Iterator<Item = (String, Self, i32)> {
        members(self.uncut).map(|string| {
            let option = StringsAndCoins { uncut: self.uncut ^ 1 << string, ..self.clone() };
            (self.net.names[string][0].clone(), option, self.net.freed(self.uncut, string))
        })
    }

    pub(super) fn picture(&self) -> Picture {
        let mut are_uncut = (0..self.net.names.len()).map(|string| self.uncut >> string & 1 == 1);
        match &self.net.shape {
            &Shape::Boxes([rows, columns]) => {
                let mut is_drawn = |is_there: bool| is_there && are_uncut.next() == Some(false);
                let mut row = |r| {
                    Vec::from_iter(
                        (0..=columns).map(|c| [c < columns, r < rows].map(&mut is_drawn)),
                    )
                };
                Picture::Dots((0..=rows).map(&mut row).collect())
            }
            Shape::Graph(graph) => Picture::Graph {
                vertices: graph.names().iter().map(|name| (name.clone(), None)).collect(),
                edges: graph
                    .edges()
                    .iter()
                    .zip(are_uncut)
                    .filter(|it| it.1)
                    .map(|it| (*it.0, None))
                    .collect(),
                ground: graph.vertex("ground").into_iter().collect(),
            },
        }
    }

    /// Returns a search of the positions that have its net.
    pub(super) fn search<'s, 'e>(
        &'s self,
        worker: &'s mut Worker<'e>,
    ) -> ScoreSearch<'s, 'e, &'s Net> {
        ScoreSearch::new(worker, &*self.net)
    }

    pub(super) fn has_net_of(&self, other: &Self) -> bool {
        self.net == other.net
    }

    /// Returns the coins to come for the player who starts, less the opponent's.
    pub(super) fn score(&self, search: &mut ScoreSearch<'_, '_, &Net>) -> Result<i32> {
        search.score(|net| Ok(state_of(net.standard(self.uncut))))
    }
}

/// Returns a string's names. An end that has a hyphen of its own is in quotes, so that no two clash.
fn both_ways(ends: [impl ToString; 2]) -> [String; 2] {
    let written = |end: String| if end.contains(['-', '"']) { quoted(&end) } else { end };
    let [a, b] = ends.map(|end| written(end.to_string()));
    [format!("{a}-{b}"), format!("{b}-{a}")]
}

fn check_size(strings: usize) -> Result<()> {
    let most = StringsAndCoins::MAX_STRINGS;
    match strings > most {
        true => {
            Err(Error::SizeLimit(format!("this game may have at most {most} strings or lines")))
        }
        false => Ok(()),
    }
}

impl Net {
    /// Returns how many strings hold a coin. The ground has more than matters.
    fn degree(&self, uncut: u128, coin: usize) -> u32 {
        self.strings.get(coin).map_or(u32::MAX, |strings| (strings & uncut).count_ones())
    }

    fn freed(&self, uncut: u128, string: usize) -> i32 {
        self.ends[string].iter().filter(|&&end| self.degree(uncut, end) == 1).count() as i32
    }

    fn other_end(&self, string: usize, coin: usize) -> usize {
        let [a, b] = self.ends[string];
        if a == coin { b } else { a }
    }

    /// Returns the next string and coin of a chain, if `coin` has just one beside `string`.
    fn onward(&self, uncut: u128, (string, coin): (usize, usize)) -> Option<(usize, usize)> {
        let others = self.strings.get(coin)? & uncut & !(1 << string);
        let next = (others.count_ones() == 1).then(|| others.trailing_zeros() as usize)?;
        Some((next, self.other_end(next, coin)))
    }

    /// Returns the strings worth cutting when a coin can be taken, and otherwise none.
    ///
    /// A coin is always taken, unless it is one of the last two of a chain or the last four of a
    /// loop. Those may be declined, by cutting the second string (Berlekamp).
    fn captures(&self, uncut: u128) -> u128 {
        let mut choices = 0;
        for coin in (0..self.strings.len()).filter(|&coin| self.degree(uncut, coin) == 1) {
            let string = (self.strings[coin] & uncut).trailing_zeros() as usize;
            let second = self.onward(uncut, (string, self.other_end(string, coin)));
            let may_decline = |&second: &(usize, usize)| match self.onward(uncut, second) {
                Some((_, last)) => self.degree(uncut, last) == 1,
                None => self.degree(uncut, second.1) > 2,
            };
            match second.filter(may_decline) {
                Some((second, _)) => choices |= 1 << string | 1 << second,
                None => return 1 << string,
            }
        }
        choices
    }

    /// Returns a string of each chain, with the chain's length. All ways to open a chain come to
    /// the same, except that the middle of a chain of two leaves no way to decline it.
    fn openings(&self, uncut: u128) -> Vec<(u32, usize)> {
        let (mut openings, mut seen) = (Vec::<(u32, usize)>::new(), 0u128);
        let is_inner = |&it: &usize| self.ends[it].iter().all(|&end| self.degree(uncut, end) == 2);
        for string in members(uncut) {
            let is_repeat = |&(_, other): &(u32, usize)| self.ends[other] == self.ends[string];
            if seen >> string & 1 == 1 || openings.iter().any(is_repeat) {
                continue;
            }
            let mut chain = 1u128 << string;
            for end in self.ends[string] {
                let links =
                    std::iter::successors(Some((string, end)), |&it| self.onward(uncut, it));
                links.skip(1).take_while(|it| it.0 != string).for_each(|it| chain |= 1 << it.0);
            }
            seen |= chain;
            openings
                .push((chain.count_ones() - 1, members(chain).find(is_inner).unwrap_or(string)));
        }
        openings
    }

    fn standard(&self, uncut: u128) -> u128 {
        let bytes = uncut.to_le_bytes();
        let image = |tables: &Vec<[u128; 256]>| {
            tables.iter().zip(bytes).map(|(table, byte)| table[usize::from(byte)]).sum()
        };
        self.symmetries.iter().map(image).fold(uncut, u128::min)
    }
}

impl Scored for &Net {
    type State = State;

    fn bounds(search: &mut ScoreSearch<'_, '_, Self>, state: &State, _: i32) -> Result<Range> {
        let coins = search.game.strings.iter().filter(|&strings| strings & set_in(state) != 0);
        let coins = coins.count() as i32;
        Ok([-coins, coins])
    }

    fn moves(&mut self, worker: &mut Worker<'_>, state: &State) -> Result<Vec<ScoredMove>> {
        let uncut = set_in(state);
        let mut strings = match self.captures(uncut) {
            0 => self.openings(uncut),
            captures => {
                members(captures).map(|it| (2 - self.freed(uncut, it) as u32, it)).collect()
            }
        };
        worker.tick_by(4 * strings.len())?;
        strings.sort_unstable();
        let cut = |(_, string): (u32, usize)| {
            let gain = self.freed(uncut, string);
            ScoredMove {
                gain,
                again: gain > 0,
                state: state_of(self.standard(uncut ^ 1 << string)),
            }
        };
        Ok(strings.into_iter().map(cut).collect())
    }
}

impl PartialEq for Net {
    fn eq(&self, other: &Net) -> bool {
        self.text == other.text
    }
}

impl Eq for Net {}

impl Hash for Net {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.text.hash(hasher);
    }
}

impl fmt::Display for StringsAndCoins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cut = (0..self.net.names.len()).filter(|string| self.uncut >> string & 1 == 0);
        match Vec::from_iter(cut.map(|string| quoted(&self.net.names[string][0]))) {
            cut if cut.is_empty() => write!(f, "{})", self.net.text),
            cut => write!(f, "{}, {})", self.net.text, listed(cut)),
        }
    }
}

impl fmt::Debug for StringsAndCoins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
