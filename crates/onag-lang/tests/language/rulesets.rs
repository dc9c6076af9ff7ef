//! The rulesets and nim arithmetic, as they are written and printed.

use crate::{answer, check, session};

#[test]
fn positions_print_as_the_expressions_that_make_them() {
    let table = r#"nim(3) => nim([3])
        wythoff(5, 3) => wythoff(5,3)
        cram("..|..") => cram(2,2)
        cram(".#|..") => cram(".#|..")
        cloves([4, 3]) => cloves([3,4])
        cloves([[2], [1, 1]]) => cloves([[1,1],[2]])
        borages("r l l") => borages("LLR")
        borages(["RL", "L"]) => borages(["L","LR"])
        borages([["R"], ["L"]]) => borages([["L"],["R"]])
        turning_corners([[3, 1], [1, 2]]) => turning_corners([[1,2],[3,1]])
        coins(turn_at_most(3), [4, 1]) => coins(coin_system("mock_turtles"), [1,4])
        coins(coin_system([[1, 0], [0]]), []) => coins(coin_system([[0],[0,1]]), [])
        coins(tartan(turn_at_most(4), turn_at_most(1)), [[1, 2]]) => coins(tartan(turn_at_most(4), turn_at_most(1)), [[1,2]])"#;
    check(table);
    for (_, printed) in crate::cases(table) {
        assert_eq!(answer(&mut session(), printed), printed);
    }
}

/// Holden's card flipping is Domineering with the players exchanged.
#[test]
fn card_flipping() {
    check(
        r#"[value(-domineering(1, n)) for n in 1..6] => [0, 1, 1, 2, 2, 3]
        [value(-domineering(n, 1)) for n in 1..6] => [0, -1, -1, -2, -2, -3]
        value(-domineering(".#|..")) => *
        ell := -domineering(".#|.#|.."); [value(ell), {-1|0,1}, value(1 + ell + ell)] => [-1/2, -1/2, 0]
        value(-domineering(3, 3)) => +-1"#,
    );
}

#[test]
fn regions_of_crosses_add() {
    check(
        r#"all([cloves([m, n]) == cloves([m]) + cloves([n]) for m in 1..5 for n in 1..5]) => true
        value(borages("LLR") + borages("LR")) => 1
        [value(borages(["L", "L"])), value(borages("L") + borages("L"))] => [1, 0]"#,
    );
}
