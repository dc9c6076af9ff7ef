//! The real binary, run as a shell would run it.

mod certificates;
mod commands;
mod files;
mod forms;
mod graphs;
mod heap;
mod limits;
mod misere;
mod outputs;
mod own_games;
mod play;
mod print;
mod proofs;
mod saved;
mod scoring;
mod search;
mod sweep;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn spawn(args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_onag"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// The input must fit in a pipe's buffer, since it is written before any output is read.
fn piped(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut child = spawn(args);
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    finished(child.wait_with_output().unwrap())
}

fn finished(output: Output) -> Run {
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().expect("no signal ends it"), out, err }
}

fn onag(args: &[&str]) -> Run {
    piped(args, "")
}

/// A folder of its own, in which to run commands.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_onag"));
        command.args(args).current_dir(&self.0);
        command
    }

    fn onag(&self, args: &[&str]) -> Run {
        finished(self.command(args).output().unwrap())
    }
}

impl Run {
    /// Returns the output of a run that must succeed with no remarks.
    #[track_caller]
    fn done(self) -> String {
        assert_eq!((self.status, &*self.err), (0, ""), "{}", self.out);
        self.out
    }

    #[track_caller]
    fn fails(self, status: i32, words: &str) {
        assert!(self.status == status && self.err.contains(words), "{}: {}", self.status, self.err);
    }
}

fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}
