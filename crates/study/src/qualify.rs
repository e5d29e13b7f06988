//! Names for different records that share an id.

use std::collections::{HashMap, HashSet};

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

/// An id without the path that it may have been given.
pub fn plain_id(id: &str) -> &str {
    id.split_once('@').map_or(id, |(plain, _)| plain)
}

/// The names that a session would get among more namesakes, shortest first. They hold more of its
/// path than `id` does, so no other session that was read has a claim to them.
pub(crate) fn longer_ids(id: &str, source: &str) -> Vec<String> {
    let mut written = id;
    let mut names = Vec::new();
    for ending in endings(source) {
        match id.strip_suffix(ending).and_then(|it| it.strip_suffix('@')) {
            Some(start) => (written, names) = (start, Vec::new()),
            None => names.push(format!("{written}@{ending}")),
        }
    }
    names
}

/// The names that a session would get among fewer namesakes. Those that were read may share them.
pub(crate) fn shorter_ids(id: &str) -> Vec<String> {
    let Some((plain, path)) = id.split_once('@') else {
        return Vec::new();
    };
    let qualified = endings(path).filter(|&ending| ending != path);
    let qualified = qualified.map(|ending| format!("{plain}@{ending}"));
    qualified.chain([plain.to_owned()]).collect()
}

/// `c`, `b/c` and `a/b/c`, for `a/b/c`.
fn endings(file: &str) -> impl Iterator<Item = &str> {
    let after_slashes = file.rmatch_indices('/').map(|(at, _)| &file[at + 1..]);
    after_slashes.chain([file])
}
