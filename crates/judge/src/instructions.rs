//! What a judge is told, and the shape in which it must reply.

use crate::Rubric;
use serde_json::{Map, Value, json};

/// Rough, and on the safe side for English and code. The server has the last word.
pub(crate) const BYTES_PER_TOKEN: usize = 3;

/// The two messages of one request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt<'a> {
    pub system: &'a str,
    pub user: String,
    /// Whether part of the transcript was left out.
    pub is_digest: bool,
}

impl Prompt<'_> {
    pub fn estimated_tokens(&self) -> usize {
        (self.system.len() + self.user.len()).div_ceil(BYTES_PER_TOKEN)
    }
}

/// The system message and the reply's schema: all of a prompt that no session changes.
#[derive(Clone, Debug)]
pub struct Instructions {
    pub(crate) kind: &'static str,
    pub(crate) text: String,
    pub(crate) schema: Value,
}

/// One key of the reply: its name, what to put there, and its schema.
type Key = (&'static str, String, Value);

impl Instructions {
    pub fn evidence(rubric: &Rubric) -> Self {
        Self {
            kind: "evidence",
            ..Self::custom(include_str!("../prompts/evidence.txt"), rubric)
        }
    }

    /// The user's own brief. The rubric and the reply's shape follow it.
    pub fn custom(brief: &str, rubric: &Rubric) -> Self {
        let meaning = "a list of one to three lines copied from the output blocks";
        let schema = json!({"type": "array", "items": {"type": "string"}});
        // Models write keys in order, so the quotes come before the decision that rests on them.
        let mut keys = vec![("deciding_evidence", meaning.to_owned(), schema)];
        keys.extend(decision(rubric));
        Self::new("custom", brief, keys)
    }

    /// The control arm: no quotes, and the model supplies the aggregate.
    pub fn loose(rubric: &Rubric) -> Self {
        let meaning = "your rating of the session, a number from 0 to 3; 2 or more is a pass";
        let mut keys = decision(rubric);
        keys.push(("overall", meaning.to_owned(), json!({"type": "number"})));
        Self::new("loose", include_str!("../prompts/loose.txt"), keys)
    }

    fn new(kind: &'static str, brief: &str, keys: Vec<Key>) -> Self {
        // Some servers ignore the schema, so the text states the shape too.
        let mut text = brief.trim().replace("\r\n", "\n");
        text += "\n\nReply with one JSON object and nothing else. Its keys:\n";
        for (name, meaning, _) in &keys {
            text += &format!("- \"{name}\": {meaning}\n");
        }
        let schema = object(keys.into_iter().map(|(name, _, schema)| (name, schema)));
        Self { kind, text, schema }
    }
}

fn decision(rubric: &Rubric) -> Vec<Key> {
    let mut scores =
        "an object that scores each of these 0 (no), 1 (hardly), 2 (mostly) or 3 (fully)"
            .to_owned();
    for (name, question) in &rubric.0 {
        scores += &format!("\n  - \"{name}\": {question}");
    }
    // An enum, because Anthropic's schemas take no `minimum` or `maximum`.
    let score = json!({"type": "integer", "enum": [0, 1, 2, 3]});
    let names = rubric.0.iter().map(|(name, _)| name.as_str());
    let dimensions = object(names.map(|name| (name, score.clone())));
    let explanation = "a short explanation, in one or two sentences".to_owned();
    let achieved = "true or false".to_owned();
    vec![
        ("reasoning", explanation, json!({"type": "string"})),
        ("objective_achieved", achieved, json!({"type": "boolean"})),
        ("dimensions", scores, dimensions),
    ]
}

/// Strict structured output wants every key required and no others allowed.
fn object<'a>(keys: impl Iterator<Item = (&'a str, Value)>) -> Value {
    let properties: Map<_, _> = keys.map(|(name, schema)| (name.into(), schema)).collect();
    let required: Vec<_> = properties.keys().collect();
    json!({
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false,
    })
}
