//! Sprouts, against drawings in which nothing is simplified.

use onag::{Engine, Error, Form, Outcome, Player, Position, Result, Sprouts};
use proptest::prelude::*;
use rustc_hash::FxHashMap;

use crate::support::check;

/// Regions, each with boundaries, each with the spots met along it; and the lives of every spot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Drawing(Vec<Vec<Vec<usize>>>, Vec<u8>);

impl Drawing {
    fn start(spots: usize) -> Drawing {
        Drawing(vec![(0..spots).map(|spot| vec![spot]).collect()], vec![3; spots])
    }

    fn options(&self) -> Vec<Drawing> {
        let (Drawing(regions, lives), new, mut options) = (self, self.1.len(), Vec::new());
        for (r, region) in regions.iter().enumerate() {
            let corners = Vec::from_iter(
                (0..region.len()).flat_map(|b| (0..region[b].len()).map(move |i| (b, i))),
            );
            for (&(a, i), &(b, j)) in corners
                .iter()
                .flat_map(|x| corners.iter().filter(move |&y| x <= y).map(move |y| (x, y)))
            {
                let (p, q, mut after) = (&region[a], &region[b], [&lives[..], &[1]].concat());
                if after[p[i]] == 0 || after[q[j]] <= u8::from(p[i] == q[j]) {
                    continue;
                }
                after[p[i]] -= 1;
                after[q[j]] -= 1;
                let others = Vec::from_iter((0..region.len()).filter(|&it| it != a && it != b));
                let mut add = |changed: Vec<Vec<Vec<usize>>>| {
                    options.push(Drawing(
                        [&regions[..r], &changed, &regions[r + 1..]].concat(),
                        after.clone(),
                    ));
                };
                let with = |first: Vec<usize>, wanted: &dyn Fn(usize) -> bool| {
                    let kept = (0..others.len())
                        .filter(|&it| wanted(it))
                        .map(|it| region[others[it]].clone());
                    Vec::from_iter([first].into_iter().chain(kept))
                };
                // A spot with no curve has one corner before and after.
                let again = |spot: usize| usize::from(lives[spot] == 3);
                if a != b {
                    let walk = [
                        &p[..=i],
                        &[new],
                        &q[j..],
                        &q[..=j][again(q[j])..],
                        &[new],
                        &p[i + again(p[i])..],
                    ];
                    add(vec![with(walk.concat(), &|_| true)]);
                    continue;
                }
                for sides in 0..1 << others.len() {
                    let outer = [&p[..=i], &[new], &p[j + again(p[j])..]].concat();
                    let inner = [&p[i..=j], &[new]].concat();
                    add(vec![
                        with(outer, &|it| sides >> it & 1 == 0),
                        with(inner, &|it| sides >> it & 1 == 1),
                    ]);
                }
            }
        }
        options
    }

    fn form(&self, engine: &Engine, known: &mut FxHashMap<Drawing, Form>) -> Form {
        if let Some(&form) = known.get(self) {
            return form;
        }
        let options =
            Vec::from_iter(self.options().iter().map(|option| option.form(engine, known)));
        let form = engine.form_from_options(&options, &options).unwrap();
        known.insert(self.clone(), form);
        form
    }

    fn text(&self) -> String {
        let spot = |&spot: &usize| match self.1[spot] {
            0 => String::new(),
            1 => char::from(b'A' + spot as u8).to_string(),
            lives => (3 - lives).to_string(),
        };
        let region = |region: &Vec<Vec<usize>>| {
            Vec::from_iter(region.iter().map(|it| it.iter().map(spot).collect::<String>()))
                .join(".")
        };
        Vec::from_iter(self.0.iter().map(region)).join(" | ")
    }
}

#[test]
fn a_position_has_the_tree_of_its_drawing() {
    check(
        120,
        (1..6usize, prop::collection::vec(any::<prop::sample::Index>(), 15)),
        |(spots, choices)| {
            let (engine, mut drawing) = (Engine::new(), Drawing::start(spots));
            for choice in choices {
                let (position, options) = (drawing.text().parse::<Sprouts>()?, drawing.options());
                let lives: u8 = drawing.1.iter().sum();
                if lives <= 6 || options.is_empty() {
                    let form = drawing.form(&engine, &mut FxHashMap::default());
                    assert_eq!(engine.form(&position)?, form, "{position}");
                    assert_eq!(engine.form(&position.to_string().parse::<Sprouts>()?)?, form);
                    assert_eq!(engine.value(&position)?, engine.value(&form)?);
                    assert_eq!(engine.misere_outcome(&position)?, engine.misere_outcome(&form)?);
                    break;
                } else if lives <= 9 {
                    let form = |position: Position| engine.form(&position);
                    let drawn = options.iter().map(|it| form(it.text().parse::<Sprouts>()?.into()));
                    let drawn = drawn.collect::<Result<Vec<_>>>()?;
                    assert_eq!(
                        engine.form(&position)?,
                        engine.form_from_options(&drawn, &drawn)?,
                        "{position}"
                    );
                }
                drawing = choice.get(&options).clone();
            }
            Ok(())
        },
    );
}

/// The outcomes are those that Lemoine and Viennot published.
#[test]
fn the_first_starts_have_the_published_winners() -> Result<()> {
    let engine = Engine::new();
    for spots in 0..12 {
        assert_eq!(engine.value(&Sprouts::new(spots)?)?, engine.nimber(u64::from(spots % 6 >= 3))?);
    }
    for spots in 1..7 {
        let wins = engine.misere_outcome(&Sprouts::new(spots)?)? == Outcome::Next;
        assert_eq!(wins, [1, 5, 6].contains(&spots), "{spots}");
    }
    assert_eq!(engine.moves(&Sprouts::new(2)?, Player::Left)?.len(), 2);
    Ok(())
}

#[test]
fn text_that_is_no_position_is_refused_with_its_place() {
    for (text, place) in
        [("01", 1), ("10", 1), ("0*", 0), ("1A", 1), ("A+A", 0), ("A.A", 2), ("1abab", 4), ("3", 0)]
    {
        assert!(
            matches!(text.parse::<Sprouts>(), Err(Error::Syntax { offset, .. }) if offset == place),
            "{text}"
        );
    }
    assert!(matches!("0*81".parse::<Sprouts>(), Err(Error::SizeLimit(_))));
}

/// The best-first search keeps its numbers in the table, and must end however little that holds.
#[test]
fn values_do_not_depend_on_the_table_or_the_threads() {
    let choices = prop::collection::vec(any::<prop::sample::Index>(), 1..5);
    check(
        24,
        (3..6usize, choices, prop_oneof![Just(200), Just(usize::MAX)], 1..3usize),
        |(spots, choices, size, threads)| {
            let (plain, mut position) = (Engine::new(), Sprouts::new(spots)?);
            for choice in choices.iter().cycle().take(choices.len().max(spots - 3)) {
                let moves = plain.ruleset_moves(&position, Player::Left, false)?;
                position = choice.get(&moves).1.clone();
            }
            let engine = Engine::builder().cache_entries(size).threads(threads).build();
            let value = plain.value(&plain.form(&position)?)?;
            assert_eq!(engine.text(engine.value(&position)?)?, plain.text(value)?, "{position}");
            Ok(())
        },
    );
}
