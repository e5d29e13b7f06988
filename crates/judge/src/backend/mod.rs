//! The request and reply shapes of each API.

mod anthropic;
mod ollama;
mod openai;

use crate::{ApiKey, Prompt, Settings, Tokens};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Backend {
    Ollama,
    OpenAi,
    Anthropic,
}

/// How a request asks for the reply's shape, best first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Structure {
    #[default]
    Schema,
    /// The API's older way: JSON mode, or for Anthropic a forced tool call.
    Json,
    PromptOnly,
}

/// How one model departs from its API, as learnt from its refusals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dialect {
    pub(crate) no_temperature: bool,
    pub(crate) no_seed: bool,
    /// OpenAI's reasoning models insist on this name, and other servers ignore it in silence.
    pub(crate) max_completion_tokens: bool,
    pub(crate) structure: Structure,
}

pub(crate) struct Request<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) prompt: &'a Prompt<'a>,
    pub(crate) schema: &'a Value,
    pub(crate) dialect: Dialect,
    /// Counts from 0.
    pub(crate) sample: u32,
}

impl Request<'_> {
    pub(crate) fn temperature(&self) -> Option<f64> {
        let temperature = if self.sample == 0 { 0.0 } else { 0.7 };
        (!self.dialect.no_temperature).then_some(temperature)
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        let takes_one = !self.dialect.no_seed && self.settings.backend != Backend::Anthropic;
        takes_one.then(|| u64::from(self.settings.seed) + u64::from(self.sample))
    }

    pub(crate) fn body(&self) -> Value {
        match self.settings.backend {
            Backend::Ollama => ollama::body(self),
            Backend::OpenAi => openai::body(self),
            Backend::Anthropic => anthropic::body(self),
        }
    }

    fn messages(&self) -> Value {
        json!([
            {"role": "system", "content": self.prompt.system},
            {"role": "user", "content": self.prompt.user},
        ])
    }

    fn add_sampling(&self, object: &mut Value) {
        if let Some(temperature) = self.temperature() {
            object["temperature"] = json!(temperature);
        }
        if let Some(seed) = self.seed() {
            object["seed"] = json!(seed);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reply {
    /// The answer, without the thinking that the API sets apart.
    pub(crate) text: String,
    pub(crate) ending: Ending,
    pub(crate) tokens: Tokens,
    /// The model that the server says it ran.
    pub(crate) model: String,
    /// Whether it bears the mark of Ollama's OpenAI endpoint.
    pub(crate) is_from_ollama: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Complete,
    CutOff,
    OutOfContext,
    Refused(String),
    /// The server broke off, through no fault of the model.
    Failed(String),
    /// A stop reason that does not promise a whole answer.
    Other(String),
}

impl Backend {
    /// What follows the base URL that this API's own clients take.
    pub fn path(self) -> &'static str {
        match self {
            Self::Ollama => "/api/chat",
            Self::OpenAi => "/chat/completions",
            Self::Anthropic => "/v1/messages",
        }
    }

    /// The environment variable from which this API's own clients take the key.
    pub fn key_variable(self) -> &'static str {
        match self {
            Self::Ollama => "OLLAMA_API_KEY",
            Self::OpenAi => "OPENAI_API_KEY",
            Self::Anthropic => "ANTHROPIC_API_KEY",
        }
    }

    /// The provider's own server.
    pub fn own_host(self) -> &'static str {
        match self {
            Self::Ollama => "ollama.com",
            Self::OpenAi => "api.openai.com",
            Self::Anthropic => "api.anthropic.com",
        }
    }

    /// `is_azure` is for Azure's dated API, which takes a key in a header of its own.
    pub fn headers(self, key: Option<&ApiKey>, is_azure: bool) -> Vec<(&'static str, String)> {
        let mut headers = vec![("content-type", "application/json".to_owned())];
        let key = key.and_then(ApiKey::expose);
        // An Entra token, which is a JWT, goes as a bearer token there too.
        let is_azure_key = is_azure && key.is_some_and(|key| !key.starts_with("eyJ"));
        if self == Self::Anthropic {
            headers.push(("anthropic-version", anthropic::VERSION.to_owned()));
            headers.extend(key.map(|key| ("x-api-key", key.to_owned())));
        } else if is_azure_key {
            headers.extend(key.map(|key| ("api-key", key.to_owned())));
        } else {
            headers.extend(key.map(|key| ("authorization", format!("Bearer {key}"))));
        }
        headers
    }

    pub(crate) fn usual_context(self) -> usize {
        match self {
            // Ollama sets memory aside for all of it.
            Self::Ollama => 16_384,
            Self::OpenAi => 128_000,
            Self::Anthropic => 200_000,
        }
    }

    pub(crate) fn usual_reply_limit(self) -> usize {
        match self {
            Self::Ollama | Self::OpenAi => 4_096,
            Self::Anthropic => 16_384,
        }
    }

    /// `None` if the body is not this API's reply.
    pub(crate) fn reply(self, body: &Value) -> Option<Reply> {
        match self {
            Self::Ollama => ollama::reply(body),
            Self::OpenAi => openai::reply(body),
            Self::Anthropic => anthropic::reply(body),
        }
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

/// Content is a string, or a list of typed blocks of which only `text` is the answer.
fn content(value: &Value) -> String {
    let Some(blocks) = value.as_array() else {
        return text(value);
    };
    let answer = blocks.iter().filter(|block| block["type"] == "text");
    answer.map(|block| text(&block["text"])).collect()
}

fn tokens(input: &Value, output: &Value) -> Tokens {
    Tokens {
        input: input.as_u64().unwrap_or(0),
        output: output.as_u64().unwrap_or(0),
    }
}
