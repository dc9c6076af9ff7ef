//! The winning replies behind a comparison. `G >= H` says that Left wins `G - H` moving second.

use onag::{Engine, Form, FormClass, Player};
use onag_lang::Relation;
use rustc_hash::FxHashMap;

use super::page::Page;
use super::question::{Verdict, against_zero};
use crate::{Error, Result};

/// The game `G - H`, with its two parts kept apart.
type Difference = (Form, Form);

/// That a player wins a difference.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Win {
    winner: Player,
    starts: bool,
    game: Difference,
}

pub(super) fn relation(page: &mut Page<'_>, g: Form, asked: Relation, h: Form) -> Result<()> {
    let verdict = Verdict::of(page.engine, g, asked, h)?;
    let (g_name, h_name) = (page.name(g)?, page.name(h)?);
    page.written.conclusion =
        verdict.conclusion(asked, |sign| format!("${g_name} {sign} {h_name}$"));
    Strategy::write(page, (g, h), &verdict)
}

pub(super) fn outcome(page: &mut Page<'_>, g: Form) -> Result<()> {
    let engine = page.engine;
    let (outcome, zero) = (engine.outcome(engine.value(&g)?)?, engine.form(&engine.zero())?);
    let winner = crate::describe::meaning(outcome);
    page.written.conclusion = format!("The outcome of ${}$ is {outcome}: {winner}.", page.name(g)?);
    Strategy::write(page, (g, zero), &Verdict::of(engine, g, against_zero(outcome), zero)?)
}

fn moves(engine: &Engine, (g, h): Difference, player: Player) -> Result<Vec<Difference>> {
    let in_g = engine.form_options(g, player)?.into_iter().map(|option| (option, h));
    let in_h = engine.form_options(h, player.opponent())?.into_iter().map(|option| (g, option));
    Ok(in_g.chain(in_h).collect())
}

/// Returns a winning move of a player who has one, and if possible one that leaves two like parts.
fn winning_move(engine: &Engine, game: Difference, player: Player) -> Result<Difference> {
    let mut moves = moves(engine, game, player)?;
    moves.sort_by_key(|(g, h)| g != h);
    for (g, h) in moves {
        let (less, more) = if player == Player::Left { (h, g) } else { (g, h) };
        if engine.leq(engine.value(&less)?, engine.value(&more)?)? {
            return Ok((g, h));
        }
    }
    Err(Error::new("a won game has no winning move, which is a fault in onag"))
}

struct Strategy<'p, 'e> {
    page: &'p mut Page<'e>,
    /// What each step shows. It grows as earlier steps refer to later ones.
    wins: Vec<Win>,
    numbers: FxHashMap<Win, usize>,
    cut: bool,
}

impl Strategy<'_, '_> {
    fn write(page: &mut Page<'_>, game: Difference, verdict: &Verdict) -> Result<()> {
        let wins = verdict.halves.iter().map(|half| half.winner());
        let wins = wins.map(|(winner, starts)| Win { winner, starts, game });
        let numbers = wins.clone().zip(1..).collect();
        let mut strategy = Strategy { page, wins: wins.collect(), numbers, cut: false };
        while let Some(&win) = strategy.wins.get(strategy.page.written.steps.len()) {
            let step = strategy.step(win)?;
            strategy.page.written.steps.push(step);
        }
        if strategy.cut {
            let note =
                format!("The steps stop at {}; later play is left out.", strategy.wins.len());
            strategy.page.written.notes.push(note);
        }
        Ok(())
    }

    fn name(&mut self, (g, h): Difference) -> Result<String> {
        let (g, h) = (self.page.name(g)?, self.page.name(h)?);
        Ok(match &*h {
            "0" => format!("${g}$"),
            _ if h.starts_with(['-', '+']) => format!("${g} - ({h})$"),
            _ => format!("${g} - {h}$"),
        })
    }

    fn step(&mut self, Win { winner, starts, game }: Win) -> Result<Vec<String>> {
        let (loser, turn) = (winner.opponent(), if starts { "first" } else { "second" });
        let mut lines = vec![format!("{winner} wins {} moving {turn}.", self.name(game)?)];
        if starts {
            lines.push(format!("{winner} moves to {}.", self.reply(game, winner)?));
            return Ok(lines);
        }
        let tries = moves(self.page.engine, game, loser)?;
        if tries.is_empty() {
            lines.push(format!("{loser} has no move."));
        }
        for &after in tries.iter().take(self.page.limit) {
            let (after, reply) = (self.name(after)?, self.reply(after, winner)?);
            lines.push(format!("If {loser} moves to {after}, {winner} moves to {reply}."));
        }
        if let Some(more @ 1..) = tries.len().checked_sub(self.page.limit) {
            lines.push(format!("The replies to {more} more of {loser}'s moves are left out."));
        }
        Ok(lines)
    }

    /// Returns where the winner moves, and why that wins.
    fn reply(&mut self, from: Difference, winner: Player) -> Result<String> {
        let (engine, loser) = (self.page.engine, winner.opponent());
        let game @ (g, h) = winning_move(engine, from, winner)?;
        let (name, win) = (self.name(game)?, Win { winner, starts: false, game });
        let is_number = |form| engine.is_in_class(form, FormClass::CanonicalNumber);
        let why = if g == h && engine.value(&g)? != engine.zero() {
            format!("and then copies {loser}'s moves")
        } else if moves(engine, game, loser)?.is_empty() {
            format!("where {loser} has no move")
        } else if is_number(g)? && is_number(h)? {
            format!(
                "a number that is at {} 0",
                if winner == Player::Left { "least" } else { "most" }
            )
        } else if self.numbers.contains_key(&win) || self.wins.len() < self.page.limit {
            let number = *self.numbers.entry(win).or_insert_with(|| {
                self.wins.push(win);
                self.wins.len()
            });
            format!("and wins by ({number})")
        } else {
            self.cut = true;
            "and wins".into()
        };
        Ok(format!("{name}, {why}"))
    }
}
