//! The one table of functions. Calls, help, completion, the reference page and a test of each
//! example all come from it.

mod censuses;
mod cgsuite;
mod cgsuite_rulesets;
mod classes;
mod coins;
mod compounds;
mod decomposition;
mod editor;
mod families;
mod forcing;
mod forms;
mod gives;
mod graph_compounds;
mod graph_games;
mod graph_rules;
mod graph_shapes;
mod graph_text;
mod graphs;
mod grid_games;
mod guessing;
mod heaps;
mod heat;
mod impartial_games;
mod infinitesimals;
mod integers;
mod library;
mod lists;
mod loopy;
mod loopy_classes;
mod loopy_graphs;
mod misere;
mod misere_algebra;
mod nim_arithmetic;
mod numbers;
mod ordinal_sums;
mod ordinals;
mod partizan_heaps;
mod play;
mod positional;
mod positions;
mod rearranging;
mod saving;
mod scoring;
mod shapes;
mod surreals;
mod undirected;
mod universes;
mod user_games;
mod values;
mod variants;

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use onag::loopy::LoopyValue;
use onag::misere::MisereValue;
use onag::transfinite::{Ordinal, Surreal};
use onag::{Engine, Outcome, Player, Position, Rational, Value};
use rustc_hash::FxHashMap;

use crate::compile::Compiled;
use crate::error::quoted;
use crate::eval::{Globals, Reading};
use crate::family::Length;
use crate::item::Item;
use crate::render::Renderer;
use crate::rules::Rules;
use crate::{Error, Host, Result};

pub(crate) use cgsuite_rulesets::{ALIASES, alias, last_word};
pub use editor::Editor;
pub(crate) use forcing::table as forcing_table;
pub use gives::Gives;
pub(crate) use graph_compounds::of_graphs;
pub(crate) use graph_shapes::play_graph;
pub use grid_games::MAX_RULE_FILE;
pub(crate) use grid_games::rules_of;
pub(crate) use surreals::NumberTree;

pub(crate) const AREAS: &[(&str, &[Function])] = &[
    ("Positions", positions::FUNCTIONS),
    ("Grids and strips", grid_games::FUNCTIONS),
    ("Impartial rulesets", impartial_games::FUNCTIONS),
    ("Partizan heaps and cakes", partizan_heaps::FUNCTIONS),
    ("Games on graphs", graph_games::FUNCTIONS),
    ("Games on digraphs", graph_rules::FUNCTIONS),
    ("Undirected graphs", undirected::FUNCTIONS),
    ("Digraphs, neighbours and subgraphs", graph_shapes::FUNCTIONS),
    ("Variants", variants::FUNCTIONS),
    ("Coin turning", coins::FUNCTIONS),
    ("Nim arithmetic", nim_arithmetic::FUNCTIONS),
    ("Values", values::FUNCTIONS),
    ("Shapes of values", shapes::FUNCTIONS),
    ("Powers and partizan compounds", ordinal_sums::FUNCTIONS),
    ("Literal forms", forms::FUNCTIONS),
    ("Classes of forms", classes::FUNCTIONS),
    ("Compounds", compounds::FUNCTIONS),
    ("Game graphs", graphs::FUNCTIONS),
    ("Graphs compared and combined", graph_compounds::FUNCTIONS),
    ("Forcing games", forcing::FUNCTIONS),
    ("Loopy games", loopy::FUNCTIONS),
    ("Classes of loopy games", loopy_classes::FUNCTIONS),
    ("Loopy graphs", loopy_graphs::FUNCTIONS),
    ("Heat", heat::FUNCTIONS),
    ("Infinitesimals", infinitesimals::FUNCTIONS),
    ("Decomposition", decomposition::FUNCTIONS),
    ("Censuses", censuses::FUNCTIONS),
    ("Families of positions", families::FUNCTIONS),
    ("Games of your own", user_games::FUNCTIONS),
    ("The library of games", library::FUNCTIONS),
    ("Rulesets with parameters", library::RULESETS),
    ("Play", play::FUNCTIONS),
    ("Heap games", heaps::FUNCTIONS),
    ("Guesses", guessing::FUNCTIONS),
    ("Misère play", misere::FUNCTIONS),
    ("Misère algebra", misere_algebra::FUNCTIONS),
    ("Universes", universes::FUNCTIONS),
    ("Scoring games", scoring::FUNCTIONS),
    ("Maker-Breaker", positional::FUNCTIONS),
    ("Numbers", numbers::FUNCTIONS),
    ("Integers", integers::FUNCTIONS),
    ("Surreal numbers", surreals::FUNCTIONS),
    ("Ordinals", ordinals::FUNCTIONS),
    ("Saved values", saving::FUNCTIONS),
    ("From CGSuite", cgsuite::FUNCTIONS),
    ("Lists and text", lists::FUNCTIONS),
    ("Lists from lists", rearranging::FUNCTIONS),
];

