//! An explanation's sentences, as text and as LaTeX.

use onag::scoring::ScoringForm;
use onag::universe::UniverseValue;
use onag::{Engine, Error, Form, Value};
use onag_draw::Drawing;
use onag_formats::tex;
use rustc_hash::FxHashMap;

use crate::Result;

/// The most characters of a form inside a sentence. A longer one gets a name.
const INLINE_LIMIT: usize = 48;
/// The most characters of a named form, where its name is explained.
const LEGEND_LIMIT: usize = 400;

/// Stands on both sides of a ruleset's own text in a sentence, which may be anything else.
const QUOTE: char = '\u{1}';
/// The most characters of mathematics or of such text that get no more places to break than TeX gives them.
const UNBROKEN: usize = 32;

/// A conclusion and the numbered steps that lead to it. The wording may change between releases.
///
/// The names of positions and moves in it are only ever text.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    // In each sentence, mathematics stands between dollar signs.
    pub(super) conclusion: String,
    /// Each is a heading and then its sentences.
    pub(super) steps: Vec<Vec<String>>,
    /// What stands under each step's heading, where the steps are about positions.
    pub(super) boards: Vec<Option<Drawing>>,
    pub(super) notes: Vec<String>,
}

impl Explanation {
    /// Returns a step's lines, with its board among them.
    fn step(
        &self,
        index: usize,
        say: fn(&str) -> String,
        draw: fn(&Drawing) -> String,
    ) -> Vec<String> {
        let mut lines = Vec::from_iter(self.steps[index].iter().map(|line| say(line)));
        if let Some(Some(board)) = self.boards.get(index) {
            lines.insert(1, draw(board));
        }
        lines
    }

    /// Returns lines for a terminal.
    pub fn to_text(&self) -> String {
        let mut blocks = vec![plain(&self.conclusion)];
        for index in 0..self.steps.len() {
            let lines = self.step(index, plain, |board| board.to_text().trim_end().into());
            let text = lines.join("\n").replace('\n', "\n    ").replace("    \n", "\n");
            blocks.push(format!("({}) {text}", index + 1));
        }
        blocks.extend((!self.notes.is_empty()).then(|| plain(&self.notes.join("\n"))));
        blocks.join("\n\n") + "\n"
    }

    /// Returns paragraphs and a list for the body of a LaTeX document. Boards need the package
    /// `tikz`, and all else none.
    pub fn to_tex(&self) -> String {
        let mut blocks = vec![typeset(&self.conclusion)];
        if !self.steps.is_empty() {
            let item = |index: usize| {
                let board =
                    |board: &Drawing| format!("\\nopagebreak\n{}", board.to_tikz().trim_end());
                let lines = self.step(index, typeset, board);
                format!("\\item[({})] {}\n", index + 1, lines.join("\\par\n"))
            };
            let items: String = (0..self.steps.len()).map(item).collect();
            blocks.push(format!("\\begin{{itemize}}\\parskip=2pt\n{items}\\end{{itemize}}"));
        }
        blocks.extend(self.notes.iter().map(|note| typeset(note)));
        // Lines so full of mathematics can't all be justified.
        format!("{{\\raggedright\n{}\\par}}\n", blocks.join("\n\n"))
    }
}

/// Marks a ruleset's own text for a sentence.
pub(super) fn quote(text: &str) -> String {
    format!("{QUOTE}{}{QUOTE}", text.replace(char::is_control, " "))
}

/// Rewrites a sentence's words, its mathematics and its quotations, in that order of functions.
fn rewritten(sentence: &str, ways: [fn(&str) -> String; 3]) -> String {
    let mut text = String::new();
    for (index, part) in sentence.split(QUOTE).enumerate() {
        match index % 2 {
            0 => text.extend(part.split('$').enumerate().map(|(index, it)| ways[index % 2](it))),
            _ => text += &ways[2](part),
        }
    }
    text
}

/// Returns a sentence without its marks.
pub(super) fn plain(sentence: &str) -> String {
    rewritten(sentence, [str::to_owned; 3])
}

fn typeset(sentence: &str) -> String {
    let math = |text: &str| {
        let joint = if text.len() > UNBROKEN { r"\allowbreak " } else { "" };
        // A relation that stands alone keeps the spaces around it.
        let space = if text.starts_with(' ') { " " } else { "" };
        format!("{space}${}${space}", tex::pieces(&tex::game(text)).join(joint))
    };
    let quotation = |text: &str| {
        let letters = Vec::from_iter(text.chars());
        let pieces = letters.chunks(UNBROKEN).map(|piece| tex::text(&String::from_iter(piece)));
        Vec::from_iter(pieces).join(r"\allowbreak{}")
    };
    rewritten(sentence, [str::to_owned, math, quotation])
}

#[derive(PartialEq, Eq, Hash)]
enum Subject {
    Form(Form),
    Value(Value),
    Scoring(ScoringForm),
}

/// An explanation that is being written.
pub(super) struct Page<'e> {
    pub(super) engine: &'e Engine,
    /// The most steps, and the most sentences in one.
    pub(super) limit: usize,
    pub(super) written: Explanation,
    names: FxHashMap<Subject, String>,
    legend: Vec<String>,
}

impl<'e> Page<'e> {
    pub(super) fn new(engine: &'e Engine, limit: usize) -> Page<'e> {
        let (written, names, legend) = Default::default();
        Page { engine, limit, written, names, legend }
    }

    /// Returns a form's text, or a name for it if that is long.
    pub(super) fn name(&mut self, form: Form) -> Result<String> {
        let engine = self.engine;
        self.named(
            Subject::Form(form),
            || engine.form_text(form, LEGEND_LIMIT),
            || Ok(engine.rank(&form)?.to_string()),
        )
    }

    /// Does that for a value, whose text is shorter than that of its canonical form.
    pub(super) fn value_name(&mut self, value: Value) -> Result<String> {
        let engine = self.engine;
        let height = || Ok(engine.rank(&value)?.to_string());
        self.named(Subject::Value(value), || engine.text_within(value, LEGEND_LIMIT), height)
    }

    /// Does that for the simplest form of a value of a universe.
    pub(super) fn universe_name(&mut self, value: UniverseValue) -> Result<String> {
        let engine = self.engine;
        let Some(form) = value.as_scoring_form() else {
            return self.name(engine.universe_form(value)?);
        };
        let height = || Ok(engine.universe_birthday(value)?.to_string());
        self.named(Subject::Scoring(form), || engine.scoring_text(form, LEGEND_LIMIT), height)
    }

    fn named(
        &mut self,
        subject: Subject,
        text: impl FnOnce() -> onag::Result<String>,
        height: impl FnOnce() -> Result<String>,
    ) -> Result<String> {
        self.engine.check_limits()?;
        if let Some(name) = self.names.get(&subject) {
            return Ok(name.clone());
        }
        let meaning = match text() {
            Ok(text) if text.len() <= INLINE_LIMIT => return Ok(text),
            Err(Error::TextLimit(_)) => format!("a form of height {}", height()?),
            text => format!("${}$", text?),
        };
        let name = format!("G{}", self.names.len() + 1);
        self.legend.push(format!("${name}$ is {meaning}."));
        self.names.insert(subject, name.clone());
        Ok(name)
    }

    pub(super) fn finish(mut self) -> Explanation {
        self.written.notes.append(&mut self.legend);
        self.written
    }
}
