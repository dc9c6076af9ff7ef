//! An engine together with a user's definitions.

use std::fmt;
use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;

use onag::impartial::Graph;
use onag::misere::MisereValue;
use onag::transfinite::LongValue;
use onag::{Engine, Form, PlayGraph, Position, Rational, Thermograph, Value};

use crate::error::quoted;
use crate::eval::{Globals, Reading, evaluate, resume};
use crate::family::Family;
use crate::functions::NumberTree;
use crate::item::Item;
use crate::origin::Origin;
use crate::render::Renderer;
use crate::syntax::{Id, KEYWORDS, Kind, Program, parse, parse_knowing};
use crate::{Error, ErrorKind, Result};

/// How deep files may import each other.
const MAX_IMPORTS: usize = 64;
/// The longest script or board file that is read, in bytes.
pub const MAX_TEXT_FILE: u64 = 64 << 20;

/// What a front end lends to the language. By default nothing is printed and no file is read.
pub trait Host: Send + Sync {
    /// Shows the text of a `print`, and answers whether to go on.
    fn print(&mut self, _text: &str) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Tells a reader that a result is less than it may seem, apart from the results themselves. A
    /// loop may give the same text many times.
    fn caveat(&mut self, _text: &str) {}

    /// Finds `path`, as written in the file `from` if it was in one, and returns its name and text.
    /// A text of over `limit` bytes is the error [`io::ErrorKind::FileTooLarge`].
    fn read(
        &mut self,
        _path: &str,
        _from: Option<&str>,
        _limit: u64,
    ) -> io::Result<(String, String)> {
        Err(io::Error::other("there are no files here"))
    }

    /// Makes `text` the whole of the file `path`, which is found as for [`read`](Self::read).
    fn write(&mut self, _path: &str, _from: Option<&str>, _text: &str) -> io::Result<()> {
        Err(io::Error::other("there are no files here"))
    }
}

impl Host for () {}

pub(crate) fn read(
    host: &mut dyn Host,
    path: &str,
    from: Option<&str>,
    limit: u64,
) -> Result<(String, String)> {
    host.read(path, from, limit).map_err(|error| {
        Error::of(error.kind().into(), format!("can't read {}: {error}", quoted(path)))
    })
}

pub(crate) fn go_on(answer: ControlFlow<()>) -> Result<()> {
    answer.continue_value().ok_or_else(|| Error::of(ErrorKind::Stopped, "the output was closed"))
}

/// The result of an expression. It belongs to its session's present engine.
///
/// Two are `==` if they are the same thing, which is more than having equal values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Object(pub(crate) Item);

impl Object {
    /// Returns whether there is no result to show, as after a loop or a `print`.
    pub fn is_nothing(&self) -> bool {
        self.0 == Item::Nothing
    }

    /// Returns whether this is a position or a literal form, whose moves are its own and not those
    /// of a canonical form.
    pub fn is_played(&self) -> bool {
        matches!(self.0, Item::Position(..) | Item::Form(_))
    }

    /// Returns whether this is a literal form, built or not.
    pub fn is_form(&self) -> bool {
        self.0.is_form()
    }

    /// Returns whether this is braces or a sum that was [kept as written](Session::eval_played).
    pub fn is_as_written(&self) -> bool {
        matches!(self.0, Item::Position(_, Origin::Written))
    }

    /// Returns true or false, and fails on anything else.
    pub fn truth(&self) -> Result<bool> {
        self.0.boolean()
    }

    /// Returns what sort of thing this is, as a message names it.
    pub fn described(&self) -> String {
        self.0.described()
    }

    /// Returns the error that says that this is not `what` was expected.
    pub fn expected(&self, what: &str) -> Error {
        self.0.expected(what)
    }

    /// Returns the position, if this is one.
    pub fn position(&self) -> Option<&Position> {
        if let Item::Position(position, _) = &self.0 { Some(position) } else { None }
    }

    /// Returns the graph to play on, if this is one.
    pub fn play_graph(&self) -> Option<&PlayGraph> {
        crate::functions::play_graph(&self.0)
    }

    /// Returns the last day, if this is the tree of the numbers born by then. Day `omega` is `None`.
    pub fn number_tree(&self) -> Option<Option<usize>> {
        self.0.rules().map(|tree: &NumberTree| tree.0)
    }

    /// Returns the game, if this is braces with options that are not short, and is no number plus a
    /// short game.
    pub fn surreal_game(&self) -> Option<&onag::transfinite::SurrealGame> {
        self.0.theory()
    }

    /// Returns the literal form, if this is one.
    pub fn form(&self) -> Option<Form> {
        if let Item::Form(form) = self.0 { Some(form) } else { None }
    }

