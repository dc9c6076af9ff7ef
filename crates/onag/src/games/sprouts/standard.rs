//! The lands of a position, each in a standard form.
//!
//! Every step keeps the game tree. Hashes choose only among ways to write one land, so most lands
//! that differ in no other way get one form, and any that do not are merely searched twice.

use super::{BARE, BOUNDARY, DEAD, LAST, NAMED, REGION, TIP, half_lives};

/// What a name is to one who looks at a single boundary: met twice on it, or shared with another region.
const OWN: u32 = 6;
const SHARED: u32 = 7;
/// How often places learn of their surroundings. A third round tells almost no more of them apart.
const ROUNDS: usize = 2;

#[inline(always)]
fn mixed(hash: u32, word: u32) -> u32 {
    let product = (hash.rotate_left(7) ^ word).wrapping_add(0x7f4a_7c15).wrapping_mul(0x9e37_79b1);
    product ^ product >> 15
}

/// A corner at which a walk along a boundary meets a spot.
#[derive(Clone, Copy)]
struct Place {
    spot: u8,
    /// The other place of a named spot, or else this one.
    twin: u16,
    region: u16,
    /// What is known of it, whatever the names are.
    colour: u32,
    next_colour: u32,
}

/// A stretch of the places that is a boundary, or of the boundaries that is a region, with a hash
/// that is blind to names.
#[derive(Clone, Copy)]
struct Piece {
    hash: u32,
    start: u16,
    end: u16,
}

impl Piece {
    fn new(start: usize, end: usize) -> Piece {
        Piece { hash: 0, start: start as u16, end: end as u16 }
    }

    fn range(self) -> std::ops::Range<usize> {
        self.start.into()..self.end.into()
    }
}

struct Region {
    boundaries: Piece,
    /// Its spots with no curve, which are not among the boundaries.
    bare: usize,
    is_written: bool,
}

/// Room to bring positions to standard form, one after another.
#[derive(Default)]
pub(super) struct Sorting {
    places: Vec<Place>,
    boundaries: Vec<Piece>,
    regions: Vec<Region>,
    /// For each way round a region, each boundary under the hash of its walk, with its first place.
    walks: [Vec<(u32, Piece, usize)>; 2],
    /// The regions that the names met so far lead to.
    waiting: Vec<u16>,
    land: Vec<u8>,
}

impl Sorting {
    /// Takes in a position without its dead regions, with one place for a spot that is met twice
    /// running, and with one boundary in each region of up to three lives, where it can't matter how
    /// the spots lie.
    fn read(&mut self, bytes: &[u8]) {
        let Sorting { places, boundaries, regions, .. } = self;
        places.clear();
        boundaries.clear();
        regions.clear();
        // For each name, where the region that it was last met in starts.
        let (mut met_in, mut region_start) = ([0u16; 256], 1);
        let (mut start, mut first_place, mut first_boundary) = (0, 0, 0);
        let (mut lives, mut bare, mut before) = (0, 0, 0);
        for (offset, &spot) in (1..).zip(bytes) {
            let place =
                Place { spot, twin: 0, region: regions.len() as u16, colour: 0, next_colour: 0 };
            match spot {
                NAMED.. if spot == before => {}
                NAMED.. | TIP | LAST => {
                    let met = std::mem::replace(&mut met_in[usize::from(spot)], region_start);
                    lives +=
                        usize::from(spot < NAMED || met != region_start) + usize::from(spot == TIP);
                    places.push(place);
                    before = spot;
                }
                BOUNDARY if places.len() > start => {
                    if before >= NAMED && places.len() > start + 1 && places[start].spot == before {
                        places.pop();
                    }
                    boundaries.push(Piece::new(start, places.len()));
                    (start, before) = (places.len(), 0);
                }
                BARE => (bare, lives) = (bare + 1, lives + 3),
                REGION => {
                    if lives <= 3 && bare == 0 {
                        boundaries.truncate(first_boundary);
                        let mut end = first_place;
                        for at in first_place..if lives > 1 { places.len() } else { 0 } {
                            let spot = places[at].spot;
                            if spot < NAMED
                                || places[first_place..end].iter().all(|it| it.spot != spot)
                            {
                                places[end] = places[at];
                                end += 1;
                            }
                        }
                        places.truncate(end);
                        boundaries.extend((lives > 1).then(|| Piece::new(first_place, end)));
                    }
                    if lives > 1 {
                        let boundaries = Piece::new(first_boundary, boundaries.len());
                        regions.push(Region { boundaries, bare, is_written: false });
                    }
                    (start, first_place, first_boundary) =
                        (places.len(), places.len(), boundaries.len());
                    (lives, bare, region_start) = (0, 0, offset + 1);
                }
                _ => debug_assert!([0, BOUNDARY, DEAD].contains(&spot)),
            }
        }
    }

    /// Finds the twins and the first colours. A name that is met once tells nothing, and becomes `2`.
    fn pair(&mut self) {
        let (places, mut met) = (&mut self.places[..], [0u16; 256]);
        for at in 0..places.len() {
            let Place { spot, region, .. } = places[at];
            (places[at].twin, places[at].colour) = (at as u16, spot.min(LAST).into());
            let before = std::mem::replace(&mut met[usize::from(spot)], at as u16 + 1);
            if spot >= NAMED && before > 0 {
                let twin = &mut places[usize::from(before - 1)];
                let colour = if twin.region == region { OWN } else { SHARED };
                (twin.twin, twin.colour) = (at as u16, colour);
                (places[at].twin, places[at].colour) = (before - 1, colour);
            }
        }
    }

