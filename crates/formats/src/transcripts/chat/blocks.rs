//! The content blocks of other APIs and data sets, put in Anthropic's spelling.

use crate::json::{Json, embedded};
use serde_json::{Value, json};

/// `None` for a block that needs no other spelling.
pub fn respelled(block: &Value) -> Option<Value> {
    let value = &block["value"];
    match block["type"].str() {
        // LLaMA-Factory
        "text" if !value.is_null() => Some(words("text", value)),
        "reasoning" if !value.is_null() => Some(words("thinking", value)),
        "tool_call" if !value.is_null() => Some(call(&embedded(value))),
        // LangChain, Vercel's AI SDK and Pi
        "tool_call" | "tool-call" | "toolCall" => Some(call(block)),
        "tool-result" => Some(result(block)),
        "" => untyped(block),
        _ => None,
    }
}

/// Gemini and Bedrock tell a block's kind by its key.
fn untyped(block: &Value) -> Option<Value> {
    let under = |keys: &[&str]| Some(block.first_of(keys)).filter(|it| it.is_object());
    let thinking = match block["thought"] == true {
        true => &block["text"],
        false => &block["reasoningContent"]["reasoningText"]["text"],
    };
    (under(&["functionCall", "function_call", "toolUse"]).map(call))
        .or_else(|| under(&["functionResponse", "function_response", "toolResult"]).map(result))
        .or_else(|| thinking.is_string().then(|| words("thinking", thinking)))
        .or_else(|| {
            block["text"]
                .is_string()
                .then(|| words("text", &block["text"]))
        })
}

fn words(kind: &str, text: &Value) -> Value {
    json!({"type": kind, kind: text})
}

fn id(block: &Value) -> &Value {
    block.first_of(&["toolCallId", "toolUseId", "id"])
}

/// One too broken to name its tool still takes its result.
fn call(call: &Value) -> Value {
    let (name, input) = match call.first_of(&["name", "toolName"]).as_str() {
        Some(name) => (name, call.first_of(&["arguments", "args", "input"])),
        None => ("tool_call", call),
    };
    json!({"type": "tool_use", "id": id(call), "name": name, "input": input})
}

fn result(result: &Value) -> Value {
    let returned = result.first_of(&["output", "result", "response", "content"]);
    // What a tool returned may be wrapped, as in `{"type": "text", "value": …}` or `{"output": …}`.
    let own_keys = returned
        .as_object()
        .map_or(0, |it| it.len() - usize::from(it.contains_key("type")));
    let content = match returned.first_of(&["value", "output", "result", "content"]) {
        inner if own_keys == 1 && !inner.is_null() => inner,
        _ => returned,
    };
    let name = result.first_of(&["name", "toolName"]);
    json!({"type": "tool_result", "tool_use_id": id(result), "name": name, "content": content})
}
