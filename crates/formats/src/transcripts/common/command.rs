//! Spells a tool call as a step's command.

use crate::json::Json;
use serde_json::Value;

/// Tools that run the text they are given, whatever other options they take.
const SHELLS: &str = "bash bash_command shell shell_command local_shell exec exec_command \
    container.exec terminal powershell execute_bash execute_command run run_command \
    run_shell_command run_terminal_cmd python run_ipython execute_ipython_cell code_interpreter";
const COMMAND_KEYS: [&str; 5] = ["command", "cmd", "code", "keystrokes", "commands"];

/// A shell's command is as typed. Any other tool is its name, then a `key: value` line for each
/// argument. Nothing is escaped, so that a quote of what the agent typed is found there.
pub fn spell(tool: &str, arguments: &Value) -> String {
    shell_command(tool, arguments).unwrap_or_else(|| {
        let mut command = tool.to_owned();
        write_value(None, arguments, &mut command);
        command
    })
}

fn shell_command(tool: &str, arguments: &Value) -> Option<String> {
    let is_shell = |name: &str| {
        SHELLS
            .split(' ')
            .any(|shell| shell.eq_ignore_ascii_case(name))
    };
    let takes_one_argument = arguments.as_object().is_some_and(|map| map.len() == 1);
    let sounds_like_one = || {
        tool.split(['_', '.', '-'])
            .any(|word| is_shell(word) || word == "execute")
    };
    if !(is_shell(tool) || takes_one_argument && sounds_like_one()) {
        return None;
    }
    let typed = if arguments.is_string() {
        arguments
    } else {
        arguments.first_of(&COMMAND_KEYS)
    };
    let Value::Array(list) = typed else {
        return typed.as_str().map(str::to_owned);
    };
    let words: Vec<&str> = list.iter().map(Value::as_str).collect::<Option<_>>()?;
    Some(match words[..] {
        _ if arguments.has("commands") => words.join("\n"),
        [shell, "-c" | "-lc", script] if shell.ends_with("sh") => script.to_owned(),
        ["apply_patch", patch] => format!("apply_patch\n{patch}"),
        _ => words
            .iter()
            .map(|word| quoted(word))
            .collect::<Vec<_>>()
            .join(" "),
    })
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
            let items: Vec<String> = list.iter().map(Json::text).collect();
            write_line(&format!("[{}]", items.join(", ")));
        }
        scalar => write_line(&scalar.text()),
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
            assert_eq!(spell(tool, &arguments), want);
        }
    }
}