    /// Returns the misère value, if this is one.
    pub fn misere_value(&self) -> Option<MisereValue> {
        self.0.theory().copied()
    }

    /// Returns the value of a universe, if this is one.
    pub fn universe_value(&self) -> Option<onag::universe::UniverseValue> {
        self.0.universe_value()
    }

    /// Returns the scoring game, if this is one.
    pub fn scoring(&self) -> Option<onag::scoring::ScoringPosition> {
        self.0.as_scoring()
    }

    /// Returns the Maker-Breaker game, if this is one.
    pub fn maker_breaker(&self) -> Option<&onag::positional::MakerBreaker> {
        self.0.rules()
    }

    /// Returns the game graph, if this is one.
    pub fn graph(&self) -> Option<&Graph> {
        self.0.rules()
    }

    /// Returns the thermograph, if this is one.
    pub fn thermograph(&self) -> Option<&Thermograph> {
        if let Item::Thermograph(_, graph) = &self.0 { Some(graph) } else { None }
    }

    /// Returns the rules of a heap game, if this is such rules.
    pub fn heap_rules(&self) -> Option<&onag::impartial::HeapRules> {
        self.0.rules()
    }
}

impl From<MisereValue> for Object {
    fn from(value: MisereValue) -> Object {
        Object(Item::of_theory(value))
    }
}

/// Evaluates the language, keeping definitions from one input to the next.
pub struct Session {
    pub(crate) engine: Arc<Engine>,
    pub(crate) globals: Globals,
    pub(crate) host: Box<dyn Host>,
    pub(crate) text_limit: usize,
}

type Results<'r> = &'r mut dyn FnMut(&Session, Object) -> ControlFlow<()>;

impl Session {
    /// Returns a session with no definitions and no files. Several may share one engine.
    pub fn new(engine: impl Into<Arc<Engine>>) -> Session {
        Session {
            engine: engine.into(),
            globals: Globals::default(),
            host: Box::new(()),
            text_limit: Engine::TEXT_LIMIT,
        }
    }

    /// Sets where `print` writes, and where `import` and `read` find files.
    pub fn set_host(&mut self, host: impl Host + 'static) {
        self.host = Box::new(host);
    }

    /// Gives the session another host, and returns the one that it had.
    pub fn replace_host(&mut self, host: Box<dyn Host>) -> Box<dyn Host> {
        self.globals.forget_files();
        std::mem::replace(&mut self.host, host)
    }

    /// Returns the host, through which the session prints and reaches files.
    pub fn host(&mut self) -> &mut dyn Host {
        &mut *self.host
    }

    /// Returns a session for another thread: on the same engine, with a copy of the definitions
    /// and with no host.
    pub fn fork(&self) -> Session {
        Session { globals: self.globals.clone(), text_limit: self.text_limit, ..self.blank() }
    }

    /// Returns a session on the same engine, with no definitions and no host.
    pub fn blank(&self) -> Session {
        Session::new(Arc::clone(&self.engine))
    }

    /// Sets how many characters a value may have before it is printed as a summary.
    pub fn set_text_limit(&mut self, characters: usize) {
        self.text_limit = characters;
    }

    /// Returns whether the user has given any name a meaning.
    pub fn has_definitions(&self) -> bool {
        !self.globals.is_blank()
    }

    /// Returns whether the user has given a built-in name another meaning.
    pub fn shadows_a_builtin(&self) -> bool {
        crate::eval::builtin_names().any(|name| self.is_defined(name))
    }

    /// Returns whether the user has given a name a meaning.
    pub fn is_defined(&self, name: &str) -> bool {
        self.globals.user_item(name).is_some()
    }

    /// Returns what the user has given a name to.
    pub fn definition(&self, name: &str) -> Option<Object> {
        self.globals.user_item(name).cloned().map(Object)
    }

    /// Returns the engine, for its limits and for work on results.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Moves the definitions to a fresh engine and drops the old one, which gives back all other
    /// memory. Earlier [`Object`]s are of no more use. If it fails, the old engine stays.
    pub fn replace_engine(&mut self, engine: impl Into<Arc<Engine>>) -> Result<()> {
        let engine = engine.into();
        self.globals = self.globals.imported(&self.engine, &engine)?;
        self.engine = engine;
        Ok(())
    }

    /// Runs the statements of `text`, and returns the result of the last.
    pub fn eval(&mut self, text: &str) -> Result<Object> {
        self.execute(None, text, &mut vec![], &mut |_, _| ControlFlow::Continue(())).map(Object)
    }

