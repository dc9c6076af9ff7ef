//! Canonical labelling of graphs and digraphs with coloured vertices, by individualisation and refinement.
//!
//! A [`CanonicalKey`] spells out the whole graph in some order of its vertices, so graphs with one key are
//! isomorphic whatever the order. The search only decides whether isomorphic graphs share a key.

use smallvec::SmallVec;

use crate::base::Sort;

/// After leaves with this many vertices and edge ends in all, the best order so far is taken.
const MAX_EFFORT: usize = 1 << 23;

/// The bits of a vertex's number, and of a count of its neighbours.
const BITS: u16 = 10;

/// A graph spelled out: the count of vertices, their colours, and the adjacency matrix, or if that is
/// symmetric a triangle of it.
pub type CanonicalKey = SmallVec<[u64; 6]>;

/// How a vertex is joined to a neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Way {
    /// By an edge, or by an arc each way.
    Both,
    /// By an arc to the neighbour.
    Out,
    /// By an arc from it.
    In,
}

impl Way {
    /// Returns the way of an arc that goes out, of one that comes in, or of both.
    #[inline]
    pub fn of(goes_out: bool, comes_in: bool) -> Way {
        match (goes_out, comes_in) {
            (true, false) => Way::Out,
            (false, true) => Way::In,
            _ => Way::Both,
        }
    }
}

/// A neighbour's number, under its [`Way`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link(u16);

impl Link {
    #[inline]
    fn vertex(self) -> usize {
        (self.0 % (1 << BITS)).into()
    }

    /// Returns what it adds to a count, in which each way has bits of its own.
    #[inline]
    fn weight(self) -> u32 {
        1 << ((self.0 >> BITS) * BITS)
    }
}

/// An ordered partition of the vertices. A cell is known by its first place in the order.
#[derive(Clone, Default)]
struct Partition {
    order: Vec<u16>,
    /// Each vertex's place in the order, and its cell.
    place: Vec<u16>,
    cell: Vec<u16>,
    /// Where each cell ends.
    end: Vec<u16>,
}

impl Partition {
    fn members(&self, cell: usize) -> &[u16] {
        &self.order[cell..self.end[cell] as usize]
    }

    fn put(&mut self, vertex: u16, place: u16) {
        let (old, other) = (self.place[vertex as usize], self.order[place as usize]);
        (self.order[old as usize], self.place[other as usize]) = (other, old);
        (self.order[place as usize], self.place[vertex as usize]) = (vertex, place);
    }

    /// Makes a cell of each run of equal `rank` in these places.
    fn divide(&mut self, places: std::ops::Range<usize>, rank: impl Fn(u16) -> u32) {
        self.order[places.clone()].sort_on(|&vertex| rank(vertex));
        let mut cell = places.start;
        for place in places {
            let vertex = self.order[place];
            if rank(vertex) != rank(self.order[cell]) {
                cell = place;
            }
            self.place[vertex as usize] = place as u16;
            self.cell[vertex as usize] = cell as u16;
            self.end[cell] = place as u16 + 1;
        }
    }
}

/// Classes of vertices, each known by its least member.
#[derive(Default)]
struct Orbits(Vec<u16>);

impl Orbits {
    fn reset(&mut self, count: usize) {
        self.0.clear();
        self.0.extend(0..count as u16);
    }

    fn of(&mut self, mut vertex: u16) -> u16 {
        while self.0[vertex as usize] != vertex {
            self.0[vertex as usize] = self.0[self.0[vertex as usize] as usize];
            vertex = self.0[vertex as usize];
        }
        vertex
    }

    fn join(&mut self, a: u16, b: u16) {
        let (a, b) = (self.of(a), self.of(b));
        self.0[a.max(b) as usize] = a.min(b);
    }

    fn join_by(&mut self, automorphism: &[u16]) {
        (0..).zip(automorphism).for_each(|(vertex, &image)| self.join(vertex, image));
    }
}

