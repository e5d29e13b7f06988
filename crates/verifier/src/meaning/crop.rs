//! Whether the part of a line that a quote leaves out changes the meaning of the rest.

use super::count::{count_of, value_after};
use super::polarity::{failure_counts, failures, has_term, is_rehearsal, negates};
use crate::lexicon::meaning::{
    CLAUSE_OPENERS, CONDITIONS, DENIALS, FAILURES, HEDGES, NEGATIONS, NUMBER_WORDS,
    NUMBERED_THINGS, VERDICTS,
};
use crate::text::{head, is_number, is_unspaced, tail, words};
use std::ops::Range;

/// How much of a very long line counts as the quote's surroundings.
const LINE_REACH: usize = 1000;
const CLAUSE_REACH: usize = 200;

/// Whether quoting only `kept` of a line misleads.
pub(crate) fn crop_misleads(line: &str, kept: Range<usize>) -> bool {
    let (before, after) = (
        tail(&line[..kept.start], LINE_REACH),
        head(&line[kept.end..], LINE_REACH),
    );
    if before.is_empty() && after.is_empty() {
        return false;
    }
    let line = &line[kept.start - before.len()..kept.end + after.len()];
    let kept = before.len()..before.len() + kept.len();
    let quoted = &line[kept.clone()];
    let clause = clause_start(line, kept.start)..clause_end(line, kept.end);
    let left_out = |term: &Range<usize>| term.start < kept.start || term.end > kept.end;
    let (lead, rest) = (&line[clause.start..kept.start], &line[kept.end..clause.end]);
    let hides_failure = || {
        let (hidden, shown): (Vec<_>, Vec<_>) = failures(line).partition(left_out);
        hidden.iter().any(|term| {
            (shown.is_empty() && clause.contains(&term.start)) || is_tallied(line, term)
        })
    };

    has_term(&NEGATIONS, lead)
        || has_term(&HEDGES, lead)
        || has_term(&CONDITIONS, lead.rsplit("... ").next().unwrap_or(lead))
        || negates(rest)
        || has_term(&HEDGES, rest)
        || (has_doubting_label(before) && failures(quoted).next().is_none())
        || (has_verdict_beside(line, &kept) && failures(quoted).next().is_none())
        || is_share_of(before, quoted)
        || is_rehearsal(before)
        || is_rehearsal(after)
        || (before.ends_with('!')
            && quoted.starts_with(|first: char| first == '=' || first.is_ascii_alphabetic()))
        || follows_zero(line, clause.start..kept.start)
        || is_denied_by(quoted, after)
        || failure_counts(line).any(|term| left_out(&term) || drops_count(line, &term, &kept))
        || hides_failure()
}

/// Whether the text that an ellipsis stands for, within one line, denies, hedges or fails.
pub(crate) fn gap_misleads(gap: &str) -> bool {
    negates(gap) || has_term(&HEDGES, gap) || is_rehearsal(gap) || failures(gap).next().is_some()
}

/// `Not installed: `, `Would delete: `, `Expected: `.
fn has_doubting_label(before: &str) -> bool {
    let Some(label) = before.trim_end().strip_suffix(':') else {
        return false;
    };
    let label = label
        .rsplit([':', ',', ';', ']'])
        .next()
        .unwrap_or(label)
        .trim_start();
    label.split(' ').count() <= 3
        && (negates(label) || has_term(&HEDGES, label) || has_term(&CONDITIONS, label))
}

/// `[skipped] ` before the quote or `: skipped` after it, but not the count in `2 skipped`.
fn has_verdict_beside(line: &str, kept: &Range<usize>) -> bool {
    let is_frame = |mark: char| " :[]()-.".contains(mark);
    let before = line[..kept.start].trim_end_matches(is_frame);
    let after = line[kept.end..].trim_start_matches(is_frame);
    let is_verdict =
        |term: Range<usize>| VERDICTS.has(&line[term.clone()]) && count_of(line, &term).is_none();
    let label = before.rfind([' ', '[', '(']).map_or(0, |at| at + 1)..before.len();
    let is_label = label.start == 0 || line[label.end..].starts_with([':', ']', ')']);
    let tag_start = line.len() - after.len();
    let tag = tag_start..tag_start + after.trim_end_matches(is_frame).len();
    (is_label && is_verdict(label)) || is_verdict(tag)
}

/// A count that opens its clause makes a tally of any word of failure: `, 5 invalid`, `; two failed`.
fn is_tallied(line: &str, term: &Range<usize>) -> bool {
    let lead = &line[clause_start(line, term.start)..term.start];
    let mut lead = words(lead).filter(|(_, word)| word.starts_with(char::is_alphanumeric));
    let is_count = |word| (is_number(word) && word != "0") || NUMBER_WORDS.has(word);
    lead.next().is_some_and(|(_, word)| is_count(word)) && lead.count() <= 1
}

