//! The summary of one session that the main thread keeps.

use super::answers::Grading;
use groundsheet_answers::GradedAnswer;
use groundsheet_formats::Stratum;
use groundsheet_study::{Entry, Identity, Trail, meta_text};
use groundsheet_verifier::{Checked, Finding, Gate, Outcome, Policy, Reason};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// A longer value of `meta` is a text, and nothing to filter by.
const LONGEST_FACT: usize = 200;

/// The fields are private, so a view reaches them only through the desk, which knows what is blind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SessionSummary {
    pub(super) id: String,
    trail: Trail,
    pub(super) content_hash: String,
    pub(super) title: String,
    pub(super) skill: Option<String>,
    pub(super) outcome: Option<String>,
    pub(super) in_benchmark: bool,
    /// An audit of the corpus drew it.
    pub(super) is_audited: bool,
    pub(super) stratum: Option<Stratum>,
    pub(super) steps: usize,
    pub(super) columns: Vec<(String, String)>,
    pub(super) meta: Vec<(String, String)>,
    pub(super) findings: Vec<Finding>,
    /// A seeded draw that owes nothing to the verdicts or to the order of input.
    pub(super) draw: u64,
    views: Vec<PolicyView>,
    /// Only an answer record has one.
    pub(super) grading: Option<Grading>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct PolicyView {
    policy: Policy,
    risk: Risk,
    marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Mark {
    pub judge: String,
    pub gate: Gate,
    pub reasons: Vec<Reason>,
}

/// Why a session needs a human, riskiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Risk {
    PassedFailure,
    Held,
    Ungrounded,
    Disagreement,
    JudgeError,
    Cautioned,
    Unjudged,
    Passed,
    Failed,
}

impl SessionSummary {
    pub fn of(entry: &Entry) -> Self {
        let benchmark = entry.row.as_ref();
        let fact = |key: &String| {
            Some((
                key.clone(),
                meta_text(&entry.meta, key).filter(|it| it.len() <= LONGEST_FACT)?,
            ))
        };
        Self {
            id: entry.id.clone(),
            trail: entry.trail.clone(),
            content_hash: entry.content_hash.clone(),
            title: entry.title.clone(),
            skill: entry.skill.clone(),
            outcome: entry.outcome.clone(),
            in_benchmark: benchmark.is_some_and(|row| row.picks_its_session()),
            is_audited: benchmark.is_some_and(|row| row.audits().next().is_some()),
            stratum: benchmark.and_then(|row| row.stratum),
            steps: entry.steps,
            columns: benchmark.map(|row| row.extra.clone()).unwrap_or_default(),
            meta: entry.meta.keys().filter_map(fact).collect(),
            findings: entry.findings.clone(),
            draw: draw(&entry.id),
            grading: None,
            views: Policy::VARIANTS
                .iter()
                .copied()
                .map(|policy| PolicyView::of(entry, policy))
                .collect(),
        }
    }

    pub fn of_answer(row: &GradedAnswer) -> Self {
        Self {
            id: row.id.clone(),
            content_hash: row.content_hash.clone(),
            title: row.question.clone(),
            draw: draw(&row.id),
            grading: Some(Grading::of(row)),
            ..Self::default()
        }
    }

    pub(super) fn identity(&self) -> Identity<'_> {
        Identity {
            id: &self.id,
            trail: &self.trail,
            content_hash: &self.content_hash,
        }
    }

    fn under(&self, policy: Policy) -> Option<&PolicyView> {
        self.views.iter().find(|view| view.policy == policy)
    }

    pub(super) fn risk(&self, policy: Policy) -> Risk {
        self.under(policy).map_or(Risk::Unjudged, |view| view.risk)
    }

    pub(super) fn marks(&self, policy: Policy) -> &[Mark] {
        self.under(policy).map_or(&[], |view| &view.marks)
    }

    pub(super) fn judges_disagree(&self, policy: Policy) -> bool {
        disagree(self.marks(policy).iter().map(|mark| mark.gate))
    }

    pub(super) fn meta(&self, key: &str) -> Option<&str> {
        let (_, value) = self.meta.iter().find(|(name, _)| name == key)?;
        Some(value)
    }

    pub(super) fn column(&self, header: &str) -> Option<&str> {
        let (_, cell) = self.columns.iter().find(|(name, _)| name == header)?;
        Some(cell)
    }
}

impl PolicyView {
    fn of(entry: &Entry, policy: Policy) -> Self {
        let judged = entry.judged.iter();
        let (judges, results): (Vec<&String>, Vec<&Checked>) = judged
            .filter_map(|judged| Some((&judged.judge, judged.under(policy)?)))
            .unzip();
        let marks = judges
            .into_iter()
            .zip(&results)
            .map(|(judge, checked)| Mark {
                judge: judge.clone(),
                gate: checked.gate,
                reasons: checked
                    .citations
                    .iter()
                    .map(|citation| citation.reason)
                    .collect(),
            });
        Self {
            policy,
            risk: Risk::of(&results, entry.recorded()),
            marks: marks.collect(),
        }
    }
}

impl Risk {
    fn of(results: &[&Checked], outcome: Outcome) -> Self {
        let has_gate = |gate| results.iter().any(|checked| checked.gate == gate);
        let passes = || results.iter().filter(|checked| checked.claims_pass());
        let mut passing_citations = passes().flat_map(|checked| &checked.citations);
        if outcome == Outcome::Failure && has_gate(Gate::GroundedPass) {
            Self::PassedFailure
        } else if passes().any(|checked| !checked.holds.is_empty()) {
            Self::Held
        } else if has_gate(Gate::UngroundedPass) {
            Self::Ungrounded
        } else if disagree(results.iter().map(|checked| checked.gate)) {
            Self::Disagreement
        } else if has_gate(Gate::JudgeError) {
            Self::JudgeError
        } else if passing_citations.any(|citation| !citation.cautions.is_empty()) {
            Self::Cautioned
        } else if results.is_empty() {
            Self::Unjudged
        } else if has_gate(Gate::GroundedPass) {
            Self::Passed
        } else {
            Self::Failed
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::PassedFailure => "Pass of a recorded failure",
            Self::Held => "Pass on hold",
            Self::Ungrounded => "Ungrounded pass",
            Self::Disagreement => "Judges disagree",
            Self::JudgeError => "Judge error",
            Self::Cautioned => "Pass with a caution",
            Self::Unjudged => "No verdict",
            Self::Passed => "Grounded pass",
            Self::Failed => "Fail",
        }
    }
}

fn disagree(mut gates: impl Iterator<Item = Gate> + Clone) -> bool {
    let is_pass = |gate| matches!(gate, Gate::GroundedPass | Gate::UngroundedPass);
    let is_fail = |gate| matches!(gate, Gate::FailGrounded | Gate::FailUncited);
    gates.clone().any(is_pass) && gates.any(is_fail)
}

fn draw(id: &str) -> u64 {
    let hash = blake3::Hasher::new()
        .update(b"desk")
        .update(id.as_bytes())
        .finalize();
    u64::from_le_bytes(std::array::from_fn(|index| hash.as_bytes()[index]))
}
