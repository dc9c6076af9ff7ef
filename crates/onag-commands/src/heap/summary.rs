//! What is known of a nim sequence.

use std::collections::BTreeSet;
use std::ops::Range;

use onag::Engine;
use onag::impartial::{NimSequence, Period};
use serde::{Serialize, Serializer};

use super::too_large;
use crate::{Block, Output, Report, Result};

/// How many values are listed, and how many with `--full`.
pub(super) const SHOWN: usize = 100;
pub(super) const MAX_SHOWN: u64 = 10_000_000;
/// The columns of a whole line.
const WIDTH: usize = 80;

/// A number that JSON has as text, since it may not fit a double.
#[derive(Clone, Copy)]
pub(super) struct Whole(pub(super) u64);

impl Serialize for Whole {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

#[derive(Serialize)]
pub(super) struct Summary {
    rules: String,
    /// The heaps to list. All else is about every heap up to the last of these.
    from: Whole,
    to: Whole,
    /// The values of the first of them.
    pub(super) values: Vec<Whole>,
    largest: Largest,
    sparse_space: Option<SparseSpace>,
    #[serde(flatten)]
    law: Law,
}

#[derive(Serialize)]
struct Largest {
    value: Whole,
    heap: Whole,
}

#[derive(Serialize)]
struct SparseSpace {
    mask: Whole,
    odd_when: Option<Whole>,
    /// The last heap that was searched for rare values.
    to: Whole,
    rare_heaps: Vec<Whole>,
    #[serde(skip)]
    rare_values: BTreeSet<u64>,
}

#[derive(Serialize)]
pub(super) struct Law {
    period: Option<Whole>,
    saltus: Option<Whole>,
    preperiod: Option<Whole>,
    #[serde(skip)]
    last: u64,
    #[serde(skip)]
    has_theorem: bool,
}

impl Law {
    pub(super) fn of(sequence: &NimSequence, last: u64) -> Law {
        let part = |part: fn(Period) -> u64| sequence.period().map(part).map(Whole);
        let (period, saltus) = (part(|law| law.period), part(|law| law.saltus));
        let has_theorem = sequence.rules().has_periodicity_theorem();
        Law { period, saltus, preperiod: part(|law| law.preperiod), last, has_theorem }
    }
}

impl Report for Law {
    fn show(&self, out: &mut Output<'_>) {
        if !self.has_theorem {
            out.say("Period", "not sought, since no theorem proves one under such a code");
        } else if self.period.is_none() {
            out.say("Period", &format!("none found up to {}", self.last));
        }
        let saltus = self.saltus.filter(|saltus| saltus.0 > 0);
        let parts = [("Period", self.period), ("Saltus", saltus), ("Preperiod", self.preperiod)];
        for (label, part) in parts {
            part.inspect(|part| out.say(label, &part.0.to_string()));
        }
    }
}

impl Summary {
    /// Returns all but the values.
    pub(super) fn new(engine: &Engine, sequence: &NimSequence, heaps: Range<u64>) -> Result<Self> {
        // A periodic sequence shows nothing new after a few laps.
        let enough = |law: Period| (2 * (law.preperiod + law.period)).max(1 << 16);
        let surveyed = sequence.period().map_or(heaps.end, |law| heaps.end.min(enough(law)));
        let (heap, value) = sequence.largest(heaps.end).ok_or_else(too_large)?;
        let sparse_space = sequence.sparse_space(engine, surveyed)?.map(|space| SparseSpace {
            mask: Whole(space.mask),
            odd_when: space.odd_when.map(Whole),
            to: Whole(surveyed - 1),
            rare_values: space.rare_heaps.iter().filter_map(|&heap| sequence.get(heap)).collect(),
            rare_heaps: space.rare_heaps.into_iter().map(Whole).collect(),
        });
        Ok(Summary {
            rules: sequence.rules().to_string(),
            from: Whole(heaps.start),
            to: Whole(heaps.end - 1),
            values: vec![],
            largest: Largest { value: Whole(value), heap: Whole(heap) },
            sparse_space,
            law: Law::of(sequence, heaps.end - 1),
        })
    }

    pub(super) fn rare_heaps(&self) -> Vec<u64> {
        self.sparse_space.iter().flat_map(|space| &space.rare_heaps).map(|heap| heap.0).collect()
    }
}

impl Report for Summary {
    fn show(&self, out: &mut Output<'_>) {
        let (Whole(from), Whole(to), Largest { value, heap }) = (self.from, self.to, &self.largest);
        out.say("Rules", &self.rules);
        out.say("Heaps", &format!("0 to {to}"));
        if from > 0 {
            out.say("Listed from", &format!("heap {from}"));
        }
        let mut values = self.values.iter().map(|value| value.0.to_string());
        out.say("Values", &wrapped(&mut values, to - from + 1));
        out.say("Largest value", &format!("{}, first at heap {}", value.0, heap.0));
        if let Some(SparseSpace { mask, odd_when, to, rare_heaps, rare_values }) =
            &self.sparse_space
        {
            let rule = match odd_when {
                None => "",
                Some(Whole(0)) => "; odd, at even heaps",
                Some(_) => "; odd, at odd heaps",
            };
            let rule = format!("rare values have an even count of ones in {:#b}{rule}", mask.0);
            out.say("Sparse space", &rule);
            let shown = if out.settings.full { usize::MAX } else { SHOWN };
            let mut rare = rare_values.iter().take(shown).map(u64::to_string);
            out.say("Rare values", &wrapped(&mut rare, rare_values.len() as u64));
            let latest = rare_heaps.last().map(|heap| format!(", the last at {}", heap.0));
            let (count, latest) = (rare_heaps.len(), latest.unwrap_or_default());
            out.say("Rare heaps", &format!("{count} up to heap {}{latest}", to.0));
        }
        self.law.show(out);
    }
}

/// Returns the first of `count` items, on lines that fit beside a label.
pub(super) fn wrapped(items: &mut dyn ExactSizeIterator<Item = String>, count: u64) -> String {
    let ending = match count {
        0 => Some("none".to_string()),
        _ => ((items.len() as u64) < count).then(|| "…".into()),
    };
    let (mut text, mut column) = (String::new(), 0);
    for word in items.chain(ending) {
        let width = word.chars().count();
        if Block::MARGIN + column + 1 + width > WIDTH {
            text.push('\n');
            column = 0;
        } else if column > 0 {
            text.push(' ');
            column += 1;
        }
        text += &word;
        column += width;
    }
    text
}
