//! Who is labelling.

use super::storage::{store_rater, stored_rater};
use super::{App, Dialog};
use crate::browser::web_storage::WebStorage;
use leptos::prelude::*;
use leptos::task::spawn_local;

/// A tab remembers its own rater, whatever name another tab has stored since.
const RATER_KEY: &str = "rater";

impl App {
    pub fn set_rater(self, name: &str) {
        let name = name.trim().to_owned();
        self.look_as(&name);
        self.note_list_seen();
        self.finish_notes(false);
        if let Some(act) = self.after_naming.try_update_value(Option::take).flatten() {
            act();
        }
        // If neither keeps it, the page asks again next time.
        WebStorage::ThisTab.set_text(RATER_KEY, Some(&name));
        spawn_local(async move { drop(store_rater(&name).await) });
    }

    pub(super) async fn recall_rater(self) {
        let unnamed = move || self.desk.read_untracked().rater().is_empty();
        if !unnamed() {
            return;
        }
        let name = match WebStorage::ThisTab.text(RATER_KEY) {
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

    /// Chooses the blind set again, after others' labels may have changed it.
    pub(super) fn refresh_viewpoint(self) {
        self.look_as(&self.desk.with_untracked(|desk| desk.rater().to_owned()));
    }

    fn look_as(self, rater: &str) {
        self.desk
            .update(|desk| desk.set_viewpoint(rater, desk.blind_mode(), desk.round()));
        self.list.rearrange();
    }
}
