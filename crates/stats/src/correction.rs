//! A pass rate, corrected for the errors of the judge that measured it.

use crate::estimate::z_score;
use crate::{Estimate, Share, Undefined};

/// The Rogan-Gladen estimate of the true pass rate, clipped to [0, 1].
///
/// `sensitivity` is the judge's passes over the reference's passes, and `specificity` its fails
/// over the reference's fails. The interval is Lang and Reiczigel's: it carries the uncertainty
/// of the judged sample and of the labelled one.
pub fn rogan_gladen(
    judged: Share,
    sensitivity: Share,
    specificity: Share,
    confidence: f64,
) -> Result<Estimate, Undefined> {
    let one_class = |_| Undefined::OneClass;
    let value = corrected(
        judged.value()?,
        sensitivity.value().map_err(one_class)?,
        specificity.value().map_err(one_class)?,
    );
    let value = value.ok_or(Undefined::NoBetterThanChance)?.clamp(0.0, 1.0);
    let limits = limits(judged, sensitivity, specificity, z_score(confidence));
    // An interval wholly outside [0, 1] means that the two samples contradict each other.
    // Clipped, it would claim certainty; in truth nothing is known.
    let limits = limits.filter(|&(low, high)| low < 1.0 && high > 0.0);
    let (low, high) = limits.unwrap_or((0.0, 1.0));
    Ok(Estimate {
        value,
        low: low.clamp(0.0, value),
        high: high.clamp(value, 1.0),
    })
}

fn corrected(judged: f64, sensitivity: f64, specificity: f64) -> Option<f64> {
    let skill = sensitivity + specificity - 1.0;
    (skill > 1e-12).then(|| (judged + specificity - 1.0) / skill)
}

fn limits(judged: Share, sensitivity: Share, specificity: Share, z: f64) -> Option<(f64, f64)> {
    let (judged, judged_variance) = padded(judged, z * z / 2.0);
    let (sensitivity, sensitivity_variance) = padded(sensitivity, 1.0);
    let (specificity, specificity_variance) = padded(specificity, 1.0);
    let rate = corrected(judged, sensitivity, specificity)?;
    let skew = rate * sensitivity_variance - (1.0 - rate) * specificity_variance;
    let centre = rate + 2.0 * z * z * skew;
    let variance = judged_variance
        + rate.powi(2) * sensitivity_variance
        + (1.0 - rate).powi(2) * specificity_variance;
    let half = z * variance.sqrt() / (sensitivity + specificity - 1.0);
    Some((centre - half, centre + half))
}

/// A share and its variance, after adding `rows` hits and as many misses.
fn padded(share: Share, rows: f64) -> (f64, f64) {
    let n = share.n + 2.0 * rows;
    let value = (share.k + rows) / n;
    (value, value * (1.0 - value) / n)
}
