//! What the gate can decide, and under which policies.

use serde::{Deserialize, Serialize};
use std::str::FromStr;
use strum::{IntoStaticStr, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    VariantArray,
    IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Policy {
    Loose,
    Literal,
    #[default]
    Strict,
}

impl Policy {
    /// The contract's spelling.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown policy {0:?}: expected strict, literal or loose")]
pub struct UnknownPolicy(String);

impl FromStr for Policy {
    type Err = UnknownPolicy;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let named = |policy: &Self| policy.name().eq_ignore_ascii_case(name.trim());
        Self::VARIANTS
            .iter()
            .copied()
            .find(named)
            .ok_or_else(|| UnknownPolicy(name.to_owned()))
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    VariantArray,
    IntoStaticStr,
)]
pub enum Gate {
    #[serde(rename = "GROUNDED_PASS")]
    #[strum(serialize = "GROUNDED_PASS")]
    GroundedPass,
    #[serde(rename = "UNGROUNDED_PASS")]
    #[strum(serialize = "UNGROUNDED_PASS")]
    UngroundedPass,
    #[serde(rename = "FAIL_grounded")]
    #[strum(serialize = "FAIL_grounded")]
    FailGrounded,
    #[serde(rename = "FAIL_uncited")]
    #[strum(serialize = "FAIL_uncited")]
    FailUncited,
    #[serde(rename = "JUDGE_ERROR")]
    #[strum(serialize = "JUDGE_ERROR")]
    JudgeError,
}

impl Gate {
    /// The contract's spelling.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
