//! Finds a table's header, and from it the delimiter and what the table holds.

use super::cell::column_key;
use csv::{Reader, ReaderBuilder};

/// A title, notes and empty rows may come first.
const MOST_LINES_ABOVE: usize = 30;
const LONGEST_HEADER: usize = 8 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Labels,
    Answers,
    Grades,
    Benchmark,
}

/// The first kind whose columns are all there wins.
const KINDS: [(Kind, &[&str]); 5] = [
    (Kind::Labels, &["session_id", "rater", "label"]),
    (Kind::Labels, &["id", "rater", "label"]),
    (Kind::Answers, &["question", "answer", "gold"]),
    (Kind::Benchmark, &["session_id"]),
    (Kind::Grades, &["id", "verdict"]),
];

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
        let has = |wanted: &&str| keys.iter().any(|key| key == wanted);
        let (kind, _) = KINDS.iter().find(|(_, wanted)| wanted.iter().all(has))?;
        Some(Self {
            kind: *kind,
            delimiter,
            offset,
            columns: keys.len(),
        })
    }
}

pub fn reader(bytes: &[u8], delimiter: u8) -> Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true);
    builder.from_reader(bytes)
}
