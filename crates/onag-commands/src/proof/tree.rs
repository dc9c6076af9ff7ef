//! The claims at the top of a proof. One holds just if one of its replies does not.

use std::fmt;

use onag::{Engine, Move, Player, Position};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Finding, Line, Verdict};
use crate::describe::move_name;
use crate::{Error, Result};

pub(super) type Id = usize;

/// That the player wins the position by moving first.
pub(super) struct Claim {
    pub(super) position: Position,
    pub(super) player: Player,
}

impl Claim {
    /// Returns the player's moves, unless they are too many or not known.
    pub(super) fn moves(&self, engine: &Engine) -> Result<Option<Vec<Move>>> {
        match engine.moves(&self.position, self.player) {
            Err(onag::Error::SizeLimit(_) | onag::Error::Undefined(_)) => Ok(None),
            moves => Ok(Some(moves?)),
        }
    }

    /// Returns the CRC-32 of the moves' names in their order, each with a line feed after it.
    pub(super) fn checksum(&self, engine: &Engine) -> Result<u32> {
        let mut checksum = crc32fast::Hasher::new();
        for each in self.moves(engine)?.unwrap_or_default() {
            checksum.update(format!("{}\n", move_name(&self.position, &each)).as_bytes());
        }
        Ok(checksum.finalize())
    }
}

/// The claim about the proof's own position, plus a nimber.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Root {
    pub(super) player: Player,
    pub(super) nimber: u64,
}

impl fmt::Display for Root {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}*{}", self.player.pick("L", "R"), self.nimber)
    }
}

impl Root {
    fn parse(name: &str) -> Option<Root> {
        let (player, nimber) = name.split_once('*')?;
        let player = Player::BOTH.into_iter().find(|each| each.pick("L", "R") == player)?;
        Some(Root { player, nimber: nimber.parse().ok()? })
    }
}

enum Replies {
    Unlisted,
    /// The most promising move is first.
    Listed(Vec<Id>),
    /// The moves are too many, or not known.
    Unlistable,
}

struct Node {
    claim: Claim,
    name: String,
    /// The claim that it is a reply to, and the move between.
    parent: Option<(Id, Move)>,
    replies: Replies,
    verdict: Verdict,
}

/// The replies to a claim have their ids in the ruleset's order of moves.
pub(super) struct Tree {
    pub(super) position: Position,
    nodes: Vec<Node>,
    roots: FxHashMap<Root, Id>,
    /// Whether any job has outlasted its time.
    pub(super) is_hard: bool,
}

impl Tree {
    pub(super) fn new(position: Position) -> Tree {
        Tree { position, nodes: vec![], roots: FxHashMap::default(), is_hard: false }
    }

    fn add(&mut self, claim: Claim, name: String, parent: Option<(Id, Move)>) -> Id {
        self.nodes.push(Node { claim, name, parent, replies: Replies::Unlisted, verdict: None });
        self.nodes.len() - 1
    }

    pub(super) fn root(&mut self, engine: &Engine, root: Root) -> Result<Id> {
        if let Some(&id) = self.roots.get(&root) {
            return Ok(id);
        }
        let position = match root.nimber {
            0 => self.position.clone(),
            nimber => self.position.clone() + engine.nimber(nimber)?,
        };
        let id = self.add(Claim { position, player: root.player }, root.to_string(), None);
        self.roots.insert(root, id);
        Ok(id)
    }

    /// Returns a nimber whose sum with the position Left is known to lose by moving first.
    pub(super) fn losing_nimber(&self) -> Option<u64> {
        let mut lost = self.roots.iter().filter(|&(_, &id)| self.verdict(id) == Some(false));
        lost.find(|(root, _)| root.player == Player::Left).map(|(root, _)| root.nimber)
    }

    pub(super) fn claim(&self, id: Id) -> &Claim {
        &self.nodes[id].claim
    }

    pub(super) fn verdict(&self, id: Id) -> Verdict {
        self.nodes[id].verdict
    }

    pub(super) fn replies(&self, id: Id) -> &[Id] {
        if let Replies::Listed(replies) = &self.nodes[id].replies { replies } else { &[] }
    }

    /// Returns whether a claim has been found to be one that can't be split.
    pub(super) fn is_whole(&self, id: Id) -> bool {
        matches!(self.nodes[id].replies, Replies::Unlistable)
    }

    pub(super) fn last_move(&self, id: Id) -> Option<&Move> {
        self.nodes[id].parent.as_ref().map(|(_, last)| last)
    }

    fn parent(&self, id: Id) -> Option<Id> {
        self.nodes[id].parent.as_ref().map(|&(parent, _)| parent)
    }

    pub(super) fn line(&self, id: Id) -> Line {
        let ancestors = std::iter::successors(Some(id), |&id| self.parent(id));
        let mut line = Vec::from_iter(ancestors.map(|id| self.nodes[id].name.clone()));
        line.reverse();
        line
    }

