//! How values are written, and how operators bind.

use crate::{answer, check, session};

#[test]
fn numbers() {
    check(
        "-5/8 => -5/8
        6/8 => 3/4
        1/3 + 1/6 => 1/2
        0.75 => 3/4
        0.1 + 0.2 => 3/10
        1/0.5 => 2
        10^30 => 1000000000000000000000000000000
        2^(-2) => 1/4
        (-1)^(10^30 + 1) => -1
        -5 % 3 => 1",
    );
}

#[test]
fn nimbers_ups_and_uptimals() {
    check(
        "*5 + *3 => *6
        *0 => 0
        ^ + * => ^*
        v + v + * => vv*
        ^^^ => ^3
        ^^ + ^ + *2 => ^3*2
        1/2 + ^ + * => 1/2^*
        -1 + v + *2 => -1v*2
        2 + *3 => 2+*3
        2 + ^3 => 2+^3
        {0|v*} => ^<2>
        ^ + ^<2> + ^<3> => ^[3]
        -^<2> => v<2>
        3/4 - ^[3] + * => 3/4v[3]*
        n := 3; [*n, *(n + 1), *n + 1] => [*3, *4, 1+*3]",
    );
}

#[test]
fn options_switches_and_tinies() {
    check(
        "{0|*} => ^
        {|} => 0
        {1,*|-1} => +-1
        {6/8|7/8} => 13/16
        {3|{2|1}} => {3||2|1}
        {3||2|1} == {3|{2|1}} => true
        {3|2||1} == {{3|2}|1} => true
        {0|||0||0|0} => ^^*
        { { 2 | 1 }⏎| 0 } => {2|1||0}
        {2 ^ 100|0} => {1267650600228229401496703205376|0}
        {1..3|} => 4
        {1*|-1*} => +-(1*)
        +-{2|1} == {2|1||-1|-2} => true
        +-{0,*} => *2
        {0||0|-1} => Tiny(1)
        -Tiny(2) => Miny(2)
        2 + Tiny(2) => 2Tiny(2)
        -2Miny(2) == -2 + Miny(2) => true",
    );
}

