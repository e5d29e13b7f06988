//! What a server says is wrong. The APIs share no error codes, so faults are told by their words.

use crate::Backend;
use serde_json::Value;

pub(crate) const TOO_LONG: &[&str] = &[
    "context length",
    "context size",
    "context window",
    "context limit",
    "prompt is too long",
    "prompt too long",
    "input is too long",
    "request too large",
    "reduce the length",
    "maximum prompt length",
    "maximum input length",
    "string too long",
    "input tokens exceed",
    // Gemini.
    "maximum number of tokens allowed",
    // vLLM.
    "maximum model length",
    "too long and exceeds",
];
pub(crate) const NO_CREDIT: &[&str] = &[
    "insufficient quota",
    "credit balance",
    "spend limit",
    "usage limit",
];
pub(crate) const BAD_KEY_OR_MODEL: &[&str] = &[
    "api key",
    "model not found",
    "invalid model",
    "unknown model",
    "valid model id",
    "model does not exist",
    "does not support chat",
];
pub(crate) const FILTERED: &[&str] = &[
    "content filter",
    "content policy",
    "content management policy",
    "usage polic",
    "policy violation",
    "invalid prompt",
    "moderation",
    "flagged",
    "safety system",
    "prohibited content",
    "inappropriate content",
    "guardrail",
    "prompt injection",
];
/// A ban cites the same policies as a filter.
pub(crate) const BANNED: &[&str] = &["terminated", "suspended", "deactivated", "banned"];

/// The names under which a server may refuse our way of asking for the reply's shape.
pub(crate) fn structure_words(backend: Backend) -> &'static [&'static str] {
    match backend {
        Backend::Ollama => &["format", "schema"],
        Backend::OpenAi => &[
            "response format",
            "schema",
            "json object",
            "json mode",
            "structured output",
        ],
        Backend::Anthropic => &[
            "output config",
            "output format",
            "schema",
            "structured output",
            "tool",
        ],
    }
}

pub(crate) struct Complaint {
    /// In the server's words, so it may hold the key.
    pub(crate) message: String,
    /// The upstream status, where a gateway reports one.
    pub(crate) status: Option<u16>,
    /// The message and the codes, in lower case and with a space before each word.
    words: String,
}

impl Complaint {
    /// `text` is the whole body, for a server that sends no message in the usual place.
    pub(crate) fn new(error: &Value, text: &str) -> Self {
        let message = error.as_str().or(error["message"].as_str());
        let mut message = message.unwrap_or(text).to_owned();
        // OpenRouter says only "Provider returned error", and passes the cause on here. The rest of
        // its metadata repeats the transcript, which must not be read as the server's words.
        let metadata = &error["metadata"];
        match &metadata["raw"] {
            Value::Null => {}
            Value::String(raw) => message += &format!(": {raw}"),
            raw => message += &format!(": {raw}"),
        }
        let codes = [
            &error["code"],
            &error["type"],
            &error["param"],
            &metadata["error_type"],
        ];
        let texts = codes.into_iter().filter_map(Value::as_str);
        let words = texts
            .chain([message.as_str()])
            .flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric()))
            .filter(|word| !word.is_empty())
            .map(|word| format!(" {}", word.to_lowercase()));
        Self {
            words: words.collect(),
            status: error["code"].as_u64().and_then(|code| code.try_into().ok()),
            message,
        }
    }

    /// Whether one of the phrases starts at a word, as "format" does not in "information".
    pub(crate) fn says(&self, phrases: &[&str]) -> bool {
        let mut phrases = phrases.iter();
        phrases.any(|phrase| self.words.contains(&format!(" {phrase}")))
    }
}
