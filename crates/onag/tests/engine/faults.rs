//! Faults that other tools have shipped.

use std::cmp::Ordering::Greater;

use onag::Player::{Left, Right};
use onag::{
    Domineering, Engine, Error, Hackenbush, Outcome, Position, Result, Ruleset, TopplingDominoes,
};

use crate::support::assert_same;

#[track_caller]
fn offset<T: std::fmt::Debug>(result: Result<T>) -> usize {
    match result {
        Err(Error::Syntax { offset, .. }) => offset,
        other => panic!("expected a syntax error, not {other:?}"),
    }
}

#[test]
fn the_simplest_number_between_unreduced_fractions() -> Result<()> {
    let e = Engine::new();
    assert_eq!(e.text(e.parse("{6/8|7/8}")?)?, "13/16");
    Ok(())
}

#[test]
fn a_switch_cooled_by_its_temperature_keeps_a_star() -> Result<()> {
    let e = Engine::new();
    assert_eq!(e.text(e.cool(e.parse("{1|-1}")?, 1)?)?, "*");
    Ok(())
}

#[test]
fn down_star_has_two_right_options() -> Result<()> {
    let e = Engine::new();
    assert_eq!(e.options(e.parse("v*")?, Right)?, [e.zero(), e.nimber(1)?]);
    assert_eq!(e.options(e.parse("v*")?, Left)?, [e.zero()]);
    Ok(())
}

#[test]
fn a_switch_of_starred_numbers_reads_back() -> Result<()> {
    let e = Engine::new();
    let g = e.parse("{1*|-1*}")?;
    assert_eq!(e.text(g)?, "+-(1*)");
    assert_same(&e, e.parse("+-(1*)")?, g);
    Ok(())
}

#[test]
fn bad_values_are_errors_at_the_right_place() {
    let e = Engine::new();
    for (text, place) in [
        ("1xyz", 1),
        ("", 0),
        ("{1|0", 4),
        ("{1|0}}", 5),
        ("{1,|0}", 3),
        ("{1|2|3}", 4),
        (" {1}", 1),
        ("{0|1/0}", 5),
        ("1/", 2),
        ("(1", 2),
        ("^<0>", 2),
        ("^[2", 3),
        ("1 2", 2),
    ] {
        assert_eq!(offset(e.parse(text)), place, "{text}");
    }
}

#[test]
fn bad_positions_are_errors_at_the_right_place() {
    for (text, place) in [("..|.", 3), (".|..", 2), ("..\r\n  .", 6), ("..|.x", 4), ("\u{a0}.é", 3)]
    {
        assert_eq!(offset(text.parse::<Domineering>()), place, "{text}");
    }
    assert_eq!(offset("BR Z".parse::<Hackenbush>()), 3);
    assert_eq!(offset("L.R".parse::<TopplingDominoes>()), 1);
}

#[test]
fn boards_of_no_squares_and_of_one_are_zero() -> Result<()> {
    let e = Engine::new();
    let sized =
        [(0, 0), (0, 5), (5, 0), (1, 1)].map(|(rows, columns)| Domineering::new(rows, columns));
    for board in sized.into_iter().chain(["", "|", ".", "#", "#.|##"].map(str::parse)) {
        let position = Position::from(board?);
        assert_same(&e, e.value(&position)?, e.zero());
        assert_eq!(e.position_outcome(&position)?, Outcome::Previous);
        assert_eq!(
            (e.moves(&position, Left)?, e.orthodox_line(&position, Right)?),
            (vec![], vec![])
        );
    }
    Ok(())
}

#[test]
fn untidy_grids_read_like_clean_ones() -> Result<()> {
    let clean: Domineering = "..#|...".parse()?;
    assert_eq!(clean.text(), "domineering(\"..#|...\")");
    for text in [
        "..#\n...\n",
        "..#\r\n...\r\n",
        "\n..#\n\n  \n...",
        " . . # |\t. . . ",
        "|..#|\n|...|",
        "..#\r...",
        "|.|.|#|\n|.|.|.|\n",
        "  | . | . | # |\r\n  | . | . | . |",
        ".\t.\t#\t\n.\t.\t.\t\n",
        ".  .  #\n.  .  .",
        "..# | ...",
        "..#\n      ...",
    ] {
        assert_eq!(text.parse::<Domineering>()?, clean, "{text:?}");
    }
    Ok(())
}

