//! Taking in what the worker makes of the study's files.

use super::{App, StudyRecord, stored_studies};
use groundsheet_desk::address::Source;
use groundsheet_desk::queue::BlindMode;
use groundsheet_desk::words::count;
use groundsheet_worker::protocol::{Contents, Update};
use leptos::prelude::*;
use leptos::task::spawn_local;

impl App {
    pub(super) fn receive(self, update: Update) {
        match update {
            Update::Read {
                rows,
                total,
                provisional,
                progress,
            } => {
                self.desk.write().put_rows(rows, total, provisional);
                self.list.rearrange();
                self.loading.set(Some(progress));
                if !provisional {
                    request_animation_frame(move || self.open_first_if_none());
                }
            }
            Update::BlindPack { key } => {
                if self.files.read_value().new.contains(&key) {
                    self.set_blind_mode(BlindMode::All);
                }
            }
            Update::Labels { added, removed } => {
                let mut desk = self.desk.write();
                desk.forget(removed);
                desk.merge(added);
            }
            Update::Risk(risk) => self.take_risk(risk),
            Update::Answers(rows) => {
                self.desk.write().put_answers(rows);
                self.list.rearrange();
            }
            Update::Finished(contents) => self.finish_loading(contents),
        }
    }

    fn finish_loading(self, contents: Contents) {
        self.announce(&contents, &self.keep_new_files(&contents));
        let first_useful = contents.files.iter().find(|file| !file.holds.is_empty());
        let name = first_useful.map(|file| study_name(&file.name));
        self.contents.set(contents);
        let is_more_due = !self.files.read_value().new.is_empty();
        self.loading.set(is_more_due.then(Default::default));
        if let Some(name) = name {
            self.change_settings(|record| {
                if record.name.is_empty() {
                    record.name = name;
                }
                if *self.source.read_untracked() == Source::Start {
                    self.source.set(Source::Stored(record.id.clone()));
                    spawn_local(self.mention_namesake(record.clone()));
                }
            });
        }
        self.note_list_seen();
        self.follow_tab();
        spawn_local(self.consult_model());
    }

    /// Picking the same files again starts a new study, which must not look like lost work.
    async fn mention_namesake(self, new: StudyRecord) {
        let stored = stored_studies().await.unwrap_or_default();
        if let Some(old) = stored
            .iter()
            .find(|old| old.id != new.id && old.name == new.name && old.labelled > 0)
        {
            let reviewed = count(old.labelled, "reviewed session");
            self.warn(format!("This is a new study. The logo leads to an earlier one of the same name, with {reviewed}."));
        }
    }

    pub(super) fn worker_crashed(self, cause: &str) {
        self.loading.set(None);
        self.complain(format!(
            "{cause} Your labels are safe, and Download still works. Reload the page to go on."
        ));
    }
}

fn study_name(path: &str) -> String {
    let parts: Vec<&str> = path.rsplit('/').take(2).collect();
    parts.into_iter().rev().collect::<Vec<_>>().join("/")
}
