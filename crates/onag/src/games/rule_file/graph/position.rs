//! A position of a game from a rule file for graphs.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::GraphRules;
use super::packed::Recolouring;
use super::rule::{Code, GONE};
use super::site::{Site, Sites};
use super::tokens::Tokenised;
use crate::{Colour, Error, Fillings, Moves, Parts, Picture, PlayGraph, Player, Result, Ruleset};

/// A graph with a colour for each vertex and edge, under some [`GraphRules`].
///
/// A move is named for its vertex, or for its edge as in `a-b`. A second move of one name has ` (2)`
/// after it.
#[derive(Clone)]
pub struct GraphPosition {
    shared: Arc<Shared>,
    colours: Box<[Code]>,
}

/// What all the positions on one graph have in common.
struct Shared {
    rules: GraphRules,
    sites: Arc<Sites>,
    search: OnceLock<Search>,
}

enum Search {
    Placement(Tokenised),
    Recolouring(Arc<Recolouring>),
    /// Play is not known to end.
    Fold,
}

pub(super) fn is_numbered(graph: &PlayGraph) -> bool {
    let is_number = |(number, name): (usize, &String)| {
        name.parse() == Ok(number) && (name == "0" || !name.starts_with(['0', '+']))
    };
    graph.names().iter().enumerate().all(is_number)
}

impl GraphPosition {
    pub(super) fn new(rules: GraphRules, sites: Sites, colours: Vec<Code>) -> GraphPosition {
        let shared = Shared { rules, sites: Arc::new(sites), search: OnceLock::new() };
        GraphPosition { shared: Arc::new(shared), colours: colours.into() }
    }

    /// Returns whether the game is searched as a [`Placement`](crate::board::Placement) on this
    /// graph, which is the quickest way.
    pub fn is_placement(&self) -> bool {
        matches!(self.search(), Search::Placement(_))
    }

    /// Returns its rules.
    pub fn rules(&self) -> &GraphRules {
        &self.shared.rules
    }

    /// Returns the same board under a [variant](GraphRules::variant) of its rules.
    pub(in super::super) fn with_rules(&self, rules: &GraphRules) -> GraphPosition {
        let sites = Sites::new(&rules.game.rules, self.shared.sites.graph.clone());
        GraphPosition::new(rules.clone(), sites, self.colours.to_vec())
    }

    pub(in super::super) fn colours(&self) -> &[Code] {
        &self.colours
    }

    pub(in super::super) fn with(&self, colours: &[Code]) -> GraphPosition {
        GraphPosition { shared: Arc::clone(&self.shared), colours: colours.into() }
    }

    fn search(&self) -> &Search {
        let Shared { rules: GraphRules { game, .. }, sites, search } = &*self.shared;
        search.get_or_init(|| match Tokenised::new(sites, game.is_impartial) {
            Some(tokens) => Search::Placement(tokens),
            None if game.play_ends => {
                Search::Recolouring(Recolouring::new(sites, game.is_impartial, game.number))
            }
            None => Search::Fold,
        })
    }

    pub(in super::super) fn letter(&self, element: usize) -> char {
        let sites = &self.shared.sites;
        let letters = &sites.rules.letters[sites.kind(element) as usize];
        usize::from(self.colours[element]).checked_sub(1).map_or('#', |place| letters[place])
    }

    /// Returns the vertices that a move is named for.
    fn named_for(&self, Site { element, is_reversed }: Site) -> Vec<usize> {
        let sites = &self.shared.sites;
        match element.checked_sub(sites.vertices()).map(|edge| sites.graph.edge(edge)) {
            Some(ends) if is_reversed => vec![ends[1], ends[0]],
            Some(ends) => ends.into(),
            None => vec![element],
        }
    }

    /// Names the last of some moves.
    fn name(&self, moves: &[Site], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (own, names) =
            (self.named_for(moves[moves.len() - 1]), self.shared.sites.graph.names());
        f.write_str(&Vec::from_iter(own.iter().map(|&vertex| &*names[vertex])).join("-"))?;
        match moves.iter().filter(|&&site| self.named_for(site) == own).count() {
            1 => Ok(()),
            count => write!(f, " ({count})"),
        }
    }

    /// Returns how an element is drawn: `.` plain, `L` and `B` blue, `R` red, and any other green.
    fn tint(&self, element: usize) -> Option<Colour> {
        match self.letter(element).to_ascii_uppercase() {
            '.' => None,
            'L' | 'B' => Some(Colour::Blue),
            'R' => Some(Colour::Red),
            _ => Some(Colour::Green),
        }
    }
}

impl Ruleset for GraphPosition {
    fn moves(&self, player: Player, moves: &mut Moves<Self>) {
        let (sites, mut after, mut made) = (&self.shared.sites, Vec::new(), Vec::new());
        for element in 0..sites.len() {
            let mut results = Vec::new();
            for (rule, site) in sites.at(element, player) {
                if sites.play(rule, site, &self.colours, &mut after) && !results.contains(&after) {
                    made.push(site);
                    moves.add(fmt::from_fn(|f| self.name(&made, f)), self.with(&after));
                    results.push(std::mem::take(&mut after));
                }
            }
        }
    }

