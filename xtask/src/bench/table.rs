//! The benchmark's result: pairs of figures, each with the ratio that it should keep.

use std::fmt;

use anyhow::{Context, Result};
use serde_json::Value;

/// One figure beside the one that it is compared with.
pub struct Comparison {
    pub work: String,
    pub unit: &'static str,
    pub ours: f64,
    pub against: &'static str,
    pub theirs: f64,
    pub target: Target,
}

#[derive(Clone, Copy)]
pub enum Target {
    /// Theirs divided by ours is at least this.
    Faster(f64),
    /// Ours divided by theirs is at most this.
    AtMost(f64),
}

impl Comparison {
    fn ratio_and_met(&self) -> (f64, bool) {
        match self.target {
            Target::Faster(least) => (self.theirs / self.ours, self.theirs >= least * self.ours),
            Target::AtMost(most) => (self.ours / self.theirs, self.ours <= most * self.theirs),
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (ratio, met) = self.ratio_and_met();
        let (ratio, target) = match self.target {
            Target::Faster(least) => (format!("{ratio:.1}× as fast"), format!("≥ {least}×")),
            Target::AtMost(most) => (format!("{ratio:.2}×"), format!("≤ {most}×")),
        };
        let ours = format!("{:.0} {}", self.ours, self.unit);
        let theirs = format!("{:.0} {}", self.theirs, self.unit);
        let met = if met { "yes" } else { "NO" };
        f.write_str(&line([
            &self.work,
            &ours,
            self.against,
            &theirs,
            &ratio,
            &target,
            met,
        ]))
    }
}

/// A Markdown table that also lines up in a terminal.
pub fn markdown(rows: &[Comparison]) -> String {
    let head = line([
        "Work", "Ours", "Against", "Theirs", "Ratio", "Target", "Met",
    ]);
    let rule = head.replace(|c| !matches!(c, '|' | '\n'), "-");
    [head, rule]
        .into_iter()
        .chain(rows.iter().map(Comparison::to_string))
        .collect()
}

fn line([work, ours, against, theirs, ratio, target, met]: [&str; 7]) -> String {
    format!(
        "| {work:34} | {ours:>9} | {against:20} | {theirs:>9} | {ratio:13} | {target:6} | {met:3} |\n"
    )
}

pub fn figure(result: &Value, pointer: &str) -> Result<f64> {
    let figure = result.pointer(pointer).and_then(Value::as_f64);
    figure.with_context(|| format!("no {pointer} in {result}"))
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2].midpoint(values[(values.len() - 1) / 2])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_target_divides_its_own_way() {
        let check = |ours, theirs, target| {
            let (work, unit, against) = (String::new(), "ms", "peer");
            Comparison {
                work,
                unit,
                ours,
                against,
                theirs,
                target,
            }
            .ratio_and_met()
        };
        assert_eq!(check(10.0, 50.0, Target::Faster(5.0)), (5.0, true));
        assert_eq!(check(10.0, 40.0, Target::Faster(5.0)), (4.0, false));
        assert_eq!(check(20.0, 10.0, Target::AtMost(2.0)), (2.0, true));
        assert_eq!(check(30.0, 10.0, Target::AtMost(2.0)), (3.0, false));
    }

    #[test]
    fn the_median_of_an_even_count_is_between_two() {
        assert_eq!(median(vec![9.0, 1.0, 2.0]), 2.0);
        assert_eq!(median(vec![9.0, 1.0, 2.0, 4.0]), 3.0);
    }
}
