//! Finds a table's header, and from it the delimiter and what the table holds.

use super::cell::column_key;
use super::columns::{IDS, LABELS, RATERS, is_among};
use csv::{Reader, ReaderBuilder};
use std::io::Read;

/// A title, notes and empty rows may come first.
const MOST_LINES_ABOVE: usize = 30;
const LONGEST_HEADER: usize = 8 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Labels,
    Answers,
    Grades,
    Verdicts,
    Benchmark,
}

/// The first kind wins that has a column from each of its lists.
const KINDS: [(Kind, &[&str]); 13] = [
    (Kind::Labels, &["session_id id", "rater", "label"]),
    (Kind::Answers, &["question", "answer", "gold"]),
    (Kind::Benchmark, &["session_id", "stratum weight"]),
    (Kind::Labels, &[IDS, RATERS, LABELS]),
    (Kind::Labels, &[IDS, "rater", "tag tags keep_out"]),
    (
        Kind::Verdicts,
        &[IDS, "objective_achieved deciding_evidence"],
    ),
    (
        Kind::Verdicts,
        &[
            "session_id",
            "judge",
            "score dimensions verdict decision pass passed",
        ],
    ),
    (
        Kind::Verdicts,
        &[
            IDS,
            "score verdict decision pass passed",
            "evidence evidence_1 quote quote_1 quotes",
        ],
    ),
    (
        Kind::Benchmark,
        &[
            "session_id",
            "skill outcome success_criterion label verdict",
        ],
    ),
    (Kind::Verdicts, &["session_id", "score"]),
    (Kind::Benchmark, &["session_id"]),
    (Kind::Grades, &["id", "verdict"]),
    (Kind::Verdicts, &[IDS, "judge", "score"]),
];

#[derive(Clone, Copy)]
pub struct Layout {
    pub kind: Kind,
    pub delimiter: u8,
    /// Where the header starts.
    pub offset: usize,
    columns: usize,
}

impl Layout {
    /// Looks for a header in `head`, which starts `offset` bytes into its file.
    pub fn find(head: &[u8], mut offset: usize) -> Option<Self> {
        let lines = head.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
        // A CRLF counts as two line ends.
        for line in lines.take(2 * MOST_LINES_ABOVE) {
            if matches!(
                line.trim_ascii_start(),
                [b'{', ..] | [b'[', b'{' | b'[' | b'\r' | b'\n', ..]
            ) {
                return None;
            }
            let layouts = b"|\t;,"
                .iter()
                .filter_map(|&delimiter| Self::of(line, delimiter, offset));
            if let Some(layout) = layouts.max_by_key(|layout| layout.columns) {
                return Some(layout);
            }
            offset += line.len();
        }
        None
    }

    fn of(line: &[u8], delimiter: u8, offset: usize) -> Option<Self> {
        // Setting up a reader costs far more than these tests, and most lines are no header.
        let splits = delimiter == b',' || line.contains(&delimiter);
        if !splits || line.len() > LONGEST_HEADER || line.trim_ascii().is_empty() {
            return None;
        }
        let header = reader(line, delimiter).into_byte_records().next()?.ok()?;
        let key = |cell| column_key(&String::from_utf8_lossy(cell));
        let keys: Vec<String> = header.iter().map(key).collect();
        let has = |wanted: &&str| keys.iter().any(|key| is_among(wanted, key));
        let (kind, _) = KINDS.iter().find(|(_, wanted)| wanted.iter().all(has))?;
        Some(Self {
            kind: *kind,
            delimiter,
            offset,
            columns: keys.len(),
        })
    }
}

pub fn reader<R: Read>(bytes: R, delimiter: u8) -> Reader<R> {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true);
    builder.from_reader(bytes)
}
