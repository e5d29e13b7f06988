//! The lines with which test runners sum up.

use super::count::count_of;
use super::polarity::{failure_counts, failures};
use crate::text::{head, is_number, words};

/// Whether a folded line is a test runner's summary, and if so whether the tests passed.
///
/// A run of no tests is not a pass.
pub(crate) fn test_result(line: &str) -> Option<bool> {
    let line = head(line, 400).trim_matches(['=', '-', '#', '*', ' ']);
    let count = |names: &[&str]| {
        let named = words(line).filter(|(_, word)| names.contains(word));
        named
            .filter_map(|(at, word)| count_of(line, &(at..at + word.len())))
            .next()
    };
    let passed = count(&["passed", "passing", "pass"]);
    let total = count(&[
        "tests",
        "test",
        "examples",
        "example",
        "specs",
        "runs",
        "run",
        "assertions",
    ]);
    let failed = count(&["failed", "failing", "fail", "failures", "failure"]);
    let first = line.split([' ', ':', '!']).next().unwrap_or_default();
    let package = line.split(' ').nth(2).is_some_and(|time| {
        time == "(cached)"
            || time
                .strip_suffix('s')
                .is_some_and(|time| time.split('.').all(is_number))
    });
    let alone = line == first || line[first.len()..].starts_with(" (");

    let is_summary = passed.is_some()
        || (failed.is_some()
            && (total.is_some()
                || is_number(first)
                || matches!(first, "failed" | "fail" | "tests")))
        || (matches!(first, "ok" | "pass" | "fail" | "failed") && (alone || package))
        || [
            "tests passed",
            "tests successful",
            "[ passed ]",
            "[ failed ]",
            "no tests ran",
            "error during collection",
            "errors during collection",
        ]
        .iter()
        .any(|phrase| line.contains(phrase))
        || (line.contains("executed ") && line.contains(" of ") && line.contains(" success"))
        || (is_number(first) && failure_counts(line).next().is_some() && line.contains(" in "));
    let ran = passed.or(total).filter(|_| !line.starts_with("100%"));
    let ran_none = ran == Some(0)
        || line.contains("executed 0 ")
        || (passed.or(total).is_none() && failed == Some(0));
    is_summary.then(|| !ran_none && failures(line).next().is_none())
}
