//! Everything that the agent typed in a session, by step and by file.

use super::action::{Action, Context, Deed};
use super::files::{Files, Version};
use super::index::Index;
use super::writing::{Target, Writing};
use crate::edits::Edit;
use crate::{GateSettings, How, Session};
use std::cell::RefCell;

/// Every run of a script edits the files that it names, so only this many of them are followed.
const MOST_WRITTEN: usize = 16;

pub(crate) struct Ledger {
    actions: Vec<Action>,
    pub files: Files,
    /// Of the steps up to the last that was asked about.
    index: RefCell<Index>,
}

impl Ledger {
    pub fn new(session: &Session, settings: &GateSettings) -> Self {
        let mut ledger = Self {
            actions: Vec::with_capacity(session.steps.len()),
            files: Files::default(),
            index: RefCell::default(),
        };
        let mut context = Context::default();
        for (at, step) in session.steps.iter().enumerate() {
            ledger
                .actions
                .push(Action::of(step, settings, &mut context));
            ledger.note_files(at, 0);
            let typed = ledger.actions[at].writings.len();
            ledger.add_programs_edits(at);
            ledger.note_files(at, typed);
            for (from, to) in &ledger.actions[at].copies {
                ledger.files.copy(from, to, at);
            }
        }
        ledger
    }

    pub fn action(&self, step: usize) -> &Action {
        &self.actions[step]
    }

    pub fn writing(&self, version: &Version) -> &Writing {
        &self.actions[version.step].writings[version.writing]
    }

    fn note_files(&mut self, step: usize, first_writing: usize) {
        let writings = self.actions[step].writings.iter().enumerate();
        for (index, writing) in writings.skip(first_writing) {
            if let Some(path) = writing.path() {
                self.files.write(path, step, index);
            }
        }
    }

    /// A program of the agent's that writes files edits them when it runs.
    fn add_programs_edits(&mut self, step: usize) {
        let mut deeds = Vec::new();
        let mut written = Vec::new();
        for deed in std::mem::take(&mut self.actions[step].deeds) {
            let program = match &deed {
                Deed::Program(writing) => Some(&self.actions[step].writings[*writing]),
                Deed::Command(command) => {
                    let versions = command.script().map(|path| self.files.versions(path, step));
                    versions
                        .and_then(<[_]>::last)
                        .map(|script| self.writing(script))
                }
                Deed::Edit(_) => None,
            };
            let paths = program
                .map_or(&[][..], Writing::written_paths)
                .iter()
                .take(MOST_WRITTEN);
            deeds.push(deed);
            deeds.extend(
                paths
                    .clone()
                    .map(|path| Deed::Edit(Edit::new(path, How::Unclear))),
            );
            written.extend(paths.filter(|path| !path.is_empty()).cloned());
        }
        self.actions[step].deeds = deeds;
        for path in written {
            self.actions[step].write(Target::File(path), String::new());
        }
    }

    /// The writings of earlier steps that have words of a folded line, latest first.
    pub fn writings_like(&self, line: &str, before_step: usize) -> Vec<(usize, usize)> {
        let mut index = self.index.borrow_mut();
        for step in index.steps()..before_step {
            index.add_step(&self.actions[step].writings);
        }
        index.writings_like(line, before_step)
    }
}
