//! Two proportions measured on the same rows.

use crate::estimate::{portable, z_score};
use crate::solve::{least_rows, threshold};
use crate::{Estimate, Share, Undefined, Weights};
use statrs::function::beta::beta_reg;

/// Of `n` rows, those on which only one side has the event. Counts are effective, as in [`Share`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paired {
    first_only: f64,
    second_only: f64,
    n: f64,
}

impl Paired {
    pub fn counted(first_only: usize, second_only: usize, n: usize) -> Self {
        Self {
            first_only: first_only as f64,
            second_only: second_only as f64,
            n: n as f64,
        }
    }

    pub fn weighted(first_only: Weights, second_only: Weights, alike: Weights) -> Self {
        let first = Share::weighted(first_only, second_only + alike);
        let second = Share::weighted(second_only, first_only + alike);
        Self {
            first_only: first.k,
            second_only: second.k,
            n: first.n,
        }
    }

    /// The first rate less the second, with Tango's score interval.
    pub fn tango(self, confidence: f64) -> Result<Estimate, Undefined> {
        if self.n <= 0.0 {
            return Err(Undefined::NoRows);
        }
        let z = z_score(confidence);
        let value = (self.first_only - self.second_only) / self.n;
        let fits = |delta: f64| (value - delta).abs() <= z * self.standard_error_at(delta);
        Ok(Estimate {
            value,
            low: threshold(-1.0, value, fits),
            high: threshold(value, 1.0, |delta| !fits(delta)),
        })
    }

    /// How many more rows, at the same rates, until Tango's interval excludes `value`.
    ///
    /// `None` when no benchmark could be that large, as when the difference equals `value`.
    pub fn more_rows_to_exclude(self, value: f64, confidence: f64) -> Option<usize> {
        self.tango(confidence).ok()?;
        least_rows(0, |more| {
            let growth = 1.0 + more as f64 / self.n;
            let larger = Self {
                first_only: self.first_only * growth,
                second_only: self.second_only * growth,
                n: self.n + more as f64,
            };
            let difference = larger.tango(confidence);
            difference.is_ok_and(|difference| !difference.contains(value))
        })
    }

    /// The standard error of the difference if its true value is `delta`.
    fn standard_error_at(self, delta: f64) -> f64 {
        // The likeliest share of second-only rows, given `delta`, is the larger root of this.
        let (first, second) = (self.first_only, self.second_only);
        let a = 2.0 * self.n;
        let b = (a - first + second) * delta - first - second;
        let c = -second * delta * (1.0 - delta);
        let second_share = ((b * b - 4.0 * a * c).max(0.0).sqrt() - b) / (2.0 * a);
        ((2.0 * second_share + delta * (1.0 - delta)).max(0.0) / self.n).sqrt()
    }
}

/// The two-sided p-value: twice the smaller binomial tail, capped at 1.
pub fn mcnemar_exact(first_only: usize, second_only: usize) -> Result<f64, Undefined> {
    let (fewer, more) = (first_only.min(second_only), first_only.max(second_only));
    if more == 0 {
        return Err(Undefined::NoDifference);
    }
    let tail = beta_reg(more as f64, (fewer + 1) as f64, 0.5);
    Ok(portable(2.0 * tail).min(1.0))
}
