//! Graphs to play on. In text, each vertex is listed with its neighbours, or those that its arcs lead to.

use std::collections::{HashMap, VecDeque};
use std::f64::consts::TAU;

use onag::Colour;

use super::pieces::marks;
use crate::scene::{Ink, Kind, LINE, Point, Scene, text_width};
use crate::{Drawing, label, terminal};

const MAX_VERTICES: usize = 128;
const MAX_EDGES: usize = 500;
const NAME_LIMIT: usize = 16;
const EDGE_LENGTH: f64 = 96.0;
const ROUNDS: usize = 200;

type Edge = ([usize; 2], Option<Colour>);
type Label<'t> = (Point, Ink, &'t str);

pub(super) fn draw(
    vertices: &[(String, Option<Colour>)],
    edges: &[Edge],
    ground: &[usize],
    is_directed: bool,
) -> Drawing {
    let count = vertices.len();
    if count == 0 {
        return super::placeholder("(no vertices)");
    } else if count > MAX_VERTICES || edges.len() > MAX_EDGES {
        return super::placeholder(&format!(
            "({count} vertices and {} edges: too many to draw)",
            edges.len()
        ));
    }
    let edges: Vec<Edge> = edges.iter().copied().filter(|([a, b], _)| *a.max(b) < count).collect();
    let ground: Vec<usize> = ground.iter().copied().filter(|&vertex| vertex < count).collect();
    let mut around = vec![Vec::new(); count];
    for &([a, b], colour) in &edges {
        around[a].push((b, colour));
        around[b].extend((a != b).then_some((a, colour)));
    }
    let marked = |vertex: usize, colour: Option<Colour>, blue| {
        let name = label::clean(&vertices[vertex].0, NAME_LIMIT);
        colour.map_or(name.clone(), |colour| format!("{name} ({})", marks(colour, blue).1))
    };
    let names: Vec<_> = (0..count).map(|vertex| marked(vertex, vertices[vertex].1, "L")).collect();

    let margin = names.iter().map(|name| label::width(name)).max().unwrap_or(0);
    let mut lines = Vec::new();
    for (vertex, name) in names.iter().enumerate() {
        let arcs = edges.iter().filter(|([tail, _], _)| *tail == vertex);
        let (others, joint) = match is_directed {
            true => (arcs.map(|&([_, head], colour)| (head, colour)).collect(), " → "),
            false => (around[vertex].clone(), " ─ "),
        };
        let others =
            Vec::from_iter(others.iter().map(|&(other, colour)| marked(other, colour, "B")));
        let (padding, joint) =
            (" ".repeat(margin - label::width(name)), if others.is_empty() { "" } else { joint });
        let line = format!("{name}{padding}{joint}{}", others.join(", "));
        lines.extend(terminal::wrap(&line).into_iter().map(String::from));
    }
    if !ground.is_empty() {
        let grounded: Vec<_> = ground.iter().map(|&vertex| &*names[vertex]).collect();
        let line = format!("on the ground: {}", grounded.join(", "));
        lines.extend(terminal::wrap(&line).into_iter().map(String::from));
    }

    let (points, mut scene) = (lay_out(&around, &ground), Scene::default());
    let letters = add_edges(&mut scene, &points, &edges, is_directed);
    let mut labels = Vec::new();
    if !ground.is_empty() {
        let ends = [(scene.min.0 - 24.0, 0.0), (scene.max.0 + 24.0, 0.0)];
        scene.add(Kind::Line(2.0), Ink::Black, &ends);
    }
    for (((x, y), name), (_, tint)) in points.into_iter().zip(&names).zip(vertices) {
        let ink = tint.map_or(Ink::Black, |tint| marks(tint, "L").0);
        scene.add(Kind::Dot(if tint.is_some() { 7.0 } else { 4.5 }), ink, &[(x, y)]);
        labels.push(((x, y), ink, &**name));
    }
    labels.extend(letters);
    add_labels(&mut scene, &labels);
    Drawing { scene, lines }
}

