//! Anthropic's Messages API.

use super::{Ending, Reply, Request, Structure, content, text, tokens};
use serde_json::{Value, json};

pub(super) const VERSION: &str = "2023-06-01";

pub(super) fn body(request: &Request) -> Value {
    let mut body = json!({
        "model": request.settings.model,
        "max_tokens": request.settings.reply_limit(),
        "system": request.prompt.system,
        "messages": [{"role": "user", "content": request.prompt.user}],
    });
    request.add_sampling(&mut body);
    match request.dialect.structure {
        Structure::Schema => {
            let format = json!({"type": "json_schema", "schema": request.schema});
            body["output_config"] = json!({"format": format});
        }
        Structure::Json => {
            body["tools"] = json!([{
                "name": "verdict",
                "description": "Records your verdict on the session.",
                "input_schema": request.schema,
            }]);
            body["tool_choice"] = json!({"type": "tool", "name": "verdict"});
        }
        Structure::PromptOnly => {}
    }
    body
}

pub(super) fn reply(body: &Value) -> Option<Reply> {
    let blocks = body["content"].as_array()?;
    let answer = match blocks.iter().find(|block| block["type"] == "tool_use") {
        Some(call) => call["input"].to_string(),
        None => content(&body["content"]),
    };
    let ending = match body["stop_reason"].as_str() {
        Some("end_turn" | "tool_use" | "stop_sequence") | None => Ending::Complete,
        Some("max_tokens") => Ending::CutOff,
        Some("model_context_window_exceeded") => Ending::OutOfContext,
        Some("refusal") => Ending::Refused(text(&body["stop_details"]["explanation"])),
        Some(other) => Ending::Other(other.to_owned()),
    };
    let usage = &body["usage"];
    Some(Reply {
        text: answer,
        ending,
        tokens: tokens(&usage["input_tokens"], &usage["output_tokens"]),
        model: text(&body["model"]),
        is_from_ollama: false,
    })
}
