//! What a rule file for graphs says, and what follows from its rules alone.

use crate::GraphKind;

/// The colour of a vertex or an edge: its place in the file's list from 1, or [`GONE`].
pub(in super::super) type Code = u8;
/// A set of colours, with a bit for each.
pub(super) type Colours = u16;

pub(super) const GONE: Code = 0;

#[inline]
pub(super) fn has(colours: Colours, code: Code) -> bool {
    colours >> code & 1 == 1
}

pub(super) fn members(colours: Colours) -> impl Iterator<Item = Code> + Clone {
    (0..(Colours::BITS - colours.leading_zeros()) as Code).filter(move |&code| has(colours, code))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Element {
    Vertex,
    Edge,
}

/// Which arcs count, of those that leave a vertex and those that enter it. An edge does both.
pub(super) type Arcs = u8;
pub(super) const OUT: Arcs = 1;
pub(super) const IN: Arcs = 2;

/// What a clause speaks of, as seen from the vertex or the edge that is picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Place {
    Picked(Element),
    Neighbours(Arcs),
    Edges(Arcs),
    Ends,
    /// The tail is end 0, and the head end 1.
    End(usize),
    AdjacentEdges,
}

impl Place {
    pub(super) fn element(self) -> Element {
        match self {
            Place::Picked(element) => element,
            Place::Neighbours(_) | Place::Ends | Place::End(_) => Element::Vertex,
            Place::Edges(_) | Place::AdjacentEdges => Element::Edge,
        }
    }

    pub(super) fn is_single(self) -> bool {
        matches!(self, Place::Picked(_) | Place::End(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Count {
    Between(usize, usize),
    /// The remainder on division by 2.
    Parity(usize),
}

impl Count {
    pub(super) const NONE: Count = Count::Between(0, 0);

    pub(super) fn admits(self, count: usize) -> bool {
        match self {
            Count::Between(least, most) => (least..=most).contains(&count),
            Count::Parity(remainder) => count % 2 == remainder,
        }
    }
}

/// How many of the elements in a place must have one of some colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Test {
    pub(super) place: Place,
    pub(super) colours: Colours,
    pub(super) count: Count,
}

/// Each element in a place that has one of some colours gets another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Change {
    pub(super) place: Place,
    pub(super) from: Colours,
    pub(super) to: Code,
}

impl Change {
    /// Returns the colours that it alters.
    fn altered(&self) -> Colours {
        self.from & !(1 << self.to)
    }
}

/// One kind of move. Every clause reads the colours before the move, and of two changes that fit an
/// element, the first is made.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Rule {
    pub(super) picks: Element,
    /// The colours that may be picked.
    pub(super) colours: Colours,
    pub(super) tests: Vec<Test>,
    pub(super) changes: Vec<Change>,
}

impl Rule {
    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        let tested = self.tests.iter().map(|test| test.place);
        let changed = self.changes.iter().map(|change| change.place);
        tested.chain(changed).chain([Place::Picked(self.picks)])
    }

    /// Returns a number that a move adds at most to the count of elements with some colours, if
    /// there is one. `all` is every colour of such elements.
    fn gain(&self, element: Element, colours: Colours, all: Colours) -> Option<i32> {
        let (mut gain, mut taken) = (0, 0);
        for change in self.changes.iter().filter(|change| change.place.element() == element) {
            if has(colours, change.to) && change.from & !colours != 0 {
                gain += change.place.is_single().then_some(1)?;
            } else if !has(colours, change.to) {
                // An earlier change may have taken the element, if that has one of its colours.
                gain -=
                    i32::from(self.must_have(change.place, change.from & colours & !taken, all));
            }
            taken |= change.from;
        }
        Some(gain)
    }

    /// Returns whether in every move some element in a place has one of some colours.
    fn must_have(&self, place: Place, colours: Colours, all: Colours) -> bool {
        let tests = self.tests.iter().filter(|test| test.place == place);
        let possible = if let Place::Picked(_) = place { self.colours } else { all };
        let barred = tests.clone().filter(|test| test.count == Count::NONE);
        let others = barred.fold(possible, |left, test| left & !test.colours) & !colours;
        others == 0 && (place.is_single() || place == Place::Ends)
            || tests.clone().any(|test| !test.count.admits(0) && test.colours & others == 0)
    }
}

/// The rules of a game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Rules {
    pub(super) kind: GraphKind,
    /// The letters of the colours of vertices, and of edges.
    pub(super) letters: [Vec<char>; 2],
    /// Whether the edges are part of a position, and not just the lines between its vertices.
    pub(super) has_edges: bool,
    /// Left's rules, and Right's.
    pub(super) players: [Vec<Rule>; 2],
}

impl Rules {
    pub(super) fn all(&self) -> impl Iterator<Item = &Rule> + Clone {
        self.players.iter().flatten()
    }

    /// Returns every colour but [`GONE`].
    pub(super) fn colours(&self, element: Element) -> Colours {
        (2 << self.letters[element as usize].len()) - 2
    }

    pub(super) fn is_impartial(&self) -> bool {
        let [left, right] = &self.players;
        left.iter().all(|rule| right.contains(rule)) && right.iter().all(|rule| left.contains(rule))
    }

    fn changes(&self, element: Element) -> impl Iterator<Item = &Change> {
        let changes = self.all().flat_map(|rule| &rule.changes);
        changes.filter(move |change| change.place.element() == element)
    }

    pub(super) fn deletes(&self, element: Element) -> bool {
        self.changes(element).any(|change| change.to == GONE)
    }

    /// Returns the colours of the vertices that are only ever read. Nothing passes through one, so
    /// the parts on its two sides are independent.
    pub(super) fn inert(&self) -> Colours {
        if self.all().flat_map(Rule::places).any(|place| place == Place::AdjacentEdges) {
            return 0;
        }
        let picked = self.all().filter(|rule| rule.picks == Element::Vertex).map(|r| r.colours);
        let active = picked.chain(self.changes(Element::Vertex).map(Change::altered));
        active.fold(self.colours(Element::Vertex), |inert, active| inert & !active)
    }

    /// Returns whether play is proved to end.
    ///
    /// If no rule raises the count of elements with some colours, those that lower it are used only
    /// so often, and can be set aside. Play by the rest ends if no element can get a colour back.
    pub(super) fn play_ends(&self) -> bool {
        let mut rules = Vec::from_iter(self.all());
        loop {
            let before = rules.len();
            for element in [Element::Vertex, Element::Edge] {
                for colours in (2..=self.colours(element)).step_by(2) {
                    let gain = |rule: &&Rule| rule.gain(element, colours, self.colours(element));
                    if rules.iter().all(|rule| gain(rule).is_some_and(|gain| gain <= 0)) {
                        rules.retain(|rule| gain(rule) == Some(0));
                    }
                }
            }
            if rules.len() == before {
                return [Element::Vertex, Element::Edge].iter().all(|&it| is_one_way(&rules, it));
            }
        }
    }
}

/// Returns whether no chain of changes leads from a colour back to it.
fn is_one_way(rules: &[&Rule], element: Element) -> bool {
    let changes = rules.iter().flat_map(|rule| &rule.changes);
    let changes = changes.filter(|change| change.place.element() == element);
    // Colours that nothing leads to are taken away, until only those after a cycle are left.
    let mut left = Colours::MAX;
    loop {
        let leading = changes.clone().filter(|change| change.altered() & left != 0);
        let reached = leading.fold(0, |reached, change| reached | 1 << change.to);
        if reached == left {
            return left == 0;
        }
        left = reached;
    }
}
