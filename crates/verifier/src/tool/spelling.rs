//! Spells a call as a step's command.

use super::{COMMAND_KEYS, SHELL_OPTIONS, ToolKind, is_among};
use crate::Call;
use serde_json::Value;

impl Call {
    /// A shell's command or a program's source is as typed. Any other tool is its name, then a
    /// `key: value` line for each argument. Nothing is escaped, so that a quote of what the agent
    /// typed is found there.
    pub fn command(&self) -> String {
        self.typed().unwrap_or_else(|| {
            let mut command = self.tool.clone();
            write_value(None, &self.arguments, &mut command);
            command
        })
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

fn write_value(key: Option<&str>, value: &Value, command: &mut String) {
    let mut write_line = |text: &str| {
        command.push('\n');
        if let Some(key) = key {
            command.extend([key, if text.is_empty() { ":" } else { ": " }]);
        }
        command.push_str(text);
    };
    let is_nested = |value: &Value| value.is_object() || value.is_array();
    match value {
        Value::Null => {}
        Value::Object(map) => {
            if key.is_some() {
                write_line("");
            }
            map.iter()
                .for_each(|(key, value)| write_value(Some(key), value, command));
        }
        Value::Array(list) if list.iter().any(is_nested) => {
            if key.is_some() {
                write_line("");
            }
            list.iter()
                .for_each(|value| write_value(None, value, command));
        }
        Value::Array(list) => {
            let items: Vec<String> = list.iter().map(text).collect();
            write_line(&format!("[{}]", items.join(", ")));
        }
        scalar => write_line(&text(scalar)),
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