type Body = fn(&mut Call<'_>) -> Result<Item>;
type Overload = (fn(&Item) -> bool, Body);

/// One entry of the table.
#[derive(Debug)]
pub struct Function {
    /// What it is called by.
    pub name: &'static str,
    /// CGSuite's names for it, for the spelling `G.Name`.
    pub(crate) aliases: &'static [&'static str],
    /// `[x]` is optional, and `...` allows any number more. If the second is `f` or `[f]`, it
    /// may be a function, which is applied to each item of the first before the call.
    pub parameters: &'static [&'static str],
    /// The type of its result.
    pub gives: Gives,
    /// What it does, in Markdown.
    pub help: &'static str,
    /// An expression, and what it prints.
    pub example: (&'static str, &'static str),
    /// How its boards are drawn, if it is a game on a grid or a strip.
    pub editor: Option<&'static Editor>,
    /// The file of the library that defines it.
    pub source: Option<&'static str>,
    body: Body,
    /// What a call of it becomes in an options function that is compiled.
    pub(crate) compiled: Compiled,
    /// What takes the place of the body if the first argument passes a test. The first that fits wins.
    overloads: &'static [Overload],
    /// How an argument is read, given how the call is and the argument's place.
    pub(crate) reads: fn(Reading, usize) -> Reading,
    /// The length of the list that it gives, found without making the list.
    length: Option<fn(&Call<'_>) -> Result<Rational>>,
    /// Whether it needs no more of a list than its length.
    pub(crate) takes_length: bool,
    /// Whether it sees no more of its first argument than the value.
    pub(crate) reads_value_alone: bool,
    /// Whether a call of it is part of how values are printed, by onag and by CGSuite.
    pub(crate) is_notation: bool,
}

impl PartialEq for Function {
    fn eq(&self, other: &Function) -> bool {
        self.name == other.name
    }
}

impl Eq for Function {}

impl Hash for Function {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}

/// Returns every function of the language.
pub fn all() -> impl Iterator<Item = &'static Function> {
    AREAS.iter().flat_map(|&(_, functions)| functions)
}

pub(crate) fn named(name: &str) -> Option<&'static Function> {
    static BY_NAME: LazyLock<FxHashMap<&str, &Function>> =
        LazyLock::new(|| all().map(|function| (function.name, function)).collect());
    BY_NAME.get(name).copied()
}

pub(crate) fn is_notation(name: &str) -> bool {
    named(name).is_some_and(|function| function.is_notation)
}

/// Returns whether two names are the same but for case and underscores.
fn is_spelt(known: &str, name: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
    }
    letters(known).eq(letters(name))
}

/// Finds the function of `G.Name`, in which case and underscores do not count, unless it is one
/// of CGSuite's names to the letter.
pub(crate) fn method(name: &str) -> Option<&'static Function> {
    let is_like = |known: &&str| is_spelt(known, name);
    let alias = |is: &dyn Fn(&&str) -> bool| all().find(|function| function.aliases.iter().any(is));
    alias(&|&known| known == name)
        .or_else(|| all().find(|function| is_like(&function.name)))
        .or_else(|| alias(&is_like))
}

