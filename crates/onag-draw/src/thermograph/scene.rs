//! A thermograph to scale, with its slopes at 45 degrees.

use onag::{Player, Rational};

use super::View;
use crate::label;
use crate::scene::{FRACTION, Ink, Kind, LINE, Point, Scene, text_width};

/// How far the mast rises above the highest level, and the axis reaches past the walls.
const REACH: f64 = 32.0;

pub(super) fn draw(view: &View<'_>) -> Scene {
    let (graph, mut scene) = (view.graph, Scene::default());
    let (size, parts) = if view.is_hot() { (160.0, 10) } else { (64.0, 4) };
    let size = f64::max(size, 2.0 * LINE * (view.levels.len() - 1) as f64);
    let y = |t: &Rational| -size * view.scaled(t);
    let point =
        |player, t: &Rational| (size * view.scaled(&(graph.mean() - view.stop(player, t))), y(t));

    // The walls run on a little, to show which way they leave the lowest level.
    let stub = view.extent.checked_div(&parts.into()).expect("not 0");
    let floor = (&view.levels[0] - stub).max((-1).into());
    let walls = Player::BOTH.map(|player| {
        let corners = graph.wall(player).iter().map(|(t, _)| t).filter(|&t| *t > floor);
        let mut wall: Vec<_> = corners.rev().chain([&floor]).map(|t| point(player, t)).collect();
        // This bounds the output, however many corners there are.
        wall.dedup_by(|a, b| a.1 - b.1 < 0.25);
        wall
    });
    let [left, right] = Player::BOTH.map(|player| point(player, &floor).0);
    let (left, right) = (left - REACH, right + REACH);
    let (foot, top) = (y(graph.temperature()), y(graph.temperature()).min(0.0) - REACH);

    // The temperatures have a margin of their own, clear of the other labels.
    let stops =
        stop_labels(view, Player::BOTH.map(|player| point(player, &Rational::ZERO)), y(&floor));
    let mean = view.mean_label();
    let widest = stops.iter().map(|(text, _, (x, _))| x - text_width(text) / 2.0);
    let axis = widest.fold(-text_width(&mean) / 2.0, f64::min).min(left + LINE) - LINE;
    scene.add(Kind::Line(1.0), Ink::Grey, &[(axis, y(&floor)), (axis, top)]);
    scene.label(Ink::Black, (axis, top - LINE * 0.75), &label::math("t"));
    let mut place = f64::INFINITY;
    for t in &view.levels {
        place = y(t).min(place - FRACTION);
        scene.label_before((axis - 14.0, place), &label::math(&label::number(t)));
        scene.add(
            Kind::Line(1.0),
            Ink::Grey,
            &[(axis - 11.0, place), (axis - 3.0, y(t)), (axis, y(t))],
        );
        if *t != Rational::ZERO {
            let bends = graph.wall(Player::Right).iter().any(|(corner, _)| corner == t);
            let corner = point(if bends { Player::Right } else { Player::Left }, t);
            scene.add(Kind::Guide, Ink::Grey, &[(axis, y(t)), corner]);
        }
    }
    scene.add(Kind::Line(1.0), Ink::Black, &[(axis, 0.0), (right, 0.0)]);

    for (player, wall) in Player::BOTH.into_iter().zip(walls).filter(|(_, wall)| wall.len() > 1) {
        scene.add(Kind::Line(2.0), player.into(), &wall);
    }
    scene.add(Kind::Line(2.0), Ink::Black, &[(0.0, foot), (0.0, top + 8.0)]);
    scene.add(Kind::Polygon, Ink::Black, &[(0.0, top), (4.0, top + 10.0), (-4.0, top + 10.0)]);
    scene.add(Kind::Dot(2.5), Ink::Black, &[(0.0, foot)]);
    scene.label(Ink::Black, (0.0, top - LINE * 0.75), &mean);
    for (player, (text, stop, (x, y))) in Player::BOTH.into_iter().zip(stops) {
        scene.add(Kind::Line(0.5), Ink::Grey, &[stop, (x, y - LINE / 2.0)]);
        scene.add(Kind::Dot(2.5), player.into(), &[stop]);
        scene.label(player.into(), (x, y), &label::math(&text));
    }
    scene
}

/// Returns each stop's text, its point, and its label's: underneath, or pushed apart if they
/// would touch. Unless the game is hot, both stops are the mean, which has a label already.
fn stop_labels(view: &View<'_>, stops: [Point; 2], floor: f64) -> Vec<(String, Point, Point)> {
    let middle = (stops[0].0 + stops[1].0) / 2.0;
    let place = |((text, stop), side): ((String, Point), f64)| {
        let distance = (stop.0 - middle).abs().max(text_width(&text) / 2.0 + 6.0);
        (text, stop, (middle + side * distance, floor.max(8.0) + LINE * 0.75))
    };
    let labels = view.stop_labels().into_iter().zip(stops).zip([-1.0, 1.0]);
    labels.filter(|_| view.is_hot()).map(place).collect()
}
