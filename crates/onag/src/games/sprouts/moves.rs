//! The moves of a land. Their results are in no standard form, and may have dead spots and regions.

use smallvec::SmallVec;

use super::{BARE, BOUNDARY, DEAD, NAMED, REGION, TIP, half_lives, pieces};

/// The name of the new spot, and those that the ends of its curve may get. No land uses them.
const NEW: u8 = 255;
const ENDS: [u8; 2] = [254, 253];

/// Takes an option, and returns whether it wants more.
type Add<'a> = &'a mut dyn FnMut(&[u8]) -> bool;

/// Returns what a spot is after it takes one curve end, by which name if it needs one.
fn used(spot: u8, name: u8) -> u8 {
    match spot {
        BARE => TIP,
        TIP => name,
        _ => DEAD,
    }
}

/// Returns the boundaries of a region, with how often each is there. Equal ones stand together.
fn counted(region: &[u8]) -> SmallVec<[(&[u8], usize); 8]> {
    let mut all = SmallVec::<[(&[u8], usize); 8]>::new();
    for boundary in pieces(region, BOUNDARY) {
        match all.last_mut() {
            Some((last, count)) if *last == boundary => *count += 1,
            _ => all.push((boundary, 1)),
        }
    }
    all
}

/// One region of a land, in which moves are being made.
struct Region<'l, 'a> {
    /// The regions before it, and those after.
    others: [&'l [u8]; 2],
    boundaries: SmallVec<[(&'l [u8], usize); 8]>,
    /// The option that is being written.
    bytes: &'a mut Vec<u8>,
    add: Add<'a>,
}

impl Region<'_, '_> {
    /// Passes on the option, once this region is written, after a curve between two spots.
    fn finish(&mut self, spots: [u8; 2]) -> Option<()> {
        self.others.iter().for_each(|others| self.bytes.extend_from_slice(others));
        let [x, y] = spots.map(|spot| if spot < NAMED { DEAD } else { spot });
        for byte in self.bytes.iter_mut() {
            *byte = if *byte == x || *byte == y { DEAD } else { *byte };
        }
        let wants_more = (self.add)(self.bytes);
        self.bytes.clear();
        wants_more.then_some(())
    }

    /// Writes a walk from one spot to another, and on through the new spot.
    fn push_walk(&mut self, first: u8, between: [&[u8]; 2], last: Option<u8>) {
        self.bytes.push(first);
        between.iter().for_each(|spots| self.bytes.extend_from_slice(spots));
        self.bytes.extend(last);
        self.bytes.push(NEW);
    }

    /// Ends the boundary at hand and its region, in which each old boundary is so many times.
    fn push_boundaries(&mut self, count: impl Fn(usize, usize) -> usize) {
        self.bytes.push(BOUNDARY);
        for (index, &(boundary, copies)) in self.boundaries.iter().enumerate() {
            for _ in 0..count(index, copies) {
                self.bytes.extend_from_slice(boundary);
                self.bytes.push(BOUNDARY);
            }
        }
        self.bytes.push(REGION);
    }

    /// A curve between two boundaries makes them one.
    fn join(&mut self, [first, second]: [usize; 2]) -> Option<()> {
        let [a, b] = [first, second].map(|index| self.boundaries[index].0);
        for (i, j) in (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j))) {
            for (boundary, place, name) in [(a, i, ENDS[0]), (b, j, ENDS[1])] {
                let (spot, around) =
                    (used(boundary[place], name), [&boundary[place + 1..], &boundary[..place]]);
                self.push_walk(spot, around, (boundary[place] != BARE).then_some(spot));
            }
            self.push_boundaries(|it, copies| {
                copies - usize::from(it == first) - usize::from(it == second)
            });
            self.finish([a[i], b[j]])?;
        }
        Some(())
    }

    /// A curve from a boundary to itself parts the region, and each other boundary goes to either side.
    fn part(&mut self, index: usize) -> Option<()> {
        let boundary = self.boundaries[index].0;
        let mut others: SmallVec<[usize; 8]> = self.boundaries.iter().map(|it| it.1).collect();
        others[index] -= 1;
        let mut inside: SmallVec<[usize; 8]> = others.iter().map(|_| 0).collect();
        for (i, j) in (0..boundary.len()).flat_map(|i| (i..boundary.len()).map(move |j| (i, j))) {
            let (x, y) = (boundary[i], boundary[j]);
            let (between, [from, to]) = match (i == j, x) {
                (true, BARE) => (&[][..], [ENDS[0], ENDS[0]]),
                (true, TIP) => (&[][..], [DEAD, DEAD]),
                _ if i == j || x == y && x >= NAMED => continue,
                _ => (&boundary[i + 1..j], [used(x, ENDS[0]), used(y, ENDS[1])]),
            };
            loop {
                self.push_walk(from, [between, &[]], (i != j).then_some(to));
                self.push_boundaries(|other, _| inside[other]);
                self.push_walk(to, [&boundary[j + 1..], &boundary[..i]], (i != j).then_some(from));
                self.push_boundaries(|other, _| others[other] - inside[other]);
                self.finish([x, y])?;
                let next = (0..others.len()).find(|&it| inside[it] < others[it]);
                inside[..next.unwrap_or(others.len())].fill(0);
                let Some(next) = next else { break };
                inside[next] += 1;
            }
        }
        Some(())
    }

    fn moves(&mut self) -> Option<()> {
        for first in 0..self.boundaries.len() {
            self.part(first)?;
            let next = first + usize::from(self.boundaries[first].1 == 1);
            (next..self.boundaries.len()).try_for_each(|second| self.join([first, second]))?;
        }
        Some(())
    }
}

/// Passes on each option of a land. One may come more than once.
pub(super) fn each_option(land: &[u8], add: Add<'_>) {
    let (mut start, bytes) = (0, &mut Vec::with_capacity(land.len() + super::GROWTH));
    for region in pieces(land, REGION) {
        let end = start + region.len() + 1;
        let others = [&land[..start], &land[end..]];
        if (Region { others, boundaries: counted(region), bytes, add }).moves().is_none() {
            return;
        }
        start = end;
    }
}

/// Returns a guess at the work that a land takes, from its lives and about how many options it has.
pub(super) fn work(land: impl Iterator<Item = u8>) -> i32 {
    let (mut options, mut lives) = (1f32, 0);
    // In the region so far: the spots with no curve, the other places, the curves from a boundary to
    // itself, and the ways to share out the boundaries that have curves.
    let (mut bare, mut places, mut partings, mut sides, mut length) = (0f32, 0.0, 0.0, 0.5, 0.0);
    for byte in land {
        lives += half_lives(&[byte]) as i32;
        match byte {
            0 => break,
            BARE => bare += 1.0,
            BOUNDARY if length > 0.0 => {
                options += length * places;
                (places, sides, length) = (places + length, sides * 2.0, 0.0);
            }
            BOUNDARY => {}
            REGION => {
                options +=
                    partings * sides * (bare + 1.0) + bare * sides * 2.0 + bare.min(1.0) * places;
                (bare, places, partings, sides) = (0.0, 0.0, 0.0, 0.5);
            }
            _ => {
                partings += length + f32::from(byte == TIP);
                length += 1.0;
            }
        }
    }
    5 * lives + (60.0 * options.log2()) as i32
}
