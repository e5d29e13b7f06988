//! Lists of messages: OpenAI chat, and the way in to the formats that extend it.

use super::common::{Output, Transcript, between, content_text, inline_calls};
use super::{anthropic, mini_swe_agent, responses};
use crate::contract::outcome_of;
use crate::file::Sink;
use crate::json::{Json, decode};
use serde_json::Value;

/// Reads an object that holds messages.
pub fn read(object: &Value, sink: &mut Sink) -> bool {
    let messages = object.first_of(&["messages", "traj", "trajectory", "history"]);
    // Data sets often keep the list as JSON text.
    let decoded = decode(messages.str().as_bytes()).ok();
    let messages = decoded.as_ref().unwrap_or(messages).list();
    // A tau-bench task that crashed has a reward and no messages.
    if !messages.iter().any(is_message) && !object.has("task_id") {
        return false;
    }
    let mut transcript = Transcript::default();
    let (task, session) = (&object["info"]["task"], &mut transcript.session);
    session.id = id(object).unwrap_or_default();
    session.objective = task["instruction"].text();
    session.outcome = outcome_of(object.first_of(&["reward", "resolved"]));
    session.expected = answer_key(task);
    transcript.system(&content_text(&object["system"]));
    transcript.tools(&object["tools"]);
    transcript.meta("task", object.first_of(&["task_id", "instance_id"]));
    transcript.meta("model", object.first_of(&["model", "model_name"]));
    transcript.submit(&object["info"]["submission"]);
    follow(messages, object.has("trajectory_format"), &mut transcript);
    transcript.record(sink)
}

/// Reads messages that come with nothing around them.
pub fn read_bare(messages: &[Value], sink: &mut Sink) -> bool {
    let mut transcript = Transcript::default();
    follow(messages, false, &mut transcript);
    transcript.record(sink)
}

fn is_message(value: &Value) -> bool {
    value.has("role") || value.has("call_id")
}

fn id(object: &Value) -> Option<String> {
    match (object["task_id"].id(), object["trial"].id()) {
        (Some(task), Some(trial)) => Some(format!("{task}/{trial}")),
        _ => object
            .first_of(&["instance_id", "session_id", "id", "task_id"])
            .id(),
    }
}

/// The calls that a tau-bench task expects, and what it expects the user to be told.
fn answer_key(task: &Value) -> Option<String> {
    let call = |action: &Value| {
        format!(
            "{} {}",
            action["name"].str(),
            action.first_of(&["kwargs", "arguments"])
        )
    };
    let calls = task["actions"].list().iter().map(call);
    let lines: Vec<String> = calls
        .chain(task["outputs"].list().iter().map(Json::text))
        .collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn follow(messages: &[Value], is_mini_swe_agent: bool, transcript: &mut Transcript) {
    if is_mini_swe_agent || mini_swe_agent::wrote(messages) {
        return mini_swe_agent::follow(messages, transcript);
    }
    messages.iter().for_each(|item| message(item, transcript));
}

/// Follows one message, of OpenAI's or Anthropic's, or one Responses item.
pub fn message(message: &Value, transcript: &mut Transcript) {
    let content = &message["content"];
    match message["role"].str() {
        "system" => transcript.system(&content_text(content)),
        "developer" => transcript.developer(&content_text(content)),
        "user" | "human" => user(content, transcript),
        "assistant" | "ai" => assistant(message, transcript),
        "tool" | "function" => {
            let shown = content_text(content);
            let output = Output::unwrapped(shown.clone());
            transcript.result_shown(&message["tool_call_id"], output, &shown);
        }
        "" => responses::item(message, transcript),
        other => transcript.unknown(other),
    }
}

fn user(content: &Value, transcript: &mut Transcript) {
    let text = anthropic::user(content, transcript);
    match inline_result(&text) {
        Some(result) if transcript.awaits(&Value::Null) => {
            transcript.result(&Value::Null, Output::unwrapped(result.to_owned()));
        }
        _ => transcript.user(&text),
    }
}

/// A model without tool calling gets its results as the user's words, marked as results.
fn inline_result(text: &str) -> Option<&str> {
    match text.split_once('\n')? {
        ("OBSERVATION:", result) => Some(result),
        ("<tool_response>", _) => between(text, "<tool_response>\n", "</tool_response>"),
        (first, result) => first.starts_with("EXECUTION RESULT of [").then_some(result),
    }
}

fn assistant(message: &Value, transcript: &mut Transcript) {
    transcript.begin_message(&message["content"]);
    transcript.prose(
        message
            .first_of(&["reasoning_content", "reasoning", "thinking"])
            .str(),
    );
    let (content, calls) = (&message["content"], message["tool_calls"].list());
    let is_text = content.is_string() || content.list().iter().all(|block| block["type"] == "text");
    if is_text && calls.is_empty() {
        say_or_call(&content_text(content), transcript);
    } else {
        anthropic::assistant(content, transcript);
    }
    transcript.say(message["refusal"].str());
    for call in calls
        .iter()
        .chain(message.get("function_call").filter(|call| call.is_object()))
    {
        let function = ["function", "custom"]
            .iter()
            .find_map(|key| call.get(key))
            .unwrap_or(call);
        let arguments = function.first_of(&["arguments", "input", "args"]);
        transcript.call(&call["id"], function["name"].str(), arguments);
    }
}

/// Follows an agent's text, which may have calls written into it.
pub fn say_or_call(text: &str, transcript: &mut Transcript) {
    let (prose, calls) = inline_calls(text);
    transcript.say(&prose);
    for (tool, arguments) in calls {
        transcript.call(&Value::Null, tool, &arguments);
    }
}