#[test]
fn huge_closed_forms_stay_closed() -> Result<()> {
    // There is no room here to expand any of them.
    let e = Engine::builder().max_memory(4 << 20).build();
    let big = format!("1{}", "0".repeat(30));
    let g = e.add(e.parse(&big)?, e.nimber(1_000_000)?)?;
    assert_eq!(e.text(g)?, format!("{big}+*1000000"));
    assert_eq!(e.text(e.add(g, g)?)?, format!("2{}", &big[1..]));
    assert_eq!(e.compare(g, e.parse(&big)?)?, None);
    assert_eq!(e.birthday(g)?, format!("{}1000000", &big[..24]).parse()?);
    assert_eq!(e.text(e.cool(g, 1)?)?, big);
    assert_eq!(e.text(e.reduced(g)?)?, big);
    assert_eq!(*e.thermograph(g)?.mean(), big.parse()?);

    let ups = e.norton(e.parse(&big)?, e.parse("^")?)?;
    assert_eq!(e.text(ups)?, format!("^{big}"));
    assert_eq!(e.compare(ups, e.nimber(1_000_000)?)?, Some(Greater));
    assert_eq!(e.text(e.atomic_weight(ups)?)?, big);
    assert_eq!(e.text(e.parse("{0|*1000000}")?)?, "^*1000001");
    assert_eq!(e.text(e.parse("{1+*1000000|-1}")?)?, "{1+*1000000|-1}");
    Ok(())
}

#[test]
fn expansions_past_the_limits_are_refused() -> Result<()> {
    let e = Engine::new();
    let (star, huge) = (e.nimber(1_000_000)?, e.parse("1000000000000")?);
    for (index, error) in [
        e.parse("Tiny(1) + *1000000").err(),
        e.parse("+-1 + ^1000000000000").err(),
        e.parse("^[1000000000000]").err(),
        e.options(star, Left).err(),
        e.heat(star, huge).err(),
        e.ordinal_sum(e.nimber(1)?, huge).err(),
        Domineering::new(usize::MAX, 2).err(),
        Domineering::new(2000, 2000).err(),
    ]
    .into_iter()
    .enumerate()
    {
        assert!(matches!(error, Some(Error::SizeLimit(_))), "case {index}: {error:?}");
    }
    assert_eq!(e.text(e.parse("+-1 + *")?)?, "+-(1*)");
    Ok(())
}

#[test]
fn white_space_that_may_mean_a_hole_is_refused() {
    for (text, place) in [
        (".. .\n. ..", 0),
        ("..|. .", 3),
        ("..||..", 3),
        (" ..\n..", 4),
        ("..\n ..", 4),
        (" ..|.. ", 0),
        (".\t\t.\n.\t.\t\n", 5),
        (".\t.\t\n\t.\t.\n", 6),
        (".\t\t.\n.\t\t.\n", 1),
        (".\t.\n\t\n.\t.", 4),
        ("..\n..\n\n..", 7),
        ("|.| |.|", 3),
        (".|.\n.|.", 0),
        (". | .", 0),
    ] {
        let error = text.parse::<Domineering>().unwrap_err();
        assert!(
            matches!(error, Error::Syntax { offset, .. } if offset == place),
            "{text:?}: {error:?}"
        );
    }
}

#[test]
fn a_strip_or_a_row_is_spaced_evenly_or_not_at_all() -> Result<()> {
    let strip = |text| onag::GridRules::toads_and_frogs().position(text);
    for text in ["T . F", "|T|.|F|", " T\t.\tF\n"] {
        assert_eq!(strip(text)?, strip("T.F")?, "{text:?}");
    }
    for text in ["T F  F", "TT FF", "T  F", "TTF ", "T\t\tF", "T\tF\t\n", "|T| |F|", "T|.|F|"] {
        assert!(matches!(strip(text), Err(Error::Syntax { .. })), "{text:?}");
    }
    let row = |text: &str| text.parse::<onag::TopplingDominoes>();
    assert_eq!(row("L R L\n")?, row("LRL")?);
    for text in ["LR RL", "L R  L", "LR\nRL"] {
        assert!(matches!(row(text), Err(Error::Syntax { .. })), "{text:?}");
    }
    Ok(())
}
