//! What the worker holds of the open study.

use crate::files::Files;
use crate::grading::Grading;
use crate::merge::merge;
use crate::protocol::{FileSummary, Update};
use groundsheet_labels::{Event, Log};
use groundsheet_study::{InputFile, Library, Risks, Study};
use groundsheet_verifier::GateSettings;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct OpenStudy {
    pub(crate) library: Library,
    /// The work done in this browser.
    own: Log,
    /// That, with the labels in the files. The page has the same.
    pub(crate) log: Log,
    pub(crate) files: Files,
    pub(crate) grading: Grading,
    /// As last learnt.
    pub(crate) risks: Risks,
    /// What the user has told the gate in this browser.
    gate: GateSettings,
    /// How many of the files have their hash in the library.
    hashed: usize,
}

impl OpenStudy {
    pub(crate) fn add_own_work(&mut self, events: Vec<Event>) {
        self.own.extend(events.iter().cloned());
        self.log.extend(events);
    }

    pub(crate) fn set_gate(&mut self, settings: GateSettings) {
        self.library.set_settings(settings.clone());
        self.gate = settings;
    }

    /// Merges the files' labels. Returns how that changed the log, and what each file held.
    pub(crate) fn merge_labels(&mut self) -> (Update, Vec<FileSummary>) {
        let (log, merges) = merge(&self.own, &self.files.list);
        let [old, new] = [&self.log, &log].map(|log| BTreeSet::from_iter(log.events()));
        let update = Update::Labels {
            added: new.difference(&old).copied().cloned().collect(),
            removed: old.difference(&new).copied().cloned().collect(),
        };
        self.log = log;
        let files = self
            .files
            .list
            .iter()
            .zip(merges)
            .map(|(file, merges)| FileSummary {
                key: file.info.key.clone(),
                name: file.name.clone(),
                holds: file.reading.tally.to_string(),
                merges,
            });
        (update, files.collect())
    }

    /// Forgets what was read from the files, but not the files or the human work.
    pub(crate) fn forget_reading(&mut self) {
        (self.library, self.hashed) = (Library::default(), 0);
        self.library.set_settings(self.gate.clone());
        self.grading.rows.clear();
        for file in &mut self.files.list {
            file.reading = Default::default();
        }
    }

    /// The study with its inputs' hashes, which are only worked out when first asked for.
    pub(crate) fn with_input_hashes(&mut self) -> Result<Study, String> {
        for file in &self.files.list[self.hashed..] {
            if !file.reading.tally.is_empty() {
                let input = InputFile::hash(&file.name, file.bytes.open());
                let input = input.map_err(|error| format!("{}: {error}", file.name))?;
                self.library.add_input(input);
            }
            self.hashed += 1;
        }
        Ok(self.library.study(self.log.clone()))
    }
}