/// `5 checks passed` from `3 of 5 checks passed`.
fn is_share_of(before: &str, quoted: &str) -> bool {
    let part = [" out of ", " of ", " von ", " sur ", " de ", " из ", " / "]
        .iter()
        .find_map(|of| before.strip_suffix(of));
    let is_digit = |digit: char| digit.is_ascii_digit();
    part.is_some_and(|part| part.ends_with(is_digit)) && quoted.starts_with(is_digit)
}

/// `failed` is quoted, and the number next to it is not.
fn drops_count(line: &str, term: &Range<usize>, kept: &Range<usize>) -> bool {
    term.end == kept.end && value_after(&line[kept.end..]).is_some()
}

/// `0 new messages`, `0 of 5 checks`, `0% of rows`, but not the `0` of `failed=0 skipped=1`.
pub(crate) fn follows_zero(line: &str, lead: Range<usize>) -> bool {
    let counted = &line[lead.end..];
    let mut recent = line[lead.clone()]
        .split(' ')
        .rev()
        .filter(|word| !word.is_empty())
        .take(5)
        .peekable();
    if recent
        .peek()
        .is_some_and(|last| last.ends_with(is_unspaced))
        || counted.starts_with(is_unspaced)
    {
        let last_number = words(tail(&line[lead], 16))
            .filter(|(_, word)| is_number(word))
            .last();
        return last_number.is_some_and(|(_, number)| number == "0");
    }
    let mut counts_it = counted.starts_with(char::is_alphabetic);
    while let Some(word) = recent.next() {
        match word {
            "0" if recent
                .peek()
                .is_some_and(|thing| NUMBERED_THINGS.has(thing)) =>
            {
                return false;
            }
            "0" | "zero" | "0%" | "0.0%" => return counts_it && !is_labelled(counted),
            _ if word.starts_with("0/") => return counts_it,
            "of" => counts_it = true,
            _ if is_number(word) => counts_it = false,
            _ if !word.chars().all(char::is_alphabetic) => return false,
            _ => {}
        }
    }
    false
}

/// `Passed: 12` has a count of its own.
fn is_labelled(text: &str) -> bool {
    words(text)
        .next()
        .is_some_and(|(at, word)| value_after(&text[at + word.len()..]).is_some())
}

/// The quote is a label, and its value is `0`, `false` or a failure.
fn is_denied_by(quoted: &str, after: &str) -> bool {
    let value = match quoted.ends_with([':', '=']) {
        true => Some(after.trim_start()),
        false => value_after(after),
    };
    let Some(value) = value.map(|value| value.trim_start_matches('\'')) else {
        return false;
    };
    let none_of_them = value.starts_with("0/");
    let says_failure = FAILURES.starts(value).or(NEGATIONS.starts(value)).is_some()
        && failures(quoted).next().is_none();
    none_of_them
        || says_failure
        || DENIALS.starts(value).is_some_and(|len| {
            is_number(&value[..len]) || !NEGATIONS.has(&value[..len]) || len == value.len()
        })
}

fn clause_start(line: &str, before: usize) -> usize {
    let from = before - tail(&line[..before], CLAUSE_REACH).len();
    let mut offsets = line[from..before]
        .char_indices()
        .rev()
        .map(|(at, _)| from + at);
    offsets.find(|&at| parts_clauses(line, at)).unwrap_or(from)
}

fn clause_end(line: &str, after: usize) -> usize {
    // A quote that ends on its own full stop has left nothing of its clause out.
    if line[..after].ends_with([',', ';', '.', '!']) && parts_clauses(line, after - 1) {
        return after;
    }
    let rest = head(&line[after..], CLAUSE_REACH);
    let mut offsets = rest.char_indices().map(|(at, _)| after + at);
    let qualifying_aside = |at: usize| line[at..].starts_with(['(', '[']) && at <= after + 1;
    offsets
        .find(|&at| parts_clauses(line, at) && !qualifying_aside(at))
        .unwrap_or(after + rest.len())
}

fn parts_clauses(line: &str, at: usize) -> bool {
    let (before, rest) = line.split_at(at);
    let spaced = || {
        rest[1..]
            .chars()
            .next()
            .is_none_or(|next| next == ' ' || next == '\'' || is_unspaced(next))
    };
    match rest.as_bytes()[0] {
        b';' | b'|' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' => true,
        b',' => {
            !rest[1..].starts_with(|next: char| next.is_ascii_digit())
                || before.ends_with(is_unspaced)
        }
        b'.' => spaced() && !before.ends_with('.'),
        b':' | b'!' | b'?' => spaced(),
        b'-' => before.ends_with(' ') && spaced(),
        _ => {
            (before.ends_with(' ') || rest.starts_with(is_unspaced))
                && CLAUSE_OPENERS.starts(rest).is_some()
        }
    }
}