/// A complete order of the vertices, and the choices that led to it.
struct Leaf {
    key: CanonicalKey,
    order: SmallVec<[u16; 32]>,
    path: SmallVec<[u16; 8]>,
}

/// Finds one key for all the graphs that are isomorphic to one, which is given vertex by vertex.
///
/// Graphs with one key are always isomorphic. After much effort on a very symmetric graph it
/// settles for a key that an isomorphic one may not share.
#[derive(Default)]
pub struct Labeller {
    colours: Vec<u16>,
    starts: Vec<usize>,
    neighbours: Vec<Link>,
    is_directed: bool,
    root: Partition,
    /// All zero between uses.
    counts: Vec<u32>,
    /// For each cell, how many of its last places hold vertices with a count. Zero between uses.
    counted: Vec<u16>,
    /// The cells that others have yet to be split by, and whether each is among them.
    splitters: Vec<u16>,
    waiting: Vec<bool>,
    touched: [Vec<u16>; 2],
    path: Vec<u16>,
    /// The first leaf, and the least if that is another.
    leaves: Vec<Leaf>,
    automorphisms: Vec<Vec<u16>>,
    orbits: Orbits,
    effort: usize,
}

impl Labeller {
    /// The most vertices. The search recurses once for every two of them at worst.
    pub const MAX_VERTICES: usize = 1 << BITS;

    /// Starts a new graph.
    pub fn clear(&mut self) {
        self.colours.clear();
        self.neighbours.clear();
        self.starts.clear();
        self.starts.push(0);
        self.is_directed = false;
    }

    /// Adds the next vertex, with a colour below 1024. Each edge is given at both its ends, and
    /// there are no loops or repeated edges.
    #[inline]
    pub fn add(&mut self, colour: u16, neighbours: impl IntoIterator<Item = u16>) {
        self.colours.push(colour);
        self.neighbours.extend(neighbours.into_iter().map(Link));
        self.starts.push(self.neighbours.len());
    }

    /// Does that in a digraph. Each neighbour is given once, with the way that it is joined.
    #[inline]
    pub fn add_directed(&mut self, colour: u16, neighbours: impl IntoIterator<Item = (u16, Way)>) {
        let mut is_directed = false;
        let links = neighbours.into_iter().map(|(vertex, way)| {
            is_directed |= way != Way::Both;
            (way as u16) << BITS | vertex
        });
        self.add(colour, links);
        self.is_directed |= is_directed;
    }

    /// Returns the graph's key.
    pub fn key(&mut self) -> CanonicalKey {
        let count = self.colours.len();
        let mut root = std::mem::take(&mut self.root);
        for list in [&mut root.order, &mut root.place, &mut root.cell, &mut root.end] {
            list.clear();
            list.extend(0..count as u16);
        }
        self.counts.resize(count, 0);
        self.counted.resize(count, 0);
        self.waiting.resize(count, false);
        self.orbits.reset(count);
        self.automorphisms.clear();
        self.leaves.clear();
        self.effort = 0;
        root.divide(0..count, |vertex| self.colours[vertex as usize].into());
        let mut cell = 0;
        while cell < count {
            self.enqueue(cell as u16);
            cell = root.end[cell] as usize;
        }
        self.descend(&mut root);
        self.root = root;
        self.leaves.pop().expect("the first descent ends in a leaf").key
    }

    /// Returns the least vertex to which the automorphisms met by [`key`](Self::key) take this one.
    pub fn orbit(&mut self, vertex: usize) -> usize {
        self.orbits.of(vertex as u16).into()
    }

    /// Returns permutations that generate the automorphisms of the graph whose key was found last,
    /// or some of them if the search was cut short.
    pub fn generators(&mut self) -> Vec<Vec<usize>> {
        let widened = |images: &Vec<u16>| images.iter().map(|&image| image.into()).collect();
        let (mut all, count) =
            (Vec::from_iter(self.automorphisms.iter().map(widened)), self.colours.len());
        // The search takes twins in any order, so it meets no exchange of two.
        for b in 0..count {
            if let Some(a) =
                (0..b).rfind(|&a| self.orbit(a) == self.orbit(b) && self.can_swap(a, b))
            {
                all.push_mut(Vec::from_iter(0..count)).swap(a, b);
            }
        }
        all
    }