    /// Runs a script, which came from `file` if that is given. The result of each statement that
    /// is a bare expression goes to `each`, which answers whether to go on.
    pub fn run(
        &mut self,
        file: Option<&str>,
        text: &str,
        mut each: impl FnMut(&Session, Object) -> ControlFlow<()>,
    ) -> Result<()> {
        self.execute(file, text, &mut file.into_iter().map(String::from).collect(), &mut each)
            .map(drop)
    }

    fn execute(
        &mut self,
        file: Option<&str>,
        text: &str,
        open: &mut Vec<String>,
        each: Results<'_>,
    ) -> Result<Item> {
        let program = self.parse(file, text)?;
        self.execute_part(&program, &program.statements, open, each)
    }

    fn parse(&self, file: Option<&str>, text: &str) -> Result<Arc<Program>> {
        parse_knowing(file, text, &|name| self.globals.user_item(name).is_some())
    }

    /// Runs all statements of `text` but the last, and returns that.
    pub(crate) fn all_but_last(&mut self, text: &str) -> Result<(Arc<Program>, Id)> {
        let program = self.parse(None, text)?;
        let empty = || Error::new("the expression is empty");
        let (&last, before) = program.statements.split_last().ok_or_else(empty)?;
        self.execute_part(&program, before, &mut vec![], &mut |_, _| ControlFlow::Continue(()))?;
        Ok((program, last))
    }

    /// Like [`eval`](Self::eval), for a game that is to be played: in the last statement, braces keep
    /// their options and a sum its components, so that every move is one of the game as written.
    pub fn eval_played(&mut self, text: &str) -> Result<Object> {
        let (program, last) = self.all_but_last(text)?;
        self.played(&program, last)
    }

    pub(crate) fn played(&mut self, program: &Arc<Program>, node: Id) -> Result<Object> {
        let renderer = Renderer { engine: &self.engine, limit: self.text_limit };
        let reading = match program.nodes[node].kind {
            Kind::List | Kind::Comprehension => Reading::Value,
            _ => Reading::Position,
        };
        evaluate(renderer, &mut self.globals, &mut *self.host, program, node, reading).map(Object)
    }

    fn execute_part(
        &mut self,
        program: &Arc<Program>,
        statements: &[Id],
        open: &mut Vec<String>,
        each: Results<'_>,
    ) -> Result<Item> {
        let (file, mut last) = (program.source.file.as_deref(), Item::Nothing);
        // Between two inputs, the user may have changed any file.
        self.globals.forget_files();
        for (index, &statement) in statements.iter().enumerate() {
            let node = &program.nodes[statement];
            let here = |error: Error| error.at(&program.source, node.span.clone());
            // The first always starts, or definitions that fill the memory could never be dropped.
            if index > 0 {
                self.engine.check_limits().map_err(|error| here(error.into()))?;
            }
            last = if let Kind::Import(path) = &node.kind {
                self.import(path, file, open).map_err(here)?
            } else {
                let renderer = Renderer { engine: &self.engine, limit: self.text_limit };
                evaluate(
                    renderer,
                    &mut self.globals,
                    &mut *self.host,
                    program,
                    statement,
                    Reading::Value,
                )?
            };
            if !node.is_definition() && last != Item::Nothing {
                go_on(each(self, Object(last.clone())))?;
            }
        }
        Ok(last)
    }

    /// Evaluates an expression for a list, and leaves a census or another family unlisted.
    pub fn family(&mut self, text: &str) -> Result<Family> {
        let program = parse(None, text)?;
        let &[node] = &program.statements[..] else {
            return Err(Error::new("a family is one expression, such as `born_by(3)`"));
        };
        let Session { engine, globals, host, text_limit } = self;
        let renderer = Renderer { engine, limit: *text_limit };
        let item = resume(renderer, globals, &mut **host, &program, node, Reading::Value, vec![])?;
        Family::of(&item)
            .map_err(|error| error.at(&program.source, program.nodes[node].span.clone()))
    }

    fn import(&mut self, path: &str, from: Option<&str>, open: &mut Vec<String>) -> Result<Item> {
        let (file, text) = read(&mut *self.host, path, from, MAX_TEXT_FILE)?;
        if open.contains(&file) {
            return Err(Error::new(format!("{} imports itself", quoted(path))));
        } else if open.len() == MAX_IMPORTS {
            return Err(Error::size(format!(
                "files may import each other at most {MAX_IMPORTS} deep"
            )));
        }
        open.push(file.clone());
        self.execute(Some(&file), &text, open, &mut |_, _| ControlFlow::Continue(()))?;
        open.pop();
        Ok(Item::Nothing)
    }

