//! Canonical forms, their sums, and genera.

use onag::impartial::{HeapRules, Heaps};
use onag::{Domineering, Engine, Error, Nim, Outcome, Player, Position};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{engine, impartial_forms, minimax, seeded};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn values_predict_the_outcomes_of_sums(
        sets in vec(any::<u16>(), 9),
        picks in vec(3..10usize, 1..4),
    ) {
        let engine = engine();
        let forms = impartial_forms(&engine, &sets);
        let sum = picks.iter().fold(Position::default(), |sum, &at| sum + forms[at]);
        let value = engine.misere_value(&sum)?;
        for other in forms {
            let [before, after] = [sum.clone() + other, Position::from(value.form()) + other];
            prop_assert_eq!(
                minimax(&engine, &before, Player::Left),
                minimax(&engine, &after, Player::Left)
            );
        }
        prop_assert_eq!(engine.misere_value(&engine.form(&sum)?)?, value);
    }

    #[test]
    fn exponents_are_the_heaps_that_make_a_loss(sets in vec(any::<u16>(), 10)) {
        let engine = engine();
        let form = impartial_forms(&engine, &sets)[10];
        let genus = engine.genus(engine.misere_value(&form)?)?;
        prop_assert_eq!(engine.nimber(genus.grundy())?, engine.value(&form)?);
        for twos in 0..12 {
            let heaps = Nim::new(std::iter::repeat_n(2, twos).chain([genus.exponent(twos)]));
            prop_assert_eq!(engine.misere_outcome(&(Position::from(form) + heaps))?, Outcome::Previous);
        }
    }
}

#[test]
fn the_census_has_the_published_counts() {
    let engine = engine();
    let counts: Vec<u64> = (0..=5).map(|day| engine.misere_count(day).unwrap()).collect();
    assert_eq!(counts, [1, 2, 3, 5, 22, 4_171_780]);
    for (day, &count) in counts[..5].iter().enumerate() {
        assert_eq!(engine.misere_born_by(day).unwrap().len() as u64, count);
    }
    assert!(matches!(engine.misere_born_by(5), Err(Error::SizeLimit(_))));
    assert!(matches!(engine.misere_count(6), Err(Error::SizeLimit(_))));
}

#[test]
fn sums_of_tame_games_are_tame_and_two_sharp_zero_is_restive() {
    let engine = engine();
    let games = engine.misere_born_by(4).unwrap();
    let tame: Vec<_> = games.iter().filter(|&&g| engine.genus(g).unwrap().is_tame()).collect();
    assert!(tame.len() > 5 && tame.len() < 22);
    for (&&g, &&h) in tame.iter().flat_map(|g| tame.iter().map(move |h| (g, h))) {
        assert!(engine.genus(engine.misere_add(g, h).unwrap()).unwrap().is_tame());
    }
    let restive = games.iter().filter(|&&g| engine.genus(g).unwrap().is_restive());
    let texts: Vec<_> = restive.map(|&g| engine.misere_text(g, 100).unwrap()).collect();
    assert!(texts.contains(&"*[[2],0]".into()) && !texts.contains(&"*[[2],1]".into()));
}

#[test]
fn heaps_have_the_values_of_their_whole_trees() {
    let engine = engine();
    let rules = [
        HeapRules::octal("0.77").unwrap(),
        HeapRules::hexadecimal("0.3F").unwrap(),
        HeapRules::all_but([2]).unwrap(),
        HeapRules::grundys_game(),
    ];
    for rules in rules {
        let genera = engine.genus_sequence(&rules, 14).unwrap();
        for size in (0..14).rev() {
            let heap = Heaps::new(&rules, [size]);
            let value = engine.misere_value(&engine.form(&heap).unwrap()).unwrap();
            assert_eq!(engine.misere_value(&heap), Ok(value));
            assert_eq!(engine.genus(value).unwrap(), genera[size as usize]);
        }
    }
}

#[test]
fn a_deep_value_is_added_printed_and_imported() {
    let (engine, other) = (engine(), engine());
    let heap = |n| engine.misere_value(&Nim::new([n])).unwrap();
    let deep = (0..20_000).fold(heap(2), |g, _| engine.misere_from_options(&[g]).unwrap());
    assert_eq!(engine.misere_text(deep, usize::MAX).unwrap().len(), 40_004);
    assert_eq!(engine.misere_text(deep, 100), Err(Error::TextLimit(100)));
    let sum = engine.misere_add(deep, heap(1)).unwrap();
    assert_eq!(engine.misere_add(sum, heap(1)), Ok(deep));
    assert_eq!(other.genus(deep), Err(Error::ForeignValue));
    assert_eq!(other.genus(other.import_misere(&engine, deep).unwrap()), engine.genus(deep));
}

#[test]
fn partizan_games_and_large_sums_are_refused() {
    let board = Domineering::new(8, 8).unwrap();
    assert!(matches!(engine().misere_value(&board), Err(Error::Undefined(_))));
    let small = Engine::builder().max_memory(8 << 20).build();
    assert_eq!(small.misere_value(&Nim::new([900, 1000])), Err(Error::MemoryLimit));
}

#[test]
fn a_difference_undoes_a_sum() {
    let engine = engine();
    let games = engine.misere_born_by(4).unwrap();
    for (&g, &h) in games.iter().flat_map(|g| games[..8].iter().map(move |h| (g, h))) {
        let sum = engine.misere_add(g, h).unwrap();
        assert_eq!(engine.misere_sub(sum, h), Ok(Some(g)));
        assert_eq!(engine.misere_sub(sum, g), Ok(Some(h)));
    }
    assert_eq!(engine.misere_sub(games[0], games[2]), Ok(None));
}