    /// Returns whether to exchange two vertices of one colour is an automorphism.
    fn can_swap(&self, a: usize, b: usize) -> bool {
        let [of_a, of_b] = [[a, b], [b, a]].map(|[own, other]| {
            let mut links = self.neighbours[self.around(own as u16)].to_vec();
            links.retain(|&link| link != Link(other as u16));
            links.sort_all();
            links
        });
        of_a == of_b
    }

    /// Returns about how many steps the last key took.
    pub fn effort(&self) -> usize {
        self.effort
    }

    /// Returns whether the last key is sure to be that of every isomorphic graph.
    pub(super) fn is_canonical(&self) -> bool {
        self.effort <= MAX_EFFORT
    }

    fn around(&self, vertex: u16) -> std::ops::Range<usize> {
        self.starts[vertex as usize]..self.starts[vertex as usize + 1]
    }

    fn enqueue(&mut self, cell: u16) {
        if !std::mem::replace(&mut self.waiting[cell as usize], true) {
            self.splitters.push(cell);
        }
    }

    /// Splits cells until the members of each have equally many neighbours in every cell.
    fn refine(&mut self, partition: &mut Partition) {
        let [mut vertices, mut cells] = std::mem::take(&mut self.touched);
        while let Some(splitter) = self.splitters.pop() {
            self.waiting[splitter as usize] = false;
            for &member in partition.members(splitter as usize) {
                for &link in &self.neighbours[self.around(member)] {
                    if self.counts[link.vertex()] == 0 {
                        vertices.push(link.vertex() as u16);
                    }
                    self.counts[link.vertex()] += link.weight();
                }
            }
            for &vertex in &vertices {
                let cell = partition.cell[vertex as usize];
                let (end, counted) =
                    (partition.end[cell as usize], &mut self.counted[cell as usize]);
                if end - cell > 1 {
                    cells.extend((*counted == 0).then_some(cell));
                    *counted += 1;
                    partition.put(vertex, end - *counted);
                }
            }
            cells.sort_all();
            cells.drain(..).for_each(|cell| self.split(partition, cell as usize));
            vertices.drain(..).for_each(|vertex| self.counts[vertex as usize] = 0);
        }
        self.touched = [vertices, cells];
    }

    /// Splits a cell by its members' counts.
    fn split(&mut self, partition: &mut Partition, cell: usize) {
        let end = partition.end[cell] as usize;
        let first_counted = end - std::mem::take(&mut self.counted[cell]) as usize;
        partition.end[cell] = first_counted as u16;
        partition.divide(first_counted..end, |vertex| self.counts[vertex as usize]);
        let next = |&piece: &usize| Some(partition.end[piece] as usize).filter(|&at| at < end);
        let pieces = std::iter::successors(Some(cell), next);
        // Hopcroft's rule: counts in one piece follow from those in the rest and in the whole.
        let largest = pieces.clone().max_by_key(|&piece| partition.members(piece).len());
        let spared = largest.filter(|_| !self.waiting[cell]);
        pieces.filter(|&piece| Some(piece) != spared).for_each(|piece| self.enqueue(piece as u16));
    }

    /// Returns whether any two members of a cell of a refined partition can be exchanged: whether
    /// one is joined in one way to all of each cell, or to none of it.
    fn are_twins(&mut self, partition: &Partition, cell: usize) -> bool {
        let neighbours = &self.neighbours[self.around(partition.order[cell])];
        let cells =
            neighbours.iter().map(|link| (partition.cell[link.vertex()] as usize, link.weight()));
        cells.clone().for_each(|(other, weight)| self.counts[other] += weight);
        let twins = cells.clone().all(|(other, weight)| {
            let others = partition.members(other).len() - usize::from(other == cell);
            self.counts[other] == others as u32 * weight
        });
        cells.for_each(|(other, _)| self.counts[other] = 0);
        twins
    }

