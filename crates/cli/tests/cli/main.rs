//! The binary, run as users and scripts run it.

mod analyze;
mod describe;
mod duel;
mod eval;
mod outputs;
mod play;
mod protocols;
#[cfg(all(unix, feature = "train"))]
mod released;
#[cfg(all(unix, feature = "train"))]
mod train;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

/// Starts the binary. Words are split at spaces, except that `_` stands for a space inside one.
fn start(words: &str, paths: &[&std::path::Path]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_barpoint"));
    command.args(words.split(' ').map(|word| word.replace('_', " "))).args(paths);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A file in the repository's `data` folder.
fn data(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data").join(name)
}

struct Finished {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Finished {
    fn of(mut child: Child, input: &str) -> Self {
        let _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }

    fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn json(&self) -> Value {
        assert_eq!(self.status, Some(0), "{}", self.err);
        serde_json::from_str(&self.out).unwrap()
    }

    fn assert_fails(&self, status: i32, cause: &str) {
        assert!(self.status == Some(status) && self.err.contains(cause), "{:?}: {}", self.status, self.err);
    }
}

fn run(words: &str, paths: &[&std::path::Path]) -> Finished {
    Finished::of(start(words, paths), "")
}

fn read_line(stream: impl std::io::Read) -> String {
    let mut line = String::new();
    BufReader::with_capacity(1, stream).read_line(&mut line).unwrap();
    line.trim_end().into()
}
