//! What the verifier can tell a reviewer about a session, apart from any verdict.

use crate::Reason;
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

/// Where an anchor shows or, in a session with none, a success word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SuccessToken {
    pub in_output: bool,
    pub in_command: bool,
}
