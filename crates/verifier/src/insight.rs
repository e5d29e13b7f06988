//! What the verifier can tell a reviewer about a session, apart from any verdict.

use crate::{Reason, Span};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A stretch of a step's output that the environment did not write.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Authored {
    pub bytes: Range<usize>,
    /// An echo reason, or `HarnessText`.
    pub reason: Reason,
    pub typed_at: Option<usize>,
}

/// An edit or a test run, for the timeline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    pub step: usize,
    pub kind: MomentKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MomentKind {
    Edit {
        path: String,
        is_test: bool,
    },
    TestRun {
        /// `None` when the output does not say.
        passed: Option<bool>,
        /// The runner's summary line.
        summary: Option<Span>,
        /// The agent wrote or changed a test that this run used.
        own: bool,
    },
}

/// Where an anchor shows or, in a session with none, a success word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SuccessToken {
    pub in_output: bool,
    pub in_command: bool,
}
