//! Paths as commands give them.

use crate::lexicon::programs::CODE_EXTENSIONS;
use crate::text::{ASCII_WORD, ByteSet, lower_ascii, tail};
use std::rc::Rc;

/// A path is copied for each file that it bears on, so no more of it is kept.
pub(super) const LONGEST_PATH: usize = 512;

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
    name.strip_suffix(".gz").unwrap_or(name)
}

pub(crate) fn stem(name: &str) -> &str {
    let dot = name.bytes().rposition(|byte| byte == b'.');
    &name[..dot.filter(|&dot| dot > 0).unwrap_or(name.len())]
}

pub(crate) fn extension(name: &str) -> &str {
    name[stem(name).len()..].trim_start_matches('.')
}

pub(crate) fn is_code(name: &str) -> bool {
    CODE_EXTENSIONS.has(&lower_ascii(extension(name)))
}

/// Where the session's `cd`s have led. Empty is where it began.
#[derive(Clone, Default)]
pub(crate) struct Folder {
    path: Rc<str>,
    /// The last `cd` was in an earlier step. Some harnesses forget it, and logs do not say which.
    pub(super) is_carried_over: bool,
}

impl Folder {
    pub(super) fn enter(&mut self, folder: &str) {
        let is_repeated = self.is_carried_over && self.path.ends_with(folder.trim_end_matches('/'));
        if !is_repeated {
            self.path = tail(&self.resolve(folder), LONGEST_PATH).into();
        }
        self.is_carried_over = false;
    }

    /// A path that has folders of its own is not put under a folder that may be forgotten.
    pub fn resolve(&self, path: &str) -> String {
        let is_whole =
            path.starts_with(['/', '~']) || path.get(1..3) == Some(":\\") || path.is_empty();
        let may_start_afresh =
            self.is_carried_over && path.contains('/') && !path.starts_with("..");
        let base = if is_whole || may_start_afresh {
            ""
        } else {
            &self.path
        };
        let mut parts: Vec<&str> = Vec::new();
        for part in base.split('/').chain(path.split(['/', '\\'])) {
            match part {
                "" | "." => {}
                ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        let is_absolute = base.starts_with('/') || path.starts_with('/');
        [if is_absolute { "/" } else { "" }, &parts.join("/")].concat()
    }
}