pub(crate) fn wrong_count(signature: &str, wanted: RangeInclusive<usize>, given: usize) -> Error {
    let wanted = match wanted.into_inner() {
        (1, 1) => "1 argument".into(),
        (least, most) if least == most => format!("{least} arguments"),
        (least, usize::MAX) => format!("{least} or more arguments"),
        (least, most) => format!("{least} to {most} arguments"),
    };
    Error::new(format!("{} takes {wanted}, not {given}", quoted(signature)))
}

impl Function {
    /// What an entry has where it does not say otherwise.
    const PLAIN: Function = Function {
        name: "",
        aliases: &[],
        parameters: &[],
        gives: Gives::Any,
        help: "",
        example: ("", ""),
        editor: None,
        source: None,
        body: |_| Ok(Item::Nothing),
        compiled: Compiled::Evaluated,
        overloads: &[],
        reads: |_, _| Reading::Value,
        length: None,
        takes_length: false,
        reads_value_alone: false,
        is_notation: false,
    };
    /// The same for a question about values,
    const OF_VALUES: Function = Function { reads_value_alone: true, ..Function::PLAIN };
    /// for one about forms,
    const OF_FORMS: Function = Function { reads: |_, _| Reading::Form, ..Function::PLAIN };
    /// and for one about play.
    const OF_POSITIONS: Function = Function { reads: |_, _| Reading::Position, ..Function::PLAIN };

    pub(crate) fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }

    /// Returns how many arguments it takes.
    pub(crate) fn arity(&self) -> RangeInclusive<usize> {
        let needed = self.parameters.iter().filter(|parameter| !parameter.starts_with(['[', '.']));
        let is_open = self.parameters.contains(&"...");
        needed.count()..=if is_open { usize::MAX } else { self.parameters.len() }
    }

    pub(crate) fn takes_keys(&self) -> bool {
        matches!(self.parameters.get(1), Some(&("f" | "[f]")))
    }

    /// Returns the result, or just its [`Length`] if that is quicker.
    pub(crate) fn call_for_length(&self, call: &mut Call<'_>) -> Result<Item> {
        match self.length {
            Some(length) if call.arguments.len() == self.parameters.len() => {
                length(call).map(Length).map(Item::of_rules)
            }
            _ => self.call(call),
        }
    }

    pub(crate) fn call(&self, call: &mut Call<'_>) -> Result<Item> {
        if !self.arity().contains(&call.arguments.len()) {
            return Err(wrong_count(&self.signature(), self.arity(), call.arguments.len())
                .advise(format!("for example, `{}`", self.example.0)));
        }
        let overload =
            self.overloads.iter().find(|(takes, _)| call.arguments.first().is_some_and(takes));
        overload.map_or(self.body, |&(_, body)| body)(call)
    }
}

/// A function's arguments, and what it may use. Each getter blames its own argument.
pub(crate) struct Call<'c> {
    pub(crate) engine: &'c Engine,
    pub(crate) renderer: Renderer<'c>,
    pub(crate) globals: &'c mut Globals,
    pub(crate) host: &'c mut dyn Host,
    /// The file in which the call is written.
    pub(crate) file: Option<&'c str>,
    pub(crate) arguments: &'c [Item],
    /// The results of the function `f`, if one was given.
    pub(crate) keys: Option<&'c [Item]>,
    /// How the call itself is read.
    pub(crate) reading: Reading,
}

impl<'c> Call<'c> {
    /// Returns the name and the text of the file that the first argument names.
    fn read_file(&mut self, limit: u64) -> Result<(String, String)> {
        let path = self.read(0, Ok)?;
        self.globals.note_file_read();
        crate::session::read(self.host, path, self.file, limit)
    }

