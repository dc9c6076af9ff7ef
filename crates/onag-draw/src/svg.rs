//! A scene as SVG. The `svg` crate escapes text and attributes.

use svg::Document;
use svg::node::element::{Circle, Polygon, Polyline, Rectangle, Text};

use crate::label;
use crate::scene::{Ink, Kind, Scene, Shape, rounded};

const MARGIN: f64 = 10.0;
/// How far a line of text stands below its middle. Not every renderer has `dominant-baseline`.
const BASELINE: f64 = 4.0;

pub(crate) fn write(scene: &Scene) -> String {
    let (width, height) = scene.size();
    let (width, height) = ((width + 2.0 * MARGIN).ceil(), (height + 2.0 * MARGIN).ceil());
    let place =
        |&(x, y): &_| (rounded(x - scene.min.0 + MARGIN), rounded(y - scene.min.1 + MARGIN));
    let mut document = Document::new()
        .set("width", width)
        .set("height", height)
        .set("viewBox", (0, 0, width, height))
        .set("font-family", "DejaVu Sans Mono, Menlo, Consolas, monospace")
        .set("font-size", 12)
        .set("text-anchor", "middle")
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"));
    for Shape { kind, ink, points, .. } in &scene.shapes {
        let (ink, (x, y)) = (colour(*ink), place(&points[0]));
        let path: Vec<_> = points.iter().map(place).map(|(x, y)| format!("{x},{y}")).collect();
        let line =
            |path| Polyline::new().set("points", path).set("fill", "none").set("stroke", ink);
        document = match kind {
            Kind::Line(thickness) => document.add(line(path).set("stroke-width", *thickness)),
            Kind::Guide => document.add(line(path).set("stroke-dasharray", "2 4")),
            Kind::Polygon => document.add(Polygon::new().set("points", path).set("fill", ink)),
            Kind::Dot(radius) => document
                .add(Circle::new().set("cx", x).set("cy", y).set("r", *radius).set("fill", ink)),
            Kind::Label(text) => document.add(
                Text::new(label::plain(text))
                    .set("x", x)
                    .set("y", rounded(y + BASELINE))
                    .set("fill", ink),
            ),
        };
    }
    format!("{document}\n")
}

fn colour(ink: Ink) -> &'static str {
    match ink {
        Ink::Black => "black",
        Ink::Grey => "#999999",
        Ink::White => "white",
        Ink::Blue => "#1f5fcc",
        Ink::Red => "#cc2929",
        Ink::Green => "#1a8a3c",
    }
}
