//! How much the rater may see, and what they have seen. Each tab has its own viewpoint.

use super::notices::offer;
use super::storage::Work;
use super::{App, StudyRecord};
use crate::browser::now;
use crate::browser::web_storage::WebStorage;
use groundsheet_desk::queue::{BlindMode, Round};
use groundsheet_desk::words::count;
use groundsheet_exchange::Export;
use leptos::prelude::*;

fn viewpoint_key(study: &str) -> String {
    format!("viewpoint {study}")
}

impl App {
    /// Opens a study as this tab left it, else as any tab last chose. `blind` overrules both.
    pub(super) fn enter(self, mut record: StudyRecord, blind: Option<BlindMode>) {
        let key = viewpoint_key(&record.id);
        record.blind = blind.unwrap_or(record.blind);
        let (mode, round) = WebStorage::ThisTab
            .get(&key)
            .unwrap_or((record.blind, record.round));
        let mode = blind.unwrap_or(mode);
        WebStorage::ThisTab.set(&key, &(mode, round));
        self.study.set(Some(record));
        self.desk.write().change_viewpoint(mode, round);
        self.list.rearrange();
    }

    fn change_viewpoint(self, mode: BlindMode, round: Round) {
        let revealed = self.desk.write().change_viewpoint(mode, round);
        self.note_content_seen(revealed);
        self.note_list_seen();
        self.list.rearrange();
        self.change_settings(|record| {
            (record.blind, record.round) = (mode, round);
            WebStorage::ThisTab.set(&viewpoint_key(&record.id), &(mode, round));
        });
    }

    pub fn set_blind_mode(self, mode: BlindMode) {
        self.change_viewpoint(mode, self.desk.with_untracked(|desk| desk.round()));
    }

    /// Starts a relabel round of this percentage or, with none, goes back to the first round.
    pub fn set_round(self, relabel_percent: Option<usize>) {
        let (mode, round) = self.desk.with_untracked(|desk| {
            let relabel = relabel_percent.map(|percent| desk.relabel_round(percent, now()));
            (desk.blind_mode(), relabel.unwrap_or_default())
        });
        self.list.open_id.set(None);
        self.list.clear_filters();
        self.change_viewpoint(mode, round);
        self.open_first_if_none();
    }

    pub fn reveal_all(self) {
        self.change_viewpoint(BlindMode::None, Round::First);
    }

    /// Saves something that must cover the whole study. If part is blind, it asks first.
    pub fn once_revealed(self, save: impl Fn() + Send + Sync + 'static) {
        let hidden = self.desk.read_untracked().hidden_count();
        if hidden == 0 {
            return save();
        }
        let hidden = count(hidden, "blind session");
        self.ask(
            format!("Nothing was saved, as it would leave out {hidden}. Once they are revealed, your labels on them are sighted."),
            vec![offer("Reveal and save", move || {
                self.reveal_all();
                save();
            })],
        );
    }

    /// Remembers what an export gives away to whoever saves it.
    pub fn note_exported(self, export: Export) {
        let labels_only = matches!(export, Export::Labels | Export::Adjudication);
        self.note_content_seen(self.desk.with_untracked(|desk| desk.secrets(labels_only)));
    }

    /// With nothing blind, the list shows every session's risk.
    pub(super) fn note_list_seen(self) {
        let (mode, sessions) = self
            .desk
            .with_untracked(|desk| (desk.blind_mode(), desk.session_count()));
        if mode == BlindMode::None {
            self.note_seen(0..sessions);
        }
        self.note_answers_seen();
    }

    /// Remembers that the rater has seen what was said of these sessions.
    pub(super) fn note_seen(self, positions: impl IntoIterator<Item = usize>) {
        let revealed: Vec<String> = self.desk.with_untracked(|desk| {
            let secret = positions.into_iter().filter(|&at| desk.has_secrets(at));
            let hashes = secret.filter_map(|at| desk.content_hash(at));
            hashes.map(str::to_owned).collect()
        });
        self.note_content_seen(revealed);
    }

    pub(super) fn note_content_seen(self, mut content_hashes: Vec<String>) {
        let rater = self.desk.read_untracked().rater().to_owned();
        content_hashes.retain(|hash| self.desk.write_untracked().mark_seen(&rater, hash));
        if !content_hashes.is_empty() {
            let seen = |content_hash| Work::Seen {
                rater: rater.clone(),
                content_hash,
            };
            self.keep(content_hashes.into_iter().map(seen), false);
        }
    }
}
