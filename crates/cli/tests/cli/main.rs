//! Runs the command as a user does, in a directory of its own.

mod data;
mod files;
mod pem;
mod signatures;
mod systems;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const KEYGEN: &str = "keygen --set redgemss128 --secret-key sk --public-key pk";
const SIGN: &str = "sign --secret-key sk --signature sig message";
const VERIFY: &str = "verify --public-key pk --signature sig message";

struct Sandbox(TempDir);

impl Sandbox {
    /// With the file `message`.
    fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("message", "a message\n");
        sandbox
    }

    /// With `sk`, `pk` and `sig` too.
    fn signed() -> Self {
        let sandbox = Self::new();
        sandbox.ok(KEYGEN);
        sandbox.ok(SIGN);
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string();
        let mut names: Vec<_> = entries.map(name).map(Result::unwrap).collect();
        names.sort();
        names
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gemss"));
        command.args(arguments.split_whitespace());
        command.current_dir(&self.0).stdin(Stdio::null());
        command
    }

    /// Expects success, and gives the standard output.
    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        finish(&mut self.command(arguments), 0).0
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --json"))).unwrap()
    }

    #[track_caller]
    fn fails(&self, arguments: &str, status: i32, message: &str) {
        let (_, errors) = finish(&mut self.command(arguments), status);
        assert!(errors.contains(message), "{arguments}: {errors}");
    }
}

/// Expects `status`, and gives the standard output and error.
#[track_caller]
fn finish(command: &mut Command, status: i32) -> (String, String) {
    let output = command.output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{command:?}: {errors}");
    (String::from_utf8(output.stdout).unwrap(), errors)
}
