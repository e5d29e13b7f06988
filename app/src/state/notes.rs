//! Notes that are still being typed. A draft survives a reload, and becomes one act when it is done.

use super::App;
use crate::browser::web_storage::WebStorage;
use groundsheet_labels::{Action, same_rater};
use leptos::prelude::*;
use std::collections::BTreeMap;

/// By the id of what they are about: its content hash, and the text so far.
pub(super) type Drafts = BTreeMap<String, (String, String)>;

pub(super) fn drafts_key(study: &str) -> String {
    format!("drafts {study}")
}

impl App {
    pub fn draft(self, id: &str) -> Option<String> {
        Some(self.drafts.read().get(id)?.1.clone())
    }

    /// `None` drops the draft.
    pub fn set_draft(self, (id, content_hash): (String, String), text: Option<String>) {
        match text {
            Some(text) => self.drafts.write().insert(id, (content_hash, text)),
            None => self.drafts.write().remove(&id),
        };
        self.store_drafts();
    }

    /// Records the drafts. With no rater yet they wait, unless it is a good moment to `ask` for one.
    pub fn finish_notes(self, ask: bool) {
        let can_wait = !ask && self.desk.read_untracked().rater().is_empty();
        if can_wait || self.drafts.read_untracked().is_empty() {
            return;
        }
        self.as_rater(move || {
            let drafts = std::mem::take(&mut *self.drafts.write());
            for (id, (content_hash, text)) in drafts {
                self.record(id, content_hash, Action::Note { text });
            }
            self.store_drafts();
        });
    }

    fn store_drafts(self) {
        if let Some(study) = self.study_id() {
            let (desk, drafts) = (self.desk.read_untracked(), self.drafts.read_untracked());
            match drafts.is_empty() {
                true => WebStorage::EveryTab.set_text(&drafts_key(&study), None),
                false => WebStorage::EveryTab.set(&drafts_key(&study), &(desk.rater(), &*drafts)),
            }
        }
    }

    pub(super) fn recall_drafts(self, study: &str) {
        let stored: Option<(String, Drafts)> = WebStorage::EveryTab.get(&drafts_key(study));
        let is_own =
            |rater: &str| rater.is_empty() || same_rater(rater, self.desk.read_untracked().rater());
        if let Some((_, drafts)) = stored.filter(|(rater, _)| is_own(rater)) {
            self.drafts.set(drafts);
            self.finish_notes(false);
        }
    }
}
