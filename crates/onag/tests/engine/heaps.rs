//! Heap games, against the mex rule as it stands.

use std::io::ErrorKind;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use onag::Player::Left;
use onag::impartial::{HeapRules, Heaps, NimSequence};
use onag::{Engine, Error, Move, Position, Result};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::check;

/// Rules as a code's digits, which the reference reads for itself.
#[derive(Clone, Debug)]
enum Game {
    Code(Vec<u32>),
    AllBut(Vec<u64>),
    Grundy,
}

impl Game {
    fn of(code: &str) -> Game {
        Game::Code(code.chars().filter_map(|digit| digit.to_digit(16)).collect())
    }

    fn rules(&self) -> HeapRules {
        match self {
            Game::Code(digits) => {
                let after: String = digits[1..].iter().map(|digit| format!("{digit:x}")).collect();
                HeapRules::hexadecimal(&format!("{:x}.{after}", digits[0])).unwrap()
            }
            Game::AllBut(amounts) => HeapRules::all_but(amounts.clone()).unwrap(),
            Game::Grundy => HeapRules::grundys_game(),
        }
    }

    /// Returns the value of the heap after these, by listing every option.
    fn next(&self, g: &[u32]) -> u32 {
        let heap = g.len();
        let mut seen = vec![false; 2 * g.iter().max().map_or(1, |&most| most as usize + 1)];
        let mut mark = |value: u32| seen[value as usize] = true;
        match self {
            Game::Grundy => (1..heap.div_ceil(2)).for_each(|a| mark(g[a] ^ g[heap - a])),
            Game::AllBut(barred) => (1..=heap)
                .filter(|&take| !barred.contains(&(take as u64)))
                .for_each(|take| mark(g[heap - take])),
            Game::Code(digits) => {
                for (digit, rest) in digits.iter().zip((0..=heap).rev()) {
                    if digit & 1 != 0 && rest == 0 {
                        mark(0);
                    }
                    if digit & 2 != 0 && rest > 0 {
                        mark(g[rest]);
                    }
                    if digit & 4 != 0 {
                        (1..=rest / 2).for_each(|a| mark(g[a] ^ g[rest - a]));
                    }
                    for a in (1..=rest / 3).take_while(|_| digit & 8 != 0) {
                        (a..=(rest - a) / 2).for_each(|b| mark(g[a] ^ g[b] ^ g[rest - a - b]));
                    }
                }
            }
        }
        seen.iter().take_while(|&&seen| seen).count() as u32
    }

    /// Asserts that the mex rule holds at these heaps, whether computed or given by a period.
    #[track_caller]
    fn assert_obeyed(&self, sequence: &NimSequence, heaps: impl Iterator<Item = usize> + Clone) {
        let g = values(sequence, heaps.clone().max().unwrap() as u64 + 1);
        for heap in heaps {
            assert_eq!(g[heap], self.next(&g[..heap]), "heap {heap} of {sequence:?}");
        }
    }
}

fn codes(radix: u32, most_digits: usize) -> impl Strategy<Value = Game> {
    let first = prop_oneof![3 => Just(0), 1 => (0..radix / 4).prop_map(|n| 4 * n)];
    (first, vec(0..radix, 1..=most_digits))
        .prop_map(|(first, rest)| Game::Code([vec![first], rest].concat()))
}

fn games() -> impl Strategy<Value = Game> {
    let all_but = vec(1..12u64, 0..4).prop_map(Game::AllBut);
    prop_oneof![3 => codes(8, 4), 2 => codes(16, 3), 2 => all_but, 1 => Just(Game::Grundy)]
}

fn values(sequence: &NimSequence, heaps: u64) -> Vec<u32> {
    (0..heaps).map(|heap| sequence.get(heap).unwrap() as u32).collect()
}

fn solved_by(engine: &Engine, rules: &HeapRules, heaps: u64) -> NimSequence {
    let mut sequence = NimSequence::new(rules);
    sequence.extend(engine, heaps).unwrap();
    sequence
}

fn solved(rules: &HeapRules, heaps: u64) -> NimSequence {
    solved_by(&Engine::builder().threads(1).build(), rules, heaps)
}

