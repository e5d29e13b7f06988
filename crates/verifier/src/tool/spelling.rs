//! Spells a call as a step's command.

use super::{COMMAND_KEYS, SHELL_OPTIONS, ToolKind, is_among};
use crate::{Call, Step};
use serde_json::Value;
use std::ops::Range;

/// Where an argument starts in a command, whose spelling does not show how arguments nest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    /// With its colon. Empty for an item of a list that has no key.
    pub key: Range<usize>,
    pub depth: usize,
    /// It is the first of an item in a list.
    pub opens_item: bool,
}

impl Step {
    /// In order. None for a command line, or for a call that the log spelled in its own way.
    pub fn arguments(&self) -> Vec<Argument> {
        let spelling = Spelling::of(&self.as_call());
        let is_alike = self.command.trim_end() == spelling.command.trim_end();
        if is_alike {
            spelling.arguments
        } else {
            Vec::new()
        }
    }
}

impl Call {
    /// A shell's command or a program's source is as typed. Any other tool is its name, then a
    /// `key: value` line for each argument. Nothing is escaped, so that a quote of what the agent
    /// typed is found there.
    pub fn command(&self) -> String {
        self.typed().unwrap_or_else(|| Spelling::of(self).command)
    }

    /// What a shell or a program was given to run, under whichever key. Empty if it was only polled.
    pub(crate) fn source(&self) -> String {
        self.typed().unwrap_or_else(|| {
            let texts = self.texts().into_iter();
            let code = texts
                .filter(|(key, text)| !is_among(SHELL_OPTIONS, key) && text.contains([' ', '(']));
            Vec::from_iter(code.map(|(_, text)| text)).join("\n")
        })
    }

    pub(crate) fn typed(&self) -> Option<String> {
        let arguments = &self.arguments;
        let first_of = |keys: &[&str]| {
            keys.iter()
                .map(|key| &arguments[key])
                .find(|value| !value.is_null())
        };
        // These type into a program that is already running, or only poll it.
        if matches!(self.tool.as_str(), "bash_session" | "write_stdin") {
            return first_of(&["input", "chars", "command"])
                .map(text)
                .filter(|keys| !keys.is_empty());
        }
        // A script or a command that fetches a model's words is still spelled as it was typed.
        let runs = |kind| matches!(kind, ToolKind::Shell | ToolKind::Program);
        if !(self.kind.is_some_and(runs)
            || runs(ToolKind::of(&self.tool, arguments))
            || self.tool == "exec")
        {
            return None;
        }
        let typed = first_of(&COMMAND_KEYS).unwrap_or(arguments);
        let Value::Array(list) = typed else {
            return typed.as_str().map(str::to_owned);
        };
        let words: Vec<&str> = list.iter().map(Value::as_str).collect::<Option<_>>()?;
        Some(match words[..] {
            _ if arguments.get("commands").is_some() => words.join("\n"),
            [shell, "-c" | "-lc", script] if shell.ends_with("sh") => script.to_owned(),
            ["apply_patch", patch] => format!("apply_patch\n{patch}"),
            _ => words
                .iter()
                .map(|word| quoted(word))
                .collect::<Vec<_>>()
                .join(" "),
        })
    }
}

/// Marks where an argument of several words ends. This is for reading, never for running.
fn quoted(word: &str) -> String {
    match word {
        _ if !word.is_empty() && !word.contains(char::is_whitespace) => word.to_owned(),
        _ if word.contains('\'') => format!("\"{word}\""),
        _ => format!("'{word}'"),
    }
}

struct Spelling {
    command: String,
    arguments: Vec<Argument>,
}

impl Spelling {
    fn of(call: &Call) -> Self {
        let mut spelling = Self {
            command: call.tool.clone(),
            arguments: Vec::new(),
        };
        spelling.write_value(None, &call.arguments, 0);
        spelling
    }

    fn write_value(&mut self, key: Option<&str>, value: &Value, depth: usize) {
        let is_nested = |value: &Value| value.is_object() || value.is_array();
        let mut open = || {
            key.iter().for_each(|_| self.write_line(key, "", depth));
            depth + usize::from(key.is_some())
        };
        match value {
            Value::Null => {}
            Value::Object(map) => {
                let depth = open();
                map.iter()
                    .for_each(|(key, value)| self.write_value(Some(key), value, depth));
            }
            Value::Array(list) if list.iter().any(is_nested) => {
                let depth = open();
                for item in list {
                    let first = self.arguments.len();
                    self.write_value(None, item, depth);
                    if let Some(first) = self.arguments.get_mut(first) {
                        first.opens_item = true;
                    }
                }
            }
            Value::Array(list) => {
                let items: Vec<String> = list.iter().map(text).collect();
                self.write_line(key, &format!("[{}]", items.join(", ")), depth);
            }
            scalar => self.write_line(key, &text(scalar), depth),
        }
    }

    fn write_line(&mut self, key: Option<&str>, text: &str, depth: usize) {
        self.command.push('\n');
        let start = self.command.len();
        if let Some(key) = key {
            self.command
                .extend([key, if text.is_empty() { ":" } else { ": " }]);
        }
        self.command.push_str(text);
        self.arguments.push(Argument {
            key: start..start + key.map_or(0, |key| key.len() + 1),
            depth,
            opens_item: false,
        });
    }
}

fn text(scalar: &Value) -> String {
    match scalar {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn spellings() {
        for (tool, arguments, want) in [
            (
                "Bash",
                json!({"command": "ls", "description": "List"}),
                "ls",
            ),
            (
                "mcp__box__run_python",
                json!({"code": "print(1)"}),
                "print(1)",
            ),
            (
                "shell",
                json!({"command": ["bash", "-lc", "echo a b"]}),
                "echo a b",
            ),
            (
                "shell",
                json!({"command": ["grep", "a b", "f"]}),
                "grep 'a b' f",
            ),
            ("shell", json!({"commands": ["cd /", "ls"]}), "cd /\nls"),
            ("bash", json!({"restart": true}), "bash\nrestart: true"),
            (
                "mcp__box__bash",
                json!({"command": "ls", "cwd": "/", "timeout": 9}),
                "ls",
            ),
            ("sandbox", json!({"cmd": "echo OK"}), "echo OK"),
            (
                "run_tests",
                json!({"code": "a", "tests": "b"}),
                "run_tests\ncode: a\ntests: b",
            ),
            (
                "bash_session",
                json!({"action": "type_submit", "input": "echo OK"}),
                "echo OK",
            ),
            ("write_stdin", json!({"chars": ""}), "write_stdin\nchars:"),
            ("lookup", json!({"code": "LHR"}), "lookup\ncode: LHR"),
            (
                "apply_patch",
                json!("*** Begin Patch"),
                "apply_patch\n*** Begin Patch",
            ),
            (
                "editor",
                json!({"command": "view", "lines": [1, 9]}),
                "editor\ncommand: view\nlines: [1, 9]",
            ),
            (
                "Edit",
                json!({"edits": [{"new": "say \"hi\"\nbye"}]}),
                "Edit\nedits:\nnew: say \"hi\"\nbye",
            ),
        ] {
            let call = Call {
                tool: tool.into(),
                arguments,
                ..Call::default()
            };
            assert_eq!(call.command(), want);
        }
    }
}
