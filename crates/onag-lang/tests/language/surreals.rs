//! Surreal numbers in the language, with the examples of Holden's *The Surreal Numbers and
//! Combinatorial Games*.

use crate::{answer, check, session};

#[test]
fn numbers_print_as_they_are_typed() {
    let mut session = session();
    for text in [
        "omega",
        "-omega^2*3+omega/2-1",
        "omega*3/2+1/3",
        "1/omega",
        "-3/(omega^2*2)",
        "omega^2/3",
        "omega^(1/2)",
        "omega^(1/omega)",
        "omega^(omega^omega)",
        "omega^omega*2+1/omega^omega",
        "1/(omega+1)",
        "(omega-1)/(omega^2+1)",
        "(omega/2)/(omega+1)",
        "1/2+sqrt(5)/2",
        "-3*sqrt(6)/2",
        "omega*(1+sqrt(2))+sqrt(3)/omega",
        "sqrt(2+sqrt(2))",
        "omega^(sqrt(2))",
        "omega + *",
        "1/3 + +-1",
        "-omega + {2|-1} + *(omega*2)",
        "*(omega+1)",
        "*omega",
        "^ + *omega",
    ] {
        assert_eq!(answer(&mut session, text), text);
    }
}

#[test]
fn the_field_is_exact() {
    check(
        "
        (omega + 1) * (1/(omega + 1)) => 1
        (omega^2 - 1)/(omega^2 + 2*omega + 1) => (omega-1)/(omega+1)
        (omega^omega - 1)*(omega + 1)/(omega + 1) => omega^omega-1
        len(series((omega^1000 - 1)/(omega - 1), 2000)) => 1000
        omega - 1 > 10 ^ 100 => true
        ε * ω => 1
        sqrt(5 + 2*sqrt(6)) => sqrt(2)+sqrt(3)
        1/(sqrt(2) + sqrt(3)) => -sqrt(2)+sqrt(3)
        sqrt(omega^2 + 2 + 1/omega^2) => omega+1/omega
        [8^(2/3), 2^(1/2), (omega^2)^(1/3), omega^(10^30)] => [4, sqrt(2), omega^(2/3), omega^1000000000000000000000000000000]
        [floor(sqrt(2)), floor(1 - ε), ceil(omega/2 + 1/2), abs(1 - omega), (omega + 5) % 2] => [1, 0, omega/2+1, omega-1, 1]
        sort([omega, 1/3, ε, sqrt(2), ^]) => [^, 1/omega, 1/3, sqrt(2), omega]
        len(unique([sqrt(2), sqrt(2 + sqrt(2)) * sqrt(2 - sqrt(2))])) => 1
        [outcome(omega + *), outcome(1/3 + +-1), outcome(^ + *omega), outcome(ε - ^^)] => [L, N, L, L]
        (omega + *) + (* - omega) => 0
        3 * (omega + ^ + *omega) => omega*3 + ^3 + *omega
        [grundy(*omega + *3), is_number(omega + *), is_infinitesimal(ε + ^)] => [omega+3, false, true]
        ",
    );
}

#[test]
fn endless_options_have_proved_limits() {
    check(
        "
        {n for n in 0..|} => omega
        {|-n^2 for n in 5..} => -omega
        {0|1/2^n for n in 0..} => 1/omega
        {n for n in 0..|omega} => omega-1
        {omega|} => omega+1
        {0|ε} => 1/(omega*2)
        {ε|1/n for n in 1..} => 2/omega
        {omega + n for n in 0..|} => omega*2
        {n for n in 0..|omega - n for n in 0..} => omega/2
        {omega * n for n in 0..|} => omega^2
        {omega^n for n in 0..|} => omega^omega
        {0|ε^n for n in 0..} => 1/omega^omega
        {n for n in 0..|omega/2^n for n in 0..} => omega^(1/2)
        {(1 - 1/4^n)/3 for n in 0..|1/3 + 1/(6 * 4^n) for n in 0..} => 1/3
        {sqrt(2) - 1/n for n in 1..|sqrt(2) + 1/n for n in 1..} => sqrt(2)
        {n/(n + 1) for n in 0..|1} => 1-1/omega
        {n/(n + 1) for n in 0..|} => 1
        {100 - (n - 50)^2 for n in 0..|} => 101
        {(-1/2)^n for n in 1..|1} => 1/2
        {(1 + ε)^n for n in 0..|1 + 1/n for n in 1..} => 1+1/omega^(1/2)
        f(k) := 2*k + 1; {-5, f(n) for n in 0.., omega^2|} => omega^2+1
        {*k for k in 0..2|*k for k in 0..3 if k != 3} => *3
        {0|2/3} => 1/2
        {omega*n + n for n in 0..|} => omega^2
        x := 1/(omega + 1); [{x, x|1}, {x - 1/omega^n for n in 1..|1}, {omega^x, 2*omega^x|}] => [1/2, 1/2, omega]
        x := 1/(omega + 1); simplest(omega^x, 2*omega^x) - omega^x => 1
        ",
    );
}

