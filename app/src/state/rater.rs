//! Who is labelling, and how much they may see.

use super::storage::{Work, store_rater, stored_rater};
use super::{App, Dialog, StudyRecord};
use groundsheet_desk::queue::{BlindMode, Round};
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::Storage;

const RATER_KEY: &str = "groundsheet.rater";

/// A tab remembers its own rater, whatever name another tab has stored since.
fn tab_storage() -> Option<Storage> {
    window().session_storage().ok()?
}

impl App {
    pub fn set_rater(self, name: &str) {
        let name = name.trim().to_owned();
        self.look_as(&name);
        if let Some(act) = self.after_naming.try_update_value(Option::take).flatten() {
            act();
        }
        // If neither keeps it, the page asks again next time.
        tab_storage().map(|storage| storage.set_item(RATER_KEY, &name));
        spawn_local(async move { drop(store_rater(&name).await) });
    }

    pub(super) async fn recall_rater(self) {
        let unnamed = move || self.desk.read_untracked().rater().is_empty();
        if !unnamed() {
            return;
        }
        let name = match tab_storage().and_then(|storage| storage.get_item(RATER_KEY).ok()?) {
            Some(name) => Some(name),
            None => stored_rater().await,
        };
        if let Some(name) = name.filter(|_| unnamed()) {
            self.look_as(&name);
        }
    }

    /// Does something in the rater's name, asking for it first if need be.
    pub fn as_rater(self, act: impl FnOnce() + 'static) {
        if self.desk.read_untracked().rater().is_empty() {
            let earlier = self.after_naming.try_update_value(Option::take).flatten();
            self.after_naming.set_value(Some(Box::new(move || {
                earlier.into_iter().for_each(|earlier| earlier());
                act();
            })));
            self.dialog.set(Some(Dialog::Rater));
        } else {
            act();
        }
    }

    pub fn close_dialog(self) {
        self.after_naming.set_value(None);
        self.dialog.set(None);
    }

    /// Remembers that the rater has seen what was said of these sessions.
    pub(super) fn note_seen(self, positions: impl IntoIterator<Item = usize>) {
        let revealed = self.desk.with_untracked(|desk| {
            let secret = positions.into_iter().filter(|&at| desk.has_secrets(at));
            let hashes = secret.filter_map(|at| desk.content_hash(at));
            hashes.map(str::to_owned).collect()
        });
        self.note_content_seen(revealed);
    }

    pub(super) fn note_content_seen(self, content_hashes: Vec<String>) {
        let mut desk = self.desk.write_untracked();
        let rater = desk.rater().to_owned();
        let mut sightings = Vec::new();
        for content_hash in content_hashes {
            if desk.mark_seen(&rater, &content_hash) {
                sightings.push(Work::Seen {
                    rater: rater.clone(),
                    content_hash,
                });
            }
        }
        drop(desk);
        if !sightings.is_empty() {
            self.keep(sightings, false);
        }
    }

    pub fn set_blind_mode(self, mode: BlindMode) {
        if mode == BlindMode::None {
            // The list is about to show every session's risk.
            let sessions = self.desk.read_untracked().session_count();
            self.note_seen(0..sessions);
        }
        self.change_settings(|record| record.blind = mode);
    }

    pub fn set_round(self, round: Round) {
        self.list.open_id.set(None);
        self.list.clear_filters();
        self.change_settings(|record| record.round = round);
        self.open_first_if_none();
    }

    pub fn change_settings(self, change: impl FnOnce(&mut StudyRecord)) {
        self.study
            .update(|study| study.as_mut().map(change).unwrap_or_default());
        self.apply_settings();
        self.keep([], false);
    }

    pub(super) fn apply_settings(self) {
        let rater = self.desk.read_untracked().rater().to_owned();
        self.look_as(&rater);
    }

    fn look_as(self, rater: &str) {
        let StudyRecord { blind, round, .. } = self.study.get_untracked().unwrap_or_default();
        self.desk.write().set_viewpoint(rater, blind, round);
        self.list.rearrange();
    }
}
