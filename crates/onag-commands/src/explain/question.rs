//! The verdict on a comparison.

use std::cmp::Ordering;

use onag::{Engine, Form, Outcome, Player};

use onag_lang::Relation::{self, *};

use crate::Result;

/// One half of a comparison of `G` with `H`: whether `G - H` is at least 0 for this player, who
/// then wins it moving second.
#[derive(Clone, Copy)]
pub(super) struct Half {
    pub(super) player: Player,
    pub(super) holds: bool,
}

/// A relation that is true, and the halves that make it so.
pub(super) struct Verdict {
    pub(super) relation: Relation,
    pub(super) halves: Vec<Half>,
}

impl Verdict {
    /// Returns `asked` if it is true, and otherwise a relation that contradicts it.
    pub(super) fn of(engine: &Engine, g: Form, asked: Relation, h: Form) -> Result<Verdict> {
        Ok(Verdict::given(engine.compare(engine.value(&g)?, engine.value(&h)?)?, asked))
    }

    /// Says whether what was asked is true. `claim` writes the games with a relation between them.
    pub(super) fn conclusion(&self, asked: Relation, claim: impl Fn(&str) -> String) -> String {
        let [found, claim] = [self.relation, asked].map(|relation| claim(symbol(relation)));
        match self.relation == asked {
            true => format!("{claim} is true."),
            false => format!("{claim} is false, since {found}."),
        }
    }

    /// Does what [`of`](Self::of) does, given how the games compare.
    pub(super) fn given(order: Option<Ordering>, asked: Relation) -> Verdict {
        let above = Half { player: Player::Left, holds: order.is_some_and(Ordering::is_ge) };
        let below = Half { player: Player::Right, holds: order.is_some_and(Ordering::is_le) };
        let (wanted_above, wanted_below) = match asked {
            AtLeast => (Some(true), None),
            LessOrConfused => (Some(false), None),
            AtMost => (None, Some(true)),
            GreaterOrConfused => (None, Some(false)),
            Greater => (Some(true), Some(false)),
            Less => (Some(false), Some(true)),
            Confused => (Some(false), Some(false)),
            Equal | Unequal => (Some(true), Some(true)),
        };
        let wanted = [(above, wanted_above), (below, wanted_below)].into_iter();
        let wanted = wanted.filter_map(|(half, wanted)| Some((half, wanted?)));
        match wanted.clone().find(|(half, wanted)| half.holds != *wanted) {
            None => Verdict {
                relation: if asked == Unequal { Equal } else { asked },
                halves: wanted.map(|(half, _)| half).collect(),
            },
            Some((half, _)) => Verdict {
                relation: match (half.player, half.holds) {
                    _ if matches!(asked, Equal | Unequal) => Unequal,
                    (Player::Left, true) => AtLeast,
                    (Player::Left, false) => LessOrConfused,
                    (Player::Right, true) => AtMost,
                    (Player::Right, false) => GreaterOrConfused,
                },
                halves: vec![half],
            },
        }
    }
}

impl Half {
    /// Returns who wins `G - H`, and whether they start.
    pub(super) fn winner(self) -> (Player, bool) {
        (self.player.swapped_if(!self.holds), !self.holds)
    }
}

/// Returns how a game with this outcome compares with 0.
pub(super) fn against_zero(outcome: Outcome) -> Relation {
    match outcome {
        Outcome::Left => Greater,
        Outcome::Right => Less,
        Outcome::Next => Confused,
        Outcome::Previous => Equal,
    }
}

pub(super) fn symbol(relation: Relation) -> &'static str {
    match relation {
        Equal => "==",
        Unequal => "!=",
        AtMost => "<=",
        AtLeast => ">=",
        Less => "<",
        Greater => ">",
        Confused => "<>",
        LessOrConfused => "<|",
        GreaterOrConfused => "|>",
    }
}
