//! Who is right by definition, and which sessions can be compared with them.

use crate::judges::Judge;
use crate::scope::ScopedSession;
use crate::settings::GOLD;
use crate::{HUMAN, OUTCOME, Scope, Settings, SettingsError};
use groundsheet_labels::{Decision, Label, OUTCOME_WRONG};
use groundsheet_verifier::{Checked, Gate, Outcome, Policy};
use serde::{Serialize, Serializer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reference {
    Human,
    /// What each session's harness recorded.
    Outcome,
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
            Self::Outcome => OUTCOME,
            Self::Judge(name) => name,
        }
    }

    pub fn is_judge(&self, judge: &str) -> bool {
        matches!(self, Self::Judge(name) if name == judge)
    }

    /// The judge whose scores fix the marginal band.
    pub fn band_judge(&self) -> &str {
        match self {
            Self::Human | Self::Outcome => GOLD,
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
pub fn passes(checked: &Checked) -> Option<bool> {
    (checked.gate != Gate::JudgeError).then_some(checked.gate == Gate::GroundedPass)
}

fn by_humans(row: &ScopedSession) -> Result<bool, Undecided> {
    match row.decision {
        Decision::Labelled(Label::Pass) => Ok(true),
        Decision::Labelled(Label::Fail) => Ok(false),
        Decision::Labelled(_) => Err(Undecided::Ambiguous),
        Decision::Unresolved => Err(Undecided::Unresolved),
        Decision::Unlabelled => Err(Undecided::Unlabelled),
    }
}

fn by_outcome(row: &ScopedSession, clean_outcomes: &[String]) -> Result<bool, Undecided> {
    let mut annotations = row.review.annotations.values();
    match row.recorded(clean_outcomes) {
        Outcome::Unknown => Err(Undecided::Unlabelled),
        _ if annotations.any(|it| it.tags.contains(OUTCOME_WRONG)) => Err(Undecided::Unresolved),
        outcome => Ok(outcome == Outcome::Success),
    }
}

fn by_judge(checked: Option<&Checked>) -> Result<bool, Undecided> {
    match checked {
        None => Err(Undecided::Unlabelled),
        Some(checked) if checked.gate == Gate::UngroundedPass => Err(Undecided::Unresolved),
        Some(checked) => passes(checked).ok_or(Undecided::Error),
    }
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
    /// By the session's position, so that no judge has to work them out again.
    truths: Vec<Truth>,
}

struct Truth {
    passes: Result<bool, Undecided>,
    is_adversarial: bool,
    in_band: bool,
}

impl<'a> Context<'a> {
    pub fn new(scope: &'a Scope<'a>, settings: &'a Settings) -> Result<Self, SettingsError> {
        settings.check_numbers()?;
        let named = settings.reference.as_deref();
        let reference = match named.unwrap_or_else(|| scope.default_reference()) {
            HUMAN => Reference::Human,
            OUTCOME => Reference::Outcome,
            judge => match scope.judges.require(judge) {
                Ok(judge) => Reference::Judge(judge.name.clone()),
                Err(error) => return Err(SettingsError::Reference(error.into())),
            },
        };
        Ok(Self::against(scope, settings, reference))
    }

    pub fn against(scope: &'a Scope<'a>, settings: &'a Settings, reference: Reference) -> Self {
        let band_judge = scope.judges.find(reference.band_judge());
        let truth = |row| {
            let checked = band_judge.and_then(|judge| judge.on(row, Policy::Strict));
            let score = checked.and_then(|checked| checked.overall);
            Truth {
                passes: match reference {
                    Reference::Human => by_humans(row),
                    Reference::Outcome => by_outcome(row, &settings.clean_outcomes),
                    Reference::Judge(_) => by_judge(checked),
                },
                is_adversarial: row.is_adversarial(&settings.clean_outcomes),
                // With a hair to spare, for the rounding in a mean of scores.
                in_band: score.is_some_and(|score| (score - 1.5).abs() < 0.5 + 1e-10),
            }
        };
        Self {
            scope,
            settings,
            truths: scope.rows.iter().map(truth).collect(),
            unlabelled: match reference {
                Reference::Human => unlabelled(scope),
                _ => 0,
            },
            reference,
        }
    }

    /// The queue serves the riskiest sessions first and the blind set is mostly adversarial, so a
    /// benchmark that lacks either is a biased sample.
    pub fn is_provisional(&self) -> bool {
        self.unlabelled > 0 || self.scope.blind > 0
    }

    /// Every judge but the reference.
    pub fn candidates(&self) -> impl Iterator<Item = &'a Judge<'a>> {
        let judges = self.scope.judges.all.iter();
        judges.filter(|judge| !self.reference.is_judge(&judge.name))
    }

    pub fn cases(&self, judge: &Judge<'a>, policy: Policy) -> impl Iterator<Item = Case<'a>> {
        let verdicts = self.scope.verdicts(judge, policy);
        verdicts.filter_map(|(row, checked)| self.case(row, checked))
    }

    pub fn case(&self, row: &'a ScopedSession<'a>, checked: &Checked) -> Option<Case<'a>> {
        Some(Case {
            row,
            reference_passes: self.reference_passes(row).ok()?,
            judge_passes: passes(checked)?,
        })
    }

    pub fn reference_passes(&self, row: &ScopedSession) -> Result<bool, Undecided> {
        self.truths[row.position].passes
    }

    pub fn is_adversarial(&self, row: &ScopedSession) -> bool {
        self.truths[row.position].is_adversarial
    }

    /// The marginal band depends on the reference alone, so every candidate faces the same rows.
    pub fn in_band(&self, row: &ScopedSession) -> bool {
        self.truths[row.position].in_band
    }
}

/// Without a benchmark file, the benchmark is every session that has a verdict.
fn unlabelled(scope: &Scope) -> usize {
    let benchmark = scope.rows.iter().filter(|row| match scope.has_benchmark {
        true => row.in_benchmark,
        false => !row.entry.judged.is_empty(),
    });
    let waiting = benchmark.filter(|row| row.decision == Decision::Unlabelled);
    waiting.count()
}
