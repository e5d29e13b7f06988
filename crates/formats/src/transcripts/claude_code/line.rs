//! What is kept of a line until its run has ended.

use super::saved_output;
use crate::json::Json;
use crate::transcripts::common::content_text;
use serde_json::Value;

/// The model of a message that the program wrote in the agent's name, such as an API error.
pub const NO_MODEL: &str = "<synthetic>";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The user's words, or results.
    User,
    /// Typed while the agent was working, and perhaps recorded again when the agent got it.
    Enqueued,
    /// Instructions that the program gave in the user's name.
    Injected,
    Agent,
    /// A summary of a full context, or an error.
    Harness,
    Other,
}

#[derive(PartialEq, Eq)]
pub enum Parent {
    /// The line opens a conversation.
    None,
    Unstated,
    Line(String),
}

pub struct Line {
    pub kind: Kind,
    pub uuid: Option<String>,
    pub parent: Parent,
    pub is_sub_agent: bool,
    /// One message of the agent's may take several lines.
    pub message_id: Option<String>,
    pub content: Value,
    /// The program's own record of a result, where the message holds only a preview.
    pub long_output: Option<Value>,
}

pub fn type_of(event: &Value) -> &str {
    event["type"]
        .as_str()
        .unwrap_or(event["message"]["role"].str())
}

pub fn is_sub_agent(event: &Value) -> bool {
    event["isSidechain"] == true || event["parent_tool_use_id"].is_string()
}

impl Line {
    pub fn of(mut event: Value) -> Self {
        const MESSAGE: &str = "/message/content";
        let is = |key: &str| event[key] == true;
        let (kind, place) = match type_of(&event) {
            "assistant" if event["message"]["model"] == NO_MODEL => (Kind::Harness, MESSAGE),
            "assistant" => (Kind::Agent, MESSAGE),
            "user" if is("isCompactSummary") => (Kind::Harness, MESSAGE),
            "user" if is("isMeta") || is("isSynthetic") => (Kind::Injected, MESSAGE),
            "user" => (Kind::User, MESSAGE),
            "attachment" if event["attachment"]["type"] == "queued_command" => {
                let is_typed = matches!(event["attachment"]["commandMode"].str(), "" | "prompt");
                (
                    if is_typed { Kind::User } else { Kind::Harness },
                    "/attachment/prompt",
                )
            }
            "queue-operation" if event["operation"] == "enqueue" => (Kind::Enqueued, "/content"),
            _ => (Kind::Other, MESSAGE),
        };
        let content = event
            .pointer_mut(place)
            .map(Value::take)
            .unwrap_or_default();
        let has_preview = saved_output::is_preview(&content[0]["content"]);
        // Compaction cuts the chain, and names the line before it apart.
        let parent = event.first_of(&["parentUuid", "logicalParentUuid"]).id();
        Self {
            kind,
            uuid: event["uuid"].id(),
            parent: match parent {
                Some(uuid) => Parent::Line(uuid),
                None if kind == Kind::User && event.has("parentUuid") => Parent::None,
                None => Parent::Unstated,
            },
            is_sub_agent: is_sub_agent(&event),
            message_id: event["message"]["id"].id(),
            long_output: has_preview.then(|| {
                event
                    .first_of(&["toolUseResult", "tool_use_result"])
                    .clone()
            }),
            content,
        }
    }

    /// Whether it holds words to the agent, and no result.
    pub fn is_prompt(&self) -> bool {
        let is_result = |block: &Value| block["type"] == "tool_result";
        !matches!(self.kind, Kind::Agent | Kind::Other)
            && !self.content.list().iter().any(is_result)
    }

    pub fn text(&self) -> String {
        content_text(&self.content)
    }
}
