//! Rule files for games that keep a score or declare a winner, on grids and on graphs.
//!
//! Less what it says of points and winners, such a file is a plain one, which gives the moves. Each
//! line that says more is also read as a game of its own, whose moves are those that the line fits.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use super::graph::{GraphPosition, GraphRules};
use super::parse::{MAX_RULES, Text, is_alike, lines, shown, words};
use crate::scoring::{ScoringOption, ScoringPosition, ScoringRuleset, Turn};
use crate::{Engine, Error, GridPosition, GridRules, Picture, Player, Result, Ruleset};

/// The most that one rule gains, or that one piece is worth.
const MAX_POINTS: i64 = 1_000_000;
const ENDS: &str =
    "`draw`, `loses`, `wins`, or `score` with the worth of any pieces, as in `score L=1 R=-1`";

/// The rules of a file with a line `end:`.
#[derive(Clone)]
pub struct ScoringRules(Arc<File>);

struct File {
    text: String,
    plain: PlainRules,
    lines: Vec<(PlainRules, Meaning)>,
    end: End,
}

/// The moves of a rule file, and its boards.
#[derive(Clone, Debug)]
pub enum PlainRules {
    /// Those of a game on a grid.
    Grid(GridRules),
    /// Those of a game on graphs.
    Graph(GraphRules),
}

#[derive(Clone, Copy)]
enum Meaning {
    Move {
        points: i64,
        again: bool,
    },
    /// Play is over wherever it fits, with this winner.
    Over(Option<Player>),
}

/// What happens when the player to move has no move.
enum End {
    /// That player wins by 1, draws by 0, or loses by -1.
    Declared(i64),
    /// Each of these letters on the board is worth so much to Left.
    Score(Vec<(char, i64)>),
}

/// Returns a line's key in lower case, with single spaces, and what follows it.
fn entry(line: &str) -> (String, &str) {
    let parts = line.split_once(':').or_else(|| line.split_once(char::is_whitespace));
    let (key, rest) = parts.unwrap_or((line, &line[line.len()..]));
    (Vec::from_iter(key.split_whitespace()).join(" ").to_lowercase(), rest.trim())
}

fn span(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// Returns a text with spaces for some stretches, so that errors keep their places.
fn blanked<'r>(whole: &str, spans: impl IntoIterator<Item = &'r Range<usize>>) -> String {
    let mut text = whole.to_owned();
    spans.into_iter().for_each(|span| text.replace_range(span.clone(), &" ".repeat(span.len())));
    text
}

fn number(text: Text<'_>, word: &str) -> Result<i64> {
    match word.replace('−', "-").parse::<i64>() {
        Ok(number) if (-MAX_POINTS..=MAX_POINTS).contains(&number) => Ok(number),
        _ => text.fail(word, format!("expected a whole number from -{MAX_POINTS} to {MAX_POINTS}")),
    }
}

/// Reads `gain 2` and `again` among a rule's clauses, and notes where they stand.
fn effects<'t>(
    text: Text<'t>,
    rule: &'t str,
    spans: &mut Vec<Range<usize>>,
) -> Result<Option<Meaning>> {
    let (mut points, mut again, mut repeat) = (None, false, None);
    let clauses = rule.find([',', ';']).map_or(&rule[rule.len()..], |start| &rule[start..]);
    let mut words = words(clauses);
    while let Some(word) = words.next() {
        let Range { start, mut end } = span(text.0, word);
        match &*word.to_lowercase() {
            "again" => again = true,
            "gain" if points.is_some() => return text.fail(word, "`gain` is given twice"),
            "gain" => {
                let count = words.next().unwrap_or(&rule[rule.len()..]);
                (points, end) = (Some(number(text, count)?), span(text.0, count).end);
            }
            other => {
                repeat = repeat.or((other == "repeat").then_some(word));
                continue;
            }
        }
        spans.push(text.0[..start].trim_end().trim_end_matches([',', ';']).len()..end);
    }
    if let (Some(word), Some(_)) = (repeat, points) {
        let advice =
            "a rule that repeats can't `gain`; count the pieces with `end: score L=1 R=-1`";
        return text.fail(word, advice);
    }
    Ok((again || points.is_some()).then(|| Meaning::Move { points: points.unwrap_or(0), again }))
}

