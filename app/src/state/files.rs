//! Adding files to a study and taking them out again.

use super::{App, StudyRecord};
use crate::browser::files::Incoming;
use crate::browser::{engine, now};
use groundsheet_desk::address::Source;
use groundsheet_desk::queue::BlindMode;
use groundsheet_formats::Options;
use groundsheet_worker::protocol::{ClashChoice, Contents, FileInfo, LoadProgress, Request};
use leptos::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use web_sys::Blob;

pub(super) type File = (FileInfo, Blob);

#[derive(Default)]
pub(super) struct Files {
    /// By key. Removed ones stay, so that removing can be undone.
    pub all: BTreeMap<String, File>,
    /// The keys of those that are stored once they prove to be part of the study.
    pub new: BTreeSet<String>,
}

/// `added` is the time, and the file's place among those added with it.
pub(super) fn with_info(file: Incoming, added: (u64, usize)) -> File {
    let info = FileInfo {
        key: format!("{}-{}", added.0, added.1),
        name: file.name,
        in_folder: file.in_folder,
        added,
        ..FileInfo::default()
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
            let blind = self.starts_blind.get_untracked().then_some(BlindMode::All);
            self.source.set(Source::Start);
            self.enter(
                StudyRecord {
                    id: format!("{time:x}"),
                    ..StudyRecord::default()
                },
                blind,
            );
            self.ready.set(true);
        }
        let numbered = files.into_iter().enumerate();
        self.load_new(
            numbered
                .map(|(index, file)| with_info(file, (time, index)))
                .collect(),
        );
    }

    fn load_new(self, files: Vec<File>) {
        let keys = files.iter().map(|(info, _)| info.key.clone());
        self.files.write_value().new.extend(keys);
        self.load(files);
    }

    pub(super) fn load(self, files: Vec<File>) {
        let keyed = files.iter().map(|file| (file.0.key.clone(), file.clone()));
        self.files.write_value().all.extend(keyed);
        self.loading.set(Some(LoadProgress::default()));
        let (infos, blobs): (Vec<FileInfo>, Vec<Blob>) = files.into_iter().unzip();
        engine::send(&Request::Load(infos), blobs.into_iter().map(Into::into));
    }

    pub(super) fn file_info(self, key: &str) -> FileInfo {
        let file = self.files.read_value().all.get(key).cloned();
        file.map(|(info, _)| info).unwrap_or_default()
    }

    /// Adds a file that was removed, replaced or left out.
    pub(super) fn add_again(self, key: &str, choice: ClashChoice) {
        let file = self.files.read_value().all.get(key).cloned();
        if let Some((info, blob)) = file {
            let on_clash = Some(choice);
            self.load_new(vec![(FileInfo { on_clash, ..info }, blob)]);
        }
    }

    pub(super) fn remove(self, key: &str) {
        self.files.write_value().new.remove(key);
        let key = key.to_owned();
        self.loading.set(Some(LoadProgress::default()));
        engine::send(&Request::Remove { key: key.clone() }, []);
        self.keep_files(Vec::new(), vec![key]);
    }

    /// Changes how a file's labels are merged.
    pub(super) fn amend(self, key: &str, change: impl FnOnce(&mut FileInfo)) {
        let file = self.files.read_value().all.get(key).cloned();
        if let Some((mut info, blob)) = file {
            change(&mut info);
            engine::send(&Request::Amend(info.clone()), []);
            self.keep_files(vec![(info, blob)], Vec::new());
        }
    }

    pub fn set_options(self, options: Options) {
        engine::send(&Request::SetOptions(options.clone()), []);
        self.change_settings(|record| record.options = options);
    }

    /// Stores the new files that held something, and returns the keys of all that were new.
    pub(super) fn keep_new_files(self, contents: &Contents) -> BTreeSet<String> {
        // A file that was sent as this reading ended is not in it, and waits for the next.
        let clashing = contents.clashes.iter().flat_map(|it| [&it.old, &it.new]);
        let read = contents.files.iter().map(|file| &file.key).chain(clashing);
        let new = read.filter_map(|key| self.files.write_value().new.take(key));
        let new = BTreeSet::from_iter(new);
        let replacing = contents.clashes.iter().filter(|clash| clash.is_replaced);
        // The address brings its own files back at each visit, so those must be replaced again.
        let again = replacing
            .clone()
            .filter(|clash| self.file_info(&clash.old).is_from_address());
        let again = BTreeSet::from_iter(again.map(|clash| &clash.new));
        let useful = contents.files.iter().filter(|file| !file.holds.is_empty());
        let kept = useful
            .filter(|file| new.contains(&file.key))
            .filter_map(|file| {
                let (mut info, blob) = self.files.read_value().all.get(&file.key)?.clone();
                let replaces = again.contains(&file.key);
                info.on_clash = Some(if replaces {
                    ClashChoice::Replace
                } else {
                    ClashChoice::KeepBoth
                });
                Some((info, blob))
            });
        self.keep_files(
            kept.collect(),
            replacing.map(|clash| clash.old.clone()).collect(),
        );
        new
    }

    /// Follows what another tab has done to the stored files.
    pub(super) fn match_files(self, stored: Vec<File>) {
        let contents = self.contents.get_untracked();
        let useful = contents
            .files
            .into_iter()
            .filter(|file| !file.holds.is_empty());
        let mut loaded = BTreeSet::from_iter(useful.map(|file| file.key));
        if self.loading.read_untracked().is_some() {
            loaded.extend(self.files.read_value().all.keys().cloned());
        }
        let mut unknown = Vec::new();
        for (info, blob) in stored {
            if !loaded.remove(&info.key) {
                unknown.push((info, blob));
            } else if self.file_info(&info.key) != info {
                engine::send(&Request::Amend(info.clone()), []);
                self.files
                    .write_value()
                    .all
                    .insert(info.key.clone(), (info, blob));
            }
        }
        // A file of this tab's may be missing from storage only because it is not there yet.
        for key in loaded.into_iter().filter(|_| self.has_stored_every_file()) {
            engine::send(&Request::Remove { key }, []);
        }
        unknown.sort_by_key(|(info, _)| info.added);
        self.load(unknown);
    }
}
