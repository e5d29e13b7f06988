//! The state of the corpus: who may admit to it, what looks wrong in it, and what is left to review.

use super::{Confusion, Context, Validation, passes};
use crate::Scope;
use crate::figure::{CONFIDENCE, Figure, Rate, Sessions};
use crate::judges::Judge;
use crate::scope::{ScopedSession, Weighting};
use groundsheet_labels::Decision;
use groundsheet_stats::{Estimate, Share, Undefined, Weights, rogan_gladen};
use groundsheet_verifier::{Checked, Gate, Policy, SuccessToken};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Governance {
    pub validation: Vec<Validation>,
    pub scan: Scan,
    pub backlog: Backlog,
    pub pass_rates: Vec<PassRate>,
}

/// Success tokens in sessions whose outcome is not clean, over the sessions that have an outcome.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scan {
    pub in_output: Rate,
    pub only_in_command: Rate,
    pub no_outcome: Sessions,
}

/// Sessions that wait for a human. One session can wait for several reasons.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Backlog {
    pub total: Sessions,
    pub quarantined: Sessions,
    pub held: Sessions,
    pub judges_disagree: Sessions,
    pub raters_disagree: Sessions,
    pub judge_error: Sessions,
    /// Every session without a label, whether or not anything is amiss with it.
    pub unlabelled: Sessions,
}

/// Under `strict`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PassRate {
    pub judge: String,
    pub judged: Rate,
    /// For the judge's errors against the reference (Rogan-Gladen).
    pub corrected: Figure<Estimate>,
}

impl Governance {
    pub fn new(context: &Context) -> Self {
        let (scope, settings) = (context.scope, context.settings);
        let validate = |judge| Validation::new(scope, settings, judge);
        let pass_rate = |judge| PassRate::new(context, judge);
        Self {
            validation: scope.judges.all.iter().map(validate).collect(),
            scan: Scan::new(scope, &settings.clean_outcomes),
            backlog: Backlog::new(scope),
            pass_rates: scope.judges.all.iter().map(pass_rate).collect(),
        }
    }
}

fn sessions(scope: &Scope, wanted: impl Fn(&ScopedSession) -> bool) -> Sessions {
    scope.rows.iter().filter(|row| wanted(row)).collect()
}

impl Scan {
    fn new(scope: &Scope, clean_outcomes: &[String]) -> Self {
        let no_outcome = sessions(scope, |row| row.outcome().is_none());
        let rate = |shows: fn(SuccessToken) -> bool| {
            let found = |row: &ScopedSession| {
                shows(row.entry.success_token) && row.is_unclean(clean_outcomes)
            };
            let n = scope.rows.len() - no_outcome.len();
            Rate::of_sessions(sessions(scope, found), n, "no recorded outcomes")
        };
        Self {
            in_output: rate(|token| token.in_output),
            only_in_command: rate(|token| token.in_command && !token.in_output),
            no_outcome,
        }
    }
}

impl Backlog {
    fn new(scope: &Scope) -> Self {
        let reasons: [fn(&ScopedSession) -> bool; 5] = [
            |row| awaits(row, |checked| checked.gate == Gate::UngroundedPass),
            |row| awaits(row, |checked| !checked.holds.is_empty()),
            |row| {
                awaits(row, |checked| checked.claims_pass())
                    && awaits(row, |it| {
                        matches!(it.gate, Gate::FailGrounded | Gate::FailUncited)
                    })
            },
            |row| row.review.raters_disagree() && row.review.settlement.is_none(),
            |row| awaits(row, |checked| checked.gate == Gate::JudgeError),
        ];
        let [
            quarantined,
            held,
            judges_disagree,
            raters_disagree,
            judge_error,
        ] = reasons.map(|reason| sessions(scope, reason));
        Self {
            total: sessions(scope, |row| reasons.iter().any(|reason| reason(row))),
            quarantined,
            held,
            judges_disagree,
            raters_disagree,
            judge_error,
            unlabelled: sessions(scope, is_unlabelled),
        }
    }
}

fn is_unlabelled(row: &ScopedSession) -> bool {
    row.decision == Decision::Unlabelled
}

/// Whether the session has such a verdict and no label.
fn awaits(row: &ScopedSession, such: fn(&Checked) -> bool) -> bool {
    let judged = row.entry.judged.iter();
    let mut verdicts = judged.filter_map(|judged| judged.under(Policy::Strict));
    verdicts.any(such) && is_unlabelled(row)
}

impl PassRate {
    fn new<'a>(context: &Context<'a>, judge: &Judge<'a>) -> Self {
        let scope = context.scope;
        let verdicts = scope.verdicts(judge, Policy::Strict);
        let scored: Vec<(&ScopedSession, bool)> = verdicts
            .filter_map(|(row, checked)| Some((row, passes(checked)?)))
            .collect();
        let passes = scored.iter().filter(|(_, passed)| *passed);
        let passes: Sessions = passes.map(|&(row, _)| row).collect();
        let corrected = match scope.unrepresentative() {
            _ if context.reference.is_judge(&judge.name) => Figure::missing("it is the reference"),
            Some(reason) => Figure::missing(reason),
            None => corrected(context, judge, corpus_share(scope, &scored)),
        };
        Self {
            judge: judge.name.clone(),
            judged: Rate::of_sessions(passes, scored.len(), "no verdicts"),
            corrected,
        }
    }
}

fn corrected<'a>(context: &Context<'a>, judge: &Judge<'a>, judged: Share) -> Figure<Estimate> {
    let known: Confusion = context.cases(judge, Policy::Strict).collect();
    let sensitivity = Share::weighted(known.true_passes.weights, known.false_fails.weights);
    let specificity = Share::weighted(known.true_fails.weights, known.false_passes.weights);
    let rate = match known.n() {
        0 => Err(Undefined::NoRows),
        _ => rogan_gladen(judged, sensitivity, specificity, CONFIDENCE),
    };
    match rate {
        Ok(rate) if (rate.low, rate.high) == (0.0, 1.0) => {
            Figure::missing("the labels allow any rate")
        }
        rate => Figure::over(rate, "no reference labels"),
    }
}

/// The judge's pass rate in the corpus.
///
/// A benchmark row stands for itself and for sessions outside the benchmark. Those that the judge
/// scored speak for themselves, so the weights shrink towards 1 as it covers more of the corpus.
fn corpus_share(scope: &Scope, scored: &[(&ScopedSession, bool)]) -> Share {
    let is_outside =
        |row: &ScopedSession| scope.weighting == Weighting::Benchmark && !row.in_benchmark;
    let outside = scored.iter().filter(|(row, _)| is_outside(row)).count() as f64;
    let stood_for: f64 = scored
        .iter()
        .map(|(it, _)| (it.weight - 1.0).max(0.0))
        .sum();
    let unseen = 1.0 - (outside / stood_for.max(1.0)).min(1.0);
    let [mut passes, mut fails] = [Weights::default(); 2];
    for &(row, passed) in scored {
        let weight = match is_outside(row) {
            true => 1.0,
            false => 1.0 + (row.weight - 1.0) * unseen,
        };
        if passed { &mut passes } else { &mut fails }.push(weight);
    }
    Share::weighted(passes, fails)
}
