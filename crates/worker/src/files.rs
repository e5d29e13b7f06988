//! The study's files, and what happens when two of them have one name.

use crate::FileBytes;
use crate::protocol::{Clash, ClashChoice, FileInfo};
use crate::reading::Reading;
use groundsheet_formats::{Options, Piece, Pieces, pieces};
use std::collections::HashMap;
use std::mem;

pub struct File {
    pub info: FileInfo,
    /// Unique in the study.
    pub name: String,
    pub bytes: FileBytes,
    pub reading: Reading,
}

#[derive(Default)]
pub struct Files {
    pub list: Vec<File>,
    pub options: Options,
    /// For each name as it was given, the files that have it.
    namesakes: HashMap<String, Vec<usize>>,
}

impl Files {
    /// Adds a file. If it is another version of one added before, it replaces that one, or is left
    /// out until the user has chosen.
    pub fn add(&mut self, info: FileInfo, bytes: FileBytes) -> Option<Clash> {
        let mut file = File {
            name: info.name.clone(),
            info,
            bytes,
            reading: Reading::default(),
        };
        let Some((index, lost)) = self.older_version(&file) else {
            self.push(file);
            return None;
        };
        let old = &mut self.list[index];
        let clash = Clash {
            old: old.info.key.clone(),
            new: file.info.key.clone(),
            lost,
            is_replaced: lost == 0 || file.info.on_clash == Some(ClashChoice::Replace),
        };
        if clash.is_replaced {
            file.name = mem::take(&mut old.name);
            *old = file;
        }
        Some(clash)
    }

    fn push(&mut self, mut file: File) {
        let namesakes = self.namesakes.entry(file.info.name.clone()).or_default();
        namesakes.push(self.list.len());
        file.name = match namesakes.len() {
            1 => file.info.name.clone(),
            number => format!("{number}/{}", file.info.name),
        };
        self.list.push(file);
    }

    pub fn remove(&mut self, key: &str) {
        self.namesakes.clear();
        for file in mem::take(&mut self.list) {
            if file.info.key != key {
                self.push(file);
            }
        }
    }

    pub fn pieces(&self, file: &File) -> Pieces {
        let options = Options {
            found_in_folder: file.info.in_folder,
            ..self.options.clone()
        };
        pieces(&file.name, file.bytes.open(), &options)
    }

    /// The namesake that speaks of the same things, and how many records replacing it would lose.
    /// A name alone says little: two harnesses' runs may both be `trajectory.json`.
    fn older_version(&self, new: &File) -> Option<(usize, usize)> {
        if new.info.on_clash == Some(ClashChoice::KeepBoth) {
            return None;
        }
        let namesakes = self.namesakes.get(&new.name)?.iter().rev();
        let mut earlier = namesakes.filter(|&&at| self.list[at].info.added.0 != new.info.added.0);
        let mut newer = None;
        earlier.find_map(|&index| {
            let (old, newer) = (
                &self.list[index],
                newer.get_or_insert_with(|| self.survey(new)),
            );
            // Once a file has been edited on disk, the browser will not read its old version again.
            let older = if old.reading.is_whole {
                &old.reading
            } else {
                &self.survey(old)
            };
            // A cut may leave every record readable, and lose only the end of the last.
            let cut = || usize::from(new.bytes.is_cut_from(&old.bytes));
            (older.tally.is_empty() || older.overlaps(newer))
                .then(|| (index, older.lost_to(newer).max(cut())))
        })
    }

    fn survey(&self, file: &File) -> Reading {
        let mut reading = Reading::default();
        for item in self.pieces(file).flat_map(Piece::parse) {
            reading.note(&item);
        }
        reading
    }
}
