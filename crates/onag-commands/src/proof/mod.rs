//! Long proofs, whose top is a tree of claims that is kept in a journal and shared out as jobs.
//!
//! A claim is first tried whole, as a job. If it outlasts its time it is split into the claims after
//! each move. The tables keep what the try has found, so little is lost.

mod certificate;
mod journal;
mod question;
mod tree;

use std::path::Path;
use std::time::Duration;

use onag::{Engine, Move, Player, Position, Value};
use rustc_hash::FxHashSet;

pub(crate) use self::certificate::Certificate;
use self::journal::Journal;
pub use self::question::Question;
pub(crate) use self::question::{Asked, ask};
use self::tree::{Claim, Id, Root, Tree};
use crate::{Error, Front, Result};

/// After this many splits in a row, each doubles the time of a job. In a long and narrow game, to
/// split gains nothing.
const SPLITS_IN_A_ROW: u32 = 8;

/// The name of a root, and then those of the moves from it.
pub type Line = Vec<String>;

/// A claim that is open and not split.
#[derive(Clone, Debug)]
pub struct Job {
    /// The claim is that the player to move wins after this.
    pub line: Line,
    /// Whether the proof will most likely need it. Any other is worth only a thread that is idle.
    pub is_needed: bool,
    /// How many times its usual time it should get.
    pub patience: u32,
}

/// Whether a claim holds, or `None` if it has outlasted its time.
pub type Verdict = Option<bool>;

/// What came of a job.
#[derive(Clone, Debug, Default)]
pub struct Finding {
    /// Whether the claim holds, if that was found.
    pub verdict: Verdict,
    /// If not, the places of the moves that may yet win, in the order in which to try them.
    pub open: Option<Vec<usize>>,
}

impl From<bool> for Finding {
    fn from(holds: bool) -> Finding {
        Finding { verdict: Some(holds), open: None }
    }
}

/// Those who do a proof's jobs elsewhere, each by [`settle`].
pub trait Crew {
    /// Starts the first jobs that there is room for, and stops any that is no longer listed. Waits
    /// a moment, and returns those that have ended. `question` is a [`Question`] as text.
    fn work(&mut self, question: &str, jobs: &[Job]) -> Result<Vec<(Line, Finding)>>;
}

/// Does a job of a proof about a position.
pub fn settle(
    engine: &Engine,
    position: &Position,
    line: &[String],
    time: Duration,
) -> Result<Finding> {
    let mut tree = Tree::new(position.clone());
    let id = tree.follow(engine, line)?.ok_or_else(|| Error::new("the game has no such line"))?;
    attempt(engine, tree.claim(id), time)
}

fn attempt(engine: &Engine, claim: &Claim, time: Duration) -> Result<Finding> {
    let Claim { position, player } = claim;
    if let Some(holds) = Engine::within_time(time, || engine.wins_first(position, *player))? {
        return Ok(holds.into());
    }
    // Only these tables know how far the search got.
    let open = claim.moves(engine)?.map(|moves| engine.open_moves(position, &moves));
    Ok(Finding { verdict: None, open: open.transpose()? })
}

pub(crate) struct Proof<'p> {
    engine: &'p Engine,
    question: String,
    tree: Tree,
    journal: Option<Journal>,
    job_time: Duration,
    /// The claims that have been split since one was settled.
    splits: u32,
}

