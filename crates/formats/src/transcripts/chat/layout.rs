//! Where data sets keep their messages, and what they call a message's parts.

use super::blocks::respelled;
use crate::json::{Json, embedded};
use serde_json::{Value, json};
use std::borrow::Cow;

const LISTS: [&str; 7] = [
    "messages",
    "traj",
    "conversations",
    "conversation",
    "trajectory",
    "history",
    "contents",
];
const OTHER_CONTENT_KEYS: [&str; 4] = ["value", "text", "system_prompt", "parts"];

/// An object's messages, each with a `role` and a `content`. Empty if it holds none.
pub fn messages(object: &Value) -> Cow<'_, [Value]> {
    let whole = LISTS.iter().find_map(|key| list(&object[key]));
    in_our_words(
        whole
            .or_else(|| prompt_and_completion(object))
            .unwrap_or_default(),
    )
}

/// Data sets often keep a list as JSON text.
fn list(value: &Value) -> Option<Cow<'_, [Value]>> {
    let list = match embedded(value) {
        Cow::Owned(Value::Array(list)) => Cow::Owned(list),
        _ => Cow::Borrowed(value.list()),
    };
    let is_message = |it: &Value| speaker(it).is_some() || it.has("call_id");
    list.iter().any(is_message).then_some(list)
}

/// One of the two may be bare text, and both in a rollout, which has a reward.
fn prompt_and_completion(object: &Value) -> Option<Cow<'_, [Value]>> {
    let (prompt, completion) = (list(&object["prompt"]), list(&object["completion"]));
    (prompt.is_some() || completion.is_some() || object.has("reward")).then_some(())?;
    let or_text = |list: Option<Cow<[Value]>>, key: &str, role: &str| match list {
        Some(list) => list.into_owned(),
        None => Vec::from_iter(
            object[key]
                .as_str()
                .map(|text| json!({"role": role, "content": text})),
        ),
    };
    let mut messages = or_text(prompt, "prompt", "user");
    messages.extend(or_text(completion, "completion", "assistant"));
    Some(messages.into())
}

/// Copies the messages only if one has to be reworded.
pub fn in_our_words(mut messages: Cow<'_, [Value]>) -> Cow<'_, [Value]> {
    for index in 0..messages.len() {
        let message = &messages[index];
        let Some(stated) = speaker(message) else {
            continue;
        };
        let role = role(stated).filter(|role| message["role"] != *role);
        let holder = OTHER_CONTENT_KEYS
            .into_iter()
            .find(|key| message["content"].is_null() && !message[key].is_null());
        if let Some(role) = role {
            messages.to_mut()[index]["role"] = role.into();
        }
        if let Some(key) = holder {
            let message = &mut messages.to_mut()[index];
            message["content"] = message[key].take();
        }
        for place in 0..messages[index]["content"].list().len() {
            if let Some(block) = respelled(&messages[index]["content"][place]) {
                messages.to_mut()[index]["content"][place] = block;
            }
        }
    }
    messages
}

/// LangChain calls the speaker a message's `type`.
fn speaker(message: &Value) -> Option<&str> {
    let is_speaker = |kind: &&str| matches!(*kind, "system" | "human" | "ai" | "tool");
    let stated = message.first_of(&["role", "from"]).as_str();
    stated.or_else(|| message["type"].as_str().filter(is_speaker))
}

fn role(stated: &str) -> Option<&'static str> {
    Some(match stated.to_ascii_lowercase().as_str() {
        "system" => "system",
        "user" | "human" => "user",
        "assistant" | "ai" | "gpt" | "model" | "bot" | "agent" => "assistant",
        "function_call" | "tool_call" => "tool_call",
        "tool" | "function" | "observation" | "environment" | "ipython" | "tool_response"
        | "tool_result" | "toolresult" | "function_response" => "tool",
        _ => return None,
    })
}
