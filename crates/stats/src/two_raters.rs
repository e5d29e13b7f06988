//! Agreement between two raters, from a square table of counts over the declared scale.

use crate::estimate::{require_two_rows, z_score};
use crate::{Estimate, Undefined};

/// Rounding leaves about 1e-16 where a quantity is really zero.
const NEGLIGIBLE: f64 = 1e-14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agreement {
    pub value: f64,
    /// `None` when the estimated variance is zero: an interval of no width would claim certainty.
    pub standard_error: Option<f64>,
}

impl Agreement {
    /// The large-sample interval, not clipped to [-1, 1].
    pub fn interval(self, confidence: f64) -> Option<Estimate> {
        let half = z_score(confidence) * self.standard_error?;
        Some(Estimate {
            value: self.value,
            low: self.value - half,
            high: self.value + half,
        })
    }
}

/// The credit that a near miss earns on an ordered scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Credit {
    None,
    Linear,
    Quadratic,
}

impl Credit {
    fn between(self, first: usize, second: usize, levels: usize) -> f64 {
        let distance = first.abs_diff(second) as f64 / (levels - 1) as f64;
        match self {
            Self::None => f64::from(first == second),
            Self::Linear => 1.0 - distance,
            Self::Quadratic => 1.0 - distance * distance,
        }
    }
}

/// Cohen's kappa. `counts[i][j]` rows got level `i` from one rater and `j` from the other.
pub fn cohen_kappa(counts: &[impl AsRef<[usize]>], credit: Credit) -> Result<Agreement, Undefined> {
    let table = Table::new(counts)?;
    let levels = table.first.len();
    let credit = |i, j| credit.between(i, j, levels);
    let by_chance = |level, other: &[f64]| -> f64 {
        let shares = other.iter().enumerate();
        shares.map(|(j, share)| share * credit(level, j)).sum()
    };
    table.beyond_chance(credit, |i, j| {
        by_chance(i, &table.second).midpoint(by_chance(j, &table.first))
    })
}

/// Gwet's AC1, from the same table as [`cohen_kappa`].
pub fn gwet_ac1(counts: &[impl AsRef<[usize]>]) -> Result<Agreement, Undefined> {
    let table = Table::new(counts)?;
    let other_levels = (table.first.len() - 1) as f64;
    let usage = |level: usize| table.first[level].midpoint(table.second[level]);
    table.beyond_chance(
        |i, j| f64::from(i == j),
        |i, j| (1.0 - usage(i).midpoint(usage(j))) / other_levels,
    )
}

struct Table {
    rows: f64,
    /// Each cell's two levels, and its share of the rows.
    cells: Vec<(usize, usize, f64)>,
    /// How often each rater used each level.
    first: Vec<f64>,
    second: Vec<f64>,
}

impl Table {
    fn new(counts: &[impl AsRef<[usize]>]) -> Result<Self, Undefined> {
        let rows: usize = counts.iter().flat_map(AsRef::as_ref).sum();
        require_two_rows(rows)?;
        let levels = counts.len();
        if levels < 2 {
            return Err(Undefined::OneClass);
        }
        let mut table = Self {
            rows: rows as f64,
            cells: Vec::new(),
            first: vec![0.0; levels],
            second: vec![0.0; levels],
        };
        for (i, line) in counts.iter().enumerate() {
            for (j, &count) in line.as_ref().iter().enumerate().take(levels) {
                let share = count as f64 / table.rows;
                table.cells.push((i, j, share));
                table.first[i] += share;
                table.second[j] += share;
            }
        }
        Ok(table)
    }

    fn mean(&self, of: impl Fn(usize, usize) -> f64) -> f64 {
        let cells = self.cells.iter();
        cells.map(|&(i, j, share)| share * of(i, j)).sum()
    }

    /// Kappa and AC1 differ only in what each cell adds to the agreement expected by `chance`.
    fn beyond_chance(
        &self,
        credit: impl Fn(usize, usize) -> f64,
        chance: impl Fn(usize, usize) -> f64,
    ) -> Result<Agreement, Undefined> {
        let room = 1.0 - self.mean(&chance);
        if room < NEGLIGIBLE {
            return Err(Undefined::OneClass);
        }
        let value = 1.0 - (1.0 - self.mean(&credit)) / room;
        let influence = |i, j| credit(i, j) - 2.0 * (1.0 - value) * chance(i, j);
        let centre = self.mean(influence);
        let spread = self.mean(|i, j| (influence(i, j) - centre).powi(2));
        Ok(Agreement {
            value: if value.abs() < NEGLIGIBLE { 0.0 } else { value },
            standard_error: (spread > NEGLIGIBLE).then(|| (spread / self.rows).sqrt() / room),
        })
    }
}
