//! What the verifier found out about one quote.

use crate::{Cause, Hold};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use strum::{EnumString, IntoStaticStr, VariantArray};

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
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Channel {
    RealOutput,
    EchoOnly,
    NotFound,
}

impl Channel {
    /// The contract's spelling.
    pub fn name(self) -> &'static str {
        self.into()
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
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    Exact,
    Normalized,
    Elided,
    Fuzzy,
    InCommand,
    SelfPrinted,
    ReadBack,
    Altered,
    HarnessText,
    AgentProse,
    Trivial,
    Absent,
}

impl Reason {
    /// The contract's spelling.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn channel(self) -> Channel {
        match self {
            Self::Exact | Self::Normalized | Self::Elided | Self::Fuzzy => Channel::RealOutput,
            Self::InCommand | Self::SelfPrinted | Self::ReadBack => Channel::EchoOnly,
            Self::Altered | Self::HarnessText | Self::AgentProse | Self::Trivial | Self::Absent => {
                Channel::NotFound
            }
        }
    }
}

/// One of a step's texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Field {
    Output,
    Command,
    Prose,
    User,
    After,
}

impl Field {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A place in the original text of a session.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// Counts from 1.
    pub step: usize,
    pub field: Field,
    /// The line on which the span starts. Counts from 1; only `\n` ends a line.
    pub line: usize,
    /// Byte offsets into the field, on character boundaries.
    pub bytes: Range<usize>,
}

/// What a reviewer should know about a quote although it is real.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Caution {
    /// It holds a pass that has no better quote.
    Holding(Cause),
    /// The agent typed a name, a label or a setting in it at that step, but no claim.
    Typed {
        step: usize,
    },
    NonzeroExit {
        code: i64,
    },
}

impl Caution {
    /// The contract's spelling.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Holding(cause) => cause.hold.name(),
            Self::Typed { .. } => Hold::TypedByAgent.name(),
            Self::NonzeroExit { .. } => "nonzero_exit",
        }
    }

    /// One plain sentence for a reviewer.
    pub fn describe(&self) -> String {
        match self {
            Self::Holding(cause) => cause.sentence.clone(),
            Self::Typed { step } => {
                format!("The agent typed this text, or its label, at step {step}.")
            }
            Self::NonzeroExit { code } => format!("The command exited with code {code}."),
        }
    }

    /// The step to look at, if it is not only the quote's own.
    pub fn step(&self) -> Option<usize> {
        match self {
            Self::Holding(cause) => cause.steps.first().copied(),
            Self::Typed { step } => Some(*step),
            Self::NonzeroExit { .. } => None,
        }
    }
}

/// Whether a real line bears on the success criterion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Relevance {
    Relevant,
    /// The session has no anchors: no obstacle to a pass, but no support either.
    Unchecked,
    NoAnchor,
    ReportsFailure,
    /// It comes from a run in which no test ran, or all were skipped.
    NothingRan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Same,
    OnlyInQuote,
    OnlyInOutput,
}

/// A run of words in the difference between a quote and its near line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiffPiece {
    pub change: Change,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Citation {
    pub quote: String,
    pub reason: Reason,
    /// The match, the echo, or for `altered` the near line.
    pub span: Option<Span>,
    /// For an echo, the step at which the agent typed the text.
    pub typed_at: Option<usize>,
    /// Only real output has one.
    pub relevance: Option<Relevance>,
    pub cautions: Vec<Caution>,
}

impl Citation {
    pub(crate) fn new(quote: &str, reason: Reason) -> Self {
        Self {
            quote: quote.to_owned(),
            reason,
            span: None,
            typed_at: None,
            relevance: None,
            cautions: Vec::new(),
        }
    }

    pub fn channel(&self) -> Channel {
        self.reason.channel()
    }

    pub fn is_real(&self) -> bool {
        self.channel() == Channel::RealOutput
    }

    pub(crate) fn causes(&self) -> impl Iterator<Item = &Cause> {
        self.cautions.iter().filter_map(|caution| match caution {
            Caution::Holding(cause) => Some(cause),
            _ => None,
        })
    }

    /// Real output that is relevant, or whose relevance could not be checked.
    pub fn grounds_pass(&self) -> bool {
        self.is_real()
            && matches!(
                self.relevance,
                Some(Relevance::Relevant | Relevance::Unchecked)
            )
    }
}
