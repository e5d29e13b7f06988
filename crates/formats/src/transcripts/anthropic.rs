//! Anthropic's content blocks.

use super::common::{Output, Transcript, append, content_text};
use crate::json::Json;
use serde_json::Value;

/// How Claude Code starts a result that passes on the user's words, and the agent's own plan.
const FROM_THE_USER: [&str; 5] = [
    "The user doesn't want to ",
    "[Request interrupted by user",
    "User has answered your question",
    "Your questions have been answered",
    "User has approved",
];

pub fn assistant(content: &Value, transcript: &mut Transcript) {
    transcript.say(content.str());
    for block in content.list() {
        match block["type"].str() {
            "thinking" => transcript.prose(block["thinking"].str()),
            "redacted_thinking" => {}
            "tool_use" | "server_tool_use" | "mcp_tool_use" => {
                transcript.call(&block["id"], block["name"].str(), &block["input"]);
            }
            kind if kind.ends_with("tool_result") => result(block, transcript),
            _ => transcript.say(&content_text(block)),
        }
    }
}

/// Follows the results in a user's message, and returns the rest of its text.
pub fn user(content: &Value, transcript: &mut Transcript) -> String {
    let mut text = content.str().to_owned();
    for block in content.list() {
        match block["type"].str() {
            "tool_result" => result(block, transcript),
            _ => append(&mut text, "\n", &content_text(block)),
        }
    }
    text
}

fn result(block: &Value, transcript: &mut Transcript) {
    let content = &block["content"];
    let output = match content["stdout"].as_str() {
        // Code that ran on Anthropic's servers.
        Some(stdout) => {
            let mut text = stdout.to_owned();
            append(&mut text, "\n", content["stderr"].str());
            Output::plain(text).with_code(&content["return_code"])
        }
        None if block["type"] == "web_search_tool_result" => {
            let hit = |hit: &Value| format!("{} {}\n", hit["title"].str(), hit["url"].str());
            Output::plain(content.list().iter().map(hit).collect())
        }
        None => match content_text(content) {
            text if FROM_THE_USER.iter().any(|start| text.starts_with(start)) => {
                Output::default().with_remark(&text)
            }
            text => Output::phrased(text),
        },
    };
    let by_model = block["type"] == "advisor_tool_result";
    transcript.result(&block["tool_use_id"], Output { by_model, ..output });
}