impl PlainRules {
    /// Reads a file that has no line `end:`.
    pub fn read(text: &str, name: &str) -> Result<PlainRules> {
        Ok(match GraphRules::is_for_graphs(text) {
            true => PlainRules::Graph(text.parse::<GraphRules>()?.named(name)),
            false => PlainRules::Grid(text.parse::<GridRules>()?.named(name)),
        })
    }

    /// Reads other rules for the same boards.
    fn variant(&self, text: &str) -> Result<PlainRules> {
        Ok(match self {
            PlainRules::Grid(_) => PlainRules::Grid(text.parse()?),
            PlainRules::Graph(own) => PlainRules::Graph(own.variant(text)?),
        })
    }

    /// Returns a rule that makes a move wherever a pattern fits.
    fn finding(&self, pattern: &str) -> String {
        let (first, rest) = pattern.split_at(pattern.find([',', ';']).unwrap_or(pattern.len()));
        let gone = |it: char| if it.is_whitespace() || "|?+".contains(it) { it } else { '#' };
        match self {
            PlainRules::Grid(_) => {
                format!("{first} -> {}{rest}", String::from_iter(first.chars().map(gone)))
            }
            PlainRules::Graph(_) => format!("{first} -> #{rest}"),
        }
    }

    /// Returns the letter under which a kind of square, vertex or edge prints.
    fn letter(&self, written: char) -> Option<char> {
        let all = match self {
            PlainRules::Grid(rules) => rules.letters(),
            PlainRules::Graph(rules) => Vec::from_iter(rules.letters().map(|it| (it, it))),
        };
        let exact = all.iter().find(|it| it.0 == written);
        let found = exact.or_else(|| all.iter().find(|it| is_alike(it.0, written)))?;
        // A colour of both vertices and edges would count both.
        (all.iter().filter(|&it| it == found).count() == 1).then_some(found.1)
    }
}

impl End {
    fn read<'t>(text: Text<'t>, line: &'t str, plain: &PlainRules) -> Result<End> {
        let mut words = line
            .split(|c: char| c.is_whitespace() || ",;=".contains(c))
            .filter(|it| !it.is_empty());
        let end = match &*words.next().unwrap_or_default().to_lowercase() {
            "wins" | "win" => End::Declared(1),
            "draw" | "draws" => End::Declared(0),
            "loses" | "lose" => End::Declared(-1),
            "score" => {
                let mut worths = Vec::<(char, i64)>::new();
                while let Some(word) = words.next() {
                    let letter = word.parse().ok().and_then(|letter| plain.letter(letter));
                    let Some(letter) = letter else {
                        return text.fail(word, format!("`{}` is no piece, and no colour of just the vertices or just the edges", shown(word)));
                    };
                    if worths.iter().any(|it| it.0 == letter) {
                        return text.fail(word, format!("`{word}` is listed twice"));
                    }
                    worths
                        .push((letter, number(text, words.next().unwrap_or(&line[line.len()..]))?));
                }
                End::Score(worths)
            }
            _ => return text.fail(line, format!("expected {ENDS}")),
        };
        words.next().map_or(Ok(end), |word| text.fail(word, "expected the end of the line"))
    }
}