fn law(sequence: &NimSequence) -> Option<[u64; 3]> {
    sequence.period().map(|law| [law.preperiod, law.period, law.saltus])
}

/// The least period and preperiod are those that the values show.
fn assert_least(sequence: &NimSequence) {
    let Some([start, period, saltus]) = law(sequence) else { return };
    let g = |heap| sequence.get(heap).unwrap() as i64;
    assert!(start == 0 || g(start - 1 + period) != g(start - 1) + saltus as i64, "{sequence:?}");
    for shorter in (1..period).filter(|&shorter| period.is_multiple_of(shorter)) {
        let rise = |heap| g(heap + shorter) - g(heap);
        assert!((start..start + period).any(|heap| rise(heap) != rise(start)), "{sequence:?}");
    }
}

#[test]
fn octal_games_obey_the_mex_rule() {
    check(100, codes(8, 5), |game| {
        let sequence = solved(&game.rules(), 2500);
        game.assert_obeyed(&sequence, 0..2500);
        assert_least(&sequence);
        Ok(())
    });
}

#[test]
fn games_without_splits_obey_the_mex_rule() {
    let all_but = vec(1..25u64, 0..5).prop_map(Game::AllBut);
    check(100, prop_oneof![codes(4, 20), all_but], |game| {
        let sequence = solved(&game.rules(), 1000);
        game.assert_obeyed(&sequence, 0..1000);
        assert_least(&sequence);
        Ok(())
    });
    check(50, vec(1..30u64, 0..5), |amounts| {
        let digits = (0..30).map(|take| 3 * u32::from(amounts.contains(&take))).collect();
        Game::Code(digits).assert_obeyed(&solved(&HeapRules::subtraction(amounts)?, 2000), 0..2000);
        Ok(())
    });
}

#[test]
fn hexadecimal_games_obey_the_mex_rule() {
    check(150, codes(16, 4), |game| {
        let sequence = solved(&game.rules(), 250);
        game.assert_obeyed(&sequence, 0..250);
        if let Some([_, period, _]) = law(&sequence) {
            game.assert_obeyed(&sequence, (1000..).take(period.min(8) as usize));
            assert_least(&sequence);
        }
        Ok(())
    });
}

/// Batches start only where rare heaps thin out, so these run far, and a sample is checked. Each
/// wrong value would soon spoil the later ones.
#[test]
fn sparse_spaces_obey_the_mex_rule() {
    let assert_obeyed = |game: Game, heaps: usize| {
        let sequence = solved(&game.rules(), heaps as u64);
        game.assert_obeyed(&sequence, (0..heaps).step_by(heaps / 200).chain(heaps - 100..heaps));
    };
    // Among these are spaces that depend on parity, and values that need a second bank.
    for code in ["0.16", "0.6", "0.106", "0.104", "0.14", "0.376", "0.454", "0.644", "0.774"] {
        assert_obeyed(Game::of(code), 60_000);
    }
    assert_obeyed(Game::Grundy, 100_000);
    check(30, codes(8, 4), |game| {
        assert_obeyed(game, 12_000);
        Ok(())
    });
}

#[test]
fn threads_and_interruptions_change_nothing() {
    const HEAPS: u64 = 300_000;
    for game in [Game::of("0.6"), Game::of("0.376"), Game::Grundy] {
        let checks = AtomicUsize::new(1);
        let hook = move |_| match checks.fetch_add(1, Relaxed) % 23 {
            0 => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        };
        let engine = Engine::builder().threads(4).on_progress(hook).build();
        let (mut sequence, mut stops) = (NimSequence::new(&game.rules()), 0);
        while let Err(error) = sequence.extend(&engine, HEAPS) {
            assert_eq!(error, Error::Cancelled);
            stops += 1;
        }
        assert!(stops > 0);
        assert!(values(&sequence, HEAPS) == values(&solved(&game.rules(), HEAPS), HEAPS));
        game.assert_obeyed(&sequence, HEAPS as usize - 50..HEAPS as usize);
    }
}

