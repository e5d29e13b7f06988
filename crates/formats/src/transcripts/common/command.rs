//! Spells a tool call as a step's command.

use super::is_among;
use crate::json::Json;
use serde_json::Value;

/// Tools that run the text they are given, whatever other options they take.
const SHELLS: &str = "bash bash_command shell shell_command local_shell exec exec_command \
    container.exec terminal powershell execute_bash execute_command run run_command \
    run_shell_command run_terminal_cmd python run_ipython execute_ipython_cell code_interpreter";
/// Tools that type into a program that is already running.
const TERMINALS: &str = "bash_session write_stdin";
/// The text arguments that a shell of any other name may have beside its command.
const OPTIONS: &str = "description explanation justification reason summary cwd workdir directory \
    working_directory working_dir timeout user shell language session session_id security_risk";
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

/// The verifier looks for the agent's print statements in shell commands, so a shell that went
/// unrecognised could turn an `echo` into evidence.
fn is_shell(tool: &str, arguments: &Value) -> bool {
    let is_known = |name: &str| is_among(SHELLS, &name.to_ascii_lowercase());
    let sounds_like_one = || {
        tool.split(['_', '.', '-'])
            .any(|word| is_known(word) || word == "execute")
    };
    // An editor's `command` is one word, such as `view`.
    let takes_a_line = || {
        arguments
            .first_of(&["command", "cmd"])
            .str()
            .trim()
            .contains(' ')
    };
    let others = || {
        arguments
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| !COMMAND_KEYS.contains(&key.as_str()))
    };
    let is_option = |(key, value): (&String, &Value)| {
        value.is_null() || value.is_number() || value.is_boolean() || is_among(OPTIONS, key)
    };
    is_known(tool) || (sounds_like_one() || takes_a_line()) && others().all(is_option)
}

fn shell_command(tool: &str, arguments: &Value) -> Option<String> {
    if is_among(TERMINALS, tool) {
        return arguments.first_of(&["input", "chars", "command"]).id();
    }
    if !is_shell(tool, arguments) {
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
            assert_eq!(spell(tool, &arguments), want);
        }
    }
}