impl ScoringRules {
    /// Reads a rule file whose positions print under `name`, unless it is for normal play.
    pub fn read(whole: &str, name: &str) -> Result<Option<ScoringRules>> {
        let (text, mut end) = (Text(whole), None);
        // What a plain file does not have, where the rules are, and the lines that say more.
        let (mut extras, mut rules, mut said) = (Vec::new(), Vec::new(), Vec::new());
        for line in lines(whole)? {
            let (key, rest) = entry(line);
            let meaning = match &*key {
                "end" if end.replace(rest).is_some() => {
                    return text.fail(line, "`end:` is given twice");
                }
                "end" => None,
                "left wins" => Some(Meaning::Over(Some(Player::Left))),
                "right wins" => Some(Meaning::Over(Some(Player::Right))),
                "draw" => Some(Meaning::Over(None)),
                "left" | "right" | "both" => {
                    rules.push(span(whole, line));
                    said.extend(effects(text, rest, &mut extras)?.map(|it| (line, rest, it)));
                    continue;
                }
                _ => continue,
            };
            extras.push(span(whole, line));
            said.extend(meaning.map(|it| (line, rest, it)));
        }
        let Some(end) = end else {
            let advice = format!("this needs a line `end:` for when a player has no move: {ENDS}");
            return said.first().map_or(Ok(None), |it| text.fail(it.0, advice));
        };
        if let Some((line, ..)) = said.get(MAX_RULES) {
            return text.fail(line, format!("at most {MAX_RULES} lines may score or end play"));
        }
        let plain_text = blanked(whole, &extras);
        let plain = PlainRules::read(&plain_text, name)?;
        let (end, mut lines) = (End::read(text, end, &plain)?, Vec::new());
        for (line, rest, meaning) in said {
            let own = span(whole, line);
            let others = blanked(&plain_text, rules.iter().filter(|&span| *span != own));
            let rules = match (meaning, &end) {
                (Meaning::Move { points, .. }, End::Declared(_)) if points != 0 => {
                    return text.fail(line, "a game in which a move can `gain` needs `end: score`");
                }
                (Meaning::Over(_), End::Score(_)) => {
                    return text.fail(line, "a game with `end: score` has no winner but by points");
                }
                (Meaning::Move { .. }, _) => plain.variant(&others)?,
                (Meaning::Over(_), _)
                    if ["->", "→", "=>"].iter().any(|arrow| rest.contains(arrow)) =>
                {
                    return text
                        .fail(rest, "expected a pattern to find on the board, with no `->`");
                }
                (Meaning::Over(_), _) => {
                    match plain.variant(&format!("{others}\nboth: {}", plain.finding(rest))) {
                        Err(Error::Syntax { message, .. })
                            if message.contains("changes nothing") =>
                        {
                            return text.fail(rest, "a pattern needs a piece or a free square");
                        }
                        Err(Error::Syntax { message, .. }) => return text.fail(rest, message),
                        rules => rules?,
                    }
                }
            };
            lines.push((rules, meaning));
        }
        Ok(Some(ScoringRules(Arc::new(File { text: whole.into(), plain, lines, end }))))
    }

    /// Returns the same moves in normal play, which make the boards.
    pub fn plain(&self) -> &PlainRules {
        &self.0.plain
    }

    /// Returns the position on a board, if that is a grid of the [plain](Self::plain) rules.
    pub fn on_grid(&self, board: &GridPosition) -> Option<ScoringPosition> {
        self.on(board)
    }

    /// Does that for a graph.
    pub fn on_graph(&self, board: &GraphPosition) -> Option<ScoringPosition> {
        self.on(board)
    }

    fn on<B: Rewritten>(&self, board: &B) -> Option<ScoringPosition> {
        let lines =
            self.0.lines.iter().map(|(rules, _)| board.under(rules)).collect::<Option<_>>()?;
        let played = Played { rules: self.clone(), lines, board: board.clone() };
        board.is_of(self.plain()).then(|| ScoringPosition::of(played))
    }
}

impl PartialEq for ScoringRules {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || self.0.text == other.0.text && format!("{self:?}") == format!("{other:?}")
    }
}

impl Eq for ScoringRules {}

impl Hash for ScoringRules {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.text.len().hash(hasher);
    }
}

/// It is the name that positions print under.
impl fmt::Debug for ScoringRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.plain() {
            PlainRules::Grid(rules) => rules.name(),
            PlainRules::Graph(rules) => rules.name(),
        })
    }
}

/// A board of a rule file.
trait Rewritten: Ruleset {
    fn is_of(&self, rules: &PlainRules) -> bool;
    /// Returns the same board under other rules with the same letters.
    fn under(&self, rules: &PlainRules) -> Option<Self>;
    /// Does that more quickly, given another board of the same shape under those rules.
    fn like(&self, other: &Self) -> Self;
    fn all_letters(&self) -> impl Iterator<Item = char>;
}

