//! Bisection, for limits and sample sizes that have no closed form.

/// No benchmark is larger, so a search for a sample size stops here.
const MOST_ROWS: usize = 100_000_000;

/// Where `reached` turns from false to true, between `low` and `high`.
pub(crate) fn threshold(mut low: f64, mut high: f64, reached: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = low.midpoint(high);
        if reached(middle) {
            high = middle;
        } else {
            low = middle;
        }
    }
    low.midpoint(high)
}

/// The least number of rows, from `start` on, that is `enough`. More rows must never be worse.
pub(crate) fn least_rows(start: usize, enough: impl Fn(usize) -> bool) -> Option<usize> {
    let (mut low, mut high) = (start, start.max(1));
    while !enough(high) {
        if high > MOST_ROWS {
            return None;
        }
        (low, high) = (high + 1, high * 2);
    }
    while low < high {
        let middle = low.midpoint(high);
        if enough(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Some(high)
}
