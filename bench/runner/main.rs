//! Runs onag beside the `cgt` crate, checks that they agree, and prints the ratios as Markdown.
//!
//! Arguments name the sections to run; with none, all run but those that need another program or take hours.

mod baseline;
mod browser;
mod census;
mod cram;
mod graph_rules;
mod graphs;
mod heaps;
mod inputs;
mod loopy;
mod measure;
mod memory;
mod misere;
mod nim;
mod nimfield;
mod own_games;
mod pieces;
mod python;
mod records;
mod snort;
mod surreals;
mod sweep;
mod theories;
mod variants;

use std::path::Path;
use std::process::Command;

use measure::{Run, side_by_side};
use onag::Engine;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Section = fn() -> Result;

const BENCH: &str = env!("CARGO_MANIFEST_DIR");
/// Names the section that a copy of the runner is to run. Each has a process of its own, since a
/// child's peak memory starts from its parent's.
const SECTION: &str = "ONAG_BENCH_SECTION";
const SECTIONS: &[(&str, Section)] = &[
    ("start", start),
    ("large", large),
    ("threads", threads),
    ("boards", boards),
    ("arithmetic", arithmetic),
    ("heaps", heaps::run),
    ("graphs", graphs::graphs),
    ("loopy", loopy::run),
    ("surreals", surreals::run),
    ("nim", nim::run),
    ("nimfield", nimfield::run),
    ("python", python::run),
    ("cram", cram::run),
    ("census", census::run),
    ("pieces", pieces::beside_cgt),
    ("rules", pieces::rule_files),
    ("own-games", own_games::run),
    ("variants", variants::run),
    ("solve", pieces::winners),
    ("misere", misere::run),
    ("snort", snort::run),
    ("graph-rules", graph_rules::beside_built_in),
    ("digraphs", graph_rules::digraph_placement),
    ("sweep", sweep::run),
    ("memory", memory::run),
    ("browser", browser::run),
    ("theories", theories::run),
    ("values", records::values),
    ("certificates", records::certificates),
    ("scaling", records::scaling),
    ("records", records::records),
    ("obsequi", records::obsequi),
    ("spots", records::spots),
    ("igsolve", records::igsolve),
    ("baseline", baseline::run),
];
const ONLY_IF_NAMED: [&str; 5] = ["records", "obsequi", "spots", "igsolve", "baseline"];

fn main() -> Result {
    if let Ok(name) = std::env::var(SECTION) {
        return SECTIONS.iter().find(|(each, _)| *each == name).ok_or("no such section")?.1();
    }
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let Some(unknown) = wanted.iter().find(|word| SECTIONS.iter().all(|(name, _)| name != word))
    {
        return Err(format!(
            "no section is called {unknown}; there are {:?}",
            SECTIONS.iter().map(|(name, _)| name).collect::<Vec<_>>()
        )
        .into());
    }
    for (project, targets) in [("..", "--bins"), (".", "--examples")] {
        let mut build = Command::new(env!("CARGO"));
        build
            .args(["build", "--release", targets, "--target-dir", "target"])
            .current_dir(Path::new(BENCH).join(project));
        if !build.status()?.success() {
            return Err("the build failed".into());
        }
    }
    let is_wanted = |&name: &&str| match wanted.is_empty() {
        true => !ONLY_IF_NAMED.contains(&name),
        false => wanted.iter().any(|word| word == name),
    };
    for name in SECTIONS.iter().map(|&(name, _)| name).filter(is_wanted) {
        println!("\n## `{name}`");
        if !Command::new(std::env::current_exe()?).env(SECTION, name).status()?.success() {
            return Err(format!("the section {name} failed").into());
        }
    }
    Ok(())
}

fn command(program: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    // Cargo's library path would slow the start of every program alike, and flatter the ratio.
    command.args(arguments).env_remove("LD_LIBRARY_PATH");
    command
}

/// Installs packages in the benchmarks' own virtual environment, and returns its interpreter.
fn python_with(packages: &[&str]) -> Result<String> {
    let folder = format!("{BENCH}/target/venv");
    let python = format!("{folder}/bin/python");
    measure::once(&mut command("python3", &["-m", "venv", &folder]))?;
    measure::once(command(&python, &["-m", "pip", "install", "--quiet"]).args(packages))?;
    Ok(python)
}

fn driver(name: &str, work: &str, input: &str) -> Command {
    command(&format!("{BENCH}/target/release/examples/{name}-driver"), &[work, input])
}

fn onag(arguments: &[&str]) -> Command {
    command(&format!("{BENCH}/../target/release/onag"), arguments)
}

fn value(game: &str) -> Command {
    onag(&["eval", "--full", "--threads", "1", &format!("value({game})")])
}

fn board_value(grid: &str, threads: &str) -> Command {
    onag(&["eval", "--full", "--threads", threads, &format!("value(domineering(\"{grid}\"))")])
}

fn board_name(rows: usize, columns: usize, holes: usize) -> String {
    format!(
        "{rows}×{columns}{}",
        if holes > 0 { format!(" less {holes} squares") } else { String::new() }
    )
}

fn heading(columns: &[&str]) {
    println!("\n| {} |\n|---|{}", columns.join(" | "), "---:|".repeat(columns.len() - 1));
}

