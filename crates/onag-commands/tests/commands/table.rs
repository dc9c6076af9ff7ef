//! The table of commands, through a prompt.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use onag_commands::files::{Content, Fill};
use onag_commands::prompt::{self, Entry};
use onag_commands::script;
use onag_commands::{Block, COMMANDS, Front, Output, Settings};
use onag_lang::Session;

use crate::session;

/// A front end whose files are in memory.
#[derive(Default)]
struct Memory {
    text: String,
    files: BTreeMap<PathBuf, String>,
}

impl Front for Memory {
    fn show(&mut self, block: Block<'_>) {
        self.text.show(block);
    }

    fn rows(&mut self, text: &[u8]) -> io::Result<()> {
        self.text.rows(text)
    }

    fn read(&mut self, path: &Path, _: u64) -> io::Result<String> {
        self.files.get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn read_bytes(&mut self, path: &Path) -> io::Result<Box<dyn io::Read>> {
        Ok(Box::new(io::Cursor::new(self.read(path, 0)?)))
    }

    fn write(&mut self, path: &Path, _: Content, fill: Fill<'_>) -> io::Result<()> {
        let mut text = Vec::new();
        fill(&mut text)?;
        self.files.insert(path.into(), String::from_utf8(text).unwrap());
        Ok(())
    }
}

impl Memory {
    /// Returns what an entry prints, or its error.
    fn enter(&mut self, session: &mut Session, entry: &str, json: bool) -> Result<String, String> {
        let out = &mut Output::new(self, Settings { json, ..Settings::default() });
        let result = script::run(session, None, entry, out);
        let text = std::mem::take(&mut self.text);
        result.map(|()| text).map_err(|error| error.message().into())
    }
}

fn enter(entry: &str) -> Result<String, String> {
    Memory::default().enter(&mut session(), entry, false)
}

#[test]
fn every_example_runs_for_a_reader_and_for_a_program() {
    let (mut front, session) = (Memory::default(), &mut session());
    let proof = front.enter(session, "explain ^ > 0", true).unwrap();
    for (name, text) in [("proof.json", &*proof), ("boards.onag", "1 + 1"), ("game.csv", "a,b\n")] {
        front.files.insert(name.into(), text.into());
    }
    for [name, example, _] in prompt::words() {
        assert!(example.starts_with(name));
        let [text, json] = [false, true].map(|json| front.enter(session, example, json).unwrap());
        assert_eq!(text.is_empty(), name == "save", "{example}");
        assert_eq!(json.is_empty(), name == "save", "{example}");
        for line in json.lines() {
            assert!(line.parse::<serde_json::Value>().unwrap().is_object(), "{example}: {line}");
        }
        assert!(enter(&format!("help {name}")).unwrap().contains(example), "{name}");
    }
}

#[test]
fn parameters_name_only_each_other() {
    for command in COMMANDS {
        for each in command.parameters {
            for &other in each.conflicts.iter().chain(&each.requires).chain(&each.unless) {
                assert!(other == "json" || command.parameter(other).is_some(), "{each}: {other}");
            }
            assert_eq!(each.default.map_or(Ok(()), |text| (each.check)(text.as_ref())), Ok(()));
        }
    }
}

#[test]
fn an_entry_is_cut_only_outside_brackets_texts_and_comments() {
    for (entry, expected) in [
        ("tree {1,*|0}, 0 + 1", enter("tree {1,*|0}, 1")),
        ("tree(*2) // a remark, with --tree", enter("tree *2, 2")),
        ("solve --all * + *2 --first=R", enter("solve * + *2 --first R --all")),
        (r#"eval "a\\\" --b, \\""#, Ok("\"a\\\\\\\" --b, \\\\\"\n".into())),
        ("eval 1 --1", Ok("2\n".into())),
        ("sweep [n] --for n=1..2 --column c := len(p)", Ok("n,c\n1,1\n2,1\n".into())),
        ("misere nim(1)", enter("show nim(1) --misere")),
    ] {
        assert!(expected.is_ok(), "{entry}: {expected:?}");
        assert_eq!(enter(entry), expected, "{entry}");
    }
}

#[test]
fn the_language_keeps_its_names() {
    for (entries, expected) in [
        (&["show := 2", "show + 1"][..], "3\n"),
        (&["eval := 2", "eval eval"], "2\n"),
        (&["solve(x) := x + 1; solve(2)"], "3\n"),
        (&["tree (x) := 2 * x", "tree (4)"], "8\n"),
        (&["heap(octal(\"0.77\"), 3).value"], "*3\n"),
        (&["graph"], "graph\n"),
    ] {
        let (mut front, mut session) = (Memory::default(), session());
        let last = entries.iter().map(|entry| front.enter(&mut session, entry, false)).last();
        assert_eq!(last.unwrap().as_deref(), Ok(expected), "{entries:?}");
    }
}

#[test]
fn bad_arguments_are_named() {
    for (entry, expected) in [
        ("show", "`show` needs EXPR"),
        ("refute g > 0", "`refute` needs --over"),
        ("solve 1 --first M", "--first can't be `M`: expected L or R"),
        ("solve 1 --first", "--first can't be ``: expected L or R"),
        ("solve 1 --first L --first R", "--first is given twice"),
        ("solve 1 --all 2", "`solve` has no use for `2`"),
        ("sweep [1] --top 3", "--top needs --by"),
        ("heap 0.77 --misere --format csv", "--misere can't be used with --format"),
        ("heap 0.77 --format é", "--format can't be `é`: expected csv or b-file"),
        ("tree *, -1", "DEPTH takes a whole number from 0 to 2^64 - 2, not `-1`"),
        ("play nim(1) --move z", "there is no move \"z\"; `moves` lists them"),
    ] {
        assert_eq!(enter(entry), Err(expected.into()), "{entry}");
    }
}

#[test]
fn an_error_is_placed_in_the_whole_entry() {
    for text in ["tree {1|0},  oops", "f(n) := oops\nshow 1\r\n2; tree(f(1))", "plot(oops); 1"] {
        let mut shown = String::new();
        let out = &mut Output::new(&mut shown, Settings::default());
        let error = script::run(&mut session(), Some("a.onag"), text, out).unwrap_err();
        let place = error.place().unwrap();
        assert_eq!((place.file(), Some(place.span().start)), (Some("a.onag"), text.find("oops")));
    }
    assert!(Entry::read(&session(), "show {1|").is_unfinished());
}

#[test]
fn commands_stand_anywhere_among_statements_and_may_have_brackets() {
    let alone = |entries: &[&str]| String::from_iter(entries.iter().map(|it| enter(it).unwrap()));
    for (text, parts) in [
        ("tree 1\n--2", &["tree 1", "2"][..]),
        ("g := ^; explain(g > 0); 1 + 1", &["explain ^ > 0", "2"][..]),
        (
            "1\ntree({1|0}, 1) # a comment\n-1\nsolve(* + *2) --first R // another",
            &["1", "tree {1|0}, 1", "-1", "solve * + *2 --first R"],
        ),
        ("solve g := *; g + g\n  --first L\n3", &["solve * + * --first L", "3"]),
        ("tree {1|\n0}; tree(*), 1", &["tree {1|0}", "tree *, 1"]),
        ("show := 2\nshow + 1; print(\"a; show 1\")", &["3", "print(\"a; show 1\")"]),
        ("for plot in 1..2 do\n plot + 1\nend; plot", &["2"]),
    ] {
        assert_eq!(enter(text).unwrap(), alone(parts), "{text}");
    }
    let mut front = Memory::default();
    front.files.insert("a.onag".into(), "run a.onag".into());
    assert!(
        front.enter(&mut session(), "run a.onag", false).unwrap_err().contains("at most 8 deep")
    );
}

#[test]
fn a_grid_has_each_member_in_its_place() {
    let sweep = "sweep m*n --for m=1..3 --for n=1..3 --where m + n == 4 or n == 2 --grid";
    let expected = "\
product

| rows \\\\ n | 1   | 2   | 3   |
| --------- | --- | --- | --- |
| 1         |     | 2   | 3   |
| 2         |     | 4   |     |
| 3         | 3   | 6   |     |
";
    let options = "--format markdown --heading m=rows --heading value=product";
    assert_eq!(enter(&format!("{sweep} {options}")).unwrap(), expected);
    for (entry, expected) in [
        (&*format!("{sweep} --format csv"), "a grid's format is text, markdown or latex"),
        (&format!("{sweep} --heading k=x"), "no column is called `k`"),
        ("sweep n --for n=1..2 --grid", "a grid needs two variables"),
    ] {
        assert_eq!(enter(entry), Err(expected.into()));
    }
    assert!(enter(&format!("{sweep} --where m > 3")).unwrap().starts_with("value\n\nm \\ n\n"));
}

#[test]
fn a_heading_is_words_where_they_say_all() {
    let columns =
        "--column left_stop --column mean(+-n) --column p.temperature --column mean(p + 1)";
    let table = enter(&format!("sweep +-n --for n=[1] {columns} --format text")).unwrap();
    assert!(table.starts_with("n  left stop  mean  temperature  mean(p + 1)\n"), "{table}");
}

#[test]
fn a_wide_table_loses_nothing() {
    let grid = enter("sweep 1000*m + n --for m=1..2 --for n=1..60 --grid").unwrap();
    let cells = grid.split_whitespace().filter(|cell| cell.len() == 4);
    assert_eq!(cells.filter_map(|cell| cell.parse::<u32>().ok()).sum::<u32>(), 180_000 + 60 * 61);
    let long = enter("sweep 3 ^ n --for n=[500] --format text").unwrap();
    let digits = long.lines().skip(2).map(|line| &line[5..]);
    assert_eq!(String::from_iter(digits) + "\n", enter("3 ^ 500").unwrap());
    assert!(grid.lines().chain(long.lines()).all(|line| line.chars().count() <= 80));
    for (rows, environment) in [(30, "{tabular}"), (168, "{longtable}")] {
        let tex = enter(&format!("sweep 1..{rows} --format latex")).unwrap();
        assert!(tex.contains(environment) && tex.contains(&format!("${rows}$ & ${rows}$")));
    }
}

#[test]
fn each_figure_can_be_had_alone() {
    let (mut front, session) = (Memory::default(), &mut session());
    for (entry, has, lacks) in [
        ("draw domineering(2,3)", "{c}", "mean"),
        ("draw thermograph(domineering(2,3))", r"mean $\frac{3}{4}$", "{c}"),
        ("draw [+-1, {2|-1/2}] --label 5%", r"\texttt{5\symbol{37}}", "mean"),
        ("tree domineering(2,2), 1", r"{\pm}1", "mean"),
        ("plot 0.07, 20", "{heap}", "0.07"),
    ] {
        front.enter(session, &format!("{entry} --tikz a.tex"), false).unwrap();
        let tikz = &front.files[Path::new("a.tex")];
        assert!(tikz.contains(has) && !tikz.contains(lacks), "{entry}: {tikz}");
    }
    for entry in
        ["draw []", "draw true", "draw sprouts(1)", "draw 1..7", "draw 1 --label a --label b"]
    {
        assert!(enter(entry).is_err(), "{entry}");
    }
}