    fn text(&self) -> String {
        let Sites { rules, graph, .. } = &*self.shared.sites;
        let count = graph.names().len();
        let letters = |elements: std::ops::Range<usize>| {
            format!("\"{}\"", String::from_iter(elements.map(|element| self.letter(element))))
        };
        let mut start = self.colours.to_vec();
        start[count..].fill(1);
        self.shared.sites.drop_loose_edges(&mut start);
        let has_edge_letters = *start != *self.colours || rules.letters[1].len() > 1;
        let is_blank =
            (0..count).all(|vertex| self.colours[vertex] == 1 && self.letter(vertex) == '.');
        let is_listed = graph.kind() == rules.kind && !graph.has_short_text();
        let mut arguments = match is_blank {
            true if is_listed => vec![graph.argument()],
            true => vec![graph.to_string()],
            false if is_listed && is_numbered(graph) => vec![letters(0..count), graph.edge_list()],
            false => vec![letters(0..count), graph.to_string()],
        };
        arguments.extend(has_edge_letters.then(|| letters(count..self.colours.len())));
        format!("{}({})", self.shared.rules.name, arguments.join(", "))
    }

    fn is_impartial(&self) -> bool {
        self.shared.rules.game.is_impartial
    }

    fn split(&self, parts: &mut Parts<Self>) {
        match self.search() {
            Search::Placement(tokens) => tokens.add_to(parts, &self.colours),
            Search::Recolouring(game) => game.add_to(parts, &self.colours),
            Search::Fold => self.parts_in_place().0.into_iter().for_each(|part| parts.add(part)),
        }
    }

    fn split_form(&self, parts: &mut Parts<Self>) {
        match self.search() {
            Search::Placement(tokens) => tokens.add_literal_to(parts, &self.colours),
            _ => self.split(parts),
        }
    }

    fn parts_in_place(&self) -> (Vec<Self>, i32) {
        let mut parts = Vec::new();
        self.shared.sites.each_part(&self.colours, |part, _| parts.push(self.with(part)));
        (parts, 0)
    }

    fn picture(&self) -> Option<Picture> {
        let graph = &self.shared.sites.graph;
        let vertex = |at: usize| match (self.letter(at), graph.names()[at].clone()) {
            ('#', _) => None,
            ('.' | 'L' | 'B' | 'R' | 'G', name) => Some((name, self.tint(at))),
            (letter, name) => Some((format!("{name} ({letter})"), None)),
        };
        let edge = |edge: usize| match self.colours.get(graph.names().len() + edge) {
            Some(&GONE) => None,
            colour => Some(colour.and_then(|_| self.tint(graph.names().len() + edge))),
        };
        Some(graph.picture(vertex, edge))
    }

    /// Colours the vertices, the edges or both, as the game has several colours for them.
    fn fillings(&self) -> Result<Fillings> {
        let sites = &self.shared.sites;
        let counts = sites.rules.letters.each_ref().map(Vec::len);
        let elements = match counts {
            [1, 1] => {
                return Err(Error::Undefined(
                    "this game's vertices and edges have one colour".into(),
                ));
            }
            [_, 1] => 0..sites.vertices(),
            [1, _] => sites.vertices()..sites.len(),
            _ => 0..sites.len(),
        };
        let (first, start) = (elements.start, self.clone());
        let generators = || {
            let own = |all: Vec<usize>| all[elements.clone()].iter().map(|at| at - first).collect();
            sites.generators().into_iter().map(own).collect()
        };
        let make = move |states: &[u8]| {
            let mut colours = vec![1; start.colours.len()];
            for (element, &state) in (first..).zip(states) {
                let kind = start.shared.sites.kind(element);
                if usize::from(state) >= counts[kind as usize] {
                    return Err(Error::Undefined("the game has no such colour".into()));
                }
                colours[element] = state + 1;
            }
            Ok(start.with(&colours))
        };
        let states = counts[0].max(counts[1]);
        let fillings = Fillings::of_graph(elements.len(), states as u8, generators, make)?;
        Ok(match self.search() {
            _ if (2..states).contains(&counts[0].min(counts[1])) => fillings.with_illegal_ones(),
            Search::Placement(tokens) => tokens.pack(fillings, elements),
            _ => fillings,
        })
    }

    fn heap_bytes(&self) -> usize {
        self.colours.len()
    }
}

impl PartialEq for GraphPosition {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.shared, &other.shared);
        self.colours == other.colours
            && (Arc::ptr_eq(a, b) || a.rules == b.rules && a.sites.graph == b.sites.graph)
    }
}

impl Eq for GraphPosition {}

impl Hash for GraphPosition {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.shared.sites.graph, &self.colours).hash(hasher);
    }
}

impl fmt::Debug for GraphPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text())
    }
}