/// Puts each label at the nearest corner of its point where it covers no earlier one, and if it can,
/// no edge.
fn add_labels(scene: &mut Scene, labels: &[Label<'_>]) {
    let mut taken: Vec<(Point, f64)> = Vec::new();
    let lines = scene.shapes.iter().filter(|shape| matches!(shape.kind, Kind::Line(_)));
    let along = |&[(x, y), (far_x, far_y)]: &[Point; 2]| {
        let steps = ((far_x - x).hypot(far_y - y) / 6.0).ceil().max(1.0);
        let at = move |step| f64::from(step) / steps;
        (0..steps as u32).map(at).map(move |t| (x + t * (far_x - x), y + t * (far_y - y)))
    };
    let inked = Vec::from_iter(lines.flat_map(|line| line.points.array_windows()).flat_map(along));
    for &((x, y), ink, text) in labels {
        let half = text_width(text) / 2.0;
        let corners = [(1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0)];
        let mut places = (1..).flat_map(|ring| {
            let gap = 7.0 * f64::from(ring);
            corners.map(|(across, down)| (x + across * (gap + half), y + down * (gap + 3.0)))
        });
        let is_free = |&(x, y): &Point| {
            taken
                .iter()
                .all(|&(at, other)| (at.0 - x).abs() > half + other || (at.1 - y).abs() > LINE)
        };
        let is_clear = |&(x, y): &Point| {
            inked.iter().all(|at| (at.0 - x).abs() > half + 2.0 || (at.1 - y).abs() > LINE / 2.0)
        };
        let clear = places.clone().take(corners.len()).filter(is_free).find(is_clear);
        let place = clear.or_else(|| places.find(is_free)).expect("the rings are endless");
        scene.label(ink, place, text);
        taken.push((place, half));
    }
}

/// Returns the letters of the edges' colours. Repeated edges bow out by turns, and loops grow.
fn add_edges(
    scene: &mut Scene,
    points: &[Point],
    edges: &[Edge],
    is_directed: bool,
) -> Vec<Label<'static>> {
    let (mut repeats, mut letters) = (HashMap::new(), Vec::new());
    for &([a, b], colour) in edges {
        let ends = [a.min(b), a.max(b)];
        let earlier: u32 = *repeats.entry(ends).and_modify(|count| *count += 1).or_default();
        let [(x, y), (far_x, far_y)] = ends.map(|end| points[end]);
        let (dx, dy) = (far_x - x, far_y - y);
        // An edge along the ground must bow, to be seen.
        let bow = match y == 0.0 && far_y == 0.0 {
            true => (1.0 + f64::from(earlier)) * dx.signum(),
            false => f64::from(earlier.div_ceil(2)) * if earlier % 2 == 1 { 1.0 } else { -1.0 },
        };
        let at = |t: f64| {
            let (radius, out) = (12.0 + 6.0 * f64::from(earlier), bow * t * (1.0 - t));
            match a == b {
                true => (x + radius * (TAU * t).sin(), y - radius * (1.0 - (TAU * t).cos())),
                false => (x + t * dx + out * dy, y + t * dy - out * dx),
            }
        };
        let steps = if a == b || bow != 0.0 { 16 } else { 1 };
        let line: Vec<_> = (0..=steps).map(|step| at(f64::from(step) / f64::from(steps))).collect();
        if is_directed {
            let [base, tip] = [0.7, 0.72].map(|t| at(if a <= b { t } else { 1.0 - t }));
            let ink = colour.map_or(Ink::Grey, |colour| marks(colour, "B").0);
            scene.add(Kind::Polygon, ink, &arrowhead(base, tip));
        }
        let Some((ink, letter)) = colour.map(|colour| marks(colour, "B")) else {
            scene.add(Kind::Line(1.5), Ink::Grey, &line);
            continue;
        };
        scene.add(Kind::Line(3.0), ink, &line);
        letters.push((at(0.5), ink, letter));
    }
    letters
}

