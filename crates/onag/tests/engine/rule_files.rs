//! Rule files: random games against a plain reading of their rules, and the faults of the text.

use onag::Player::{self, Left};
use onag::{Cram, Domineering, Engine, Error, GridRules, Result};
use proptest::prelude::*;

use crate::grid_games::{Board, Point, boards, check_board, go};
use crate::support::{assert_same, check};

const WAYS: [(&str, &[Point]); 6] = [
    ("east", &[(0, 1)]),
    ("north", &[(-1, 0)]),
    ("horizontal", &[(0, 1), (0, -1)]),
    ("vertical", &[(1, 0), (-1, 0)]),
    ("orthogonal", &[(0, 1), (0, -1), (1, 0), (-1, 0)]),
    ("diagonal", &[(1, 1), (1, -1), (-1, 1), (-1, -1)]),
];

#[derive(Clone, Debug)]
struct Rule {
    side: &'static str,
    rows: Vec<Vec<(char, char)>>,
    way: usize,
    mirrored: bool,
    repeat: bool,
}

impl Rule {
    fn text(&self) -> String {
        let pattern = |after: bool| {
            let row = |row: &Vec<(char, char)>| {
                String::from_iter(row.iter().map(|&(a, b)| if after { b } else { a }))
            };
            self.rows.iter().map(row).collect::<Vec<_>>().join("|")
        };
        let [mirrored, repeat] = [(self.mirrored, "mirrored"), (self.repeat, "repeat")]
            .map(|(on, word)| if on { word } else { "" });
        format!(
            "{}: {} -> {}, {} {mirrored} {repeat}\n",
            self.side,
            pattern(false),
            pattern(true),
            WAYS[self.way].0
        )
    }

    fn applied(&self, board: &Board, at: Point, way: Point, side: i32) -> Option<Board> {
        let mut after = board.clone();
        for (row, cells) in (0..).zip(&self.rows) {
            for (column, &(old, new)) in (0..).zip(cells) {
                let point = go(go(at, way, column), (way.1, -way.0), side * row);
                if old != '?' && board.at(point) != old {
                    return None;
                } else if old != new {
                    after = after.with(&[(point, new)]);
                }
            }
        }
        Some(after)
    }

    fn options(&self, board: &Board, options: &mut Vec<Board>) {
        let (rows, columns) = (board.0.len() as i32, board.0[0].len() as i32);
        let sides: &[i32] = if self.mirrored { &[1, -1] } else { &[1] };
        for start in
            (-3..rows + 3).flat_map(|row| (-3..columns + 3).map(move |column| (row, column)))
        {
            for (&way, &side) in
                WAYS[self.way].1.iter().flat_map(|way| sides.iter().map(move |side| (way, side)))
            {
                let (mut at, mut board) = (start, std::borrow::Cow::Borrowed(board));
                while let Some(after) = self.applied(&board, at, way, side) {
                    options.push(after.clone());
                    (at, board) = (
                        go(at, way, self.rows[0].len() as i32 - 1),
                        std::borrow::Cow::Owned(after),
                    );
                    if !self.repeat {
                        break;
                    }
                }
            }
        }
    }

    /// Returns the rule for the other player, with the colours exchanged.
    fn swapped(&self) -> Rule {
        let pairs = || "LRabG.#?".chars().zip("RLbaG.#?".chars());
        let other = |c| pairs().find(|pair| pair.0 == c).unwrap().1;
        let rows =
            self.rows.iter().map(|row| row.iter().map(|&(a, b)| (other(a), other(b))).collect());
        Rule {
            side: if self.side == "left" { "right" } else { "left" },
            rows: rows.collect(),
            ..*self
        }
    }
}

fn rules(cells: &'static [&'static str]) -> impl Strategy<Value = Vec<Rule>> {
    let cell = prop::sample::select(cells)
        .prop_map(|cell| (cell.as_bytes()[0].into(), cell.as_bytes()[1].into()));
    let rows = prop_oneof![3 => (Just(1), 1..4usize), 1 => (Just(2), 1..3usize)].prop_flat_map(
        move |(rows, columns)| {
            prop::collection::vec(prop::collection::vec(cell.clone(), columns), rows)
        },
    );
    let side = prop::sample::select(&["left", "right", "both"][..]);
    let rule = (side, rows, 0..6usize, any::<bool>(), 0..4u8).prop_map(
        |(side, rows, way, mirrored, repeat)| {
            let (is_row, is_long): (bool, bool) =
                (rows.len() == 1, Vec::<(char, char)>::len(&rows[0]) > 1);
            let ends_are_read =
                [rows[0][0], rows[0][rows[0].len() - 1]].iter().all(|end| end.0 != '?');
            let way = if is_row {
                way
            } else if is_long {
                way % 5
            } else {
                way % 3 * 2
            };
            Rule {
                side,
                rows,
                way,
                mirrored,
                repeat: is_row && is_long && ends_are_read && repeat == 0,
            }
        },
    );
    let rule = rule.prop_filter("a rule changes something", |rule| {
        rule.rows.concat().iter().any(|(a, b)| a != b)
    });
    (prop::collection::vec(rule, 1..4), any::<bool>()).prop_map(|(rules, fair)| {
        let swapped = rules.iter().filter(|_| fair).map(Rule::swapped);
        rules.iter().cloned().chain(swapped).collect()
    })
}

