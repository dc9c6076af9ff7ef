//! Parity, powers, subordinates and the algebra of misère values, each beside its definition.

use crate::check;

#[test]
fn parity_and_counts_agree_with_their_definitions() {
    let definitions = "games := random_values(4, 60) + [n / 4 for n in -9..9]; \
        both(g) := left_options(g) + right_options(g); \
        even(g) := all(both(g), odd); odd(g) := g != 0 and all(both(g), even); \
        calm(g) := is_number(g) or all(both(g), wild); wild(g) := not is_number(g) and all(both(g), calm); \
        stops(g) := if is_number(g) then 1 else sum(map(both(g), stops));";
    check(&format!(
        "{definitions} [all(games, g -> [is_even(g), is_odd(g)] == [even(g), odd(g)]), \
         all(games, g -> [is_even_tempered(g), is_odd_tempered(g)] == [calm(g), wild(g)]), \
         all(games, g -> stop_count(g) == stops(g) and follower_count(g) == len(followers(g)))] => [true, true, true]"
    ));
}

#[test]
fn a_subordinate_undoes_an_ordinal_sum() {
    check(
        "
        all([subordinate(value(b:h), b) == h for b in map(random_values(3, 12), value) for h in random_values(3, 12) + [over, on, ^[on]]]) => true
        all(1..6, n -> power_sum(Tiny(1), n) == sum([power(Tiny(1), k) for k in 1..n])) => true
        [1:off, (*):on, form({*|*}):on, over:1] => [over, ^[on]*, ^[on], over]
        subordinate(-1, 1) => error: this canonical form shows no ordinal sum on that base (at column 1)
        power(1, 2) => error: only a game of the form {0|H} has powers (at column 1)
        power(^, *) => error: the exponent must be a pseudonumber, 1 or more (at column 1)
        ",
    );
}

#[test]
fn predicates_take_loopy_values() {
    check(
        "
        map([over, dud, 1 & 0], g -> is_number(g) or is_integer(g) or is_nimber(g)) => [false, false, false]
        map([over, 1over, on, dud, over & under], is_infinitesimal) => [true, false, false, false, true]
        map([over, a{0||||0|||a|*||*}, dud], is_plumtree) => [true, false, false]
        ",
    );
}

#[test]
fn links_and_distinguishers_do_what_they_say() {
    check(
        "
        all(misere_born_by(4), g -> misere_outcome(g + mate(g)) == P) => true
        games := misere_born_by(4); all([map([g, h], k -> misere_outcome(k + distinguisher(g, h))) == [P, N] for g in games for h in games if g != h]) => true
        games := misere_born_by(4); all([map([g, h], k -> misere_outcome(k + link(g, h))) == [P, P] for g in games for h in games if is_linked_to(g, h)]) => true
        link(*[2], *[1]) => error: these have no link, since one is an option of the other (at column 1)
        ",
    );
}

#[test]
fn parts_are_all_the_summands() {
    check(
        "
        games := misere_born_by(3); evens := filter(misere_born_by(4), g -> is_even(g) and not is_zero(g)); all([g in misere_parts(g + h) for g in evens for h in games if not is_introverted(h)]) => true
        total(games) := if games == [] then *[0] else games[0] + total(games[1..]); all([total(p) == g for g in misere_born_by(4) for p in misere_partitions(g)]) => true
        all(misere_born_by(4), g -> len(misere_partitions(g)) > 0 and (is_generally_tame(g) or not is_tame(g))) => true
        ",
    );
}

#[test]
fn binary_digits_and_roots_are_exact() {
    check(
        "
        all((0..300) + [10^40 - 1, 10^40], n -> isqrt(n)^2 <= n and n < (isqrt(n) + 1)^2) => true
        all(1..300, n -> [is_evil(n), is_two_power(n), floor_log2(n)] == [is_even(len(bits(n))), len(bits(n)) == 1, max(bits(n))]) => true
        filter(-3..20, is_prime) => [2, 3, 5, 7, 11, 13, 17, 19]
        ",
    );
}

#[test]
fn an_argument_has_no_name() {
    check(
        "max(1, other := 2) => error: arguments have no names (at column 8); give them in their order",
    );
}
