//! From a step's text to its call, for the steps that have only the text.
//!
//! This is the one place that knows how calls are spelled. All else reads [`Call`]s.

use crate::lexicon::programs::{COMMAND_KEYS, CONTENT_KEYS, OTHER_KEYS, PATH_KEYS};
use crate::text::{ByteSet, first_line, head, is_number, lines_with_ends, lower_ascii, unescape};
use crate::typing::{Token, shell_words, tokens};
use crate::{Call, Step, ToolKind};
use serde_json::{Map, Value, json};
use std::borrow::Cow;

static IN_NAME: ByteSet = ByteSet::of("_-.").and_alphanumerics();
const LONGEST_NAME: usize = 80;

impl Step {
    pub(crate) fn as_call(&self) -> Cow<'_, Call> {
        let from_text = || Cow::Owned(Call::from_text(&self.command));
        self.call.as_ref().map_or_else(from_text, Cow::Borrowed)
    }
}

impl Call {
    /// Text that spells no tool is a nameless call with itself for the arguments.
    fn from_text(text: &str) -> Self {
        let spelled = Self::from_spelling(text).or_else(|| Self::from_editor_command(text));
        spelled.unwrap_or_else(|| Self {
            arguments: text.into(),
            kind: Some(ToolKind::of_text(text)),
            ..Self::default()
        })
    }

    /// Reads `Name` followed by `key: value` lines, by a JSON object, or by `(key="value")`.
    fn from_spelling(text: &str) -> Option<Self> {
        let text = text.trim_start();
        let name = leading_name(text);
        let rest = text[name.len()..].trim_start_matches([' ', ':', '\r']);
        let lines = rest.strip_prefix('\n');
        let mut arguments = Map::new();
        match lines.filter(|lines| split_key(lines).is_some() && !name.is_empty()) {
            Some(lines) => add_keyed_lines(&mut arguments, lines),
            None if has_keyed_strings(name, rest) => add_keyed_strings(&mut arguments, rest),
            None => return None,
        }
        let named = || {
            ["name", "tool", "function"]
                .iter()
                .find_map(|&key| arguments.get(key)?.as_str())
        };
        Some(Self {
            tool: if name.is_empty() {
                named().unwrap_or("tool")
            } else {
                name
            }
            .to_owned(),
            arguments: arguments.into(),
            ..Self::default()
        })
    }

    /// The editing commands that SWE-agent and Codex add to the shell.
    pub(crate) fn from_editor_command(text: &str) -> Option<Self> {
        let line = first_line(text);
        let body = text.get(line.len() + 1..).unwrap_or_default();
        let (verb, operand) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let arguments = match verb {
            "apply_patch" if body.starts_with("***") => json!({"patch": body}),
            "create" if !operand.contains(' ') => json!({"command": "new", "path": operand}),
            "edit" | "insert" if operand.starts_with(['\'', '"']) => {
                match &shell_words(text)[1..] {
                    [old, new, ..] if verb == "edit" => json!({"old_str": old, "new_str": new}),
                    texts => json!({"new_str": texts.first()}),
                }
            }
            "edit" | "insert" | "append" if !body.is_empty() && !operand.starts_with("into ") => {
                let body = body.trim_end().trim_end_matches("end_of_edit");
                let first = operand.split(' ').next().unwrap_or_default();
                let key = if first.split(':').all(is_number) {
                    "lines"
                } else {
                    "path"
                };
                json!({key: first, "new_str": body})
            }
            "str_replace_editor" => {
                let words = shell_words(text);
                let mut arguments = json!({"command": words.get(1), "path": words.get(2)});
                for option in words.get(3..).unwrap_or_default().chunks_exact(2) {
                    arguments[option[0].trim_start_matches('-')] = option[1].as_str().into();
                }
                arguments
            }
            _ => return None,
        };
        let is_view = arguments["command"] == "view";
        Some(Self {
            id: None,
            tool: verb.to_owned(),
            arguments,
            kind: Some(if is_view {
                ToolKind::View
            } else {
                ToolKind::Edit
            }),
        })
    }

