//! Searches that start quickly. Most texts are short, so preparing a needle costs more than finding it.

use super::head;
use memchr::memmem::Finder;
use std::cell::LazyCell;
use std::ops::Range;

/// A needle is sought by this many of its first bytes, which `memchr` prepares quickly.
const HEAD: usize = 16;
/// After this many places where only the head fits, the whole needle is prepared.
const MOST_MISSES: usize = 8;

/// Every occurrence, in order. Short needles may overlap; long ones may not, which keeps the
/// search linear in repetitive text.
pub(crate) fn find_all<'a>(text: &'a str, needle: &'a str) -> impl Iterator<Item = Range<usize>> {
    let (text, needle) = (text.as_bytes(), needle.as_bytes());
    let len = needle.len();
    let by_head = LazyCell::new(move || Finder::new(&needle[..len.min(HEAD)]));
    let by_whole = LazyCell::new(move || Finder::new(needle));
    let stride = if len <= 32 { 1 } else { len };
    let (mut from, mut misses) = (0, 0);
    std::iter::from_fn(move || {
        loop {
            let rest = text
                .get(from..)
                .filter(|rest| (1..=rest.len()).contains(&len))?;
            let start = from
                + if misses < MOST_MISSES {
                    by_head.find(rest)
                } else {
                    by_whole.find(rest)
                }?;
            if text[start..].starts_with(needle) {
                from = start + stride;
                return Some(start..start + len);
            }
            (from, misses) = (start + 1, misses + 1);
        }
    })
}

/// `str::contains`, for a needle that may be long.
pub(crate) fn holds(text: &str, needle: &str) -> bool {
    match needle.len() <= HEAD {
        true => text.contains(needle),
        false => text.contains(head(needle, HEAD)) && find_all(text, needle).next().is_some(),
    }
}

/// `str::split_once`, for a separator that is seldom there.
#[inline]
pub(crate) fn split_once<'t>(text: &'t str, separator: &str) -> Option<(&'t str, &'t str)> {
    text.contains(separator)
        .then(|| text.split_once(separator))?
}
