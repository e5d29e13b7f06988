//! What a call returned, out of whatever the harness wrapped it in.

use super::{append, envelope};
use crate::json::Json;
use serde_json::Value;

/// The verifier takes nothing between these tags as evidence.
const REMARK_TAGS: (&str, &str) = ("<tool_use_error>", "</tool_use_error>");

/// What precedes the exit code on a line of the header that a harness puts above the output.
const CODE_ABOVE: [&str; 3] = ["Exit code: ", "Exit code ", "Process exited with code "];
/// The same, below the output.
const CODE_BELOW: [&str; 3] = [
    "Command exited with code ",
    "[Command finished with exit code ",
    "[The command completed with exit code ",
];

#[derive(Default)]
pub struct Output {
    pub text: String,
    pub exit_code: Option<i64>,
    /// A model wrote this text, so it is prose.
    pub by_model: bool,
}

impl Output {
    pub fn plain(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }

    pub fn with_code(self, exit_code: &Value) -> Self {
        Self {
            exit_code: exit_code.integer().or(self.exit_code),
            ..self
        }
    }

    /// Adds words of the harness that the verifier would not know to be the harness's.
    pub fn with_remark(mut self, remark: &str) -> Self {
        if !remark.trim().is_empty() {
            let (open, close) = REMARK_TAGS;
            let remark = remark.replace(close, "</tool_use_error >");
            append(&mut self.text, "\n", &format!("{open}{remark}{close}"));
        }
        self
    }

    /// Text that may state its exit code in a phrase. The phrase stays.
    pub fn phrased(text: String) -> Self {
        let code = |line: &str, phrases: &[&str]| {
            let rest = phrases
                .iter()
                .find_map(|phrase| line.strip_prefix(phrase))?;
            rest.trim_end_matches(['.', ']']).parse().ok()
        };
        let header_lines = if text.starts_with("Chunk ID:") || text.starts_with("Wall time:") {
            3
        } else {
            1
        };
        let above = text
            .lines()
            .take(header_lines)
            .find_map(|line| code(line, &CODE_ABOVE));
        let below = || code(text.trim_end().lines().next_back()?, &CODE_BELOW);
        Self {
            exit_code: above.or_else(below),
            ..Self::plain(text)
        }
    }

    /// Text from a harness that may have put it in an envelope.
    pub fn unwrapped(text: String) -> Self {
        envelope::open(&text).unwrap_or_else(|| Self::phrased(text))
    }

    /// Of several commands' codes, a later success does not hide a failure.
    pub fn note_code(&mut self, code: Option<i64>) {
        self.exit_code = self
            .exit_code
            .filter(|code| *code != 0)
            .or(code)
            .or(self.exit_code);
    }
}

/// The text of a message's content: a string, or blocks, of which pictures and the like have none.
pub fn content_text(content: &Value) -> String {
    const TEXTLESS: [&str; 7] = [
        "image",
        "audio",
        "video",
        "file",
        "document",
        "screenshot",
        "encrypted",
    ];
    let kind = content["type"].str();
    match content {
        Value::Array(blocks) => blocks.iter().fold(String::new(), |mut text, block| {
            append(&mut text, "\n", &content_text(block));
            text
        }),
        Value::Object(map) if map.len() == 1 || kind.ends_with("text") => {
            content.get("text").unwrap_or(content).text()
        }
        Value::Object(_)
            if kind.split('_').any(|word| TEXTLESS.contains(&word)) && is_block(content) =>
        {
            String::new()
        }
        other => other.text(),
    }
}

/// Tells a block of media from a tool's own record that happens to have such a `type`.
fn is_block(content: &Value) -> bool {
    let holders = [
        "source",
        "image_url",
        "image_urls",
        "file_id",
        "file_data",
        "data",
    ];
    content.has(content["type"].str()) || holders.iter().any(|key| content.has(key))
}