    /// Every text among the arguments, at any depth, with its key in lower case.
    pub(crate) fn texts(&self) -> Vec<(Cow<'_, str>, &str)> {
        let (mut texts, mut unread) = (Vec::new(), vec![("", &self.arguments)]);
        while let Some((key, value)) = unread.pop() {
            match value {
                Value::String(text) => texts.push((lower_ascii(key), text.as_str())),
                Value::Array(list) => unread.extend(list.iter().rev().map(|item| (key, item))),
                Value::Object(map) => unread.extend(map.iter().rev().map(|(k, v)| (&**k, v))),
                _ => {}
            }
        }
        texts
    }
}

fn is_known(key: &str) -> bool {
    let lists = [&PATH_KEYS, &CONTENT_KEYS, &COMMAND_KEYS, &OTHER_KEYS];
    lists.iter().any(|keys| keys.has(&lower_ascii(key)))
}

fn leading_name(text: &str) -> &str {
    IN_NAME.leading(head(text, LONGEST_NAME))
}

fn split_key(line: &str) -> Option<(&str, &str)> {
    let key = leading_name(line);
    let value = line[key.len()..].strip_prefix(':')?;
    let is_parted = value.is_empty() || value.starts_with([' ', '\n', '\r']);
    (!key.is_empty() && is_parted).then(|| (key, value.strip_prefix(' ').unwrap_or(value)))
}

/// A key that comes again makes a list.
fn add(arguments: &mut Map<String, Value>, key: &str, value: &str) {
    match arguments.entry(key).or_insert(Value::Null) {
        slot @ Value::Null => *slot = value.into(),
        Value::Array(list) => list.push(value.into()),
        slot => *slot = vec![slot.take(), value.into()].into(),
    }
}

/// A file's text runs on over lines that only look like keys, as a YAML file's do.
fn add_keyed_lines(arguments: &mut Map<String, Value>, lines: &str) {
    let mut add_value = |key: &str, value: &str| {
        // A list of edits, or OpenHands' editor run as Python: `print(file_editor(**{…}))`.
        match value.starts_with("[{") && key == "edits" || key == "translated_ipython_code" {
            true => add_keyed_strings(arguments, value),
            false => add(arguments, key, value.trim_end()),
        }
    };
    let (mut open, mut at) = (None, 0);
    let (mut in_text, mut has_path) = (false, false);
    for line in lines_with_ends(lines) {
        let ends_text = |key: &str| match PATH_KEYS.has(key) {
            true => !has_path,
            false => {
                is_known(key)
                    && (key.contains('_') || key.ends_with("Text") || key.ends_with("String"))
            }
        };
        if let Some((key, value)) = split_key(line).filter(|(key, _)| !in_text || ends_text(key)) {
            if let Some((key, start)) = open.replace((key, at + line.len() - value.len())) {
                add_value(key, &lines[start..at]);
            }
            let key = lower_ascii(key);
            has_path |= PATH_KEYS.has(&key);
            in_text = (CONTENT_KEYS.has(&key) && !value.trim().is_empty())
                || key.starts_with("old")
                || matches!(&*key, "content" | "file_text" | "code");
        }
        at += line.len();
    }
    if let Some((key, start)) = open {
        add_value(key, &lines[start..]);
    }
}

/// Whether a name is followed by an object, or by arguments with names that tools use.
fn has_keyed_strings(name: &str, rest: &str) -> bool {
    let rest = rest.trim_start();
    rest.strip_prefix(['(', '{']).is_some_and(|inside| {
        let inside = inside.trim_start_matches(['{', '"', '\'', ' ', '\n']);
        let key = leading_name(inside);
        let after = inside[key.len()..].trim_start_matches(['"', '\'', ' ']);
        let is_tool = || is_known(key) || ToolKind::of(name, &Value::Null) == ToolKind::Notes;
        after.starts_with([':', '=']) && (rest.starts_with('{') || is_tool())
    })
}

/// Every string that follows a key, at any depth.
fn add_keyed_strings(arguments: &mut Map<String, Value>, source: &str) {
    let (tokens, mut key) = (tokens(source), "");
    for (at, token) in tokens.iter().enumerate() {
        match (token, tokens.get(at + 1)) {
            (Token::Name(text) | Token::Text(text, _), Some(Token::Mark(b':' | b'='))) => {
                key = head(text, LONGEST_NAME);
            }
            (Token::Text(text, _), _) => add(arguments, key, &unescape(text)),
            _ => {}
        }
    }
}
