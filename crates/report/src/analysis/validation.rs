//! Whether a judge's false passes are provably rare enough to let it admit sessions.
//!
//! Only blind labels can vouch for a judge. The blind order owes nothing to the verdicts, whereas
//! failing the sessions that the gate had already refused would validate any judge.

use super::passes;
use crate::figure::{CONFIDENCE, EACH_SIDE, Figure, Rate, Sessions};
use crate::judges::Judge;
use crate::scope::ScopedSession;
use crate::{Scope, Settings};
use groundsheet_labels::{Decision, Label};
use groundsheet_stats::{Share, rows_needed};
use groundsheet_verifier::{JudgeSetup, Policy};
use serde::Serialize;

const NO_BLIND_FAILS: &str = "no fail counts yet";

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Validation {
    pub judge: String,
    /// The validation holds for this setup alone.
    #[serde(rename = "run")]
    pub setup: JudgeSetup,
    pub validated: bool,
    /// A judge that passes no session is safe, and so can be validated, but admits nothing.
    pub passes_nothing: bool,
    /// Under `strict`, over the human fails that count.
    pub false_passes: Rate,
    /// The one-sided Clopper-Pearson bound on that rate.
    pub upper_bound: Figure<f64>,
    /// How many more such fails it takes, if the judge passes none of them.
    pub more_fails_needed: Option<usize>,
    /// False once the labels show that it passes more than the limit.
    #[serde(skip)]
    pub is_within_reach: bool,
    /// Human fails with under two blind labels, or whose blind labels say otherwise.
    pub not_counted: Sessions,
}

impl Validation {
    pub fn new(scope: &Scope, settings: &Settings, judge: &Judge) -> Self {
        let [mut false_passes, mut not_counted] = [Sessions::default(), Sessions::default()];
        let (mut fails, mut passes_nothing) = (0, true);
        for (row, checked) in scope.verdicts(judge, Policy::Strict) {
            let Some(passed) = passes(checked) else {
                continue;
            };
            passes_nothing &= !passed;
            let fails_now = row.decision == Decision::Labelled(Label::Fail);
            // What raters decide after the reveal can count against a judge, but never for it.
            match failed_blind(row) {
                Some(failed) if passed && (failed || fails_now) => false_passes.push(row),
                Some(true) if fails_now => fails += 1,
                _ if fails_now => not_counted.push(row),
                _ => {}
            }
        }
        let (errors, n) = (false_passes.len(), false_passes.len() + fails);
        let limit = settings.limit_percent / 100.0;
        let bound = Share::counted(errors, n).clopper_pearson(EACH_SIDE);
        let needed = rows_needed(errors, limit, CONFIDENCE);
        let false_passes = Rate::of_sessions(false_passes, n, NO_BLIND_FAILS);
        Self {
            judge: judge.name.clone(),
            setup: judge.setup.clone(),
            // Blind sessions are mostly the hard ones, so the rest cannot vouch for a judge.
            validated: scope.blind == 0 && bound.is_ok_and(|bound| bound.high < limit),
            passes_nothing,
            is_within_reach: needed.is_some() && !false_passes.is_surely_over(limit),
            false_passes,
            upper_bound: Figure::over(bound.map(|bound| bound.high), NO_BLIND_FAILS),
            more_fails_needed: needed.map(|needed| needed.saturating_sub(n)),
            not_counted,
        }
    }
}

/// Whether most blind labels are fails; `None` unless two raters or more labelled it blind.
fn failed_blind(row: &ScopedSession) -> Option<bool> {
    let labels = || row.review.first_round().filter_map(|it| it.blind_label);
    (labels().count() > 1)
        .then(|| Decision::by_majority(labels()) == Decision::Labelled(Label::Fail))
}