    fn get<T>(&self, index: usize, get: impl FnOnce(&'c Item) -> Result<T>) -> Result<T> {
        get(&self.arguments[index]).map_err(|error| error.in_operand(index))
    }

    /// Passes the arguments on to another function.
    fn instead(&mut self, name: &str) -> Result<Item> {
        named(name).expect("it is in the table").call(self)
    }

    fn has(&self, index: usize) -> bool {
        index < self.arguments.len()
    }

    fn game(&self, index: usize) -> Result<Value> {
        self.get(index, |item| item.value(self.engine))
    }

    /// Returns the value of a short or a loopy game.
    fn loopy(&self, index: usize) -> Result<LoopyValue> {
        self.get(index, |item| item.loopy(self.engine))
    }

    fn misere(&self, index: usize) -> Result<MisereValue> {
        self.get(index, |item| item.misere(self.engine))
    }

    fn position(&self, index: usize) -> Result<std::sync::Arc<Position>> {
        self.get(index, |item| item.position(self.engine))
    }

    fn number(&self, index: usize) -> Result<Rational> {
        self.get(index, |item| item.number(self.engine))
    }

    fn integer(&self, index: usize) -> Result<Rational> {
        self.get(index, |item| item.integer(self.engine))
    }

    fn surreal(&self, index: usize) -> Result<Surreal> {
        self.get(index, |item| item.surreal(self.engine))
    }

    /// Returns a game as a number, if it is one.
    fn as_surreal(&self, index: usize) -> Result<Option<Surreal>> {
        self.get(index, |item| {
            let item = item.evaluated_if_loopy(self.engine)?;
            if item.is_surreal_game() || item.is_loopy() {
                return Ok(None);
            }
            Ok(Item::of_long(self.engine, item.long(self.engine)?)?.surreal(self.engine).ok())
        })
    }

    fn ordinal(&self, index: usize) -> Result<Ordinal> {
        self.get(index, |item| item.ordinal(self.engine))
    }

    fn count(&self, index: usize) -> Result<usize> {
        self.get(index, |item| item.count(self.engine))
    }

    /// Returns the first argument, which must be the rules that `what` describes.
    fn rules<R: Rules>(&self, what: &str) -> Result<&'c R> {
        self.get(0, |item| item.rules().ok_or_else(|| item.expected(what)))
    }

