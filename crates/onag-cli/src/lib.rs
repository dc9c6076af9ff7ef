//! The `onag` command. It is a library only so that the Python package can hold it too, and no item
//! here is part of the promised interface.

#![doc(hidden)]

mod allocator;
mod args;
mod cyclic_graph;
mod eval;
mod explain;
pub mod files;
mod graph;
mod hasse;
mod heap;
mod limits;
pub mod memory;
mod output;
mod play;
mod refute;
mod repl;
mod report;
mod saved;
mod sheet;
mod show;
mod solve;
mod sweep;
mod verify;

use std::ffi::OsString;

use clap::CommandFactory;

use args::{Args, Command};
use limits::Limits;
pub use report::Failure;
use report::Status;
pub use sweep::TableFile;

/// Runs a command line, and ends the process.
pub fn main(words: Vec<OsString>) -> ! {
    let args = Args::from_command_line(words);
    let limits = Limits::new(&args.options);
    let status = match dispatch(&args, &limits) {
        Ok(status) => status,
        Err(failure) => failure.report(&limits),
    };
    output::hide_progress();
    std::process::exit(status as i32)
}

fn dispatch(args: &Args, limits: &Limits) -> Result<Status, Failure> {
    let options = &args.options;
    match &args.command {
        None => return repl::run(options, limits),
        Some(Command::Eval { lines: true, .. }) => return eval::lines(options, limits),
        Some(Command::Eval { expressions, .. }) => {
            eval::expressions(expressions, options, limits.only_job())?
        }
        Some(Command::Run { file }) => eval::script(file, options, limits)?,
        Some(Command::Show(request)) => show::run(request, options, limits.only_job())?,
        Some(Command::Solve(request)) => solve::run(request, options.json, limits.only_job())?,
        Some(Command::Play(request)) => return play::run(request, limits),
        Some(Command::Sweep(request)) => sweep::run(request, limits)?,
        Some(Command::Save { expression, file }) => saved::save(expression, file, limits)?,
        Some(Command::Load { file }) => saved::load(file, limits)?,
        Some(Command::Explain(request)) => explain::run(request, options, limits.only_job())?,
        Some(Command::Verify { file }) => verify::run(file, limits)?,
        Some(Command::Graph(request)) => graph::run(request, limits)?,
        Some(Command::Heap(request)) => heap::run(request, options, limits)?,
        Some(Command::Refute(request)) => return refute::run(request, limits),
        Some(Command::Hasse(request)) => hasse::run(request, options.json, limits.only_job())?,
        Some(Command::Doc { markdown: true, .. }) => {
            output::page(&onag_lang::reference(), options.json)
        }
        Some(Command::Doc { name, .. }) => {
            output::page(&onag_lang::help(name.as_deref())?, options.json)
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Args::command(), "onag", &mut script);
            output::page(&String::from_utf8_lossy(&script), options.json);
        }
    }
    Ok(Status::Done)
}
