//! Items as the games of a file of saved values.

use onag::{Engine, Form};
use onag_formats::saved::{self, File, Games, Saved};

use crate::item::Item;
use crate::{Object, Result, Session, theory};

pub(crate) fn write(engine: &Engine, item: &Item) -> Result<String> {
    let games = if let Item::List(list) = item { list } else { std::slice::from_ref(item) };
    if games.iter().any(Item::is_form) {
        write_as(engine, item, |game| match game.is_form() {
            true => game.form(engine),
            false => Err(game.expected("a form").advise("a file holds values or forms, not both")),
        })
    } else if let Some(text) = theory::ask(games, |theory| (theory.save)(engine, item))? {
        Ok(text)
    } else {
        write_as(engine, item, |game| game.value(engine))
    }
}

/// Saves a game, or a list of games, as what `game` makes of each.
pub(crate) fn write_as<G: Saved>(
    engine: &Engine,
    item: &Item,
    game: impl Fn(&Item) -> Result<G>,
) -> Result<String> {
    saved::write(engine, &games(item, game)?)
}

/// Returns what `game` makes of a game, or of each of a list.
pub(crate) fn games<G>(item: &Item, game: impl Fn(&Item) -> Result<G>) -> Result<Games<G>> {
    let Item::List(list) = item else { return game(item).map(Games::One) };
    let games = list.iter().enumerate().map(|(n, item)| game(item).map_err(|e| e.in_item(n)));
    games.collect::<Result<_>>().map(Games::List)
}

pub(crate) fn read(engine: &Engine, name: &str, text: String) -> Result<Item> {
    let file = &File::open(name, text)?;
    match file.kind() {
        _ if let Some(item) = theory::load(engine, file)? => Ok(item),
        Form::KIND => read_as(engine, file, |form| Ok(Item::Form(form))),
        _ => read_as(engine, file, |value| Item::of_value(engine, value)),
    }
}

/// Returns a file's game, or its list of games, as what `item` makes of each.
pub(crate) fn read_as<G: Saved>(
    engine: &Engine,
    file: &File,
    item: impl Fn(G) -> Result<Item>,
) -> Result<Item> {
    items(file.read(engine)?, item)
}

/// Returns a game, or a list of games, as what `item` makes of each.
pub(crate) fn items<G>(games: Games<G>, item: impl Fn(G) -> Result<Item>) -> Result<Item> {
    match games {
        Games::One(game) => item(game),
        Games::List(games) => Item::list(games.into_iter().map(item)),
    }
}

impl Session {
    /// Returns a value, a form or a list of either as a graph in JSON, which holds what is too large
    /// to print. A position is saved as its value.
    ///
    /// ```
    /// let mut session = onag_lang::Session::new(onag::Engine::new());
    /// let board = session.eval("domineering(2,3)")?;
    /// let loaded = session.load("board.json", session.save(&board)?)?;
    /// assert_eq!(session.text(&loaded)?, "{2|-1/2}");
    /// # Ok::<(), onag_lang::Error>(())
    /// ```
    pub fn save(&self, object: &Object) -> Result<String> {
        write(&self.engine, &object.0)
    }

    /// Returns what was [saved](Self::save) as `text`, in the file called `file`.
    pub fn load(&self, file: &str, text: String) -> Result<Object> {
        read(&self.engine, file, text).map(Object)
    }
}
