//! One line of the results of OpenAI's or Anthropic's batch API: a judge's reply, or why it gave none.

use super::reply::parse_verdict_reply;
use super::run::judge_setup;
use super::verdict::unreadable;
use crate::json::Json;
use groundsheet_verifier::{Verdict, clip};
use serde_json::Value;

/// How the APIs say that a model finished by itself.
const FINISHED: [&str; 6] = [
    "stop",
    "tool_calls",
    "end_turn",
    "stop_sequence",
    "tool_use",
    "completed",
];

pub fn verdict(line: &Value) -> Verdict {
    let body = line["response"]
        .get("body")
        .unwrap_or(&line["result"]["message"]);
    let verdict = match (failure(line, body), body["choices"].list()) {
        (Some(cause), _) => unreadable(clip(&format!("the request failed: {cause}"), 200)),
        (_, []) => reply(body, body.first_of(&["stop_reason", "status"])),
        (_, [only]) => choice(only),
        (_, several) => Verdict {
            samples: several.iter().map(choice).collect(),
            ..Verdict::default()
        },
    };
    Verdict {
        session_id: line["custom_id"].text(),
        setup: judge_setup(body),
        ..verdict
    }
}

fn failure(line: &Value, body: &Value) -> Option<String> {
    let result = &line["result"];
    let errors = [
        &line["error"],
        &body["error"],
        &result["error"]["error"],
        &result["error"],
    ];
    let error = errors.into_iter().find(|error| !error.is_null());
    let error = error.map(|error| error.get("message").unwrap_or(error).text());
    let status = line["response"]["status_code"]
        .integer()
        .filter(|code| *code != 200);
    let ended = result["type"].id().filter(|kind| kind != "succeeded");
    error
        .or(status.map(|code| format!("status {code}")))
        .or(ended)
}

fn choice(choice: &Value) -> Verdict {
    reply(&choice["message"], &choice["finish_reason"])
}

fn reply(message: &Value, ending: &Value) -> Verdict {
    if ending
        .as_str()
        .is_some_and(|ending| !FINISHED.contains(&ending))
    {
        return unreadable(format!(
            "the reply did not finish: {}",
            clip(ending.str(), 40)
        ));
    }
    parse_verdict_reply(&text(message))
}

/// What the model said, or gave to a tool. Its thinking is left out.
fn text(part: &Value) -> String {
    match (part, part["type"].str()) {
        (Value::Array(parts), _) => Vec::from_iter(parts.iter().map(text)).join("\n"),
        (Value::Object(_), "text" | "output_text") => part["text"].text(),
        (Value::Object(_), "tool_use") => part["input"].text(),
        (Value::Object(_), "function" | "function_call") => {
            part.get("function").unwrap_or(part)["arguments"].text()
        }
        (Value::Object(_), "" | "message") => {
            let said = ["content", "output", "tool_calls"].map(|key| text(&part[key]));
            said.join("\n")
        }
        _ => part.str().to_owned(),
    }
}