    /// Searches below a node, and returns the depth at which the search goes on.
    fn descend(&mut self, partition: &mut Partition) -> usize {
        self.refine(partition);
        let (mut cell, mut target) = (0, None);
        while cell < partition.order.len() {
            let end = partition.end[cell] as usize;
            if end - cell > 1 && self.are_twins(partition, cell) {
                let members = partition.members(cell);
                members.iter().for_each(|&vertex| self.orbits.join(vertex, members[0]));
                partition.divide(cell..end, u32::from);
            } else if end - cell > 1 {
                target = target.or(Some(cell));
            }
            cell = end;
        }
        let Some(cell) = target else { return self.leaf(partition) };

        // Choices that an automorphism fixing the path takes to each other lead to the same keys.
        let (depth, mut tried) = (self.path.len(), SmallVec::<[u16; 8]>::new());
        let (mut orbits, mut known) = (Orbits::default(), 0);
        orbits.reset(partition.order.len());
        for &vertex in partition.members(cell) {
            for automorphism in &self.automorphisms[known..] {
                if self.path.iter().all(|&fixed| automorphism[fixed as usize] == fixed) {
                    orbits.join_by(automorphism);
                }
            }
            known = self.automorphisms.len();
            if tried.iter().any(|&other| orbits.of(other) == orbits.of(vertex)) {
                continue;
            }
            tried.push(vertex);
            let (mut child, last) = (partition.clone(), partition.end[cell] - 1);
            child.put(vertex, last);
            child.end[cell] = last;
            child.divide(last as usize..last as usize + 1, |_| 0);
            self.enqueue(last);
            self.path.push(vertex);
            let resume = self.descend(&mut child);
            self.path.pop();
            if resume < depth || self.effort > MAX_EFFORT {
                return resume;
            }
        }
        depth
    }

    fn leaf(&mut self, partition: &Partition) -> usize {
        let (key, order) = (self.spell(partition), &partition.order[..]);
        self.effort += order.len() + self.neighbours.len() + key.len();
        if let Some(same) = self.leaves.iter().find(|leaf| leaf.key == key) {
            let automorphism: Vec<u16> =
                partition.place.iter().map(|&place| same.order[place as usize]).collect();
            self.orbits.join_by(&automorphism);
            self.automorphisms.push(automorphism);
            // All below the node where the paths part is an image of what has been searched.
            return same.path.iter().zip(&self.path).take_while(|(a, b)| a == b).count();
        }
        if self.leaves.last().is_none_or(|least| key < least.key) {
            self.leaves.truncate(1);
            self.leaves.push(Leaf { key, order: order.into(), path: self.path[..].into() });
        }
        self.path.len()
    }