/// The octal periods are in *Winning Ways*, and in Gangolli and Plambeck's *A note on periodicity
/// in some octal games*.
#[test]
fn known_periods() {
    for (code, expected) in [
        ("0.77", [71, 12, 0]),
        ("0.07", [53, 34, 0]),
        ("0.137", [52, 34, 0]),
        ("0.156", [3479, 349, 0]),
        ("0.127", [46_578, 4, 0]),
        ("0.16", [105_351, 149_459, 0]),
        ("0.56", [326_640, 144, 0]),
        ("0.3F", [0, 6, 3]),
        ("0.FF", [0, 1, 1]),
    ] {
        let mut sequence = NimSequence::new(&HeapRules::hexadecimal(code).unwrap());
        sequence.search(&Engine::new()).unwrap();
        assert_eq!(law(&sequence), Some(expected), "{code}");
    }
}

#[test]
fn a_period_waits_for_the_last_heap_of_its_proof() -> Result<()> {
    let (kayles, needed) = (HeapRules::octal("0.77")?, 2 * (71 + 12) + 2);
    assert_eq!(law(&solved(&kayles, needed - 1)), None);
    assert_eq!(law(&solved(&kayles, needed)), Some([71, 12, 0]));
    // Nothing can be taken for a long time, and then something can.
    assert_eq!(law(&solved(&HeapRules::subtraction([5000])?, 4000)), None);
    assert_eq!(law(&solved(&HeapRules::all_but([5000])?, 4000)), None);
    // Grossman and Nowakowski: this one looks arithmetic for ever longer stretches, and is not.
    assert_eq!(law(&solved(&HeapRules::hexadecimal("0.2048")?, 1500)), None);
    Ok(())
}

#[test]
fn nothing_follows_from_a_prefix() {
    let [a, b] = ["0.161", "0.36"].map(|code| values(&solved(&Game::of(code).rules(), 520), 520));
    assert!(a[..519] == b[..519]);
    assert_eq!((a[519], b[519]), (2, 4));
}

#[test]
fn a_large_heap_has_all_its_options() -> Result<()> {
    let heap = Heaps::new(&HeapRules::grundys_game(), [92_679]);
    let moves = Engine::new().moves(&heap, Left)?;
    assert_eq!(moves.len(), 46_339);
    assert_eq!(moves[46_338].name, "92679 to 46339+46340");
    assert_eq!(moves[46_338].result.components().len(), 1);
    Ok(())
}

fn names(moves: Vec<Move>) -> Vec<String> {
    moves.into_iter().map(|each| format!("{} {}", each.component, each.name)).collect()
}

#[test]
fn values_and_winning_moves_follow_from_all_moves() {
    check(150, (games(), vec(0..70u64, 1..4), 0..6u64), |(game, sizes, other)| {
        let engine = Engine::builder().threads(1).build();
        // With a period known, the search for moves takes its short cuts.
        let mut start = NimSequence::new(&game.rules());
        start.extend(&engine, 200)?;
        engine.keep_nim_sequence(start);
        let position = Position::from(Heaps::new(&game.rules(), sizes)) + onag::Nim::new([other]);
        let mut moves = engine.moves(&position, Left)?;
        let value = |each: &Move| engine.value(&each.result).unwrap();
        let options: Vec<_> = moves.iter().map(value).collect();
        assert_eq!(engine.value(&position)?, engine.from_options(&options, &options)?);
        let zero = engine.parse("0")?;
        moves.retain(|each| value(each) == zero);
        assert_eq!(names(engine.winning_moves(&position, Left)?), names(moves), "{position:?}");
        Ok(())
    });
}

#[test]
fn winning_moves_of_huge_heaps() -> Result<()> {
    let engine = Engine::new();
    let wins = |rules: HeapRules, sizes: &[u64]| {
        engine.winning_moves(&Heaps::new(&rules, sizes.to_vec()), Left).map(names)
    };
    // The values of `all_but([1])` are the halves of the heaps.
    assert_eq!(
        wins(HeapRules::all_but([1])?, &[10, 1 << 60])?,
        ["0 1152921504606846976 to 11", "0 1152921504606846976 to 10"]
    );
    assert!(wins(HeapRules::octal("0.77")?, &[1 << 60, 1 << 60])?.is_empty());
    assert!(wins(HeapRules::octal("0.77")?, &[1 << 60]).unwrap_err().is_limit());
    assert!(wins(HeapRules::hexadecimal("0.3F")?, &[1 << 60]).unwrap_err().is_limit());
    Ok(())
}