impl Rewritten for GridPosition {
    fn is_of(&self, rules: &PlainRules) -> bool {
        matches!(rules, PlainRules::Grid(rules) if rules == self.rules())
    }

    fn under(&self, rules: &PlainRules) -> Option<Self> {
        if let PlainRules::Grid(rules) = rules { Some(self.with_rules(rules)) } else { None }
    }

    fn like(&self, other: &Self) -> Self {
        self.with_rules(other.rules())
    }

    fn all_letters(&self) -> impl Iterator<Item = char> {
        self.letters()
    }
}

impl Rewritten for GraphPosition {
    fn is_of(&self, rules: &PlainRules) -> bool {
        matches!(rules, PlainRules::Graph(rules) if rules == self.rules())
    }

    fn under(&self, rules: &PlainRules) -> Option<Self> {
        if let PlainRules::Graph(rules) = rules { Some(self.with_rules(rules)) } else { None }
    }

    fn like(&self, other: &Self) -> Self {
        other.with(self.colours())
    }

    fn all_letters(&self) -> impl Iterator<Item = char> {
        (0..self.colours().len()).map(|element| self.letter(element))
    }
}

#[derive(Clone)]
struct Played<B> {
    rules: ScoringRules,
    /// Some board under the rules of each line that says more.
    lines: Arc<[B]>,
    board: B,
}

impl<B: Rewritten> PartialEq for Played<B> {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board && self.rules == other.rules
    }
}

impl<B: Rewritten> Eq for Played<B> {}

impl<B: Rewritten> Hash for Played<B> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.board.hash(hasher);
    }
}

impl<B: Rewritten> ScoringRuleset for Played<B> {
    fn turn(&self, engine: &Engine, player: Player, has_names: bool) -> Result<Turn<Self>> {
        let File { lines, end, .. } = &*self.rules.0;
        let fits = |line: &B| engine.ruleset_moves(&self.board.like(line), player, false);
        let lines = || self.lines.iter().zip(lines.iter().map(|it| it.1));
        for (line, meaning) in lines() {
            if let Meaning::Over(winner) = meaning
                && !fits(line)?.is_empty()
            {
                return Ok(Turn::Over(winner.map_or(0, |it| if it == player { 1 } else { -1 })));
            }
        }
        let option = |(name, board)| {
            let result =
                Played { rules: self.rules.clone(), lines: Arc::clone(&self.lines), board };
            ScoringOption { name, result, points: 0, again: false }
        };
        let mut moves = engine.ruleset_moves(&self.board, player, has_names)?;
        let mut seen = rustc_hash::FxHashSet::default();
        moves.retain(|(_, board)| seen.insert(board.clone()));
        let mut options = Vec::from_iter(moves.into_iter().map(option));
        for (line, meaning) in lines() {
            let Meaning::Move { points, again } = meaning else { continue };
            let boards = fits(line)?.into_iter().map(|(_, board)| board.like(&self.board));
            let boards = rustc_hash::FxHashSet::from_iter(boards);
            for option in options.iter_mut().filter(|it| boards.contains(&it.result.board)) {
                (option.points, option.again) = (option.points + points, option.again || again);
            }
        }
        Ok(match end {
            _ if !options.is_empty() => Turn::Moves(options),
            &End::Declared(result) => Turn::Over(result),
            End::Score(worths) => {
                let worth = |letter| worths.iter().find(|it| it.0 == letter).map_or(0, |it| it.1);
                Turn::Over(player.pick(1, -1) * self.board.all_letters().map(worth).sum::<i64>())
            }
        })
    }

    fn text(&self) -> String {
        self.board.text()
    }

    fn declares_winner(&self) -> bool {
        matches!(self.rules.0.end, End::Declared(_))
    }

    fn picture(&self, _: &Engine) -> Result<Option<Picture>> {
        Ok(self.board.picture())
    }

    fn heap_bytes(&self) -> usize {
        self.board.heap_bytes()
    }
}
