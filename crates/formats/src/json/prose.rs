//! Finds JSON objects in a model's prose.

use super::scan;
use std::ops::Range;

/// Where the outermost objects in a text are. A broken one runs to the end, so that nothing inside
/// it, such as one dimension's `{"score": 3}`, is taken for the whole.
pub fn objects(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let mut braces = memchr::memchr_iter(b'{', &text[end..]).map(|at| end + at);
        let start = braces.find(|&start| opens_object(&text[start..]))?;
        end = scan::extent(&text[start..]).map_or(text.len(), |length| start + length);
        Some(start..end)
    })
}

/// Tells an object, even one with unquoted keys, from the brace in `${HOME}` or `flag{…}`.
fn opens_object(text: &[u8]) -> bool {
    let inside = text[1..].trim_ascii_start();
    let is_word = |byte: &&u8| byte.is_ascii_alphabetic() || **byte == b'_';
    let after_word = &inside[inside.iter().take_while(is_word).count()..];
    matches!(inside, [b'"' | b'\'' | b'/', ..]) || after_word.starts_with(b": ")
}