#[test]
fn signs_and_birthdays() {
    check(
        r#"
        [birthday(x) for x in [1/3, ε, 1 - ε, ε/2, 2*ε, 1/3 + ε, omega - 3]] => [omega, omega, omega, omega+1, omega+1, omega+1, omega+3]
        [birthday(x) for x in [omega*2, omega/2, ε^2, omega^2, sqrt(omega), omega^(1/3)]] => [omega*2, omega*2, omega*2, omega^2, omega^2, omega^omega]
        [sign_expansion(x) for x in [0, ε, 1 - ε, 10^9]] => ["", "+-[omega]", "+-+[omega]", "+[1000000000]"]
        sign_runs(omega/3 + 1, 4) => [omega, -omega*2, omega, -omega]
        from_signs("+[omega^2] -[ω*2+1]") => omega^2-omega*2-1
        [left_options(1/3, 3), right_options(1/3, 3)] => [[0, 1/4, 5/16], [1, 1/2, 3/8]]
        [left_options(omega - 1, 3), right_options(omega - 1)] => [[0, 1, 2], [omega]]
        inverse_options(1/2, 2) => [[0, 1], []]
        [len(numbers_born_by(n)) for n in 0..4] => [1, 3, 7, 15, 31]
        "#,
    );
}

#[test]
fn what_the_field_lacks_is_refused_by_name() {
    for (input, words) in crate::cases(
        r#"
        omega/0 => division by zero (at column 7)
        1/(omega - omega) => division by zero
        sqrt(-ε) => no square root
        sqrt(omega + 1) => outside the field
        2^(1/3) => odd roots
        2^omega => ordinal_pow
        9 ^ 9 ^ 9 ^ 9 => limit
        (omega + 1)^(10^9) => limits
        ordinal_pow(omega + 1, 10^9) => limits
        x := omega; for k in 1..200 do x := omega^x end => at most 100 deep
        x := 2; for k in 1..99 do x := sqrt(x + 3) end => at most 10
        omega^(omega^(omega^omega/(omega+1))/(omega+1))/(omega+1) => quotients may nest
        (omega^(omega*1000) - 1)/(omega^omega - 1) => limits
        left_options(1/3, 5000) => limits
        sign_expansion(sqrt(2), 10^7) => at most 100000
        birthday(1/(omega + 1)) => finite normal forms
        simplest(1/(omega + 1), 1/(omega + 1) + 1/omega^omega) => share over
        simplest(omega, 3) => must be less
        ordinal_add(1/2, 1) => expected an ordinal
        temperature(omega) => expected a short game
        {n for n in 0..|10 ^ 100} => not a number
        {floor(n/2) for n in 0..|} => can't be proved
        {if n == 7 then 0 else n for n in 0..|} => can only be used with
        {{n|} for n in 0..|} => can only be used with
        {{m for m in 0..|} for n in 0..|} => inside another
        {n * 2^n for n in 0..|} => can't be proved
        {1/(n - 3) for n in 0..|} => in the term for 3
        {n for n in 0.. if n > 2|} => the one clause
        from_signs("+-…") => expected all the signs
        from_signs([1, -10^12]) => limits
        sign_runs(1/3) => don't end
        "#,
    ) {
        let error = answer(&mut session(), input);
        assert!(error.starts_with("error") && error.contains(words), "{input}: {error}");
    }
}
