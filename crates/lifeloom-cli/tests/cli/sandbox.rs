//! A scratch folder to run `lifeloom` in.

use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;

pub struct Sandbox(TempDir);

impl Sandbox {
    /// A folder that holds `glider.rle`.
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.write("glider.rle", "#N Glider\nx = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!\n");
        sandbox
    }

    /// Copies the files of `source`, a folder named from the root of the repository, into `folder`.
    pub fn copy(&self, source: &str, folder: &str) {
        fs::create_dir_all(self.path(folder)).unwrap();
        for file in repository().join(source).read_dir().unwrap().map(Result::unwrap) {
            if file.path().is_file() {
                fs::copy(file.path(), self.path(folder).join(file.file_name())).unwrap();
            }
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn file_count(&self) -> usize {
        self.0.path().read_dir().unwrap().count()
    }

    /// `program` with `arguments`, which are split at spaces.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.0).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn lifeloom(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_lifeloom"), arguments)
    }

    /// The JSON of a `lifeloom run` that must succeed.
    pub fn run(&self, arguments: &str) -> Value {
        json(&self.lifeloom(&format!("run --json {arguments}")).output().unwrap(), 0)
    }
}

pub fn repository() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

pub fn json(output: &Output, status: i32) -> Value {
    assert_eq!(output.status.code(), Some(status), "{}", stderr(output));
    serde_json::from_slice(&output.stdout).unwrap()
}
