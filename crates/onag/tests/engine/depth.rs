//! Games 100,000 moves deep, on a stack that a few thousand nested calls would overflow.

use std::cmp::Ordering::{Greater, Less};
use std::time::Duration;

use onag::Player::{self, Left, Right};
use onag::{Engine, Moves, Outcome, Position, Rational, Result, Ruleset, Value};

use crate::support::assert_same;

const DEPTH: usize = 100_000;

/// The timeout is for work that has gone quadratic, which would otherwise hang the tests.
fn on_a_small_stack(test: fn(&Engine) -> Result<()>) {
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(move || {
        let engine = Engine::builder().max_memory(1 << 30).build();
        engine.set_timeout(Some(Duration::from_secs(120)));
        test(&engine).unwrap();
    });
    thread.unwrap().join().unwrap();
}

/// Returns `{0|{0|…{0|-1}}}`, which from the second link on is `Tiny(1)` and more and more ups.
fn ladder(e: &Engine, links: usize) -> Result<Value> {
    e.parse(&format!("{}-1{}", "{0|".repeat(links), "}".repeat(links)))
}

/// Returns `{2n|{2n-2|…{2|last}}}`. If `last` is -2, every link has temperature 2; otherwise the
/// temperatures only tend to 2, and need one more bit at each link.
fn avalanche(e: &Engine, links: usize, last: i32) -> Result<Value> {
    (1..=links).try_fold(e.number(last)?, |below, n| e.from_options(&[e.number(2 * n)?], &[below]))
}

/// Checks what must hold of any chain, and is the same for all.
fn check_chain(e: &Engine, g: Value) -> Result<()> {
    assert!(e.graph_size(g)? >= DEPTH - 1, "the chain has collapsed");
    assert!(e.parse(&e.text_within(g, usize::MAX)?)? == g);
    let minus = e.neg(g)?;
    assert!(minus != g && e.neg(minus)? == g);
    assert!(e.parse(&e.text_within(minus, usize::MAX)?)? == minus);
    assert!(e.from_options(&e.options(g, Left)?, &e.options(g, Right)?)? == g);
    let star = e.nimber(1)?;
    let starred = e.add(g, star)?;
    assert!(e.add(starred, star)? == g);
    assert_eq!(e.compare(g, starred)?, None);
    let other = Engine::new();
    assert!(e.import(&other, other.import(e, g)?)? == g);
    let graph = e.thermograph(g)?;
    assert_eq!((graph.temperature(), graph.mean()), (&e.temperature(g)?, &e.mean(g)?));
    Ok(())
}

#[test]
fn a_ladder_of_infinitesimals() {
    on_a_small_stack(|e| {
        let g = ladder(e, DEPTH)?;
        check_chain(e, g)?;
        let below = e.options(g, Right)?[0];
        assert_eq!(e.birthday(g)?, (DEPTH + 1).into());
        assert_eq!(e.compare(g, e.options(below, Right)?[0])?, Some(Greater));
        assert_eq!(e.outcome(g)?, Outcome::Left);
        assert_eq!(e.temperature(g)?, Rational::ZERO);
        assert_same(e, e.cool(g, 1)?, e.zero());
        assert_same(e, e.reduced(g)?, e.zero());
        assert_same(e, e.remote_star(g)?, e.nimber(1)?);
        Ok(())
    });
}

#[test]
fn a_sum_of_powers_of_up() {
    on_a_small_stack(|e| {
        let g = e.parse("^[100000]")?;
        check_chain(e, g)?;
        assert_eq!(e.text(e.neg(g)?)?, "v[100000]");
        assert_eq!(e.text(e.companion(g)?)?, "^[100000]*");
        assert_eq!(e.birthday(g)?, (DEPTH + 1).into());
        assert_eq!(e.compare(e.options(g, Left)?[0], g)?, Some(Less));
        assert_eq!(e.compare(g, e.parse("^^")?)?, Some(Less));
        assert_same(e, e.atomic_weight(g)?, e.number(1)?);
        assert_same(e, e.ordinal_sum(e.nimber(1)?, e.number(DEPTH)?)?, e.parse("^[100000]*")?);
        Ok(())
    });
}

#[test]
fn an_avalanche_of_hot_games() {
    on_a_small_stack(|e| {
        let g = avalanche(e, DEPTH, -2)?;
        check_chain(e, g)?;
        assert_eq!(e.birthday(g)?, (2 * DEPTH + 1).into());
        assert_eq!(e.stop(g, Right)?, (2 * DEPTH - 2).into());
        assert_eq!((e.temperature(g)?, e.mean(g)?), (2.into(), (2 * DEPTH - 2).into()));
        assert!(e.reduced(e.add(g, e.parse("^")?)?)? == g);
        let cooled = e.cool(g, "1/2".parse::<Rational>()?)?;
        assert_eq!(e.mean(cooled)?, e.mean(g)?);
        assert!(e.heat(cooled, e.parse("1/2")?)? == g);
        Ok(())
    });
}

#[test]
fn deep_brackets_and_signs_are_read() {
    on_a_small_stack(|e| {
        for (open, close, expected) in
            [("(", ")", "^"), ("-(", ")", "^"), ("-", "", "^"), ("{", "|}", "100000")]
        {
            let text = format!("{}^{}", open.repeat(DEPTH), close.repeat(DEPTH));
            assert_same(e, e.parse(&text)?, e.parse(expected)?);
        }
        assert!(
            matches!(e.parse(&"{0|".repeat(DEPTH)), Err(onag::Error::Syntax { offset, .. }) if offset == 3 * DEPTH)
        );
        Ok(())
    });
}

/// Right climbs down one rung, and then has a last free move. Left can end the game from any rung.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Ladder {
    Rung(usize),
    Over,
}

impl Ruleset for Ladder {
    fn moves(&self, player: Player, moves: &mut Moves<Self>) {
        match (self, player) {
            (Ladder::Over, _) | (Ladder::Rung(0), Left) => {}
            (Ladder::Rung(0), Right) | (_, Left) => moves.add("end", Ladder::Over),
            (Ladder::Rung(n), Right) => moves.add("down", Ladder::Rung(n - 1)),
        }
    }

    fn text(&self) -> String {
        "ladder".into()
    }
}

#[test]
fn a_deep_ruleset() {
    on_a_small_stack(|e| {
        assert!(e.value(&Ladder::Rung(DEPTH))? == ladder(e, DEPTH)?);
        let sum = Position::from(Ladder::Rung(DEPTH)) + e.nimber(1)?;
        assert_eq!(e.position_outcome(&sum)?, Outcome::Left);
        assert_eq!(e.winning_moves(&sum, Left)?.len(), 1);
        Ok(())
    });
}

/// The ladder is not dicotic, so its weight has to be confirmed against that many ups.
#[test]
fn the_atomic_weight_of_a_ladder() {
    on_a_small_stack(|e| {
        assert_same(e, e.atomic_weight(ladder(e, DEPTH)?)?, e.number(DEPTH - 2)?);
        Ok(())
    });
}

/// All the memory of these thermographs is taken on the way back up the chain.
#[test]
fn the_limits_are_heeded_on_the_way_out_of_a_chain() -> Result<()> {
    let e = Engine::builder().max_memory(16 << 20).build();
    let g = avalanche(&e, DEPTH / 5, 0)?;
    assert_eq!(e.temperature(g).err(), Some(onag::Error::MemoryLimit));
    assert!(e.progress().memory < 32 << 20, "{:?}", e.progress());
    Ok(())
}
