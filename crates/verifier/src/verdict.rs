//! What a judge said about a session.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The settings that make a judge what it is, such as `model` and `prompt_hash`. Verdicts with one
/// name and another setup are another judge's.
pub type JudgeSetup = BTreeMap<String, String>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Verdict {
    pub session_id: String,
    pub judge: String,
    /// Of the session that the judge saw. With it, the verdict joins no other content.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content_hash: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objective_achieved: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// The model's own aggregate. Only the `loose` policy reads it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overall: Option<f64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub dimensions: BTreeMap<String, f64>,
    pub deciding_evidence: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reasoning: String,
    /// Why the judge's reply could not be read. It makes the gate `JUDGE_ERROR`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Self-consistency samples. When there are any, their vote replaces the fields above.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub samples: Vec<Verdict>,
    /// Empty when the verdict does not say how it was made.
    #[serde(rename = "run", skip_serializing_if = "BTreeMap::is_empty")]
    pub setup: JudgeSetup,
}
