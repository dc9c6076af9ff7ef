//! Misère universes and guaranteed scoring games, against play beside other games.

use std::cmp::Ordering;

use onag::Player::{Left, Right};
use onag::scoring::ScoringForm;
use onag::universe::{Universe, UniverseValue};
use onag::{Domineering, Engine, Form, Hackenbush, Player, Position, Rational, Result};
use proptest::prelude::*;
use rustc_hash::FxHashMap;

use crate::support::check;

/// A tree with an atom for each player, which counts only if they have no options.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Tree {
    options: [Vec<Tree>; 2],
    atoms: [i32; 2],
}

fn trees(height: u32) -> impl Strategy<Value = Tree> {
    let atoms = || [-1..2, -1..2];
    let leaf = atoms().prop_map(|atoms| Tree { options: Default::default(), atoms });
    leaf.prop_recursive(height, 60, 4, move |inner| {
        let side = || prop::collection::vec(inner.clone(), 0..3);
        ([side(), side()], atoms()).prop_map(|(options, atoms)| Tree { options, atoms })
    })
}

impl Tree {
    fn all_atoms(&self) -> Vec<i32> {
        let own = (0..2).filter(|&side| self.options[side].is_empty()).map(|side| self.atoms[side]);
        own.chain(self.options.iter().flatten().flat_map(Tree::all_atoms)).collect()
    }

    fn deadened(&self, side: usize) -> Tree {
        let mut options: [Vec<Tree>; 2] = Default::default();
        options[1 - side] = self.options[1 - side].iter().map(|it| it.deadened(side)).collect();
        Tree { options, ..*self }
    }

    /// Returns a member of the universe that is near this tree.
    fn within(&self, universe: Universe) -> Tree {
        let options =
            self.options.each_ref().map(|it| it.iter().map(|it| it.within(universe)).collect());
        let mut tree = Tree { options, ..*self };
        for side in [0, 1] {
            match universe {
                _ if !tree.options[side].is_empty() => {}
                Universe::Dicot => {
                    tree.options[side] = tree.options[1 - side].iter().take(1).cloned().collect()
                }
                Universe::DeadEnding => tree = tree.deadened(side),
                Universe::Guaranteed => {
                    let atoms = tree.all_atoms().into_iter();
                    tree.atoms[side] = if side == 0 { atoms.min() } else { atoms.max() }.unwrap();
                }
                _ => {}
            }
        }
        tree
    }

    fn form(&self, engine: &Engine) -> Form {
        let [left, right] =
            self.options.each_ref().map(|it| Vec::from_iter(it.iter().map(|it| it.form(engine))));
        engine.form_from_options(&left, &right).unwrap()
    }

    fn scoring(&self, engine: &Engine) -> ScoringForm {
        let [left, right] = self
            .options
            .each_ref()
            .map(|it| Vec::from_iter(it.iter().map(|it| it.scoring(engine))));
        engine.scoring_from_options([&left, &right], self.atoms.map(Rational::from)).unwrap()
    }

