//! Each error that a user can meet: the text that it marks, and what it says.

use onag_lang::ErrorKind;

use crate::{check_with, session};

/// Cases are `input => «marked text» message; advice`.
#[track_caller]
fn check(kind: ErrorKind, table: &str) {
    check_with(table, |input| {
        let Err(error) = session().eval(input) else { return "no error".into() };
        assert_eq!(error.kind(), kind, "{input}: {error}");
        let place = error.place().expect("every error has a place");
        let advice = error.advice().map(|advice| format!("; {advice}")).unwrap_or_default();
        format!("«{}» {}{advice}", &place.text()[place.span()], error.message())
    });
}

#[test]
fn unfinished_input() {
    check(
        ErrorKind::Unfinished,
        r#"1 + {1|{0|*} => «{1|{0|*}» this is never closed; add `}`
        [1, (2 => «(2» this is never closed; add `)`
        while true do 1 => «while true do 1» this is never closed; add `end`
        1 + => «» expected a value, but the input ends
        "abc => «"» this text is never closed; end it with `"`"#,
    );
}

#[test]
fn heap_games() {
    check(
        ErrorKind::Input,
        r#"octal("0.78") => «8» `8` is not an octal digit, 0 to 7; use `hexadecimal` for it
        hexadecimal("0.7g") => «g» `g` is not a hexadecimal digit, 0 to 9 or A to F
        octal("77.7") => «7» a code has at most one digit before its point, as in 0.77
        octal("1.7") => «1» a move that takes nothing must split the heap, so the digit before the point is 0 or 4
        octal(".") => «.» a code needs a digit, as in 0.77
        heap(octal("0.77"), -3) => «-3» expected a whole number, 0 or more, but this is the number -3
        heap("0.77", 3) => «"0.77"» expected a heap game, such as `octal("0.77")`, but this is text
        subtraction([1, 0]) => «[1, 0]» an amount to take must be 1 or more"#,
    );
    check(
        ErrorKind::Size,
        r#"period(octal("0.6"), 1000) => «period(octal("0.6"), 1000)» no period was found up to heap 1000; there may be one all the same; to look further, give `period` a larger limit
        heap(grundys_game(), 2^64) => «2^64» a count of counters must be below 2^64"#,
    );
}

#[test]
fn syntax() {
    check(
        ErrorKind::Input,
        r#"{1|0}} => «}» expected an operator, or the end of the statement, but found `}`; there is no open bracket for it to close
        {1|0) => «)» expected `,`, `|` or `}`, but found `)`
        1xyz => «xyz» expected an operator, or the end of the statement, but found `xyz`
        1 000 => «000» expected an operator, or the end of the statement, but found `000`
        1|0 => «|» expected an operator, or the end of the statement, but found `|`; options go in braces, as in `{1|0}`
        g = 1 => «=» expected an operator, or the end of the statement, but found `=`; write `:=` to define a name, or `==` to compare
        f(0) := 1 => «:» expected an operator, or the end of the statement, but found `:`; only a name, or a name with parameters, can be defined
        len('a') => «'» expected a value, but found `'`; text goes in double quotes
        {1,0} => «1» braces with no `|` hold the options of an impartial game, and this is not one; write a game as `{1|0}`, a heap as `*1`, and a list as `[1, 0]`
        {1|2|3} => «|» these bars tie with earlier ones, so it is not clear which divide the game; write `{1||2|3}` or `{1|2||3}`
        0 < 1 <= 2 => «<=» comparisons can't be chained; write `a < b and b < c`
        v := 1 => «v» `v` is a game, a number of downs, so it can't be a name; choose another name
        f(a, a) := 1 => «a» two parameters are called `a`
        if true 1 => «1» expected `then`, but found `1`
        for n of xs do 1 end => «of» expected `in`, but found `of`
        import lib => «lib» expected a file name in double quotes, but found `lib`
        "\q" => «\» unknown escape; write `\\` for a backslash; the other escapes are `\"`, `\n`, `\r`, `\t` and `\u{1b}`
        ^<0> => «^<0>» the powers of up count from 1"#,
    );
}

#[test]
fn spellings_with_two_readings() {
    check(
        ErrorKind::Input,
        "{2*3|0} => «2*3» `2*3` can be read in two ways; write `2 * 3` for the product, or `2+*3` for the game
        {0|2^3} => «2^3» `2^3` can be read in two ways; write `2 ^ 3` for the power, or `2+^3` for the game
        {2 *3|0} => «2 *3» `2 *3` can be read in two ways; write `2 * 3` for the product, or `2+*3` for the game
        ^ *2 => «^ *2» `^ *2` can be read in two ways; write `^ * 2` for the product, or `^+*2` for the game
        2^-1 => «2^-1» `2^-1` can be read in two ways; write `2 ^ -1` for the power, or `2^ - 1` for the difference of games
        2*-1 => «2*-1» `2*-1` can be read in two ways; write `2 * -1` for the product, or `2* - 1` for the difference of games
        2*-x => «2*-x» `2*-x` can be read in two ways; write `2 * -x` for the product, or `2* - x` for the difference of games
        {*2*3|0} => «*2*3» `*2*3` can be read in two ways; write `*2 * 3` for the product, or `*2+*3` for the game
        2^ -1 => «2^ -1» `2^ -1` can be read in two ways; write `2 ^ -1` for the power, or `2^ - 1` for the difference of games
        2**3 => «2**» `2**` can be read in two ways; a power is written with `^`
        n := 7; n//2 => «n//2» `n//2` ends in a comment; write `floor(a / b)` to divide, or start the comment with a word
        n := 7; n // 2 => «n // 2» `n // 2` ends in a comment; write `floor(a / b)` to divide, or start the comment with a word
        5 # 9 => «5 # 9» `5 # 9` ends in a comment; write `nim_add(a, b)` for a nim sum, or start the comment with a word
        3+-2 => «3+-2» `3+-2` can be read in two ways; write `3 +- 2` for the switch, or `3 + -2` for the sum
        n := 1; 3 +-n => «3 +-n» `3 +-n` can be read in two ways; write `3 +- n` for the switch, or `3 + -n` for the sum
        +-(-1*2) => «-1*2» `-1*2` can be read in two ways; write `-1 * 2` for the product, or `-1+*2` for the game
        +-1*2 => «1*2» `1*2` can be read in two ways; write `1 * 2` for the product, or `1+*2` for the game
        5 +- 2^3 => «2^3» `2^3` can be read in two ways; write `2 ^ 3` for the power, or `2+^3` for the game
        Miny(1*2) => «1*2» `1*2` can be read in two ways; write `1 * 2` for the product, or `1+*2` for the game
        1*2Tiny(1) => «1*2» `1*2` can be read in two ways; write `1 * 2` for the product, or `1+*2` for the game
        1^3*2 => «1^3» `1^3` can be read in two ways; write `1 ^ 3` for the power, or `1+^3` for the game
        1/2^3*2 => «2^3» `2^3` can be read in two ways; write `2 ^ 3` for the power, or `2+^3` for the game
        1^3 & 1 => «1^3» `1^3` can be read in two ways; write `1 ^ 3` for the power, or `1+^3` for the game
        9 & 2*3 => «2*3» `2*3` can be read in two ways; write `2 * 3` for the product, or `2+*3` for the game",
    );
}

#[test]
fn names_and_arguments() {
    check(
        ErrorKind::Input,
        r#"temprature(1) => «temprature» unknown name `temprature`; did you mean `temperature`?
        CanonicalForm(1) => «CanonicalForm» unknown name `CanonicalForm`; did you mean `value`?
        f(count) := coutn; f(1) => «coutn» unknown name `coutn`; did you mean `count`?
        1 + qqq => «qqq» unknown name `qqq`; define it first, with `:=`
        cool(*) => «cool(*)» `cool(G, t)` takes 2 arguments, not 1; for example, `cool({3|-1}, 1)`
        f(n) := n; f(1, 2) => «f(1, 2)» `f(n)` takes 1 argument, not 2
        g := 2; g(1) => «g(1)» only a function can be called, and this is the number 2
        cool(1, *) => «*» expected a number, but this is a game
        mean("a") => «"a"» expected a game, but this is text
        best_moves(*, N) => «N» expected a player, `L` or `R`, but this is an outcome
        domineering(2, -1) => «-1» expected a whole number, 0 or more, but this is the number -1
        domineering("..|.") => «.» row 2 has length 1, but row 1 has length 2; pad short rows with `#`
        domineering(".é") => «é» `é` is not a square; use `.` for a free one and `#` for a blocked one
        grundy(^) => «^» this value is not a nimber
        min([]) => «[]» the list is empty
        sort([*, 0]) => «sort([*, 0])» the items have no order, since some are confused with each other; give a function to compare by, such as `mean`
        read("a") => «read("a")» can't read `a`: there are no files here"#,
    );
}

#[test]
fn rulesets_and_nim_arithmetic() {
    check(
        ErrorKind::Input,
        r#"nim([1, -2]) => «[1, -2]» expected a whole number, 0 or more, but this is the number -2
        cram(".x") => «x» `x` is not a square; use `.` for a free one and `#` for a blocked one
        cloves([3, 0]) => «[3, 0]» expected a whole number, 1 or more, but this is the number 0
        borages("LQ") => «Q» `Q` is not a prong; use L for Left's and R for Right's
        borages(["L", "LQ"]) => «["L", "LQ"]» in the piece `LQ`: `Q` is not a prong; use L for Left's and R for Right's
        turning_corners([[1, 2], [1, 2]]) => «[[1, 2], [1, 2]]» [1,2] is listed twice
        turning_corners([1, 2]) => «[1, 2]» each stone must be a list of two coordinates, such as `[2,1]`
        coin_system([[0], []]) => «[[0], []]» the set at index 1 is empty, but a move must turn a coin
        coins(turn_at_most(2), [[1, 2]]) => «[[1, 2]]» a coin of this system has 1 coordinate, but the head at index 0 has 2
        nim_mul(1, 1/2) => «1/2» expected an integer, but this is the number 1/2
        nim_inv(0) => «0» 0 has no nim inverse"#,
    );
}

#[test]
fn operands() {
    check(
        ErrorKind::Input,
        r#"1/0 => «1/0» division by zero
        1 % (1 - 1) => «(1 - 1)» division by zero
        mean(1/3) => «1/3» 1/3 is not a short game, since its denominator is not a power of 2
        4^(*) => «(*)» expected an integer, but this is a game
        ^ * ^ => «^ * ^» `*` is for numbers, nimbers and integer multiples; write `G.U` for the Norton product, or `conway_product(G, H)`
        [1, 2][2] => «2» there is no such item in a list of length 2; lists count from 0
        if 1 then 2 => «1» expected true or false, but this is the number 1
        for n in 3 do n end => «3» expected a list, but this is the number 3
        outcome(*) == 0 => «outcome(*) == 0» an outcome can't be compared with the number 0
        f(n) := f(n + 1); f(0) => «f(n + 1)» this recursion is more than 500000 calls deep; check that every call reaches a case that does not recurse"#,
    );
}

#[test]
fn stated_limits() {
    check(
        ErrorKind::Size,
        r#"2^2^30 => «2^2^30» this number would pass the limit of 4194304 bits
        0..10^7 => «0..10^7» a list may have at most 10000000 items, counting those of lists in it
        x := [1]; while true do x := [x, x] end => «[x, x]» a list may have at most 10000000 items, counting those of lists in it
        x := []; while true do x := [x] end => «[x]» lists and functions may hold each other at most 200 deep
        t := "a"; while true do t := t + t end => «t + t» joined text may have at most 10000000 bytes
        domineering(2000,2000) => «domineering(2000,2000)» a board may have at most 1048576 squares
        left_options(*4097) => «left_options(*4097)» this needs every option of a nimber above *4096, which is the limit
        ^[10000000] => «^[10000000]» this needs an integer or uptimal played out through more than 1000000 moves, which is the limit
        10001 * domineering(1,1) => «10001 * domineering(1,1)» a sum may have at most 10000 positions; add their values instead"#,
    );
}

#[test]
fn a_place_counts_lines_and_characters() {
    let error = session().eval("1\r\n2\r↑ + oops").unwrap_err();
    assert_eq!(error.place().unwrap().line_and_column(), (3, 5));
}

#[test]
fn limits_are_checked_after_each_large_number() {
    let mut session = session();
    session.engine().set_timeout(Some(std::time::Duration::ZERO));
    assert_eq!(session.eval("2^100000").unwrap_err().kind(), ErrorKind::Time);
}
