//! One thread's share of a sweep: from members to rows.

use std::hash::Hash;
use std::ops::Range;

use indexmap::IndexSet;
use onag::{Engine, Fillings, Rational, Value};
use onag_lang::{Bare, Family, Formula, embed};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cell::Cell;
use super::kinds::{Foreign, Layout, Runs};
use super::lines::Line;
use super::table::{Row, Table};
use super::tally::Tally;
use super::{FILLINGS_PER_JOB, Members, Plan, Rows};
use crate::files::{Checksums, Files};
use crate::quoted;
use crate::{Error, Object, Result, Session};

/// The name of the member.
pub(super) const MEMBER: &str = "p";
/// The name of a line's graph.
const GRAPH: &str = "g";
/// A quantity forgets what it knows of values at this many.
const MAX_KNOWN: usize = 1 << 20;

/// A plan's family, under one engine.
pub(super) enum Source {
    List(Family),
    Ranges(Vec<Family>),
    Fillings(Fillings),
    Lines,
}

impl Source {
    /// Returns the family, and the index after its last if that is known.
    pub(super) fn new(session: &mut Session, members: &Members) -> Result<(Source, Option<u64>)> {
        let (end, source) = match members {
            Members::List(list) => {
                let family = session.family(list)?;
                (family.size(), Source::List(family))
            }
            Members::Ranges(_, ranges) => {
                let families = ranges.iter().map(|(_, list)| session.family(list));
                let families = families.collect::<Result<Vec<_>>>()?;
                let end = families.iter().try_fold(1, |end, f| f.size().checked_mul(end));
                let error = || Error::size("a sweep has fewer than 2^64 members");
                (end.ok_or_else(error)?, Source::Ranges(families))
            }
            Members::Fillings(board) => {
                let board = session.eval(board)?;
                let expected = || board.expected("a board, such as `domineering(3,4)`");
                let fillings = board.position().ok_or_else(expected)?.fillings()?;
                (fillings.count(), Source::Fillings(fillings))
            }
            Members::Graph6(_) | Members::Colourings(_) | Members::Lines(_) => {
                return Ok((Source::Lines, None));
            }
        };
        Ok((source, Some(end)))
    }
}

/// What came of a stretch of the family.
#[derive(Default)]
pub(super) struct Piece {
    /// The index after the last that is done.
    pub(super) end: u64,
    /// The members that it passed over, with those of other shards.
    pub(super) members: u64,
    /// Those that ran out of time.
    pub(super) gaps: u64,
    /// The files that were read for it.
    pub(super) files: Checksums,
    pub(super) text: Vec<u8>,
    pub(super) rows: Vec<Row>,
    pub(super) top: Vec<(Rational, u64, Vec<Cell>)>,
    pub(super) tally: Tally,
    pub(super) runs: Runs,
}

struct Quantity<T> {
    formula: Formula,
    read: fn(&Maker<'_>, &Object) -> Result<T>,
    /// The place of each value's result. Most boards share their value with many others.
    known: FxHashMap<Value, u32>,
    /// Each different result once. They are mostly few enough to stay in the processor's cache.
    results: IndexSet<T, FxBuildHasher>,
}

/// A member, which is made only when a quantity needs more than its value.
struct Member<'m> {
    index: u64,
    line: Option<&'m Line>,
    variables: Vec<Object>,
    value: Option<Value>,
    item: Option<Object>,
}

/// What it takes to make members.
struct Maker<'w> {
    session: Session,
    source: &'w Source,
    formula: Option<Formula>,
    /// What makes the variable [`GRAPH`] from a line, if there is such a variable.
    graph: Option<Formula>,
    /// The colourings of the line in hand, if those are the members.
    colourings: Option<Fillings>,
    files: Files,
    /// Set if the kinds of cells are kept.
    foreign: Option<Foreign>,
}

