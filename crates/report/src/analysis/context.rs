//! Who is right by definition, and which sessions can be compared with them.

use crate::scope::ScopedSession;
use crate::settings::GOLD;
use crate::{HUMAN, Scope, Settings, SettingsError};
use groundsheet_labels::{Decision, Label};
use groundsheet_verifier::{Checked, Gate, Policy};
use serde::{Serialize, Serializer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reference {
    Human,
    Judge(String),
}

/// Why the reference has no pass or fail for a session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undecided {
    Unlabelled,
    Ambiguous,
    Unresolved,
    Error,
}

impl Reference {
    pub fn name(&self) -> &str {
        match self {
            Self::Human => HUMAN,
            Self::Judge(name) => name,
        }
    }

    pub fn is_judge(&self, judge: &str) -> bool {
        matches!(self, Self::Judge(name) if name == judge)
    }

    pub fn passes(&self, row: &ScopedSession) -> Result<bool, Undecided> {
        match self {
            Self::Human => match row.review.decision() {
                Decision::Labelled(Label::Pass) => Ok(true),
                Decision::Labelled(Label::Fail) => Ok(false),
                Decision::Labelled(_) => Err(Undecided::Ambiguous),
                Decision::Unresolved => Err(Undecided::Unresolved),
                Decision::Unlabelled => Err(Undecided::Unlabelled),
            },
            Self::Judge(name) => match row.entry.checked(name, Policy::Strict) {
                None => Err(Undecided::Unlabelled),
                Some(checked) if checked.gate == Gate::UngroundedPass => Err(Undecided::Unresolved),
                Some(checked) => admits(checked).ok_or(Undecided::Error),
            },
        }
    }

    /// The judge whose scores fix the marginal band.
    pub fn band_judge(&self) -> &str {
        match self {
            Self::Human => GOLD,
            Self::Judge(name) => name,
        }
    }
}

impl Serialize for Reference {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// Whether a verdict counts as a pass. A hold is no credit to the judge; an error is neither.
pub fn admits(checked: &Checked) -> Option<bool> {
    (checked.gate != Gate::JudgeError).then_some(checked.gate == Gate::GroundedPass)
}

/// A session that both the reference and a judge decided.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub row: &'a ScopedSession<'a>,
    pub reference_passes: bool,
    pub judge_passes: bool,
}

/// What every part of the report starts from.
pub struct Context<'a> {
    pub scope: &'a Scope<'a>,
    pub settings: &'a Settings,
    pub reference: Reference,
    /// Benchmark sessions that the humans, when they are the reference, have yet to label.
    pub unlabelled: usize,
}

impl<'a> Context<'a> {
    pub fn new(scope: &'a Scope<'a>, settings: &'a Settings) -> Result<Self, SettingsError> {
        settings.check_numbers()?;
        let arms = settings.arms.iter().map(|arm| &arm.judge);
        for judge in arms.chain(&settings.candidates) {
            scope.require_judge(judge)?;
        }
        if settings.arms.len() == 1 {
            return Err(SettingsError::OneArm);
        }
        let named = settings.reference.as_deref();
        let (reference, unlabelled) = match named.unwrap_or(scope.default_reference()) {
            HUMAN => (Reference::Human, unlabelled(scope)),
            judge => {
                let known = scope.require_judge(judge);
                known.map_err(|error| SettingsError::Reference(error.into()))?;
                (Reference::Judge(judge.to_owned()), 0)
            }
        };
        Ok(Self {
            scope,
            settings,
            reference,
            unlabelled,
        })
    }

    /// The queue serves the riskiest sessions first and the blind set is mostly adversarial, so a
    /// benchmark that lacks either is a biased sample.
    pub fn is_provisional(&self) -> bool {
        self.unlabelled > 0 || self.scope.blind > 0
    }

    pub fn cases(&self, judge: &str, policy: Policy) -> impl Iterator<Item = Case<'a>> {
        let verdicts = self.scope.verdicts(judge, policy);
        verdicts.filter_map(move |(row, _)| self.case(row, judge, policy))
    }

    pub fn case(
        &self,
        row: &'a ScopedSession<'a>,
        judge: &str,
        policy: Policy,
    ) -> Option<Case<'a>> {
        Some(Case {
            row,
            reference_passes: self.reference.passes(row).ok()?,
            judge_passes: admits(row.entry.checked(judge, policy)?)?,
        })
    }

    pub fn is_adversarial(&self, row: &ScopedSession) -> bool {
        row.is_adversarial(&self.settings.clean_outcomes)
    }
}

/// Without a benchmark file, the benchmark is every session that has a verdict.
fn unlabelled(scope: &Scope) -> usize {
    let has_benchmark = scope.study.entries.iter().any(|entry| entry.row.is_some());
    let benchmark = scope.rows.iter().filter(|row| match has_benchmark {
        true => row.entry.row.is_some(),
        false => !row.entry.judged.is_empty(),
    });
    let waiting = benchmark.filter(|row| row.review.decision() == Decision::Unlabelled);
    waiting.count()
}
