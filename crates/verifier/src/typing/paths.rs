//! What a file's name says about it.
//!
//! Files are known by name alone: a transcript does not say reliably which directory is current.

use crate::lexicon::programs::CODE_EXTENSIONS;
use crate::text::{ASCII_WORD, ByteSet, lower_ascii};

static BEFORE_NAME: ByteSet = ByteSet::of("/\\:=");

/// The last part of a path, without a test selector (`a.py::test_b`), a revision (`HEAD:a.py`) or `.gz`.
pub(crate) fn file_name(path: &str) -> &str {
    if ASCII_WORD.leading(path).len() == path.len() {
        return path;
    }
    let selector =
        memchr::memchr_iter(b':', path.as_bytes()).find(|&at| path[at..].starts_with("::"));
    let path = &path[..selector.unwrap_or(path.len())];
    let path = path.trim().trim_end_matches(['/', '\\']);
    let separator = path.bytes().rposition(|byte| BEFORE_NAME.has(byte));
    let name = &path[separator.map_or(0, |at| at + 1)..];
    [".gz", ".bz2", ".xz", ".zst"]
        .iter()
        .find_map(|packed| name.strip_suffix(packed))
        .unwrap_or(name)
}

pub(crate) fn stem(name: &str) -> &str {
    let dot = name
        .bytes()
        .rposition(|byte| byte == b'.')
        .filter(|&dot| dot > 0);
    &name[..dot.unwrap_or(name.len())]
}

pub(super) fn extension(name: &str) -> &str {
    name[stem(name).len()..].trim_start_matches('.')
}

pub(crate) fn is_code(name: &str) -> bool {
    CODE_EXTENSIONS.has(&lower_ascii(extension(name)))
}

pub(crate) fn is_test(path: &str) -> bool {
    let name = file_name(path);
    if !is_code(name) {
        return false;
    }
    let marks_test = |part: &str| {
        ["test", "tests", "spec", "specs", "conftest"]
            .iter()
            .any(|mark| part.eq_ignore_ascii_case(mark))
    };
    let in_test_folder = path
        .split(['/', '\\'])
        .rev()
        .skip(1)
        .any(|folder| marks_test(folder.trim_matches('_')));
    let named = stem(name)
        .split(['_', '-', '.'])
        .any(|part| marks_test(part.trim_end_matches(|last: char| last.is_ascii_digit())));
    let camel = stem(name).ends_with("Test") || stem(name).ends_with("Tests");
    named || camel || in_test_folder
}
