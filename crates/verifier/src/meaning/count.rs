//! The numbers that summaries give: `3 failed`, `Errors: 2`, `3 of 12 tests passed`.

use super::polarity::REACH;
use crate::lexicon::meaning::{COUNTED_THINGS, FAILURE_NOUNS, NEGATIONS, NUMBERED_THINGS};
use crate::text::{head, is_number, is_unspaced, is_word_char, tail, words};
use std::ops::Range;

/// The number that a summary gives for a word, after it (`Failures: 2`) or else before it (`2 failed`).
pub(super) fn count_of(line: &str, term: &Range<usize>) -> Option<u64> {
    let (before, after) = (tail(&line[..term.start], REACH), &line[term.end..]);
    let labelled = value_after(after)
        .filter(|_| &line[term.clone()] != "error")
        .and_then(leading_count);
    // `Failed 2` has its count after it, but `1 failed 57 passed` does not.
    let unspaced = line[term.clone()].ends_with(is_unspaced);
    let bare = after
        .strip_prefix(' ')
        .or(unspaced.then_some(after))
        .filter(|_| &line[term.clone()] != "error");
    let is_last = |bare: &&str| {
        !bare
            .trim_start_matches(|digit: char| digit.is_ascii_digit())
            .trim_start()
            .starts_with(is_word_char)
    };
    labelled
        .or_else(|| leading_count(bare.filter(is_last)?))
        .or_else(|| count_before(before))
        .or_else(|| leading_count(bare?))
}

/// What follows a label's `:` or `=`.
pub(super) fn value_after(label_end: &str) -> Option<&str> {
    let value = label_end
        .trim_start_matches(['\'', ' '])
        .strip_prefix([':', '='])?;
    Some(head(value.trim_start(), REACH))
}

pub(super) fn leading_count(text: &str) -> Option<u64> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    text[..digits]
        .parse()
        .ok()
        .filter(|_| !text[digits..].starts_with(is_word_char))
}

/// The count that ends a text: `3`, `3 slow tests`, `3 of 12 tests`, `3/12`.
pub(super) fn count_before(text: &str) -> Option<u64> {
    let mut rest = text.trim_end();
    let mut adjectives = 0;
    while let Some((at, word)) = words(rest)
        .last()
        .filter(|&(at, word)| at + word.len() == rest.len())
    {
        rest = &rest[..at];
        if is_number(word) {
            match ["/", " out of ", " of "]
                .iter()
                .find_map(|of| rest.strip_suffix(of))
            {
                Some(part) => rest = part,
                None => return word.parse().ok().filter(|&count| is_count(rest, count)),
            }
        } else if COUNTED_THINGS.has(word)
            || (word.len() > 3 && word.ends_with('s') && !FAILURE_NOUNS.has(word))
        {
            adjectives = 2;
        } else if adjectives == 0 || NEGATIONS.has(word) {
            return None;
        } else {
            adjectives -= 1;
        }
        rest = rest.trim_end();
    }
    None
}

/// Whether a number counts, after this text, and is no port, version, index or other label's value.
fn is_count(before: &str, number: u64) -> bool {
    let is_port = before
        .strip_suffix(':')
        .is_some_and(|host| host.ends_with(|last: char| last.is_ascii_alphanumeric()));
    let is_index = number == 0
        && before
            .split(' ')
            .nth_back(1)
            .is_some_and(|thing| NUMBERED_THINGS.has(thing));
    !(is_port || is_index || before.ends_with(['.', '-', '=', '#']))
}
