//! The lines with which test runners sum up.

use super::count::{count_of, leading_count};
use super::polarity::{failure_counts, failures};
use crate::WordList;
use crate::lexicon::work::{NO_TESTS, PASSED, SKIPPED, SUMMARY_WORDS, TOTALS};
use crate::text::{head, is_number, words};

const LONGEST_SUMMARY: usize = 400;

/// The numbers on one line of a runner's summary.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub passed: Option<u64>,
    pub failed: u64,
    pub skipped: u64,
    pub total: Option<u64>,
    /// It says `OK`, `PASS` or the like, of tests that ran.
    pub passes: bool,
    pub fails: bool,
    /// It says in words that there were no tests.
    pub ran_none: bool,
}

/// Reads a folded line of a summary by its shape, whichever runner wrote it.
pub(crate) fn tally(line: &str) -> Option<Tally> {
    let line = head(line, LONGEST_SUMMARY);
    // TAP's plan of no tests.
    let is_empty_plan = line == "1..0";
    if !is_empty_plan && !SUMMARY_WORDS.occurs_in(line) {
        return None;
    }
    let counts = |list: &'static WordList| {
        let named = words(line).filter(|(_, word)| list.has(word));
        named.filter_map(|(at, word)| count_of(line, &(at..at + word.len())))
    };
    let result = test_result(line);
    let skipped = counts(&SKIPPED).fold(0, u64::saturating_add);
    let total = match line.rsplit_once(" failed out of ") {
        Some((_, all)) => leading_count(all),
        None => counts(&TOTALS).next(),
    };
    let ran_none = is_empty_plan || NO_TESTS.occurs_in(line);
    let bare = line.trim_start_matches(|first: char| !first.is_alphanumeric());
    let opens_with_count = bare.starts_with(|first: char| first.is_ascii_digit());
    let is_timed = || line.contains(" in ") || bare.split(' ').count() == 2;
    let is_summary = result.is_some()
        || ran_none
        || (total.is_some() && (bare.starts_with("ran ") || bare.starts_with("executed ")))
        || (skipped > 0
            && (total.is_some() || bare.starts_with("tests") || (opens_with_count && is_timed())));
    if !is_summary {
        return None;
    }
    let failed = failure_counts(line)
        .filter_map(|term| count_of(line, &term))
        .fold(0, u64::saturating_add);
    Some(Tally {
        passed: counts(&PASSED).next(),
        failed,
        skipped,
        total,
        passes: result == Some(true) && !ran_none,
        fails: failed > 0
            || (result == Some(false)
                && bare.starts_with("fail")
                && failures(line).next().is_some()),
        ran_none,
    })
}

/// Whether a folded line is a test runner's summary, and if so whether the tests passed.
///
/// A run of no tests is not a pass.
pub(crate) fn test_result(line: &str) -> Option<bool> {
    let line = head(line, LONGEST_SUMMARY).trim_matches(['=', '-', '#', '*', ' ']);
    let (mut passed, mut total, mut failed) = (None, None, None);
    for (at, word) in words(line) {
        let count = match word {
            "passed" | "passing" | "pass" => &mut passed,
            "tests" | "test" | "examples" | "example" | "specs" | "runs" | "run" | "assertions" => {
                &mut total
            }
            "failed" | "failing" | "fail" | "failures" | "failure" => &mut failed,
            _ => continue,
        };
        *count = count.or_else(|| count_of(line, &(at..at + word.len())));
    }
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
