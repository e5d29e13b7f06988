//! Exports of a study that is held in memory.

use crate::{
    Archive, BundleWriter, Choice, Favour, IN_MEMORY, Member, Part, Records, adjudication_json,
    benchmark_csv, blind_rank, file_stems, labels_csv,
};
use groundsheet_labels::Log;
use groundsheet_study::Library;
use serde::{Deserialize, Serialize};
use std::io;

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
pub fn export(kind: Export, library: &Library, log: &Log) -> Download {
    let study = || library.study(log.clone());
    let (name, mime, bytes) = match kind {
        Export::Adjudication => {
            let bytes = adjudication_json(log).into_bytes();
            ("adjudication.json", "application/json", bytes)
        }
        Export::Labels => ("labels.csv", "text/csv", labels_csv(&study())),
        Export::Benchmark => (
            "benchmark-labelled.csv",
            "text/csv",
            benchmark_csv(&study()),
        ),
        Export::Worksheets => {
            let bytes = worksheets(library, &library.rejoined(log)).expect(IN_MEMORY);
            ("worksheets.zip", "application/zip", bytes)
        }
    };
    Download { name, mime, bytes }
}

fn worksheets(library: &Library, log: &Log) -> io::Result<Vec<u8>> {
    let mut archive = Archive::new(Vec::new());
    let stems = file_stems(library.entries().iter().map(|entry| &*entry.id));
    for (position, stem) in stems.iter().enumerate() {
        let (session, verdicts) = (library.session(position), library.verdicts(position));
        archive.add(Member::worksheet(stem, &session, verdicts, log))?;
    }
    archive.finish()
}

/// What a link or a pack carries. The library must have nothing pending.
pub fn bundle(library: &Library, log: &Log, choice: &Choice) -> Vec<u8> {
    let entries = library.entries();
    let all = 0..entries.len();
    let records = Records {
        rows: entries
            .iter()
            .filter_map(|entry| entry.row.as_ref())
            .collect(),
        verdicts: all.clone().flat_map(|at| library.verdicts(at)).collect(),
        answers: library.answers(),
        grades: library.grades(),
        log: &library.rejoined(log),
    };
    let mut chosen: Vec<usize> = all.filter(|&at| choice.has(&entries[at].id)).collect();
    if choice.blind {
        chosen.sort_by_cached_key(|&at| blind_rank(&entries[at].id));
    }
    let write = || {
        let in_turn = |parts: &mut [Part]| parts.iter_mut().for_each(Part::compress);
        let mut writer = BundleWriter::new(Vec::new(), choice, &records, Favour::Size, in_turn)?;
        for position in chosen {
            writer.session(&choice.line(library.session(position).into_owned()))?;
        }
        writer.finish()
    };
    write().expect(IN_MEMORY)
}
