//! The study's files, and what happens when two of them have one name.

use super::blob_reader::BlobReader;
use crate::protocol::{FileInfo, FileSummary};
use groundsheet_desk::tally::Tally;
use groundsheet_formats::{Item, Options, Pieces, pieces};
use std::collections::HashMap;
use web_sys::Blob;

pub struct File {
    pub info: FileInfo,
    /// Unique on the shelf.
    pub name: String,
    pub blob: Blob,
    pub tally: Tally,
}

#[derive(Default)]
pub struct Shelf {
    pub files: Vec<File>,
    pub options: Options,
    /// For each name as it was given, the files that have it.
    namesakes: HashMap<String, Vec<usize>>,
}

impl Shelf {
    /// Adds a file. If it is a newer version of one added before, returns that one, now replaced.
    pub fn add(&mut self, info: FileInfo, blob: Blob) -> Option<FileInfo> {
        let mut file = File {
            name: info.name.clone(),
            info,
            blob,
            tally: Tally::default(),
        };
        let namesakes = self
            .namesakes
            .get(&file.name)
            .map_or(&[][..], Vec::as_slice);
        if let Some(&index) = namesakes
            .iter()
            .find(|&&index| self.is_older_version(&self.files[index], &file))
        {
            file.name = self.files[index].name.clone();
            return Some(std::mem::replace(&mut self.files[index], file).info);
        }
        if !namesakes.is_empty() {
            file.name = format!("{}/{}", namesakes.len() + 1, file.name);
        }
        self.namesakes
            .entry(file.info.name.clone())
            .or_default()
            .push(self.files.len());
        self.files.push(file);
        None
    }

    pub fn remove(&mut self, key: &str) {
        self.namesakes.clear();
        for file in std::mem::take(&mut self.files)
            .into_iter()
            .filter(|file| file.info.key != key)
        {
            self.add(file.info, file.blob);
        }
    }

    pub fn pieces(&self, file: &File) -> Pieces {
        let options = Options {
            found_in_folder: file.info.in_folder,
            ..self.options.clone()
        };
        pieces(&file.name, BlobReader::new(&file.blob), &options)
    }

    pub fn summaries(&self) -> Vec<FileSummary> {
        let summary = |file: &File| FileSummary {
            key: file.info.key.clone(),
            name: file.name.clone(),
            holds: file.tally.to_string(),
        };
        self.files.iter().map(summary).collect()
    }

    /// A file replaces its namesake only if it speaks of the same things: two harnesses' runs
    /// may both be `trajectory.json`, and two colleagues' labels `labels.csv`.
    fn is_older_version(&self, old: &File, new: &File) -> bool {
        if old.info.added.0 == new.info.added.0 {
            return false;
        }
        // Once a file has been edited on disk, the browser will not read its old version again.
        let known = if old.tally.is_empty() {
            &self.survey(old)
        } else {
            &old.tally
        };
        known.is_empty() || known.overlaps(&self.survey(new))
    }

    fn survey(&self, file: &File) -> Tally {
        let mut tally = Tally::default();
        for item in self.pieces(file).flat_map(|piece| piece.parse()) {
            if let Item::Record(_, record) = item {
                tally.count(&record);
            }
        }
        tally
    }
}
