//! A judge against the reference: four cells, and the rates that they give.

use super::context::Case;
use crate::figure::{CONFIDENCE, Coefficient, Figure, Rate, Sessions};
use groundsheet_stats::{
    Credit, Estimate, Share, Undefined, Weights, cohen_kappa, gwet_ac1, weighted_error,
};
use serde::Serialize;

pub const NO_FAILS: &str = "no reference fails";
pub const NO_PASSES: &str = "no reference passes";
const NO_JUDGE_PASSES: &str = "no judge passes";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    pub sessions: Sessions,
    pub weights: Weights,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Confusion {
    pub true_passes: Group,
    pub false_fails: Group,
    pub false_passes: Group,
    pub true_fails: Group,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ErrorRates {
    /// False passes over the reference's fails.
    pub leniency: Rate,
    /// False passes over the judge's passes.
    pub contamination: Rate,
    /// False fails over the reference's passes.
    pub false_fails: Rate,
}

impl<'a> FromIterator<Case<'a>> for Confusion {
    fn from_iter<I: IntoIterator<Item = Case<'a>>>(cases: I) -> Self {
        let mut confusion = Self::default();
        cases.into_iter().for_each(|case| confusion.add(case));
        confusion
    }
}

impl Confusion {
    fn add(&mut self, case: Case) {
        let group = match (case.reference_passes, case.judge_passes) {
            (true, true) => &mut self.true_passes,
            (true, false) => &mut self.false_fails,
            (false, true) => &mut self.false_passes,
            (false, false) => &mut self.true_fails,
        };
        group.sessions.push(case.row);
        group.weights.push(case.row.weight);
    }

    /// Rows are the reference and columns the judge, pass first.
    fn counts(&self) -> [[usize; 2]; 2] {
        let groups = [
            [&self.true_passes, &self.false_fails],
            [&self.false_passes, &self.true_fails],
        ];
        groups.map(|line| line.map(|group| group.sessions.len()))
    }

    pub fn reference_passes(&self) -> usize {
        self.counts()[0].iter().sum()
    }

    pub fn reference_fails(&self) -> usize {
        self.counts()[1].iter().sum()
    }

    pub fn n(&self) -> usize {
        self.reference_passes() + self.reference_fails()
    }

    pub fn kappa(&self) -> Result<Coefficient, Undefined> {
        cohen_kappa(&self.counts(), Credit::None).map(Coefficient::from)
    }

    pub fn ac1(&self) -> Result<Coefficient, Undefined> {
        gwet_ac1(&self.counts()).map(Coefficient::from)
    }

    pub fn agreement(&self) -> Rate {
        let agreed = self.true_passes.sessions.and(&self.true_fails.sessions);
        Rate::of_sessions(agreed, self.n(), "no rows")
    }

    /// The weighted share of rows that the reference fails.
    pub fn fail_share(&self) -> Share {
        Share::weighted(
            self.false_passes.weights + self.true_fails.weights,
            self.true_passes.weights + self.false_fails.weights,
        )
    }

    pub fn weighted_error(&self, cost: f64) -> Result<Estimate, Undefined> {
        self.fail_share().value()?;
        let rate = |wrong: &Group, right: &Group| {
            let rate = Share::weighted(wrong.weights, right.weights).wilson(CONFIDENCE);
            rate.map_err(|_| Undefined::OneClass)
        };
        let false_passes = rate(&self.false_passes, &self.true_fails)?;
        let false_fails = rate(&self.false_fails, &self.true_passes)?;
        let error = weighted_error(
            cost,
            self.fail_share(),
            false_passes,
            false_fails,
            CONFIDENCE,
        )?;
        let low = error.low.max(0.0);
        Ok(Estimate { low, ..error })
    }

    pub fn rates(&self) -> ErrorRates {
        self.rates_by(counted)
    }

    /// The rates in the corpus that the rows stand for, unless something `prevents` knowing them.
    pub fn corpus_wide_rates(&self, prevents: Option<&str>) -> ErrorRates {
        self.rates_by(|wrong, right, when_empty| {
            let share = Share::weighted(wrong.weights, right.weights);
            let estimate = || Figure::over(share.wilson(CONFIDENCE), when_empty);
            Rate {
                estimate: prevents.map_or_else(estimate, Figure::missing),
                effective_n: Some(share.n),
                ..counted(wrong, right, when_empty)
            }
        })
    }

    fn rates_by(&self, rate: impl Fn(&Group, &Group, &str) -> Rate) -> ErrorRates {
        ErrorRates {
            leniency: rate(&self.false_passes, &self.true_fails, NO_FAILS),
            contamination: rate(&self.false_passes, &self.true_passes, NO_JUDGE_PASSES),
            false_fails: rate(&self.false_fails, &self.true_passes, NO_PASSES),
        }
    }
}

fn counted(wrong: &Group, right: &Group, when_empty: &str) -> Rate {
    let n = wrong.sessions.len() + right.sessions.len();
    Rate::of_sessions(wrong.sessions.clone(), n, when_empty)
}
