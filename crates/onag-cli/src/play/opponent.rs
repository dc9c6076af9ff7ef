//! How the engine chooses a move.

use std::time::Duration;

use onag::{Move, Player, Position};
use onag_lang::{ErrorKind, Session};

use crate::limits::Limits;
use crate::memory;
use crate::report::Failure;

/// How long the engine thinks about one move, unless `--timeout` says.
const THINKING: Duration = Duration::from_secs(10);

/// What a search found for the player to move.
pub enum Prospect {
    Wins(Move),
    Loses,
    /// A limit stopped it.
    Unknown,
}

/// Searches within the limits. If the memory runs out, the session is replaced, and the positions
/// are moved to the new one. The last of them is the one to search.
pub fn think(
    session: &mut Session,
    positions: &mut [Position],
    player: Player,
    limits: &Limits,
) -> Result<Prospect, Failure> {
    limits.start(session);
    session.engine().set_timeout(limits.timeout.or(Some(THINKING)));
    let found = session.engine().winning_move(&positions[positions.len() - 1], player);
    let kind = found.as_ref().err().map(|error| Failure::from(error.clone()).kind());
    limits.start(session);
    session.engine().set_timeout(None);
    if kind == Some(ErrorKind::Memory) {
        let fresh = limits.session();
        for position in positions {
            *position =
                memory::lifted(|| fresh.engine().import_position(session.engine(), position))?;
        }
        *session = fresh;
    }
    match found {
        Ok(found) => Ok(found.map_or(Prospect::Loses, Prospect::Wins)),
        Err(error) if kind == Some(ErrorKind::Input) => Err(error.into()),
        Err(_) => Ok(Prospect::Unknown),
    }
}