    /// Tells each place of its neighbours, its boundary and its region, and then of its twin's.
    fn refine(&mut self) {
        let Sorting { places, boundaries, regions, .. } = self;
        for Region { boundaries: region, bare, .. } in regions {
            region.hash = *bare as u32;
            for boundary in &mut boundaries[region.range()] {
                let walk = &mut places[boundary.range()];
                let (first, mut before, mut hash) =
                    (walk[0].colour, walk[walk.len() - 1].colour, 0u32);
                for at in 0..walk.len() {
                    let after = walk.get(at + 1).map_or(first, |it| it.colour);
                    let both = mixed(before.min(after), before.max(after));
                    before = walk[at].colour;
                    walk[at].next_colour = mixed(both, before);
                    hash = hash.wrapping_add(walk[at].next_colour);
                }
                boundary.hash = mixed(hash, 0);
                region.hash = region.hash.wrapping_add(boundary.hash);
            }
            for boundary in &boundaries[region.range()] {
                let around = mixed(region.hash, boundary.hash);
                places[boundary.range()].iter_mut().for_each(|it| it.next_colour ^= around);
            }
        }
        for at in 0..places.len() {
            let twin = places[usize::from(places[at].twin)].next_colour;
            places[at].colour = mixed(places[at].next_colour, twin) | 1 << 8;
        }
    }

    /// Chooses where each boundary of a region starts and their order, for either way round it.
    /// Returns whether it is to be read backwards.
    fn order(&mut self, region: Piece) -> bool {
        let mut totals = [0u32; 2];
        self.walks.iter_mut().for_each(Vec::clear);
        for &boundary in &self.boundaries[region.range()] {
            let walk = &self.places[boundary.range()];
            let least = walk.iter().fold(u32::MAX, |least, it| least.min(it.colour));
            let mut best = [(u32::MAX, 0); 2];
            for start in (0..walk.len()).filter(|&at| walk[at].colour == least) {
                let (before, after) = (&walk[..start], &walk[start + 1..]);
                let step = |hash, place: &Place| mixed(hash, place.colour);
                let forwards = before.iter().fold(after.iter().fold(least, step), step);
                let backwards = after.iter().rfold(before.iter().rfold(least, step), step);
                best = [best[0].min((forwards, start)), best[1].min((backwards, start))];
            }
            for (way, (hash, start)) in best.into_iter().enumerate() {
                totals[way] = totals[way].wrapping_add(mixed(hash, 0));
                self.walks[way].push((hash, boundary, start));
            }
        }
        let is_mirrored = totals[1] < totals[0];
        self.walks[usize::from(is_mirrored)].sort_unstable_by_key(|walk| walk.0);
        is_mirrored
    }

    /// Adds a region to the land. A spot that gets its name takes it for its colour, which puts it
    /// first where it is met again.
    fn write(&mut self, region: usize) {
        let Region { boundaries, bare, ref mut is_written } = self.regions[region];
        if std::mem::replace(is_written, true) {
            return;
        }
        let is_mirrored = self.order(boundaries);
        let Sorting { places, walks, waiting, land, .. } = self;
        (0..bare).for_each(|_| land.extend_from_slice(&[BARE, BOUNDARY]));
        for &(_, boundary, start) in &walks[usize::from(is_mirrored)] {
            let (first, last) = (usize::from(boundary.start), usize::from(boundary.end) - 1);
            let mut at = first + start;
            for _ in first..=last {
                let Place { spot, twin, colour, .. } = places[at];
                land.push(match u8::try_from(colour) {
                    Ok(name) => name,
                    Err(_) if usize::from(twin) == at => spot.min(LAST),
                    Err(_) => {
                        let (name, twin) =
                            (NAMED + waiting.len() as u8, &mut places[usize::from(twin)]);
                        twin.colour = name.into();
                        waiting.push(twin.region);
                        name
                    }
                });
                at = match is_mirrored {
                    true if at == first => last,
                    true => at - 1,
                    false if at == last => first,
                    false => at + 1,
                };
            }
            land.push(BOUNDARY);
        }
        land.push(REGION);
    }

    /// Passes on each land in standard form, with its lives.
    ///
    /// A land is written from its region of least hash. Each further region is the one that holds
    /// the first name that has been met only once.
    pub(super) fn each_land(&mut self, bytes: &[u8], mut add: impl FnMut(&[u8], u32)) {
        self.read(bytes);
        self.pair();
        (0..ROUNDS).for_each(|_| self.refine());
        loop {
            let open = self.regions.iter().enumerate().filter(|(_, it)| !it.is_written);
            let Some((first, _)) = open.min_by_key(|(_, it)| it.boundaries.hash) else { return };
            self.land.clear();
            self.waiting.clear();
            self.write(first);
            let mut followed = 0;
            while let Some(&region) = self.waiting.get(followed) {
                self.write(region.into());
                followed += 1;
            }
            add(&self.land, half_lives(&self.land) as u32 / 2);
        }
    }
}
