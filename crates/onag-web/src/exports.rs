//! What crosses the boundary of the WebAssembly module.

use std::cell::RefCell;
use std::ops::ControlFlow;

use onag::Progress;

use crate::protocol::Report;
use crate::request::Server;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Hands over one event, as UTF-8.
    safe fn on_event(start: *const u8, length: usize);
    /// Answers whether there is memory to go on.
    safe fn on_progress(positions: f64) -> bool;
    /// Loads the half of the module that is not there yet.
    safe fn on_missing();
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = RefCell::default();
    static SERVER: RefCell<Server> = RefCell::default();
}

/// Returns where the page is to write a request of `length` bytes.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|request| {
        request.resize(length, 0);
        request.as_mut_ptr()
    })
}

/// Keeps the import for the calls that `tools/split.ts` adds.
#[unsafe(no_mangle)]
extern "C" fn complete() {
    on_missing();
}

/// Answers the request that was written.
#[unsafe(no_mangle)]
extern "C" fn respond() {
    // A panic would otherwise be a trap with no message, as a failed allocation is.
    std::panic::set_hook(Box::new(|panic| emit(Report::Panic { message: panic.to_string() })));
    let request = serde_json::from_slice(&REQUEST.take()).expect("the page writes its requests");
    SERVER.with_borrow_mut(|server| server.respond(request));
}

pub fn emit(report: Report) {
    let text = serde_json::to_string(&report).expect("a report has only text for keys");
    on_event(text.as_ptr(), text.len());
}

pub fn watch(progress: Progress) -> ControlFlow<()> {
    match on_progress(progress.positions as f64) {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    }
}
