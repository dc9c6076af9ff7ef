//! The lands of a position, each in a standard form.
//!
//! Every step keeps the game tree. Most lands that differ only in how they are written get one form;
//! any that do not are merely searched twice.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::{BARE, BOUNDARY, Bytes, LAST, NAMED, REGION, TIP, half_lives, pieces};

/// What a name is to one who looks at a single boundary: met twice on it, or shared with another region.
const OWN: u8 = 6;
const SHARED: u8 = 7;
/// How often places learn of their surroundings. A third round tells almost no more of them apart.
const ROUNDS: usize = 2;

fn lives(spot: u8) -> usize {
    match spot {
        BARE => 3,
        TIP => 2,
        _ => 1,
    }
}

/// Returns the position without its dead regions, with `2` for each name that tells nothing, and with
/// one boundary in each region of up to three lives, where it can't matter how the spots lie.
fn reduced(bytes: &[u8]) -> Bytes {
    let (mut kept, mut counts) = (Bytes::new(), [0u8; 256]);
    for region in pieces(bytes, REGION) {
        let (mut seen, mut total) = (SmallVec::<[u8; 4]>::new(), 0);
        for &spot in region.iter().filter(|&&spot| spot != BOUNDARY) {
            if total <= 3 && (spot < NAMED || !seen.contains(&spot)) {
                total += lives(spot);
                seen.push(spot);
            }
        }
        let start = kept.len();
        match total {
            0 | 1 => continue,
            2 | 3 => kept.extend(seen.into_iter().chain([BOUNDARY])),
            _ => {
                for boundary in pieces(region, BOUNDARY) {
                    let mut before =
                        if boundary.len() > 2 { boundary[boundary.len() - 1] } else { 0 };
                    for &spot in boundary {
                        kept.extend((spot < NAMED || spot != before).then_some(spot));
                        before = spot;
                    }
                    kept.push(BOUNDARY);
                }
            }
        }
        kept[start..].iter().for_each(|&byte| {
            counts[usize::from(byte)] = counts[usize::from(byte)].wrapping_add(1)
        });
        kept.push(REGION);
    }
    kept.iter_mut()
        .filter(|byte| **byte >= NAMED && counts[usize::from(**byte)] == 1)
        .for_each(|byte| *byte = LAST);
    kept
}

/// A stretch of the bytes that is a boundary or a region, with a hash that is blind to names.
#[derive(Clone, Copy)]
struct Piece {
    hash: u32,
    start: u16,
    end: u16,
}

impl Piece {
    fn range(self) -> std::ops::Range<usize> {
        self.start.into()..self.end.into()
    }
}

fn mixed(hash: u32, word: u32) -> u32 {
    (hash ^ word).wrapping_mul(0x9e37_79b1).rotate_left(15).wrapping_add(0x7f4a_7c15)
}

/// A position on its way to standard form.
struct Sorting {
    bytes: Bytes,
    /// For each place with a name, the other place that has it.
    twins: SmallVec<[u16; 64]>,
    /// What is known of each place, whatever the names are.
    colours: SmallVec<[u32; 64]>,
    /// Each region as a stretch of the boundaries.
    regions: SmallVec<[Piece; 16]>,
    boundaries: SmallVec<[Piece; 24]>,
}

impl Sorting {
    fn new(bytes: Bytes) -> Sorting {
        let (mut regions, mut boundaries) =
            (SmallVec::<[Piece; 16]>::new(), SmallVec::<[Piece; 24]>::new());
        let (mut twins, mut first) = (SmallVec::from_elem(0, bytes.len()), [None; 256]);
        let (mut colours, mut start): (SmallVec<_>, _) =
            (bytes.iter().map(|&it| it.into()).collect(), 0);
        for (place, &byte) in (0..).zip(&bytes) {
            match byte {
                BOUNDARY => boundaries.push(Piece { hash: 0, start, end: place }),
                REGION => {
                    let start = regions.last().map_or(0, |last| last.end);
                    regions.push(Piece { hash: 0, start, end: boundaries.len() as u16 });
                }
                NAMED.. if let Some(twin) = first[usize::from(byte)].replace(place) => {
                    let colour = if twin >= start { OWN } else { SHARED };
                    for (own, other) in [(place, twin), (twin, place)] {
                        (twins[usize::from(own)], colours[usize::from(own)]) =
                            (other, colour.into());
                    }
                }
                _ => {}
            }
            start = if byte <= REGION { place + 1 } else { start };
        }
        Sorting { bytes, twins, colours, regions, boundaries }
    }

