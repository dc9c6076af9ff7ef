//! An explanation's sentences, as text and as LaTeX.

use onag::scoring::ScoringForm;
use onag::universe::UniverseValue;
use onag::{Engine, Error, Form};
use rustc_hash::FxHashMap;

use crate::Result;

/// The most characters of a form inside a sentence. A longer one gets a name.
const INLINE_LIMIT: usize = 48;
/// The most characters of a named form, where its name is explained.
const LEGEND_LIMIT: usize = 400;

/// Longer spellings come before those that they start with.
const TEX: [(&str, &str); 19] = [
    ("==", "="),
    ("!=", r"\neq"),
    ("<=", r"\leq"),
    (">=", r"\geq"),
    ("<>", r"\parallel"),
    ("<|", r"\mathrel{\triangleleft|}"),
    ("|>", r"\mathrel{|\triangleright}"),
    ("+-", r"\pm "),
    ("inf", r"\infty"),
    ("^^", r"{\Uparrow}"),
    ("vv", r"{\Downarrow}"),
    ("^", r"{\uparrow}"),
    ("v", r"{\downarrow}"),
    ("*", "{*}"),
    ("{", r"\{"),
    ("}", r"\}"),
    ("|", r"\mid "),
    (",", r",\allowbreak "),
    ("G", "G_"),
];

/// A conclusion and the numbered steps that lead to it. The wording may change between releases.
///
/// It is made from the games alone, and holds no text that a user wrote.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    // In each sentence, mathematics stands between dollar signs.
    pub(super) conclusion: String,
    /// Each is a heading and then its sentences.
    pub(super) steps: Vec<Vec<String>>,
    pub(super) notes: Vec<String>,
}

impl Explanation {
    /// Returns lines for a terminal.
    pub fn to_text(&self) -> String {
        let mut blocks = vec![self.conclusion.clone()];
        let steps = self.steps.iter().zip(1..);
        blocks.extend(steps.map(|(lines, number)| format!("({number}) {}", lines.join("\n    "))));
        blocks.extend((!self.notes.is_empty()).then(|| self.notes.join("\n")));
        blocks.join("\n\n").replace('$', "") + "\n"
    }

    /// Returns paragraphs and a list for the body of a LaTeX document. They need no package.
    pub fn to_tex(&self) -> String {
        let mut blocks = vec![tex(&self.conclusion)];
        if !self.steps.is_empty() {
            let item = |(lines, number): (&Vec<String>, usize)| {
                let lines: Vec<_> = lines.iter().map(|line| tex(line)).collect();
                format!("\\item[({number})] {}\n", lines.join("\\newline\n"))
            };
            let items: String = self.steps.iter().zip(1..).map(item).collect();
            blocks.push(format!("\\begin{{itemize}}\n{items}\\end{{itemize}}"));
        }
        blocks.extend(self.notes.iter().map(|note| tex(note)));
        blocks.join("\n\n") + "\n"
    }
}

fn tex(sentence: &str) -> String {
    let pieces = sentence.split('$').enumerate();
    let pieces =
        pieces.map(|(index, piece)| if index % 2 == 1 { math(piece) } else { piece.into() });
    pieces.collect::<Vec<_>>().join("$")
}

fn math(mut rest: &str) -> String {
    let mut tex = String::new();
    while let Some(first) = rest.chars().next() {
        let own = &rest[..first.len_utf8()];
        let found = TEX.into_iter().find(|(text, _)| rest.starts_with(text));
        let (text, spelling) = found.unwrap_or((own, own));
        tex += spelling;
        rest = &rest[text.len()..];
        if text == "G" {
            let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            tex += &format!("{{{}}}", &rest[..rest.len() - after.len()]);
            rest = after;
        }
    }
    tex
}

#[derive(PartialEq, Eq, Hash)]
enum Subject {
    Form(Form),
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
