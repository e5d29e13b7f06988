//! Finds negations, hedges and failures in folded text.

use super::count::{count_before, count_of, leading_count, value_after};
use crate::lexicon::WordList;
use crate::lexicon::meaning::{
    ABSENCES, DENIALS, FAILURE_NOUNS, FAILURES, GOOD_STATES, HARMLESS_NEGATED, MEASURES, NEGATIONS,
    OPENING_FAILURES, PASS_MARKS, REHEARSALS,
};
use crate::text::{fold, head, is_number, is_unspaced, is_word_char, tail, words};
use std::ops::Range;

/// How far a count or a negation may stand from its word.
pub(super) const REACH: usize = 48;

/// Whether a line says that something went wrong.
///
/// ```
/// use groundsheet_verifier::reports_failure;
/// assert!(reports_failure("ls: cannot access '/srv/site'"));
/// assert!(!reports_failure("8 passed, 0 failed, 1 xfailed"));
/// ```
pub fn reports_failure(line: &str) -> bool {
    failures(&fold(line)).next().is_some()
}

/// The entries of a list that stand as words of their own, and not in a path, flag or identifier.
fn terms<'a>(list: &'static WordList, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let term = move |(at, _)| Some(at..at + list.starts(&text[at..])?);
    words(text)
        .filter_map(term)
        .filter(move |range| stands_alone(text, range))
}

pub(crate) fn has_term(list: &'static WordList, text: &str) -> bool {
    terms(list, text).next().is_some()
}

/// Whether a text marks a rehearsal, as `dry_run: false` does not.
pub(super) fn is_rehearsal(text: &str) -> bool {
    terms(&REHEARSALS, text)
        .any(|term| !value_after(&text[term.end..]).is_some_and(|value| value.starts_with("false")))
}

/// Whether a text has a negation, other than good news such as `without errors`.
pub(crate) fn negates(text: &str) -> bool {
    terms(&NEGATIONS, text)
        .any(|term| !(ABSENCES.has(&text[term.clone()]) && denies_bad(&text[term.end..])))
}

/// Whether the few words after a negation name something that is better absent.
fn denies_bad(after: &str) -> bool {
    let rest = head(after, REACH).trim_start();
    let reach = if rest.starts_with(is_unspaced) { 4 } else { 3 };
    let clause = rest.split([',', ';', ':', '.']).next().unwrap_or(rest);
    let is_bad = |(at, _)| {
        FAILURES
            .starts(&clause[at..])
            .or(HARMLESS_NEGATED.starts(&clause[at..]))
            .is_some()
    };
    words(clause).take(reach).any(is_bad)
}

fn stands_alone(text: &str, term: &Range<usize>) -> bool {
    let (before, after) = (&text[..term.start], &text[term.end..]);
    let joined_before = before.ends_with(['/', '\\'])
        || before
            .strip_suffix(['.', '-'])
            .is_some_and(|rest| rest.ends_with(is_word_char));
    let flag = before.ends_with(" --") || before.ends_with(" -");
    let joined_after = after
        .strip_prefix(['/', '\\', '.', '-'])
        .is_some_and(|rest| rest.starts_with(is_word_char));
    text[term.clone()].starts_with(is_unspaced) || !(joined_before || flag || joined_after)
}

/// The words by which a line reports a failure.
pub(crate) fn failures(line: &str) -> impl Iterator<Item = Range<usize>> {
    let passing_test = is_passing_test(line);
    let failure = move |(at, word): (usize, &str)| {
        let listed = || {
            Some(at..at + FAILURES.starts(&line[at..])?)
                .filter(|term| stands_alone(line, term) && !is_waived(line, term))
        };
        let thrown = (word.ends_with("error") || word.ends_with("exception"))
            && word.len() > 5
            && !word.contains('_');
        let thrown = || {
            Some(at..at + word.len()).filter(|term| {
                thrown && (term.end == line.len() || line[term.end..].starts_with(':'))
            })
        };
        listed()
            .or_else(thrown)
            .or_else(|| failure_count(line, at))
            .or_else(|| (at == 0).then(|| opening_failure(line))?)
            .or_else(|| denial(line, at))
            .or_else(|| denied_success(line, at, word))
            .or_else(|| bad_status(line, at, word))
    };
    words(line)
        .take_while(move |_| !passing_test)
        .filter_map(failure)
}

/// `Timeout waiting for the lock` or `curl: (52) …`, but not the setting `timeout = 30`.
fn opening_failure(line: &str) -> Option<Range<usize>> {
    if line
        .strip_prefix("curl: (")
        .and_then(leading_count)
        .is_some()
    {
        return Some(0.."curl".len());
    }
    let term = 0..OPENING_FAILURES.starts(line)?;
    let rest = &line[term.end..];
    let is_setting = value_after(rest).is_some() || leading_count(rest.trim_start()).is_some();
    let is_assertion = line.starts_with("e assert");
    (stands_alone(line, &term) && (is_assertion || !is_setting)).then_some(term)
}

/// `✓ rejects an invalid token` names a failure and reports none.
fn is_passing_test(line: &str) -> bool {
    let opens = PASS_MARKS.starts(line).is_some_and(|len| {
        let numbered =
            line[len..].split(' ').nth(1).is_some_and(is_number) && line[len..].contains(" - ");
        !line.is_ascii() && !line.starts_with(is_word_char) || numbered
    });
    let is_tagged = ["[pass] ", "[passed] ", "pass: "]
        .iter()
        .any(|tag| line.starts_with(tag));
    let closes = line.contains("... ")
        && line
            .rsplit_once("... ")
            .is_some_and(|(_, result)| PASS_MARKS.has(result));
    let verbose = line.contains("::") && line.contains(" passed");
    (opens || is_tagged || closes || verbose) && failure_counts(line).next().is_none()
}

