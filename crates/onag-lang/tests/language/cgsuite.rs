//! What CGSuite prints, and its methods.

use crate::check;

#[test]
fn printed_values_are_read() {
    check(
        r#"
        cgsuite("3+-1") => {4|2}
        cgsuite("+-2+-1") => +-{3|1}
        cgsuite("[2*3, -1/2^3*2, 1*2Tiny(1)]") == [2+*3, -1/2+^3*2, 1 + *2 + Tiny(1)] => true
        cgsuite("+-(1*2)") => +-(1+*2)
        cgsuite("{2*3|over}") => {2+*3|over}
        cgsuite("1^3 & 1") => 1+^3 & 1
        cgsuite("a{{|a}|}") => 1 & 0
        cgsuite("{0|\npass}") => over
        cgsuite("omega^2+3omega+1") => omega^2+omega*3+1
        cgsuite("*[42]") => *[4,2]
        cgsuite("*[&42;]") => *[42]
        cgsuite("*[2##]") => *[[[2]]]
        cgsuite("*[(2#1)2#0]") == *[[[2],1],[2],0] => true
        cgsuite("*[2[#2#]]") == *[[*[[2]] + *[2]]] => true
        cgsuite("*[2[#-2]]") + *[2] => *[[2]]
        "#,
    );
}

#[test]
fn nothing_else_is() {
    check(
        r#"
        cgsuite("5 # 9") => error: expected an operator, or the end of the statement, but found `#` (at column 12)
        cgsuite("[1,2][1]") => error: expected a value as CGSuite prints it (at column 10)
        cgsuite("1; 2") => error: expected a value as CGSuite prints it (at column 13)
        g := 1; cgsuite("{g|}") => error: expected a value as CGSuite prints it (at column 19)
        cgsuite("") => error: expected a value as CGSuite prints it (at column 10)
        cgsuite("*[2,1]") => error: expected a digit, `&12;` or `(`, but found `,` (at column 13)
        cgsuite("*[(2]") => error: expected a digit, `&12;` or `(`, but found `]` (at column 14)
        cgsuite("*[2[-4]]") => error: no misère value added to the second of these gives the first (at column 10)
        "#,
    );
}

#[test]
fn a_position_has_its_own_options_and_followers() {
    check(
        r#"
        domineering(3,3).LeftOptions.Size => 6
        nim([1,1]).RightOptions => [nim([0,1]), nim([1,0])]
        toppling_dominoes("L").LeftOptions => [toppling_dominoes("")]
        nim([1,1]).Followers.Size => 4
        [left_options(domineering(3,3)), domineering(3,3).left_options] => [[1], [1]]
        [{1,0|}.LeftOptions, over.RightOptions, form({1,0|}).LeftOptions] => [[1], [over], [form(0), form(1)]]
        ^.Followers => [form(0), form(*), form(^)]
        "#,
    );
}
