//! Stores the open study as it changes, and says so when that fails.

use super::files::File;
use super::notes::drafts_key;
use super::storage::{Work, delete_study, store_files, store_work};
use super::tabs::{Change, tell_other_tabs};
use super::{App, StudyRecord};
use crate::browser::web_storage::WebStorage;
use crate::browser::{database, now};
use gloo::events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use leptos::task::spawn_local;

const ADVICE: &str = "Press Download before you close this tab.";

#[derive(Default)]
pub(super) struct StorageState {
    /// Writes that failed, each with its study, to try again with the next.
    refused: Vec<(String, Work, bool)>,
    files_refused: bool,
    /// How many of the user's own files are being copied.
    files_in_flight: usize,
    /// The open study was deleted in another tab.
    is_deleted: bool,
}

impl App {
    pub(super) fn study_id(self) -> Option<String> {
        Some(self.study.read_untracked().as_ref()?.id.clone())
    }

    pub fn change_settings(self, change: impl FnOnce(&mut StudyRecord)) {
        self.study
            .update(|study| study.as_mut().map(change).unwrap_or_default());
        if let Some(record) = self.study.get_untracked() {
            tell_other_tabs(&record.id, Change::Settings(record.clone().into()));
        }
        self.keep([], false);
    }

    /// Writes work, with the study's record, and tells other tabs.
    pub(super) fn keep(self, work: impl IntoIterator<Item = Work>, downloaded: bool) {
        let Some(record) = self.fresh_record() else {
            return;
        };
        let new = Vec::from_iter(work.into_iter().map(|work| (work, downloaded)));
        if !new.is_empty() {
            tell_other_tabs(&record.id, Change::Work(new.clone()));
        }
        if self.storage.read_value().is_deleted {
            return;
        }
        if record.undownloaded > 0 {
            database::ask_to_persist();
        }
        let mut writes = std::mem::take(&mut self.storage.write_value().refused);
        writes.extend(
            new.into_iter()
                .map(|(work, done)| (record.id.clone(), work, done)),
        );
        spawn_local(async move {
            match store_work(&record, &writes).await {
                Err(cause) => {
                    self.storage.write_value().refused.extend(writes);
                    self.storage_failed("your latest work", &cause);
                }
                Ok(()) => self.storage_worked(),
            }
        });
    }

    pub(super) fn keep_files(self, mut files: Vec<File>, dropped_keys: Vec<String>) {
        let has_news = !files.is_empty() || !dropped_keys.is_empty();
        let is_due = has_news && !self.storage.read_value().is_deleted;
        let Some(study) = self.study_id().filter(|_| is_due) else {
            return;
        };
        let keyed = |files: Vec<File>| files.into_iter().map(|file| (file.0.key.clone(), file));
        self.files.write_value().all.extend(keyed(files.clone()));
        let own = files
            .iter()
            .filter(|(info, _)| !info.is_from_address())
            .count();
        self.storage.write_value().files_in_flight += own;
        *self.copying.write() += 1;
        spawn_local(async move {
            match store_files(&study, &mut files, &dropped_keys).await {
                Ok(()) => tell_other_tabs(&study, Change::Files),
                Err(cause) => {
                    self.storage.write_value().files_refused = true;
                    self.storage_failed("a copy of the study’s files", &cause);
                }
            }
            // An undo needs the copy, since the file on disk may have been edited by then.
            for (key, (_, copy)) in
                keyed(files).filter(|_| self.study_id().as_ref() == Some(&study))
            {
                self.files
                    .write_value()
                    .all
                    .entry(key)
                    .and_modify(|file| file.1 = copy);
            }
            self.storage.write_value().files_in_flight -= own;
            *self.copying.write() -= 1;
        });
    }

    fn storage_failed(self, what: &str, cause: &str) {
        let trouble = format!("This browser could not save {what}: {cause}. {ADVICE}");
        self.storage_trouble.set(Some(trouble));
    }

    fn storage_worked(self) {
        let all_kept = self
            .storage
            .with_value(|it| it.refused.is_empty() && !it.files_refused && !it.is_deleted);
        if all_kept && self.storage_trouble.read_untracked().is_some() {
            self.storage_trouble.set(None);
        }
    }

    /// Forgets the troubles that were the open study's alone.
    pub(super) fn leave_storage(self) {
        self.storage
            .update_value(|it| (it.files_refused, it.is_deleted) = (false, false));
        self.storage_worked();
    }

    pub async fn delete_stored(self, id: &str) {
        WebStorage::EveryTab.set_text(&drafts_key(id), None);
        match delete_study(id).await {
            Ok(()) => tell_other_tabs(id, Change::Deleted),
            Err(cause) => self.complain(format!("The study could not be deleted: {cause}.")),
        }
    }

    pub(super) fn study_was_deleted(self) {
        self.storage.write_value().is_deleted = true;
        let trouble = format!(
            "This study was deleted in another tab, so nothing here is stored any more. {ADVICE}"
        );
        self.storage_trouble.set(Some(trouble));
    }

    fn fresh_record(self) -> Option<StudyRecord> {
        let (desk, contents) = (self.desk.read_untracked(), self.contents.read_untracked());
        Some(StudyRecord {
            used_at: now(),
            files: contents
                .files
                .iter()
                .filter(|file| !file.holds.is_empty())
                .count(),
            sessions: desk.session_count() + contents.answers,
            labelled: desk.reviewed(),
            undownloaded: self.undownloaded.read_untracked().len(),
            ..self.study.get_untracked()?
        })
    }

    pub(super) fn warn_before_leaving(self) {
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&window(), "beforeunload", options, move |leaving| {
            if self.would_lose_work() || self.is_storing_own_files() {
                leaving.prevent_default();
            }
        })
        .forget();
    }

    fn is_storing_own_files(self) -> bool {
        let is_own = |key: &String| !self.file_info(key).is_from_address();
        self.storage.read_value().files_in_flight > 0
            || self.files.read_value().new.iter().any(is_own)
    }

    pub(super) fn has_stored_every_file(self) -> bool {
        let is_settled =
            self.copying.get_untracked() == 0 && self.loading.read_untracked().is_none();
        is_settled && !self.storage.read_value().files_refused
    }

    /// Whether some work is neither in storage nor in a download.
    pub(super) fn would_lose_work(self) -> bool {
        let is_unstored = self
            .storage
            .with_value(|it| it.is_deleted || !it.refused.is_empty());
        is_unstored && !self.undownloaded.read_untracked().is_empty()
    }
}
