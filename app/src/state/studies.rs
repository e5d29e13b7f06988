//! Adding files to a study, and taking in what the worker makes of them.

use super::storage::{Work, delete_study};
use super::{App, StudyRecord, Tab, stored_studies};
use crate::browser::files::Incoming;
use crate::browser::{engine, now};
use groundsheet_desk::address::Source;
use groundsheet_desk::queue::BlindMode;
use groundsheet_desk::words::count;
use groundsheet_formats::{Options, Severity};
use groundsheet_worker::protocol::{Contents, FileInfo, LoadProgress, Request, Update};
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::collections::HashSet;
use web_sys::Blob;

const MOST_SHOWN_AT_ONCE: usize = 3;

/// `added` is the time, and the file's place among those added with it.
pub(super) fn with_info(file: Incoming, added: (u64, usize)) -> (FileInfo, Blob) {
    let info = FileInfo {
        key: format!("{}-{}", added.0, added.1),
        name: file.name,
        in_folder: file.in_folder,
        added,
    };
    (info, file.blob)
}

impl App {
    /// Adds files to the open study, or starts one with them.
    pub fn add_files(self, files: Vec<Incoming>) {
        if files.is_empty() {
            return;
        }
        let time = now();
        self.notices.set(Vec::new());
        if self.study.read_untracked().is_none() {
            engine::begin_study();
            let id = format!("{time:x}");
            let blind = if self.starts_blind.get_untracked() {
                BlindMode::All
            } else {
                BlindMode::default()
            };
            self.source.set(Source::Start);
            self.study.set(Some(StudyRecord {
                id,
                blind,
                ..StudyRecord::default()
            }));
            self.apply_settings();
            self.ready.set(true);
        }
        let numbered = files.into_iter().enumerate();
        let files: Vec<_> = numbered
            .map(|(index, file)| with_info(file, (time, index)))
            .collect();
        self.storage
            .write_value()
            .unproven
            .extend(files.iter().cloned());
        self.load(files);
    }

    pub fn remove_file(self, key: String) {
        engine::send(&Request::Remove { key: key.clone() }, []);
        self.keep_files(Vec::new(), vec![key]);
    }

    pub fn set_options(self, options: Options) {
        engine::send(&Request::SetOptions(options.clone()), []);
        self.change_settings(|record| record.options = options);
    }

    pub async fn delete_stored(self, id: &str) {
        self.or_complain(
            delete_study(id)
                .await
                .map_err(|cause| format!("The study could not be deleted: {cause}.")),
        );
    }

    pub(super) fn load(self, files: Vec<(FileInfo, Blob)>) {
        self.loading.set(Some(LoadProgress::default()));
        let (infos, blobs): (Vec<FileInfo>, Vec<Blob>) = files.into_iter().unzip();
        engine::send(&Request::Load(infos), blobs.into_iter().map(Into::into));
    }

    pub(super) fn receive(self, update: Update) {
        match update {
            Update::Read {
                rows,
                total,
                events,
                provisional,
                progress,
            } => {
                let merged = self.desk.write().merge(events);
                self.desk.write().put_rows(rows, total, provisional);
                if !merged.is_empty() {
                    self.keep(merged.into_iter().map(Work::Event), true);
                }
                self.list.rearrange();

                self.loading.set(Some(progress));
                if !provisional {
                    request_animation_frame(move || self.open_first_if_none());
                }
            }
            Update::Finished(contents) => self.finish_loading(contents),
        }
    }

    fn finish_loading(self, contents: Contents) {
        self.announce(&contents);
        let useful = contents.files.iter().filter(|file| !file.holds.is_empty());
        let useful_keys: HashSet<&str> = useful.clone().map(|file| file.key.as_str()).collect();
        let mut proven = std::mem::take(&mut self.storage.write_value().unproven);
        proven.retain(|(info, _)| useful_keys.contains(info.key.as_str()));
        self.keep_files(
            proven,
            contents
                .replaced
                .iter()
                .map(|file| file.key.clone())
                .collect(),
        );

        let name = useful.map(|file| study_name(&file.name)).next();
        self.contents.set(contents);

        self.loading.set(None);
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
        self.open_first_if_none();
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

    /// Says what is new among the diagnostics. The Files tab keeps them all.
    fn announce(self, contents: &Contents) {
        let known: HashSet<String> = self
            .contents
            .read_untracked()
            .diagnostics
            .iter()
            .map(ToString::to_string)
            .collect();
        let serious = contents
            .diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.severity != Severity::Note);
        let mut new: Vec<_> = serious
            .filter(|diagnostic| !known.contains(&diagnostic.to_string()))
            .collect();
        new.sort_by_key(|diagnostic| diagnostic.severity);
        // With no session to show, the page is the list of diagnostics already.
        let on_screen = self.tab.get_untracked() == Tab::Files
            || self.desk.read_untracked().session_count() + contents.answers == 0;
        if !on_screen {
            new.iter()
                .take(MOST_SHOWN_AT_ONCE)
                .for_each(|diagnostic| match diagnostic.severity {
                    Severity::Error => self.complain(diagnostic.to_string()),
                    _ => self.warn(diagnostic.to_string()),
                });
            if new.len() > MOST_SHOWN_AT_ONCE {
                self.warn(format!(
                    "The Files tab lists {}.",
                    count(new.len() - MOST_SHOWN_AT_ONCE, "more problem")
                ));
            }
        }
        match contents.replaced.as_slice() {
            [] => {}
            [file] => self.say(format!(
                "{} replaced the earlier file of that name.",
                file.name
            )),
            files => self.say(format!(
                "{} replaced earlier ones of the same name.",
                count(files.len(), "file")
            )),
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
