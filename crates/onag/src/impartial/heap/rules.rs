//! What a move may do to a heap.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::code::{Break, Code, MAX_HEAP, Sizes};
use crate::{Error, Result};

/// The most digits after a code's point, and the most amounts in a set.
pub(super) const MAX_AMOUNTS: usize = 100_000;
/// The largest amount in a set.
const MAX_AMOUNT: u64 = 1_000_000_000;

/// The rules of an impartial game in which a move takes counters from one heap, and may split
/// what is left. They print as the expression that makes them, and are equal if those texts are.
///
/// ```
/// use onag::impartial::HeapRules;
///
/// assert_eq!(HeapRules::octal(".770")?.to_string(), r#"octal("0.77")"#);
/// assert_eq!(HeapRules::subtraction([4, 1, 3])?.to_string(), "subtraction([1, 3, 4])");
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone)]
pub struct HeapRules(Arc<(String, Takes)>);

/// The rules as the solvers read them.
#[derive(Default)]
pub(super) struct Takes {
    /// For each count of heaps, the amounts that a move may take to leave that many, in order.
    pub(super) leaving: [Vec<usize>; 4],
    /// Two heaps that are left must differ.
    pub(super) unequal: bool,
    /// If this is given, a move takes any amount that is not in it, and splits nothing.
    pub(super) all_but: Option<Vec<usize>>,
    /// If this is given, it alone says what a move may do.
    pub(super) code: Option<Code>,
}

impl Takes {
    /// Returns the largest amount that the rules name.
    pub(super) fn longest(&self) -> usize {
        let lists = self.leaving.iter().chain(&self.all_but);
        let coded = self.code.as_ref().map_or(0, |code| code.digits.len() - 1);
        lists.filter_map(|amounts| amounts.last().copied()).fold(coded, usize::max)
    }

    /// Returns the `r` for which the periodicity theorem holds, if it does.
    pub(super) fn laps(&self) -> Option<usize> {
        match &self.code {
            Some(code) => code.most_parts(),
            None => self.all_but.is_none().then(|| if self.unequal { 3 } else { self.parts() }),
        }
    }

    /// Fails if the options of a heap can't be gone through.
    pub(super) fn check_heap(&self, heap: u64) -> Result<()> {
        let refusal = || format!("under this code, moves are found in heaps of at most {MAX_HEAP}");
        (self.code.is_none() || heap <= MAX_HEAP)
            .then_some(())
            .ok_or_else(|| Error::SizeLimit(refusal()))
    }

    /// Returns the most heaps that a move can leave, or 1 if that is more, unless there is a code.
    pub(super) fn parts(&self) -> usize {
        (2..4).rfind(|&parts| !self.leaving[parts].is_empty()).unwrap_or(1)
    }

    /// Returns each total that a move from `heap` can leave in `parts` heaps, for `parts > 0`.
    pub(super) fn rests(&self, heap: usize, parts: usize) -> impl Iterator<Item = usize> {
        let rest = move |&take| heap.checked_sub(take).filter(|&rest| rest >= parts);
        self.leaving[parts].iter().map_while(rest)
    }

    /// Returns whether a move can take all of `heap`.
    pub(super) fn clears(&self, heap: usize) -> bool {
        self.leaving[0].binary_search(&heap).is_ok()
    }

    /// Returns the largest that the smaller heap can be when `rest` is split in two.
    pub(super) fn half(&self, rest: usize) -> usize {
        (rest - usize::from(self.unequal)) / 2
    }
}

impl HeapRules {
    /// Returns the game with an octal code, such as `0.77`, `.77` or `4.007`.
    ///
    /// The `k`th digit after the point governs taking `k` counters. It is a sum of 1, if that may
    /// leave nothing; 2, if it may leave one heap; and 4, if it may leave two. A 4 before the
    /// point lets a heap be split with nothing taken.
    pub fn octal(code: &str) -> Result<HeapRules> {
        HeapRules::coded(code, 8)
    }