impl Maker<'_> {
    fn cell(&self, item: &Object) -> Result<Cell> {
        match self.foreign {
            Some(foreign) => Cell::typed(&self.session, item, foreign),
            None => Cell::of(&self.session, item),
        }
    }

    fn item(&mut self, member: &mut Member<'_>) -> Result<Object> {
        if let Some(item) = &member.item {
            return Ok(item.clone());
        }
        let session = &mut self.session;
        let item = match (self.source, &self.formula, member.line) {
            _ if let Some(all) = &self.colourings => {
                embed::position(all.position(member.index % Fillings::MAX_COLOURINGS)?)
            }
            (Source::List(family), ..) => family.member(session.engine(), member.index)?,
            (Source::Fillings(fillings), ..) => embed::position(fillings.position(member.index)?),
            (_, Some(formula), Some(line)) => {
                formula.call(session, true, [embed::text(&line.text)])?
            }
            (_, Some(formula), None) => formula.call(session, true, member.variables.clone())?,
            (_, None, line) => {
                let text = line.map_or("", |line| &line.text);
                Formula::new(session, text, &[], Bare::Itself)?.call(session, true, vec![])?
            }
        };
        Ok(member.item.insert(item).clone())
    }
}

impl<T: Clone + Eq + Hash> Quantity<T> {
    #[inline]
    fn of(&mut self, maker: &mut Maker<'_>, member: &mut Member<'_>) -> Result<T> {
        let value = member.value.filter(|_| self.formula.reads_value_alone);
        match value.and_then(|value| self.known.get(&value)) {
            Some(&place) => Ok(self.results[place as usize].clone()),
            None => self.work_out(maker, member, value),
        }
    }

    fn work_out(
        &mut self,
        maker: &mut Maker<'_>,
        member: &mut Member<'_>,
        value: Option<Value>,
    ) -> Result<T> {
        let first = match value {
            Some(value) => maker.session.object(value)?,
            None if self.formula.reads_first => maker.item(member)?,
            None => embed::nothing(),
        };
        let graph = match (&maker.graph, member.line) {
            (Some(graph), Some(line)) if self.formula.reads_others => {
                Some(graph.call(&mut maker.session, false, [embed::text(&line.text)])?)
            }
            (graph, _) => graph.as_ref().map(|_| embed::nothing()),
        };
        let arguments = [first].into_iter().chain(member.variables.iter().cloned()).chain(graph);
        let item = self.formula.call(&mut maker.session, false, arguments)?;
        let result = (self.read)(maker, &item);
        let result = result.map_err(|error| self.formula.blame(error))?;
        if let Some(value) = value.filter(|_| !self.formula.reads_others) {
            if self.known.len() == MAX_KNOWN {
                self.known.clear();
                self.results.clear();
            }
            self.known.insert(value, self.results.insert_full(result.clone()).0 as u32);
        }
        Ok(result)
    }
}

/// Runs work in the time that a member has, and gives `None` if that runs out.
#[inline]
fn in_time<T>(plan: &Plan, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
    match plan.timeout_each {
        Some(time) => Engine::within_time(time, work),
        None => work().map(Some),
    }
}

pub(super) struct Worker<'w> {
    plan: &'w Plan,
    maker: Maker<'w>,
    variables: Vec<String>,
    filters: Vec<Quantity<bool>>,
    key: Option<Quantity<Rational>>,
    columns: Vec<Quantity<Cell>>,
    /// Whether the value of every member will be needed, so that it pays to find many at once.
    needs_values: bool,
    /// Whether members with the same value add the same to a tally.
    tallies_values: bool,
    pub(super) table: Table,
    cells: Vec<Cell>,
}

