//! What tools put before a line that they pass on: `remote:`, a time, a log level, a file's name.

use crate::lexicon::meaning::DATE_WORDS;
use crate::lexicon::programs::LINE_PREFIXES;
use crate::text::words;

pub(super) fn is_date_word(word: &str) -> bool {
    let stamp = word.starts_with(|first: char| first.is_ascii_digit())
        && word
            .chars()
            .all(|part| part.is_ascii_digit() || "tz_".contains(part));
    stamp || DATE_WORDS.has(word)
}

/// A prefix that is one even before a short text such as `OK`.
pub(super) fn is_known_prefix(prefix: &str) -> bool {
    let prefix =
        prefix.trim_end_matches(|last: char| !last.is_alphanumeric() && !":|]".contains(last));
    let is_container = prefix.ends_with(" |") && prefix.split(' ').count() == 2;
    let is_set_off = prefix.contains([':', ']', '#']);
    is_container
        || (is_set_off
            && words(prefix).all(|(_, word)| is_date_word(word) || LINE_PREFIXES.has(word)))
}

/// A prefix that is likely one before a long text: a few words that end in a separator.
pub(super) fn is_likely_prefix(prefix: &str) -> bool {
    let prefix =
        prefix.trim_end_matches(|last: char| !last.is_alphanumeric() && !":|]>='-".contains(last));
    let is_thrown = prefix.ends_with("error:") || prefix.ends_with("exception:");
    let is_set_off =
        prefix.ends_with([':', '|', ']', '>', '=', '\'', '-']) || prefix.contains("::");
    let is_gutter = prefix == "e" || !prefix.contains(char::is_alphabetic);
    is_gutter || (is_set_off && !is_thrown && prefix.split(' ').count() <= 8)
}
