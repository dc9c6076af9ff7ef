//! The one table of commands.

use std::ffi::OsString;

use crate::parameter::Parameter;
use crate::{Error, Output, Result, Session, quoted};
use crate::{doc, eval, explain, graph, hasse, heap, play, refute, saved, show, solve, sweep};
use crate::{draw, tree, verify};

/// Every command, in the order in which help lists them.
pub static COMMANDS: &[Command] = &[
    eval::Eval::COMMAND,
    eval::Run::COMMAND,
    show::Show::COMMAND,
    tree::Tree::COMMAND,
    draw::Draw::COMMAND,
    solve::Solve::COMMAND,
    play::Play::COMMAND,
    sweep::Tabulate::COMMAND,
    saved::Save::COMMAND,
    saved::Load::COMMAND,
    explain::Explain::COMMAND,
    verify::Verify::COMMAND,
    graph::SolveGraph::COMMAND,
    heap::Heap::COMMAND,
    heap::Plot::COMMAND,
    refute::Refute::COMMAND,
    hasse::Hasse::COMMAND,
    doc::Doc::COMMAND,
];

/// Text for each parameter that is given, under its name. A name comes once for each value.
pub(crate) type Arguments<'a> = &'a [(&'a str, OsString)];

/// One entry of the table.
#[derive(Debug)]
pub struct Command {
    /// What it is called by.
    pub name: &'static str,
    /// What it does, in one line.
    pub help: &'static str,
    /// A use of it at a [prompt](crate::prompt).
    pub example: &'static str,
    /// What a shell's help says after the options, if anything.
    pub notes: &'static str,
    /// Its arguments and options.
    pub parameters: &'static [Parameter],
    pub(crate) read: fn(Arguments<'_>) -> Result<Box<dyn Request>>,
}

/// A command with its arguments read.
pub trait Request {
    /// Does the work, and reports what it finds.
    fn run(&self, session: &mut Session, out: &mut Output<'_>) -> Result<()>;

    /// Returns whether it has more to do after a limit is reached, so that a front end must not
    /// end the process there.
    fn outlasts_limits(&self) -> bool {
        false
    }
}

impl Command {
    /// Returns the command with this name.
    pub fn named(name: &str) -> Option<&'static Command> {
        COMMANDS.iter().find(|command| command.name == name)
    }

    /// Returns the parameter with this name.
    pub fn parameter(&self, name: &str) -> Option<&'static Parameter> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }

    /// Reads arguments: text under the name of its parameter, once for each value. A flag's text is
    /// not read. With `json`, the options that ask for another format are refused.
    pub fn request(&self, arguments: &[(&str, OsString)], json: bool) -> Result<Box<dyn Request>> {
        let advice = format!("write it as in `{}`", self.example);
        let is_given = |name: &str| {
            name == "json" && json || arguments.iter().any(|(given, _)| *given == name)
        };
        if let Some((name, _)) = arguments.iter().find(|(name, _)| self.parameter(name).is_none()) {
            return Err(Error::new(format!("`{}` takes no {}", self.name, quoted(name))));
        }
        for parameter in self.parameters {
            let others = parameter.conflicts.iter().find(|other| is_given(other));
            let fault = match (is_given(parameter.name), others, parameter.requires) {
                (true, Some(other), _) => format!("{parameter} can't be used with --{other}"),
                (true, _, Some(other)) if !is_given(other) => {
                    format!("{parameter} needs --{other}")
                }
                (false, ..) if parameter.is_required && !parameter.unless.is_some_and(is_given) => {
                    format!("`{}` needs {parameter}", self.name)
                }
                _ => continue,
            };
            return Err(Error::new(fault).advise(advice));
        }
        (self.read)(arguments)
    }
}

/// Defines a request's type and its entry, `COMMAND`. Each comment is also the help.
macro_rules! command {
    (
        #[doc = $help:literal]
        $name:literal, example: $example:literal $(, notes: $notes:expr)?;
        struct $request:ident {
            $(#[doc = $about:literal] $field:ident: $type:ty = $parameter:expr,)*
        }
    ) => {
        #[doc = $help]
        pub(crate) struct $request {
            $($field: $type,)*
        }

        impl $request {
            const PARAMETERS: &[$crate::Parameter] =
                &[$($parameter.of::<$type>(stringify!($field), $about),)*];

            pub(crate) const COMMAND: $crate::Command = $crate::Command {
                name: $name,
                help: $help.trim_ascii_start(),
                example: $example,
                notes: [$($notes,)? ""][0],
                parameters: $request::PARAMETERS,
                read: |arguments| {
                    let mut parameters = $request::PARAMETERS.iter();
                    let mut next = || parameters.next().expect("each field has a parameter");
                    Ok(Box::new($request { $($field: next().read(arguments)?,)* }))
                },
            };
        }
    };
}
