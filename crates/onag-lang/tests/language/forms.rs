//! Literal forms, and the examples of them in the theory of impartial games.

use crate::{answer, check, session};

#[test]
fn nothing_inside_a_form_is_simplified() {
    check(
        r#"
        form(1 + -1) => form({-1|1})
        form(1 + 1) => form(2)
        form(* + *) => form({*|*})
        form({0,0,*|1}) => form({0,*|1})
        form(-{0,*|1}) => form({-1|0,*})
        form(+-1) => form({1|-1})
        form(1 ± 0) => form({*,1|1})
        form({1|2}) => form(3/2)
        form({0|*}) => form(^)
        form(value(2+*2)) => form({2,2*|2,2*})
        form(toppling_dominoes("LRL")) => form({0,{-1,0|0,1}|1})
        form({[form(k) + -k for k in 0..1 if k - k == 0]|}) => form({0,{-1|1}|})
        form(if 1 - 1 == 0 then 1 - 1 else 0) => form({-1|1})
        xs := [5, 7]; form(xs[1 - 1] + value(1 - 1)) => form(5)
        f(n) := n - n; form(f(1)) => form(0)
        (1 - 1).Form => form({-1|1})
        form(sum([1, -1])) => form({-1|1})
        form({*|*}:1) => form({*,{*|*}|*})
        identical(form(2 * form(1/2)), form(1/2 + 1/2)) => true
        n := -2; form(n * 1000000000000) => form(-2000000000000)
        value(form(conway_product(1/2, 1/2))) => 1/4
        form(1) - 1 => form({-1|1})
        {form(1 - 1)|} => 1
        form(1 - 1) == 0 => true
        left_options(form({1 - 1, 0|})) => [form(0), form({-1|1})]
        form(*) + nim(1) => form(*) + nim([1])
        [m.move for m in moves(form({1 - 1|}), L)] => ["to {-1|1}"]
        formal_birthday(form(1/2 + 1/2 + 1/2)) => 6
        form(1/3) => error: 1/3 is not a short game, since its denominator is not a power of 2 (at column 6)
        form({"a"|}) => error: expected a game, but this is text (at column 7)
        "#,
    );
}

#[test]
fn each_no_has_its_witness() {
    check(
        r#"
        classify(1/2)[0] => ["integer form", false, "it equals 1/2, which is no integer"]
        classify(3/2)[1][2] => "it splits no further than 3/2, which is not 1/2^k or -1/2^k"
        classify(form(1 + -1))[1][2] => "it has the unlike summands -1 and 1"
        classify(form(1 + -1))[2][2] => "it equals 0, but has other options"
        classify(form({{0|2}|}))[3][2] => "its follower {0|2} has a set of options that no sum of canonical numbers has"
        classify(form({1|-1}))[4][2] => "in it, Left's option 1 is greater than Right's option -1"
        classify(form({^|1/2}))[6][2] => "its follower * is confused with its Left option 0"
        classify(form({^|1/2}))[7] => ["weak zugzwang", true]
        classify(form({0,1*|^,2}))[8][2] => "no number fits between Left's option 1* and Right's option ^"
        classify(Tiny(1))[9][2] => "only Right can move in its follower -1"
        map(form([{0|0}, {*|*}, {1|2}, {|}]), fitting_set) => [interval("empty"), interval("[0, 0]"), interval("(1, 2)"), interval("(-inf, inf)")]
        fitting_set(form({v|1*})) == interval("[0,1]") => true
        contains(1, 1) => error: expected an interval, but this is the number 1 (at column 10)
        "#,
    );
}

#[test]
fn forms_read_back() {
    let mut session = session();
    for text in [
        "*2 + *2",
        "1/2 + ^* - 3",
        "domineering(2,3)",
        "value(2+*3)",
        "value(-1+^3)",
        "nim([1,2]) + 1",
        "Tiny(1)",
    ] {
        let printed = answer(&mut session, &format!("form({text})"));
        assert_eq!(
            answer(&mut session, &format!("identical({printed}, form({text}))")),
            "true",
            "{printed}"
        );
    }
}

/// `one` is the set whose only member is the heap 1.
#[test]
fn sets_are_finer_than_grundy_values() {
    let mut session = session();
    session.eval("one := form({*|*}); c(x, y) := form(conway_product(x, y)); r(x, y) := form(reduced_product(x, y))").unwrap();
    for (input, expected) in crate::cases(
        "
        [grundy(conjunctive([x, *])) for x in [0, one]] => [0, 1]
        [grundy(selective([x, *])) for x in [0, one]] => [1, 3]
        [outcome(nim(1) + nim(n)) for n in 1..2] => [P, N]
        [identical(p(p(one, one), *2), p(one, p(one, *2))) for p in [c, r]] => [false, false]
        identical(c(*2, form(* + *)), c(*2, *) + c(*2, *)) => false
        r(*2, *3) => form(+-{0,*2,*3})
        form(reduced_sum(one, one)) => form(0)
        form(reduced_sum(*, *)) => form(0)
        form(conjunctive([*3, *5])) => form(*3)
        form(selective([*3, *5])) => form(*8)
        ",
    ) {
        assert_eq!(answer(&mut session, input), expected, "{input}");
    }
}
