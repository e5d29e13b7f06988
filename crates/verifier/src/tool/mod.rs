//! What each tool is, and so whose words its result holds.

mod names;
mod spelling;

pub use spelling::Argument;

use crate::typing::is_program;
use crate::{Call, Step};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum ToolKind {
    /// Runs a command line, or types into or polls one that is running.
    Shell,
    /// Runs source code that the agent typed, such as Python or JavaScript.
    Program,
    /// Writes, changes or deletes files.
    Edit,
    /// Shows files, listings or matches, and changes nothing.
    View,
    /// Acts on the world or asks it, as a browser, an API or a database does.
    Environment,
    /// Reaches nothing but the harness or the user: a task list, a thought, a question, a
    /// submission. No part of its result is evidence.
    Notes,
    /// Answers with text that a model wrote. A sub-agent may have changed files too.
    Model,
    Unknown,
}

/// The text arguments that a shell of any name may have beside its command.
const SHELL_OPTIONS: &str = "description explanation justification reason summary cwd workdir \
    directory working_directory working_dir timeout user shell language session session_id \
    security_risk";
const COMMAND_KEYS: [&str; 5] = ["command", "cmd", "code", "keystrokes", "commands"];
const PATH_KEYS: [&str; 6] = [
    "path",
    "file",
    "file_path",
    "filePath",
    "filename",
    "target_file",
];

impl ToolKind {
    /// By the tool's name where a harness has it built in, and else by the look of the call.
    /// With `Value::Null` for the arguments, only the name counts.
    pub fn of(tool: &str, arguments: &Value) -> Self {
        let has = |keys: &[&str]| keys.iter().any(|key| arguments.get(key).is_some());
        let name = names::plain(tool);
        match name.as_str() {
            // Codex's `exec` takes JavaScript as free text, where others' takes a command line.
            "exec" if arguments.is_string() => {
                Self::of_script(arguments.as_str().unwrap_or_default())
            }
            "run" | "execute" if arguments.is_object() && !has(&COMMAND_KEYS) => Self::Unknown,
            "process" if has(&["session_id", "sessionId"]) => Self::Shell,
            "load" if has(&["source"]) => Self::Model,
            "wait" if has(&["cell_id"]) => Self::Shell,
            // Beside tools for sub-agents, these names are common in other environments.
            "wait" | "sendmessage" | "sendinput"
                if has(&["ids", "target", "targets", "task_id"]) =>
            {
                Self::Model
            }
            "wait" if has(&["timeout_ms"]) => Self::Model,
            "sendinput" if has(&["id"]) => Self::Model,
            "sendmessage" if tool == "SendMessage" => Self::Model,
            _ => match names::built_in(&name).unwrap_or_else(|| Self::guess(tool, arguments)) {
                Self::Edit if arguments["command"] == "view" => Self::View,
                kind => kind,
            },
        }
    }

    /// To follow "it is".
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Shell => "a shell",
            Self::Program => "an interpreter",
            Self::Edit => "an editor",
            Self::View => "a viewer of files",
            Self::Environment => "a real system",
            Self::Notes => "the agent's notes",
            Self::Model => "a model",
            Self::Unknown => "unknown",
        }
    }

    /// Codex groups some of its tools, whose own names are as plain as `read` and `search`.
    pub fn of_namespace(namespace: &str) -> Option<Self> {
        match namespace {
            "notes" | "history" | "memories" | "skills" => Some(Self::Notes),
            "collaboration" | "multi_agent_v1" | "web" => Some(Self::Model),
            _ => None,
        }
    }

    /// Nothing marks whose words a script of Codex's prints, so one call of a model makes it all a model's.
    fn of_script(source: &str) -> Self {
        let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        let called = source.split("tools.").skip(1);
        let mut kinds = called
            .filter_map(|rest| rest.split(|it| !is_in_name(it)).next())
            .map(|tool| {
                let namespace = tool
                    .split_once("__")
                    .and_then(|(namespace, _)| Self::of_namespace(namespace));
                namespace.or_else(|| names::built_in(&names::plain(tool)))
            });
        if kinds.clone().any(|kind| kind == Some(Self::Model)) {
            Self::Model
        } else if source.contains("tools.") && kinds.all(|kind| kind == Some(Self::Notes)) {
            Self::Notes
        } else {
            Self::Program
        }
    }

    /// The verifier looks for the agent's print statements in shell commands, so a shell that went
    /// unrecognised could turn an `echo` into evidence.
    fn guess(tool: &str, arguments: &Value) -> Self {
        let tool = tool.to_ascii_lowercase();
        let says = |words: &str| {
            tool.split(['_', '.', '-'])
                .any(|word| is_among(words, word))
        };
        let Some(map) = arguments.as_object() else {
            return match arguments.is_string() && says(names::RUNNING_WORDS) {
                true => Self::Shell,
                false => Self::Unknown,
            };
        };
        // An editor's `command` is one word, such as `view`.
        let is_line = |key| {
            arguments[key]
                .as_str()
                .is_some_and(|line| line.trim().contains(' '))
        };
        let is_option = |(key, value): (&String, &Value)| {
            !(value.is_string() || value.is_array() || value.is_object())
                || COMMAND_KEYS.contains(&key.as_str())
                || is_among(SHELL_OPTIONS, key)
        };
        let runs = (says(names::RUNNING_WORDS) || is_line("command") || is_line("cmd"))
            && COMMAND_KEYS.iter().any(|key| map.contains_key(*key))
            && map.iter().all(is_option);
        let has_path = PATH_KEYS.iter().any(|key| map.contains_key(*key));
        match () {
            () if runs && map.contains_key("code") => Self::Program,
            () if runs => Self::Shell,
            () if says(names::MODEL_WORDS) || map.contains_key("subagent_type") => Self::Model,
            () if says(names::NOTES_WORDS) => Self::Notes,
            () if has_path && says(names::EDITING_WORDS) => Self::Edit,
            () if has_path && says(names::VIEWING_WORDS) => Self::View,
            () => Self::Unknown,
        }
    }

    /// A command line, code, a tool's bare name, or one of the commands that SWE-agent adds to its
    /// shell.
    pub(crate) fn of_text(command: &str) -> Self {
        let command = command.trim();
        let mut words = command.split_whitespace();
        let verb = words.next().unwrap_or_default();
        let stands_alone = || !command.contains(['\n', ';', '&', '>']);
        match verb {
            "str_replace_editor" if words.next() == Some("view") => Self::View,
            _ if is_among(names::EDITING_COMMANDS, verb) => Self::Edit,
            _ if is_among(names::VIEWING_COMMANDS, verb) && stands_alone() => Self::View,
            _ if is_among(names::CLOSING_COMMANDS, verb) && stands_alone() => Self::Notes,
            _ if is_program(command) => Self::Program,
            // `ls` and `task` may be programs, but `TaskList` and `list_agents` are tools.
            _ if verb == command && verb.contains(|c: char| c == '_' || c.is_ascii_uppercase()) => {
                let is_name = !verb.contains('.');
                let kind = is_name.then(|| names::built_in(&names::plain(verb)));
                kind.flatten().unwrap_or(Self::Shell)
            }
            _ => Self::Shell,
        }
    }
}

