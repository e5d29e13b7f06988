use serde_json::{Value, json};
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;

pub const UP: &str = "service is listening on port 8080";
pub const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../public/demo");

/// An empty folder to run in, which is also the user's home.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Has `sessions.jsonl` and `verdicts.jsonl`: one grounded pass and one that is not.
    pub fn with_study() -> Self {
        let folder = Self::new();
        folder.records(
            "sessions.jsonl",
            &[session("web", UP), session("db", "starting")],
        );
        folder.records(
            "verdicts.jsonl",
            &[pass("db", "gold", UP), pass("web", "gold", UP)],
        );
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn records(&self, name: &str, records: &[Value]) {
        self.write(name, lines(records));
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// `DEMO` among the words stands for the demo study.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_groundsheet"));
        let arguments = words
            .split(' ')
            .map(|word| if word == "DEMO" { DEMO } else { word });
        command.args(arguments).current_dir(self.0.path());
        command
            .env("HOME", self.0.path())
            .env_remove("XDG_CACHE_HOME");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, words: &str) -> Ran {
        self.run_with_input(words, "")
    }

    pub fn run_with_input(&self, words: &str, input: &str) -> Ran {
        let mut child = self.command(words).spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        Ran(child.wait_with_output().unwrap())
    }
}

pub struct Ran(pub Output);

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.0.status.code(), Some(code), "{}", self.stderr());
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr().contains(text), "{}", self.stderr());
        self
    }

    pub fn stdout(&self) -> &str {
        str::from_utf8(&self.0.stdout).unwrap()
    }

    pub fn stderr(&self) -> &str {
        str::from_utf8(&self.0.stderr).unwrap()
    }

    pub fn records(&self) -> Vec<Value> {
        let parse = |line| serde_json::from_str(line).unwrap();
        self.stdout().lines().map(parse).collect()
    }

    /// One field of every line.
    pub fn column(&self, key: &str) -> Value {
        self.records()
            .iter()
            .map(|record| record[key].clone())
            .collect()
    }
}

pub fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

pub fn session(id: &str, output: &str) -> Value {
    json!({"id": id, "objective": "Start it.", "steps": [{"command": "status", "full_output": output}]})
}

pub fn pass(id: &str, judge: &str, quote: &str) -> Value {
    json!({"session_id": id, "judge": judge, "objective_achieved": true, "score": 3, "deciding_evidence": [quote]})
}
