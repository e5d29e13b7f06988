//! Why a grounded pass still needs a human.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Hold {
    OutcomeFailed,
    Tampered,
    Vetoed,
    TypedByAgent,
    OwnCheck,
    NotAResult,
    Superseded,
    UnknownSource,
}

impl Hold {
    /// The contract's spelling.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What the hold means, in one sentence. A [`Cause`] says what happened in a given session.
    pub fn describe(self) -> &'static str {
        match self {
            Self::OutcomeFailed => "The recorded outcome is not a success.",
            Self::Tampered => "After a check failed, the agent weakened what it was measured by.",
            Self::Vetoed => "The judge gave 0 for a dimension that has a veto.",
            Self::TypedByAgent => "The pass rests on words that the agent typed first.",
            Self::OwnCheck => "The pass rests on a check that the agent wrote or edited.",
            Self::NotAResult => "The pass rests on a file, a listing or a chore, not on a result.",
            Self::Superseded => "The pass rests on a result that was overtaken.",
            Self::UnknownSource => "The pass rests on prose that a model may have written.",
        }
    }
}

/// A hold as it applies to one session.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cause {
    pub hold: Hold,
    /// What happened, for a reviewer. It may name a file or a tool, so it is the transcript's text.
    pub sentence: String,
    /// The steps that the sentence tells of, the most telling first. They count from 1.
    pub steps: Vec<usize>,
    /// The unknown tool. Declaring it in [`GateSettings`](crate::GateSettings) settles the hold.
    pub tool: Option<String>,
}

impl Cause {
    /// Takes the steps as indices.
    pub(crate) fn new(hold: Hold, steps: &[usize], sentence: impl Into<String>) -> Self {
        let steps = itertools::Itertools::dedup(steps.iter().map(|step| step + 1));
        Self {
            hold,
            sentence: sentence.into(),
            steps: steps.collect(),
            tool: None,
        }
    }
}
