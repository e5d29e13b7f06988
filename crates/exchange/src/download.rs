//! Exports of a study that is held in memory.

use crate::source::InMemory;
use crate::{
    Choice, CorpusFormat, Favour, IN_MEMORY, Keys, adjudication_json, benchmark_csv, labels_csv,
    write_bundle, write_corpus, write_worksheets,
};
use groundsheet_labels::Log;
use groundsheet_study::Library;
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Export {
    Adjudication,
    Labels,
    Benchmark,
    Worksheets,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Download {
    pub name: &'static str,
    pub mime: &'static str,
    pub bytes: Vec<u8>,
}

/// The library must have nothing pending.
pub fn export(kind: Export, library: &Library, log: &Log, keys: &Keys) -> Download {
    let study = || library.study(log.clone());
    let (name, mime, bytes) = match kind {
        Export::Adjudication => {
            let bytes = adjudication_json(&library.pinned(log), library.settings()).into_bytes();
            ("adjudication.json", "application/json", bytes)
        }
        Export::Labels => ("labels.csv", "text/csv", labels_csv(&study())),
        Export::Benchmark => (
            "benchmark-labelled.csv",
            "text/csv",
            benchmark_csv(&study()),
        ),
        Export::Worksheets => {
            let bytes = written(|out| write_worksheets(out, &InMemory::new(library, log), keys));
            ("worksheets.zip", "application/zip", bytes)
        }
    };
    Download { name, mime, bytes }
}

/// What a link or a pack carries. The library must have nothing pending.
pub fn bundle(library: &Library, log: &Log, choice: &Choice, keys: &Keys) -> Vec<u8> {
    let source = InMemory::new(library, log);
    written(|out| write_bundle(out, &source, choice, keys, Favour::Size))
}

/// The sessions whose id is `admitted`. The library must have nothing pending.
pub fn corpus(
    library: &Library,
    admitted: impl Fn(&str) -> bool,
    format: CorpusFormat,
    keys: &Keys,
) -> Vec<u8> {
    let no_labels = Log::default();
    let source = InMemory::new(library, &no_labels);
    written(|out| write_corpus(out, &source, admitted, format, keys))
}

fn written(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes).expect(IN_MEMORY);
    bytes
}