#[test]
fn rare_heaps_are_those_that_the_mask_says() -> Result<()> {
    for code in ["0.6", "0.16", "0.106"] {
        let sequence = solved(&HeapRules::octal(code)?, 30_000);
        let space = sequence.sparse_space(&Engine::new(), 30_000)?.unwrap();
        let is_rare = |&heap: &u64| {
            let is_odd = (sequence.get(heap).unwrap() & space.mask).count_ones() % 2 == 1;
            is_odd == (space.odd_when == Some(heap % 2))
        };
        assert_eq!(space.rare_heaps, (0..30_000).filter(is_rare).collect::<Vec<_>>(), "{code}");
    }
    Ok(())
}

#[test]
fn memory_is_counted_and_given_back() -> Result<()> {
    let engine = Engine::builder().max_memory(3 << 20).build();
    let (before, mut sequence) = (engine.progress().memory, solved(&Game::of("0.161").rules(), 1));
    assert_eq!(sequence.extend(&engine, 1 << 30), Err(Error::MemoryLimit));
    assert!(engine.progress().memory > before);
    drop(sequence);
    assert_eq!(engine.progress().memory, before);
    Ok(())
}

fn saved(sequence: &NimSequence) -> Vec<u8> {
    let mut bytes = Vec::new();
    sequence.save(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_checkpoint_goes_on_as_if_never_stopped() {
    let assert_resumes = |rules: HeapRules, stop: u64, heaps: u64| {
        let mut resumed = NimSequence::load(&rules, &saved(&solved(&rules, stop))[..]).unwrap();
        resumed.extend(&Engine::builder().threads(1).build(), heaps).unwrap();
        let whole = solved(&rules, heaps);
        assert!(values(&resumed, heaps) == values(&whole, heaps), "{rules}");
    };
    check(60, (games(), 0..300u64), |(game, stop)| {
        assert_resumes(game.rules(), stop, 400);
        Ok(())
    });
    // Values of two bytes, and of four.
    assert_resumes(HeapRules::octal("0.6").unwrap(), 30_000, 40_000);
    assert_resumes(HeapRules::all_but([100_000]).unwrap(), 70_000, 150_000);
}

#[test]
fn any_damage_to_a_checkpoint_is_refused() {
    let rules = HeapRules::grundys_game();
    let bytes = saved(&solved(&rules, 100));
    let assert_refused = |rules: &HeapRules, bytes: &[u8]| {
        assert_eq!(NimSequence::load(rules, bytes).unwrap_err().kind(), ErrorKind::InvalidData)
    };
    for place in 0..bytes.len() {
        assert_refused(&rules, &bytes[..place]);
        for bit in 0..8 {
            let mut damaged = bytes.clone();
            damaged[place] ^= 1 << bit;
            assert_refused(&rules, &damaged);
        }
    }
    assert_refused(&rules, &[&bytes[..], &[0]].concat());
    assert_refused(&HeapRules::octal("4.0").unwrap(), &bytes);
}

#[test]
fn a_move_is_found_by_its_name_just_if_it_is_listed() -> Result<()> {
    let (engine, octal) = (Engine::new(), |code| HeapRules::octal(code).unwrap());
    let others =
        [HeapRules::grundys_game(), HeapRules::all_but([2, 3])?, HeapRules::hexadecimal("0.3F9")?];
    for rules in ["0.77", "0.137", "4.06"].map(octal).into_iter().chain(others) {
        for size in 1..10 {
            let heaps = Heaps::new(&rules, [size, 12]);
            let listed = engine.ruleset_moves(&heaps, Left, true)?;
            let sizes =
                (0..10).flat_map(|a| (a..10).flat_map(move |b| (b..10).map(move |c| [a, b, c])));
            for name in sizes
                .flat_map(|[a, b, c]| [format!("{a}"), format!("{a}+{b}"), format!("{a}+{b}+{c}")])
            {
                let name = format!("{size} to {name}");
                let found = listed.iter().find(|it| it.0 == name).map(|it| it.1.clone());
                assert_eq!(heaps.after(&name), found, "{rules}: {name}");
            }
        }
    }
    Ok(())
}
