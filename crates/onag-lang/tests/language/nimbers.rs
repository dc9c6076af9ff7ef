//! The nim field, ordinal Nim, and forcing games with limit positions.

use crate::{answer, cases, check, check_with, session};

#[test]
fn the_field() {
    check(
        "*omega * *(omega^2) => *2
        *(omega + 1) * *2 => *(omega*2+2)
        nim_add(omega^omega^omega + 1, omega^omega^omega + omega) => omega+1
        nim_mul(omega^omega^1000, omega^omega^1000) => omega^(omega^1000*2)
        nim_roots([2, 0, 0, 1]) => [omega, omega*2, omega*3]
        nim_roots([1, 0, 1, 0]) => [1, 1]
        nim_roots([2^63, 1, 1]) == [2^64, 2^64 + 1] => true
        nim_roots([5]) => []",
    );
}

#[test]
fn ordinal_nim_and_its_compounds() {
    check(
        r#"p := nim([omega+3, omega*2, 5]); [outcome(p), grundy(p), value(p), rank(p)] => [N, omega*3+6, *(omega*3+6), omega*3+8]
        best_moves(nim([omega+3, omega*2, 5]), R) => [move(0, "reduce heap 2 to omega+6", nim([omega+3,omega+6,5]))]
        [m.result for m in best_moves(nim([omega, omega]) + wythoff(1,1), L)] => [nim([omega,omega]) + wythoff(0,0)]
        nim(3) + *omega => nim([3]) + nim([omega])
        [nim([omega, 1]) == *(omega+1), nim(omega) <> nim(7), nim(omega) < 1/omega] => [true, true, true]
        [outcome(nim(omega) + 1), outcome(nim(omega) - nim(omega)), outcome(nim(omega) + ^)] => [L, P, L]
        [grundy(nim(omega^omega)), rank(nim(omega^omega)), remoteness(nim(omega)), suspense(nim(omega))] => [omega^omega, omega^omega, 1, 1]
        c := conjunctive([nim(omega*2), *(omega+5)]); [grundy(c), rank(c), outcome(c)] => [omega+5, omega+5, N]
        c := continued_conjunctive([nim(omega*2), nim(7)]); [grundy(c), rank(c), outcome(c)] => [omega*2, omega*2, N]
        c := selective([nim(omega+1), nim(omega^2+omega)]); [grundy(c), rank(c)] => [omega^2+omega*2+1, omega^2+omega*2+1]
        c := reduced_sum(nim(omega+1), nim(omega*3)); [grundy(c), rank(c)] => [omega*2+1, omega*2+1]
        [grundy(conway_product(nim(omega), nim(omega^2))), grundy(reduced_product(*omega, nim([omega, 1])))] => [2, omega^2+omega]
        outcome(conway_product(nim([omega, omega]), nim(omega^omega^omega))) => P
        outcome(selective([nim([omega, omega]), wythoff(1,2)])) => P
        outcome(conjunctive([nim(omega), nim(3)]) + nim(3)) => P
        best_moves(selective([nim(omega), nim([omega, 2])]), L)[0].result => selective([nim([0]), nim([2,2])])
        best_move(conjunctive([nim(omega), nim([2,2])]), L).move => "[0] reduce heap 1 to 0 & [1] take 1 from heap 1""#,
    );
}

#[test]
fn forcing_games_past_omega() {
    let games = "piles := periodic_forcing([[], [0]], 1)
        once := periodic_forcing([[[onward(0)]], [omega]], 1, piles)
        twice := periodic_forcing([[onward(omega)], [[onward(0), onward(omega + 1, 2)]]], 0, once)";
    check_with(
        "[suspense(at(twice, x)) for x in [9, omega, omega+1, omega+10^18]] => [9, omega, omega+1, omega+1000000000000000000]
        [suspense(at(twice, omega*2 + k)) for k in 0..1] => [omega*2+1, omega*2]
        [outcome(at(twice, x)) for x in [omega, omega+1, omega*2]] => [P, N, N]
        outcome(continued_conjunctive([at(once, omega), nim(omega), at(forcing([[], [0]]), 1)])) => P",
        |input| answer(&mut session(), &format!("{games}\n{input}")),
    );
}

#[test]
fn positions_read_back() {
    for text in [
        "nim([omega+3,0,5]) - nim([omega^omega])",
        "selective([nim([omega]), nim([2]) + nim([omega*2])])",
        "at(periodic_forcing([[0,[onward(1,2)]],[omega]], 1, periodic_forcing([[],[0]], 1)), omega+4)",
    ] {
        assert_eq!(answer(&mut session(), text), text);
    }
}

#[test]
fn refusals_say_why() {
    let table = "nim_mul(omega - 1, 2) => expected an ordinal
        nim_mul(2, omega^omega^omega) => only nim sums are computed from omega^omega^omega on
        nim_inv(omega^(3^20)) => over 65536 words
        nim_mul(omega^(2^64), 2) => `n` below 2^64
        nim_pow(omega^omega^12 + 1, 3^100000) => may multiply to at most
        nim_pow(omega, omega) => expected an integer
        nim_roots([0, 0]) => every ordinal is a root
        nim_roots([1/2, 1]) => ordinal
        nim_roots(1..200) => up to degree 128
        nim_roots([if k == 0 or k == 5 or k == 47 then 1 else 0 for k in 0..47]) => has degree 47
        lenstra_constant(9) => 9 is not an odd prime
        lenstra_constant(347) => over 65536 words
        lenstra_constant(10^30) => must be below 65536
        nim([omega/2]) => expected an ordinal
        nim([omega + 2^64]) => finite part must be below 2^64
        moves(nim(omega), L) => endlessly many moves
        best_moves(conjunctive([nim(omega), nim(omega)]), L) => endlessly many moves
        best_moves(nim(omega) + 1, L) => only if all is impartial
        form(nim(omega)) => needs a short game
        grundy(selective([nim([omega, 1]), nim(1)])) => unless each part is one heap
        periodic_forcing([[], [1]], 1) => at position 1, the turn can end at 1
        periodic_forcing([[], [onward(0)]], 1) => the ends from 0 on are not all lower
        periodic_forcing([[], [[]]], 1) => the empty set
        periodic_forcing([[]], 2) => as many as its period
        periodic_forcing([[0]], 1, periodic_forcing([[]], 0)) => never reach a limit
        at(periodic_forcing([[]], 1), omega) => only the positions below omega";
    for (input, reason) in cases(table) {
        let error = session().eval(input).expect_err(input);
        assert!(error.message().contains(reason) && error.place().is_some(), "{input}: {error}");
    }
}
