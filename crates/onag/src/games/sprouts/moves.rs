//! The moves of a land. Their results are in no standard form, and may have dead regions.

use smallvec::SmallVec;

use super::{BARE, BOUNDARY, Bytes, NAMED, REGION, TIP, pieces};

/// The name of the new spot, and those that the ends of its curve may get. No land uses them.
const NEW: u8 = 255;
const ENDS: [u8; 2] = [254, 253];
/// A spot with no life left.
const DEAD: u8 = 6;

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

/// Yields the rest of a boundary, from just after a place round to just before it.
fn around(boundary: &[u8], place: usize) -> impl Iterator<Item = u8> {
    boundary[place + 1..].iter().chain(&boundary[..place]).copied()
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
    add: Add<'a>,
}

impl Region<'_, '_> {
    /// Passes on the land with `changed` for this region, after a curve between two spots.
    fn finish(&mut self, mut changed: Bytes, spots: [u8; 2]) -> Option<()> {
        self.others.iter().for_each(|others| changed.extend_from_slice(others));
        changed.retain(|&mut byte| byte != DEAD && (byte < NAMED || !spots.contains(&byte)));
        (self.add)(&changed).then_some(())
    }

    fn push_boundaries(&self, bytes: &mut Bytes, count: impl Fn(usize) -> usize) {
        bytes.push(BOUNDARY);
        for (index, &(boundary, _)) in self.boundaries.iter().enumerate() {
            for _ in 0..count(index) {
                bytes.extend_from_slice(boundary);
                bytes.push(BOUNDARY);
            }
        }
        bytes.push(REGION);
    }

    /// A curve between two boundaries makes them one.
    fn join(&mut self, [first, second]: [usize; 2]) -> Option<()> {
        let [a, b] = [first, second].map(|index| self.boundaries[index].0);
        for (i, j) in (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j))) {
            let mut bytes = Bytes::new();
            for (boundary, place, name) in [(a, i, ENDS[0]), (b, j, ENDS[1])] {
                let spot = used(boundary[place], name);
                bytes.push(spot);
                bytes.extend(around(boundary, place));
                bytes.extend((boundary[place] != BARE).then_some(spot));
                bytes.push(NEW);
            }
            let joined = |index| usize::from(index == first) + usize::from(index == second);
            self.push_boundaries(&mut bytes, |index| self.boundaries[index].1 - joined(index));
            self.finish(bytes, [a[i], b[j]])?;
        }
        Some(())
    }

    /// A curve from a boundary to itself parts the region, and each other boundary goes to either side.
    fn part(&mut self, index: usize) -> Option<()> {
        let boundary = self.boundaries[index].0;
        let mut others: SmallVec<[usize; 8]> = self.boundaries.iter().map(|it| it.1).collect();
        others[index] -= 1;
        for (i, j) in (0..boundary.len()).flat_map(|i| (i..boundary.len()).map(move |j| (i, j))) {
            let (x, y) = (boundary[i], boundary[j]);
            let (mut inner, mut outer) = (Bytes::new(), Bytes::new());
            match (i == j, x) {
                (true, BARE) => {
                    [&mut inner, &mut outer].into_iter().for_each(|it| it.push(ENDS[0]))
                }
                (true, TIP) => outer.extend(around(boundary, i)),
                _ if i == j || x == y && x >= NAMED => continue,
                _ => {
                    let [x, y] = [used(x, ENDS[0]), used(y, ENDS[1])];
                    inner.extend([&[x], &boundary[i + 1..j], &[y]].into_iter().flatten().copied());
                    outer.extend(
                        [&[y], &boundary[j + 1..], &boundary[..i], &[x]]
                            .into_iter()
                            .flatten()
                            .copied(),
                    );
                }
            }
            let mut inside: SmallVec<[usize; 8]> = others.iter().map(|_| 0).collect();
            loop {
                let mut bytes = inner.clone();
                bytes.push(NEW);
                self.push_boundaries(&mut bytes, |other| inside[other]);
                bytes.extend_from_slice(&outer);
                bytes.push(NEW);
                self.push_boundaries(&mut bytes, |other| others[other] - inside[other]);
                self.finish(bytes, [x, y])?;
                let Some(next) = (0..others.len()).find(|&it| inside[it] < others[it]) else {
                    break;
                };
                inside[..next].fill(0);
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
    let mut start = 0;
    for region in pieces(land, REGION) {
        let end = start + region.len() + 1;
        let others = [&land[..start], &land[end..]];
        if (Region { others, boundaries: counted(region), add }).moves().is_none() {
            return;
        }
        start = end;
    }
}

/// Returns about how many options a land has.
pub(super) fn rough_count(land: &[u8]) -> u64 {
    let of_region = |region| {
        let boundaries = counted(region);
        let sides = boundaries.iter().fold(1u64, |ways, it| ways.saturating_mul(it.1 as u64 + 1));
        let (mut count, mut spots) = (0u64, 0);
        for (boundary, copies) in boundaries {
            let (length, copies) = (boundary.len() as u64, copies as u64);
            let loops = boundary.iter().filter(|&&spot| spot <= TIP).count() as u64;
            let partings =
                (length * (length - 1) / 2 + loops).saturating_mul(sides / (copies + 1) * copies);
            count = count.saturating_add(partings).saturating_add(length * spots);
            spots += length;
        }
        count
    };
    pieces(land, REGION).map(of_region).fold(0, u64::saturating_add)
}
