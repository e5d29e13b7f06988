//! Calls that a model without tool calling writes into its message.

use super::message::split_thinking;
use super::written_results::Reply;
use crate::json::{Json, embedded, scan};
use crate::transcripts::common::{FUNCTION, INVOKE, Notation, Transcript, between};
use serde_json::{Map, Value, json};

type Tags = (&'static str, &'static str);
const HERMES: Tags = ("<tool_call>", "</tool_call>");
const VERIFIERS: Tags = ("<tool>", "</tool>");
/// CodeAct's tags around code, and the tool that each stands for.
const CODE_TAGS: [(Tags, &str); 3] = [
    (("<execute>", "</execute>"), "python"),
    (("<execute_ipython>", "</execute_ipython>"), "python"),
    (("<execute_bash>", "</execute_bash>"), "bash"),
];

/// A message's own words, and its calls.
type Parsed = (String, Vec<Written>);

enum Written {
    /// As [`call`] reads it.
    Call(Value),
    Command(String),
}

/// A fence or an `Action:` might be only shown to the user, so it is a call only when the `reply`
/// to it is a result. Tags that are made for calls need less.
pub fn follow(text: &str, reply: &Reply, transcript: &mut Transcript) {
    let (thinking, said) = split_thinking(text);
    let parsed = match reply {
        Reply::Unexpected => functions(said, &FUNCTION),
        Reply::Unmarked => tagged(said),
        Reply::Of(tool) => tagged(said).or_else(|| named_element(said, tool)),
        Reply::Result => tagged(said)
            .or_else(|| hermes(said, VERIFIERS))
            .or_else(|| action(said))
            .or_else(|| code(said))
            .or_else(|| free_action(said)),
    };
    let Some((prose, calls)) = parsed else {
        return transcript.say(text);
    };
    transcript.prose(thinking);
    transcript.say(prose.trim());
    for written in calls {
        match written {
            Written::Call(object) => call(&object, transcript),
            Written::Command(command) => _ = transcript.typed(&Value::Null, command),
        }
    }
}

/// A call in any API's spelling. One too broken to name its tool still takes its result.
pub fn call(call: &Value, transcript: &mut Transcript) {
    let inner = ["function", "custom"].map(|key| &call[key]);
    let function = inner
        .into_iter()
        .find(|inner| inner.is_object())
        .unwrap_or(call);
    let arguments = function.first_of(&["arguments", "input", "args", "parameters"]);
    match function
        .first_of(&["name", "function", "tool_name", "tool"])
        .as_str()
    {
        Some(tool) => transcript.call(&call["id"], tool, arguments),
        None => transcript.call(&call["id"], "tool_call", call),
    }
}

fn named(tool: &str, arguments: Value) -> Written {
    let mut call = json!({"name": tool});
    call["arguments"] = arguments;
    Written::Call(call)
}

fn tagged(text: &str) -> Option<Parsed> {
    hermes(text, HERMES)
        .or_else(|| functions(text, &FUNCTION))
        .or_else(|| functions(text, &INVOKE))
}

fn functions(text: &str, notation: &Notation) -> Option<Parsed> {
    let (prose, calls) = notation.calls(text);
    let calls = Vec::from_iter(calls.into_iter().map(|(tool, it)| named(tool, it)));
    let bare = || prose.replace("<tool_call>", "").replace("</tool_call>", "");
    (!calls.is_empty()).then(|| (bare(), calls))
}

/// Tags around JSON, or around a name and its `<arg_key>`s.
fn hermes(mut text: &str, (open, close): Tags) -> Option<Parsed> {
    let (mut prose, mut calls) = (String::new(), Vec::new());
    while let Some((before, rest)) = text.split_once(open) {
        prose.push_str(before);
        let rest = rest.trim_start();
        if rest.starts_with("<function=") {
            return None;
        }
        let Some(body) = call_body(rest, (open, close)) else {
            prose.push_str(open);
            text = rest;
            continue;
        };
        match embedded(&body.into()).into_owned() {
            Value::Array(list) => calls.extend(list.into_iter().map(Written::Call)),
            Value::String(_) if !body.starts_with(['{', '[']) => calls.push(keyed_arguments(body)),
            call => calls.push(Written::Call(call)),
        }
        let after = rest[body.len()..].trim_start();
        text = after.strip_prefix(close).unwrap_or(after);
    }
    (!calls.is_empty()).then(|| (prose + text, calls))
}

/// `None` where the tag is only mentioned. A stop sequence may have eaten the closing one.
fn call_body(rest: &str, (open, close): Tags) -> Option<&str> {
    let up_to_tag = || {
        let own = rest.split(open).next().unwrap_or(rest);
        own.split(close).next().unwrap_or(own)
    };
    if !rest.starts_with(['{', '[']) {
        let is_name = |letter: char| letter.is_alphanumeric() || "_-.".contains(letter);
        let after_name = rest.trim_start_matches(is_name).trim_start();
        let is_call = after_name.starts_with("<arg_key>") || after_name.starts_with(close);
        return (is_call && rest.starts_with(is_name)).then(up_to_tag);
    }
    // An argument may hold either tag, but then the JSON up to it ends inside a string.
    let body = up_to_tag();
    let quotes = body
        .replace("\\\\", "")
        .replace("\\\"", "")
        .matches('"')
        .count();
    let line = || rest.get(..scan::extent(rest.as_bytes()).ok()?);
    Some((quotes % 2 == 1).then(line).flatten().unwrap_or(body))
}

