//! Everything that the agent typed in a session, by step and by file.
//!
//! Nothing that is said of a step depends on later ones, so commands are read only as far as the
//! last step that is asked about.

use super::action::{Action, Context};
use super::files::{Files, Version};
use super::index::Index;
use super::writing::{Target, Writing};
use crate::{Session, Step};
use std::cell::{Cell, OnceCell, RefCell};

pub(crate) struct Ledger<'a> {
    steps: &'a [Step],
    actions: Vec<OnceCell<Action>>,
    /// How many steps have their action, and are in `context` and `files`.
    read: Cell<usize>,
    context: RefCell<Context>,
    files: RefCell<Files>,
    index: RefCell<Option<Index>>,
}

impl<'a> Ledger<'a> {
    pub fn new(session: &'a Session) -> Self {
        Self {
            steps: &session.steps,
            actions: session.steps.iter().map(|_| OnceCell::new()).collect(),
            read: Cell::new(0),
            context: RefCell::default(),
            files: RefCell::default(),
            index: RefCell::default(),
        }
    }

    pub fn action(&self, step: usize) -> &Action {
        while self.read.get() < step {
            self.action(self.read.get());
        }
        self.actions[step].get_or_init(|| self.read_next())
    }

    pub fn writing(&self, version: &Version) -> &Writing {
        &self.action(version.step).writings[version.writing]
    }

    fn read_next(&self) -> Action {
        let step = self.read.get();
        let mut action = Action::of(&self.steps[step], &mut self.context.borrow_mut());
        self.note_files(&action, step, 0);
        let typed = action.writings.len();
        for path in self.script_edits(&action, step) {
            action.write(Target::File(path), String::new());
        }
        self.note_files(&action, step, typed);
        for (from, to) in &action.copies {
            self.files.borrow_mut().copy(from, to, step);
        }
        self.read.set(step + 1);
        action
    }

    fn note_files(&self, action: &Action, step: usize, first_writing: usize) {
        for (index, writing) in action.writings.iter().enumerate().skip(first_writing) {
            if let Some(path) = writing.path() {
                self.files.borrow_mut().write(path, step, index);
            }
        }
    }

    /// A script of the agent's that writes files edits them when it runs.
    fn script_edits(&self, action: &Action, step: usize) -> Vec<String> {
        let files = self.files.borrow();
        let ran = action.ran.iter().take(8);
        let scripts = ran.filter_map(|path| files.versions(path, step).last());
        let written = scripts.flat_map(|script| match script.step == step {
            true => action.writings[script.writing].written_paths(),
            false => self.writing(script).written_paths(),
        });
        written.take(16).cloned().collect()
    }

    /// The latest typed texts that a file held by a step, oldest first.
    pub fn versions(&self, path: &str, by_step: usize) -> Vec<Version> {
        self.action(by_step);
        self.files.borrow().versions(path, by_step).to_vec()
    }

    /// The same for a path or for a module's name, such as `tests.test_io`.
    pub fn versions_of_module(&self, name: &str, by_step: usize) -> Vec<Version> {
        self.action(by_step);
        self.files
            .borrow()
            .versions_of_module(name, by_step)
            .to_vec()
    }

    /// The writings of earlier steps that have words of a folded line, latest first.
    pub fn writings_like(&self, line: &str, before_step: usize) -> Vec<(usize, usize)> {
        let typed_bytes = || self.steps.iter().map(|step| step.command.len()).sum();
        let mut index = self.index.borrow_mut();
        let index = index.get_or_insert_with(|| Index::new(typed_bytes()));
        for step in index.steps()..before_step {
            index.add_step(&self.action(step).writings);
        }
        index.writings_like(line, before_step)
    }
}
