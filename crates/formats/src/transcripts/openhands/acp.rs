//! The calls of another agent, such as Claude Code, that OpenHands runs over the Agent Client Protocol.

use crate::json::Json;
use crate::transcripts::common::{Output, Transcript, append, content_text};
use groundsheet_verifier::ToolKind;
use serde_json::{Value, json};
use std::collections::HashMap;

/// A call has an event for each change of its state, and its arguments may be late.
#[derive(Default)]
pub struct Calls {
    latest: Vec<Value>,
    indexes: HashMap<String, usize>,
}

impl Calls {
    pub fn update(&mut self, event: &Value) {
        let index = *self
            .indexes
            .entry(event["tool_call_id"].text())
            .or_insert(self.latest.len());
        let Some(call) = self.latest.get_mut(index) else {
            return self.latest.push(event.clone());
        };
        let members = event.as_object().into_iter().flatten();
        for (key, value) in members.filter(|(_, value)| !value.is_null()) {
            call[key] = value.clone();
        }
    }

    /// Makes a step of each call so far.
    pub fn flush(&mut self, transcript: &mut Transcript) {
        self.indexes.clear();
        self.latest
            .drain(..)
            .for_each(|call| follow(&call, transcript));
    }
}

fn follow(call: &Value, transcript: &mut Transcript) {
    let (id, title, input) = (
        &call["tool_call_id"],
        call["title"].str(),
        &call["raw_input"],
    );
    let arguments = match (call["tool_kind"].str(), input) {
        ("execute", _) if !input.is_string() && input.first_of(&["command", "cmd"]).is_null() => {
            json!({"command": title})
        }
        ("edit", Value::Null) => json!({"title": title, "edits": call["content"]}),
        (_, Value::Null) => json!({"title": title}),
        _ => input.clone(),
    };
    let (tool, kind) = match call["tool_kind"].str() {
        "" | "other" => (title.split_whitespace().next().unwrap_or("other"), None),
        tool @ ("delete" | "move") => (tool, Some(ToolKind::Edit)),
        // Claude Code's and Gemini's fetch tools answer with a model's summary.
        tool @ "fetch" => (tool, Some(ToolKind::Model)),
        tool @ "think" if input.has("prompt") => (tool, Some(ToolKind::Model)),
        tool @ "switch_mode" => (tool, Some(ToolKind::Notes)),
        tool => (tool, None),
    };
    transcript.call_of_kind(id, tool, &arguments, kind);
    if !call["raw_output"].is_null()
        || !call["content"].list().is_empty()
        || call["status"] == "completed"
    {
        transcript.result(id, output(call));
    }
}

fn output(call: &Value) -> Output {
    let raw = &call["raw_output"];
    let mut text = content_text(raw.first_of(&["aggregated_output", "formatted_output", "output"]));
    if text.is_empty() && raw.has("stdout") {
        append(&mut text, "\n", raw["stdout"].str());
        append(&mut text, "\n", raw["stderr"].str());
    } else if text.is_empty() {
        text = content_text(raw);
    }
    if text.is_empty() {
        // A `diff` block only replays the edit.
        for block in call["content"]
            .list()
            .iter()
            .filter(|block| block["type"] != "diff")
        {
            append(
                &mut text,
                "\n",
                block.get("content").unwrap_or(block)["text"].str(),
            );
        }
    }
    let output = Output::phrased(text).with_code(raw.first_of(&["exit_code", "exitCode"]));
    let has_failed = call["is_error"] == true || call["status"] == "failed";
    match output.exit_code {
        None if has_failed => output.with_remark("The call failed."),
        _ => output,
    }
}
