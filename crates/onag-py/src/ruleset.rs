//! Games whose options come from a Python class.

use std::cell::RefCell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use onag::scoring::{ScoringOption, ScoringRuleset, Turn};
use onag::{Engine, Moves, Parts, Player, Ruleset};
use pyo3::intern;
use pyo3::prelude::*;

use crate::scope::call_back;

/// About what a small state takes in the interpreter, with its place among the known ones.
const STATE_BYTES: usize = 400;

thread_local! {
    /// While a position is spelt for a pickle: the states, for which names stand in its text.
    static NAMED: RefCell<Option<Vec<State>>> = const { RefCell::new(None) };
}

/// Equal states are one object, so the search compares them without the interpreter.
#[derive(Clone)]
pub(crate) struct State(pub(crate) Arc<Py<PyAny>>);

impl From<Bound<'_, PyAny>> for State {
    fn from(state: Bound<'_, PyAny>) -> State {
        State(Arc::new(state.unbind()))
    }
}

impl PartialEq for State {
    fn eq(&self, other: &State) -> bool {
        self.0.is(&*other.0)
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.as_ptr().hash(hasher);
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = NAMED.with_borrow_mut(|named| {
            named.as_mut().map(|named| {
                named.push(self.clone());
                state_name(named.len() - 1)
            })
        });
        let text = || call_back(|py| self.0.bind(py).repr()?.extract()).ok();
        f.write_str(&name.or_else(text).unwrap_or_else(|| "<a state with no text>".into()))
    }
}

pub(crate) fn state_name(index: usize) -> String {
    format!("_state{index}")
}

/// Returns what `write` gives while states are written as names, with those states in order.
pub(crate) fn naming<T>(write: impl FnOnce() -> T) -> (T, Vec<State>) {
    let outer = NAMED.replace(Some(Vec::new()));
    let text = write();
    (text, NAMED.replace(outer).unwrap_or_default())
}

/// States that are played side by side. Outside a search there is just one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct PythonGame {
    pub(crate) states: Vec<State>,
    pub(crate) impartial: bool,
    /// The `onag._ruleset.Era`. A class that has changed has a new one, and so is another game.
    pub(crate) era: State,
}

/// Adds the moves in one state, given what makes the whole game from the states after one.
type Lister = fn(
    era: &Bound<'_, PyAny>,
    state: &Bound<'_, PyAny>,
    is_left: bool,
    after: &dyn Fn(Vec<State>) -> PythonGame,
    moves: &mut Moves<PythonGame>,
) -> PyResult<()>;

impl PythonGame {
    fn list(&self, player: Player, moves: &mut Moves<Self>, lister: Lister) {
        let PythonGame { states, impartial, era } = self.clone();
        moves.add_with(move |engine, moves| {
            // The search counts on moves being quick.
            engine.check_limits()?;
            crate::watch::keep_states();
            call_back(|py| {
                states.iter().enumerate().try_for_each(|(index, state)| {
                    let after = |mut parts: Vec<State>| {
                        parts.extend(states[..index].iter().chain(&states[index + 1..]).cloned());
                        PythonGame { states: parts, impartial, era: era.clone() }
                    };
                    lister(era.0.bind(py), state.0.bind(py), player == Player::Left, &after, moves)
                })
            })
        });
    }
}

impl Ruleset for PythonGame {
    fn moves(&self, player: Player, moves: &mut Moves<Self>) {
        self.list(player, moves, |era, state, is_left, after, moves| {
            let options = era.call_method1(intern!(era.py(), "named_options"), (state, is_left))?;
            for option in options.try_iter()? {
                let (name, option): (Option<String>, Bound<'_, PyAny>) = option?.extract()?;
                let option = State::from(option);
                match name {
                    Some(name) => moves.add(name, after(vec![option])),
                    None => moves.add(format_args!("to {option}"), after(vec![option.clone()])),
                }
            }
            Ok(())
        });
    }

    /// Options are split here, where the user's method may fail.
    fn useful_moves(&self, player: Player, moves: &mut Moves<Self>) {
        self.list(player, moves, |era, state, is_left, after, moves| {
            let options = era.call_method1(intern!(era.py(), "split_options"), (state, is_left))?;
            for parts in options.try_iter()? {
                let parts = parts?.try_iter()?.map(|part| part.map(State::from));
                moves.add("", after(parts.collect::<PyResult<_>>()?));
            }
            Ok(())
        });
    }

    fn text(&self) -> String {
        self.states.iter().map(State::to_string).collect::<Vec<_>>().join(" + ")
    }

    fn is_impartial(&self) -> bool {
        self.impartial
    }

    fn split(&self, parts: &mut Parts<Self>) {
        for state in &self.states {
            let (states, era) = (vec![state.clone()], self.era.clone());
            parts.add(PythonGame { states, impartial: self.impartial, era });
        }
    }

    fn heap_bytes(&self) -> usize {
        STATE_BYTES * self.states.len()
    }
}

/// A state of a `ScoringRuleset` or a `DeclaredRuleset`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct PythonScoring {
    pub(crate) state: State,
    pub(crate) declares_winner: bool,
    pub(crate) era: State,
}

impl ScoringRuleset for PythonScoring {
    fn turn(&self, engine: &Engine, player: Player, has_names: bool) -> onag::Result<Turn<Self>> {
        engine.check_limits()?;
        crate::watch::keep_states();
        call_back(|py| {
            let arguments = (self.state.0.bind(py), player == Player::Left);
            let turn = self.era.0.bind(py).call_method1(intern!(py, "turn"), arguments)?;
            if turn.is_instance_of::<pyo3::types::PyInt>() {
                return turn.extract().map(Turn::Over);
            }
            let option = |option: PyResult<Bound<'_, PyAny>>| {
                let (name, state, points, again): (Option<String>, Bound<'_, PyAny>, _, _) =
                    option?.extract()?;
                let result = PythonScoring { state: state.into(), ..self.clone() };
                let name = name.or_else(|| has_names.then(|| format!("to {}", result.state)));
                Ok(ScoringOption { name: name.unwrap_or_default(), result, points, again })
            };
            turn.try_iter()?.map(option).collect::<PyResult<_>>().map(Turn::Moves)
        })
    }

    fn text(&self) -> String {
        self.state.to_string()
    }

    fn declares_winner(&self) -> bool {
        self.declares_winner
    }

    fn heap_bytes(&self) -> usize {
        STATE_BYTES
    }
}
