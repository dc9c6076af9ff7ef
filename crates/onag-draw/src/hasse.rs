//! The order among values, as a Hasse diagram.

use std::cmp::Reverse;
use std::collections::HashSet;

use onag::{Engine, Error, Result, Value};

use crate::layers::Layers;
use crate::scene::{Ink, Kind, LINE, Point, Scene, text_width};
use crate::{Drawing, label, terminal};

/// The most values that are drawn, and the most layers that all edges together may span.
const MAX_VALUES: usize = 2000;
const MAX_SPAN: usize = 200_000;
/// The most columns in a label.
const LABEL_LIMIT: usize = 48;
/// Half the height of a label's room, and the least distance between two layers.
const HALF: f64 = 0.6 * LINE;
const RISE: f64 = 4.0 * LINE;

fn refusal() -> Error {
    Error::SizeLimit(format!(
        "a Hasse diagram may have at most {MAX_VALUES} values, and edges that span {MAX_SPAN} \
         layers in all"
    ))
}

pub(crate) fn draw(engine: &Engine, values: &[Value]) -> Result<Drawing> {
    let mut seen = HashSet::new();
    let values: Vec<Value> = values.iter().copied().filter(|&value| seen.insert(value)).collect();
    if values.len() > MAX_VALUES {
        return Err(refusal());
    }
    let table = engine.order_table(&values)?;
    // A value has more at or above it than any value above it has.
    let mut rising: Vec<usize> = (0..values.len()).collect();
    rising.sort_by_cached_key(|&index| Reverse(table.at_least(index).count()));
    let covers =
        rising.into_iter().flat_map(|lower| table.covers(lower).map(move |upper| [lower, upper]));
    let name = |&value| match engine.text(value) {
        Err(Error::TextLimit(_)) => Ok("{…}".into()),
        text => text,
    };
    of_covers(&values.iter().map(name).collect::<Result<Vec<String>>>()?, &Vec::from_iter(covers))
}

pub(crate) fn of_covers(names: &[String], covers: &[[usize; 2]]) -> Result<Drawing> {
    let no_order =
        || Error::Undefined("these covers are not those of an order on the names".into());
    let (mut ranks, mut is_settled) = (vec![0; names.len()], false);
    if names.len() > MAX_VALUES {
        return Err(refusal());
    } else if covers.iter().flatten().any(|&place| place >= names.len()) {
        return Err(no_order());
    }
    while !std::mem::replace(&mut is_settled, true) {
        for &[lower, upper] in covers {
            if ranks[lower] == names.len() {
                return Err(no_order());
            } else if ranks[upper] <= ranks[lower] {
                (ranks[upper], is_settled) = (ranks[lower] + 1, false);
            }
        }
    }
    let edges = Vec::from_iter(covers.iter().map(|&[lower, upper]| (upper, lower)));
    if edges.iter().map(|&(upper, lower)| ranks[upper] - ranks[lower]).sum::<usize>() > MAX_SPAN {
        return Err(refusal());
    }
    let names = Vec::from_iter(names.iter().map(|name| label::clean(name, LABEL_LIMIT)));
    let widths: Vec<f64> = names.iter().map(|name| text_width(name) + LINE).collect();
    let layers = Layers::new(&ranks, &widths, edges);

    // In a wide diagram the edges would lie too flat to follow.
    let reach = (0..names.len()).map(|slot| layers.x(slot).abs()).fold(0.0, f64::max);
    let rise = RISE.max(reach / 24.0);
    let place = |slot: usize| (layers.x(slot), -rise * layers.rank(slot) as f64);
    let mut scene = Scene::default();
    for path in &layers.paths {
        let points = path.iter().map(|&slot| place(slot));
        let points: Vec<Point> = points.flat_map(|(x, y)| [(x, y - HALF), (x, y + HALF)]).collect();
        scene.add(Kind::Line(1.0), Ink::Grey, &points[1..points.len() - 1]);
    }
    for (index, name) in names.iter().enumerate() {
        scene.label(Ink::Black, place(index), &label::math(name));
    }

    let mut lines = Vec::new();
    for rank in (0..ranks.iter().max().map_or(0, |top| top + 1)).rev() {
        let layer = names.iter().zip(&ranks).filter(|&(_, &own)| own == rank);
        let layer: Vec<&str> = layer.map(|(name, _)| &**name).collect();
        let line = format!("layer {rank}: {}", layer.join("  "));
        lines.extend(terminal::wrap(&line).into_iter().map(String::from));
    }
    Ok(Drawing { scene, lines })
}
