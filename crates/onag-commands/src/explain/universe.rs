//! Why one game is at least another in a universe, or what tells them apart.

use std::cmp::Ordering;

use onag::Player;
use onag::universe::{Universe, UniverseValue};
use onag_lang::Relation::{self, *};

use super::page::Page;
use super::question::{Verdict, symbol};
use crate::Result;

type Pair = [UniverseValue; 2];

fn is_at_least(page: &Page<'_>, [g, h]: Pair) -> Result<bool> {
    Ok(page.engine.universe_compare(g, h)?.is_some_and(Ordering::is_ge))
}

fn proviso(universe: Universe) -> &'static str {
    match universe {
        Universe::Misere => {
            "if the second has no move for Left, nor has the first; and if the first has none for Right, nor has the second"
        }
        Universe::Dicot => "the first game's misere outcome is at least the second's",
        Universe::DeadEnding => "the first game's strong outcomes are at least the second's",
        _ => "the first game's pass-allowed scores are at least the second's",
    }
}

/// Explains a comparison, or with no relation how two games compare.
pub(super) fn write(page: &mut Page<'_>, [g, h]: Pair, asked: Option<Relation>) -> Result<()> {
    let order = page.engine.universe_compare(g, h)?;
    let found = order.map_or(Confused, |order| [Less, Equal, Greater][(order as i8 + 1) as usize]);
    let Verdict { relation, halves } = Verdict::given(order, asked.unwrap_or(found));
    let [first, second] = [page.universe_name(g)?, page.universe_name(h)?];
    let verdict = asked.map_or("", |asked| if asked == relation { "True. " } else { "False. " });
    page.written.conclusion = format!(
        "{verdict}In the {} universe, ${first} {} {second}$. Each game is in its simplest form.",
        g.universe(),
        symbol(relation)
    );
    let mut claims = Vec::new();
    for half in halves {
        let pair = half.player.sides(g, h);
        if half.holds { claims.extend((g != h).then_some(pair)) } else { refute(page, pair)? }
    }
    let first = page.written.steps.len() + 1;
    let mut done = 0;
    while let Some(&pair) = claims.get(done).filter(|_| first + done <= page.limit) {
        maintain(page, pair, &mut claims, first)?;
        done += 1;
    }
    if done < claims.len() {
        page.written.notes.push(format!("The steps after ({}) are left out.", first + done - 1));
    }
    if done > 0 {
        let proviso = proviso(g.universe());
        page.written
            .notes
            .push(format!("In each step with answers the proviso holds too: {proviso}."));
    }
    Ok(())
}

fn refute(page: &mut Page<'_>, pair: Pair) -> Result<()> {
    let engine = page.engine;
    let (x, starter) = engine
        .distinguishing_game(pair[0], pair[1])?
        .expect("the first is not at least the second");
    let [g, h, beside] =
        [page.universe_name(pair[0])?, page.universe_name(pair[1])?, page.universe_name(x)?];
    let result = |game| -> Result<String> {
        let sum = engine.universe_add(game, x)?;
        Ok(match sum.as_scoring_form() {
            Some(form) => format!("the score is ${}$", engine.score(&form.into(), starter)?),
            None => {
                let wins = engine.misere_wins(&engine.universe_form(sum)?, starter)?;
                format!("{} wins", starter.swapped_if(!wins))
            }
        })
    };
    page.written.steps.push(vec![
        format!("${g} >= {h}$ fails beside $X = {beside}$, when {starter} starts."),
        format!("In ${g} + X$ {}, and in ${h} + X$ {}.", result(pair[0])?, result(pair[1])?),
    ]);
    Ok(())
}

/// Writes the answer to each move that might make the first game worse than the second. A claim's
/// step is its place among the claims, counted from `first`.
fn maintain(page: &mut Page<'_>, pair: Pair, claims: &mut Vec<Pair>, first: usize) -> Result<()> {
    // Left's moves in the first game and Right's in the second are for Left, and the others against.
    let moves = |page: &Page<'_>, pair: Pair, side: Player| -> Result<Vec<(Player, usize, Pair)>> {
        let mut moves = Vec::new();
        for (game, player) in [side, side.opponent()].into_iter().enumerate() {
            for option in page.engine.universe_options(pair[game], player)? {
                moves.push((
                    player,
                    game,
                    if game == 0 { [option, pair[1]] } else { [pair[0], option] },
                ));
            }
        }
        Ok(moves)
    };
    let mut lines =
        vec![format!("${} >= {}$", page.universe_name(pair[0])?, page.universe_name(pair[1])?)];
    let threats = moves(page, pair, Player::Right)?;
    for &(player, game, after) in threats.iter().take(page.limit) {
        let mut answers = moves(page, after, Player::Left)?;
        answers.sort_by_key(|(_, _, [g, h])| g != h);
        let holds = answers
            .into_iter()
            .find_map(|it| is_at_least(page, it.2).map(|holds| holds.then_some(it)).transpose());
        let (answerer, its_game, left) = holds.expect("maintenance holds")?;
        let mut said = |player: Player, game: usize, pair: Pair| -> Result<String> {
            Ok(format!(
                "{player}'s move to ${}$ in the {}",
                page.universe_name(pair[game])?,
                ["first", "second"][game]
            ))
        };
        let (threat, answer) = (said(player, game, after)?, said(answerer, its_game, left)?);
        let why = match claims.iter().position(|&it| it == left) {
            _ if left[0] == left[1] => "which leaves two equal games".into(),
            Some(place) => format!("see ({})", first + place),
            None => {
                claims.push(left);
                format!("see ({})", first + claims.len() - 1)
            }
        };
        lines.push(format!("{threat} is answered by {answer}, {why}."));
    }
    match threats.len() {
        0 => lines.push("There is no move to answer.".into()),
        count if count > page.limit => {
            lines.push(format!("{} more moves are left out.", count - page.limit))
        }
        _ => {}
    }
    page.written.steps.push(lines);
    Ok(())
}
