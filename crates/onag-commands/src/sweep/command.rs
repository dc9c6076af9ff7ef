//! The command `sweep`: a table of quantities over a family.

use std::io;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{Format, Members, Plan, Recorder, Rows, Sweep, TableFile};
use crate::output::grouped;
use crate::parameter::{FLAG, Word, choice, option, positional};
use crate::{Error, ErrorKind, Front, HAS_SYSTEM, Lines, Output, Request, Result, Session};
use crate::{check_disk, files};

const NOTES: &str = "\
Examples:
  onag sweep \"domineering(2,n)\" --for n=1..12 -c value -c temperature
  onag sweep \"domineering(m,n)\" --for m=1..3 --for n=1..5 --grid -o table.tex
  onag sweep \"domineering(4,5)\" --fillings --top 10 --by temperature
  onag sweep domineering --from boards.txt --where \"mean(p) > 0\" -o table.csv
  geng -c 6 | onag sweep snort --graph6 -c temperature --tally
  geng 4 | directg | onag sweep digraph_placement --graph6 --fillings --tally

A QUANTITY is a function, or an expression in the member `p` and the variables of --for,
or with --graph6 the graph `g`.";

command! {
    /// Tabulate quantities over a family of positions
    "sweep", example: "sweep domineering(2,n) --for n=1..6 --column temperature", notes: NOTES;
    struct Tabulate {
        /// A list of positions, or what the family's option asks for
        expression: Option<String> = positional("EXPR").required_unless("from"),
        /// Sweep EXPR for each item of a list, as in n=1..9; may repeat
        ranges: Vec<Range> = option("NAME=LIST").named("for").conflicts(&["fillings", "graph6", "from"]),
        /// Sweep every position on the board EXPR, or every colouring of each graph, up to symmetry
        fillings: bool = FLAG.conflicts(&["from"]),
        /// Sweep the ruleset EXPR on each graph6, sparse6 or digraph6 line of standard input
        graph6: bool = FLAG.conflicts(&["from"]),
        /// Sweep the lines of a file, or of - : boards of the ruleset EXPR, or else expressions
        from: Option<PathBuf> = option("FILE"),
        /// A column, which `NAME := ` before it names; may repeat [default: that of --by, or value]
        column: Vec<String> = option("QUANTITY").short('c'),
        /// Keep only the members for which this is true; may repeat
        filters: Vec<String> = option("QUANTITY").named("where"),
        /// Keep only the K members at which --by is greatest
        top: Option<NonZeroU32> = option("K").requires("by"),
        /// The number by which --top ranks
        by: Option<String> = option("QUANTITY").requires("top"),
        /// Write each different row once, with the number of members that give it
        tally: bool = FLAG.conflicts(&["top"]),
        /// Lay out each quantity as a grid, with the first --for down and the second across
        grid: bool = FLAG.conflicts(&["top", "tally", "json"]),
        /// Head a column or a variable with any words, as in "n=board length"; may repeat
        heading: Vec<Heading> = option("NAME=WORDS"),
        /// Give each member this long, then mark what is missing as a gap and go on
        timeout_each: Option<Duration> = option("TIME").named("timeout-each"),
        /// How to write the table [default: by the ending of --output, or csv; text for --grid]
        format: Option<Format> = option("FORMAT").conflicts(&["json"]),
        /// Write the table to a file; the same command resumes it if it is stopped
        output: Option<PathBuf> = option("FILE").short('o'),
        /// Sweep only the Ith of N shares of the family, counted from 1
        shard: Option<Shard> = option("I/N"),
        /// Definitions, or an `import`, for the family and the quantities to use
        definitions: Vec<String> = option("STATEMENTS").named("let"),
    }
}

/// A variable, and its list.
type Range = (String, String);
type Shard = (u64, u64);

/// The name of a column, and the words for it.
struct Heading(String, String);

impl Word for Heading {
    fn parse(text: &str) -> Result<Heading, String> {
        let (name, words) =
            Range::parse(text).or(Err("expected a name and words, as in n=length"))?;
        Ok(Heading(name, words))
    }
}

impl Word for Range {
    fn parse(text: &str) -> Result<Range, String> {
        let (name, list) =
            text.split_once('=').ok_or("expected a name and a list, as in n=1..9")?;
        Ok((name.trim().into(), list.trim().into()))
    }
}

impl Word for Shard {
    fn parse(text: &str) -> Result<Shard, String> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        let shard = numbers.filter(|(i, n)| (1..=*n).contains(i));
        Ok(shard.ok_or("expected one of 1/N to N/N, such as 2/8")?)
    }
}

impl Word for Format {
    const CHOICES: &[(&str, &str)] =
        &[("csv", ""), ("jsonl", ""), ("latex", ""), ("markdown", ""), ("text", "")];

    fn parse(text: &str) -> Result<Format, String> {
        use Format::*;
        Ok([Csv, JsonLines, Latex, Markdown, Text][choice(Self::CHOICES, text)?])
    }
}