    /// Returns whether `text` breaks off in the middle of something, so that a prompt should ask
    /// for another line.
    pub fn is_unfinished(text: &str) -> bool {
        parse(None, text).is_err_and(|error| error.kind() == ErrorKind::Unfinished)
    }

    /// Returns whether `text` is whole statements of the language.
    pub fn is_program(text: &str) -> bool {
        parse(None, text).is_ok()
    }

    pub(crate) fn renderer(&self) -> Renderer<'_> {
        Renderer { engine: &self.engine, limit: self.text_limit }
    }

    /// Returns a result as one line, which reads back as the same thing. Functions, and values
    /// past the text limit, are described in angle brackets instead.
    pub fn text(&self, object: &Object) -> Result<String> {
        self.renderer().line(&object.0)
    }

    /// Like [`text`](Self::text), for text that is kept or compared: it is never a summary.
    pub fn whole_text(&self, object: &Object) -> Result<String> {
        self.renderer().whole().line(&object.0)
    }

    /// Returns a result for a reader: as [`text`](Self::text), but with a table laid out in columns.
    pub fn display(&self, object: &Object) -> Result<String> {
        if let Item::Table(_) = object.0 {
            self.renderer().plain(&object.0)
        } else {
            self.text(object)
        }
    }

    /// Returns a result as one line of JSON: an object with its `type`, its `text`, and for some
    /// types more.
    pub fn json(&self, object: &Object) -> Result<String> {
        Ok(self.renderer().json(&object.0)?.to_string())
    }

    /// Returns a result as a position to play, or `None` if it is no position and no short game.
    pub fn position(&self, object: &Object) -> Result<Option<Position>> {
        let short = object.0.is_playable() || object.thermograph().is_some();
        short.then(|| Ok(Position::clone(&*object.0.position(&self.engine)?))).transpose()
    }

    /// Returns the value of a short game. A position's takes a search.
    pub fn value(&self, object: &Object) -> Result<Value> {
        object.0.value(&self.engine)
    }

    /// Returns the value of a game that is a rational number.
    pub fn number(&self, object: &Object) -> Result<Rational> {
        object.0.number(&self.engine)
    }

    /// Returns the literal form of a game.
    pub fn form(&self, object: &Object) -> Result<Form> {
        object.0.form(&self.engine)
    }

    /// Returns a result's value if it is a game, short or not. A position's takes a search.
    pub fn long_value(&self, object: &Object) -> Result<Option<LongValue>> {
        object.0.is_game().then(|| object.0.long(&self.engine)).transpose()
    }

    /// Returns a position, a form or a misère value as a game for misère play. Anything else is an
    /// error, and so is a normal-play value.
    pub fn misere_position(&self, object: &Object) -> Result<Position> {
        object.0.misere_position(&self.engine).map(Arc::unwrap_or_clone)
    }

    /// Returns a table of the positions of a forcing game, if the result is one.
    pub fn forcing_table(&self, object: &Object) -> Result<Option<Object>> {
        Ok(crate::functions::forcing_table(&self.engine, &object.0)?.map(Object))
    }

    /// Returns the value of a result that is an ordinal.
    pub fn ordinal(&self, object: &Object) -> Result<onag::transfinite::Ordinal> {
        object.0.ordinal(&self.engine)
    }

    /// Returns how two results compare, or `None` if they are confused.
    pub fn order(&self, a: &Object, b: &Object) -> Result<Option<std::cmp::Ordering>> {
        crate::eval::order(&self.engine, &a.0, &b.0)
    }

    /// Returns the values of a list of games.
    pub fn values(&self, list: &Object) -> Result<Vec<Value>> {
        list.0.values(&self.engine)
    }

    /// Returns a value of the session's engine as a result.
    pub fn object(&self, value: Value) -> Result<Object> {
        Item::of_value(&self.engine, value).map(Object)
    }

    /// Returns the name of each game of the user's own that has been played of late, and says how
    /// its options function was run.
    pub fn compilations(&self) -> Vec<(String, String)> {
        self.globals.games.reports().map(|(name, report)| (name.into(), report)).collect()
    }

    /// Returns every name and keyword that can be used now, in order, for completion.
    pub fn names(&self) -> Vec<String> {
        let names: std::collections::BTreeSet<_> = self.globals.names().chain(KEYWORDS).collect();
        names.into_iter().map(String::from).collect()
    }

    /// Returns whether a word is among the [`names`](Self::names).
    pub fn is_name(&self, word: &str) -> bool {
        self.globals.names().chain(KEYWORDS).any(|name| name == word)
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("engine", &self.engine).finish_non_exhaustive()
    }
}
