//! Values in files, and in papers.

use super::{Function, Gives};
use crate::Error;
use crate::error::quoted;
use crate::item::Item;
use crate::{saved, tex};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "save",
        parameters: &["G", "file"],
        gives: Gives::Nothing,
        help: "Writes a value, a form or a list of either to a file, as a graph in JSON, which \
               holds what is too large to print. A position is saved as its value, and a scoring one \
               as its form.",
        example: (r#"save({2|1} + *, "value.json")"#, "nothing"),
        body: |call| {
            let path = call.read(1, Ok)?;
            let text = call.get(0, |item| saved::write(call.engine, item))?;
            call.globals.note_file_written();
            call.host.write(path, call.file, &text).map(|()| Item::Nothing).map_err(|error| {
                Error::new(format!("can't write {}: {error}", quoted(path))).in_operand(1)
            })
        },
        ..Function::PLAIN
    },
    Function {
        name: "load",
        parameters: &["file"],
        gives: Gives::Played,
        help: "What `save` wrote to a file. In a script, the name is relative to the script.",
        example: (r#"load("value.json")"#, "{2*|1*}"),
        body: |call| {
            let (file, text) = call.read_file(onag_formats::saved::MAX_FILE)?;
            saved::read(call.engine, &file, text)
        },
        ..Function::PLAIN
    },
    Function {
        name: "latex",
        parameters: &["G"],
        gives: Gives::Text,
        help: "LaTeX for mathematics mode, in the books' notation, of a value, a form, an outcome or \
               a list of those. A position gives its value, and text stays text. `print` writes it \
               without quotes.",
        example: ("latex({2|-1/2})", r#""\\{2\\mid -\\frac{1}{2}\\}""#),
        body: |call| Ok(Item::Text(call.get(0, |item| tex::item(call.renderer, item))?.into())),
        ..Function::PLAIN
    },
];