impl Tabulate {
    fn plan(&self, json: bool) -> Plan {
        let expression = self.expression.clone().unwrap_or_default();
        let mut plan = Plan::new(match self {
            Tabulate { from: Some(_), .. } => Members::Lines(self.expression.clone()),
            Tabulate { graph6: true, fillings: true, .. } => Members::Colourings(expression),
            Tabulate { graph6: true, .. } => Members::Graph6(expression),
            Tabulate { fillings: true, .. } => Members::Fillings(expression),
            _ if self.ranges.is_empty() => Members::List(expression),
            _ => Members::Ranges(expression, self.ranges.clone()),
        });
        if !self.column.is_empty() {
            plan.columns = self.column.clone();
        } else if let Some(key) = &self.by {
            plan.columns = vec![key.clone()];
        }
        plan.rows = match self.top.zip(self.by.clone()) {
            Some((count, key)) => Rows::Top(count.get() as usize, key),
            None if self.tally => Rows::Tally,
            None if self.grid => Rows::Grid,
            None => Rows::All,
        };
        plan.format = match self.output.as_deref().and_then(|path| path.extension()?.to_str()) {
            _ if json => Format::JsonLines,
            Some("jsonl") => self.format.unwrap_or(Format::JsonLines),
            Some("tex") => self.format.unwrap_or(Format::Latex),
            Some("md") => self.format.unwrap_or(Format::Markdown),
            ending if self.grid && ending != Some("csv") => self.format.unwrap_or(Format::Text),
            _ => self.format.unwrap_or(Format::Csv),
        };
        plan.headings = self.heading.iter().map(|it| (it.0.clone(), it.1.clone())).collect();
        (plan.definitions, plan.filters) = (self.definitions.clone(), self.filters.clone());
        plan.shard = self.shard.unwrap_or(plan.shard);
        plan.timeout_each = self.timeout_each;
        plan
    }
}

/// Sends the table to its file, or else to the front end.
struct Destination<'d> {
    file: Option<TableFile>,
    front: &'d mut dyn Front,
    deadline: Option<Instant>,
}

impl Recorder for Destination<'_> {
    fn write(&mut self, text: &[u8]) -> io::Result<()> {
        match &mut self.file {
            Some(file) if HAS_SYSTEM => file.write(text),
            _ => self.front.rows(text),
        }
    }

    fn progress(&mut self, sweep: &Sweep) -> io::Result<()> {
        let (done, total) = sweep.progress();
        self.front.progress(done, total);
        self.file.as_mut().filter(|_| HAS_SYSTEM).map_or(Ok(()), |file| file.save_if_due(sweep))
    }

    fn forget(&mut self, session: &mut Session, error: &Error) -> bool {
        let is_renewed = error.kind() == ErrorKind::Memory
            && self.front.renew(session, &mut |_, _| Ok(())).is_ok();
        let left = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        self.front.set_timeout(session, left);
        is_renewed
    }
}

impl Request for Tabulate {
    fn run(&self, session: &mut Session, out: &mut Output<'_>) -> Result<()> {
        let plan = self.plan(out.settings.json);
        if self.timeout_each.is_some() {
            check_disk("--timeout-each")?;
        }
        let input = self.from.as_deref().or(self.graph6.then_some(Path::new("-")));
        let lines: Lines = match input {
            Some(path) => {
                out.front.read_lines(path).map_err(|error| files::failure("read", path, error))?
            }
            None => Box::new(std::iter::empty()),
        };
        let (file, mut sweep) = match self.output.as_deref().filter(|path| *path != Path::new("-"))
        {
            Some(path) => {
                check_disk("--output")?;
                // At a prompt, the same process resumes its own table.
                if files::find(path) != Some(files::Use::Unfinished) {
                    files::check_unused(path)
                        .map_err(|error| files::failure("write", path, error))?;
                }
                TableFile::open(path, plan).map(|(file, sweep)| (Some(file), sweep))?
            }
            None => (None, Sweep::new(plan)),
        };
        let deadline = out.settings.timeout.and_then(|time| Instant::now().checked_add(time));
        if self.top.is_some() {
            out.front.catch_interrupts(false);
        }
        let mut destination = Destination { file, front: out.front, deadline };
        let result = sweep.run(session, lines, &mut destination);
        let is_stopped = result.as_ref().is_err_and(|error| {
            matches!(error.kind(), ErrorKind::Time | ErrorKind::Stopped | ErrorKind::Memory)
        });
        let best = is_stopped.then(|| sweep.end_early(session, &mut destination)).flatten();
        if let Some(file) = destination.file.filter(|_| HAS_SYSTEM) {
            file.close(&sweep, result.is_ok())?;
        }
        sweep.caveat().iter().chain(&best).for_each(|caveat| session.host().caveat(caveat));
        if let (done @ 1.., _) = sweep.progress()
            && result.is_err()
            && best.is_none()
        {
            out.front.remark(&format!("The sweep stopped with {} done.", grouped(done)));
        }
        result
    }
}