    /// Returns the game with a hexadecimal code, such as `0.3F`, in either case. It is read as an
    /// [octal](Self::octal) one is, and 8 lets a move leave three heaps.
    pub fn hexadecimal(code: &str) -> Result<HeapRules> {
        HeapRules::coded(code, 16)
    }

    /// Returns the game in which a move takes one of these amounts from a heap.
    pub fn subtraction(amounts: impl IntoIterator<Item = u64>) -> Result<HeapRules> {
        let amounts = sorted(amounts)?;
        let text = format!("subtraction({amounts:?})");
        let leaving = [amounts.clone(), amounts, Vec::new(), Vec::new()];
        Ok(HeapRules::new(text, Takes { leaving, ..Takes::default() }))
    }

    /// Returns the game in which a move takes any amount but these from a heap.
    pub fn all_but(amounts: impl IntoIterator<Item = u64>) -> Result<HeapRules> {
        let amounts = sorted(amounts)?;
        let text = format!("all_but({amounts:?})");
        Ok(HeapRules::new(text, Takes { all_but: Some(amounts), ..Takes::default() }))
    }

    /// Returns Grundy's game, in which a move splits a heap into two of different sizes.
    pub fn grundys_game() -> HeapRules {
        let leaving = [Vec::new(), Vec::new(), vec![0], Vec::new()];
        HeapRules::new(
            "grundys_game()".into(),
            Takes { leaving, unequal: true, ..Takes::default() },
        )
    }

    /// Returns the game with a take-and-break code.
    ///
    /// Bit `k` of the `j`th digit after the point, in base 36, lets a move take `j` counters and
    /// leave `k` heaps. `{0,2,4+}` lists such `k`, and `*` is all. After a digit or a `k`, `!` means
    /// that the heaps differ, `?` that they are not all equal, and `=` that they are equal. Last
    /// digits in square brackets repeat for ever.
    ///
    /// ```
    /// use onag::impartial::HeapRules;
    ///
    /// assert_eq!(HeapRules::take_and_break("4!.0")?, HeapRules::grundys_game());
    /// assert_eq!(HeapRules::take_and_break("0.*=")?.to_string(), r#"take_and_break("0.{0=+}")"#);
    /// # Ok::<(), onag::Error>(())
    /// ```
    pub fn take_and_break(text: &str) -> Result<HeapRules> {
        let code = Code::read(text)?;
        let (written, (first, rest)) = (code.to_string(), code.digits.split_at(1));
        let whole = [0, 1].map(|parts| Break { parts, or_more: false, sizes: Sizes::Any });
        let (fixed, cycle) = rest.split_at(rest.len() - code.cycle);
        // Rules that have a solver of their own get it.
        if code.most_parts().is_some_and(|parts| parts <= 3) {
            HeapRules::hexadecimal(&written)
        } else if ["{2!}.0", "{2?}.0"].contains(&&*written) {
            Ok(HeapRules::grundys_game())
        } else if first[0].is_empty()
            && cycle == [whole]
            && fixed.iter().all(|digit| digit.is_empty() || *digit == whole)
        {
            HeapRules::all_but((1..=fixed.len() as u64).filter(|&take| code.digit(take).is_empty()))
        } else {
            let takes = Takes { code: Some(code), ..Takes::default() };
            Ok(HeapRules::new(format!("take_and_break(\"{written}\")"), takes))
        }
    }

    /// Returns whether a theorem could prove a period of the nim sequence.
    pub fn has_periodicity_theorem(&self) -> bool {
        self.takes().all_but.is_some() || self.takes().laps().is_some()
    }

    fn new(text: String, takes: Takes) -> HeapRules {
        HeapRules(Arc::new((text, takes)))
    }

    fn coded(code: &str, radix: u32) -> Result<HeapRules> {
        let mut digits = read_digits(code, radix)?;
        while digits.len() > 2 && digits.last() == Some(&0) {
            digits.pop();
        }
        let leaving = [0, 1, 2, 3].map(|parts| {
            (0..digits.len()).filter(|&take| digits[take] >> parts & 1 == 1).collect()
        });
        let takes = Takes { leaving, ..Takes::default() };
        let name = if takes.parts() == 3 { "hexadecimal" } else { "octal" };
        let mut code: String = digits.iter().map(|digit| format!("{digit:X}")).collect();
        code.insert(1, '.');
        Ok(HeapRules::new(format!("{name}(\"{code}\")"), takes))
    }