fn keyed_arguments(body: &str) -> Written {
    let mut parts = body.split("<arg_key>");
    let tool = parts.next().unwrap_or_default().trim();
    let arguments = parts.filter_map(|part| {
        let (key, rest) = part.split_once("</arg_key>")?;
        Some((
            key.to_owned(),
            between(rest, "<arg_value>", "</arg_value>")?.into(),
        ))
    });
    named(tool, Value::Object(arguments.collect()))
}

/// Cline's `<TOOL><KEY>…</KEY></TOOL>`.
fn named_element(text: &str, tool: &str) -> Option<Parsed> {
    let (before, rest) = text.split_once(&format!("<{tool}>"))?;
    let (mut body, after) = rest.split_once(&format!("</{tool}>")).unwrap_or((rest, ""));
    let mut arguments = Map::new();
    while let Some((key, rest)) = body
        .trim_start()
        .strip_prefix('<')
        .and_then(|it| it.split_once('>'))
    {
        let (value, after) = rest.split_once(&format!("</{key}>")).unwrap_or((rest, ""));
        arguments.insert(key.to_owned(), value.trim_matches('\n').into());
        body = after;
    }
    Some((
        format!("{before}{after}"),
        vec![named(tool, arguments.into())],
    ))
}

/// The text before ReAct's `Action:`, and the text after it.
fn split_at_action(text: &str) -> Option<(&str, &str)> {
    let labels = text.match_indices("Action:").map(|found| found.0);
    let start = labels.filter(|&at| at == 0 || text[..at].ends_with(char::is_whitespace));
    // An argument may hold the label too, but not at the start of a line of JSON.
    let start = start.max_by_key(|&at| (at == 0 || text[..at].ends_with('\n'), at))?;
    Some((&text[..start], text[start + "Action:".len()..].trim()))
}

/// An action that is a call as JSON, or a tool's name with an `Action Input:`.
fn action(text: &str) -> Option<Parsed> {
    let (prose, rest) = split_at_action(text)?;
    let call = match rest.split_once("Action Input:") {
        Some((tool, input)) => named(tool.trim(), input.trim().into()),
        None => {
            let json = last_fence(rest).map_or(rest, |fence| fence.code).into();
            let call = embedded(&json).into_owned();
            // In tau-bench this is how the agent speaks to the user.
            (call["name"].is_string() && call["name"] != "respond")
                .then_some(Written::Call(call))?
        }
    };
    Some((prose.to_owned(), vec![call]))
}

/// An action such as `search[red shoes]`, `lookup(7)` or `open the drawer`.
fn free_action(text: &str) -> Option<Parsed> {
    let (prose, rest) =
        split_at_action(text).filter(|(_, rest)| rest.starts_with(char::is_alphabetic))?;
    let after_name =
        rest.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
    let inside = |open: char, close: char| after_name.strip_prefix(open)?.strip_suffix(close);
    let call = match inside('[', ']').or(inside('(', ')')) {
        Some(input) => named(&rest[..rest.len() - after_name.len()], input.into()),
        None => named("action", rest.into()),
    };
    Some((prose.to_owned(), vec![call]))
}

/// A message's one block of code. With several, the harness may have run them all, and what one
/// printed could pass for another's output.
fn code(text: &str) -> Option<Parsed> {
    for ((open, close), tool) in CODE_TAGS {
        if let Some((before, rest)) = text.split_once(open) {
            let (code, after) = rest.split_once(close).unwrap_or((rest, ""));
            let prose = format!("{before}{after}");
            let call = named(tool, json!({"code": code.trim()}));
            return (!prose.contains("<execute")).then(|| (prose, vec![call]));
        }
    }
    let Fence {
        prose,
        language,
        code,
    } = last_fence(text)?;
    (!prose.contains("```")).then_some(())?;
    let written = match language {
        "python" | "py" => named("python", json!({"code": code})),
        _ => Written::Command(code.to_owned()),
    };
    Some((prose, vec![written]))
}

pub struct Fence<'a> {
    /// The text around it.
    pub prose: String,
    language: &'a str,
    pub code: &'a str,
}

/// The last outermost fence. As in SWE-agent, one that names a language may open inside another.
pub fn last_fence(text: &str) -> Option<Fence<'_>> {
    let (mut depth, mut opened, mut last, mut at) = (0, (0, 0), None, 0);
    for line in text.split_inclusive('\n') {
        match line.trim_end().strip_prefix("```") {
            Some("") if depth > 0 => {
                depth -= 1;
                last = (depth == 0)
                    .then_some((opened, at, at + line.len()))
                    .or(last);
            }
            Some(language) if !language.contains([' ', '`']) => {
                opened = if depth == 0 {
                    (at, at + line.len())
                } else {
                    opened
                };
                depth += 1;
            }
            _ => {}
        }
        at += line.len();
    }
    let ((start, code_start), code_end, end) = last?;
    Some(Fence {
        prose: format!("{}{}", &text[..start], &text[end..])
            .trim()
            .to_owned(),
        language: text[start + 3..code_start].trim(),
        code: text[code_start..code_end].trim(),
    })
}
