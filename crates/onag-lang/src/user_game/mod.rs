//! Games that a user defines by a function from a state to its options.

mod calls;
mod packed;
mod picture;
mod rules;
mod scoring;
mod states;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use onag::{Engine, Job, Law, Moves, Parts, Picture, Player, Ruleset, Value};

use self::calls::{Calls, fault};
use self::rules::{GameRules, Role};
pub(crate) use self::rules::{Play, RecentGames, Spelling, written};
pub(crate) use self::scoring::{GameOver, scoring_position};
use self::states::together;
pub(crate) use self::states::{Known, States};
use crate::Result;
use crate::compile::Key;
use crate::eval::Globals;
use crate::item::Item;

/// States and known games that are played side by side.
#[derive(Clone, Debug)]
pub(crate) struct UserGame {
    rules: Arc<GameRules>,
    terms: Vec<Item>,
    /// It is made with the position, where its errors can be told, unless that is for a search.
    picture: Option<Arc<Picture>>,
}

impl PartialEq for UserGame {
    fn eq(&self, other: &UserGame) -> bool {
        self.terms == other.terms && self.rules == other.rules
    }
}

impl Eq for UserGame {}

impl Hash for UserGame {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.rules, &self.terms).hash(hasher);
    }
}

impl UserGame {
    /// Reads the arguments of `position`.
    pub(crate) fn new(engine: &Engine, globals: &mut Globals, arguments: &[Item]) -> Result<Self> {
        let (rules, terms) = GameRules::with_start(engine, globals, arguments, Play::Normal)?;
        UserGame { rules, terms, picture: None }.drawn(engine)
    }

    fn with(&self, terms: Vec<Item>) -> UserGame {
        UserGame { rules: Arc::clone(&self.rules), terms, picture: None }
    }

    fn drawn(self, engine: &Engine) -> Result<UserGame> {
        if self.rules.function(Role::Draw).is_none() {
            return Ok(self);
        }
        let mut pictures = Some(vec![]);
        for term in &self.terms {
            let picture = match term.rules() {
                Some(Known { position, .. }) => position.picture(),
                None => self.rules.draw(engine, term)?,
            };
            pictures = pictures.zip(picture).map(|(mut all, picture)| {
                all.push(picture);
                all
            });
        }
        Ok(UserGame { picture: pictures.and_then(picture::together).map(Arc::new), ..self })
    }

    /// Returns the options of one term.
    fn options(
        &self,
        engine: &Engine,
        term: &Item,
        player: Player,
        has_names: bool,
    ) -> Result<Vec<States>> {
        let Some(Known { position, .. }) = term.rules() else {
            return Calls::new(&self.rules, engine).options(engine, term, player, has_names);
        };
        let option = |each: onag::Move| {
            let text = engine.position_text(&each.result, Engine::TEXT_LIMIT);
            let text = text.unwrap_or_else(|_| "<a long game>".into());
            let known = Item::of_rules(Known { position: Arc::new(each.result), text });
            States { terms: vec![known], name: Some(each.name.into()), ..States::default() }
        };
        Ok(engine.moves(&**position, player)?.into_iter().map(option).collect())
    }

    fn add_moves(
        &self,
        engine: &Engine,
        at: usize,
        player: Player,
        moves: &mut Moves<Self>,
    ) -> Result<()> {
        let (terms, has_names) = (&self.terms, moves.keeps_names());
        for States { terms: option, name, .. } in
            self.options(engine, &terms[at], player, has_names)?
        {
            let after = self.with([&terms[..at], &option, &terms[at + 1..]].concat());
            match name {
                _ if !has_names => moves.add("", after),
                Some(name) if terms.len() == 1 => moves.add(name, after.drawn(engine)?),
                Some(name) => moves.add(format_args!("{name} in part {at}"), after.drawn(engine)?),
                None => moves.add(format!("to {}", together(&after.terms)), after.drawn(engine)?),
            }
            if moves.is_full() {
                break;
            }
        }
        Ok(())
    }

    fn add_state(&self, state: Item, parts: &mut Parts<Self>) {
        match packed::key(&state) {
            Some(_) => parts.add_by_law(self.with(vec![state])),
            None => parts.add(self.with(vec![state])),
        }
    }

    /// Returns the key of a part that [`add_state`](Self::add_state) gave to the law.
    fn key(&self) -> onag::Result<Key> {
        packed::key(&self.terms[0]).ok_or(onag::Error::MemoryLimit)
    }
}

impl Ruleset for UserGame {
    fn moves(&self, player: Player, moves: &mut Moves<Self>) {
        let game = self.clone();
        moves.add_with(move |engine, moves| {
            (0..game.terms.len()).try_for_each(|at| {
                game.add_moves(engine, at, player, moves).map_err(|it| fault(it, &game.terms[at]))
            })
        });
    }

    fn text(&self) -> String {
        self.rules.text(&self.terms)
    }

    fn is_impartial(&self) -> bool {
        self.rules.is_impartial
    }

    fn split(&self, parts: &mut Parts<Self>) {
        if self.rules.function(Role::Standard).is_none()
            && !self.terms.iter().any(Item::is::<Known>)
        {
            return self.terms.iter().for_each(|state| self.add_state(state.clone(), parts));
        }
        let game = self.clone();
        parts.add_with(move |job, parts| {
            let (engine, mut calls) = (job.engine(), Calls::new(&game.rules, job.engine()));
            for term in &game.terms {
                match term.rules() {
                    Some(Known { position, .. }) => parts.add_value(engine.value(&**position)?),
                    None => {
                        let state = calls.standard(engine, term).map_err(|it| fault(it, term))?;
                        game.add_state(state, parts);
                    }
                }
            }
            Ok(())
        });
    }

    fn picture(&self) -> Option<Picture> {
        self.picture.as_deref().cloned()
    }

    fn heap_bytes(&self) -> usize {
        states::bytes(&self.terms)
    }
}

impl Law for UserGame {
    fn is_played_out(&self) -> bool {
        !self.rules.is_impartial
    }

    fn value(&self, job: &mut Job<'_, '_>) -> onag::Result<Value> {
        job.state_value(&self.rules, self.key()?.board())
    }

    fn beats(
        &self,
        job: &mut Job<'_, '_>,
        player: Player,
        target: Value,
    ) -> onag::Result<Option<bool>> {
        job.state_beats(&self.rules, self.key()?.board(), player, target)
    }

    fn size(&self) -> u32 {
        self.key().map_or(0, |key| key.size.min(u16::MAX.into()) + 16)
    }
}