/// `0 failed`, `errors: none`, `no exception`, `expected failure`.
fn is_waived(line: &str, term: &Range<usize>) -> bool {
    let (before, word, after) = (
        tail(&line[..term.start], REACH),
        &line[term.clone()],
        &line[term.end..],
    );
    let value = value_after(after).unwrap_or_default();
    let is_empty = ["[]", "{}", "''"]
        .iter()
        .any(|empty| value.starts_with(empty));
    // `Error: no rows` has a sentence for its value, and not a denial.
    let is_denied = DENIALS.starts(value).is_some_and(|len| {
        !value[len..].starts_with(' ') || (word != "error" && value.starts_with('0'))
    });
    let negation_follows = ["なし", "ありません", "없"]
        .iter()
        .any(|none| head(after, 24).contains(none));
    let is_measure = word == "error"
        && (before
            .split(' ')
            .nth_back(1)
            .is_some_and(|kind| MEASURES.has(kind))
            || after
                .strip_prefix(" rate")
                .and_then(value_after)
                .is_some_and(|rate| rate.starts_with('0')));
    let zero = after.strip_prefix('=').or(after
        .strip_prefix(' ')
        .filter(|_| word.starts_with("cancel")));
    if is_empty
        || zero.and_then(leading_count) == Some(0)
        || is_measure
        || is_denied
        || negation_follows
        || (before.ends_with("expected ") && word.starts_with("failure"))
    {
        return true;
    }
    match count_of(line, term).filter(|_| {
        FAILURE_NOUNS.has(word) || (count_before(before).is_some() && !before.contains('/'))
    }) {
        Some(count) => count == 0,
        None => NEGATIONS.starts(word).is_none() && ends_negated(before),
    }
}

/// Whether one of the last words of the text's last clause is a negation.
fn ends_negated(text: &str) -> bool {
    let clause = text
        .rsplit([',', ';', ':', '.', '(', '[', '|', '=', '-'])
        .next()
        .unwrap_or(text);
    let starts: Vec<_> = words(clause).map(|(at, _)| at).collect();
    let negates = |&at: &usize| {
        NEGATIONS
            .starts(&clause[at..])
            .or(ABSENCES.starts(&clause[at..]))
            .is_some()
    };
    starts
        .iter()
        .rev()
        .take(if clause.ends_with(is_unspaced) { 4 } else { 3 })
        .any(negates)
}

/// A negated verb or state, such as `is not running`, unless what it negates is bad.
fn denial(line: &str, at: usize) -> Option<Range<usize>> {
    let term = at..at + NEGATIONS.starts(&line[at..])?;
    let reflexive = line[at..].starts_with("no se ");
    let before = tail(&line[..at], REACH);
    let bad_before = !line[term.clone()].is_ascii()
        && before.ends_with(is_unspaced)
        && (FAILURES.occurs_in(before) || HARMLESS_NEGATED.occurs_in(before));
    let absence = ABSENCES.starts(&line[at..]).is_some() && !reflexive;
    let harmless =
        absence || denies_bad(&line[term.end..]) || bad_before || count_before(before) == Some(0);
    (!harmless && stands_alone(line, &term)).then_some(term)
}

/// `"success": false`, `0 passed`.
fn denied_success(line: &str, at: usize, word: &str) -> Option<Range<usize>> {
    let term = Some(at..at + word.len()).filter(|_| GOOD_STATES.has(word))?;
    let is_false = value_after(&line[term.end..])
        .is_some_and(|value| value.trim_start_matches('\'').starts_with("false"));
    (is_false || (word == "passed" && count_of(line, &term) == Some(0))).then_some(term)
}

/// An HTTP status of 400 or more, or an exit status that is not 0.
fn bad_status(line: &str, at: usize, word: &str) -> Option<Range<usize>> {
    let rest = &line[at + word.len()..];
    let code = match word {
        "http" => rest
            .strip_prefix('/')
            .map_or(Some(rest), |versioned| {
                head(versioned, 8).split_once(' ').map(|(_, code)| code)
            })?
            .trim_start(),
        "status" | "statuscode" | "status_code" | "http_code" => {
            value_after(rest.strip_prefix(" code").unwrap_or(rest))?
        }
        "exit" | "exited" => ["with", "code", "status", ":", "=", "("]
            .iter()
            .fold(rest.trim_start(), |rest, filler| {
                rest.strip_prefix(filler).unwrap_or(rest).trim_start()
            }),
        _ => return None,
    };
    let number = leading_count(code)?;
    let bad = if !word.starts_with("exit") {
        (400..600).contains(&number)
    } else {
        number != 0
    };
    bad.then_some(at..at + word.len())
}

/// The words that carry a count of failures above zero: `3 failed`, `Errors: 2`.
pub(super) fn failure_counts(line: &str) -> impl Iterator<Item = Range<usize>> {
    words(line).filter_map(|(at, _)| failure_count(line, at))
}

fn failure_count(line: &str, at: usize) -> Option<Range<usize>> {
    Some(at..at + FAILURE_NOUNS.starts(&line[at..])?).filter(|term| {
        stands_alone(line, term)
            && count_of(line, term).is_some_and(|count| count > 0)
            && !is_waived(line, term)
    })
}