/// Returns a triangle that stands at one point, and points to another.
fn arrowhead((x, y): Point, (far_x, far_y): Point) -> [Point; 3] {
    let (sine, cosine) = (far_y - y).atan2(far_x - x).sin_cos();
    [(8.0, 0.0), (-4.0, 5.0), (-4.0, -5.0)].map(|(along, across)| {
        (x + along * cosine - across * sine, y + along * sine + across * cosine)
    })
}

/// Returns how many edges each vertex is from the nearest of `sources`.
fn distances(around: &[Vec<(usize, Option<Colour>)>], sources: &[usize]) -> Vec<Option<u32>> {
    let mut found = vec![None; around.len()];
    let mut queue: VecDeque<_> = sources.iter().map(|&source| (source, 0)).collect();
    while let Some((vertex, distance)) = queue.pop_front() {
        if found[vertex].is_none() {
            found[vertex] = Some(distance);
            queue.extend(around[vertex].iter().map(|&(other, _)| (other, distance + 1)));
        }
    }
    found
}

/// Places vertices so that their distances are near those in the graph, by stress majorisation.
/// Above a ground, a vertex's height is its distance from it.
fn lay_out(around: &[Vec<(usize, Option<Colour>)>], ground: &[usize]) -> Vec<Point> {
    let count = around.len();
    let apart: Vec<_> = (0..count).map(|vertex| distances(around, &[vertex])).collect();
    let far = apart.iter().flatten().flatten().max().map_or(1, |widest| widest / 2 + 2);
    let heights = distances(around, ground);
    // A spiral, since from a symmetric start vertices can be stuck on top of each other.
    let start = |vertex: usize| {
        let (sine, cosine) = (TAU * vertex as f64 / count as f64).sin_cos();
        let radius = EDGE_LENGTH * (1.0 + vertex as f64 / count as f64);
        (radius * cosine, radius * sine + 1.0)
    };
    let mut points: Vec<Point> = (0..count).map(start).collect();
    let steps = if count > 1 { ROUNDS * count } else { 0 };
    for (step, vertex) in (0..count).cycle().take(steps).enumerate() {
        let ((x, y), mut sum, mut weights) = (points[vertex], (0.0, 0.0), 0.0);
        for other in (0..count).filter(|&other| other != vertex) {
            let wanted = EDGE_LENGTH * f64::from(apart[vertex][other].unwrap_or(far));
            let (dx, dy) = (x - points[other].0, y - points[other].1);
            let (weight, stretch) = (1.0 / (wanted * wanted), wanted / dx.hypot(dy).max(1e-6));
            sum.0 += weight * (points[other].0 + stretch * dx);
            sum.1 += weight * (points[other].1 + stretch * dy);
            weights += weight;
        }
        let height = heights[vertex].map(|height| -0.8 * EDGE_LENGTH * f64::from(height));
        points[vertex] = (sum.0 / weights, height.unwrap_or(sum.1 / weights));
        // Vertices at one height can't pass each other, so for a while each moves to the middle of its
        // neighbours nearer the ground.
        let is_lower = |&&(other, _): &&(usize, _)| heights[other] < heights[vertex];
        let lower = around[vertex].iter().filter(is_lower).map(|&(other, _)| points[other].0);
        if step < steps / 2 && heights[vertex] > Some(1) {
            let middle = lower.clone().sum::<f64>() / lower.count() as f64;
            points[vertex].0 = middle + (points[vertex].0 - middle) / 100.0;
        }
    }
    // A scene holds the origin, so the drawing is moved there.
    let (left, top) =
        (points[0].0, if ground.is_empty() { points[0].1 - 1.0 } else { points[ground[0]].1 });
    points.into_iter().map(|(x, y)| (x - left, y - top)).collect()
}