    fn game(&self, engine: &Engine, universe: Universe) -> Game {
        if universe.is_scoring() {
            Game::Scoring(self.scoring(engine))
        } else {
            Game::Misere(self.form(engine))
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Game {
    Misere(Form),
    Scoring(ScoringForm),
}

impl Game {
    fn of(engine: &Engine, value: UniverseValue) -> Game {
        value
            .as_scoring_form()
            .map_or_else(|| Game::Misere(engine.universe_form(value).unwrap()), Game::Scoring)
    }

    /// This fails unless the game is in the universe.
    fn value(self, engine: &Engine, universe: Universe) -> Result<UniverseValue> {
        match self {
            Game::Misere(form) => engine.universe_value(&form, universe),
            Game::Scoring(form) => engine.guaranteed_value(form),
        }
    }

    fn options(self, engine: &Engine, player: Player) -> Vec<Game> {
        match self {
            Game::Misere(form) => {
                engine.form_options(form, player).unwrap().into_iter().map(Game::Misere).collect()
            }
            Game::Scoring(form) => engine
                .scoring_options(form, player)
                .unwrap()
                .into_iter()
                .map(Game::Scoring)
                .collect(),
        }
    }

    fn end(self, engine: &Engine, player: Player) -> Rational {
        match self {
            Game::Misere(_) => player.pick(1, -1).into(),
            Game::Scoring(form) => engine.scoring_atom(form, player).unwrap().unwrap(),
        }
    }
}

/// Plain minimax on a sum of two games.
#[derive(Default)]
struct Minimax(FxHashMap<([Game; 2], Player), Rational>);

impl Minimax {
    fn result(&mut self, engine: &Engine, [g, x]: [Game; 2], mover: Player) -> Rational {
        if let Some(result) = self.0.get(&([g, x], mover)) {
            return result.clone();
        }
        let in_g = g.options(engine, mover).into_iter().map(|it| [it, x]);
        let options = in_g.chain(x.options(engine, mover).into_iter().map(|it| [g, it]));
        let results = options.map(|sum| self.result(engine, sum, mover.opponent()));
        let best = if mover == Left { results.max() } else { results.min() };
        let result = best.unwrap_or_else(|| g.end(engine, mover) + x.end(engine, mover));
        self.0.insert(([g, x], mover), result.clone());
        result
    }
}

/// Each claim that `G >= H` is tried beside other games, and each denial has a witness. So forms that
/// are not identical once simplified are not equal.
#[test]
fn an_inequality_holds_in_play_or_has_a_witness() {
    let lists = (prop::collection::vec(trees(4), 8), prop::collection::vec(trees(3), 12));
    check(12, lists, |(games, others)| {
        let (engine, mut minimax) = (&Engine::new(), Minimax::default());
        for universe in Universe::ALL {
            let game = |tree: &Tree| tree.within(universe).game(engine, universe);
            let others = Vec::from_iter(others.iter().map(game));
            let mut games = Vec::from_iter(games.iter().map(game));
            let values =
                games.iter().map(|it| it.value(engine, universe)).collect::<Result<Vec<_>>>()?;
            games.extend(values.iter().map(|&value| Game::of(engine, value)));
            let (values, table) =
                (values.repeat(2), engine.universe_order_table(&values.repeat(2))?);
            for (i, j) in (0..games.len()).flat_map(|i| (0..games.len()).map(move |j| (i, j))) {
                let mut holds = |x, first| {
                    minimax.result(engine, [games[i], x], first)
                        >= minimax.result(engine, [games[j], x], first)
                };
                let witness = engine.distinguishing_game(values[i], values[j])?;
                assert_eq!(table.leq(j, i), witness.is_none());
                assert_eq!(
                    table.leq(i, j) && table.leq(j, i),
                    values[i] == values[j],
                    "{universe}"
                );
                let order = engine.universe_compare(values[i], values[j])?;
                assert_eq!(order.is_some_and(Ordering::is_ge), witness.is_none());
                match witness {
                    None => assert!(
                        others.iter().all(|&x| holds(x, Left) && holds(x, Right)),
                        "{universe}"
                    ),
                    Some((x, first)) => {
                        assert_eq!(Game::of(engine, x).value(engine, universe)?, x);
                        assert!(!holds(Game::of(engine, x), first), "{universe}");
                    }
                }
            }
        }
        Ok(())
    });
}

#[test]
fn sums_and_conjugates_are_those_of_the_forms() {
    check(150, [trees(3), trees(3)], |trees| {
        let engine = &Engine::new();
        for universe in Universe::ALL {
            let games = trees.each_ref().map(|tree| tree.within(universe).game(engine, universe));
            let difference = match games {
                [Game::Misere(g), Game::Misere(h)] => {
                    Game::Misere(engine.form_add(g, engine.form_neg(h)?)?)
                }
                [Game::Scoring(g), Game::Scoring(h)] => {
                    Game::Scoring(engine.scoring_add(g, engine.scoring_conjugate(h)?)?)
                }
                _ => unreachable!(),
            };
            let (g, h) = (games[0].value(engine, universe)?, games[1].value(engine, universe)?);
            let sum = engine.universe_add(g, engine.universe_conjugate(h)?)?;
            assert_eq!(sum, difference.value(engine, universe)?, "{universe}");
        }
        Ok(())
    });
}

#[test]
fn a_scoring_form_reads_back_and_its_sums_have_the_scores_of_minimax() {
    check(200, [trees(3), trees(3)], |trees| {
        let (engine, other) = (&Engine::new(), &Engine::new());
        let [g, h] = trees.each_ref().map(|tree| tree.scoring(engine));
        let sum = engine.scoring_add(g, h)?;
        for first in Player::BOTH {
            let plain = Minimax::default().result(engine, [g, h].map(Game::Scoring), first);
            assert_eq!(engine.score(&sum.into(), first)?, plain);
        }
        let (text, imported) =
            (engine.scoring_text(g, 1 << 20)?, other.import_scoring_form(engine, g)?);
        assert_eq!(other.parse_scoring(&text)?, imported);
        assert_eq!(other.scoring_text(imported, 1 << 20)?, text);
        Ok(())
    });
}

#[test]
fn the_censuses_have_the_published_sizes_and_their_tables_agree_with_pairs() -> Result<()> {
    let engine = Engine::new();
    for (universe, sizes) in [
        (Universe::Misere, &[1, 4, 256][..]),
        (Universe::DeadEnding, &[1, 4, 196]),
        (Universe::Dicot, &[1, 2, 9, 1268]),
    ] {
        for (day, &size) in sizes.iter().enumerate() {
            let values = engine.universe_born_by(universe, day)?;
            assert_eq!(values.len(), size, "{universe}");
            let table = engine.universe_order_table(&values)?;
            for (i, j) in (0..size * size).step_by(size / 8 + 1).map(|at| (at / size, at % size)) {
                let order = engine.universe_compare(values[i], values[j])?;
                assert_eq!(table.leq(i, j), order.is_some_and(Ordering::is_le));
            }
        }
    }
    Ok(())
}

#[test]
fn a_position_has_the_value_of_its_whole_tree() {
    let boards = "[.#]{4}\\|[.]{2}[.#]{2}\\|[.#]{2}[.]{2}";
    check(40, (boards, "[BRG]{0,3}"), |(board, stalk)| {
        let engine = Engine::new();
        let board = Position::from(board.parse::<Domineering>()?);
        let stalk = Position::from(stalk.parse::<Hackenbush>()?);
        for position in [-board.clone(), stalk.clone(), board + -stalk] {
            for universe in [Universe::Misere, Universe::Dicot, Universe::DeadEnding] {
                let whole = engine.universe_value(&engine.form(&position)?, universe);
                assert_eq!(engine.universe_value(&position, universe), whole, "{universe}");
            }
        }
        Ok(())
    });
}

#[test]
fn a_deep_game_overflows_no_stack() -> Result<()> {
    let engine = Engine::new();
    let text = format!("{}0{}", "<".repeat(100_000), "|!0>".repeat(100_000));
    let deep = engine.parse_scoring(&text)?;
    assert_eq!(engine.scoring_text(deep, usize::MAX)?, text);
    assert_eq!(engine.score(&engine.scoring_conjugate(deep)?.into(), Right)?, 0.into());
    Ok(())
}
