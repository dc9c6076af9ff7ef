//! The shapes that SVG and TikZ both render. Lengths are CSS pixels, and `y` grows downwards.

use onag::Player;

use crate::label;

pub(crate) type Point = (f64, f64);

/// The height of a line of text.
pub(crate) const LINE: f64 = 16.0;
/// That of a line which may hold a stacked fraction.
pub(crate) const FRACTION: f64 = 18.0;

/// The room between scenes in a row.
const GAP: f64 = 2.0 * LINE;
/// The room on a page: that of the class `article` at 10 points, less an indent and a caption.
pub(crate) const PAGE: Point = (420.0, 660.0);

/// Returns the room that a label needs in SVG's fixed-width font. TeX's is about the same.
pub(crate) fn text_width(text: &str) -> f64 {
    let text = &label::plain(text);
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
    /// The point of a label that TeX must keep in place, since its width there is not known: -1 for
    /// its start, 0 for its middle and 1 for its end.
    pub(crate) anchor: i8,
}

/// Shapes, from back to front, and the corners of a box that holds them and the origin.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub(crate) shapes: Vec<Shape>,
    pub(crate) min: Point,
    pub(crate) max: Point,
    /// The same figure laid out for a page, if this layout is too wide for one.
    pub(crate) for_page: Option<Box<Scene>>,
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
        self.shapes.push(Shape { kind, ink, points: points.into(), anchor: 0 });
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
        self.anchor(1);
    }

    /// Adds a label that starts at a point.
    pub(crate) fn label_after(&mut self, ink: Ink, (x, y): Point, text: &str) {
        self.label(ink, (x + text_width(text) / 2.0, y), text);
        self.anchor(-1);
    }

    fn anchor(&mut self, anchor: i8) {
        self.shapes.last_mut().expect("a shape was just added").anchor = anchor;
    }

    pub(crate) fn caption(&mut self, text: &str) {
        self.for_page.iter_mut().for_each(|scene| scene.caption(text));
        self.label(Ink::Black, ((self.min.0 + self.max.0) / 2.0, self.max.1 + 0.8 * LINE), text);
    }

    pub(crate) fn size(&self) -> Point {
        (self.max.0 - self.min.0, self.max.1 - self.min.1)
    }

    /// Returns about how far it must shrink to fit a page.
    fn fit(&self) -> f64 {
        let (width, height) = self.size();
        (PAGE.0 / width).min(PAGE.1 / height).min(1.0)
    }

    /// Takes a second layout for pages, if this one must shrink much and the other less.
    pub(crate) fn or_for_page(mut self, other: impl FnOnce() -> Scene) -> Scene {
        let fit = self.fit();
        self.for_page = (fit < 0.75).then(other).filter(|other| other.fit() > fit).map(Box::new);
        self
    }

    pub(crate) fn on_page(&self) -> &Scene {
        self.for_page.as_deref().unwrap_or(self)
    }

    fn insert(&mut self, other: &Scene, (dx, dy): Point) {
        for Shape { kind, ink, points, anchor } in &other.shapes {
            let points = Vec::from_iter(points.iter().map(|(x, y)| (x + dx, y + dy)));
            self.add(kind.clone(), *ink, &points);
            self.anchor(*anchor);
        }
    }

    /// Adds a scene on the right. They stand on one line, so that their captions are level.
    fn append(&mut self, other: &Scene) {
        let left = if self.shapes.is_empty() { 0.0 } else { self.max.0 + GAP };
        self.insert(other, (left - other.min.0, -other.max.1));
    }

    /// Puts scenes side by side. On a page, those that would pass its edge move underneath.
    pub(crate) fn row(scenes: &[Scene]) -> Scene {
        let mut row = Scene::default();
        scenes.iter().for_each(|scene| row.append(scene));
        row.or_for_page(|| {
            let mut lines: Vec<Scene> = Vec::new();
            for scene in scenes.iter().map(Scene::on_page) {
                if lines.last().is_none_or(|line| line.max.0 + GAP + scene.size().0 > PAGE.0) {
                    lines.push(Scene::default());
                }
                lines.last_mut().expect("there is a line").append(scene);
            }
            let mut page = Scene::default();
            for line in &lines {
                let top = if page.shapes.is_empty() { 0.0 } else { page.max.1 + LINE };
                page.insert(line, (-line.max.0 / 2.0, top - line.min.1));
            }
            page
        })
    }
}
