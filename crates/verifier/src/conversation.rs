//! The conversation behind a session's steps: who spoke, in which order, and what was called.

use crate::ToolKind;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A tool call as the agent made it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Call {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub tool: String,
    /// An object, or text for a tool that takes free text.
    pub arguments: Value,
    /// Set where the log says more about the tool than its name does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<ToolKind>,
}

/// One message. Calls and results are named by their step, which counts from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "role", rename_all = "snake_case")]
pub enum Turn {
    System {
        content: String,
    },
    User {
        content: String,
    },
    Assistant {
        #[serde(default, skip_serializing_if = "String::is_empty")]
        content: String,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        reasoning: String,
        /// The calls that it made.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        steps: Vec<usize>,
    },
    Tool {
        step: usize,
        /// What the agent was shown, where that is not the step's `full_output`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        content: Option<String>,
    },
}