const BESIDE_PEER: [&str; 7] =
    ["work", "`cgt`", "onag", "times faster", "`cgt` memory", "onag memory", "times smaller"];

fn beside_peer(work: &str, peer: Command, ours: Command) -> Result {
    let [peer, ours] = side_by_side([peer, ours], 6.0)?;
    let engine = Engine::new();
    let values = |run: &Run| {
        run.output.lines().map(|line| engine.parse(line)).collect::<onag::Result<Vec<_>>>()
    };
    if ours.output.is_empty() || values(&peer)? != values(&ours)? {
        return Err(format!("the results differ on {work}").into());
    }
    compare(work, &peer, &ours);
    Ok(())
}

fn compare(work: &str, peer: &Run, ours: &Run) {
    println!(
        "| {work} | {} | {} | {:.0} | {:.0} MB | {:.0} MB | {:.1} |",
        peer.time(),
        ours.time(),
        peer.seconds / ours.seconds,
        peer.megabytes,
        ours.megabytes,
        peer.megabytes / ours.megabytes,
    );
}

fn boards() -> Result {
    heading(&BESIDE_PEER);
    for (rows, columns, holes) in
        [(5, 5, 0), (4, 7, 0), (2, 16, 0), (3, 10, 0), (5, 6, 0), (6, 6, 8), (7, 7, 18)]
    {
        let grid = inputs::grid(rows, columns, holes);
        let work = format!("Domineering {}", board_name(rows, columns, holes));
        beside_peer(&work, driver("cgt", "domineering", &grid), board_value(&grid, "1"))?;
    }
    Ok(())
}

fn arithmetic() -> Result {
    heading(&BESIDE_PEER);
    let engine = Engine::new();
    let (random, hot) = (inputs::random_values(&engine, 1000)?, inputs::hot_values(&engine)?);
    let works = [
        ("9,000,000 comparisons of values born on days 4 to 6", "comparisons", &random),
        ("1,500 sums of such values", "sums", &random),
        ("the sum of 8 hot Domineering values", "total", &hot),
    ];
    for (name, work, values) in works {
        let path = format!("{BENCH}/target/{work}.txt");
        std::fs::write(&path, inputs::file(&engine, values)?)?;
        beside_peer(name, driver("cgt", work, &path), driver("onag", work, &path))?;
    }
    Ok(())
}

fn large() -> Result {
    heading(&["Domineering", "time", "memory", "positions", "characters in the value"]);
    for (rows, columns) in [(6, 6), (6, 7), (5, 8), (4, 10), (3, 20), (2, 32)] {
        let grid = inputs::grid(rows, columns, 0);
        let [run] = side_by_side([board_value(&grid, "1")], 6.0)?;
        let [count] = side_by_side([driver("onag", "positions", &grid)], 1e-3)?;
        let (name, length) = (board_name(rows, columns, 0), run.output.trim().len());
        println!(
            "| {name} | {} | {:.0} MB | {} | {length} |",
            run.time(),
            run.megabytes,
            count.output.trim()
        );
    }
    Ok(())
}

fn threads() -> Result {
    let cores = std::thread::available_parallelism()?.get().max(2);
    heading(&[
        "work",
        "1 thread",
        &format!("{cores} threads"),
        "times faster",
        "the machine allows",
    ]);
    let board = |rows, columns| {
        (format!("Domineering {rows}×{columns}"), format!("value(domineering({rows},{columns}))"))
    };
    let dominoes = format!(
        "temperature(toppling_dominoes(\"{}\"))",
        inputs::grid(1, 240, 120).replace('.', "L").replace('#', "R")
    );
    let winner = ("who wins Domineering 6×12".into(), "outcome(domineering(6,12))".into());
    for (name, expression) in [
        board(4, 10),
        board(3, 20),
        winner,
        ("temperature of 240 random Toppling Dominoes".into(), dominoes),
    ] {
        let run = |threads: usize| {
            onag(&["eval", "--full", "--threads", &threads.to_string(), &expression])
        };
        // Copies that share nothing show how much the cores give when all are busy.
        let script = "\"$0\" eval --threads 1 \"$1\" >/dev/null & ".repeat(cores) + "wait";
        let copies = command(
            "sh",
            &["-c", &script, &format!("{BENCH}/../target/release/onag"), &expression],
        );
        let [one, many, copies] = side_by_side([run(1), run(cores), copies], 18.0)?;
        if one.output != many.output {
            return Err(format!("the output depends on the threads for {name}").into());
        }
        println!(
            "| {name} | {} | {} | {:.2} | {:.2} |",
            one.time(),
            many.time(),
            one.seconds / many.seconds,
            cores as f64 * one.seconds / copies.seconds
        );
    }
    Ok(())
}

fn start() -> Result {
    heading(&["work", "`true`", "onag", "times as long"]);
    let [nothing, ours] =
        side_by_side([command("/usr/bin/true", &[]), onag(&["eval", "1+1"])], 6.0)?;
    println!(
        "| `onag eval 1+1` | {:.2} ms | {:.2} ms | {:.1} |",
        nothing.seconds * 1e3,
        ours.seconds * 1e3,
        ours.seconds / nothing.seconds
    );
    Ok(())
}
