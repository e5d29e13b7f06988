//! How well a score tells two classes apart.

use crate::{Estimate, Share, Undefined};
use std::collections::BTreeMap;

/// The chance that a positive row outscores a negative one, with ties counting half.
///
/// A row is a score, whether it is positive, and its cluster. Rows of one cluster may depend on each
/// other, so the variance is Obuchowski's (1997), which is DeLong's summed by cluster. The interval
/// is Wilson's at that variance, so it stays between 0 and 1.
pub fn auroc(rows: &[(f32, bool, u64)], confidence: f64) -> Result<Estimate, Undefined> {
    let [negatives, positives] = [false, true].map(|class| {
        let mut scores = Vec::from_iter(rows.iter().filter(|row| row.1 == class).map(|row| row.0));
        scores.sort_unstable_by(f32::total_cmp);
        scores
    });
    if positives.is_empty() || negatives.is_empty() {
        return Err(if rows.is_empty() {
            Undefined::NoRows
        } else {
            Undefined::OneClass
        });
    }
    let share_below = |scores: &[f32], score: f32| {
        let ends =
            scores.partition_point(|&it| it < score) + scores.partition_point(|&it| it <= score);
        ends as f64 / (2 * scores.len()) as f64
    };
    let (positive_count, negative_count) = (positives.len() as f64, negatives.len() as f64);
    let value = positives
        .iter()
        .map(|&score| share_below(&negatives, score))
        .sum::<f64>()
        / positive_count;
    let mut pulls = BTreeMap::<u64, f64>::new();
    for &(score, is_positive, cluster) in rows {
        *pulls.entry(cluster).or_default() += match is_positive {
            true => (share_below(&negatives, score) - value) / positive_count,
            false => (1.0 - share_below(&positives, score) - value) / negative_count,
        };
    }
    let clusters = pulls.len() as f64;
    if pulls.len() == 1 {
        return Err(Undefined::OneRow);
    }
    let variance =
        pulls.values().map(|pull| pull * pull).sum::<f64>() * clusters / (clusters - 1.0);
    // A perfect order has no variance, but is no surer than its smaller class allows.
    let effective_rows = match variance > 1e-18 {
        true => value * (1.0 - value) / variance,
        false => positive_count.min(negative_count).min(clusters),
    };
    Share {
        k: value * effective_rows,
        n: effective_rows,
    }
    .wilson(confidence)
}
