//! Engines that heed the limits of the command line, show progress and stop on request.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use onag::{Engine, Progress};
use onag_commands::{Import, Settings};
use onag_lang::{Error, ErrorKind, Result, Session};

use crate::args::Options;
use crate::terminal::Printer;
use crate::{failure, memory, output};

/// How long after the timeout a step that can't be interrupted may still run.
const GRACE: Duration = Duration::from_millis(600);

#[derive(Clone)]
pub struct Limits {
    pub settings: Settings,
    threads: usize,
    max_memory: usize,
    interrupted: Arc<AtomicBool>,
}

impl Limits {
    pub fn new(options: &Options) -> Limits {
        memory::set_limit(options.max_memory);
        memory::end_when_refused(options.json);
        let &Options { json, full, timeout, .. } = options;
        Limits {
            settings: Settings { json, full, timeout, graphical: false },
            threads: match (options.threads.map(usize::from), memory::most_threads()) {
                (asked, None) => asked.unwrap_or(0),
                (asked, Some(most)) => most.min(asked.unwrap_or_else(|| {
                    std::thread::available_parallelism().map_or(1, std::num::NonZero::get)
                })),
            },
            max_memory: options.max_memory.unwrap_or(usize::MAX),
            interrupted: Arc::default(),
        }
    }

    fn engine(&self) -> Engine {
        let (interrupted, watched) = (Arc::clone(&self.interrupted), io::stderr().is_terminal());
        let hook = move |progress: Progress| {
            if watched {
                output::show_progress(progress.positions, memory::in_use());
            }
            if interrupted.load(Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        Engine::builder()
            .threads(self.threads)
            .max_memory(self.max_memory)
            .on_progress(hook)
            .build()
    }

    /// Returns a session with its clock started. It is never dropped: the system frees its memory
    /// faster.
    pub fn session(&self) -> &'static mut Session {
        let session = Box::leak(Box::new(Session::new(self.engine())));
        session.set_host(Printer { json: self.settings.json, diverted: None });
        if self.settings.full {
            session.set_text_limit(usize::MAX);
        } else if !io::stdout().is_terminal() {
            // A summary is for a reader. In a file or a pipe it would pass for the value.
            session.set_text_limit(onag_lang::embed::MAX_WHOLE);
        }
        self.start(session);
        session
    }

    /// Starts the clock for one of a session's jobs.
    pub fn start(&self, session: &Session) {
        self.interrupted.store(false, Relaxed);
        output::start_job(session.engine().progress().positions);
        session.engine().set_timeout(self.settings.timeout);
    }

    /// Ends the process if its one job overstays its time or its memory.
    pub fn be_strict(&self) {
        memory::be_strict();
        if let Some(timeout) = self.settings.timeout {
            let limits = self.clone();
            std::thread::spawn(move || {
                std::thread::sleep(timeout.saturating_add(GRACE));
                std::process::exit(failure::report(&onag::Error::TimeLimit.into(), &limits) as i32)
            });
        }
    }

    /// Makes Ctrl-C stop the job in hand, not the process.
    pub fn catch_interrupts(&self) {
        let interrupted = Arc::clone(&self.interrupted);
        // It fails if there is a handler already. Without any, Ctrl-C still ends the work.
        let _ = ctrlc::set_handler(move || interrupted.store(true, Relaxed));
    }

    /// Moves the definitions and whatever `import` copies, to a fresh engine. If it fails, nothing is lost.
    pub fn renew(&self, session: &mut Session, import: Import<'_>) -> Result<()> {
        memory::lifted(|| {
            let fresh = self.engine();
            import(session.engine(), &fresh)?;
            session.replace_engine(fresh)
        })
    }

    /// Gives back the memory of a job that ran out, keeping the user's definitions.
    pub fn recover(&self, session: &mut Session, error: &Error) {
        if error.kind() == ErrorKind::Memory {
            let _ = self.renew(session, &mut |_, _| Ok(()));
        }
    }
}
