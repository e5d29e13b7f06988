//! The named rules, and the verdict that each gives.

use groundsheet_labels::Label;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// What decided a verdict. `pipeline/mod.rs` has the order in which they are tried.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Rule {
    EmptyAnswer,
    TooLong,
    NoSource,
    Refusal,
    NothingToCheck,
    WrongKind,
    Reversed,
    Misplaced,
    Stitched,
    SeveralAnswers,
    Comparison,
    ShortEntityGrounded,
    NliContradiction,
    NliUnsupported,
    ModelError,
    Strict,
    Alias,
    Paraphrase,
    NliEntailment,
    UngroundedOnSubject,
    UngroundedOffSubject,
    Hybrid,
}

impl Rule {
    pub fn verdict(self) -> Label {
        match self {
            Self::ShortEntityGrounded
            | Self::Strict
            | Self::Alias
            | Self::Paraphrase
            | Self::NliEntailment => Label::CorrectGrounded,
            Self::WrongKind | Self::NliContradiction | Self::UngroundedOnSubject => Label::Wrong,
            Self::UngroundedOffSubject => Label::Fabricated,
            Self::EmptyAnswer | Self::Refusal => Label::Abstained,
            Self::TooLong
            | Self::NoSource
            | Self::NothingToCheck
            | Self::NliUnsupported
            | Self::ModelError
            | Self::Reversed
            | Self::Misplaced
            | Self::Stitched
            | Self::SeveralAnswers
            | Self::Comparison
            | Self::Hybrid => Label::JudgeError,
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A rule that applied, and why.
pub struct Ruling {
    pub rule: Rule,
    pub rationale: String,
    /// The sentence of the source that speaks against the answer.
    pub against: Option<usize>,
}

impl Rule {
    pub(crate) fn because(self, rationale: impl Into<String>) -> Ruling {
        Ruling {
            rule: self,
            rationale: rationale.into(),
            against: None,
        }
    }
}

impl Ruling {
    pub fn against(self, sentence: usize) -> Self {
        Self {
            against: Some(sentence),
            ..self
        }
    }
}
