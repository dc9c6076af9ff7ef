//! `onag._core`, the native half of the Python package. It holds results, converts them, and runs
//! the language with the interpreter's lock released. What users see is in `python/onag`.

#[cfg(panic = "abort")]
compile_error!("a panic must not end the interpreter: build with `--profile python`");

/// Returns an attribute of one of the package's modules, which is looked up once.
macro_rules! python {
    ($py:expr, $module:literal, $name:literal) => {{
        static FOUND: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
        FOUND.import($py, concat!("onag.", $module), $name)?
    }};
}

mod calls;
mod code;
mod commands;
mod convert;
mod engine;
mod exit;
mod host;
mod object;
mod proof;
mod ruleset;
mod scope;
mod sweep;
mod watch;

use pyo3::prelude::*;

#[pymodule(gil_used = true)]
mod _core {
    use super::*;

    #[pymodule_export]
    use crate::calls::{
        as_position, binary, braces, builtin, call, code, drawing, evaluate, family_len, function,
        functions, hash, hold, identical, is_simplified, kind, load, member, negative, number,
        position, read_back, save, scoring_position, simplified, spell, tex, text,
    };
    #[pymodule_export]
    use crate::commands::{parameters, run};
    #[pymodule_export]
    use crate::engine::{memory_in_use, renew};
    #[pymodule_export]
    use crate::exit::finish;
    #[pymodule_export]
    use crate::object::Object;
    #[pymodule_export]
    use crate::proof::{question_position, settle};
    #[pymodule_export]
    use crate::sweep::{read_table, share, sweep};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_WHOLE: usize = onag_lang::embed::MAX_WHOLE;

    /// Runs the command line, and ends the process.
    #[pyfunction]
    fn command(py: Python<'_>, words: Vec<std::ffi::OsString>) {
        py.detach(|| onag_cli::main(words))
    }
}
