//! Writes what the page takes from Rust: the types of the protocol, the commands and the grid games.

use onag_commands::{Command, prompt};
use onag_lang::Session;
use onag_lang::embed::{self, Editor};
use serde::Serialize;
use ts_rs::{Config, TS};

use crate::protocol::*;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/page/engine/generated.ts");
const REMEDY: &str = "ONAG_GENERATE=1 cargo test -p onag-web";

/// A game that is drawn square by square.
#[derive(Serialize, TS)]
struct GridEditor {
    /// Its name in links.
    name: &'static str,
    /// The function that reads its boards.
    function: &'static str,
    title: &'static str,
    rule: &'static str,
    /// The board that it opens with.
    board: &'static str,
    /// What a square may hold. The first fills new squares, and the second is the first brush.
    squares: Vec<Square>,
    strip: bool,
}

/// The engine gives each letter its colour, and so has to accept it.
fn grid_editor(function: &'static str, editor: &Editor) -> GridEditor {
    let &Editor { name, title, rule, board, letters, is_strip: strip } = editor;
    let square = |letter: char| {
        let text = format!("{function}(\"{letter}{}\")", &board[1..]);
        let object = Session::new(onag::Engine::new()).eval(&text).expect(&text);
        let Some(Shape::Grid { mut rows }) = object.position().and_then(Shape::of) else {
            panic!("{text} is not drawn as a grid")
        };
        assert_eq!(rows[0][0].letter, letter, "{text}");
        rows[0].remove(0)
    };
    let squares = letters.chars().map(square).collect();
    GridEditor { name: name.unwrap_or(function), function, title, rule, board, squares, strip }
}

/// Returns a game of the library with a position to start from: its editor's, or that of its example.
fn template(function: &embed::Function) -> Option<(&str, &str, String)> {
    let (name, source, example) = (function.name, function.source?, function.example.0);
    // A ruleset with parameters is no position yet.
    (function.gives != embed::Gives::Rules).then_some(())?;
    let call = &example[example.find(name)?..example.len() - 1];
    let board = match &function.editor {
        Some(editor) => editor.board.into(),
        None if source.contains("\nboard:") => call.replacen(name, "game", 1),
        None if source.starts_with("onag rules") => call.split('"').nth(1)?.into(),
        None => call.into(),
    };
    Some((name, source, board))
}

fn constant(head: &str, items: impl Iterator<Item = impl Serialize>) -> String {
    let items = items.map(|item| format!("  {},\n", serde_json::to_string(&item).unwrap()));
    format!("\nexport const {head} = [\n{}];\n", String::from_iter(items))
}

fn typescript() -> String {
    let config = Config::new().with_large_int("number");
    macro_rules! declare {
        ($($type:ty),*) => { [$(format!("\nexport {}\n", <$type>::decl(&config))),*].concat() };
    }
    let editors = embed::functions().filter_map(|f| Some(grid_editor(f.name, f.editor.as_ref()?)));
    let commands = prompt::words().map(|[name, example, help]| {
        (name, example, help, Command::named(name).is_some_and(|it| it.parameters[0].is_path))
    });
    let functions = embed::functions().filter(|f| f.parameters == ["file"]).map(|f| f.name);
    let readers =
        onag_commands::COMMANDS.iter().filter(|it| it.parameters[0].is_path).map(|it| it.name);
    let text = [
        format!("// Written from the Rust by `{REMEDY}`.\n"),
        declare!(Request, Job, Query, Task, Player, Report, Fault, FaultKind, Place, Entry),
        declare!(Cell, Mark, MarkKind, Ink, Play, Written),
        declare!(MoveList, Part, Shape, Square, Vertex, Edge, Colour, GridEditor),
        constant(
            "COMMANDS: [name: string, example: string, help: string, readsFile: boolean][]",
            commands,
        ),
        constant("GRID_EDITORS: GridEditor[]", editors),
        constant(
            "TEMPLATES: [name: string, rules: string, board: string][]",
            embed::functions().filter_map(template),
        ),
        constant("READERS: string[]", functions.chain(readers).chain(["import", "sweep"])),
        format!("\nexport const FILES = {{ rules: {RULE_FILE:?}, script: {SCRIPT_FILE:?} }};\n"),
    ];
    text.concat().replace(" \n", "\n").replace(" | { \"type\"", "\n  | { \"type\"")
}

#[test]
fn the_generated_typescript_is_current() {
    if std::env::var_os("ONAG_GENERATE").is_some() {
        std::fs::write(FILE, typescript()).unwrap();
    }
    let kept = std::fs::read_to_string(FILE).unwrap().replace("\r\n", "\n");
    assert!(kept == typescript(), "run `{REMEDY}`");
}