impl<'p> Proof<'p> {
    /// Starts a proof, or takes up the one that is in the journal.
    pub(crate) fn new(
        engine: &'p Engine,
        question: &Question,
        position: &Position,
        path: Option<&Path>,
        job_time: Duration,
    ) -> Result<Proof<'p>> {
        let mut tree = Tree::new(position.clone());
        let mut replay = |line: &[String], mut finding: Finding, moves| {
            let Some(id) = tree.follow(engine, line)? else { return Ok(false) };
            // Another release may list the moves in another order, and then all are open.
            if finding.open.is_some() && moves != Some(tree.claim(id).checksum(engine)?) {
                finding.open = None;
            }
            tree.record(engine, id, &finding).map(|_| true)
        };
        let journal = path.map(|path| Journal::open(path, question, &mut replay)).transpose()?;
        Ok(Proof { engine, question: question.to_string(), tree, journal, job_time, splits: 0 })
    }

    /// Returns whether a player wins the position plus `*nimber` by moving first.
    pub(crate) fn wins(
        &mut self,
        player: Player,
        nimber: u64,
        front: &mut dyn Front,
    ) -> Result<bool> {
        let root = self.tree.root(self.engine, Root { player, nimber })?;
        self.holds(root, root, front)
    }

    /// Asks the engine for a whole answer, unless the proof has shown itself to be hard. A law may
    /// give at once what would take a job for each of countless moves or nimbers.
    fn outright<T>(
        &self,
        front: &mut dyn Front,
        work: impl FnOnce() -> onag::Result<T>,
    ) -> Result<Option<T>> {
        let time = if front.crew().is_some() { Duration::from_secs(1) } else { self.job_time };
        Ok(if self.tree.is_hard { None } else { Engine::within_time(time, work)? })
    }

    /// Finds the nimber whose sum with an impartial position the first player loses.
    pub(crate) fn impartial_value(&mut self, front: &mut dyn Front) -> Result<Value> {
        let (engine, player) = (self.engine, Player::Left);
        if self.tree.losing_nimber().is_none()
            && let Some(value) = self.outright(front, || engine.value(&self.tree.position))?
        {
            if let Some(nimber) = engine.as_nimber(value)?.and_then(|it| it.to_u64()) {
                let root = self.tree.root(engine, Root { player, nimber })?;
                self.record(root, &false.into())?;
            }
            return Ok(value);
        }
        let mut nimber = self.tree.losing_nimber().unwrap_or(0);
        while self.wins(player, nimber, front)? {
            nimber += 1;
        }
        Ok(engine.nimber(nimber)?)
    }

    /// Returns one of a player's winning moves, or all, in the ruleset's order.
    pub(crate) fn winning_moves(
        &mut self,
        player: Player,
        are_all: bool,
        front: &mut dyn Front,
    ) -> Result<Option<Vec<Move>>> {
        let root = self.tree.root(self.engine, Root { player, nimber: 0 })?;
        if !self.holds(root, root, front)? {
            return Ok(Some(vec![]));
        } else if !self.tree.split(self.engine, root)? {
            return Ok(None);
        }
        let (mut replies, mut wins) = (self.tree.replies(root).to_vec(), vec![]);
        let (engine, position) = (self.engine, &self.tree.position);
        let verdicts = Vec::from_iter(replies.iter().map(|&reply| self.tree.verdict(reply)));
        let find = || crate::solve::winning_moves(engine, position, player, are_all);
        if (if are_all { verdicts.contains(&None) } else { !verdicts.contains(&Some(false)) })
            && let Some(found) = self.outright(front, find)?
        {
            let found = FxHashSet::from_iter(found.into_iter().map(|each| each.result));
            let (winning, others): (Vec<Id>, Vec<Id>) = replies
                .iter()
                .partition(|&&reply| found.contains(&self.tree.claim(reply).position));
            // A law may spell a result otherwise than the list of moves does.
            let met = FxHashSet::from_iter(winning.iter().map(|&it| &self.tree.claim(it).position));
            let are_others_known = are_all && met.len() == found.len();
            for (replies, holds) in [(winning, false), (others, true)] {
                for reply in replies.into_iter().filter(|_| are_others_known || !holds) {
                    self.record(reply, &holds.into())?;
                }
            }
        }
        replies.sort_by_key(|&reply| self.tree.verdict(reply) != Some(false));
        for reply in replies {
            if (are_all || wins.is_empty()) && !self.holds(reply, root, front)? {
                wins.push(reply);
            }
        }
        wins.sort_unstable();
        Ok(Some(wins.into_iter().filter_map(|reply| self.tree.last_move(reply).cloned()).collect()))
    }

    fn holds(&mut self, id: Id, root: Id, front: &mut dyn Front) -> Result<bool> {
        loop {
            if let Some(holds) = self.tree.verdict(id) {
                return Ok(holds);
            }
            self.engine.check_limits()?;
            if let replies @ [_, ..] = self.tree.replies(root) {
                let settled = replies.iter().filter(|&&it| self.tree.verdict(it).is_some());
                front.progress(settled.count() as u64, Some(replies.len() as u64));
            }
            let open = self.tree.open(id);
            let patience = |id| match self.tree.is_whole(id) {
                true => u32::MAX,
                false => 1 << self.splits.saturating_sub(SPLITS_IN_A_ROW).min(30),
            };
            let Some(crew) = front.crew() else {
                let (next, _) = open[0];
                let time = self.job_time.saturating_mul(patience(next));
                let finding = attempt(self.engine, self.tree.claim(next), time)?;
                self.record(next, &finding)?;
                continue;
            };
            let job = |&(id, is_needed)| Job {
                line: self.tree.line(id),
                is_needed,
                patience: patience(id),
            };
            for (line, finding) in
                crew.work(&self.question, &Vec::from_iter(open.iter().map(job)))?
            {
                if let Some(id) = self.tree.follow(self.engine, &line)? {
                    self.record(id, &finding)?;
                }
            }
        }
    }

    fn record(&mut self, id: Id, finding: &Finding) -> Result<()> {
        self.splits = if finding.verdict.is_some() { 0 } else { self.splits + 1 };
        match (self.tree.record(self.engine, id, finding)?, &mut self.journal) {
            (true, Some(journal)) => {
                let moves =
                    finding.open.as_ref().map(|_| self.tree.claim(id).checksum(self.engine));
                journal.append(self.tree.line(id), finding, moves.transpose()?)
            }
            _ => Ok(()),
        }
    }
}
