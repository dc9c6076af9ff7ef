//! The cells of a notebook. Each runs in a session that holds just what the cells that it needs have left.

use std::collections::BTreeMap;

use onag_commands::{Output, script};
use onag_lang::{Object, Result, Session, embed};

use crate::page::{DISK, Page, SETTINGS};
use crate::protocol::Cell;

/// What a cell has defined, and the files that it has written.
struct Legacy {
    definitions: Vec<(String, Object)>,
    files: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct Cells(BTreeMap<u32, Legacy>);

impl Cells {
    /// The session must have no definitions.
    pub fn run(&mut self, session: &mut Session, cell: &Cell) -> Result<()> {
        self.0.retain(|key, _| cell.kept.contains(key));
        let needs = Vec::from_iter(cell.needs.iter().map(|key| &self.0[key]));
        for (name, object) in needs.iter().flat_map(|need| &need.definitions) {
            embed::define(session, name, object.clone())?;
        }
        DISK.with_borrow_mut(|disk| {
            disk.is_hidden = !cell.reads_files;
            disk.inherited = needs.iter().flat_map(|need| need.files.clone()).collect();
        });
        let mut page = Page::default();
        let result =
            script::run(session, None, &cell.source, &mut Output::new(&mut page, SETTINGS));
        page.end_table();
        let files = DISK.with_borrow_mut(|disk| std::mem::take(&mut disk.written));
        result?;
        let defined = |name: &String| Some((name.clone(), session.definition(name)?));
        let definitions = cell.defines.iter().filter_map(defined).collect();
        self.0.insert(cell.key, Legacy { definitions, files });
        Ok(())
    }
}
