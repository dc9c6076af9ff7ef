//! Printing, reading, and moving values between engines.

use onag::{Engine, Error, Rational, Result};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::games::*;
use crate::naive::Tree;
use crate::support::{Bridge, assert_same, check};

/// Games with each of the special spellings, alone and as options.
fn spelt() -> impl Strategy<Value = Tree> + Clone {
    let switch = vec(game(), 1..3).prop_map(|left| {
        let right = left.iter().map(|&g| -g).collect();
        Tree::new(left, right)
    });
    let shifted = (uptimal(), number()).prop_map(|(g, x)| g + Tree::number(x));
    let tiny = (hot(), number()).prop_map(|(g, x)| g.tiny() + Tree::number(x));
    let leaf = prop_oneof![game(), switch, shifted, tiny];
    let braced = (leaf.clone(), leaf.clone()).prop_map(|(g, h)| Tree::new(vec![g], vec![h]));
    (prop_oneof![leaf, braced], any::<bool>()).prop_map(|(g, flip)| if flip { -g } else { g })
}

#[test]
fn print_then_read_is_the_identity() {
    let e = Bridge::default();
    check(1500, prop_oneof![50 => spelt(), 1 => chain()], |g| {
        let value = e.of(g);
        match e.text(value) {
            Err(Error::TextLimit(_)) => assert!(g.birthday() > 16),
            text => {
                let text = text?;
                assert_eq!(e.parse(&text), Ok(value), "{text}");
                assert_eq!(e.text_within(value, text.len()).as_ref(), Ok(&text));
                assert_eq!(
                    e.text_within(value, text.len() - 1),
                    Err(Error::TextLimit(text.len() - 1))
                );
            }
        }
        Ok(())
    });
}

#[test]
fn text_does_not_depend_on_the_order_in_which_values_were_made() {
    check(60, vec((game(), small()), 8), |pairs| {
        let (first, second) = (Bridge::default(), Bridge::default());
        let text = |e: &Bridge, g, h| e.text(e.add(e.of(g), e.of(h))?);
        let forwards: Vec<_> = pairs.iter().map(|&(g, h)| text(&first, g, h)).collect();
        let mut backwards: Vec<_> = pairs.iter().rev().map(|&(g, h)| text(&second, h, g)).collect();
        backwards.reverse();
        assert_eq!(forwards, backwards);
        Ok(())
    });
}

#[test]
fn import_gives_the_same_game() {
    let (from, to) = (Bridge::default(), Bridge::default());
    check(500, game(), |g| {
        let copy = to.import(&from, from.of(g))?;
        to.assert_is(copy, g);
        assert_eq!(to.import(&to, copy)?, copy);
        Ok(())
    });
}

#[test]
fn notations_mean_their_definitions() -> Result<()> {
    let e = Bridge::default();
    for n in 1..=6 {
        let sum = (1..=n).map(Tree::up_power).fold(Tree::zero(), |sum, power| sum + power);
        for (brackets, g) in [(format!("<{n}>"), Tree::up_power(n)), (format!("[{n}]"), sum)] {
            let star = Tree::nimber(1);
            for (arrow, suffix, g) in
                [('^', "", g), ('v', "", -g), ('^', "*", g + star), ('v', "*", star - g)]
            {
                let text = format!("{arrow}{brackets}{suffix}");
                e.assert_is(e.parse(&text)?, g);
                assert!(n == 1 || e.text(e.of(g))? == text, "{text} prints otherwise");
            }
        }
    }
    for (short, long) in [
        ("{3||2|1}", "{3|{2|1}}"),
        ("{4|3||2|||1}", "{{{4|3}|2}|1}"),
        ("{ | }", "0"),
        ("0.75", "{1/2|1}"),
        ("-1^^", "{-1|-1^*}"),
        ("1+-1", "{2|0}"),
        ("1+ -1", "0"),
        ("+-{2|1}", "{{2|1}|{-1|-2}}"),
        ("+-{0,*}", "{0,*|0,*}"),
        ("2Tiny(2)", "{2|{2|0}}"),
        ("Miny(2)", "{{2|0}|0}"),
        ("2+*3", "{2,2*,2+*2|2,2*,2+*2}"),
        ("1 - (^ - *)", "1v*"),
    ] {
        assert_same(&e, e.parse(short)?, e.parse(long)?);
    }
    Ok(())
}

