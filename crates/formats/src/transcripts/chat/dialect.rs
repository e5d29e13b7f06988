//! Which harness wrote a list of messages. Where a result is bare text in the user's turn, only
//! the whole list can tell it from a person's words.

use super::message::{Next, message_before, split_thinking};
use super::written_calls::last_fence;
use crate::json::Json;
use crate::transcripts::common::{Output, Transcript, content_text};
use crate::transcripts::mini_swe_agent;
use crate::transcripts::terminus::{self, Terminal};
use serde_json::Value;

/// `row` is the object that holds the messages.
pub fn follow(messages: &[Value], row: &Value, transcript: &mut Transcript) {
    if row.has("trajectory_format") || mini_swe_agent::wrote(messages) {
        return mini_swe_agent::follow(messages, transcript);
    }
    let in_text = !messages.iter().any(holds_a_call);
    if in_text && said_by("assistant", messages).any(|text| types_keys(&text)) {
        return follow_terminus(messages, transcript);
    }
    if in_text && is_swe_agent(messages, row) {
        return follow_swe_agent(messages, transcript);
    }
    for (index, message) in messages.iter().enumerate() {
        let next = messages.get(index + 1).map_or(Next::End, Next::Message);
        message_before(message, next, in_text, transcript);
    }
}

fn holds_a_call(message: &Value) -> bool {
    let is_call = |block: &Value| block["type"] == "tool_use";
    matches!(message["role"].str(), "tool_call")
        || message["function_call"].is_object()
        || !message["tool_calls"].list().is_empty()
        || message["content"].list().iter().any(is_call)
}

fn said_by<'a>(role: &'a str, messages: &'a [Value]) -> impl Iterator<Item = String> {
    let own = messages
        .iter()
        .filter(move |message| message["role"] == role);
    own.map(|message| content_text(&message["content"]))
}

/// Whether a message is the environment's turn, or the user's in its place.
fn replies(message: &Value) -> bool {
    matches!(message["role"].str(), "user" | "tool")
}

fn types_keys(text: &str) -> bool {
    let turn = || terminus::Turn::of(split_thinking(text).1, &[]);
    text.contains("keystrokes") && turn().is_some_and(|turn| turn.keystrokes.is_some())
}

fn follow_terminus(messages: &[Value], transcript: &mut Transcript) {
    let (mut terminal, mut messages) = (Terminal::default(), messages.iter().peekable());
    while let Some(message) = messages.next() {
        let text = content_text(&message["content"]);
        let (thinking, response) = split_thinking(&text);
        let turn = (message["role"] == "assistant").then(|| terminus::Turn::of(response, &[]));
        match turn {
            Some(turn) => {
                transcript.begin_message(&Value::Null);
                transcript.prose(message["reasoning_content"].str());
                transcript.prose(thinking);
                let screen = messages.next_if(|next| replies(next));
                let screen = screen.map(|screen| content_text(&screen["content"]));
                if let Some(turn) = turn {
                    terminal.follow(turn, Vec::from_iter(screen), transcript);
                } else {
                    transcript.say(response);
                    terminal.wait(&screen.unwrap_or_default(), transcript);
                }
            }
            None if message["role"] == "user" && transcript.session.objective.is_empty() => {
                let (instructions, task) = terminus::split_prompt(&text);
                transcript.system(instructions);
                transcript.user(task);
            }
            None => super::message(message, transcript),
        }
    }
}

/// A person is shown code in fences too, so the row or a shell's prompt must say that this is a run.
fn is_swe_agent(messages: &[Value], row: &Value) -> bool {
    let shows_prompt = || said_by("user", messages).any(|text| text.trim_end().ends_with("bash-$"));
    let mostly_commands = || {
        let ends_in_one =
            |text: &String| text.trim_end().ends_with("```") && !text.contains("<function=");
        let (commands, others): (Vec<_>, Vec<_>) =
            said_by("assistant", messages).partition(ends_in_one);
        commands.len() >= others.len().max(1)
    };
    (row.has("instance_id") || row.has("trajectory") || shows_prompt()) && mostly_commands()
}

fn follow_swe_agent(messages: &[Value], transcript: &mut Transcript) {
    let mut messages = messages
        .iter()
        .filter(|it| it["is_demo"] != true)
        .peekable();
    while let Some(message) = messages.next() {
        let text = content_text(&message["content"]);
        let fence = (message["role"] == "assistant").then(|| last_fence(&text));
        let Some(fence) = fence.flatten() else {
            super::message(message, transcript);
            continue;
        };
        transcript.begin_message(&Value::Null);
        transcript.say(&fence.prose);
        transcript.typed(&Value::Null, fence.code.to_owned());
        if let Some(reply) = messages.next_if(|next| replies(next)) {
            let output = Output::phrased(content_text(&reply["content"]));
            transcript.result(&Value::Null, output);
        }
    }
}
