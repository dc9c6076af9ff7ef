//! What papers write among options: dots, and the empty set.

use super::scanner::Scanner;
use super::{Id, Kind, Node};
use crate::{Error, Result};

impl Scanner<'_> {
    pub(super) fn at_dots(&self) -> bool {
        self.ahead().dots()
    }

    pub(super) fn dots(&mut self) -> bool {
        !self.is_cgsuite && (self.eat("...") || self.eat_any(&['…', '⋯']).is_some())
    }

    /// Gives each mark of dots on one side of some braces the terms that it continues: those since the
    /// last dots, or else those after it, backwards. Its node also reads the option that follows.
    pub(super) fn gather_dots(&self, nodes: &mut [Node], side: Vec<Id>) -> Result<Vec<Id>> {
        let is_dots = |nodes: &[Node], id: Id| matches!(nodes[id].kind, Kind::Dots { .. });
        if !side.iter().any(|&id| is_dots(nodes, id)) {
            return Ok(side);
        }
        let is_backwards = is_dots(nodes, side[0]);
        let (mut side, mut options, mut terms) = (side, Vec::new(), Vec::<Id>::new());
        if is_backwards {
            side.reverse();
        }
        for (place, &id) in side.iter().enumerate() {
            if !is_dots(nodes, id) {
                terms.push(id);
                continue;
            }
            let span = terms.iter().map(|&term| &nodes[term].span).chain([&nodes[id].span]);
            let span = span
                .cloned()
                .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
                .unwrap_or_default();
            let next = side.get(place + 1).copied();
            if terms.is_empty() || is_backwards && options.len() == 1 {
                let error = Error::new("these dots have no terms of their own to continue");
                return Err(self.fault(error.advise("write them as in `{0,1,2,…|}`"), span));
            }
            terms.extend(next);
            let kind = Kind::Dots { has_next: next.is_some() };
            nodes[id] = Node::new(kind, std::mem::take(&mut terms), span);
            options.push(id);
        }
        Ok([options, terms].concat())
    }

    /// Reads `∅` as a side with no options. Other braces with no bar could be the set of a side's
    /// options, or one impartial option.
    pub(super) fn check_side(&self, nodes: &[Node], side: &mut Vec<Id>) -> Result<()> {
        if let &[only] = &side[..]
            && let Node { kind: Kind::Set, span, .. } = &nodes[only]
        {
            if !self.since(0)[span.clone()].starts_with('{') {
                side.clear();
                return Ok(());
            }
            let error = Error::new("these braces can be read in two ways").advise(
                "drop them if they hold a player's options, or put `+-` before them if they are one impartial game",
            );
            return Err(self.fault(error, span.clone()));
        }
        Ok(())
    }
}
