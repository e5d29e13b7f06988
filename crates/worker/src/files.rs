//! The study's files, and what happens when two of them have one name.

use crate::protocol::{FileInfo, FileSummary};
use groundsheet_desk::tally::Tally;
use groundsheet_formats::{Item, Options, Pieces, pieces};
use std::collections::HashMap;
use std::io::{Read, Seek, SeekFrom};

pub trait Reader: Read + Seek {}
impl<R: Read + Seek> Reader for R {}

/// A file's contents, which can be read any number of times.
pub struct FileBytes {
    pub(crate) size: u64,
    open: Box<dyn Fn() -> Box<dyn Reader>>,
}

impl FileBytes {
    /// Each reading has a clone of `reader`, which stands at its start.
    pub fn new(reader: impl Read + Seek + Clone + 'static) -> Self {
        Self {
            // Reading reports a file that cannot be sought.
            size: reader.clone().seek(SeekFrom::End(0)).unwrap_or_default(),
            open: Box::new(move || Box::new(reader.clone())),
        }
    }

    pub(crate) fn open(&self) -> Box<dyn Reader> {
        (self.open)()
    }
}

pub struct File {
    pub info: FileInfo,
    /// Unique in the study.
    pub name: String,
    pub bytes: FileBytes,
    pub tally: Tally,
}

#[derive(Default)]
pub struct Files {
    pub list: Vec<File>,
    pub options: Options,
    /// For each name as it was given, the files that have it.
    namesakes: HashMap<String, Vec<usize>>,
}

impl Files {
    /// Adds a file. If it is a newer version of one added before, returns that one, now replaced.
    pub fn add(&mut self, info: FileInfo, bytes: FileBytes) -> Option<FileInfo> {
        let mut file = File {
            name: info.name.clone(),
            info,
            bytes,
            tally: Tally::default(),
        };
        let namesakes = self
            .namesakes
            .get(&file.name)
            .map_or(&[][..], Vec::as_slice);
        if let Some(&index) = namesakes
            .iter()
            .find(|&&index| self.is_older_version(&self.list[index], &file))
        {
            file.name = self.list[index].name.clone();
            return Some(std::mem::replace(&mut self.list[index], file).info);
        }
        if !namesakes.is_empty() {
            file.name = format!("{}/{}", namesakes.len() + 1, file.name);
        }
        self.namesakes
            .entry(file.info.name.clone())
            .or_default()
            .push(self.list.len());
        self.list.push(file);
        None
    }

    pub fn remove(&mut self, key: &str) {
        self.namesakes.clear();
        for file in std::mem::take(&mut self.list)
            .into_iter()
            .filter(|file| file.info.key != key)
        {
            self.add(file.info, file.bytes);
        }
    }

    pub fn pieces(&self, file: &File) -> Pieces {
        let options = Options {
            found_in_folder: file.info.in_folder,
            ..self.options.clone()
        };
        pieces(&file.name, file.bytes.open(), &options)
    }

    pub fn summaries(&self) -> Vec<FileSummary> {
        let summary = |file: &File| FileSummary {
            key: file.info.key.clone(),
            name: file.name.clone(),
            holds: file.tally.to_string(),
        };
        self.list.iter().map(summary).collect()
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
