//! Ridge regression on sparse rows, for all the folds at once.
//!
//! It only adds, multiplies and divides, in a fixed order, so every platform gets the same bits.

use std::array::from_fn;

pub(super) const FOLDS: usize = 8;
/// Strong, since a study has far more words than sessions.
const PENALTY: f32 = 3.0;
const ROUNDS: usize = 20;

/// A number for each fold's model.
pub(super) type PerFold = [f32; FOLDS];

/// One session's features. The dense ones have the first weights, and the words the rest.
pub(super) struct Row<'a> {
    pub dense: Vec<f32>,
    pub words: &'a [u16],
}

pub(super) struct Example<'a> {
    pub row: Row<'a>,
    /// The one model that must not learn from it.
    pub fold: usize,
    pub target: PerFold,
}

impl Row<'_> {
    /// Gives a long session's words no more say between them than a short one's.
    fn word_value(&self) -> f32 {
        (self.words.len().max(1) as f32).sqrt().recip()
    }

    pub fn predict(&self, weights: &[PerFold]) -> PerFold {
        let (dense, words) = weights.split_at(self.dense.len());
        let mut sum = [0.0; FOLDS];
        for &slot in self.words {
            add(&mut sum, &words[usize::from(slot)]);
        }
        sum = scaled(&sum, self.word_value());
        for (weight, &value) in dense.iter().zip(&self.dense) {
            add(&mut sum, &scaled(weight, value));
        }
        sum
    }
}

impl Example<'_> {
    /// Adds the row, times each fold's amount, to the weights of the folds that may see it.
    fn spread(&self, mut amount: PerFold, weights: &mut [PerFold]) {
        amount[self.fold] = 0.0;
        let (dense, words) = weights.split_at_mut(self.row.dense.len());
        for (weight, &value) in dense.iter_mut().zip(&self.row.dense) {
            add(weight, &scaled(&amount, value));
        }
        let amount = scaled(&amount, self.row.word_value());
        for &slot in self.row.words {
            add(&mut words[usize::from(slot)], &amount);
        }
    }
}

/// By conjugate gradients.
pub(super) fn fit(examples: &[Example], features: usize) -> Vec<PerFold> {
    let mut weights = vec![[0.0; FOLDS]; features];
    let mut residual = weights.clone();
    for example in examples {
        example.spread(example.target, &mut residual);
    }
    let mut direction = residual.clone();
    // Most slots are empty in a small study.
    let mut is_used = vec![false; features];
    for Example { row, .. } in examples {
        is_used[..row.dense.len()].fill(true);
        row.words
            .iter()
            .for_each(|&slot| is_used[row.dense.len() + usize::from(slot)] = true);
    }
    let used = Vec::from_iter((0..features).filter(|&at| is_used[at]));
    let dot = |a: &[PerFold], b: &[PerFold]| {
        let mut sum = [0.0; FOLDS];
        used.iter()
            .for_each(|&at| add(&mut sum, &times(&a[at], &b[at])));
        sum
    };
    let mut error = dot(&residual, &residual);
    let mut image = weights.clone();
    for _ in 0..ROUNDS {
        used.iter()
            .for_each(|&at| image[at] = scaled(&direction[at], PENALTY));
        for example in examples {
            example.spread(example.row.predict(&direction), &mut image);
        }
        let step = ratio(&error, &dot(&direction, &image));
        let back = scaled(&step, -1.0);
        for &at in &used {
            add(&mut weights[at], &times(&step, &direction[at]));
            add(&mut residual[at], &times(&back, &image[at]));
        }
        let before = std::mem::replace(&mut error, dot(&residual, &residual));
        let kept = ratio(&error, &before);
        for &at in &used {
            direction[at] = times(&kept, &direction[at]);
            add(&mut direction[at], &residual[at]);
        }
    }
    weights
}

/// Spelled out, so that it is quick in a build that is optimised for size.
#[inline(always)]
fn add(sum: &mut PerFold, more: &PerFold) {
    let ([a, b, c, d, e, f, g, h], [i, j, k, l, m, n, o, p]) = (*sum, *more);
    *sum = [a + i, b + j, c + k, d + l, e + m, f + n, g + o, h + p];
}

#[inline(always)]
fn times(left: &PerFold, right: &PerFold) -> PerFold {
    let ([a, b, c, d, e, f, g, h], [i, j, k, l, m, n, o, p]) = (*left, *right);
    [a * i, b * j, c * k, d * l, e * m, f * n, g * o, h * p]
}

fn scaled(values: &PerFold, factor: f32) -> PerFold {
    times(values, &[factor; FOLDS])
}

/// 0 for a fold that has converged.
fn ratio(above: &PerFold, below: &PerFold) -> PerFold {
    from_fn(|fold| {
        if below[fold] > 1e-12 {
            above[fold] / below[fold]
        } else {
            0.0
        }
    })
}
