//! Different spellings of one rater, one content and one tag.

/// Whether two names are one rater's, as `ann` and `Ann` are.
pub fn same_rater(a: &str, b: &str) -> bool {
    a == b || rater_key(a) == rater_key(b)
}

/// What all the spellings of a rater's name share.
pub fn rater_key(name: &str) -> String {
    let words = Vec::from_iter(name.split_whitespace());
    words.join(" ").to_lowercase()
}

/// Whether a hash that was `stored` with a label or a verdict names the `present` content.
pub fn same_content(stored: &str, present: &str) -> bool {
    content_keys(present).contains(&content_key(stored))
}

/// What a stored hash stands for: its last digest. A hash is `v1:OLD` or `v2:OLD-NEW`.
pub fn content_key(stored: &str) -> &str {
    stored.rsplit([':', '-']).next().unwrap_or(stored)
}

/// The keys that content answers to: that of its own hash, and that of its `v1` hash.
pub fn content_keys(present: &str) -> [&str; 2] {
    let old = present.split_once('-').map_or(present, |(old, _)| old);
    [content_key(present), content_key(old)]
}

/// Whether a tag bars its session, however it was typed: `keep_out`, `Keep out!`, `do not train`.
///
/// ```
/// use groundsheet_labels::means_keep_out;
///
/// assert!(["KEEP-OUT", "slow keep_out", "Exclude (pii)", "don't train"].into_iter().all(means_keep_out));
/// assert!(!["keep", "keep output", "excludes tests", "tests don't use it"].into_iter().any(means_keep_out));
/// ```
pub fn means_keep_out(tag: &str) -> bool {
    const WHOLE: &str = "exclude excluded drop dropped discard discarded reject rejected remove \
        removed omit ban banned block blocked blocklist blacklist denylist quarantine fail failed";
    const OPENINGS: &str = "leaveout removefrom notrain donotuse dontuse donotinclude dontinclude \
        donotkeep dontkeep";
    const ANYWHERE: &str =
        "keepout keptout keepitout keepthisout excludefrom donottrain donttrain notfortraining";
    /// No phrase above is longer.
    const MOST_WORDS: usize = 3;
    let is_among = |list: &str, word: &str| list.split_whitespace().any(|it| it == word);
    let tag = tag.to_lowercase();
    tag.split([',', '|', '.', ':', '/', '(']).any(|part| {
        let words = part.split(|it: char| !it.is_alphanumeric());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let starts_at = |at: usize, list| {
            let mut ends = (at + 1..=words.len()).take(MOST_WORDS);
            ends.any(|end| is_among(list, &words[at..end].concat()))
        };
        is_among(WHOLE, &words.concat())
            || starts_at(0, OPENINGS)
            || (0..words.len()).any(|at| starts_at(at, ANYWHERE))
    })
}
