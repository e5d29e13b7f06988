//! Agreement among any number of raters. `counts[row][level]` raters gave that row that level.

use crate::Undefined;
use crate::estimate::require_two_rows;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Nominal,
    /// Levels are in order, and as far apart as their midranks.
    Ordinal,
}

/// Fleiss's kappa. Every row needs the same number of raters.
pub fn fleiss_kappa(counts: &[impl AsRef<[usize]>]) -> Result<f64, Undefined> {
    require_two_rows(counts.len())?;
    let per_row = raters(counts[0].as_ref());
    if counts.iter().any(|row| raters(row.as_ref()) != per_row) {
        return Err(Undefined::UnequalRaters);
    }
    if per_row < 2 {
        return Err(Undefined::OneRater);
    }
    // It is nominal alpha without the correction for a small sample.
    let ratings = (per_row * counts.len()) as f64;
    let alpha = krippendorff_alpha(counts, Level::Nominal)?;
    Ok(1.0 - (1.0 - alpha) * ratings / (ratings - 1.0))
}

/// Krippendorff's alpha. Rows with fewer than two ratings drop out.
pub fn krippendorff_alpha(counts: &[impl AsRef<[usize]>], level: Level) -> Result<f64, Undefined> {
    let rows = counts.iter().map(AsRef::as_ref);
    let rows: Vec<&[usize]> = rows.filter(|row| raters(row) > 1).collect();
    require_two_rows(rows.len())?;
    let mut totals = vec![0; rows.iter().map(|row| row.len()).max().unwrap_or(0)];
    for row in &rows {
        for (total, count) in totals.iter_mut().zip(*row) {
            *total += count;
        }
    }
    let distance = |i: usize, j: usize| match level {
        Level::Nominal => 1.0,
        Level::Ordinal => {
            let spanned = raters(&totals[i..=j]) as f64;
            (spanned - (totals[i] + totals[j]) as f64 / 2.0).powi(2)
        }
    };
    let expected = disagreement(&totals, distance);
    if expected == 0.0 {
        return Err(Undefined::OneClass);
    }
    let observed: f64 = rows.iter().map(|row| disagreement(row, distance)).sum();
    Ok(1.0 - observed / expected)
}

fn raters(row: &[usize]) -> usize {
    row.iter().sum()
}

/// The distance summed over all pairs of ratings, each rating's pairs weighing one in all.
fn disagreement(row: &[usize], distance: impl Fn(usize, usize) -> f64) -> f64 {
    let pairs = (0..row.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
    let distances = pairs.map(|(i, j)| row[i] as f64 * row[j] as f64 * distance(i, j));
    distances.sum::<f64>() / (raters(row) - 1) as f64
}
