//! What an agent did, in the one shape that every format is read into.

use crate::{Call, Field, Turn};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

/// A log's own facts, such as `task`, `model`, `agent` and `run`: text, numbers and booleans.
pub type Meta = BTreeMap<String, Value>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Session {
    pub id: String,
    pub objective: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub success_criterion: Option<String>,
    /// Text that a relevant line must hold. When empty, anchors are drawn from the criterion.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub anchors: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skill: Option<String>,
    /// What the harness recorded, as free text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
    /// The system prompt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub system: Option<String>,
    /// The agent's final answer or patch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submission: Option<String>,
    /// The task's own answer key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    #[serde(skip_serializing_if = "Meta::is_empty")]
    pub meta: Meta,
    /// The schemas of the tools that the agent was offered, as OpenAI's chat API spells them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tools: Vec<Value>,
    /// One for each call.
    pub steps: Vec<Step>,
    /// Empty for a session that came as steps alone, so read it through [`Self::conversation`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub turns: Vec<Turn>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Step {
    /// What the agent typed: a claim.
    pub command: String,
    /// What the environment returned: the only admissible evidence.
    pub full_output: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit_code: Option<i64>,
    /// What the agent said before the command.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub prose: String,
    /// What the user said before the command.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub user: String,
    /// What followed the command and is no evidence: a model's reply to it, or the closing words.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub after: String,
    /// What `command` spells out. `None` where the log holds only the text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<Call>,
}

impl Step {
    pub fn text(&self, field: Field) -> &str {
        match field {
            Field::Output => &self.full_output,
            Field::Command => &self.command,
            Field::Prose => &self.prose,
            Field::User => &self.user,
            Field::After => &self.after,
        }
    }
}
