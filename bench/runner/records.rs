//! Long proofs. The peers are programs whose paths come from the environment.

use std::fs::File;
use std::process::Command;

use crate::measure::{Run, once, within};
use crate::{BENCH, Result, command, heading, onag, python_with};

/// Each expression, what `solve` is asked about it, its threads, and the seconds that it may take.
const RECORDS: &[(&str, &str, &str, u64)] = &[
    ("clobber(4,6)", "", "1", 600),
    ("clobber(5,5)", "", "1", 600),
    ("clobber(3,9)", "", "1", 600),
    ("nogo(1,39)", "--first L", "1", 600),
    ("nogo(5,5)", "--first L", "1", 600),
    ("cram(7,7)", "--grundy", "1", 1800),
    ("domineering(10,10)", "--first L", "2", 3600),
    ("domineering(8,12)", "--first L", "2", 900),
    ("domineering(6,17)", "--first L", "2", 900),
    ("domineering(12,8)", "--first L", "2", 900),
    ("domineering(17,6)", "--first L", "2", 900),
    ("domineering(14,8)", "--first L", "2", 900),
    ("domineering(8,15)", "--first L", "2", 900),
];

fn path(variable: &str) -> Result<String> {
    Ok(std::env::var(variable).map_err(|_| format!("{variable} names no binary"))?)
}

/// Returns a time limit, which `ONAG_SECONDS` may lower.
pub fn limit(seconds: u64) -> Result<u64> {
    Ok(std::env::var("ONAG_SECONDS").map_or(Ok(seconds), |it| it.parse())?.min(seconds))
}

/// `ONAG_ROWS` may list parts of the names of the rows to run, with spaces between.
pub fn is_wanted(row: &str) -> bool {
    std::env::var("ONAG_ROWS").map_or(true, |rows| rows.split(' ').any(|part| row.contains(part)))
}

fn solve(expression: &str, options: &str, threads: &str) -> Command {
    let mut solve = onag(&["solve", expression, "--stats", "--threads", threads]);
    solve.args(options.split_whitespace());
    solve
}

fn field<'r>(run: &'r Run, label: &str) -> Result<&'r str> {
    let rest = run.output.lines().find_map(|line| line.strip_prefix(label));
    Ok(rest.ok_or_else(|| format!("no `{label}` in {}", run.output))?.trim())
}

const BESIDE_PEER: [&str; 7] =
    ["work", "peer", "onag", "times faster", "peer's memory", "onag's", "onag's nodes"];

/// Prints a row. A peer that was stopped gives a lower bound.
fn compare(work: &str, peer: std::result::Result<Run, u64>, ours: &Run) -> Result {
    let (time, ratio, memory) = match peer {
        Ok(run) => (
            run.time(),
            format!("{:.1}", run.seconds / ours.seconds),
            format!("{:.0} MB", run.megabytes),
        ),
        Err(seconds) => (
            format!("over {seconds} s"),
            format!("over {:.1}", seconds as f64 / ours.seconds),
            String::new(),
        ),
    };
    let (own, nodes) = (ours.megabytes, field(ours, "Nodes").unwrap_or(""));
    println!("| {work} | {time} | {} | {ratio} | {memory} | {own:.0} MB | {nodes} |", ours.time());
    Ok(())
}

pub fn obsequi() -> Result {
    heading(&BESIDE_PEER);
    for (rows, columns) in [(8, 8), (6, 12), (9, 9)] {
        let (work, question) =
            (format!("Domineering {rows}×{columns}"), format!("{BENCH}/target/obsequi.txt"));
        if !is_wanted(&work) {
            continue;
        }
        let bits = if rows * columns > 80 { 25 } else { 22 };
        std::fs::write(&question, format!("solve rows {rows} cols {columns} bits {bits} V\n"))?;
        let ours = once(&mut solve(
            &format!("domineering({rows},{columns})"),
            "--first L --max-memory 1800M",
            "1",
        ))?;
        let peer = once(command(&path("ONAG_OBSEQUI")?, &[]).stdin(File::open(question)?))?;
        if field(&peer, "winner")?.starts_with('V') != field(&ours, "Winner")?.starts_with("Left") {
            return Err(format!("the results differ on {work}").into());
        }
        compare(&work, Ok(peer), &ours)?;
    }
    Ok(())
}

pub fn spots() -> Result {
    heading(&BESIDE_PEER);
    for spots in [11, 14, 17] {
        let work = format!("Sprouts, {spots} spots");
        if !is_wanted(&work) {
            continue;
        }
        // The peer names no move, so nor is onag asked for one.
        let question = format!("outcome(sprouts({spots}))");
        let ours = once(&mut onag(&["eval", &question, "--stats", "--threads", "1"]))?;
        let peer = once(&mut command(&path("ONAG_SPOTS")?, &[&spots.to_string()]))?;
        if ours.output.lines().next() != Some(peer.output.trim()) {
            return Err(format!("the results differ on {work}").into());
        }
        compare(&work, Ok(peer), &ours)?;
    }
    Ok(())
}

