//! Work for `run.mjs` to ask of the engine in WebAssembly, where the stack can't grow.
//!
//! Each export reports its answers as lines of text, and the script judges them.

use std::fmt::Display;

use onag::{Domineering, Engine, Moves, Player, Result, Ruleset};

#[link(wasm_import_module = "check")]
unsafe extern "C" {
    /// Hands the script one line of UTF-8.
    safe fn report_line(start: *const u8, length: usize);
}

fn report(line: impl Display) {
    let line = line.to_string();
    report_line(line.as_ptr(), line.len());
}

fn run(work: impl FnOnce(&Engine) -> Result<()>) {
    // A panic would otherwise be a trap with no message.
    std::panic::set_hook(Box::new(|panic| report(panic)));
    if let Err(error) = work(&Engine::new()) {
        report(format_args!("error: {error}"));
    }
}

/// Right climbs down one rung, and then has a last free move. Left can end the game from any
/// rung. The value is `{0|{0|…{0|-1}}}`, which is as deep as the ladder is high.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Ladder {
    Rung(usize),
    Over,
}

impl Ruleset for Ladder {
    fn moves(&self, player: Player, moves: &mut Moves<Self>) {
        match (self, player) {
            (Ladder::Over, _) | (Ladder::Rung(0), Player::Left) => {}
            (Ladder::Rung(0), Player::Right) | (_, Player::Left) => moves.add("end", Ladder::Over),
            (Ladder::Rung(n), Player::Right) => moves.add("down", Ladder::Rung(n - 1)),
        }
    }

    fn text(&self) -> String {
        "ladder".into()
    }
}

/// Searches, adds, compares, prints and reads a ladder.
#[unsafe(no_mangle)]
pub extern "C" fn ladder(rungs: usize) {
    run(|engine| {
        let (g, star) = (engine.value(&Ladder::Rung(rungs))?, engine.nimber(1)?);
        report(format_args!("birthday {}", engine.birthday(g)?));

        let sum = engine.add(g, star)?;
        report(format_args!("sum's outcome {}", engine.outcome(sum)?));
        report(format_args!("sum undone {}", engine.sub(sum, star)? == g));
        report(format_args!("against the sum {:?}", engine.compare(g, sum)?));
        let lower = engine.value(&Ladder::Rung(rungs - 2))?;
        report(format_args!("against a lower rung {:?}", engine.compare(g, lower)?));

        report(format_args!(
            "reads back {}",
            engine.parse(&engine.text_within(g, usize::MAX)?)? == g
        ));
        let braces = format!("{}-1{}", "{0|".repeat(rungs), "}".repeat(rungs));
        report(format_args!("equals its braces {}", engine.parse(&braces)? == g));
        Ok(())
    });
}

/// Finds who wins an empty Domineering board, and its value.
#[unsafe(no_mangle)]
pub extern "C" fn domineering(rows: usize, columns: usize) {
    run(|engine| {
        let board = Domineering::new(rows, columns)?;
        report(format_args!("outcome {}", engine.position_outcome(&board)?));
        report(format_args!("value {}", engine.text(engine.value(&board)?)?));
        Ok(())
    });
}