fn check_random_games(cases: u32, cells: &'static [&'static str], letters: &str, squares: usize) {
    let e = Engine::new();
    check(cases, (rules(cells), boards(letters, 1..5, squares)), |(rules, board)| {
        let text = format!(
            "onag rules 1\npieces: L R a b G\n{}",
            String::from_iter(rules.iter().map(Rule::text))
        );
        let game: GridRules = text.parse()?;
        let options = |board: &Board, player: Player| {
            let (other, mut options) = (if player == Left { "right" } else { "left" }, Vec::new());
            rules
                .iter()
                .filter(|rule| rule.side != other)
                .for_each(|rule| rule.options(board, &mut options));
            options
        };
        match e.value(&game.position(&board.text())?) {
            Err(Error::Cycle(_)) => Ok(()),
            _ => check_board(&e, &game, &board, &options),
        }
    });
}

#[test]
fn random_games_with_pieces_follow_their_rules() {
    let cells =
        &["L.", "L.", ".L", ".L", "R.", "RL", "..", "RR", "La", "a#", ".G", "GG", "??", "##", ".#"];
    check_random_games(300, cells, "...LLRRaG#", 7);
}

#[test]
fn random_packing_games_follow_their_rules() {
    check_random_games(100, &[".#", ".#", ".#", "??"], ".......#L", 11);
}

/// These are large enough for cuts, and for the search by nimbers.
#[test]
fn the_examples_of_packing_games_agree_with_the_built_in_ones() -> Result<()> {
    let domineering: GridRules =
        include_str!("../../../../examples/rules/domineering.rules").parse()?;
    let cram: GridRules = include_str!("../../../../examples/rules/cram.rules").parse()?;
    let e = Engine::new();
    check(150, boards("........#", 2..7, 30), |board| {
        let text = board.text();
        assert_same(
            &e,
            e.value(&domineering.position(&text)?)?,
            e.value(&text.parse::<Domineering>()?)?,
        );
        assert_same(&e, e.value(&cram.position(&text)?)?, e.value(&text.parse::<Cram>()?)?);
        Ok(())
    });
    Ok(())
}

#[test]
fn a_cycle_is_shown() -> Result<()> {
    let rules: GridRules =
        "onag rules 1\nname: walk\npieces: L\nleft: L . -> . L, horizontal".parse()?;
    let error = Engine::new().value(&rules.position("L.")?).unwrap_err();
    let Error::Cycle(mut positions) = error else { panic!("{error}") };
    positions.sort();
    assert_eq!(positions, [r#"walk(".L")"#, r#"walk("L.")"#]);
    Ok(())
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() -> Result<()> {
    let (e, clean) = (Engine::new(), include_str!("../../../../examples/rules/konane.rules"));
    let value = |text: &str| e.value(&text.parse::<GridRules>()?.position("LR.R.|RL.LR|.RL..")?);
    for variant in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "  // a note\n\n# another\n"),
        format!("Konane: a game from Hawaii\n\n{clean}"),
        clean.to_uppercase(),
        clean.to_lowercase(),
        clean.replace(',', ";").replace("->", "→"),
        clean.replace(' ', "\t").replace(':', ""),
        clean.replace("L R . -> . . L", "xo.=>..x"),
    ] {
        assert_eq!(value(&variant), value(clean), "{variant}");
    }
    Ok(())
}

#[test]
fn a_fault_is_named_with_its_place() {
    // `^` stands before the place.
    for (text, cause) in [
        ("^left: . -> #", "must start with"),
        ("onag rules ^2\nleft: . -> #", "version 1 only"),
        ("onag rules 1^\n", "there is no rule"),
        ("onag rules 1\n^lfet: . -> #", "not `lfet`"),
        ("onag rules 1\nleft: ^. #", "expected `->`"),
        ("onag rules 1\nleft: . ^L -> # #", "`L` is not"),
        ("onag rules 1\nleft: . . -> ^#", "1x2 before"),
        ("onag rules 1\nleft: . . -> # # ^east", "follow a comma"),
        ("onag rules 1\nleft: . . -> # #, ^up", "`up` is not"),
        ("onag rules 1\nleft: ..|^. -> ##|#", "not as long"),
        ("onag rules 1\nleft: .|. -> #|#, ^diagonal", "one row"),
        ("onag rules 1\nleft: . -> #, ^repeat", "two or more"),
        ("onag rules 1\nleft: . ? -> # ?, ^repeat", "start or end"),
        ("onag rules 1\nleft: # -> ^.", "can't change"),
        ("onag rules 1\nleft: . ? -> # ^#", "must be `?`"),
        ("onag rules 1\nleft: ^. -> .", "changes nothing"),
        ("onag rules 1\npieces: L ^L", "listed twice"),
        ("onag rules 1\npieces: o^x fly", "one character"),
        ("onag rules 1\nleft: .|. -> #|#, ^vertical", "as a row"),
        ("onag rules 1\npieces: L ^.", "can't be a piece"),
        ("onag rules 1\npieces: a b c d e f ^g", "at most 6"),
        ("onag rules 1\npieces: L\n^pieces: R", "given twice"),
    ] {
        match text.replace('^', "").parse::<GridRules>() {
            Err(Error::Syntax { offset, message, .. }) => {
                assert!(
                    Some(offset) == text.find('^') && message.contains(cause),
                    "{text}: {offset}, {message}"
                );
            }
            other => panic!("{text}: {other:?}"),
        }
    }
}

#[test]
fn fillings_are_taken_up_to_quarter_turns_where_no_reflection_keeps_the_game() -> Result<()> {
    let rules: GridRules = "onag rules 1\nboth: ...|.?? -> ###|#??, orthogonal".parse()?;
    let fillings = onag::Ruleset::fillings(&rules.start(3, 3)?)?;
    assert_eq!((fillings.classes(), fillings.least(0..512).count()), (Some(140), 140));
    Ok(())
}
