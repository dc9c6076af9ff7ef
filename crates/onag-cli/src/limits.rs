//! Engines that heed the limits of the command line, show progress and stop on request.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use onag::{Engine, Progress};
use onag_lang::{ErrorKind, Session};

use crate::args::Options;
use crate::files::Terminal;
use crate::report::Failure;
use crate::{memory, output};

/// How long after the timeout a step that can't be interrupted may still run.
const GRACE: Duration = Duration::from_millis(600);

#[derive(Clone)]
pub struct Limits {
    pub json: bool,
    full: bool,
    threads: usize,
    max_memory: usize,
    pub timeout: Option<Duration>,
    interrupted: Arc<AtomicBool>,
}

impl Limits {
    pub fn new(options: &Options) -> Limits {
        memory::set_limit(options.max_memory);
        memory::end_when_refused(options.json);
        Limits {
            json: options.json,
            full: options.full,
            threads: match (options.threads.map(usize::from), memory::most_threads()) {
                (asked, None) => asked.unwrap_or(0),
                (asked, Some(most)) => most.min(asked.unwrap_or_else(|| {
                    std::thread::available_parallelism().map_or(1, std::num::NonZero::get)
                })),
            },
            max_memory: options.max_memory.unwrap_or(usize::MAX),
            timeout: options.timeout,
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

    pub fn session(&self) -> Session {
        let mut session = Session::new(self.engine());
        session.set_host(Terminal::new(self, None));
        if self.full {
            session.set_text_limit(usize::MAX);
        } else if !io::stdout().is_terminal() {
            // A summary is for a reader. In a file or a pipe it would pass for the value.
            session.set_text_limit(onag_lang::embed::MAX_WHOLE);
        }
        session
    }

    /// Starts the clock for one of a session's jobs.
    pub fn start(&self, session: &Session) {
        self.interrupted.store(false, Relaxed);
        output::start_job(session.engine().progress().positions);
        session.engine().set_timeout(self.timeout);
    }

    /// Returns a session for a command that has one job, and ends the process if that job
    /// overstays its time or its memory. The session is never dropped: the system frees its memory faster.
    pub fn only_job(&self) -> &'static mut Session {
        memory::be_strict();
        if let Some(timeout) = self.timeout {
            let limits = self.clone();
            std::thread::spawn(move || {
                std::thread::sleep(timeout.saturating_add(GRACE));
                std::process::exit(Failure::from(onag::Error::TimeLimit).report(&limits) as i32)
            });
        }
        let session = Box::leak(Box::new(self.session()));
        self.start(session);
        session
    }

    /// Makes Ctrl-C stop the job in hand, not the process.
    pub fn catch_interrupts(&self) -> Result<(), ctrlc::Error> {
        let interrupted = Arc::clone(&self.interrupted);
        ctrlc::set_handler(move || interrupted.store(true, Relaxed))
    }

    /// Gives back the memory of a job that ran out, keeping the user's definitions.
    pub fn recover(&self, session: &mut Session, failure: &Failure) {
        if failure.kind() == ErrorKind::Memory {
            // If even they don't fit, the old engine stays, and nothing is lost.
            let _ = memory::lifted(|| session.replace_engine(self.engine()));
        }
    }
}
