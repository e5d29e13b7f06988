//! What every statistic returns.

use serde::Serialize;
use statrs::function::erf::erf_inv;
use std::f64::consts::SQRT_2;

/// A value and its confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn contains(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// Why a figure has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Undefined {
    #[error("no rows")]
    NoRows,
    #[error("only one row")]
    OneRow,
    #[error("only one class")]
    OneClass,
    #[error("only one rater")]
    OneRater,
    #[error("rows have different numbers of raters")]
    UnequalRaters,
    #[error("no row differs")]
    NoDifference,
    #[error("the judge is no better than chance")]
    NoBetterThanChance,
}

/// Chance-corrected agreement needs two rows to estimate chance from.
pub(crate) fn require_two_rows(rows: usize) -> Result<(), Undefined> {
    match rows {
        0 => Err(Undefined::NoRows),
        1 => Err(Undefined::OneRow),
        _ => Ok(()),
    }
}

/// The half-width of a two-sided normal interval, in standard errors.
pub(crate) fn z_score(confidence: f64) -> f64 {
    portable(SQRT_2 * erf_inv(confidence))
}

/// Logarithms differ in their last bits between platforms. Cut to 11 digits, a figure that rests
/// on one is the same in the page and on the command line.
pub(crate) fn portable(figure: f64) -> f64 {
    format!("{figure:.10e}").parse().unwrap_or(figure)
}
