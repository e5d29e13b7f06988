//! What a call returned, out of whatever the harness wrapped it in.

use super::{append, between};
use crate::json::{Json, decode};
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
        let envelope = Self::from_tags(&text).or_else(|| Self::from_json(&text));
        envelope.unwrap_or_else(|| Self::phrased(text))
    }

    fn from_json(text: &str) -> Option<Self> {
        (text.starts_with('{') && text.contains("\"output")).then_some(())?;
        let envelope: Value = decode(text.as_bytes()).ok()?;
        let marks = ["exit_code", "returncode", "metadata"];
        marks.iter().find(|key| envelope.has(key))?;
        let mut text = match envelope["output"].as_str() {
            Some(output) => output.to_owned(),
            None => elided(
                envelope["output_head"].as_str()?,
                &envelope["elided_chars"].text(),
                envelope["output_tail"].str(),
            ),
        };
        append(&mut text, "\n", envelope["stderr"].str());
        let output = Self::plain(text).with_code(&envelope["metadata"]["exit_code"]);
        let output = output.with_code(envelope.first_of(&["exit_code", "returncode"]));
        Some(output.with_remark(envelope.first_of(&["error", "exception_info"]).str()))
    }

    /// mini-swe-agent's tags.
    fn from_tags(text: &str) -> Option<Self> {
        let (before, rest) = text.split_once("<returncode>")?;
        let exception = between(before, "<exception>", "</exception>");
        (before.trim().is_empty() || before.starts_with("<exception>")).then_some(())?;
        let (code, rest) = rest.split_once("</returncode>")?;
        let inside = |tag: &str| between(rest, &format!("<{tag}>\n"), &format!("</{tag}>"));
        let text = match inside("output_head") {
            Some(head) if !rest.trim_start().starts_with("<output>") => {
                let count = inside("elided_chars").unwrap_or_default().trim();
                elided(head, count, inside("output_tail").unwrap_or_default())
            }
            _ => inside("output").unwrap_or(rest).to_owned(),
        };
        let output = Self::plain(text).with_code(&code.into());
        Some(output.with_remark(exception.unwrap_or_default()))
    }
}

/// The mark stays, so that no quote can run from the head into the tail.
fn elided(head: &str, count: &str, tail: &str) -> String {
    let head = head.strip_suffix('\n').unwrap_or(head);
    format!("{head}\n<elided_chars>{count}</elided_chars>\n{tail}")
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
