//! Finds where JSON values start and end without decoding them, in time linear in their length.
//! It checks only as much syntax as that takes.

use crate::limits;
use memchr::memchr2;

/// The length of the value at the start of some bytes, or why it has none.
pub type Extent = Result<usize, Stop>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The bytes end first.
    Unfinished,
    /// No further bytes can finish it, or it nests too deep.
    Broken,
}

pub fn extent(bytes: &[u8]) -> Extent {
    match bytes.first() {
        Some(b'"') => string_extent(bytes),
        Some(b'{' | b'[') => container_extent(bytes),
        _ => match bytes.iter().position(|byte| b",]}\r\n".contains(byte)) {
            Some(0) => Err(Stop::Broken),
            end => end.ok_or(Stop::Unfinished),
        },
    }
}

pub fn string_extent(bytes: &[u8]) -> Extent {
    let mut at = 1;
    loop {
        at += memchr2(b'"', b'\n', &bytes[at..]).ok_or(Stop::Unfinished)?;
        if bytes[at] == b'\n' {
            return Err(Stop::Broken);
        }
        let backslashes = bytes[..at].iter().rev().take_while(|&&byte| byte == b'\\');
        at += 1;
        if backslashes.count() % 2 == 0 {
            return Ok(at);
        }
    }
}

fn container_extent(bytes: &[u8]) -> Extent {
    let (mut at, mut depth) = (0, 0);
    loop {
        match bytes.get(at).ok_or(Stop::Unfinished)? {
            b'"' => at += string_extent(&bytes[at..])? - 1,
            b'{' | b'[' if depth == limits::JSON_DEPTH || starts_another(&bytes[..at]) => {
                return Err(Stop::Broken);
            }
            b'{' | b'[' => depth += 1,
            b'}' | b']' if depth == 1 => return Ok(at + 1),
            b'}' | b']' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
}

/// Whether a bracket after this text opens the next record of a file, not a value in this one.
fn starts_another(before: &[u8]) -> bool {
    before.ends_with(b"\n") && !matches!(before.trim_ascii_end().last(), Some(b'[' | b',' | b':'))
}

/// Counts the values in a document, near enough to bound the memory that decoding it takes.
pub fn count_values(bytes: &[u8]) -> usize {
    let (mut at, mut count) = (0, 0);
    while let Some(byte) = bytes.get(at) {
        count += usize::from(matches!(byte, b',' | b'[' | b'{'));
        at += match byte {
            b'"' => string_extent(&bytes[at..]).unwrap_or(bytes.len()),
            _ => 1,
        };
    }
    count
}

/// Takes the value at the start of `rest`, or all of `rest` if the value does not end.
fn take<'a>(rest: &mut &'a [u8]) -> &'a [u8] {
    let (value, after) = rest.split_at(extent(rest).unwrap_or(rest.len()));
    let after = after.trim_ascii_start();
    *rest = after.strip_prefix(b",").unwrap_or(after).trim_ascii_start();
    value
}

/// An object's keys and raw values, as far as they can be found. Keys are not unescaped.
pub struct Members<'a> {
    rest: &'a [u8],
}

pub fn members(object: &[u8]) -> Members<'_> {
    let inside = object.trim_ascii_start().strip_prefix(b"{");
    Members {
        rest: inside.unwrap_or_default().trim_ascii_start(),
    }
}

impl Members<'_> {
    /// Whether the members ended at the object's closing brace, and not at a fault.
    pub fn reached_the_end(&self) -> bool {
        self.rest.starts_with(b"}")
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = (&'a str, &'a [u8]);

    fn next(&mut self) -> Option<Self::Item> {
        self.rest.starts_with(b"\"").then_some(())?;
        let key = take(&mut self.rest)
            .strip_prefix(b"\"")?
            .strip_suffix(b"\"")?;
        self.rest = self.rest.strip_prefix(b":")?.trim_ascii_start();
        Some((str::from_utf8(key).ok()?, take(&mut self.rest)))
    }
}

/// Where a slice of `whole` starts in it.
pub fn offset(whole: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

pub fn member<'a>(object: &'a [u8], key: &str) -> Option<&'a [u8]> {
    members(object).find_map(|(own, value)| (own == key).then_some(value))
}

/// An array's raw elements, as far as they can be found.
pub fn elements(array: &[u8]) -> impl Iterator<Item = &[u8]> {
    let inside = array.trim_ascii_start().strip_prefix(b"[");
    let mut rest = inside.unwrap_or_default().trim_ascii_start();
    std::iter::from_fn(move || (*rest.first()? != b']').then(|| take(&mut rest)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extents() {
        for (text, want) in [
            (r#"{"a": "}"} x"#, Ok(10)),
            (r#""a\\" x"#, Ok(5)),
            (r#""a\" x"#, Err(Stop::Unfinished)),
            ("NaN, 1", Ok(3)),
            ("{\"a\": [\n{}\n]}", Ok(13)),
            ("{\"a\": \"cut\n{}", Err(Stop::Broken)),
            ("{\"a\": 1\n{}", Err(Stop::Broken)),
            (&"[".repeat(200), Err(Stop::Broken)),
        ] {
            assert_eq!(extent(text.as_bytes()), want, "{text}");
        }
    }

    #[test]
    fn the_last_member_of_a_cut_off_object_runs_to_the_end() {
        let found: Vec<_> = members(br#"{ "a" : [1, {}], "b": [2, "#).collect();
        assert_eq!(found, [("a", &b"[1, {}]"[..]), ("b", b"[2, ")]);
    }
}