impl Call {
    pub fn kind(&self) -> ToolKind {
        self.kind
            .unwrap_or_else(|| ToolKind::of(&self.tool, &self.arguments))
    }
}

impl Step {
    pub fn kind(&self) -> ToolKind {
        self.as_call().kind()
    }
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|own| own == name)
}

#[cfg(test)]
mod tests {
    use super::ToolKind::*;
    use super::*;
    use serde_json::json;

    #[test]
    fn a_call_is_known_by_its_name_or_its_look() {
        for (tool, arguments, want) in [
            ("Bash", json!({"command": "ls"}), Shell),
            ("developer__shell", json!({"command": "ls"}), Shell),
            (
                "shellToolCall",
                json!({"command": "ls", "toolCallId": "a"}),
                Shell,
            ),
            ("sandbox", json!({"cmd": "echo OK"}), Shell),
            ("exec", json!({"command": "ls"}), Shell),
            ("exec", json!("text(1)"), Program),
            ("exec", json!("text(await tools.wait_agent({}))"), Model),
            ("exec", json!("text(await tools.get_goal({}))"), Notes),
            ("run", json!({"search_query": "a"}), Unknown),
            ("mcp__box__run_python", json!({"code": "print(1)"}), Program),
            ("text_editor", json!({"command": "view", "path": "a"}), View),
            (
                "text_editor",
                json!({"command": "create", "path": "a"}),
                Edit,
            ),
            ("save_config", json!({"path": "a", "body": "b"}), Edit),
            ("update_booking", json!({"id": "a"}), Unknown),
            ("web_browser_click", json!({"element_id": 3}), Environment),
            ("TodoWrite", json!({}), Notes),
            ("todo_write", json!({}), Notes),
            ("wait", json!({"ids": ["a"]}), Model),
            ("wait", json!({"cell_id": "1"}), Shell),
            ("wait", json!({"seconds": 3}), Unknown),
            ("SendMessage", json!({"to": "a"}), Model),
            ("send_message", json!({"channel": "a"}), Unknown),
            ("google_web_search", json!({"query": "a"}), Model),
            ("multi_agent_v1.resume_agent", json!({"id": "a"}), Model),
        ] {
            assert_eq!(ToolKind::of(tool, &arguments), want, "{tool} {arguments}");
        }
    }

    #[test]
    fn a_step_with_no_call_is_known_by_its_text() {
        for (command, want) in [
            ("ls", Shell),
            ("task", Shell),
            ("./Task", Shell),
            ("grep -r x .", Shell),
            ("import os\nprint(os.name)", Program),
            ("Read\nfile_path: a.py", View),
            ("Write\nfile_path: a.yml\ncontent: x\ncommand: view", Edit),
            ("str_replace_editor\ncommand: view\npath: a", View),
            ("str_replace_editor create a --file_text b", Edit),
            ("TodoWrite\ntodos:\ncontent: Build", Notes),
            ("TaskList", Notes),
            ("Skill {\"skill\": \"deploy\"}", Model),
            ("lookup\ncode: LHR", Unknown),
            ("open a.py 40", View),
            ("open a.py && make", Shell),
            ("edit 1:1\nx = 1\nend_of_edit", Edit),
            ("apply_patch\n*** Begin Patch", Edit),
            ("submit", Notes),
        ] {
            let step = Step {
                command: command.into(),
                ..Step::default()
            };
            assert_eq!(step.kind(), want, "{command}");
        }
    }
}
