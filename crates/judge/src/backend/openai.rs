//! OpenAI's chat completions, and the many servers that speak them.

use super::{Ending, Reply, Request, Structure, content, text, tokens};
use serde_json::{Value, json};

pub(super) fn body(request: &Request) -> Value {
    let mut body = json!({"model": request.settings.model, "messages": request.messages()});
    let limit = match request.dialect.max_completion_tokens {
        true => "max_completion_tokens",
        false => "max_tokens",
    };
    body[limit] = json!(request.settings.reply_limit());
    request.add_sampling(&mut body);
    match request.dialect.structure {
        Structure::Schema => {
            let schema = json!({"name": "verdict", "strict": true, "schema": request.schema});
            body["response_format"] = json!({"type": "json_schema", "json_schema": schema});
        }
        Structure::Json => body["response_format"] = json!({"type": "json_object"}),
        Structure::PromptOnly => {}
    }
    body
}

pub(super) fn reply(body: &Value) -> Option<Reply> {
    let choice = body["choices"].get(0)?;
    let refusal = text(&choice["message"]["refusal"]);
    let ending = match choice["finish_reason"].as_str() {
        _ if !refusal.is_empty() => Ending::Refused(refusal),
        Some("content_filter") => Ending::Refused("content filter".to_owned()),
        Some("length") => Ending::CutOff,
        Some("model_length") => Ending::OutOfContext,
        Some(reason @ ("error" | "abort" | "insufficient_system_resource")) => {
            Ending::Failed(reason.to_owned())
        }
        Some("stop" | "eos") | None => Ending::Complete,
        Some(other) => Ending::Other(other.to_owned()),
    };
    let usage = &body["usage"];
    Some(Reply {
        text: content(&choice["message"]["content"]),
        ending,
        tokens: tokens(&usage["prompt_tokens"], &usage["completion_tokens"]),
        model: text(&body["model"]),
        is_from_ollama: body["system_fingerprint"] == "fp_ollama",
    })
}
