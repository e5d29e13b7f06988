//! What an editor's call, a patch or a `sed` script asks to have changed.

mod patch;
mod replacement;
mod sed;

pub(crate) use patch::{is_patch, patch_edits};
pub use replacement::Replacement;
pub(crate) use sed::sed_edit;

use crate::lexicon::programs::{CONTENT_KEYS, PATH_KEYS, REFUSALS, REMARK_KEYS};
use crate::meaning::failures;
use crate::text::{first_line, fold, head};
use crate::{Call, How, Step};
use itertools::Itertools;

/// An editor says what it did, or would not do, within this many bytes.
const OPENING: usize = 1024;

#[derive(Clone)]
pub(crate) struct Edit {
    pub path: String,
    /// `Overwritten` for any whole text: the call does not say whether the file was there.
    pub how: How,
    /// The text that goes, where it is known.
    pub old: Option<String>,
    /// The text that comes, where the agent typed it. A template.
    pub new: Option<String>,
}

impl Edit {
    pub fn new(path: &str, how: How) -> Self {
        Self {
            path: path.trim().to_owned(),
            how,
            old: None,
            new: None,
        }
    }
}

/// SWE-agent's editor, which edits the file that it last showed, by the numbers of its lines.
#[derive(Default)]
pub(crate) struct Window<'a> {
    path: String,
    screen: &'a str,
}

impl<'a> Window<'a> {
    pub fn follow(&mut self, output: &'a str) {
        let opening = head(output, OPENING);
        let mut brackets = memchr::memchr_iter(b'[', opening.as_bytes());
        if let Some(header) = brackets.find_map(|at| opening[at..].strip_prefix("[File: ")) {
            let path = header.split('(').next().unwrap_or_default();
            (self.path, self.screen) = (path.trim().to_owned(), output);
        }
    }

    /// The lines `first:last`, if they are on the screen.
    fn lines(&self, range: &str) -> Option<String> {
        let (first, last) = range.split_once(':')?;
        let (first, last): (usize, usize) = (first.parse().ok()?, last.parse().ok()?);
        let numbered = self.screen.lines().filter_map(|line| {
            let (number, text) = line.split_once(':')?;
            Some((number.parse().ok()?, text))
        });
        let mut shown = numbered
            .filter(|(number, _)| (first..=last).contains(number))
            .peekable();
        (shown.peek()?.0 == first).then(|| shown.map(|(_, text)| text).join("\n"))
    }
}

/// The edits of a call to an editing tool.
pub(crate) fn tool_edits(call: &Call, window: &mut Window) -> Vec<Edit> {
    let texts = call.texts();
    let value =
        |wanted: &dyn Fn(&str) -> bool| texts.iter().find(|(key, _)| wanted(key)).map(|it| it.1);
    let named = value(&|key| PATH_KEYS.has(key));
    let path = named.unwrap_or(&window.path);
    if let Some((_, patch)) = texts.iter().find(|(key, text)| is_patch(text, key)) {
        return patch_edits(patch, path);
    }
    let is_new = |key: &str, text: &str| {
        let is_other = is_old(key) || PATH_KEYS.has(key) || REMARK_KEYS.has(key);
        CONTENT_KEYS.has(key) || (text.contains(' ') && !is_other)
    };
    let all = |wanted: &dyn Fn(&str, &str) -> bool| {
        let mut found = texts
            .iter()
            .filter(|(key, text)| wanted(key, text))
            .peekable();
        found
            .peek()
            .is_some()
            .then(|| found.map(|(_, text)| text).join("\n"))
    };
    let lines = value(&|key| key == "lines");
    let old = all(&|key, _| is_old(key)).or_else(|| window.lines(lines?));
    let verb = value(&|key| key == "command")
        .unwrap_or(&call.tool)
        .to_ascii_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| verb.contains(word));
    let how = match () {
        () if verb == "new" => How::Created,
        () if says(&["delete", "remove"]) => How::Deleted,
        () if says(&["undo"]) => How::Reverted,
        () if says(&["insert", "append"]) => How::Extended,
        () if says(&["write", "create", "put", "save"]) => How::Overwritten,
        () => How::Edited,
    };
    let edit = Edit {
        old,
        new: Some(all(&is_new).unwrap_or_default()),
        ..Edit::new(path, how)
    };
    if how == How::Created {
        window.path.clone_from(&edit.path);
    }
    vec![edit]
}

/// Whether the argument with this key is the text that an edit replaces.
fn is_old(key: &str) -> bool {
    key.starts_with("old") || key == "search"
}

/// Whether an editing tool answered that it changed nothing.
pub(crate) fn is_refused(step: &Step) -> bool {
    let opening = head(step.full_output.trim_start(), OPENING);
    let first = fold(first_line(opening));
    let opens_with_failure = || failures(&first).next().is_some_and(|term| term.start == 0);
    // The replay of an edit may hold any words, so only the tool's own lines are asked.
    let own_lines = opening
        .lines()
        .filter(|line| line.starts_with(|first: char| first.is_ascii_alphabetic() || first == '<'));
    step.exit_code.is_some_and(|code| code > 0)
        || opens_with_failure()
        || own_lines
            .map(fold)
            .any(|line| REFUSALS.starts(line.trim_start_matches('<')).is_some())
}
