//! The shapes that SVG and TikZ both render. Lengths are CSS pixels, and `y` grows downwards.

use onag::Player;

use crate::label;

pub(crate) type Point = (f64, f64);

/// The height of a line of text.
pub(crate) const LINE: f64 = 16.0;

/// Returns the room that a label needs. Both formats use a fixed-width font, so it is known.
pub(crate) fn text_width(text: &str) -> f64 {
    // TeX spells some of the others wider.
    7.25 * (label::width(text) + text.chars().filter(|c| !c.is_ascii()).count()) as f64
}

/// Rounds a length, so that the output is short and the same on every platform.
pub(crate) fn rounded(length: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    (length * 100.0).round() / 100.0 + 0.0
}

/// A colour.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each is its name")]
pub enum Ink {
    Black,
    Grey,
    White,
    Blue,
    Red,
    Green,
}

impl From<Player> for Ink {
    fn from(player: Player) -> Ink {
        if player == Player::Left { Ink::Blue } else { Ink::Red }
    }
}

/// What is drawn through some points, or at one.
#[derive(Clone, Debug)]
pub enum Kind {
    /// A line of this thickness through the points.
    Line(f64),
    /// A thin, dashed line through the points.
    Guide,
    /// The inside of the points.
    Polygon,
    /// A disc of this radius around the only point.
    Dot(f64),
    /// Text centred on the only point.
    Label(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) kind: Kind,
    pub(crate) ink: Ink,
    pub(crate) points: Vec<Point>,
}

/// Shapes, from back to front, and the corners of a box that holds them and the origin.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub(crate) shapes: Vec<Shape>,
    pub(crate) min: Point,
    pub(crate) max: Point,
}

impl Scene {
    pub(crate) fn add(&mut self, kind: Kind, ink: Ink, points: &[Point]) {
        let (dx, dy) = match &kind {
            Kind::Label(text) => (text_width(text) / 2.0, LINE / 2.0),
            &Kind::Dot(radius) => (radius, radius),
            _ => (0.0, 0.0),
        };
        for &(x, y) in points {
            self.min = (self.min.0.min(x - dx), self.min.1.min(y - dy));
            self.max = (self.max.0.max(x + dx), self.max.1.max(y + dy));
        }
        self.shapes.push(Shape { kind, ink, points: points.into() });
    }

    pub(crate) fn rectangle(&mut self, ink: Ink, (x, y): Point, (width, height): Point) {
        let (right, bottom) = (x + width, y + height);
        self.add(Kind::Polygon, ink, &[(x, y), (right, y), (right, bottom), (x, bottom)]);
    }

    pub(crate) fn label(&mut self, ink: Ink, centre: Point, text: &str) {
        self.add(Kind::Label(text.into()), ink, &[centre]);
    }

    /// Adds a label that ends at a point.
    pub(crate) fn label_before(&mut self, (x, y): Point, text: &str) {
        self.label(Ink::Black, (x - text_width(text) / 2.0, y), text);
    }

    pub(crate) fn caption(&mut self, text: &str) {
        self.label(Ink::Black, ((self.min.0 + self.max.0) / 2.0, self.max.1 + 0.8 * LINE), text);
    }

    pub(crate) fn size(&self) -> Point {
        (self.max.0 - self.min.0, self.max.1 - self.min.1)
    }

    /// Stands scenes on one line, so that their captions are level.
    pub(crate) fn row(scenes: Vec<Scene>) -> Scene {
        let mut row = Scene::default();
        for scene in scenes {
            let left = if row.shapes.is_empty() { 0.0 } else { row.max.0 + 2.0 * LINE };
            let (dx, dy) = (left - scene.min.0, -scene.max.1);
            for Shape { kind, ink, mut points } in scene.shapes {
                points.iter_mut().for_each(|(x, y)| (*x, *y) = (*x + dx, *y + dy));
                row.add(kind, ink, &points);
            }
        }
        row
    }
}
