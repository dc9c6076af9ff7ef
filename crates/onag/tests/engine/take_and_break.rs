//! Take-and-break codes, against a list of every partition.

use onag::impartial::{HeapRules, Heaps, NimSequence, mex};
use onag::{Engine, Player};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::check;

/// A count of heaps, whether more will do, and the mark on their sizes.
type Way = (usize, bool, &'static str);

fn partitions(total: u64, least: u64) -> Vec<Vec<u64>> {
    let from = |first| {
        partitions(total - first, first).into_iter().map(move |rest| [vec![first], rest].concat())
    };
    if total == 0 { vec![vec![]] } else { (least..=total).flat_map(from).collect() }
}

fn allows(&(count, or_more, mark): &Way, left: &[u64]) -> bool {
    let sizes = left.chunk_by(u64::eq).count();
    (left.len() == count || or_more && left.len() > count)
        && match mark {
            _ if left.len() < 2 => true,
            "!" => sizes == left.len(),
            "?" => sizes > 1,
            "=" => sizes == 1,
            _ => true,
        }
}

fn written(digit: &[Way]) -> String {
    let way =
        |&(count, or_more, mark): &Way| format!("{count}{mark}{}", ["", "+"][or_more as usize]);
    format!("{{{}}}", Vec::from_iter(digit.iter().map(way)).join(","))
}

#[test]
fn options_values_and_winning_moves_are_those_of_the_partitions() {
    let digit = |least| {
        let mark = prop::sample::select(&["", "", "!", "?", "="][..]);
        vec((least..6usize, prop::bool::weighted(0.25), mark), 0..3)
    };
    let codes = (digit(2), vec(digit(0), 1..4), vec(digit(0), 0..3));
    let all = Vec::from_iter((0..15).map(|total| partitions(total, 1)));
    check(150, codes, |(first, fixed, cycle)| {
        let [after, lap] =
            [&fixed, &cycle].map(|it| String::from_iter(it.iter().map(|d| written(d))));
        let code = format!("{}.{after}[{lap}]", written(&first)).replace("[]", "");
        let (engine, rules) = (Engine::new(), HeapRules::take_and_break(&code)?);
        let mut values: Vec<u64> = Vec::new();
        for heap in 0..all.len() as u64 {
            let digits = [&first].into_iter().chain(&fixed).chain(cycle.iter().cycle());
            let mut wanted = Vec::new();
            for (digit, left) in digits.zip(all[..=heap as usize].iter().rev()) {
                wanted.extend(left.iter().filter(|left| digit.iter().any(|way| allows(way, left))));
            }
            let sum = |left: &[u64]| left.iter().fold(0, |sum, &size| sum ^ values[size as usize]);
            let position = Heaps::new(&rules, [heap]);
            let moves = engine.moves(&position, Player::Left)?;
            let after = |name: &str| position.after(name).expect("it is a move").sizes().to_vec();
            let mut found = Vec::from_iter(moves.iter().map(|each| after(&each.name)));
            found.sort();
            wanted.sort();
            assert!(found.iter().eq(wanted.iter().copied()), "{code} at {heap}");
            let wins = wanted.iter().filter(|left| sum(left) == 0).count();
            assert_eq!(engine.winning_moves(&position, Player::Left)?.len(), wins, "{}", code);
            values.push(mex(wanted.iter().map(|left| sum(left))));
            assert_eq!(engine.value(&position)?, engine.nimber(values[heap as usize])?);
        }
        Ok(())
    });
}

/// The tables are rebuilt as the heaps and the values grow.
#[test]
fn long_sequences_obey_the_mex_rule() {
    for (code, heaps) in
        [("{2!}.[3]", 300), ("{3?}.[{0,1,2=+}]", 140), ("0.3{0,1,2,3!}", 200), ("0.{0,4}7", 90)]
    {
        let rules = HeapRules::take_and_break(code).unwrap();
        let mut sequence = NimSequence::new(&rules);
        sequence.extend(&Engine::new(), heaps).unwrap();
        for heap in 0..heaps {
            let mut sums = Vec::new();
            let visit = |left: &[u64]| {
                sums.push(left.iter().fold(0, |sum, &size| sum ^ sequence.get(size).unwrap()));
                true
            };
            rules.each_option(heap, visit).unwrap();
            assert_eq!(sequence.get(heap), Some(mex(sums)), "{code} at {heap}");
        }
    }
}

#[test]
fn counts_that_can_not_be_met_are_not_tried() {
    let rules = HeapRules::take_and_break("0.[{1000!+}]").unwrap();
    rules.each_option(400_000, |left| panic!("{left:?} is no option")).unwrap();
}

#[test]
fn codes_are_standard_and_faults_have_places() {
    let read = |code| HeapRules::take_and_break(code).map(|rules| rules.to_string());
    for (code, text) in [
        (".770[0]", r#"octal("0.77")"#),
        ("0.303[3]", "all_but([2])"),
        ("0.z[0{2+=}]", r#"take_and_break("0.Z[0{2=+}]")"#),
        ("0.7!", r#"take_and_break("0.{0,1,2!}")"#),
    ] {
        assert_eq!(read(code).unwrap(), text);
    }
    for (code, place) in
        [("", 0), (".", 1), ("2.0", 0), ("0.[]", 3), ("0.[3]1", 5), ("0.{2!}=", 7), ("0.{1", 4)]
    {
        assert!(
            matches!(read(code), Err(onag::Error::Syntax { offset, .. }) if offset == place),
            "{code}"
        );
    }
}
