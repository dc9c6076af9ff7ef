//! The names of a session, and what its functions remember.

use onag::{Engine, Outcome};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::item::{Closure, Item};
use crate::syntax::Name;
use crate::user_game::RecentGames;
use crate::{Result, functions, theory};

static CONSTANTS: [(&str, Item); 9] = [
    ("true", Item::Bool(true)),
    ("false", Item::Bool(false)),
    ("nothing", Item::Nothing),
    ("L", Item::Outcome(Outcome::Left)),
    ("R", Item::Outcome(Outcome::Right)),
    ("Left", Item::Outcome(Outcome::Left)),
    ("Right", Item::Outcome(Outcome::Right)),
    ("N", Item::Outcome(Outcome::Next)),
    ("P", Item::Outcome(Outcome::Previous)),
];

/// A named function, its arguments, and their [unusual origins](crate::origin::Origin::unusual).
pub(super) type Application = (Closure, Vec<Item>, Vec<(usize, u8)>);

/// How often files have been read and written. A call has used one if this changed meanwhile.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct FileUses {
    reads: u64,
    writes: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Globals {
    items: FxHashMap<Name, Item>,
    /// The results of calls to named functions.
    remembered: FxHashMap<Application, Item>,
    /// Those of calls that read a file, which last only until a file may have changed.
    from_files: FxHashMap<Application, Item>,
    pub(super) file_uses: FileUses,
    /// The names that those results may depend on.
    read_by_functions: FxHashSet<Name>,
    pub(crate) games: RecentGames,
}

impl Globals {
    pub(crate) fn user_item(&self, name: &str) -> Option<&Item> {
        self.items.get(name)
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.items.is_empty()
    }

    pub(super) fn get(&self, engine: &Engine, name: &str) -> Result<Option<Item>> {
        let of_theory = || theory::constants().find(|each| each.0 == name);
        self.plain(name).map(Ok).or_else(|| of_theory().map(|(_, make)| make(engine))).transpose()
    }

    /// Returns what a name stands for, unless that takes an engine to make.
    pub(crate) fn plain(&self, name: &str) -> Option<Item> {
        let constant = || CONSTANTS.iter().find(|each| each.0 == name).map(|(_, item)| item);
        let item = self.items.get(name).or_else(constant).cloned();
        item.or_else(|| functions::named(name).map(Item::Builtin))
    }

    pub(super) fn note_read_by_function(&mut self, name: &Name) {
        if !self.read_by_functions.contains(name) {
            self.read_by_functions.insert(name.clone());
        }
    }

    pub(crate) fn set(&mut self, name: &Name, item: Item) {
        if self.read_by_functions.contains(name) {
            self.forget();
            self.read_by_functions.clear();
        }
        match self.items.get_mut(name) {
            Some(old) => *old = item,
            None => drop(self.items.insert(name.clone(), item)),
        }
    }

    /// Returns a call's result, if it is remembered. To use one that read a file is to read it.
    pub(super) fn recall(&mut self, call: &Application) -> Option<Item> {
        let from_files = || self.from_files.get(call).inspect(|_| self.file_uses.reads += 1);
        self.remembered.get(call).or_else(from_files).cloned()
    }

    /// Remembers a call that began at `before`, unless it wrote a file, which it must do again.
    pub(super) fn remember(&mut self, call: Application, result: Item, before: FileUses) {
        if before == self.file_uses {
            self.remembered.insert(call, result);
        } else if before.writes == self.file_uses.writes {
            self.from_files.insert(call, result);
        }
    }

    pub(crate) fn note_file_read(&mut self) {
        self.file_uses.reads += 1;
    }

    /// Names can't tell which files are the same, so all that was read is forgotten.
    pub(crate) fn note_file_written(&mut self) {
        self.file_uses.writes += 1;
        self.forget_files();
    }

    pub(crate) fn forget_files(&mut self) {
        self.from_files = FxHashMap::default();
    }

    fn forget(&mut self) {
        (self.remembered, self.from_files) = Default::default();
    }

    /// Fails if so many more results would double their table, and the process has no room for that.
    pub(super) fn afford(&self, results: usize) -> Result<()> {
        let slots = self.remembered.capacity();
        if slots > 0 && self.remembered.len() + results >= slots {
            onag::memory::afford(2 * slots * size_of::<(Application, Item)>())?;
        }
        Ok(())
    }

    pub(crate) fn forget_beyond(&mut self, results: usize) {
        if self.remembered.len() + self.from_files.len() > results {
            self.remembered.clear();
            self.from_files.clear();
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        // A loop over a pattern keeps the whole list under the pattern's text.
        let names = self.items.keys().filter(|name| !name.starts_with(['(', '[']));
        names.map(|name| &**name).chain(builtin_names())
    }

    /// Returns the names with their values in another engine, and nothing remembered.
    pub(crate) fn imported(&mut self, from: &Engine, to: &Engine) -> Result<Globals> {
        self.forget();
        let items =
            self.items.iter().map(|(name, item)| Ok((name.clone(), item.imported(from, to)?)));
        Ok(Globals { items: items.collect::<Result<_>>()?, ..Globals::default() })
    }
}

pub(crate) fn builtin_names<'n>() -> impl Iterator<Item = &'n str> {
    functions::all()
        .map(|function| function.name)
        .chain(CONSTANTS.iter().map(|&(name, _)| name))
        .chain(theory::constants().map(|&(name, _)| name))
}

/// Returns advice that names the likeliest of `names` to have been meant.
pub(crate) fn nearest<'n>(name: &str, names: impl Iterator<Item = &'n str>) -> Option<String> {
    if let Some(advice) = crate::syntax::cgscript::spelling(name) {
        return Some(advice.into());
    }
    let (typed, length) = (name.to_lowercase(), name.chars().count());
    let similar =
        names.filter(|other| other.chars().count().abs_diff(length) <= 3 && length <= 100);
    let best =
        similar.map(|other| (strsim::osa_distance(&typed, &other.to_lowercase()), other)).min();
    let meant =
        functions::method(name).or_else(|| functions::alias(name)).map(|function| function.name);
    let meant =
        meant.or(best.filter(|&(distance, _)| distance <= length / 3).map(|(_, other)| other))?;
    Some(format!("did you mean `{meant}`?"))
}