#[test]
fn pasted_text() {
    check(
        "[↑, ↓, ⇑, ⇓, ∗, ⇑∗, ↑∗2] => [^, v, ^^, vv, *, ^^*, ^*2]
        [±1, 1±1, −1↑, 3 − 1, 3 – 1] => [+-1, {2|0}, -1^, 2, 2]
        [3×↑, 3·↑] => [^3, ^3]
        [*5·*9, *5×*9, (1/2)·2, ½⋅½, 2·ω] => [*6, *6, 1, 1/4, omega*2]
        3 +− 2 => {5|1}
        [½, 1½, −1½∗, ¾↓] => [1/2, 3/2, -3/2*, 3/4v]
        [0 ≤ ↑, 0 ≥ ↑, ∗ ‖ 0, 0 ≠ ∗] => [true, false, true, true]
        {3‖2|1} => {3||2|1}
        {1∗3|0} => {1+*3|0}
        hackenbush(“BR”) => hackenbush(\"BR\")
        1\u{a0}+\u{2009}1 => 2",
    );
}

#[test]
fn a_comment_that_reads_as_an_operand_is_refused() {
    let mut session = session();
    session.eval("first := 5; second := 9").unwrap();
    for slip in [
        "5#9",
        "5 # 9 # 3",
        "5 # 9 == 12",
        "*5 # *9 // twelve",
        "x := 5 # (9 - 1); x",
        "first # second",
        "xor(own, other) := own # other",
        "f(a, b) := a # b == 0",
        "one := 1\ntwo := 2\none # two",
        "[5 # grundy(*9)\n]",
        "omega # omega + 1",
        "f(a, b) := if a > 0 then a # b else b",
        "[5 # 9,\n-3]",
        "5 # 9 = 12",
        "[7//2,\n-1]",
    ] {
        assert!(answer(&mut session, slip).contains("ends in a comment"), "{slip}");
    }
    for remark in [
        "5 # five",
        "5 # 9 heaps",
        "5 # temperature",
        "5 // 3x3",
        "5 # N",
        "5 # [2.7]",
        "5 # g := 1",
        "5 #",
        "first := 5 # first",
        "n := 5 # n >= 0",
        "5\n# 9",
    ] {
        assert_eq!(answer(&mut session, remark), "5", "{remark}");
    }
}

#[test]
fn each_level_binds_tighter_than_the_next() {
    check(
        "xs := [2, 3]; xs[0]^xs[1] => 8
        g := {4|0}; 3^g.Mean => 9
        2^3^2 => 512
        -2^2 => -4
        +-2 ^ 2 => +-4
        -1 % 3 => 2
        2 * 3 % 4 => 2
        8/2/2 => 2
        2 * 1:-1 => 3/2
        -1:1 => -1/2
        3.^ => ^3
        1/2.^ => {^^*|v*}
        *:1 + 1 => 1^*
        1 - 2 - 3 => -4
        1 + -1 => 0
        3 +- 2 - 1 => {4|0}
        +-2 +- 1 => +-{3|1}
        1 + +-1 => {2|0}
        1 + 1..2 + 2 => [2, 3, 4]
        1..2 == [1, 2] => true
        not 1 == 2 => true
        not true and false => false
        true or true and false => true
        false and 1/(1 - 1) == 0 => false",
    );
}

#[test]
fn every_relation_on_every_outcome() {
    let all = "r(g) := [g == 0, g != 0, g <= 0, g >= 0, g < 0, g > 0, g <> 0, g <| 0, g |> 0]";
    let truths = |game| {
        let input = format!("{all}; sum(r({game}), t -> if t then \"1\" else \"0\")");
        answer(&mut session(), &input).replace('"', "")
    };
    for (games, expected) in [
        (["0", "domineering(1,1)"], "101100000"),
        (["^", "domineering(2,1)"], "010101001"),
        (["-1/3", "domineering(1,2)"], "011010010"),
        (["*", "domineering(2,2)"], "010000111"),
    ] {
        assert_eq!(games.map(truths), [expected; 2], "{games:?}");
    }
}

#[test]
fn literals_and_arithmetic() {
    check(
        r#"[2*, 6^*, 1^*2, 2^[3], ^3*2, 73/16v9*8] => [2*, 6^*, 1^*2, 2^[3], ^3*2, 73/16v9*8]
        -1^^ == -1 + ^^ => true
        - 1^^ => -1vv
        3 - 1^ => 2v
        3-1^ => 2v
        2*3 => 6
        2*(3) => 6
        n := 3; [2*n, 1/2^n, n*2, n^2] => [6, 1/8, 6, 9]
        6/2*3 => 9
        2^4/2 => 8
        2 *3 => 6
        2* + 3 => 5*
        2* - 1 => 1*
        2 * -1 => -2
        *2 * *3 => *
        ^ * 2 => ^^
        {2 * 3|2+*3} == {6|2 + *3} => true
        cgsuite("{2*3|0}") => {2+*3|0}
        cgsuite("2^3") => 2+^3"#,
    );
}

#[test]
fn a_sign_stays_with_its_number_before_a_method() {
    check(
        "-1/2.Temperature => -1/2
        [-1.Birthday, -1*.Birthday] => [1, 2]
        -(1).Birthday => -1
        3 -1.Birthday => 2",
    );
}

#[test]
fn methods_and_their_aliases() {
    check(
        "g := {3|1}; [g.Temperature, g.temperature, g.LeftStop, g.left_stop] => [1, 1, 3, 3]
        domineering(2,2).CanonicalForm => +-1
        [1.OutcomeClass, v.OutcomeClass, *.OutcomeClass, 0.OutcomeClass] => [L, R, N, P]
        *5.NimValue => 5
        ^.IsAllSmall => true
        {3|-1}.Cool(1).Mean => 1
        mean := ^; 3.mean => ^3",
    );
}

#[test]
fn positions_print_as_what_makes_them() {
    check(
        r#"domineering(4,5) => domineering(4,5)
        domineering("..\n.#") => domineering("..|.#")
        hackenbush("BRG") - toppling_dominoes("LRL") => hackenbush("BRG") - toppling_dominoes("LRL")
        2 * domineering(1,2) + ^ => domineering(1,2) + domineering(1,2) + ^
        [value(domineering(0,0)), value(domineering(1,1))] => [0, 0]
        domineering(2,2) == +-1 => true
        best_moves(hackenbush("B"), L) => [move(0, "cut 1", hackenbush(""))]
        best_moves(hackenbush("B"), R) => []"#,
    );
}

#[test]
fn a_long_value_is_summarised() {
    let mut session = session();
    assert_eq!(answer(&mut session, "10^99999").len(), 100_000);
    let summary = "over 100000 characters, printed only with --full>";
    assert_eq!(answer(&mut session, "10^100000"), format!("<a number of 332193 bits: {summary}"));
    let game = answer(&mut session, "{10 ^ 100000|0}");
    assert!(game.starts_with("<a value with ") && game.ends_with(summary), "{game}");
    assert_eq!(answer(&mut session, "len(text([10^100000]))"), "100003");
    assert_eq!(answer(&mut session, "len(unique(0..1, n -> text({10 ^ 100000|n})))"), "2");
    let endless = "g := 10^99999; for n in 1..40 do g := {g + n|g - n} end; text(g)";
    assert!(answer(&mut session, endless).contains("its text has over 67108864 characters"));
    session.set_text_limit(usize::MAX);
    assert_eq!(answer(&mut session, "{10 ^ 100000|0}"), format!("{{1{}|0}}", "0".repeat(100_000)));
}

#[test]
fn a_power_binds_tighter_than_a_fraction_however_it_is_spaced() {
    check(
        "{3/2 ^ 3|0} => {3/8|0}
        {2 ^ 10/2|0} => {512|0}
        2 ^ -4/2 => 1/32
        (3/2) ^ 3 => 27/8
        ^ - 1/2* => -1/2^*
        1/2^ + 1/2 => 1^",
    );
}

#[test]
fn a_printed_sum_keeps_its_components() {
    check(
        "{1|0} + (1 + (* + domineering(1,2))) => {1|0} + (1 + (* + domineering(1,2)))
        len(components({1|0} + (1 + (* + domineering(1,2))))) => 4",
    );
}
