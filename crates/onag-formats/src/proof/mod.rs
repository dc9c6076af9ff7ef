//! Writes certificates about boards, which [`onag_verify::boards`] checks.
//!
//! This is a second pass over the engine's tables. It walks the checker's own boards, and asks the
//! engine only which move wins and what a part is worth. Each step is written as soon as those that
//! it needs are, so only the facts are kept.

mod cuts;
mod games;
mod values;

use std::fmt::{self, Write as _};
use std::io::Write;

use onag::{Engine, Error, Fault, Player, Position, Result};
use onag_verify::Refusal;
use onag_verify::boards::{self, BLOCKED, Board, Cut, Facts, Header, Sum, Value, Verdict};
use rustc_hash::FxHashMap;

use self::games::Source;

/// A part up to this size is given by its value, which then serves every claim about it.
const LARGEST_EVALUATED: usize = 12;
/// The most steps that are begun and not yet written.
const MAX_DEPTH: usize = 400;

/// A sum of values and of boards that the checker knows.
pub struct Subject {
    sources: Vec<Source>,
    header: Header,
    boards: Vec<(Board, bool)>,
    value: onag::Value,
}

struct Prover<'p> {
    engine: &'p Engine,
    sources: &'p [Source],
    facts: Facts<'p>,
    out: &'p mut dyn Write,
    listed: FxHashMap<onag::Value, Value>,
    /// The value of each form that has been listed.
    forms: Vec<onag::Value>,
    bands: FxHashMap<Board, Option<cuts::Band>>,
    depth: usize,
}

/// An option of a part plus a value.
struct Choice {
    name: String,
    /// The board after the move, unless that is in the value.
    board: Option<Board>,
    value: Value,
}

fn size(board: &Board) -> usize {
    board.squares.iter().filter(|&&kind| kind != BLOCKED).count()
}

fn verb(verdict: Verdict) -> String {
    format!("{} {}", if verdict.wins { "wins" } else { "loses" }, verdict.mover.letter())
}

fn disagreement() -> Error {
    Error::Undefined("the search and the checker's rules disagree, which is a fault in onag".into())
}

impl fmt::Debug for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subject").field("header", &self.header).finish_non_exhaustive()
    }
}

impl Subject {
    /// Fails, before any search, if the checker does not know one of a position's games.
    pub fn new(engine: &Engine, position: &Position) -> Result<Subject> {
        let header = Header { format: boards::FORMAT.into(), version: 1, side: 0, games: vec![] };
        let mut subject = Subject { sources: vec![], header, boards: vec![], value: engine.zero() };
        for component in position.components() {
            if component.holds_value() {
                subject.value = engine.add(subject.value, engine.value(&component)?)?;
                continue;
            }
            let (source, negated) = Source::of(&component)?.ok_or_else(|| {
                let games = "rule files on grids, Domineering, Cram, Clobber, Konane, Fission, Toads and \
                             Frogs, NoGo, Amazons, Snort, Col, Node Kayles and Arc Kayles";
                Error::Undefined(format!("a certificate covers only sums of values and of boards of {games}"))
            })?;
            let (Subject { sources, header, .. }, count) = (&mut subject, boards::MAX_BOARDS);
            let game = sources.iter().position(|known| *known == source).unwrap_or_else(|| {
                header.games.extend(source.game());
                sources.push(source.clone());
                sources.len() - 1
            });
            let board = source.board(game, &component)?;
            if !matches!(source, Source::Graph(..)) {
                header.side = header.side.max(board.width).max(board.height());
            }
            subject.boards.push((board, negated));
            if subject.boards.len() > count {
                return Err(Error::SizeLimit(format!(
                    "a certificate may be about at most {count} boards"
                )));
            }
        }
        for player in Player::BOTH {
            values::fixed(&engine.stop(subject.value, player)?)?;
        }
        let facts = Facts::new(&subject.header, &mut |_| true).map(drop);
        facts.map_err(|why| {
            Error::SizeLimit(format!("the checker can't take these rules: {why}"))
        })?;
        Ok(subject)
    }

