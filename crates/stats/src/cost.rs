//! One figure for two kinds of error that do not cost the same.

use crate::{Estimate, Share, Undefined};

/// `(cost × false passes + false fails) / n`.
///
/// `fails` is the share of rows that the reference fails. `false_passes` is a rate over those rows
/// and `false_fails` over the others; two judges' paired differences in those rates give their
/// difference in weighted error. The limits are recovered from the limits of the three parts
/// (the MOVER method), so they stay honest when errors are few.
pub fn weighted_error(
    cost: f64,
    fails: Share,
    false_passes: Estimate,
    false_fails: Estimate,
    confidence: f64,
) -> Result<Estimate, Undefined> {
    let fails = fails.wilson(confidence)?;
    let (on_fails, on_passes) = (cost * fails.value, 1.0 - fails.value);
    let value = on_fails * false_passes.value + on_passes * false_fails.value;
    let slopes = [
        (on_fails, false_passes),
        (on_passes, false_fails),
        (cost * false_passes.value - false_fails.value, fails),
    ];
    let (mut below, mut above) = (0.0, 0.0);
    for (slope, part) in slopes {
        let shifts = [part.low, part.high].map(|limit| slope * (limit - part.value));
        below += shifts[0].min(shifts[1]).powi(2);
        above += shifts[0].max(shifts[1]).powi(2);
    }
    Ok(Estimate {
        value,
        low: value - f64::sqrt(below),
        high: value + f64::sqrt(above),
    })
}