    fn list(&self, index: usize) -> Result<&'c [Item]> {
        self.get(index, |item| Ok(&**item.items()?))
    }

    /// Reads an argument that is text.
    fn read<T>(&self, index: usize, read: impl FnOnce(&'c str) -> onag::Result<T>) -> Result<T> {
        self.get(index, |item| match item {
            Item::Text(text) => Ok(read(text)?),
            _ => Err(item.expected("text in double quotes")),
        })
    }

    fn player(&self, index: usize) -> Result<Player> {
        self.get(index, |item| match item {
            Item::Outcome(Outcome::Left) => Ok(Player::Left),
            Item::Outcome(Outcome::Right) => Ok(Player::Right),
            _ => Err(item.expected("a player, `L` or `R`")),
        })
    }

    fn result(&self, value: Value) -> Result<Item> {
        Item::of_value(self.engine, value)
    }

    fn results(&self, values: Vec<Value>) -> Result<Item> {
        Item::list(values.into_iter().map(|value| self.result(value)))
    }

    fn loopy_result(&self, value: LoopyValue) -> Result<Item> {
        Item::of_loopy(self.engine, value)
    }

    /// Asks the engine a question about the first argument, which may be loopy.
    fn ask_loopy<T: Into<Item>>(
        &self,
        question: fn(&Engine, LoopyValue) -> onag::Result<T>,
    ) -> Result<Item> {
        self.get(0, |g| Ok(question(self.engine, g.loopy(self.engine)?)?.into()))
    }

    /// Applies an operation of the engine to the first argument.
    fn map_game(&self, operation: fn(&Engine, Value) -> onag::Result<Value>) -> Result<Item> {
        self.result(operation(self.engine, self.game(0)?)?)
    }

    /// Asks the engine a question about the first argument.
    fn ask<T: Into<Item>>(&self, question: fn(&Engine, Value) -> onag::Result<T>) -> Result<Item> {
        Ok(question(self.engine, self.game(0)?)?.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Session;

    /// It holds what was last saved.
    #[derive(Clone, Default)]
    struct Files(std::sync::Arc<std::sync::Mutex<String>>);

    impl Host for Files {
        fn write(&mut self, _: &str, _: Option<&str>, text: &str) -> std::io::Result<()> {
            *self.0.lock().unwrap() = text.into();
            Ok(())
        }

        fn read(
            &mut self,
            path: &str,
            _: Option<&str>,
            _: u64,
        ) -> std::io::Result<(String, String)> {
            let text = match path.rsplit('.').next() {
                Some("json") => return Ok((path.into(), self.0.lock().unwrap().clone())),
                Some("csv") => "from,to\na,b\nb,c\n",
                Some("rules") => include_str!("../../../../examples/rules/cram.rules"),
                _ => "..\n.#\n",
            };
            Ok((path.into(), text.into()))
        }
    }

    #[test]
    fn every_example_gives_its_result() {
        let files = Files::default();
        for function in all() {
            let mut session = Session::new(Engine::new());
            session.set_host(files.clone());
            let (example, expected) = function.example;
            let result = session.eval(example).unwrap_or_else(|error| panic!("{example}: {error}"));
            assert_eq!(session.text(&result).unwrap(), expected, "{example}");
            assert!(example.contains(function.name), "{example} does not use {}", function.name);
        }
    }

    /// A sweep relies on this, to work a column out once for each value.
    #[test]
    fn a_function_of_values_sees_nothing_else_of_a_position() {
        let mut session = Session::new(Engine::new());
        for function in all().filter(|function| function.reads_value_alone) {
            let rest = ", 1".repeat(function.parameters.len() - 1);
            let mut has_answer = false;
            for board in ["domineering(2,3)", "clobber(1,4)", "nim([1,2])", "domineering(1,4)"] {
                let [own, by_value] = [board.into(), format!("value({board})")].map(|game| {
                    let result = session.eval(&format!("{}({game}{rest})", function.name));
                    result.and_then(|result| session.text(&result)).ok()
                });
                assert_eq!(own, by_value, "{} of {board}", function.name);
                has_answer |= own.is_some();
            }
            assert!(has_answer, "{}", function.name);
        }
    }

    #[test]
    fn no_two_functions_share_a_spelling() {
        for function in all() {
            for spelling in function.aliases.iter().chain([&function.name]) {
                assert!(std::ptr::eq(method(spelling).unwrap(), function), "{spelling}");
            }
        }
    }

    #[test]
    fn no_choice_of_arguments_panics() {
        let arguments = [
            "0",
            "-1",
            "1/3",
            "10^30",
            "*",
            "+-1",
            "L",
            "\"é|\"",
            "[]",
            "[[1], *]",
            "x -> x",
            "domineering(2,2)",
            "thermograph(^)",
            "form(* + *)",
            "omega + 1",
            "1/(omega + sqrt(2)) + *",
            "graph([[1,0]])",
            "over & 0",
            "at(forcing([[], [0]]), 1)",
        ];
        let mut session = Session::new(Engine::new());
        let mut mistyped = std::collections::BTreeMap::new();
        for function in all() {
            let mut lists = vec![String::new()];
            // A fourth argument would make a hundred thousand calls.
            for _ in 0..function.parameters.len().min(3) {
                let longer = lists
                    .iter()
                    .flat_map(|list| arguments.map(|argument| format!("{list}{argument},")));
                lists = lists.iter().cloned().chain(longer).collect();
            }
            for list in lists {
                let call = format!("{}({list})", function.name);
                match session.eval(&call) {
                    Ok(result) => {
                        assert!(!session.text(&result).unwrap().is_empty(), "{call}");
                        let is_usual = !list.contains("graph(") && !list.contains("over");
                        if is_usual && !function.gives.admits(&result.0) {
                            mistyped.entry(function.name).or_insert(call);
                        }
                    }
                    Err(error) => assert!(error.place().is_some(), "{call}: {error}"),
                }
            }
        }
        assert!(mistyped.is_empty(), "{mistyped:?}");
    }
}