    /// Writes the text of a certificate that says who wins the position plus a value when each of some
    /// players starts. A failure to write is an [`Error::Callback`].
    pub fn certify(
        &self,
        engine: &Engine,
        beside: onag::Value,
        movers: &[Player],
        out: &mut dyn Write,
    ) -> Result<()> {
        let watch =
            &mut |bytes| engine.check_limits().and_then(|()| onag::memory::afford(bytes)).is_ok();
        let facts = Facts::new(&self.header, watch).map_err(|_| disagreement())?;
        let (listed, forms, bands) = Default::default();
        let prover = &mut Prover {
            engine,
            sources: &self.sources,
            facts,
            out,
            listed,
            forms,
            bands,
            depth: 0,
        };
        prover.write(format_args!("{}", serde_json::json!(self.header)))?;

        let value = engine.add(self.value, beside)?;
        let (mut position, value) = (Position::from(value), prover.listed(value)?);
        let mut claim = format!("claim {value}");
        for (board, negated) in &self.boards {
            let own = prover.position(board)?;
            position = position + if *negated { -own } else { own };
            claim += &format!(" {} {}", if *negated { '-' } else { '+' }, prover.word(board));
        }
        for &mover in movers {
            let wins = engine.wins_first(&position, mover)?;
            let verdict = Verdict { mover: boards::Player::BOTH[mover as usize], wins };
            prover.prove_sum(verdict, &|facts| {
                let mut sum = Sum { terms: vec![value], parts: vec![] };
                self.boards
                    .iter()
                    .try_for_each(|(board, negated)| facts.add(&mut sum, board, *negated))?;
                Ok(sum)
            })?;
            claim += &format!(" {}", verb(verdict));
        }
        prover.write(format_args!("{claim}"))
    }
}

