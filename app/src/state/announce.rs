//! Tells the user what became of the files that they added, and offers ways to take it back.

use super::notices::offer;
use super::{App, Tab};
use groundsheet_desk::words::count;
use groundsheet_formats::Severity;
use groundsheet_labels::same_rater;
use groundsheet_worker::protocol::ClashChoice::{KeepBoth, Replace};
use groundsheet_worker::protocol::{Clash, Contents, FileSummary, RaterMerge};
use leptos::prelude::*;
use std::collections::{BTreeSet, HashSet};

const MOST_PROBLEMS: usize = 3;

impl App {
    /// `new` has the keys of the files that have just been added.
    pub(super) fn announce(self, contents: &Contents, new: &BTreeSet<String>) {
        self.announce_problems(contents);
        let is_users = |key: &String| new.contains(key) && !self.file_info(key).is_from_address();
        let (mut replaced, left_out): (Vec<Clash>, _) = contents
            .clashes
            .iter()
            .cloned()
            .partition(|clash| clash.is_replaced);
        replaced.retain(|clash| is_users(&clash.new));
        self.announce_replaced(replaced);
        self.ask_about_versions(left_out);
        let merged = contents
            .files
            .iter()
            .filter(|file| !file.merges.is_empty() && is_users(&file.key));
        self.announce_merges(&merged.collect::<Vec<_>>());
    }

    /// Says what is new among the diagnostics. The Files tab keeps them all.
    fn announce_problems(self, contents: &Contents) {
        // With no session to show, the page is the list of diagnostics already.
        let records = self.desk.read_untracked().session_count() + contents.answers;
        if self.tab.get_untracked() == Tab::Files || records == 0 {
            return;
        }
        let before = self.contents.get_untracked().diagnostics;
        let known: HashSet<String> = before.iter().map(ToString::to_string).collect();
        let mut new = Vec::from_iter(&contents.diagnostics);
        new.retain(|found| found.severity != Severity::Note && !known.contains(&found.to_string()));
        new.sort_by_key(|found| found.severity);
        for found in new.iter().take(MOST_PROBLEMS) {
            match found.severity {
                Severity::Error => self.complain(found.to_string()),
                _ => self.warn(found.to_string()),
            }
        }
        if new.len() > MOST_PROBLEMS {
            let more = count(new.len() - MOST_PROBLEMS, "more problem");
            self.warn(format!("The Files tab lists {more}."));
        }
    }

    /// The one file's name, or how many there are.
    fn name_files<'a>(self, mut keys: impl ExactSizeIterator<Item = &'a String>) -> String {
        match (keys.len(), keys.next()) {
            (1, Some(key)) => self.file_info(key).name,
            (files, _) => count(files, "file"),
        }
    }

    fn announce_replaced(self, clashes: Vec<Clash>) {
        if clashes.is_empty() {
            return;
        }
        let files = self.name_files(clashes.iter().map(|clash| &clash.new));
        let restore = |title, keeps_new: bool| {
            let clashes = clashes.clone();
            offer(title, move || {
                for Clash { old, new, .. } in &clashes {
                    match keeps_new {
                        true => self.amend(new, |info| info.on_clash = Some(KeepBoth)),
                        false => self.remove(new),
                    }
                    self.add_again(old, KeepBoth);
                }
            })
        };
        let offers = vec![restore("Undo", false), restore("Keep both", true)];
        self.ask(
            format!("{files} replaced what was loaded under that name."),
            offers,
        );
    }

    fn ask_about_versions(self, clashes: Vec<Clash>) {
        if clashes.is_empty() {
            return;
        }
        let files = self.name_files(clashes.iter().map(|clash| &clash.new));
        let lost = count(clashes.iter().map(|clash| clash.lost).sum(), "record");
        let choose = |title, choice| {
            let clashes = clashes.clone();
            offer(title, move || {
                clashes
                    .iter()
                    .for_each(|clash| self.add_again(&clash.new, choice))
            })
        };
        self.ask(
            format!("Not added yet: {files}. Replacing the version that is loaded would drop or change {lost}."),
            vec![choose("Keep both", KeepBoth), choose("Replace", Replace)],
        );
    }

    fn announce_merges(self, files: &[&FileSummary]) {
        let keys = Vec::from_iter(files.iter().map(|file| file.key.clone()));
        let news = match files {
            [] => return,
            [file] => file.merged(),
            _ => {
                let labels = files
                    .iter()
                    .flat_map(|file| &file.merges)
                    .map(|merge| merge.labels);
                count(labels.sum(), "new label")
            }
        };
        self.say_offering(
            format!("Merged {}: {news}.", self.name_files(keys.iter())),
            vec![offer("Take back", move || self.remove_files(keys.clone()))],
        );
        let me = self.desk.read_untracked().rater().to_owned();
        for file in files {
            for merge in &file.merges {
                if merge.may_be_namesake(&me) {
                    self.ask_about_namesake(file, &merge.rater);
                }
                if merge.lacking > 0 {
                    self.ask_about_lacking(file, merge);
                }
            }
        }
    }

    fn ask_about_namesake(self, file: &FileSummary, rater: &str) {
        let is_free = |name: &String| {
            let desk = self.desk.read_untracked();
            !desk
                .log()
                .events()
                .any(|event| same_rater(&event.rater, name))
        };
        let mut names = (2..).map(|number| format!("{rater} {number}"));
        let (key, old, new) = (
            file.key.clone(),
            rater.to_owned(),
            names.find(is_free).unwrap_or_default(),
        );
        self.ask(
            format!("Is {old} in {} the same person as the {old} already here? Their labels now count as one rater’s.", self.file_info(&key).name),
            vec![
                offer("Same person", || ()),
                offer(format!("Rename to “{new}”"), move || self.rename_rater(&key, &old, &new)),
            ],
        );
    }

    fn ask_about_lacking(self, file: &FileSummary, merge: &RaterMerge) {
        let (key, withdraws) = (file.key.clone(), merge.withdraws);
        let (fate, title) = match withdraws {
            true => ("Those labels are withdrawn", "Keep them"),
            false => ("Those labels still count", "Withdraw them"),
        };
        let lacking = count(merge.lacking, "session");
        self.ask(
            format!(
                "{} lacks {lacking} that {}’s earlier file had. {fate}.",
                self.file_info(&key).name,
                merge.rater
            ),
            vec![offer(title, move || {
                self.amend(&key, |info| info.withdraws = Some(!withdraws))
            })],
        );
    }

    /// Gives the labels that one file has under the name `old` to another rater.
    pub fn rename_rater(self, key: &str, old: &str, new: &str) {
        self.amend(key, |info| {
            info.renames.push((old.to_owned(), new.to_owned()))
        });
        self.notices.set(Vec::new());
        self.say(format!(
            "{old} is now {new} in {}.",
            self.file_info(key).name
        ));
    }

    /// Takes files out of the study, with the labels that they brought.
    pub fn remove_files(self, keys: Vec<String>) {
        keys.iter().for_each(|key| self.remove(key));
        self.notices.set(Vec::new());
        let text = format!("Removed {}.", self.name_files(keys.iter()));
        let undo = move || keys.iter().for_each(|key| self.add_again(key, KeepBoth));
        self.say_offering(text, vec![offer("Undo", undo)]);
    }
}
