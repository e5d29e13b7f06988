//! One message, of OpenAI's or Anthropic's, or one Responses item.

use super::written_results::{Reply, announced_by};
use super::{tau, written_calls, written_results};
use crate::json::{Json, embedded};
use crate::transcripts::common::{Output, Transcript, content_text};
use crate::transcripts::{anthropic, responses};
use serde_json::Value;
use std::collections::HashSet;

/// What follows a message.
#[derive(Clone, Copy)]
pub enum Next<'a> {
    Message(&'a Value),
    End,
    /// The reader cannot look ahead.
    Unknown,
}

impl Next<'_> {
    fn reply(self) -> Reply {
        match self {
            Self::Message(next) => announced_by(next),
            Self::End => Reply::Unmarked,
            Self::Unknown => Reply::Unexpected,
        }
    }

    /// Whether several calls are waiting, and no later message will answer one.
    fn ends_results(self, transcript: &Transcript) -> bool {
        transcript.calls_waiting() > 1 && matches!(self.reply(), Reply::Unmarked)
    }
}

pub fn message(message: &Value, transcript: &mut Transcript) {
    message_before(message, Next::Unknown, false, transcript);
}

/// In a log whose calls are all `in_text`, some show themselves only by the result that comes `next`.
pub fn message_before(message: &Value, next: Next, in_text: bool, transcript: &mut Transcript) {
    let content = &message["content"];
    if content.is_null() && message.has("role") {
        transcript.unread(message.first_of(&["parts", "message", "output", "result", "body"]));
    }
    match message["role"].str() {
        "system" => transcript.system(&content_text(content)),
        "developer" => transcript.developer(&content_text(content)),
        "user" => user(message, next, transcript),
        "assistant" if in_text => assistant(message, next, transcript),
        "assistant" => assistant(message, Next::Unknown, transcript),
        "tool_call" => call_as_content(content, transcript),
        "tool" if message.has("tool_messages") => {
            let results = message["tool_messages"].list().iter();
            results.for_each(|result| tool(result, Next::Unknown, transcript));
        }
        "tool" | "function" => tool(message, next, transcript),
        "" if message.has("from") => transcript.unknown(message["from"].str()),
        "" => responses::item(message, transcript),
        other => transcript.unknown(other),
    }
}

fn user(message: &Value, next: Next, transcript: &mut Transcript) {
    let text = anthropic::user(&message["content"], transcript);
    if !written_results::follow_user(&text, next.ends_results(transcript), transcript) {
        if transcript.calls_waiting() > 0 && !text.trim().is_empty() {
            transcript.words_in_place_of_a_result();
        }
        transcript.user(&text);
    }
    tau::note_calls_of_user(message, transcript);
}

fn tool(message: &Value, next: Next, transcript: &mut Transcript) {
    let shown = content_text(&message["content"]);
    if message["requestor"] == "user" {
        return transcript.note(&format!("The user's tool returned: {shown}"));
    }
    if message["content"]
        .list()
        .iter()
        .any(|block| block["type"] == "tool_result")
    {
        return user(message, next, transcript);
    }
    // tau2 gives a result the id of its call. Elsewhere `id` is the message's own.
    let id = match &message["tool_call_id"] {
        Value::Null if transcript.awaits(&message["id"]) => &message["id"],
        Value::Null => message.first_of(&["call_id", "toolCallId"]),
        id => id,
    };
    let name = message.first_of(&["name", "function"]).str();
    let is_last = name.is_empty() && id.id().is_none() && next.ends_results(transcript);
    if !id.is_string() && written_results::follow_tool(&shown, is_last, transcript) {
        return;
    }
    let error = message["error"]["message"].str();
    let output = Output::unwrapped(shown.clone()).with_remark(error);
    let step = transcript.awaited_by(id, name);
    transcript.result_of(step, output, error.is_empty().then_some(&shown));
}

fn assistant(message: &Value, next: Next, transcript: &mut Transcript) {
    let content = &message["content"];
    transcript.begin_message(content);
    transcript.prose(
        message
            .first_of(&["reasoning_content", "reasoning", "thinking"])
            .str(),
    );
    let calls = embedded(message.first_of(&["tool_calls", "function_calls"]));
    let calls = Vec::from_iter(
        calls
            .list()
            .iter()
            .chain([&message["function_call"]])
            .map(embedded),
    );
    let has_calls = calls.iter().any(|call| call.is_object());
    let is_text = |block: &Value| block["type"] == "text";
    if content.list().iter().all(is_text) && !has_calls {
        written_calls::follow(&content_text(content), &next.reply(), transcript);
    } else {
        anthropic::assistant(content, transcript);
    }
    transcript.say(message["refusal"].str());
    // LangChain lists again the calls that are blocks of the content.
    let blocks = content.list().iter().filter(|it| it["type"] == "tool_use");
    let made = HashSet::<String>::from_iter(blocks.filter_map(|it| it["id"].id()));
    for call in calls.iter().filter(|call| !call.is_null()) {
        match call.is_object() {
            true if made.contains(call["id"].str()) => {}
            true => written_calls::call(call, transcript),
            false => transcript.unread(call),
        }
    }
}

/// ShareGPT gives a call, or a list of them, a message of its own.
fn call_as_content(content: &Value, transcript: &mut Transcript) {
    let (thinking, rest) = split_thinking(content.str());
    transcript.prose(thinking);
    let rest = Value::from(rest.trim());
    match &*embedded(if content.is_string() { &rest } else { content }) {
        Value::Array(calls) => calls
            .iter()
            .for_each(|it| written_calls::call(it, transcript)),
        Value::String(text) if text.contains("<tool_call>") || text.contains("<function=") => {
            say_or_call(text, true, transcript)
        }
        call => written_calls::call(call, transcript),
    }
}

/// Follows an agent's text, which may have calls written into it.
pub fn say_or_call(text: &str, has_result: bool, transcript: &mut Transcript) {
    let reply = if has_result {
        Reply::Unmarked
    } else {
        Reply::Unexpected
    };
    written_calls::follow(text, &reply, transcript);
}

/// The thinking that opens a message, and the rest. A call in the thinking was never run.
pub fn split_thinking(text: &str) -> (&str, &str) {
    let opened = text.trim_start().strip_prefix("<think>");
    opened
        .and_then(|rest| rest.split_once("</think>"))
        .unwrap_or(("", text))
}