    fn spell(&self, partition: &Partition) -> CanonicalKey {
        let count = partition.order.len();
        let greatest = self.colours.iter().copied().max().unwrap_or(0);
        // A power of two, so that no colour lies in two words.
        let width = (greatest.max(1).ilog2() as usize + 1).next_power_of_two();
        let matrix = 32 + width * count;
        let entries = if self.is_directed { count * count } else { count * count / 2 };
        let mut key = CanonicalKey::from_elem(0, (matrix + entries).div_ceil(64));
        let words = &mut key[..];
        words[0] = (count << 8 | usize::from(self.is_directed) << 7 | width) as u64;
        let mut write = |bit: usize, value: u16| words[bit / 64] |= u64::from(value) << (bit % 64);
        let mut row = matrix;
        for (place, &vertex) in partition.order.iter().enumerate() {
            write(32 + width * place, self.colours[vertex as usize]);
            for &link in &self.neighbours[self.around(vertex)] {
                let other = partition.place[link.vertex()] as usize;
                match self.is_directed {
                    true => write(row + other, u16::from(link.0 >> BITS != Way::In as u16)),
                    false => write(row + other.min(place), u16::from(other < place)),
                }
            }
            row += if self.is_directed { count } else { place };
        }
        key
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::Rng;
    use proptest::test_runner::{RngAlgorithm, TestRng};
    use rustc_hash::FxHashMap;

    use super::*;
    use crate::UndirectedGraph;

    /// Labels the graph in which each vertex `v` is renamed `names[v]`.
    fn labelled(
        colours: &[u16],
        edges: &[[usize; 2]],
        names: &[usize],
    ) -> (CanonicalKey, Labeller) {
        let mut vertices = vec![(0, Vec::new()); colours.len()];
        colours.iter().zip(names).for_each(|(&colour, &name)| vertices[name].0 = colour);
        for &[a, b] in edges {
            vertices[names[a]].1.push(names[b] as u16);
            vertices[names[b]].1.push(names[a] as u16);
        }
        let mut labeller = Labeller::default();
        labeller.clear();
        vertices.into_iter().for_each(|(colour, neighbours)| labeller.add(colour, neighbours));
        (labeller.key(), labeller)
    }

    fn permutations(count: usize) -> Vec<Vec<usize>> {
        (0..count).fold(vec![vec![]], |shorter, last| {
            let longer = |old: Vec<usize>| {
                (0..=last).map(move |at| [&old[..at], &[last], &old[at..]].concat())
            };
            shorter.into_iter().flat_map(longer).collect()
        })
    }

    /// Keys are equal exactly when some permutation makes the graphs so, and the orbits are those
    /// of all automorphisms.
    #[test]
    fn every_small_graph_agrees_with_brute_force() {
        // The counts of classes are OEIS A000088 and A000666.
        for (count, palette, classes) in [(6, 1, 156), (5, 2, 544)] {
            let pairs: Vec<_> = (0..count).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
            let (all, mut keys) = (permutations(count), FxHashMap::default());
            let identity: Vec<_> = (0..count).collect();
            for code in 0..usize::pow(palette, count as u32) << pairs.len() {
                let chosen = (0..pairs.len()).filter(|bit| code >> bit & 1 == 1);
                let edges: Vec<_> = chosen.map(|bit| pairs[bit]).collect();
                let colours: Vec<_> =
                    (0..count).map(|v| (code >> (pairs.len() + v) & 1) as u16).collect();
                let (key, labeller) = labelled(&colours, &edges, &identity);
                keys.entry(key).or_insert((colours, edges, labeller));
            }
            assert_eq!(keys.len(), classes);
            for (key, (colours, edges, labeller)) in &mut keys {
                let mut least = identity.clone();
                for names in &all {
                    let is_kept = |&[a, b]: &[usize; 2]| {
                        edges.contains(&[names[a].min(names[b]), names[a].max(names[b])])
                    };
                    if edges.iter().all(is_kept)
                        && (0..count).all(|v| colours[v] == colours[names[v]])
                    {
                        (0..count).for_each(|v| least[v] = least[v].min(names[v]));
                    }
                    assert_eq!(&labelled(colours, edges, names).0, key);
                }
                assert!((0..count).map(|v| labeller.orbit(v)).eq(least), "{edges:?}");
            }
        }
    }

    /// The counts are OEIS A000273 and A000595. The generators must give every automorphism, of
    /// which a class of `k` digraphs on `n` vertices has `n! / k`.
    #[test]
    fn small_digraphs_fall_into_the_known_classes() {
        for (count, palette, classes) in [(4, 1, 218), (4, 2, 3044)] {
            let pairs = count * (count - 1);
            let (mut found, mut labeller) = (FxHashMap::default(), Labeller::default());
            for code in 0..usize::pow(palette, count as u32) << pairs {
                let colour = |v: usize| code >> (pairs + v) & 1;
                let has = |a: usize, b: usize| {
                    a != b && code >> (a * (count - 1) + b - usize::from(b > a)) & 1 == 1
                };
                labeller.clear();
                for a in 0..count {
                    let others = (0..count).filter(|&b| has(a, b) || has(b, a));
                    let links = others.map(|b| (b as u16, Way::of(has(a, b), has(b, a))));
                    labeller.add_directed(colour(a) as u16, links);
                }
                let key = labeller.key();
                let (generators, mut group, mut done) =
                    (labeller.generators(), vec![Vec::from_iter(0..count)], 0);
                while let Some(old) = group.get(done).cloned() {
                    let keeps = |a, b| has(a, b) == has(old[a], old[b]);
                    assert!((0..count).all(|a| colour(a) == colour(old[a])));
                    assert!((0..count).all(|a| (0..count).all(|b| keeps(a, b))));
                    for generator in &generators {
                        let product = Vec::from_iter(old.iter().map(|&v| generator[v]));
                        group.extend((!group.contains(&product)).then_some(product));
                    }
                    done += 1;
                }
                found.entry(key).or_insert_with(Vec::new).push(group.len());
            }
            assert_eq!(found.len(), classes);
            let all = permutations(count).len();
            assert!(found.values().all(|sizes| sizes.iter().all(|n| n * sizes.len() == all)));
        }
    }

    #[test]
    fn symmetric_graphs_keep_their_keys_when_renamed_and_take_little_effort() {
        let on_torus = |steps: &[(usize, usize)]| -> Vec<[usize; 2]> {
            let edge = |v: usize, &(x, y)| [v, (v / 4 + x) % 4 * 4 + (v + y) % 4];
            let edges = (0..16).flat_map(|v| steps.iter().map(move |step| edge(v, step)));
            let mut edges: Vec<_> = edges.map(|[a, b]| [a.min(b), a.max(b)]).collect();
            edges.sort_unstable();
            edges.dedup();
            edges
        };
        let families = [
            UndirectedGraph::complete(100),
            UndirectedGraph::complete_bipartite(40, 40),
            UndirectedGraph::hypercube(8),
            UndirectedGraph::cycle(1000),
            UndirectedGraph::grid(12, 12),
            UndirectedGraph::petersen(10, 2),
            UndirectedGraph::petersen(10, 3),
        ];
        let mut graphs: Vec<_> = families.map(|graph| graph.unwrap().edges().to_vec()).into();
        // The rook's graph and Shrikhande's are strongly regular, with the same parameters.
        graphs.push(on_torus(&[(0, 1), (0, 2), (1, 0), (2, 0)]));
        graphs.push(on_torus(&[(0, 1), (1, 0), (1, 1)]));
        graphs.push((1..=100).flat_map(|leg| [[0, leg], [leg, leg + 100]]).collect());
        graphs.push((1..255).map(|v| [(v - 1) / 2, v]).collect());
        // Refinement can't tell two triangles from a hexagon.
        let cycle = |from: usize, n: usize| (0..n).map(move |v| [from + v, from + (v + 1) % n]);
        graphs.push(
            [(0, 3), (3, 3), (6, 6), (12, 6)].into_iter().flat_map(|(a, n)| cycle(a, n)).collect(),
        );

        let (mut random, mut keys) = (TestRng::deterministic_rng(RngAlgorithm::ChaCha), Vec::new());
        for edges in graphs {
            let count = edges.iter().flatten().max().unwrap() + 1;
            let (mut names, colours): (Vec<_>, _) = ((0..count).collect(), vec![0; count]);
            let key = labelled(&colours, &edges, &names).0;
            for _ in 0..5 {
                (1..count).for_each(|v| names.swap(v, random.next_u32() as usize % (v + 1)));
                let (renamed, labeller) = labelled(&colours, &edges, &names);
                assert!(renamed == key && labeller.effort() < MAX_EFFORT / 8, "{edges:?}");
            }
            assert!(!keys.contains(&key));
            keys.push(key);
        }
    }
}
