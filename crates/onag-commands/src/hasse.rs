//! The command `hasse`: the order among a list of games.

use std::cmp::Ordering;
use std::path::PathBuf;

use onag_draw::Drawing;
use onag_lang::embed::{self, Plain};
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::figures::Figures;
use crate::parameter::{option, positional};
use crate::{Error, Object, Output, Report, Request, Result, Session, Where, eval};

/// The most items that are compared pair by pair, where they are not short games.
const MAX_PAIRED: usize = 500;

command! {
    /// Draw the order among a list of games, or of outcomes
    "hasse", example: "hasse born_by(2)";
    struct Hasse {
        /// A list of games, such as "born_by(2)"
        expression: String = positional("EXPR"),
        /// Also write the picture to an SVG file
        svg: Option<PathBuf> = option("FILE"),
        /// Also write the picture to a TikZ file
        tikz: Option<PathBuf> = option("FILE"),
        /// Refused, since only a game graph can be written as DOT
        dot: Option<PathBuf> = option("FILE"),
    }
}

#[derive(Serialize)]
struct Order {
    values: Vec<String>,
    /// The places of two values with none between them.
    covers: Vec<[usize; 2]>,
}

impl Report for Order {
    fn show(&self, out: &mut Output<'_>) {
        out.say("Values", &self.values.len().to_string());
        out.say("Covers", &self.covers.len().to_string());
    }
}

impl Order {
    /// Returns the order among values of one universe.
    fn of_universe(session: &Session, items: &[Object]) -> Result<Order> {
        let mut seen = FxHashSet::default();
        let own = items.iter().filter_map(|item| Some((item, item.universe_value()?)));
        let (kept, values): (Vec<_>, Vec<_>) = own.filter(|it| seen.insert(it.1)).unzip();
        let table = session.engine().universe_order_table(&values)?;
        let covers = (0..values.len()).flat_map(|i| table.covers(i).map(move |j| [i, j])).collect();
        Ok(Order {
            values: kept.into_iter().map(|it| session.text(it)).collect::<Result<_>>()?,
            covers,
        })
    }

    /// Returns the order among outcomes, or among games of which some are not short.
    fn by_pairs(session: &Session, items: &[Object]) -> Result<Order> {
        if items.len() > MAX_PAIRED {
            let message =
                format!("a Hasse diagram of what is not short may have at most {MAX_PAIRED} items");
            return Err(onag::Error::SizeLimit(message).into());
        }
        let (mut kept, mut orders) = (Vec::<&Object>::new(), Vec::new());
        for item in items {
            session.engine().check_limits()?;
            let row =
                kept.iter().map(|other| session.order(item, other)).collect::<Result<Vec<_>>>()?;
            if !row.contains(&Some(Ordering::Equal)) {
                kept.push(item);
                orders.push(row);
            }
        }
        let is_below = |i: usize, j: usize| match i.cmp(&j) {
            Ordering::Greater => orders[i][j] == Some(Ordering::Less),
            Ordering::Less => orders[j][i] == Some(Ordering::Greater),
            Ordering::Equal => false,
        };
        let pairs = (0..kept.len()).flat_map(|i| (0..kept.len()).map(move |j| [i, j]));
        let is_cover = |&[i, j]: &[usize; 2]| {
            is_below(i, j) && !(0..kept.len()).any(|k| is_below(i, k) && is_below(k, j))
        };
        let values = kept.iter().map(|item| session.text(item)).collect::<Result<_>>()?;
        Ok(Order { values, covers: pairs.filter(is_cover).collect() })
    }
}

fn is_short(item: &Object) -> bool {
    item.universe_value().is_none()
        && !matches!(embed::kind(item), "outcome" | "surreal number" | "long game" | "scoring game")
        && !matches!(embed::plain(item), Some(Plain::Number(x)) if !x.is_dyadic())
}

impl Request for Hasse {
    fn run(&self, session: &mut Session, out: &mut Output<'_>) -> Result<()> {
        if self.dot.is_some() {
            return Err(Error::new("only a game graph can be written as DOT; use --svg or --tikz"));
        }
        let figures = Figures { svg: &self.svg, tikz: &self.tikz, dot: &None };
        let is_drawn = !out.settings.json || figures.wants_drawing();
        let list = eval::evaluate(session, &self.expression)?;
        if let Some(Plain::List(items)) = embed::plain(&list)
            && !items.iter().all(is_short)
        {
            let order = match items.iter().all(|item| item.universe_value().is_some()) {
                true => Order::of_universe(session, &items)?,
                false => Order::by_pairs(session, &items)?,
            };
            let drawing = if is_drawn {
                Drawing::order(&order.values, &order.covers)?
            } else {
                Drawing::row([])
            };
            out.report(&order);
            out.picture(&drawing, "Hasse diagram", Where::Below);
            return figures.write(&drawing, out);
        }
        let (engine, mut values) = (session.engine(), session.values(&list)?);
        let mut seen = FxHashSet::default();
        values.retain(|&value| seen.insert(value));
        let drawing = if is_drawn { Drawing::hasse(engine, &values)? } else { Drawing::row([]) };
        let table = engine.order_table(&values)?;
        let covers = (0..values.len()).flat_map(|i| table.covers(i).map(move |j| [i, j])).collect();
        let texts = values.iter().map(|&value| session.text(&session.object(value)?));
        out.report(&Order { values: texts.collect::<Result<_>>()?, covers });
        out.picture(&drawing, "Hasse diagram", Where::Below);
        figures.write(&drawing, out)
    }
}
