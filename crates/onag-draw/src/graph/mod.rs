//! Game graphs, with each vertex's Grundy value.

mod dot;

use onag::impartial::{Graph, Vertex};
use onag::{Error, Result};

pub use dot::{cyclic_graph_dot, graph_dot};

use crate::layers::Layers;
use crate::scene::{Ink, Kind, LINE, Point, Scene, text_width};
use crate::{Drawing, label, terminal};

/// The most vertices and edges that are drawn.
const MAX_VERTICES: usize = 300;
const MAX_EDGES: usize = 3000;
/// The most columns in a name.
const NAME_LIMIT: usize = 32;
/// Half the height of a vertex's box, and the distance between two ranks.
const HALF: f64 = LINE + 2.0;
const RISE: f64 = 6.0 * LINE;

fn value(vertex: &Vertex) -> String {
    match vertex.grundy() {
        0 => "0".into(),
        1 => "*".into(),
        n => format!("*{n}"),
    }
}

pub(crate) fn draw(graph: &Graph) -> Result<Drawing> {
    if graph.vertices().len() > MAX_VERTICES || graph.edge_count() > MAX_EDGES {
        return Err(Error::SizeLimit(format!(
            "a drawing may have at most {MAX_VERTICES} vertices and {MAX_EDGES} edges; DOT has \
             no such limit"
        )));
    }
    let vertices: Vec<Vertex> = graph.vertices().collect();
    let names: Vec<_> =
        vertices.iter().map(|each| label::clean(&each.name(), NAME_LIMIT)).collect();
    let width = |(vertex, name): (&Vertex, &String)| {
        text_width(name).max(text_width(&value(vertex))) + LINE
    };
    let widths: Vec<f64> = vertices.iter().zip(&names).map(width).collect();
    let ranks: Vec<usize> = vertices.iter().map(Vertex::rank).collect();
    let edges =
        vertices.iter().flat_map(|from| from.options().map(|to| (from.index(), to.index())));
    let layers = Layers::new(&ranks, &widths, edges);
    let place = |slot: usize| (layers.x(slot), -RISE * layers.rank(slot) as f64);

    let mut scene = Scene::default();
    // The winning moves come last, so that they lie on top.
    for wins in [false, true] {
        for path in &layers.paths {
            if wins == (vertices[path[path.len() - 1]].grundy() == 0) {
                arrow(&mut scene, &path.iter().copied().map(place).collect::<Vec<_>>(), wins);
            }
        }
    }
    for (index, vertex) in vertices.iter().enumerate() {
        let ((x, y), half) = (place(index), widths[index] / 2.0);
        let (ink, thickness) =
            if vertex.grundy() == 0 { (Ink::Green, 2.5) } else { (Ink::Black, 1.0) };
        let corners = [(-half, -HALF), (half, -HALF), (half, HALF), (-half, HALF), (-half, -HALF)];
        scene.add(Kind::Line(thickness), ink, &corners.map(|(dx, dy)| (x + dx, y + dy)));
        scene.label(Ink::Black, (x, y - LINE / 2.0), &names[index]);
        scene.label(ink, (x, y + LINE / 2.0), &label::math(&value(vertex)));
    }

    let mut lines = Vec::new();
    for rank in (0..=vertices.iter().map(Vertex::rank).max().unwrap_or(0)).rev() {
        let layer = vertices.iter().filter(|vertex| vertex.rank() == rank);
        let layer: Vec<_> =
            layer.map(|each| format!("{} = {}", names[each.index()], value(each))).collect();
        lines.extend(
            terminal::wrap(&format!("rank {rank}: {}", layer.join(", ")))
                .into_iter()
                .map(String::from),
        );
    }
    Ok(Drawing { scene, lines })
}

/// Draws an edge through the middles of its slots. It runs straight down through each layer, and
/// slants only between layers, where there are no boxes.
fn arrow(scene: &mut Scene, path: &[Point], wins: bool) {
    let points: Vec<Point> =
        path.iter().flat_map(|&(x, y)| [(x, y - HALF), (x, y + HALF)]).collect();
    let mut points = points[1..points.len() - 1].to_vec();
    let last = points.len() - 1;
    // Edges from different sides end apart, so that their heads can be told apart.
    points[last].0 += ((points[last - 1].0 - points[last].0) / 10.0).clamp(-9.0, 9.0);
    let (ink, thickness) = if wins { (Ink::Green, 2.0) } else { (Ink::Grey, 1.0) };
    scene.add(Kind::Line(thickness), ink, &points);
    let (from, (x, y)) = (points[last - 1], points[last]);
    let length = (x - from.0).hypot(y - from.1);
    let (dx, dy) = (3.0 * (x - from.0) / length, 3.0 * (y - from.1) / length);
    let head =
        [(x, y), (x - 3.0 * dx - dy, y - 3.0 * dy + dx), (x - 3.0 * dx + dy, y - 3.0 * dy - dx)];
    scene.add(Kind::Polygon, ink, &head);
}
