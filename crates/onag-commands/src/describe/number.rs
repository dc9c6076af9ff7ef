//! What `show` says of a number's construction, and of a value that is not short.

use onag::transfinite::{LongValue, Ordinal, Sequence, Surreal};
use onag::{Engine, Error, Player};

use crate::output::Datum;
use crate::{Output, Result};

/// How many endless options are shown on each side, and how many runs of signs.
const OPTIONS: usize = 4;
const RUNS: usize = 24;
/// The most options that are shown so that their dots are not misread, and the longest whole signs.
const MOST_OPTIONS: usize = 256;
const MOST_SIGNS: usize = 200;

/// Returns the value as a number, if it is one.
pub(super) fn of(engine: &Engine, value: &LongValue) -> Result<Option<Surreal>> {
    let dyadic = engine.as_number(value.short())?.filter(|_| *value.nimber() == Ordinal::ZERO);
    Ok(dyadic.map(|dyadic| value.number().add(&dyadic.into())).transpose()?)
}

/// Returns the number's form, with dots, and whether that reads back. If it does not, it has options
/// enough to be refused, and not read as another number.
fn form(x: &Surreal) -> onag::Result<(String, bool)> {
    let mut count = OPTIONS;
    loop {
        let (mut texts, mut sides) = (Vec::new(), Vec::new());
        for player in Player::BOTH {
            let options = x.options(player, count)?;
            let rest = options.goes_on.then(|| "…".to_string());
            texts.push(
                Vec::from_iter(options.first.iter().map(Surreal::to_string).chain(rest)).join(","),
            );
            sides.push(match options.goes_on {
                true => Sequence::continuing(&options.first)?.map(|terms| vec![terms]),
                false => Some(options.first.into_iter().map(Sequence::from).collect()),
            });
        }
        let text = format!("{{{}}}", texts.join("|"));
        match &sides[..] {
            [Some(left), Some(right)] if let Ok(read) = Surreal::from_options(left, right) => {
                if read == *x {
                    return Ok((text, true));
                } else if count == MOST_OPTIONS {
                    return Ok((text.replace('…', "and others"), false));
                }
            }
            _ => return Ok((text, false)),
        }
        count *= 2;
    }
}

pub(super) fn describe(x: &Surreal, out: &mut Output<'_>) -> Result<()> {
    let form = form(x);
    let cut = (x.is_real() && matches!(form, Ok((_, false)))).then(|| {
        let side = |round| format!("{round}(2^n*({x}))/2^n for n in 0..");
        ("Cut", Ok(format!("{{{}|{}}}", side("floor"), side("ceil"))))
    });
    let signs = x.whole_signs_text().and_then(|whole| match whole {
        Some(text) if text.len() <= MOST_SIGNS && !x.has_finite_runs() => Ok(text),
        _ => x.signs_text(RUNS),
    });
    let birthday = x.birthday().map(|day| day.to_string());
    if let Err(Error::Undefined(_)) = birthday {
        let terms = x.terms().take(OPTIONS + 1).map(|term| Ok(term?.to_string()));
        let mut terms = terms.collect::<onag::Result<Vec<_>>>()?;
        terms.iter_mut().skip(OPTIONS).for_each(|last| *last = "…".into());
        out.text("Terms", &terms.join(", "));
    }
    let facts = [("Form", form.map(|(text, _)| text))].into_iter().chain(cut);
    for (label, fact) in facts.chain([("Signs", signs), ("Birthday", birthday)]) {
        match fact {
            Err(stop @ (Error::TimeLimit | Error::Cancelled)) => return Err(stop.into()),
            Ok(text) if text.len() <= Engine::TEXT_LIMIT => out.text(label, &text),
            Ok(_) => out.fact(label, "(too long to show)", Datum::Unknown),
            Err(why) => out.fact(label, &format!("({why})"), Datum::Unknown),
        }
    }
    Ok(())
}