#[test]
fn any_text_is_read_or_refused_at_a_place_in_it() {
    let e = Engine::new();
    let tokens = select(&[
        "{", "}", "|", "||", ",", "(", ")", "+", "-", "+-", "0", "1", "/2", "/", ".", "*", "^",
        "v", "<", ">", "[", "]", "Tiny(", " ", "↑", "x", "{0|", "|1}",
    ]);
    check(20_000, vec(tokens, 0..8), |tokens| {
        let text = tokens.concat();
        for result in [e.parse(&text), e.parse_uptimal(&text)] {
            match result {
                Ok(value) => assert_same(&e, e.parse(&e.text(value)?)?, value),
                Err(Error::Syntax { offset, .. }) => assert!(text.is_char_boundary(offset)),
                Err(error) => assert!(matches!(error, Error::NotDyadic(_) | Error::Undefined(_))),
            }
        }
        Ok(())
    });
}

fn uptimal_text(x: &Rational, digits: &[i64], star: u32) -> String {
    let digit = |d: &i64| if (0..10).contains(d) { format!("{d}") } else { format!("({d})") };
    let star = match star {
        0 => String::new(),
        1 => "*".into(),
        _ => format!("*{star}"),
    };
    format!("{x}.{}{star}", digits.iter().map(digit).collect::<String>())
}

#[test]
fn uptimal_text_means_a_sum_of_powers_of_up() {
    let e = Bridge::default();
    check(150, (number(), vec(-2..=2i64, 1..4), 0..4u32), |(x, digits, star)| {
        let terms = digits.iter().zip(1..).map(|(&digit, n)| Tree::up_power(n).times(digit));
        let sum = terms.fold(Tree::nimber(star), |sum, term| sum + term) + Tree::number(x.abs());
        let value = e.parse_uptimal(&uptimal_text(&x, &digits, star))?;
        e.assert_is(value, if x < Rational::ZERO { -sum } else { sum });
        Ok(())
    });
}

#[test]
fn uptimal_text_round_trips() {
    let e = Engine::new();
    let digits = vec(prop_oneof![6 => -2..=3i64, 1 => -12..=12i64], 1..5);
    let x = prop_oneof![Just(Rational::ZERO), number(), edge_number()];
    let star = prop_oneof![8 => 0..4u32, 1 => 15..18u32];
    check(200, (x, digits, star), |(x, mut digits, star)| {
        let value = e.parse_uptimal(&uptimal_text(&x, &digits, star))?;
        // The printed form has no trailing zeros, and its sign outside.
        while digits.len() > 1 && digits.pop_if(|digit| *digit == 0).is_some() {}
        let flip = x == Rational::ZERO
            && digits.iter().find(|&&digit| digit != 0) < Some(&0)
            && digits != [0];
        digits.iter_mut().for_each(|digit| *digit *= if flip { -1 } else { 1 });
        let text = format!("{}{}", if flip { "-" } else { "" }, uptimal_text(&x, &digits, star));
        assert_eq!(e.uptimal_text(value)?.as_ref(), Some(&text));
        assert_same(&e, e.parse_uptimal(&text)?, value);
        Ok(())
    });
}

#[test]
fn only_uptimals_have_uptimal_text() -> Result<()> {
    let e = Bridge::default();
    for text in ["+-1", "Tiny(1)", "+-(^^)", "{^3|vv}", "{0||0|v3}", "1Miny(2)"] {
        assert_eq!(e.uptimal_text(e.parse(text)?)?, None, "{text}");
    }
    check(500, prop_oneof![game(), dicotic()], |g| {
        if let Some(text) = e.uptimal_text(e.of(g))? {
            e.assert_is(e.parse_uptimal(&text)?, g);
        }
        Ok(())
    });
    Ok(())
}

#[test]
fn a_minus_after_a_term_subtracts_whatever_the_spacing() -> Result<()> {
    let e = Engine::new();
    for text in ["2 - 1^", "2-1^", "2 -1^", "2- 1^", "2+ -1v", "0--1^"] {
        assert_eq!(e.text(e.parse(text)?)?, "1v", "{text}");
    }
    assert_eq!(e.text(e.parse("3-1Tiny(2)")?)?, "2Miny(2)");
    Ok(())
}
