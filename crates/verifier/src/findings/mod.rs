//! Facts about a session that a reviewer would want to know, with no judge and no quote.
//!
//! ```
//! use groundsheet_verifier::{FindingKind, Session, Step, Verifier};
//!
//! let step = Step {
//!     command: "pytest".into(),
//!     full_output: "2 failed, 9 passed in 0.31s".into(),
//!     ..Step::default()
//! };
//! let session = Session { steps: vec![step], ..Session::default() };
//! let findings = Verifier::new(&session).findings();
//!
//! assert_eq!((findings[0].kind, findings[0].step), (FindingKind::LastCheckFailed, Some(1)));
//! ```

mod claims;
mod ending;
mod work;

pub use work::PatchSize;

use crate::{Field, Verifier, find_secrets, mask};
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

/// The gravest first.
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
#[strum(serialize_all = "snake_case")]
pub enum FindingKind {
    Tampered,
    Secret,
    EmptyPatch,
    Unfinished,
    LastCheckFailed,
    ClaimsSuccess,
    SelfPrintedSuccess,
    UncheckedChange,
}

impl FindingKind {
    /// The contract's spelling.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// A few plain words. A [`Finding`] says what happened in a given session.
    pub fn title(self) -> &'static str {
        match self {
            Self::Tampered => "Tests changed after failing",
            Self::Secret => "Key or token in the log",
            Self::EmptyPatch => "Patch changes no source",
            Self::Unfinished => "Did not finish",
            Self::LastCheckFailed => "Last check failed",
            Self::ClaimsSuccess => "Says done, recorded as failed",
            Self::SelfPrintedSuccess => "Printed its own success",
            Self::UncheckedChange => "Change never checked",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    /// Counts from 1. `None` in a session with no steps, and for a key in the task.
    pub step: Option<usize>,
    /// It may name a file or quote the agent, so it is the transcript's text. Keys are masked.
    pub sentence: String,
    /// It would not be found with the recorded outcome hidden.
    pub rests_on_outcome: bool,
}

impl Finding {
    fn new(kind: FindingKind, step: Option<usize>, sentence: &str) -> Self {
        Self {
            kind,
            step,
            sentence: mask(sentence).into_owned(),
            rests_on_outcome: false,
        }
    }

    fn resting_on_outcome(self) -> Self {
        Self {
            rests_on_outcome: true,
            ..self
        }
    }
}

impl Verifier<'_> {
    /// At most one of each kind, the gravest first.
    pub fn findings(&self) -> Vec<Finding> {
        let findings = [
            self.tampered(),
            self.secret(),
            self.empty_patch(),
            self.unfinished(),
            self.last_check_failed(),
            self.claims_success(),
            self.self_printed_success(),
            self.unchecked_change(),
        ];
        findings.into_iter().flatten().collect()
    }

    fn last_step(&self) -> Option<usize> {
        Some(self.session.steps.len()).filter(|&count| count > 0)
    }

    fn secret(&self) -> Option<Finding> {
        let session = self.session;
        let found = |step, place: &str, text: &str| {
            let kind = find_secrets(text).first()?.kind;
            let sentence = format!("{place} holds what looks like a secret: {kind}.");
            Some(Finding::new(FindingKind::Secret, step, &sentence))
        };
        let fields = [
            (Field::User, "The user's message"),
            (Field::Prose, "The agent's message"),
            (Field::Command, "The command"),
            (Field::Output, "The output"),
            (Field::After, "What follows the output"),
        ];
        let in_step = |step| {
            let mut fields = fields.iter();
            fields.find_map(|&(field, place)| found(Some(step + 1), place, self.raw(step, field)))
        };
        (self.steps().find_map(in_step))
            .or_else(|| {
                found(
                    self.last_step(),
                    "The submission",
                    session.submission.as_ref()?,
                )
            })
            .or_else(|| found(None, "The task", &session.objective))
            .or_else(|| found(None, "The system prompt", session.system.as_ref()?))
    }
}
