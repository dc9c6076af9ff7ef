//! Isomorphism of graphs against every renaming, and compounds of game graphs against those of positions.

use onag::impartial::{Compound, Graph};
use onag::{Engine, GraphKind, PlayGraph, Position, Result};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::check;

#[test]
fn graphs_are_isomorphic_just_if_a_renaming_shows_it() {
    let edges = || vec([0..4usize, 0..4], 0..6);
    let renaming = Just(vec![0usize, 1, 2, 3]).prop_shuffle();
    check(
        2000,
        (edges(), [0..4usize, 0..4], renaming, any::<[bool; 3]>()),
        |(a, changed, renaming, flags)| {
            let [is_directed, is_pointed, is_changed] = flags;
            let mut b = Vec::from_iter(a.iter().map(|ends| ends.map(|end| renaming[end])));
            b.iter_mut().take(is_changed.into()).for_each(|first| *first = changed);
            let sorted = |edges: &[[usize; 2]], names: [usize; 4]| {
                let ends = edges.iter().map(|ends| ends.map(|end| names[end]));
                let mut all = Vec::from_iter(
                    ends.map(|[x, y]| if is_directed || x < y { [x, y] } else { [y, x] }),
                );
                all.sort_unstable();
                all
            };
            let maps = (0..256usize).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
            let mut maps = maps
                .filter(|map| (0..4).all(|it| map.contains(&it)) && (!is_pointed || map[0] == 0));
            let kind = if is_directed { GraphKind::Directed } else { GraphKind::Undirected };
            let graph =
                |edges: &[[usize; 2]]| PlayGraph::new(kind, ["a", "b", "c", "d"], edges.to_vec());
            assert_eq!(
                graph(&a)?.is_isomorphic(&graph(&b)?, is_pointed.then_some([0, 0]))?,
                maps.any(|map| sorted(&a, map) == sorted(&b, [0, 1, 2, 3]))
            );
            Ok(())
        },
    );
}

#[test]
fn each_vertex_of_a_compound_of_graphs_is_the_compound_of_two_vertices() {
    let engine = Engine::new();
    let graph = |edges: &[[u8; 2]]| -> Result<Graph> {
        let mut builder = engine.graph_builder();
        builder.vertex("0")?;
        for [a, b] in edges.iter().filter(|[a, b]| a > b) {
            builder.edge(&a.to_string(), &b.to_string())?;
        }
        builder.build()
    };
    let edges = || vec([0..5u8, 0..5], 0..12);
    check(100, (edges(), edges()), |(a, b)| {
        let (a, b) = (graph(&a)?, graph(&b)?);
        for kind in [
            None,
            Some(Compound::Conjunctive),
            Some(Compound::ContinuedConjunctive),
            Some(Compound::Selective),
        ] {
            let whole = engine.graph_compound(kind, &a, &b)?;
            for (x, y) in a.vertices().flat_map(|x| b.vertices().map(move |y| (x.clone(), y))) {
                let pair = whole.vertex(&format!("({},{})", x.name(), y.name())).unwrap();
                let parts = [Position::from(x), y.into()];
                let compound = kind.map_or(Ok(parts[0].clone() + &parts[1]), |kind| {
                    engine.compound(kind, parts)
                })?;
                assert_eq!(engine.form(&pair)?, engine.form(&compound)?);
            }
        }
        Ok(())
    });
}
