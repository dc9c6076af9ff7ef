//! Thermographs: which part is shown, and which temperatures are marked.

mod scene;
pub(crate) mod shared;
mod text;

use std::collections::BTreeSet;

use onag::{Player, Rational, Thermograph};

use crate::{Drawing, label};

/// The most temperatures that are marked.
const MAX_LEVELS: usize = 12;

struct View<'a> {
    graph: &'a Thermograph,
    /// The marked temperatures, rising. They include 0 and the foot of the mast.
    levels: Vec<Rational>,
    /// The range of the levels, which is positive and sets the scale.
    extent: Rational,
}

pub(crate) fn draw(graph: &Thermograph) -> Drawing {
    let (zero, foot) = (&Rational::ZERO, graph.temperature());
    let corners = corner_temperatures(graph);
    // A tepid game has nothing to show but the last stretch of its walls below 0.
    let below = corners.range::<&Rational, _>(..zero).next_back().filter(|_| foot == zero);
    let above = corners.range::<&Rational, _>(zero..);
    let all =
        Vec::from_iter(above.chain(below).copied().chain([zero, foot]).collect::<BTreeSet<_>>());
    let count = all.len().min(MAX_LEVELS);
    let levels: Vec<_> =
        (0..count).map(|i| all[i * (all.len() - 1) / (count - 1)].clone()).collect();
    let view = View { graph, extent: &levels[count - 1] - &levels[0], levels };
    let drawing = Drawing { scene: scene::draw(&view), lines: text::draw(&view) };
    if count == all.len() {
        return drawing;
    }
    drawing.caption(&format!("({count} of {} corner temperatures are marked)", all.len()))
}

fn corner_temperatures(graph: &Thermograph) -> BTreeSet<&Rational> {
    Player::BOTH.into_iter().flat_map(|player| graph.wall(player)).map(|(t, _)| t).collect()
}

impl View<'_> {
    fn is_hot(&self) -> bool {
        *self.graph.temperature() > Rational::ZERO
    }

    /// Returns a length as a part of the extent. Only that is sure to fit an `f64`.
    fn scaled(&self, length: &Rational) -> f64 {
        length.checked_div(&self.extent).expect("the extent is positive").to_f64()
    }

    fn stop(&self, player: Player, t: &Rational) -> Rational {
        self.graph.stop_at(player, t).expect("nothing below -1 is shown")
    }

    fn stop_labels(&self) -> [String; 2] {
        Player::BOTH.map(|player| label::number(&self.stop(player, &Rational::ZERO)))
    }

    fn mean_label(&self) -> String {
        format!("mean {}", label::math(&label::number(self.graph.mean())))
    }
}