impl<'w> Worker<'w> {
    /// Each thread reads the plan for itself, so that they share no reference counts.
    pub(super) fn new(
        plan: &'w Plan,
        session: &Session,
        source: &'w Source,
        files: Files,
        foreign: Option<Foreign>,
    ) -> Result<Self> {
        let mut session = session.fork();
        session.set_host(files.clone());
        let has_graph = plan.members.are_graphs() && !session.is_defined(GRAPH);
        let mut formula = |text, variables: &[String], bare| {
            let variables = Vec::from_iter(variables.iter().map(String::as_str));
            Formula::new(&mut session, text, &variables, bare)
        };
        let (mut variables, mut names) = (vec![MEMBER.to_string()], vec!["position".to_string()]);
        let maker = match &plan.members {
            Members::Ranges(expression, ranges) => {
                for (name, _) in ranges {
                    variables.push(Formula::variable(name, (MEMBER, "the member"))?);
                }
                names = variables[1..].to_vec();
                Some(formula(expression, &variables[1..], Bare::Itself)?)
            }
            Members::Graph6(function) | Members::Colourings(function) => {
                if let Members::Graph6(_) = plan.members {
                    names = vec!["graph6".into()];
                }
                variables.extend(has_graph.then(|| GRAPH.into()));
                Some(formula(function, &["line".into()], Bare::AppliedToGraph6)?)
            }
            Members::Lines(Some(function)) => {
                Some(formula(function, &["line".into()], Bare::AppliedUnlessRead)?)
            }
            _ => None,
        };
        let graph = has_graph.then(|| formula("x -> x", &["line".into()], Bare::AppliedToGraph6));
        let graph = graph.transpose()?;
        fn quantities<'t, T>(
            texts: impl IntoIterator<Item = &'t String>,
            formula: impl FnMut(&'t String) -> Result<Formula>,
            read: fn(&Maker<'_>, &Object) -> Result<T>,
        ) -> Result<Vec<Quantity<T>>> {
            let quantity = |formula| Quantity {
                formula,
                read,
                known: FxHashMap::default(),
                results: IndexSet::default(),
            };
            texts.into_iter().map(formula).map(|formula| formula.map(quantity)).collect()
        }
        let mut quantity = |text: &'w String| formula(text, &variables, Bare::Applied);
        let key = if let Rows::Top(_, key) = &plan.rows { Some(key) } else { None };
        let filters = quantities(&plan.filters, &mut quantity, |_, item| item.truth())?;
        let key = quantities(key, &mut quantity, |to, item| to.session.number(item))?.pop();
        let columns = quantities(&plan.columns, &mut quantity, |to, item| to.cell(item))?;

        let needs_values = match (filters.first(), &key) {
            (Some(filter), _) => filter.formula.reads_value_alone,
            (_, Some(key)) => key.formula.reads_value_alone,
            _ => columns.iter().any(|column| column.formula.reads_value_alone),
        };
        let tallied = plan.rows == Rows::Tally;
        let formulas = filters
            .iter()
            .map(|each| &each.formula)
            .chain(columns.iter().map(|each| &each.formula));
        let tallies_values =
            tallied && formulas.into_iter().all(|formula| formula.reads_value_alone);
        names.retain(|_| !tallied);
        let keys = names.len();
        names.extend(columns.iter().map(|column| column.formula.name.clone()));
        names.extend(tallied.then(|| "count".into()));
        let table = Table::new(plan, names, keys)?;
        let maker =
            Maker { session, source, formula: maker, graph, colourings: None, files, foreign };
        Ok(Worker {
            plan,
            maker,
            variables,
            filters,
            key,
            columns,
            needs_values,
            tallies_values,
            table,
            cells: vec![],
        })
    }

    pub(super) fn layout(&self) -> Layout {
        let ranges = if let Source::Ranges(all) = self.maker.source { &all[..] } else { &[] };
        Layout {
            sizes: ranges.iter().map(|range| range.size()).collect(),
            functions: self.columns.iter().map(|column| column.formula.function).collect(),
        }
    }

    pub(super) fn files(&self) -> &Files {
        &self.maker.files
    }

    /// Sweeps some indices, up to the first that fails. `lines` has a line for each if the family is
    /// read, and a row whose key is at most `bar` is not among the top ones.
    pub(super) fn sweep(
        &mut self,
        indices: Range<u64>,
        lines: &[Line],
        bar: Option<&Rational>,
    ) -> (Piece, Result<()>) {
        let (source, engine) = (self.maker.source, self.maker.session.engine());
        let mut piece = Piece { end: indices.start, ..Piece::default() };
        if let Err(error) = engine.check_limits() {
            return (piece, Err(error.into()));
        }
        if let (Members::Colourings(_), [line, ..]) = (&self.plan.members, lines) {
            let result = self.colourings(indices.start, line, bar);
            return result.map_or_else(|error| (piece, Err(error)), |piece| (piece, Ok(())));
        }
        let all: Vec<u64> = match source {
            Source::Fillings(fillings) => fillings.least(indices.clone()).collect(),
            _ => indices.clone().collect(),
        };
        let (shard, shards) = self.plan.shard;
        let is_own = |&index: &u64| match source {
            _ if shards == 1 => true,
            // The lowest digits of the least of a class are far from evenly spread.
            Source::Fillings(_) => {
                (index.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) % shards == shard - 1
            }
            _ => index % shards == shard - 1,
        };
        let (own, mut values): (Vec<u64>, _) =
            (all.iter().copied().filter(is_own).collect(), vec![]);
        let batch = match source {
            // A batch has room for short values only.
            Source::Fillings(all) if all.position(0).is_ok_and(|first| first.is_loopy()) => Ok(()),
            Source::Fillings(all) if self.needs_values => {
                // Those that a batch has no time for are left to go one by one.
                in_time(self.plan, || Ok(all.values(engine, &own, &mut values)?)).map(drop)
            }
            _ => Ok(()),
        };
        if self.tallies_values
            && values.len() == own.len()
            && let Ok(piece) = self.tally(&values)
        {
            return (Piece { end: indices.end, members: all.len() as u64, ..piece }, Ok(()));
        }
        let mut ending = (indices.end, Ok(()));
        for (place, &index) in own.iter().enumerate() {
            let (line, value) =
                (lines.get((index - indices.start) as usize), values.get(place).copied());
            let mut member = Member { index, line, variables: vec![], value, item: None };
            let result = match &batch {
                Err(error) if value.is_none() => Err(error.clone()),
                _ => self.add(&mut member, 1, bar, &mut piece),
            };
            if let Err(error) = result {
                ending = (index, Err(self.placed(error, &mut member)));
                break;
            }
        }
        piece.end = ending.0;
        piece.members = all.partition_point(|&index| index < piece.end) as u64;
        (piece, ending.1)
    }

    /// Sweeps the colourings of one line's graph. A sweep resumes at a line, so all or none are done.
    fn colourings(&mut self, index: u64, line: &Line, bar: Option<&Rational>) -> Result<Piece> {
        let (mut piece, (shard, shards)) =
            (Piece { end: index + 1, members: 1, ..Piece::default() }, self.plan.shard);
        if index % shards != shard - 1 {
            return Ok(piece);
        }
        let mut member =
            Member { index, line: Some(line), variables: vec![], value: None, item: None };
        self.maker.colourings = None;
        let result = self.maker.item(&mut member).and_then(|board| {
            let expected = || board.expected("a position of a game on graphs");
            let all = board.position().ok_or_else(expected)?.fillings()?;
            self.maker.colourings = Some(all.clone());
            for first in (0..all.count()).step_by(FILLINGS_PER_JOB as usize) {
                let (engine, mut values) = (self.maker.session.engine(), vec![]);
                engine.check_limits()?;
                let numbers = Vec::from_iter(all.least(first..first + FILLINGS_PER_JOB));
                if self.needs_values {
                    in_time(self.plan, || Ok(all.values(engine, &numbers, &mut values)?))?;
                }
                for (place, number) in numbers.into_iter().enumerate() {
                    member.index = index * Fillings::MAX_COLOURINGS + number;
                    (member.value, member.item) = (values.get(place).copied(), None);
                    self.add(&mut member, 1, bar, &mut piece)?;
                }
                if let Rows::Top(count, _) = self.plan.rows {
                    piece.top.sort_by(|a, b| b.0.cmp(&a.0));
                    piece.top.truncate(count);
                }
            }
            Ok(piece)
        });
        result.map_err(|error| self.placed(error, &mut member))
    }

    /// Adds each different value once. If one fails, the members must be tried in order to tell where.
    fn tally(&mut self, values: &[Value]) -> Result<Piece> {
        let mut counts =
            FxHashMap::<Value, u64>::with_capacity_and_hasher(values.len(), FxBuildHasher);
        values.iter().for_each(|&value| *counts.entry(value).or_default() += 1);
        let mut piece = Piece::default();
        for (value, count) in counts {
            let mut member =
                Member { index: 0, line: None, variables: vec![], value: Some(value), item: None };
            self.add(&mut member, count, None, &mut piece)?;
        }
        Ok(piece)
    }

    #[inline]
    fn add(
        &mut self,
        member: &mut Member<'_>,
        times: u64,
        bar: Option<&Rational>,
        piece: &mut Piece,
    ) -> Result<()> {
        if let Source::Ranges(families) = self.maker.source {
            let (engine, mut rest) = (self.maker.session.engine(), member.index);
            for family in families.iter().rev() {
                member.variables.insert(0, family.member(engine, rest % family.size())?);
                rest /= family.size();
            }
        }
        let (tallied, mut key) = (matches!(self.plan.rows, Rows::Tally), None);
        self.cells.clear();
        match in_time(self.plan, || self.fill(member, bar, &mut key))? {
            Some(true) => {}
            Some(false) => return Ok(()),
            None => {
                self.leave_gaps(member)?;
                piece.gaps += times;
            }
        }
        let cells = &self.cells;
        if let Some(key) = key {
            piece.top.push((key, member.index, cells.clone()));
        } else if !tallied {
            match self.plan.format.is_laid_out() {
                true => piece.rows.push((member.index, cells.clone())),
                false => self.table.row(cells, &mut piece.text),
            }
            if self.maker.foreign.is_some() {
                piece.runs.push(self.plan.is_of_lists().then_some(member.index), cells);
            }
        } else if let Some(count) = piece.tally.get_mut(cells) {
            *count += times;
        } else {
            piece.tally.insert(cells.clone(), times);
        }
        Ok(())
    }

    /// Works out a member's key and cells, and returns whether it has a row.
    #[inline]
    fn fill(
        &mut self,
        member: &mut Member<'_>,
        bar: Option<&Rational>,
        key: &mut Option<Rational>,
    ) -> Result<bool> {
        let maker = &mut self.maker;
        for filter in &mut self.filters {
            if !filter.of(maker, member)? {
                return Ok(false);
            }
        }
        *key = self.key.as_mut().map(|key| key.of(maker, member)).transpose()?;
        if key.as_ref().zip(bar).is_some_and(|(key, bar)| key <= bar) {
            return Ok(false);
        }
        self.name(member)?;
        for column in &mut self.columns {
            self.cells.push(column.of(&mut self.maker, member)?);
        }
        Ok(true)
    }

    /// Finishes the row of a member that ran out of time.
    fn leave_gaps(&mut self, member: &mut Member<'_>) -> Result<()> {
        let tallied = matches!(self.plan.rows, Rows::Tally);
        let width = self.table.names.len() - usize::from(tallied);
        if self.cells.len() < width - self.columns.len() {
            self.cells.clear();
            match member.line.filter(|_| member.item.is_none()) {
                Some(line) => self.cells.push(Cell::Text((&*line.text).into())),
                None => self.name(member)?,
            }
        }
        self.cells.resize(width, Cell::Gap);
        Ok(())
    }

    /// Adds the cells that say which member a row is for.
    #[inline]
    fn name(&mut self, member: &mut Member<'_>) -> Result<()> {
        let (maker, cells) = (&mut self.maker, &mut self.cells);
        match (&self.plan.members, member.line) {
            _ if matches!(self.plan.rows, Rows::Tally) => {}
            (Members::Graph6(_), Some(line)) => cells.push(Cell::Text((&*line.text).into())),
            (Members::Ranges(..), _) => {
                for item in &member.variables {
                    cells.push(maker.cell(item)?);
                }
            }
            _ => {
                let item = maker.item(member)?;
                cells.push(maker.cell(&item)?);
            }
        }
        Ok(())
    }

    /// Says which member an error was met at.
    fn placed(&mut self, error: Error, member: &mut Member<'_>) -> Error {
        let text = |maker: &Maker<'_>, item: &Object| {
            maker.session.text(item).unwrap_or_else(|_| item.described())
        };
        let is_expression = |line: &Line| line.text.ends_with(')') && line.text.contains('(');
        let error = match (&self.plan.members, member.line) {
            (Members::Lines(Some(_)), Some(line))
                if is_expression(line) && member.item.is_none() =>
            {
                error.advise("if the lines are expressions, leave out the ruleset")
            }
            _ => error,
        };
        let place = match (self.maker.source, member.line) {
            (_, Some(line)) => format!("in line {}, {}", line.number, quoted(&line.text)),
            (Source::Ranges(_), _) => {
                let named = self.variables[1..].iter().zip(&member.variables);
                let named: Vec<_> =
                    named.map(|(name, x)| format!("{name} = {}", text(&self.maker, x))).collect();
                format!("at {}", quoted(&named.join(", ")))
            }
            _ => match self.maker.item(member) {
                Ok(item) => format!("at {}", quoted(&text(&self.maker, &item))),
                Err(_) => return error,
            },
        };
        error.within(&place)
    }
}