    /// Returns the claim that a line leads to, if it is a line of the game.
    pub(super) fn follow(&mut self, engine: &Engine, line: &[String]) -> Result<Option<Id>> {
        let Some(root) = line.first().and_then(|name| Root::parse(name)) else { return Ok(None) };
        let mut id = self.root(engine, root)?;
        for name in &line[1..] {
            self.split(engine, id)?;
            match self.replies(id).iter().find(|&&reply| self.nodes[reply].name == *name) {
                Some(&reply) => id = reply,
                None => return Ok(None),
            }
        }
        Ok(Some(id))
    }

    /// Lists a claim's replies, and returns whether they can be listed.
    pub(super) fn split(&mut self, engine: &Engine, id: Id) -> Result<bool> {
        let Node { claim, replies: Replies::Unlisted, .. } = &self.nodes[id] else {
            return Ok(!self.is_whole(id));
        };
        let (position, player) = (claim.position.clone(), claim.player);
        let Some(moves) = claim.moves(engine)? else {
            self.nodes[id].replies = Replies::Unlistable;
            return Ok(false);
        };
        let (order, first) = (engine.order_of_promise(&moves)?, self.nodes.len());
        let (mut counts, mut names) = (FxHashMap::<String, usize>::default(), FxHashSet::default());
        for each in moves {
            let own = move_name(&position, &each);
            let (count, mut name) = (counts.entry(own.clone()).or_insert(1), own.clone());
            while !names.insert(name.clone()) {
                *count += 1;
                name = format!("{own}\n{count}");
            }
            let claim = Claim { position: each.result.clone(), player: player.opponent() };
            self.add(claim, name, Some((id, each)));
        }
        self.nodes[id].replies =
            Replies::Listed(order.into_iter().map(|place| first + place).collect());
        if self.replies(id).is_empty() {
            self.settle(id, false);
        }
        Ok(true)
    }

    /// Takes in what came of a job, and returns whether that is news.
    pub(super) fn record(&mut self, engine: &Engine, id: Id, finding: &Finding) -> Result<bool> {
        self.is_hard |= finding.verdict.is_none();
        match finding.verdict {
            _ if self.verdict(id).is_some() => Ok(false),
            Some(holds) => {
                self.settle(id, holds);
                Ok(true)
            }
            None => {
                let is_split = self.split(engine, id)?;
                finding.open.iter().try_for_each(|open| self.leave_open(id, open))?;
                Ok(is_split)
            }
        }
    }

    /// Puts the replies at these places first, and settles the others.
    fn leave_open(&mut self, id: Id, places: &[usize]) -> Result<()> {
        let Replies::Listed(replies) = &mut self.nodes[id].replies else { return Ok(()) };
        if places.iter().any(|&place| place >= replies.len()) {
            return Err(Error::new("a job has left open a move that the game has not"));
        }
        let first = replies.iter().copied().min().unwrap_or(0);
        let ranks = FxHashMap::from_iter(places.iter().map(|place| first + place).zip(0..));
        replies.sort_by_key(|reply| ranks.get(reply).copied().unwrap_or(usize::MAX));
        for reply in replies.split_at(ranks.len()).1.to_vec() {
            self.settle(reply, true);
        }
        Ok(())
    }

    fn settle(&mut self, mut id: Id, mut holds: bool) {
        while self.verdict(id).is_none() {
            self.nodes[id].verdict = Some(holds);
            let Some(parent) = self.parent(id) else { return };
            if holds && self.replies(parent).iter().any(|&it| self.verdict(it) != Some(true)) {
                return;
            }
            (id, holds) = (parent, !holds);
        }
    }

    /// Returns the claims below an open one that are open and not split, the most urgent first, each
    /// with whether it is needed.
    ///
    /// The first move usually wins, if any does. So the others are not needed until two have failed,
    /// but every reply to it is.
    pub(super) fn open(&self, top: Id) -> Vec<(Id, bool)> {
        let (mut found, mut waiting) = (vec![], vec![(top, 0, false)]);
        while let Some((id, doubt, seems_lost)) = waiting.pop() {
            let replies = self.replies(id);
            let is_open = |&reply: &Id| self.verdict(reply).is_none();
            let seems_lost = seems_lost || !replies.iter().take(2).any(is_open);
            found.extend(replies.is_empty().then_some((id, doubt)));
            let open = Vec::from_iter(replies.iter().copied().filter(is_open));
            waiting.extend(open.into_iter().enumerate().rev().map(|(rank, reply)| {
                (reply, if seems_lost { doubt } else { doubt + rank }, !seems_lost)
            }));
        }
        found.sort_by_key(|&(_, doubt)| doubt);
        found.into_iter().map(|(id, doubt)| (id, doubt == 0)).collect()
    }
}