impl Prover<'_> {
    fn failure(&self, refusal: Refusal) -> Error {
        match refusal {
            Refusal::Stopped => self.engine.check_limits().err().unwrap_or(Error::MemoryLimit),
            Refusal::Invalid(_) => disagreement(),
            _ => Error::SizeLimit(format!("the certificate could not be checked: {refusal}")),
        }
    }

    fn write(&mut self, line: fmt::Arguments<'_>) -> Result<()> {
        let line = format!("{line}\n");
        self.facts.earn(line.len());
        self.out.write_all(line.as_bytes()).map_err(|error| Error::Callback(Fault::new(error)))
    }

    fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(Error::SizeLimit(format!(
                "play in a certificate may last about {MAX_DEPTH} moves"
            )));
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    fn text(&self, board: &Board) -> String {
        board.rows(self.facts.rules(board)).join("|")
    }

    fn word(&self, board: &Board) -> String {
        format!("{}:{}", board.game, self.text(board))
    }

    fn position(&self, board: &Board) -> Result<Position> {
        match board.squares.is_empty() {
            true => Ok(Position::default()),
            false => self.sources[board.game].position(board, || self.text(board)),
        }
    }

    fn sum(&mut self, board: &Board, value: Value) -> Result<Sum> {
        self.facts.sum(board, value, None).map_err(|refusal| self.failure(refusal))
    }

    fn is_shown(&mut self, verdict: Verdict, board: &Board, value: Value) -> Result<bool> {
        let sum = self.sum(board, value)?;
        self.facts.shows(verdict, &sum).map_err(|refusal| self.failure(refusal))
    }

    /// Adds the steps from which a true verdict on a sum follows: the values of all its parts but a
    /// large one, and a verdict on that.
    fn prove_sum(
        &mut self,
        verdict: Verdict,
        sum: &dyn Fn(&mut Facts<'_>) -> Result<Sum, Refusal>,
    ) -> Result<()> {
        loop {
            let sum = sum(&mut self.facts).map_err(|refusal| self.failure(refusal))?;
            if self.facts.shows(verdict, &sum).map_err(|refusal| self.failure(refusal))? {
                return Ok(());
            }
            let (part, signs) =
                sum.parts.iter().min_by_key(|(part, _)| size(part)).ok_or_else(disagreement)?;
            if sum.parts.len() > 1
                || size(part) <= LARGEST_EVALUATED && self.is_worth_a_value(part)?
            {
                self.prove_value(part)?;
                continue;
            }
            let value = self.total(&sum.terms).and_then(|total| self.listed(total))?;
            return self.prove_step(verdict.negated_if(signs[0]), part, value.negated_if(signs[0]));
        }
    }

    /// In some games even a small board's value is dear, and then the search will not have found it.
    fn is_worth_a_value(&self, part: &Board) -> Result<bool> {
        Ok(self.engine.known_value(&self.position(part)?)?.is_some())
    }

    fn prove_value(&mut self, part: &Board) -> Result<()> {
        let value =
            self.engine.value(&self.position(part)?).and_then(|value| self.listed(value))?;
        for mover in boards::Player::BOTH {
            let verdict = Verdict { mover, wins: false };
            if !self.is_shown(verdict, part, -value)? {
                self.prove_step(verdict, part, -value)?;
            }
        }
        self.facts.assume_equal(part, value);
        self.write(format_args!("equals {} {value}", self.word(part)))
    }

    /// Adds the step that gives a true verdict on one part plus a value.
    fn prove_step(&mut self, verdict: Verdict, board: &Board, value: Value) -> Result<()> {
        let moves =
            self.facts.moves(board, verdict.mover).map_err(|refusal| self.failure(refusal))?;
        let rules = self.facts.rules(board);
        let on_board = moves.iter().map(|played| Choice {
            name: board.name(rules, played),
            board: Some(board.after(played)),
            value,
        });
        let in_value = self.facts.options(value, verdict.mover).into_iter();
        let in_value =
            in_value.map(|value| Choice { name: format!("={value}"), board: None, value });
        let options = Vec::from_iter(on_board.chain(in_value));
        let reasons = self.deeper(|prover| match verdict.wins {
            true => prover.winning_move(verdict.after_move(), board, &options),
            false => prover.refutations(verdict.after_move(), board, &options),
        })?;
        self.facts.assume_verdict(board, value, verdict);
        self.write(format_args!("{} {} {value}{reasons}", verb(verdict), self.word(board)))
    }

    /// Proves a verdict on one of a part's options, and returns its name with any cut.
    fn winning_move(
        &mut self,
        verdict: Verdict,
        part: &Board,
        options: &[Choice],
    ) -> Result<String> {
        // The engine reads no further than a move that its tables know, and this no further than one
        // that the facts do.
        let (engine, mut beside, mut is_shown) = (self.engine, None, false);
        let mut position = |Choice { board, value, .. }: &Choice| {
            let board = board.as_ref().unwrap_or(part);
            is_shown = self.is_shown(verdict, board, *value)?;
            if is_shown {
                return Ok(None);
            }
            let total = match beside {
                Some((known, total)) if known == *value => total,
                _ => beside.insert((*value, self.total(&[*value])?)).1,
            };
            Ok(Some(self.position(board)? + total))
        };
        let place = engine.easiest_loss(
            &mut options.iter().map(&mut position),
            Player::BOTH[verdict.mover as usize],
        );
        let option = &options[place?.ok_or_else(disagreement)?];
        let cut = if is_shown { None } else { self.prove_option(verdict, part, option, true)? };
        Ok(format!(" {}{}", option.name, cut.map(|cut| cut.to_string()).unwrap_or_default()))
    }

    /// Proves a verdict on each of a part's options, and returns the cuts that they need.
    fn refutations(
        &mut self,
        verdict: Verdict,
        part: &Board,
        options: &[Choice],
    ) -> Result<String> {
        let (mut reasons, mut last) = (String::new(), None);
        let mut uses = FxHashMap::<&str, usize>::default();
        options.iter().for_each(|option| *uses.entry(&option.name).or_default() += 1);
        for option @ Choice { name, board, value } in options {
            // A cut is filed under its move's name, and mostly serves for the next move too.
            let (may_cut, board) = (uses[name.as_str()] == 1, board.as_ref().unwrap_or(part));
            let cut = match &last {
                Some(cut) if may_cut && self.is_shown_by(cut, verdict, board, *value)? => {
                    last.take()
                }
                _ => self.prove_option(verdict, part, option, may_cut)?,
            };
            if let Some(cut) = cut {
                _ = write!(reasons, " {name}{cut}");
                last = Some(cut);
            }
        }
        Ok(reasons)
    }

    /// Proves a verdict on one option, and returns the cut from which it follows, if any.
    fn prove_option(
        &mut self,
        verdict: Verdict,
        part: &Board,
        option: &Choice,
        may_cut: bool,
    ) -> Result<Option<Cut>> {
        let (board, value) = (option.board.as_ref().unwrap_or(part), option.value);
        if self.is_shown(verdict, board, value)? {
            return Ok(None);
        } else if may_cut && let Some(cut) = self.find_cut(verdict, board, value)? {
            return Ok(Some(cut));
        }
        match option.board {
            Some(_) => self.prove_sum(verdict, &|facts| facts.sum(board, value, None))?,
            // The part's own value may be the very question.
            None => self.prove_step(verdict, part, value)?,
        }
        Ok(None)
    }
}
