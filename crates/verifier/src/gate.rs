//! From a verdict and its checked quotes to a gate.

use crate::Citation;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Policy {
    Loose,
    Literal,
    #[default]
    Strict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Gate {
    #[serde(rename = "GROUNDED_PASS")]
    GroundedPass,
    #[serde(rename = "UNGROUNDED_PASS")]
    UngroundedPass,
    #[serde(rename = "FAIL_grounded")]
    FailGrounded,
    #[serde(rename = "FAIL_uncited")]
    FailUncited,
    #[serde(rename = "JUDGE_ERROR")]
    JudgeError,
}

/// Why a grounded pass still needs a human.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    OutcomeFailed,
    OwnCheck,
    Superseded,
}

/// One verdict, checked under one policy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checked {
    pub policy: Policy,
    pub gate: Gate,
    pub holds: Vec<Hold>,
    pub overall: Option<f64>,
    pub citations: Vec<Citation>,
    /// The cause of a `JUDGE_ERROR`.
    pub error: Option<String>,
}
