//! `groundsheet judge` against scripted servers on loopback.

mod backends;
mod faults;
mod mock;
mod providers;
mod runs;
mod secrets;

use mock::Mock;
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

const KEY: &str = "made-up/test-key";

/// A folder that holds `sessions.jsonl`, and gets `out/`.
struct Study(TempDir);

struct Finished {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Finished {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    fn expect(self, code: i32, message: &str) -> Self {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.code, code, "{said}");
        assert!(said.contains(message), "{message:?} is not in:\n{said}");
        self
    }

    fn lines(&self) -> Vec<Value> {
        let lines = self.stdout.lines();
        lines.map(|it| serde_json::from_str(it).unwrap()).collect()
    }
}

fn session(id: &str, output: &str) -> Value {
    json!({
        "id": id,
        "objective": format!("Publish the book {id}."),
        "steps": [{"command": "./publish", "full_output": output}],
    })
}

impl Study {
    fn new(sessions: &[Value]) -> Self {
        let study = Self(TempDir::new().unwrap());
        study.set_sessions(sessions);
        study
    }

    /// With the ids `s0`, `s1` and so on.
    fn of(count: usize) -> Self {
        let sessions = (0..count).map(|number| session(&format!("s{number}"), "published 7 pages"));
        Self::new(&sessions.collect::<Vec<_>>())
    }

    fn set_sessions(&self, sessions: &[Value]) {
        let lines: String = sessions.iter().map(|it| format!("{it}\n")).collect();
        self.write("sessions.jsonl", &lines);
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn groundsheet(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_groundsheet"));
        command.current_dir(self.0.path());
        for variable in [
            "OLLAMA_API_KEY",
            "OPENAI_API_KEY",
            "ANTHROPIC_API_KEY",
            "MOCK_KEY",
        ] {
            command.env(variable, KEY);
        }
        command
    }

    fn command(&self, mock: &Mock, backend: &str, flags: &str) -> Command {
        let base = mock.url.clone() + if backend == "openai" { "/v1" } else { "" };
        let mut command = self.groundsheet();
        command.args(["judge", "sessions.jsonl", "--out", "out", "--url", &base]);
        command.args(["--backend", backend, "--model", "small", "--name", "local"]);
        command.args(flags.split_whitespace());
        command
    }

    fn judge(&self, mock: &Mock, backend: &str, flags: &str) -> Finished {
        Finished::of(&mut self.command(mock, backend, flags))
    }

    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path("out")).into_iter().flatten();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.collect();
        names.sort();
        names
    }

    fn verdict(&self, id: &str) -> Value {
        let path = self.path(&format!("out/{id}.tier2.local.json"));
        serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
    }

    /// What `verify` makes of the files that were written.
    fn gates(&self) -> Vec<String> {
        let verify = ["verify", "sessions.jsonl", "out", "--json"];
        let lines = Finished::of(self.groundsheet().args(verify))
            .expect(0, "")
            .lines();
        let gates = lines.iter().map(|line| line["gate"].as_str().unwrap());
        gates.map(str::to_owned).collect()
    }
}
