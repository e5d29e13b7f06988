//! One proportion, counted or weighted.

use crate::estimate::{portable, z_score};
use crate::solve::{least_rows, threshold};
use crate::{Estimate, Undefined};
use statrs::function::beta::beta_reg;
use std::ops::Add;

/// The sampling weights of some rows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Weights {
    sum: f64,
    squares: f64,
}

impl Weights {
    pub fn push(&mut self, weight: f64) {
        self.sum += weight;
        self.squares += weight * weight;
    }

    /// Kish's effective n: how many equally weighted rows would tell as much as these.
    fn effective_n(self) -> f64 {
        if self.squares > 0.0 {
            self.sum * self.sum / self.squares
        } else {
            0.0
        }
    }
}

impl Add for Weights {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        }
    }
}

/// `k` of `n` rows. In a weighted sample both are effective counts, so they need not be whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    pub k: f64,
    pub n: f64,
}

impl Share {
    pub fn counted(k: usize, n: usize) -> Self {
        let (k, n) = (k as f64, n as f64);
        Self { k, n }
    }

    /// The weighted share of `hits`, over Kish's effective n.
    pub fn weighted(hits: Weights, misses: Weights) -> Self {
        let all = hits + misses;
        let n = all.effective_n();
        let k = if n > 0.0 {
            n * (hits.sum / all.sum)
        } else {
            0.0
        };
        Self { k, n }
    }

    pub fn value(self) -> Result<f64, Undefined> {
        if self.n > 0.0 {
            Ok(self.k / self.n)
        } else {
            Err(Undefined::NoRows)
        }
    }

    /// Wilson's two-sided interval, with no continuity correction.
    pub fn wilson(self, confidence: f64) -> Result<Estimate, Undefined> {
        let value = self.value()?;
        let z = z_score(confidence);
        let padded_n = self.n + z * z;
        let centre = (self.k + z * z / 2.0) / padded_n;
        let half = z * (self.k * (1.0 - value) + z * z / 4.0).sqrt() / padded_n;
        Ok(self.with_limits(value, || centre - half, || centre + half))
    }

    /// The exact two-sided interval. Its upper limit at 90% is the one-sided 95% bound.
    pub fn clopper_pearson(self, confidence: f64) -> Result<Estimate, Undefined> {
        let value = self.value()?;
        let tail = (1.0 - confidence) / 2.0;
        let (hits, misses) = (self.k, self.n - self.k);
        let quantile = |a, b, level| portable(threshold(0.0, 1.0, |x| beta_reg(a, b, x) > level));
        let low = || quantile(hits, misses + 1.0, tail);
        let high = || quantile(hits + 1.0, misses, 1.0 - tail);
        Ok(self.with_limits(value, low, high))
    }

    /// With no hits the lower limit is exactly 0, and with no misses the upper one is exactly 1.
    fn with_limits(self, value: f64, low: impl Fn() -> f64, high: impl Fn() -> f64) -> Estimate {
        Estimate {
            value,
            low: if self.k > 0.0 { low() } else { 0.0 },
            high: if self.k < self.n { high() } else { 1.0 },
        }
    }
}

/// The least `n` at which `errors` of `n` has a one-sided Clopper-Pearson limit under `bound`.
///
/// `None` when no benchmark could be that large.
pub fn rows_needed(errors: usize, bound: f64, one_sided_confidence: f64) -> Option<usize> {
    let bound = Some(bound).filter(|bound| (0.0..=1.0).contains(bound))?;
    least_rows(errors + 1, |n| {
        beta_reg((errors + 1) as f64, (n - errors) as f64, bound) > one_sided_confidence
    })
}
