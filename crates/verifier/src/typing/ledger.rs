//! Everything that the agent typed in a session, by step and by file.

use super::action::{Action, Context};

use super::index::Index;
use super::paths::{file_name, stem};
use super::writing::Target;
use crate::Session;
use std::cell::RefCell;
use std::collections::HashMap;

/// Of the texts typed into one file, only this many of the latest are kept in view.
const MOST_VERSIONS: usize = 48;

pub(crate) struct Ledger {
    pub actions: Vec<Action>,
    /// For each file name in lower case, the steps that wrote or edited it, or the file that it is a copy of.
    files: HashMap<String, Vec<Version>>,
    /// File names by their stems, as `python -m name` and `java Name` give them.
    stems: HashMap<String, String>,
    index: RefCell<Option<Index>>,
}

/// Typed text in a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Version {
    /// From this step on, the file holds the text.
    since: usize,
    pub step: usize,
    /// Which of that step's writings.
    pub writing: usize,
}

impl Ledger {
    pub fn new(session: &Session) -> Self {
        let mut ledger = Self {
            actions: Vec::with_capacity(session.steps.len()),
            files: HashMap::new(),
            stems: HashMap::new(),
            index: RefCell::default(),
        };
        let mut context = Context::default();
        for (index, step) in session.steps.iter().enumerate() {
            ledger.actions.push(Action::of(step, &mut context));
            ledger.note_files(index, 0);
            ledger.note_script_edits(index);
            ledger.note_copies(index);
        }
        ledger
    }

    fn note_files(&mut self, step: usize, first_writing: usize) {
        for (writing, written) in self.actions[step]
            .writings
            .iter()
            .enumerate()
            .skip(first_writing)
        {
            let Some(name) = written.path().map(|path| file_name(path).to_lowercase()) else {
                continue;
            };
            self.stems.insert(stem(&name).to_owned(), name.clone());
            self.files.entry(name).or_default().push(Version {
                since: step,
                step,
                writing,
            });
        }
    }

    /// A script of the agent's that writes files edits them when it runs.
    fn note_script_edits(&mut self, step: usize) {
        let scripts = self.actions[step]
            .ran
            .iter()
            .take(8)
            .filter_map(|path| self.versions(path, step).last());
        let written = scripts
            .flat_map(|script| self.actions[script.step].writings[script.writing].written_paths());
        let paths: Vec<_> = written.take(16).cloned().collect();
        let first_writing = self.actions[step].writings.len();
        paths
            .into_iter()
            .for_each(|path| self.actions[step].write(Target::File(path), String::new()));
        self.note_files(step, first_writing);
    }

    fn note_copies(&mut self, step: usize) {
        for (from, to) in &self.actions[step].copies {
            let copied: Vec<_> = self
                .versions(from, step)
                .iter()
                .map(|version| Version {
                    since: step,
                    ..*version
                })
                .collect();
            if !copied.is_empty() && from != to {
                self.files
                    .entry(to.to_lowercase())
                    .or_default()
                    .extend(copied);
            }
        }
    }

    /// The latest typed texts that a file held by a step, oldest first.
    pub fn versions(&self, path: &str, by_step: usize) -> &[Version] {
        if self.files.is_empty() {
            return &[];
        }
        let versions = self
            .files
            .get(&file_name(path).to_lowercase())
            .map_or(&[][..], Vec::as_slice);
        let versions = &versions[..versions.partition_point(|version| version.since <= by_step)];
        &versions[versions.len().saturating_sub(MOST_VERSIONS)..]
    }

    /// The same for a path or for a module's name, such as `tests.test_io`.
    pub fn versions_of_module(&self, name: &str, by_step: usize) -> &[Version] {
        let by_stem = || {
            name.split('.')
                .rev()
                .take(3)
                .find_map(|part| self.stems.get(&part.to_lowercase()))
                .filter(|_| !super::is_code(name))
        };
        match self.versions(name, by_step) {
            [] => by_stem()
                .filter(|file| super::is_code(file))
                .map_or(&[], |file| self.versions(file, by_step)),
            versions => versions,
        }
    }

    /// The writings of earlier steps that have words of a folded line, latest first.
    pub fn writings_like(&self, line: &str, before_step: usize) -> Vec<(usize, usize)> {
        self.index
            .borrow_mut()
            .get_or_insert_with(|| Index::new(&self.actions))
            .writings_like(&self.actions, line, before_step)
    }
}
