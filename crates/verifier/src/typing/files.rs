//! Which typed texts each file holds. Files are known by their names, in lower case.

use super::paths::{file_name, is_code, stem};
use crate::text::lower_ascii;
use foldhash::HashMap;
use std::borrow::Cow;

/// Of the texts typed into one file, only this many of the latest are kept in view.
const MOST_VERSIONS: usize = 48;

/// Typed text in a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Version {
    /// From this step on, the file holds the text.
    since: usize,
    pub step: usize,
    /// Which of that step's writings.
    pub writing: usize,
}

#[derive(Default)]
pub(crate) struct Files {
    /// The steps that wrote or edited each file, or the file that it is a copy of.
    versions: HashMap<String, Vec<Version>>,
    /// Programs by their stems, as `python -m name` and `java Name` give them, with the steps that wrote them.
    programs: HashMap<String, Vec<(usize, String)>>,
}

impl Files {
    pub(super) fn write(&mut self, path: &str, step: usize, writing: usize) {
        let name = file_name(path).to_lowercase();
        if is_code(&name) {
            let namesakes = self.programs.entry(stem(&name).to_owned()).or_default();
            namesakes.push((step, name.clone()));
        }
        let since = step;
        self.versions.entry(name).or_default().push(Version {
            since,
            step,
            writing,
        });
    }

    pub(super) fn copy(&mut self, from: &str, to: &str, since: usize) {
        let held = self.versions(from, since).iter();
        let copied: Vec<_> = held.map(|&version| Version { since, ..version }).collect();
        if !copied.is_empty() && file_name(from) != file_name(to) {
            self.versions
                .entry(file_name(to).to_lowercase())
                .or_default()
                .extend(copied);
        }
    }

    /// The latest typed texts that a file held by a step, oldest first.
    pub fn versions(&self, path: &str, by_step: usize) -> &[Version] {
        if self.versions.is_empty() {
            return &[];
        }
        let all = self
            .versions
            .get(&*lower(file_name(path)))
            .map_or(&[][..], Vec::as_slice);
        let held = &all[..all.partition_point(|version| version.since <= by_step)];
        &held[held.len().saturating_sub(MOST_VERSIONS)..]
    }

    /// The same for a path or for a module's name, such as `tests.test_io`.
    pub fn versions_of_module(&self, name: &str, by_step: usize) -> &[Version] {
        let program = |stem: &str| {
            let namesakes = self.programs.get(&*lower(stem))?;
            namesakes[..namesakes.partition_point(|&(step, _)| step <= by_step)].last()
        };
        match self.versions(name, by_step) {
            [] if !self.programs.is_empty() && !is_code(name) => {
                let found = file_name(name).rsplit('.').find_map(program);
                found.map_or(&[], |(_, file)| self.versions(file, by_step))
            }
            versions => versions,
        }
    }
}

fn lower(name: &str) -> Cow<'_, str> {
    match name.is_ascii() {
        true => lower_ascii(name),
        false => name.to_lowercase().into(),
    }
}
