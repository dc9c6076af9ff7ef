//! Regions of the plane, with the curves between them.
//!
//! A position does not say how it was reached. So the first region is drawn outside, and each other
//! inside a loop from the first piece, as if a move had closed it there. A loop's inner side is the
//! first piece of its region.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use onag::Colour;

use super::pieces::marks;
use crate::scene::{Ink, Kind, Point, Scene};

/// The length of a prong on a curve, and the room for its letter.
const PRONG: f64 = 12.0;
const LETTER: f64 = 9.0;
/// The straight lines that make the round part of a loop.
const SEGMENTS: usize = 48;

/// Angles go anticlockwise on the page.
fn towards((x, y): Point, angle: f64, distance: f64) -> Point {
    (x + distance * angle.cos(), y - distance * angle.sin())
}

fn prong(scene: &mut Scene, colour: Colour, from: Point, angle: f64, length: f64) {
    let (ink, letter) = marks(colour, "L");
    scene.add(Kind::Line(3.0), ink, &[from, towards(from, angle, length)]);
    if colour != Colour::Green {
        scene.label(ink, towards(from, angle, length + LETTER), letter);
    }
}

fn radius(prongs: &[Colour]) -> f64 {
    (2.0 * prongs.len() as f64).max(22.0)
}

/// Returns the width of a piece with its letters, and some room around.
fn width(prongs: &[Colour]) -> f64 {
    2.0 * (radius(prongs) + 2.0 * LETTER)
}

/// Draws pieces that no curve has touched, in a row from a point on.
fn row(scene: &mut Scene, pieces: &[&[Colour]], (mut x, y): Point) {
    for prongs in pieces {
        let centre = (x + width(prongs) / 2.0, y);
        for (index, &colour) in prongs.iter().enumerate() {
            prong(scene, colour, centre, TAU * index as f64 / prongs.len() as f64, radius(prongs));
        }
        scene.add(Kind::Dot(4.0), Ink::Black, &[centre]);
        x += width(prongs);
    }
}

/// Draws regions, none of which is empty.
pub(super) fn draw(regions: &[Vec<&[Colour]>]) -> Scene {
    let (mut scene, origin) = (Scene::default(), (0.0, 0.0));
    let (outside, loops) = (&regions[0], &regions[1..]);
    if loops.is_empty() {
        row(&mut scene, outside, origin);
        return scene;
    }
    // Each loop is a circle and its two tangents from the origin, within its own share of the angles.
    let spread = (0.8 * PI / loops.len() as f64).min(PI / 4.0);
    let arc = PI + 2.0 * spread;
    let share = outside[0].len().div_ceil(loops.len()).max(1);
    let mut outer = outside[0].chunks(share);
    for (index, region) in loops.iter().enumerate() {
        let inner: f64 = region[1..].iter().map(|prongs| width(prongs)).sum();
        let crowded = 16.0 * region[0].len().max(share) as f64 / arc;
        let size = (inner / 2.0).max(crowded).max(14.0) + PRONG + 2.0 * LETTER;
        let heading = FRAC_PI_2 + TAU * index as f64 / loops.len() as f64;
        let centre = towards(origin, heading, size / spread.sin());
        let along = |fraction: f64| heading + arc * (fraction - 0.5);
        let round =
            (0..=SEGMENTS).map(|step| towards(centre, along(step as f64 / SEGMENTS as f64), size));
        scene.add(
            Kind::Line(1.5),
            Ink::Black,
            &Vec::from_iter([origin].into_iter().chain(round).chain([origin])),
        );
        // Seen from inside a loop, anticlockwise round the piece is clockwise on the page.
        let sides = [(outer.next().unwrap_or_default(), false), (region[0], true)];
        for (prongs, is_inside) in sides {
            for (place, &colour) in prongs.iter().enumerate() {
                let fraction = (place as f64 + 0.5) / prongs.len() as f64;
                let angle = along(if is_inside { 1.0 - fraction } else { fraction });
                let turn = if is_inside { PI } else { 0.0 };
                prong(&mut scene, colour, towards(centre, angle, size), angle + turn, PRONG);
            }
        }
        row(&mut scene, &region[1..], (centre.0 - inner / 2.0, centre.1));
    }
    scene.add(Kind::Dot(4.0), Ink::Black, &[origin]);
    let beside = (scene.max.0 + LETTER, (scene.min.1 + scene.max.1) / 2.0);
    row(&mut scene, &outside[1..], beside);
    scene
}
