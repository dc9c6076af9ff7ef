//! The requests, and the session that they share.

use onag::Engine;
use onag_draw::Drawing;
use onag_lang::{ErrorKind, Result, Session, embed};

use crate::board;
use crate::cells::Cells;
use crate::exports::{emit, watch};
use crate::page::{DISK, Page, picture, shortened};
use crate::protocol::{Entry, Fault, FaultKind, Job, Mark, Place, Report, Request};

#[derive(Default)]
pub struct Server {
    session: Option<Session>,
    cells: Cells,
}

impl Server {
    pub fn respond(&mut self, Request { job, memory }: Request) {
        let is_board = matches!(job, Job::Board(_));
        // The tables of earlier boards must not crowd this one out.
        self.session.take_if(|session| is_board && session.engine().progress().memory > memory / 4);
        let session = self.session.get_or_insert_with(|| {
            Session::new(Engine::builder().threads(1).max_memory(memory).on_progress(watch).build())
        });
        // What one board or cell defined must not change the meaning of the next.
        if !matches!(job, Job::Line { .. }) {
            *session = session.blank();
        }
        session.set_host(Page::default());
        match job {
            Job::Cell(cell) => end(self.cells.run(session, &cell), &cell.source),
            Job::Files { files } => DISK.with_borrow_mut(|disk| disk.added = files),
            Job::Line { source } => {
                let text = session.eval(&source).and_then(|result| session.text(&result));
                end(text.map(|text| emit(Report::Print { text })), &source);
            }
            Job::Board(query) => end(board::respond(session, &query), &query.source),
            Job::Functions => {
                let entry = |function: &embed::Function| {
                    let &embed::Function { name, parameters, help, example, .. } = function;
                    Entry { name, parameters, help, example: example.0, result: example.1 }
                };
                let functions = embed::functions().map(entry).collect();
                emit(Report::Functions { functions, names: session.names() });
            }
            Job::Sketch { marks } => {
                picture("board", &Drawing::shapes(marks.into_iter().map(Mark::shape)))
            }
        }
    }
}

/// Sends the failure, if there is one, of work on `source`.
fn end(result: Result<()>, source: &str) {
    let Err(error) = result else { return };
    let place = error.place().map(|place| {
        let (text, span) = (place.text(), place.span());
        let [before, through] =
            [span.start, span.end].map(|end| &text[..text.floor_char_boundary(end)]);
        let line = before.matches('\n').count();
        Place {
            file: place.file().map(String::from),
            own: text == source && place.file().is_none(),
            excerpt: shortened(text.lines().nth(line).unwrap_or_default()),
            line: line + 1,
            column: before.chars().rev().take_while(|&c| c != '\n').count() + 1,
            from: before.encode_utf16().count(),
            to: through.encode_utf16().count(),
        }
    });
    // The progress hook stops work for memory or for time, and the page knows which.
    let kind = match error.kind() {
        ErrorKind::Memory | ErrorKind::Stopped => FaultKind::Memory,
        _ => FaultKind::Input,
    };
    let (message, advice) = (error.message().into(), error.advice().map(String::from));
    emit(Report::Failure(Fault { kind, message, advice, place }));
}
