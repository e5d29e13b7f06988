//! The names that a session goes by, beside the id that it came with.

use groundsheet_verifier::content_hash;
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

/// Stands for an id that is itself a file's telling name, as `failed/3` is.
const UNNAMED: &str = "session";
const TELLING_WORDS: &str = "pass passed passes passing fail failed fails failing failure failures \
    success successes successful succeeded resolved unresolved solved unsolved correct incorrect \
    wrong good bad positive negative accepted rejected";
const BLIND_DIGITS: usize = 12;

/// A distinct name for the record from each of `files`, such as `cron@monday/run.json`.
///
/// Only as much of the path's end is used as tells the files apart, so that names, and the verdicts
/// and labels that hold them, do not depend on the folder from which a study is opened.
pub(crate) fn qualify(id: &str, files: &[&str], is_taken: impl Fn(&str) -> bool) -> Vec<String> {
    let mut records_in = HashMap::<&str, usize>::new();
    for file in files {
        *records_in.entry(file).or_default() += 1;
    }
    let mut files_ending = HashMap::<&str, usize>::new();
    for ending in records_in.keys().flat_map(|file| endings(file)) {
        *files_ending.entry(ending).or_default() += 1;
    }
    let mut numbers = HashMap::<&str, usize>::new();
    let mut given = HashSet::new();
    let mut names = Vec::new();
    for &file in files {
        let ending = endings(file).find(|ending| files_ending[ending] == 1);
        let plain = format!("{id}@{}", ending.unwrap_or(file));
        let mut name = plain.clone();
        let mut needs_number = records_in[file] > 1;
        while needs_number || is_taken(&name) || !given.insert(name.clone()) {
            let number = numbers.entry(file).or_default();
            *number += 1;
            name = format!("{plain}#{number}");
            needs_number = false;
        }
        names.push(name);
    }
    names
}

/// The id to show a blind rater, since a path may tell the outcome. Labels made under it join.
///
/// ```
/// use groundsheet_study::blind_id;
///
/// assert_eq!(blind_id("task-1"), "task-1");
/// let hidden = [blind_id("task-1@failed/run.json"), blind_id("failed/3")];
/// assert!(hidden[0].starts_with("task-1@") && hidden[1].starts_with("session@"));
/// assert!(hidden.iter().all(|id| !id.contains("fail") && blind_id(id) == *id));
/// ```
pub fn blind_id(id: &str) -> Cow<'_, str> {
    let family = family(id);
    let is_digest =
        |it: &str| it.len() == BLIND_DIGITS && it.bytes().all(|b| b.is_ascii_hexdigit());
    let qualifier = id.strip_prefix(family).and_then(|it| it.strip_prefix('@'));
    if id == family || qualifier.is_some_and(is_digest) {
        return id.into();
    }
    let digest = content_hash([id]);
    format!("{family}@{}", &digest[digest.len() - BLIND_DIGITS..]).into()
}

/// What all the names of a session share with each other, and with those of its namesakes.
pub(crate) fn family(name: &str) -> &str {
    let plain = without_path(name);
    let folder = plain.rsplit_once('/').map_or("", |(folder, _)| folder);
    let mut words = folder.split(|it: char| !it.is_alphabetic());
    let tells = |word: &str| {
        !word.is_empty()
            && TELLING_WORDS
                .split(' ')
                .any(|it| it.eq_ignore_ascii_case(word))
    };
    if words.any(tells) { UNNAMED } else { plain }
}

pub(crate) fn without_path(name: &str) -> &str {
    name.split_once('@').map_or(name, |(plain, _)| plain)
}

/// `c`, `b/c` and `a/b/c`, for `a/b/c`.
pub(crate) fn endings(file: &str) -> impl Iterator<Item = &str> {
    let after_slashes = file.rmatch_indices('/').map(|(at, _)| &file[at + 1..]);
    after_slashes.chain([file])
}
