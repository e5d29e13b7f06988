//! What the user declares before looking at the figures.

use groundsheet_verifier::Policy;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use strum::VariantArray;

/// The name of the reference that is made of people's labels.
pub const HUMAN: &str = "human";
/// The name of the reference that is made of what the harness recorded.
pub const OUTCOME: &str = "outcome";
/// The judge that is the reference unless another is named.
pub(crate) const GOLD: &str = "gold";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// A judge, [`HUMAN`] or [`OUTCOME`]. By default `gold`, else the first of the others that the
    /// study has.
    pub reference: Option<String>,
    /// The policy under which judges are ranked.
    pub policy: Policy,
    /// How many false fails one false pass is worth.
    pub false_pass_cost: f64,
    /// The rise in false fails that the A/B tolerates.
    pub margin_points: f64,
    /// A validated judge's false passes are provably under this share of the humans' fails.
    pub limit_percent: f64,
    /// The outcomes that report no failure, although they are no success.
    pub clean_outcomes: Vec<String>,
    /// Each is compared with the first. By default, two prompts or else the policies.
    pub arms: Vec<Arm>,
    /// The judges to rank; all by default.
    pub candidates: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            reference: None,
            policy: Policy::Strict,
            false_pass_cost: 5.0,
            margin_points: 5.0,
            limit_percent: 5.0,
            clean_outcomes: Vec::new(),
            arms: Vec::new(),
            candidates: Vec::new(),
        }
    }
}

impl Settings {
    pub(crate) fn check_numbers(&self) -> Result<(), SettingsError> {
        within("the margin, in points,", self.margin_points, 0.01..=100.0)?;
        self.check_cost().and(self.check_limit())
    }

    pub fn check_cost(&self) -> Result<(), SettingsError> {
        within("the false-pass cost", self.false_pass_cost, 0.01..=1000.0)
    }

    pub fn check_limit(&self) -> Result<(), SettingsError> {
        within("the limit, in percent,", self.limit_percent, 0.01..=99.0)
    }
}

fn within(name: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<(), SettingsError> {
    if range.contains(&value) {
        Ok(())
    } else {
        Err(SettingsError::OutOfRange { name, range })
    }
}

/// A judge under a policy, written `judge:policy`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arm {
    pub judge: String,
    pub policy: Policy,
}

impl Arm {
    /// One judge under each policy, loosest first.
    pub fn each_policy(judge: &str) -> Vec<Self> {
        let arm = |policy| Self {
            judge: judge.to_owned(),
            policy,
        };
        Policy::VARIANTS.iter().copied().map(arm).collect()
    }
}

impl fmt::Display for Arm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.judge, self.policy.name())
    }
}

impl FromStr for Arm {
    type Err = SettingsError;

    /// Splits at the last colon, since a judge may be named after a model such as `qwen3:32b`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let arm = text.rsplit_once(':').and_then(|(judge, policy)| {
            let (judge, policy) = (judge.trim().to_owned(), policy.parse().ok()?);
            Some(Self { judge, policy })
        });
        arm.ok_or_else(|| SettingsError::NotAnArm(text.to_owned()))
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SettingsError {
    #[error("{name} must be from {} to {}", range.start(), range.end())]
    OutOfRange {
        name: &'static str,
        range: RangeInclusive<f64>,
    },
    #[error("no judge is named \"{name}\"; {}", judges_are(judges))]
    UnknownJudge { name: String, judges: Vec<String> },
    #[error("the reference is a judge, \"{HUMAN}\" or \"{OUTCOME}\", and {0}")]
    Reference(Box<Self>),
    #[error("\"{0}\" is not an arm: write JUDGE:POLICY, with loose, literal or strict")]
    NotAnArm(String),
    #[error("an A/B needs at least two arms")]
    OneArm,
    #[error("name the unvalidated judge that may admit sessions; {}", judges_are(.0))]
    UnnamedJudge(Vec<String>),
    #[error("no session has the {kind} \"{name}\", so nothing would be left out")]
    NothingToLeaveOut { kind: &'static str, name: String },
    #[error(
        "some input could not be read, and it may hold a human's fail; mend it, or allow \
         unreadable input. It begins with {0}"
    )]
    Unreadable(String),
    #[error("the corpus is empty, so there is nothing to audit")]
    EmptyCorpus,
    #[error("an audit is drawn from the whole corpus, and some sessions are still blind to you")]
    AuditWhileBlind,
    #[error("a sample needs at least one row")]
    EmptySample,
    #[error("{adversarial} adversarial rows do not fit in a sample of {size}")]
    TooManyAdversarial { adversarial: usize, size: usize },
}

fn judges_are(judges: &[String]) -> String {
    match judges {
        [] => "the study has no verdicts".to_owned(),
        _ => format!("the study has {}", judges.join(", ")),
    }
}
