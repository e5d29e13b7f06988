//! One candidate's sessions, and how it does against another on those that they share.

use super::context::Case;
use super::{Confusion, Context};
use crate::figure::CONFIDENCE;
use crate::judges::Judge;
use crate::scope::Weighting;
use groundsheet_stats::{Estimate, Paired, Weights, weighted_error};
use itertools::Itertools;
use std::cmp::Ordering;

pub struct Scorecard<'a> {
    pub judge: &'a Judge<'a>,
    /// In the scope's order.
    pub cases: Vec<Case<'a>>,
}

impl<'a> Scorecard<'a> {
    /// Weights already stand for the sessions outside the benchmark, so those are left out.
    pub fn new(context: &Context<'a>, judge: &'a Judge<'a>) -> Self {
        let is_weighted = context.scope.weighting == Weighting::Benchmark;
        let cases = context.cases(judge, context.settings.policy);
        let cases = cases.filter(|case| !is_weighted || case.row.in_benchmark);
        let cases = cases.collect();
        Self { judge, cases }
    }

    /// The better judge is less: by weighted error, then by kappa on the marginal band.
    pub fn compare(&self, context: &Context, other: &Self) -> Ordering {
        let (mut own, mut others): (Vec<Case>, Vec<Case>) = self.shared(other).unzip();
        if own.is_empty() {
            (own, others) = (self.cases.clone(), other.cases.clone());
        }
        let error = |cases: &[Case]| {
            let cost = |case: &Case| match (case.reference_passes, case.judge_passes) {
                (false, true) => case.row.weight * context.settings.false_pass_cost,
                (true, false) => case.row.weight,
                _ => 0.0,
            };
            let total: f64 = cases.iter().map(|case| case.row.weight).sum();
            rounded(cases.iter().map(cost).sum::<f64>() / total)
        };
        let kappa = |cases: &[Case]| {
            let band = cases.iter().filter(|case| context.in_band(case.row));
            let kappa = band.copied().collect::<Confusion>().kappa();
            kappa.ok().map(|kappa| rounded(kappa.value))
        };
        let by_error = error(&own).cmp(&error(&others));
        by_error.then_with(|| kappa(&others).cmp(&kappa(&own)))
    }

    /// The other's weighted error less this one's, paired.
    pub fn lead_over(&self, context: &Context, other: &Self) -> Option<Estimate> {
        let gap = |reference_passes| {
            let [mut other_only, mut own_only, mut alike] = [Weights::default(); 3];
            let pairs = self.shared(other);
            for (own, other) in pairs.filter(|(it, _)| it.reference_passes == reference_passes) {
                match [own, other].map(|case| case.judge_passes != reference_passes) {
                    [false, true] => other_only.push(own.row.weight),
                    [true, false] => own_only.push(own.row.weight),
                    _ => alike.push(own.row.weight),
                }
            }
            let paired = Paired::weighted(other_only, own_only, alike);
            paired.tango(CONFIDENCE).ok()
        };
        let confusion: Confusion = self.shared(other).map(|(own, _)| own).collect();
        let (cost, fails) = (context.settings.false_pass_cost, confusion.fail_share());
        weighted_error(cost, fails, gap(false)?, gap(true)?, CONFIDENCE).ok()
    }

    fn shared(&self, other: &Self) -> impl Iterator<Item = (Case<'a>, Case<'a>)> {
        let (own, others) = (self.cases.iter().copied(), other.cases.iter().copied());
        let joined = own.merge_join_by(others, |a, b| a.row.position.cmp(&b.row.position));
        joined.filter_map(|pair| pair.both())
    }
}

/// Figures that differ only by rounding compare as equal.
pub fn rounded(figure: f64) -> i64 {
    (figure * 1e10).round() as i64
}
