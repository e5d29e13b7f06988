//! Anthropic's content blocks, and those of the harnesses that follow them.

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
            "reasoning" if block["redacted"] == true => transcript.prose(block["summary"].str()),
            "reasoning" => transcript.prose(block.first_of(&["reasoning", "text"]).str()),
            "tool_use" | "server_tool_use" | "mcp_tool_use" => {
                let arguments = block.first_of(&["input", "arguments"]);
                transcript.call(&block["id"], block["name"].str(), arguments);
                // Inspect keeps the result of a provider's tool in the call.
                if block["result"].is_string() {
                    transcript.result(&block["id"], Output::plain(block["result"].text()));
                }
            }
            kind if kind.ends_with("tool_result") => result(block, transcript),
            kind if is_about_a_call(kind) => transcript.unknown(kind),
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
            kind if is_about_a_call(kind) => transcript.unknown(kind),
            _ => append(&mut text, "\n", &content_text(block)),
        }
    }
    text
}

fn is_about_a_call(kind: &str) -> bool {
    kind.contains("tool") || kind.contains("function")
}

fn result(block: &Value, transcript: &mut Transcript) {
    let id = block.first_of(&["tool_use_id", "toolUseID"]);
    if let Some(run) = block.get("run") {
        return transcript.result(id, amp_output(run));
    }
    let content = &block["content"];
    if content.is_null() {
        transcript.unread(block);
    }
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
                return transcript.result_shown(id, Output::default().with_remark(&text), &text);
            }
            text => Output::phrased(text),
        },
    };
    let by_model = block["type"] == "advisor_tool_result";
    let step = match id {
        Value::Null => transcript.awaited_by(id, block["name"].str()),
        id => transcript.awaited(id),
    };
    transcript.result_of(step, Output { by_model, ..output }, None);
}

/// Amp keeps what a tool returned in a record of its run.
fn amp_output(run: &Value) -> Output {
    let result = &run["result"];
    let text = match result.first_of(&["output", "content", "diff"]) {
        Value::Null => content_text(result),
        text => content_text(text),
    };
    let stopped = Some(run["status"].str()).filter(|status| *status != "done");
    let remark = run["error"]["message"].as_str().or(stopped);
    Output::plain(text)
        .with_code(&result["exitCode"])
        .with_remark(remark.unwrap_or_default())
}
