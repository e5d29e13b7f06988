//! How numbers are written.

use groundsheet_stats::Estimate;

/// Rounding never turns "some" into none or "most" into all.
fn percent_digits(share: f64) -> String {
    let percent = 100.0 * share;
    match percent.min(100.0 - percent) {
        ..=0.0 => format!("{:.0}", percent.abs()),
        ..0.01 => format!("{:.3}", percent.clamp(0.001, 99.999)),
        ..0.1 => format!("{percent:.2}"),
        _ => format!("{percent:.1}"),
    }
}

pub fn percent(share: f64) -> String {
    percent_digits(share) + "%"
}

pub fn percent_interval(estimate: &Estimate) -> String {
    format!(
        "{}–{}",
        percent_digits(estimate.low),
        percent(estimate.high)
    )
}

/// With a true minus sign, and none before a zero.
pub fn decimal(value: f64, places: usize) -> String {
    let digits = format!("{:.places$}", value.abs());
    let is_zero = digits.chars().all(|digit| matches!(digit, '0' | '.'));
    let sign = if value < 0.0 && !is_zero { "−" } else { "" };
    format!("{sign}{digits}")
}

pub fn range(low: f64, high: f64, places: usize) -> String {
    format!("{} to {}", decimal(low, places), decimal(high, places))
}

/// A difference between two rates, in percentage points.
pub fn points(difference: f64) -> String {
    let sign = if difference > 0.0 { "+" } else { "" };
    format!("{sign}{}", decimal(100.0 * difference, 1))
}

pub fn p_value(p: f64) -> String {
    match p {
        ..0.001 => "<0.001".to_owned(),
        _ => decimal(p, 3),
    }
}

/// Two significant digits, rounded up: a forecast deserves no more.
pub fn roughly(count: usize) -> usize {
    let step = 10_usize.pow(count.max(10).ilog10() - 1);
    count.next_multiple_of(step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_keeps_the_meaning() {
        let shares = [0.0, 1e-9, 0.125, 0.9998, 1.0];
        assert_eq!(
            shares.map(percent),
            ["0%", "0.001%", "12.5%", "99.98%", "100%"]
        );
        assert_eq!([-0.001, -0.25].map(|it| decimal(it, 2)), ["0.00", "−0.25"]);
        assert_eq!([-0.05, 0.0, 0.05].map(points), ["−5.0", "0.0", "+5.0"]);
        assert_eq!(
            [0, 7, 94, 101, 12_345].map(roughly),
            [0, 7, 94, 110, 13_000]
        );
    }
}
