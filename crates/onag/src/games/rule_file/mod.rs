//! Rule files: from text to a game.

pub(super) mod graph;
mod links;
mod packing;
mod parse;
mod patterns;
mod rewrite;
mod runs;
pub(super) mod scoring;
mod strips;

use std::sync::Arc;

use crate::board::{Description, Tuning};
use crate::{GridRules, Player, Result};

pub(crate) fn rules(text: &str) -> Result<GridRules> {
    let parse::File { name, letters, rewrites, plain_rules } = parse::parse(text)?;
    let description = Description {
        letters,
        start: Description::EMPTY_BOARD,
        symmetries: rewrites.symmetries(),
        play_ends: rewrites.play_ends(),
        is_impartial: rewrites.is_impartial(),
        blocks: rewrites.blocks(),
        plays_out_strips: rewrites.never_reads_free(),
        strips: Some(Arc::new(strips::Strips::new(&rewrites))),
        source: text.into(),
        plain_rules,
        ..Description::default()
    };
    if !rewrites.is_packing() {
        // Where strips fall apart, the values of their parts are complex, and so dear as targets.
        let least_tested = if description.plays_out_strips { 16 } else { 0 };
        let description =
            Description { tuning: Tuning { least_tested, ..Tuning::default() }, ..description };
        return Ok(GridRules::compiled(&name, description, patterns::Compiler(rewrites)));
    }
    let mut tuning = Tuning { least_tried_as_number: 22, least_cut: 10, ..Tuning::default() };
    if Player::BOTH.iter().all(|&player| packing::cut_direction(&rewrites, player).is_some()) {
        tuning = Tuning { least_tried_as_switch: 36, least_banded: 26, ..tuning };
    }
    Ok(GridRules::compiled(
        &name,
        Description { tuning, ..description },
        packing::Compiler(rewrites),
    ))
}
