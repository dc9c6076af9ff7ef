//! Universes, scoring games, Maker-Breaker and Sprouts, on one thread.

use crate::measure::within;
use crate::records::{is_wanted, limit};
use crate::{Result, heading, onag};

fn domination(n: usize) -> String {
    format!("moves_to_win(maker_breaker(closed_neighbourhoods(grid_graph(2,{n}))), R, R)")
}

fn misere_domineering(n: usize) -> String {
    format!("birthday(simplest_form(domineering(2,{n}), \"dead-ending\"))")
}

pub fn run() -> Result {
    let path = |n: usize| format!("influence(path_graph({n}), \"{}\")", &"LR".repeat(n)[..n]);
    let paths = Vec::from_iter((1..=80).map(|n| format!("left_score({})", path(n)))).join(",");
    let mut rows = vec![
        ("the order of the dicots of day 3".into(), "len(covers(born_by(3, \"dicot\")))".into()),
        ("INFLUENCE on each alternating path to 80 vertices".into(), format!("[{paths}][79]")),
    ];
    rows.extend(
        [12, 13, 14].map(|n| (format!("dead-ending Domineering 2×{n}"), misere_domineering(n))),
    );
    rows.extend([13, 16, 17].map(|n| (format!("domination of the 2×{n} grid"), domination(n))));
    rows.extend(
        [3, 4].map(|n| {
            (format!("Dots and Boxes 3×{n}"), format!("left_score(dots_and_boxes(3,{n}))"))
        }),
    );
    rows.extend(
        [9, 10].map(|n| {
            (format!("misère Sprouts, {n} spots"), format!("misere_outcome(sprouts({n}))"))
        }),
    );
    heading(&["work", "result", "time", "memory"]);
    let seconds = limit(600)?;
    for (work, expression) in rows.iter().filter(|(work, _)| is_wanted(work)) {
        match within(seconds, &onag(&["eval", "--threads", "1", expression]))? {
            None => println!("| {work} | | over {seconds} s | |"),
            Some(run) => {
                println!(
                    "| {work} | {} | {} | {:.0} MB |",
                    run.output.trim(),
                    run.time(),
                    run.megabytes
                )
            }
        }
    }
    Ok(())
}
