//! Several thermographs on one pair of axes.

use onag::{Error, Player, Rational, Result, Thermograph};

use crate::scene::{FRACTION, Ink, Kind, LINE, Scene, text_width};
use crate::{Drawing, label};

/// An ink and a thickness for each. They differ in black and white too.
const STROKES: [(Ink, f64); 6] = [
    (Ink::Blue, 2.0),
    (Ink::Red, 2.0),
    (Ink::Green, 3.0),
    (Ink::Black, 0.75),
    (Ink::Grey, 1.5),
    (Ink::Red, 0.75),
];
/// The most pixels across the walls, and how far masts and axes reach past them.
const SIZE: f64 = 320.0;
const REACH: f64 = 20.0;
const NAME_LIMIT: usize = 48;

pub(crate) fn draw(graphs: &[(String, Thermograph)], labels: &[String]) -> Result<Drawing> {
    if graphs.is_empty() || graphs.len() > STROKES.len() {
        let message = format!("from 1 to {} thermographs can share axes", STROKES.len());
        return Err(Error::Undefined(message));
    }
    let alone = |(index, (name, graph)): (usize, &(String, _))| {
        super::draw(graph).caption(labels.get(index).unwrap_or(name))
    };
    Ok(Drawing {
        scene: scene(graphs, labels),
        ..Drawing::row(graphs.iter().enumerate().map(alone))
    })
}

fn scene(named: &[(String, Thermograph)], labels: &[String]) -> Scene {
    let (zero, graphs) = (&Rational::ZERO, || named.iter().map(|(_, graph)| graph));
    // A game that is not hot has walls only below 0.
    let floor = &Rational::from(-i32::from(graphs().any(|graph| graph.temperature() <= zero)));
    let stop = |graph: &Thermograph, player, t: &Rational| {
        graph.stop_at(player, t).expect("nothing below -1 is shown")
    };
    let (mut top, mut least, mut most) =
        (zero, named[0].1.mean().clone(), named[0].1.mean().clone());
    for graph in graphs() {
        top = top.max(graph.temperature());
        least = least.min(stop(graph, Player::Right, floor));
        most = most.max(stop(graph, Player::Left, floor));
    }
    // Slopes are at 45 degrees, unless that would leave the figure too flat to read.
    let height = top - floor;
    let across = (&most - least).max(&height + &height);
    let up = across.clone().min(height * Rational::from(3));
    let scaled = |length: Rational, extent| {
        SIZE * length.checked_div(extent).expect("the extent is positive").to_f64()
    };
    let x = |value: &Rational| scaled(&most - value, &across);
    let y = |t: &Rational| -scaled(t - floor, &up);

    let (mut scene, axis, summit) = (Scene::default(), -REACH, y(top) - 1.5 * REACH);
    let right = graphs().map(|graph| x(&stop(graph, Player::Right, floor))).fold(0.0, f64::max);
    scene.add(Kind::Line(1.0), Ink::Black, &[(axis, summit), (axis, 0.0), (right + REACH, 0.0)]);
    scene.label(Ink::Black, (axis, summit - LINE * 0.75), &label::math("t"));
    // A mark that would touch an earlier one is left out.
    let mut levels: Vec<f64> = Vec::new();
    for t in [zero, floor].into_iter().chain(graphs().map(Thermograph::temperature)) {
        if levels.iter().all(|level| (level - y(t)).abs() >= FRACTION) {
            levels.push(y(t));
            scene.label_before((axis - 6.0, y(t)), &label::math(&label::number(t)));
            scene.add(Kind::Guide, Ink::Grey, &[(axis - 3.0, y(t)), (right + REACH, y(t))]);
        }
    }
    let stops = graphs().flat_map(|graph| Player::BOTH.map(|player| stop(graph, player, zero)));
    let mut marks: Vec<(f64, f64)> = Vec::new();
    for value in graphs().map(|graph| graph.mean().clone()).chain(stops) {
        let (text, x) = (label::math(&label::number(&value)), x(&value));
        let half = text_width(&text) / 2.0 + 2.0;
        if marks.iter().all(|(other, reach)| (other - x).abs() >= half + reach) {
            marks.push((x, half));
            scene.add(Kind::Line(1.0), Ink::Black, &[(x, 0.0), (x, 4.0)]);
            scene.label(Ink::Black, (x, LINE), &text);
        }
    }

    for (index, ((name, graph), (ink, thickness))) in named.iter().zip(STROKES).enumerate() {
        let (mast, foot) = (x(graph.mean()), y(graph.temperature()));
        // Masts end at different heights, so that one does not hide another.
        let tip = (mast, summit + 4.0 * index as f64);
        for player in Player::BOTH {
            let corners = graph.wall(player).iter().map(|(t, _)| t).filter(|&t| t > floor);
            let corners = corners.rev().chain([floor]).map(|t| (x(&stop(graph, player, t)), y(t)));
            let mut wall =
                Vec::from_iter([player.pick(tip, (mast, foot))].into_iter().chain(corners));
            // This bounds the output, however many corners there are.
            wall.dedup_by(|a, b| a.1 - b.1 < 0.25);
            if wall.len() > 1 {
                scene.add(Kind::Line(thickness), ink, &wall);
            }
        }
        scene.add(Kind::Dot(2.5), Ink::Black, &[(mast, foot)]);
        let name = match labels.get(index) {
            Some(words) => label::clean(words, NAME_LIMIT),
            None => label::math(&label::clean(name, NAME_LIMIT)),
        };
        let line = (2.75 + 1.2 * index as f64) * LINE;
        scene.add(Kind::Line(thickness), ink, &[(axis, line), (axis + 32.0, line)]);
        scene.label_after(Ink::Black, (axis + 40.0, line), &name);
    }
    scene
}
