//! mini-swe-agent: chat messages, whose command may be a fence and whose result the user's turn.

use super::chat;
use super::common::{Output, Transcript, between, content_text};
use crate::json::Json;
use serde_json::Value;

/// What may enclose a command, newest first.
const FENCES: [(&str, &str); 3] = [
    ("```mswea_bash_command", "\n```"),
    ("<mswea_bash_command>", "</mswea_bash_command>"),
    ("```bash", "\n```"),
];
/// The end of the word that the agent prints to submit. What follows it comes back bare.
const SUBMIT_MARK: &str = "_FINAL_OUTPUT";

pub fn wrote(messages: &[Value]) -> bool {
    messages
        .iter()
        .any(|message| message["role"] == "user" && is_observation(message))
        || messages
            .iter()
            .any(|message| message["extra"].has("raw_output"))
}

fn is_observation(message: &Value) -> bool {
    let content = &message["content"];
    let text = content
        .as_str()
        .unwrap_or(content[0]["text"].str())
        .trim_start();
    message["extra"].has("raw_output")
        || text.starts_with("<returncode>")
        || text.starts_with("<exception>")
}

pub fn follow(messages: &[Value], transcript: &mut Transcript) {
    transcript.meta("agent", &"mini-swe-agent".into());
    let mut fenced_last = false;
    for (index, message) in messages.iter().enumerate() {
        let (extra, steps) = (&message["extra"], transcript.session.steps.len());
        let is_fenced = message["role"] == "assistant" && message["tool_calls"].list().is_empty();
        match message["role"].str() {
            "exit" => transcript.submit(&extra["submission"]),
            _ if is_fenced => fenced(message, messages.get(index + 1), transcript),
            _ if extra.has("raw_output") => {
                let output =
                    Output::plain(extra["raw_output"].text()).with_code(&extra["returncode"]);
                let id = message.first_of(&["tool_call_id", "call_id"]);
                let shown = content_text(message.first_of(&["content", "output"]));
                transcript.result_shown(
                    id,
                    output.with_remark(extra["exception_info"].str()),
                    &shown,
                );
            }
            "user" if fenced_last => observation(content_text(&message["content"]), transcript),
            // A whole response of the Responses API.
            "" if message["object"] == "response" => {
                message["output"]
                    .list()
                    .iter()
                    .for_each(|item| chat::message(item, transcript));
            }
            _ => chat::message(message, transcript),
        }
        fenced_last = is_fenced && transcript.session.steps.len() > steps;
    }
}

fn fenced(message: &Value, next: Option<&Value>, transcript: &mut Transcript) {
    transcript.prose(message["reasoning_content"].str());
    let text = content_text(&message["content"]);
    let was_run = next.is_some_and(is_observation);
    if !say_or_type(&text, was_run, transcript) {
        // A fence of the user's own configuration.
        for action in message["extra"]["actions"].list() {
            transcript.typed(&Value::Null, action["command"].text());
        }
    }
}

/// Follows the agent's text, and says whether it held a command. The harness runs a message's command
/// only if it has exactly one.
pub fn say_or_type(text: &str, was_run: bool, transcript: &mut Transcript) -> bool {
    let found = FENCES
        .iter()
        .find_map(|&fence| Some((split(text, fence)?, fence)));
    let found = found.filter(|((_, _, after), fence)| was_run || split(after, *fence).is_none());
    let Some(((before, command, after), _)) = found else {
        transcript.say(text);
        return false;
    };
    transcript.say(before);
    transcript.say(after);
    transcript.typed(&Value::Null, command.trim().to_owned());
    true
}

/// The text before, inside and after the first such fence.
fn split<'a>(text: &'a str, (open, close): (&str, &str)) -> Option<(&'a str, &'a str, &'a str)> {
    let (before, rest) = text.split_once(open)?;
    let (inside, after) = rest.split_once(close)?;
    Some((before, inside, after))
}

pub fn observation(text: String, transcript: &mut Transcript) {
    let steps = &transcript.session.steps;
    let submitted = steps
        .last()
        .is_some_and(|step| step.command.contains(SUBMIT_MARK));
    let unwrapped = Output::unwrapped(text.clone());
    let output = if unwrapped.exit_code.is_some() {
        unwrapped
    } else if submitted {
        transcript.submit(&text.as_str().into());
        unwrapped
    } else if let Some((_, notice)) = text.split_once("</command>") {
        // A notice of a timeout, which quotes the command.
        let partial = between(notice, "<output>\n", "</output>").unwrap_or_default();
        Output::plain(partial.to_owned())
            .with_remark(notice.lines().next().unwrap_or_default().trim())
    } else {
        Output::default().with_remark(&text)
    };
    transcript.result_shown(&Value::Null, output, &text);
}