    /// Tells each place of its neighbours, its boundary and its region, and then of its twin's.
    fn refine(&mut self) {
        let mut seen = self.colours.clone();
        for region in &mut self.regions {
            region.hash = 0;
            for boundary in &mut self.boundaries[region.range()] {
                let (colours, seen) =
                    (&self.colours[boundary.range()], &mut seen[boundary.range()]);
                let last = colours.len() - 1;
                boundary.hash = 0;
                for place in 0..=last {
                    let before = colours[if place == 0 { last } else { place - 1 }];
                    let after = colours[if place == last { 0 } else { place + 1 }];
                    seen[place] = mixed(
                        mixed(colours[place], 0),
                        mixed(before, 1).wrapping_add(mixed(after, 1)),
                    );
                    boundary.hash = boundary.hash.wrapping_add(mixed(seen[place], 2));
                }
                region.hash = region.hash.wrapping_add(mixed(boundary.hash, 3));
            }
            for boundary in &self.boundaries[region.range()] {
                let around = mixed(mixed(boundary.hash, 4), region.hash);
                seen[boundary.range()]
                    .iter_mut()
                    .for_each(|colour| *colour = mixed(*colour, around));
            }
        }
        for (place, &byte) in self.bytes.iter().enumerate() {
            let twin = if byte >= NAMED { seen[usize::from(self.twins[place])] } else { 0 };
            self.colours[place] = mixed(mixed(seen[place], 5), twin);
        }
    }

    /// Returns the places of a region's spots in standard order, read one way round, with a `None`
    /// after each boundary. A spot that has its new name comes before any other.
    fn reading(&self, region: Piece, names: &[u8; 256], is_mirrored: bool) -> Reading {
        let rank = |place: usize| match names[usize::from(self.bytes[place])] {
            name @ NAMED.. => u64::from(name),
            _ => 256 + u64::from(self.colours[place]),
        };
        let mut walks = SmallVec::<[Reading; 4]>::new();
        for boundary in &self.boundaries[region.range()] {
            let mut walk: Reading =
                boundary.range().map(|place| rank(place) << 16 | place as u64).collect();
            if is_mirrored {
                walk.reverse();
            }
            let from = |start: usize| walk[start..].iter().chain(&walk[..start]).map(|it| it >> 16);
            let best = (0..walk.len()).min_by(|&a, &b| from(a).cmp(from(b))).unwrap_or(0);
            walk.rotate_left(best);
            walk.push(boundary.end.into());
            walks.push(walk);
        }
        walks.sort_unstable_by(|a, b| compare(a, b));
        walks.into_iter().flatten().collect()
    }
}

/// Places in order, each under its rank.
type Reading = SmallVec<[u64; 16]>;

fn compare(a: &[u64], b: &[u64]) -> Ordering {
    a.iter().map(|it| it >> 16).cmp(b.iter().map(|it| it >> 16))
}

/// Passes on each land in standard form, with its lives.
///
/// A land is written from its region of least hash. Each further region is the one that holds the
/// first name that has been met only once.
pub(super) fn each_land(bytes: &[u8], mut add: impl FnMut(&[u8], u32)) {
    let mut position = Sorting::new(reduced(bytes));
    (0..ROUNDS).for_each(|_| position.refine());
    let Sorting { bytes, twins, regions, boundaries, .. } = &position;
    let mut open: SmallVec<[Piece; 16]> = regions.clone();
    let mut names = [0u8; 256];
    while let Some(first) = (0..open.len()).min_by_key(|&index| open[index].hash) {
        let (mut land, mut waiting) = (Bytes::new(), SmallVec::<[u16; 32]>::new());
        let (mut next, mut followed) = (Some(first), 0);
        while let Some(index) = next {
            let region = open.swap_remove(index);
            let mut reading = position.reading(region, &names, false);
            if boundaries[region.range()].iter().any(|boundary| boundary.range().len() > 2) {
                reading =
                    std::cmp::min_by(reading, position.reading(region, &names, true), |a, b| {
                        compare(a, b)
                    });
            }
            for place in reading.into_iter().map(|it| usize::from(it as u16)) {
                let (byte, name) = (bytes[place], &mut names[usize::from(bytes[place])]);
                if byte >= NAMED && *name == 0 {
                    *name = NAMED + waiting.len() as u8;
                    waiting.push(twins[place]);
                }
                land.push(byte.min(NAMED).max(*name));
            }
            land.push(REGION);
            next = None;
            while let (None, Some(&place)) = (next, waiting.get(followed)) {
                let span = |it: &Piece| {
                    boundaries[usize::from(it.start)].start..boundaries[usize::from(it.end) - 1].end
                };
                next = open.iter().position(|region| span(region).contains(&place));
                followed += 1;
            }
        }
        add(&land, half_lives(&land) as u32 / 2);
    }
}