    /// Visits each option of a heap, as the heaps that it leaves, for as long as `visit` is true.
    /// To leave nothing is to leave a heap of 0.
    pub fn each_option(&self, heap: u64, visit: impl FnMut(&[u64]) -> bool) -> Result<()> {
        self.takes().check_heap(heap)?;
        super::options::all(self.takes(), heap, visit);
        Ok(())
    }

    /// Returns the heap from which a period keeps itself going, if the periodicity theorem applies.
    pub(crate) fn periodic_from(&self, preperiod: usize, period: usize) -> Option<usize> {
        let takes = self.takes();
        takes.laps().map(|laps| laps * (preperiod.max(1) + period) + takes.longest())
    }

    pub(super) fn takes(&self) -> &Takes {
        &self.0.1
    }

    pub(super) fn text(&self) -> &str {
        &self.0.0
    }
}

/// Returns the digit before a code's point, and at least one after it.
fn read_digits(code: &str, radix: u32) -> Result<Vec<u32>> {
    let digit = |(offset, c): (usize, char)| {
        c.to_digit(radix).ok_or_else(|| {
            let digits = match radix {
                8 if c.is_ascii_hexdigit() => "an octal digit, 0 to 7; use `hexadecimal` for it",
                8 => "an octal digit, 0 to 7",
                _ => "a hexadecimal digit, 0 to 9 or A to F",
            };
            Error::syntax(offset, format!("`{}` is not {digits}", c.escape_debug()))
        })
    };
    let mut rest = code.char_indices().peekable();
    let first = rest.next_if(|&(_, c)| c != '.').map_or(Ok(0), digit)?;
    match rest.next() {
        Some((_, '.')) => {}
        other => {
            let offset = other.map_or(0, |(offset, _)| offset);
            return Err(Error::syntax(
                offset,
                "a code has at most one digit before its point, as in 0.77",
            ));
        }
    }
    if first % 4 != 0 {
        let allowed = if radix == 8 { "0 or 4" } else { "0, 4, 8 or C" };
        let message = format!(
            "a move that takes nothing must split the heap, so the digit before the point is {allowed}"
        );
        return Err(Error::syntax(0, message));
    }
    let after = rest.take(MAX_AMOUNTS + 1).map(digit);
    let mut digits = [Ok(first)].into_iter().chain(after).collect::<Result<Vec<_>>>()?;
    match digits.len() - 1 {
        0 if code == "." => return Err(Error::syntax(0, "a code needs a digit, as in 0.77")),
        0 => digits.push(0),
        1..=MAX_AMOUNTS => {}
        _ => return Err(Error::SizeLimit(format!("a code may have at most {MAX_AMOUNTS} digits"))),
    }
    Ok(digits)
}

fn sorted(amounts: impl IntoIterator<Item = u64>) -> Result<Vec<usize>> {
    let checked = |(index, amount)| match amount {
        0 => Err(Error::Undefined("an amount to take must be 1 or more".into())),
        1..=MAX_AMOUNT if index < MAX_AMOUNTS => Ok(amount as usize),
        _ => Err(Error::SizeLimit(format!(
            "a set may have at most {MAX_AMOUNTS} amounts, each at most {MAX_AMOUNT}"
        ))),
    };
    let mut amounts = amounts.into_iter().enumerate().map(checked).collect::<Result<Vec<_>>>()?;
    amounts.sort_unstable();
    amounts.dedup();
    Ok(amounts)
}

impl PartialEq for HeapRules {
    fn eq(&self, other: &HeapRules) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.text() == other.text()
    }
}

impl Eq for HeapRules {}

impl Hash for HeapRules {
    /// Every position hashes its rules, so a long text is not read to its end.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let text = self.text().as_bytes();
        (text.len(), &text[..text.len().min(64)]).hash(hasher);
    }
}

impl fmt::Display for HeapRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text())
    }
}

impl fmt::Debug for HeapRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}
