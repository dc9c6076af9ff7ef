//! The hypergraphs on which Maker-Breaker is most played.

use super::MakerBreaker;
use crate::base::Sort;
use crate::board::Point;
use crate::{Error, GraphKind, PlayGraph, Result, UndirectedGraph};

/// Returns the hypergraph of each vertex with its neighbours. Breaker wins on it just by dominating
/// the graph.
pub fn closed_neighbourhoods(graph: &UndirectedGraph) -> Result<PlayGraph> {
    let around = |vertex: usize| {
        let ends = graph.edges_at(vertex).iter().flat_map(|&edge| graph.edge(edge));
        let mut set = Vec::from_iter(ends.copied().chain([vertex]));
        set.sort_all();
        set.dedup();
        set
    };
    PlayGraph::new(GraphKind::Hypergraph, graph.names(), (0..graph.names().len()).map(around))
}

/// Returns the runs of `length` squares along the rows, columns and diagonals of a grid, whose squares
/// are named `a1`, `b1` and so on.
pub fn grid_lines(rows: usize, columns: usize, length: usize) -> Result<PlayGraph> {
    let count = checked(rows.saturating_mul(columns), length)?;
    let point = |at: usize| Point { row: at / columns, column: at % columns };
    let line = |start: Point, [down, across]: [isize; 2]| {
        let square = |steps: usize| {
            let row = start.row.checked_add_signed(down * steps as isize)?;
            let column = start.column.checked_add_signed(across * steps as isize)?;
            (row < rows && column < columns).then_some(row * columns + column)
        };
        (0..length).map(square).collect::<Option<Vec<_>>>()
    };
    let steps = &[[0, 1], [1, 0], [1, 1], [1, -1]][..if length == 1 { 1 } else { 4 }];
    let lines =
        (0..count).flat_map(|at| steps.iter().filter_map(move |&step| line(point(at), step)));
    PlayGraph::new(GraphKind::Hypergraph, (0..count).map(|at| point(at).to_string()), lines)
}

/// Returns the arithmetic progressions of `length` terms among the numbers from 1 to `last`.
pub fn progressions(last: usize, length: usize) -> Result<PlayGraph> {
    let steps = 1..=if length == 1 { 1 } else { checked(last, length)? };
    let starts = steps.flat_map(|step| (0..last).map(move |first| (first, step)));
    let sets = starts.map(|(first, step)| Vec::from_iter((first..last).step_by(step).take(length)));
    let names = (1..=checked(last, length)?).map(|number| number.to_string());
    PlayGraph::new(GraphKind::Hypergraph, names, sets.filter(|set| set.len() == length))
}

/// Returns the cliques on `size` vertices, as sets of edges of the complete graph on `vertices`. The
/// edges are named `0-1`, `0-2` and so on.
pub fn cliques(vertices: usize, size: usize) -> Result<PlayGraph> {
    checked(vertices.saturating_mul(vertices.saturating_sub(1)) / 2, size.saturating_sub(1))?;
    let edges = Vec::from_iter((0..vertices).flat_map(|a| (a + 1..vertices).map(move |b| (a, b))));
    let within = |clique: u32| {
        Vec::from_iter(
            (0..edges.len()).filter(|&it| clique >> edges[it].0 & clique >> edges[it].1 & 1 == 1),
        )
    };
    let sets = (0..1u32 << vertices).filter(|it| it.count_ones() as usize == size).map(within);
    PlayGraph::new(GraphKind::Hypergraph, edges.iter().map(|(a, b)| format!("{a}-{b}")), sets)
}

/// Returns the number of points, if a game can have so many.
fn checked(points: usize, least_in_set: usize) -> Result<usize> {
    MakerBreaker::check_size(points, 0)?;
    match least_in_set {
        0 => Err(Error::Undefined("each set must have a point".into())),
        _ => Ok(points),
    }
}
