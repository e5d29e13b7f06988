//! Calls of tools other than a shell, as sessions spell them.

use super::code::{Token, tokens};
use crate::lexicon::programs::{
    COMMAND_KEYS, CONTENT_KEYS, OTHER_KEYS, PATH_KEYS, REPEATING_TOOLS,
};
use crate::text::{ByteSet, head, lines_with_ends, lower_ascii, unescape};
use std::borrow::Cow;
use std::ops::Range;

pub(crate) struct ToolCall<'a> {
    pub name: &'a str,
    /// Keys in lower case.
    pub arguments: Vec<Argument<'a>>,
}

type Argument<'a> = (Cow<'a, str>, Cow<'a, str>);

static IN_NAME: ByteSet = ByteSet::of("_-.").and_alphanumerics();

fn is_known(key: &str) -> bool {
    let key = lower_ascii(key);
    [&PATH_KEYS, &CONTENT_KEYS, &COMMAND_KEYS, &OTHER_KEYS]
        .iter()
        .any(|keys| keys.has(&key))
}

fn leading_name(text: &str) -> &str {
    IN_NAME.leading(head(text, 80))
}

impl<'a> ToolCall<'a> {
    /// Reads `Name` followed by `key: value` lines, by a JSON object, or by `(key="value")`.
    pub fn parse(command: &'a str) -> Option<Self> {
        let command = command.trim_start();
        let name = leading_name(command);
        let rest = command[name.len()..].trim_start_matches([' ', ':', '\r']);
        if let Some(lines) = rest
            .strip_prefix('\n')
            .filter(|lines| split_key(lines).is_some() && !name.is_empty())
        {
            // OpenHands once ran its editor as Python: `print(file_editor(**{…}))`.
            let arguments = match lines.strip_prefix("translated_ipython_code: ") {
                Some(code) => keyed_strings(code).1,
                None => keyed_lines(lines),
            };
            return Some(Self { name, arguments });
        }
        let inside = rest
            .trim_start()
            .strip_prefix(['(', '{'])?
            .trim_start_matches(['{', '"', '\'', ' ', '\n']);
        let first_key = leading_name(inside);
        let keyed = head(&inside[first_key.len()..], 8)
            .trim_start_matches(['"', '\'', ' '])
            .starts_with([':', '=']);
        let is_object = rest.trim_start().starts_with('{');
        if !keyed
            || !(is_object
                || is_known(first_key)
                || REPEATING_TOOLS.has(&name.to_ascii_lowercase()))
        {
            return None;
        }
        let (named, arguments) = keyed_strings(rest);
        Some(Self {
            name: if name.is_empty() { named } else { name },
            arguments,
        })
    }
}

fn split_key(line: &str) -> Option<(&str, &str)> {
    let key = leading_name(line);
    let value = line[key.len()..]
        .strip_prefix(':')
        .filter(|_| !key.is_empty())?;
    value
        .strip_prefix(' ')
        .or(value.starts_with(['\n', '\r']).then_some(value))
        .map(|value| (key, value))
}

/// A value runs on over lines that only look like keys, as a YAML file's do.
fn keyed_lines(lines: &str) -> Vec<Argument<'_>> {
    let mut arguments: Vec<(Cow<str>, Range<usize>)> = Vec::new();
    let (mut in_text, mut end) = (false, 0);
    for line in lines_with_ends(lines) {
        end += line.len();
        let is_new = |key: &str| {
            key.starts_with("new")
                || key.starts_with("old")
                || (arguments.len() < 64
                    && arguments
                        .iter()
                        .all(|(earlier, _)| !earlier.eq_ignore_ascii_case(key)))
        };
        let has_path = || arguments.iter().take(64).any(|(key, _)| PATH_KEYS.has(key));
        let ends_text = |key: &str| {
            key.starts_with("new")
                || key.starts_with("old")
                || key.contains('_')
                || (PATH_KEYS.has(key) && !has_path())
        };
        match split_key(line)
            .filter(|(key, _)| is_new(key) && (!in_text || (is_known(key) && ends_text(key))))
        {
            Some((key, value)) => {
                let key = lower_ascii(key);
                in_text = (CONTENT_KEYS.has(&key) && !value.trim().is_empty())
                    || key.starts_with("old")
                    || matches!(&*key, "content" | "file_text" | "code");
                arguments.push((key, end - value.len()..end));
            }
            None => arguments
                .last_mut()
                .into_iter()
                .for_each(|(_, value)| value.end = end),
        }
    }
    let trimmed = |(key, value): (_, Range<usize>)| (key, lines[value].trim_end().into());
    arguments.into_iter().map(trimmed).collect()
}

/// The tool's name, if it is among them, and every string that follows a key, at any depth.
fn keyed_strings(source: &str) -> (&str, Vec<Argument<'_>>) {
    let (mut name, mut key, mut arguments) = ("", "", Vec::new());
    let tokens = tokens(source);
    for (at, token) in tokens.iter().enumerate() {
        match (token, tokens.get(at + 1)) {
            (Token::Name(text) | Token::Text(text, _), Some(Token::Mark(b':' | b'='))) => {
                key = text
            }
            (Token::Text(text, _), _)
                if name.is_empty() && matches!(key, "name" | "tool" | "function") =>
            {
                name = text
            }
            (Token::Text(text, _), _) => {
                arguments.push((lower_ascii(head(key, 80)), unescape(text)))
            }
            _ => {}
        }
    }
    (name, arguments)
}
