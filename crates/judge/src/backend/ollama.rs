//! Ollama's own chat API.

use super::{Ending, Reply, Request, Structure, text, tokens};
use serde_json::{Value, json};

pub(super) fn body(request: &Request) -> Value {
    let settings = request.settings;
    let mut body = json!({
        "model": settings.model,
        "messages": request.messages(),
        "stream": false,
        // Left on, these drop the start of a long prompt, instructions and all, and answer 200.
        "truncate": false,
        "shift": false,
        // The same `num_ctx` for every session, because a change reloads the model.
        "options": {"num_ctx": settings.context, "num_predict": settings.reply_limit()},
    });
    request.add_sampling(&mut body["options"]);
    match request.dialect.structure {
        Structure::Schema => body["format"] = request.schema.clone(),
        Structure::Json => body["format"] = json!("json"),
        Structure::PromptOnly => {}
    }
    body
}

pub(super) fn reply(body: &Value) -> Option<Reply> {
    let message = body.get("message").filter(|it| it.is_object())?;
    let ending = match body["done_reason"].as_str() {
        Some("length") => Ending::CutOff,
        _ if body["done"] == false => Ending::Other("not done".to_owned()),
        Some("stop") | None => Ending::Complete,
        Some(other) => Ending::Other(other.to_owned()),
    };
    Some(Reply {
        text: text(&message["content"]),
        ending,
        tokens: tokens(&body["prompt_eval_count"], &body["eval_count"]),
        model: text(&body["model"]),
        is_from_ollama: false,
    })
}