pub fn igsolve() -> Result {
    heading(&BESIDE_PEER);
    for (rows, columns) in [("5", "8"), ("5", "9"), ("6", "7"), ("4", "13")] {
        let (work, seconds) = (format!("Cram {rows}×{columns}"), limit(3600)?);
        if !is_wanted(&work) {
            continue;
        }
        let ours = once(&mut solve(&format!("cram({rows},{columns})"), "--grundy", "1"))?;
        let peer = within(
            seconds,
            &command(&path("ONAG_IGSOLVE")?, &["cram", "-r", rows, "-c", columns]),
        )?;
        let grundy = field(&ours, "Grundy value")?;
        if peer
            .as_ref()
            .is_some_and(|peer| field(peer, "Nimber of initial position:").ok() != Some(grundy))
        {
            return Err(format!("the results differ on {work}").into());
        }
        compare(&format!("{work}, `*{grundy}`"), peer.ok_or(seconds), &ours)?;
    }
    Ok(())
}

pub fn values() -> Result {
    heading(&["Domineering", "time", "memory", "nodes", "mean", "temperature"]);
    for (rows, columns) in [(7, 7), (6, 8), (5, 10), (4, 12)] {
        let (work, seconds) = (format!("{rows}×{columns}"), limit(600)?);
        let value = format!(
            "g := value(domineering({rows},{columns})); print(mean(g), \"|\", temperature(g))"
        );
        if !is_wanted(&work) {
            continue;
        }
        let Some(run) = within(seconds, &onag(&["eval", "--stats", "--threads", "1", &value]))?
        else {
            println!("| {work} | over {seconds} s | | | | |");
            continue;
        };
        let (heat, nodes) = (run.output.lines().next().unwrap_or(""), field(&run, "Nodes")?);
        println!("| {work} | {} | {:.0} MB | {nodes} | {heat} |", run.time(), run.megabytes);
    }
    Ok(())
}

pub fn records() -> Result {
    heading(&["`solve`", "threads", "result", "time", "memory", "nodes"]);
    for &(expression, options, threads, seconds) in RECORDS.iter().filter(|row| is_wanted(row.0)) {
        let (work, seconds) =
            (format!("`{}`", [expression, options].join(" ").trim()), limit(seconds)?);
        match within(seconds, solve(expression, options, threads).args(["--max-memory", "15G"]))? {
            None => println!("| {work} | {threads} | | over {seconds} s | | |"),
            Some(run) => {
                let result = field(&run, "Outcome")
                    .or(field(&run, "Winner"))
                    .or(field(&run, "Grundy value"))?;
                let (time, nodes) = (run.time(), field(&run, "Nodes")?);
                println!(
                    "| {work} | {threads} | {result} | {time} | {:.0} MB | {nodes} |",
                    run.megabytes
                );
            }
        }
    }
    Ok(())
}

/// The steps of a certificate are the size of the proof, and the nodes that of the search.
pub fn certificates() -> Result {
    heading(&[
        "`solve`",
        "search",
        "nodes",
        "steps",
        "file",
        "writing",
        "checking",
        "checker's memory",
    ]);
    let file = format!("{BENCH}/target/certificate.gz");
    for (expression, options) in [
        ("domineering(8,8)", "--first L"),
        ("domineering(7,7) == +-1", ""),
        ("cram(5,7)", "--grundy"),
        ("clobber(4,5)", "--first L"),
        ("nogo(4,4)", "--first L"),
        ("domineering(9,9)", "--first L"),
    ] {
        if !is_wanted(expression) {
            continue;
        }
        let search = once(&mut solve(expression, options, "1"))?;
        let both = once(solve(expression, options, "1").args(["--certificate", &file]))?;
        let check = once(&mut onag(&["verify", &file]))?;
        let steps = once(&mut command("zgrep", &["-cE", "^(wins|loses)", &file]))?.output;
        let writing = Run { seconds: both.seconds - search.seconds, ..both };
        println!(
            "| `{}` | {} | {} | {} | {:.1} MB | {} | {} | {:.0} MB |",
            [expression, options].join(" ").trim(),
            search.time(),
            field(&search, "Nodes")?,
            steps.trim(),
            std::fs::metadata(&file)?.len() as f64 / 1e6,
            writing.time(),
            check.time(),
            check.megabytes
        );
    }
    Ok(())
}

pub fn scaling() -> Result {
    heading(&["who wins NoGo 1×39", "one", "two", "times faster"]);
    let row = |work: &str, [one, two]: [Run; 2]| {
        println!("| {work} | {} | {} | {:.2} |", one.time(), two.time(), one.seconds / two.seconds);
    };
    if is_wanted("threads") {
        let run = |threads| once(&mut solve("nogo(1,39)", "--first L", threads));
        row("threads", [run("1")?, run("2")?]);
    }
    if is_wanted("Dask") {
        let python = python_with(&[&format!("{BENCH}/..[dask]")])?;
        let driver =
            |workers| command(&python, &[&format!("{BENCH}/drivers/package.py"), "proof", workers]);
        row("Dask workers", crate::measure::self_timed([driver("1"), driver("2")], 1)?);
    }
    Ok(())
}
