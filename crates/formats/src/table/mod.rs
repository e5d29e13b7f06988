//! CSV as people save it. Each row becomes a JSON object for the reader of its kind.

mod cell;
mod layout;

pub use cell::guard_cell;
pub use layout::Layout;

use crate::bytes::count_lines;
use crate::file::{File, Sink};
use crate::json::Json;
use crate::{Severity, contract, limits};
use cell::{column_key, plain_number, unguard};
use csv::ByteRecord;
use layout::Kind;
use serde_json::{Map, Value};
use std::collections::BTreeMap;

pub const EXTENSIONS: [&str; 2] = ["csv", "tsv"];

const BENCHMARK_COLUMNS: [&str; 6] = [
    "session_id",
    "skill",
    "outcome",
    "stratum",
    "weight",
    "success_criterion",
];
/// Columns whose white space is part of their text.
const VERBATIM_COLUMNS: [&str; 4] = ["note", "question", "answer", "gold"];

/// Why a text in which no header was found is of no use.
pub fn why_not(file: &File) -> &'static str {
    match file.has_extension(&EXTENSIONS) {
        true => "no row is a header with session_id, or with question, answer and gold",
        false => "not a transcript, a verdict or a table",
    }
}

struct Table<'a> {
    layout: &'a Layout,
    /// Each column's header as written, and as a key.
    columns: Vec<(String, String)>,
    /// The header has spaces around its cells, so the rows have too.
    padded: bool,
    /// The label of each session, rater and round, in a table with no times to order them by.
    labels: BTreeMap<[String; 3], String>,
}

pub fn read(bytes: &[u8], layout: &Layout, sink: &mut Sink) {
    let (above, bytes) = bytes.split_at(layout.offset);
    let mut reader = layout::reader(bytes, layout.delimiter);
    let mut row = ByteRecord::new();
    let mut table: Option<Table> = None;
    let (mut line, mut start, mut rows) = (1 + count_lines(above), 0, 0);
    while reader.read_byte_record(&mut row).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let raw = &bytes[start..end];
        let blank_lines = count_lines(&raw[..raw.len() - raw.trim_ascii_start().len()]);
        sink.place = Some(format!("line {}", line + blank_lines));
        if rows > limits::ROWS {
            return sink.error(limits::too_many("rows", limits::ROWS));
        }
        sink.position = rows.checked_sub(1);
        match (cells(&row, raw), &mut table) {
            (Err(cause), None) => return sink.error(cause),
            (Err(cause), Some(_)) => sink.error(cause),
            (Ok(cells), Some(table)) => table.read_row(&cells, sink),
            (Ok(cells), None) => match Table::new(layout, &cells, sink) {
                Ok(header) => table = Some(header),
                Err(cause) => return sink.error(cause),
            },
        }
        (line, start, rows) = (line + count_lines(raw), end, rows + 1);
    }
}

fn cells<'a>(row: &'a ByteRecord, raw: &[u8]) -> Result<Vec<&'a str>, String> {
    // The reader lets an open quote swallow the rows below it without a word.
    let quotes = memchr::memchr_iter(b'"', raw).count();
    if quotes % 2 == 1 && raw.trim_ascii().contains(&b'\n') {
        let lines = count_lines(raw.trim_ascii());
        return Err(format!(
            "a quote is never closed, so the next {lines} lines are lost in it"
        ));
    }
    let cells: Result<_, _> = row.iter().map(str::from_utf8).collect();
    cells.map_err(|_| "is not UTF-8 text; save the file as \"CSV UTF-8\"".to_owned())
}

impl<'a> Table<'a> {
    fn new(layout: &'a Layout, header: &[&str], sink: &mut Sink) -> Result<Self, String> {
        let column = |cell: &&str| (unguard(cell.trim()).to_owned(), column_key(cell));
        let columns: Vec<(String, String)> = header.iter().map(column).collect();
        let count = |wanted: &str| columns.iter().filter(|column| column.1 == wanted).count();
        let decisive = BENCHMARK_COLUMNS
            .iter()
            .chain(&["id", "rater", "label", "verdict"]);
        if let Some(twice) = decisive.into_iter().find(|key| count(key) > 1) {
            return Err(format!("two columns are named {twice}"));
        }
        if layout.kind == Kind::Benchmark && count("label") > 0 {
            let cause = "has a label column but no rater column, so its labels count nowhere";
            sink.report(Severity::Warning, cause.to_owned());
        }
        let padded = header.iter().skip(1).all(|cell| cell.starts_with(' '));
        Ok(Self {
            layout,
            columns,
            padded,
            labels: BTreeMap::new(),
        })
    }

    fn read_row(&mut self, cells: &[&str], sink: &mut Sink) {
        let is_blank = |cell: &&str| cell.trim().is_empty();
        let repeats_header = || {
            cells
                .iter()
                .map(|cell| cell.trim())
                .eq(self.columns.iter().map(|column| &column.0))
        };
        if cells.iter().all(is_blank) || repeats_header() {
            return;
        }
        if !cells.iter().skip(self.columns.len()).all(is_blank) {
            let (found, expected) = (cells.len(), self.columns.len());
            return sink.error(format!(
                "has {found} cells, but the header has {expected}; \
                 put quotes around a cell that holds the delimiter"
            ));
        }
        let row = match self.object(cells) {
            Ok(row) => row,
            Err(cause) => return sink.error(cause),
        };
        match self.layout.kind {
            Kind::Labels => {
                self.check_for_second_label(&row, sink);
                contract::read_label(&row, sink);
            }
            Kind::Answers => contract::read_answer(&row, sink),
            Kind::Grades => contract::read_grade(&row, sink),
            Kind::Benchmark => {
                sink.record_or_error(contract::benchmark_row(&row, self.extra(cells)))
            }
        }
    }

    fn check_for_second_label(&mut self, row: &Value, sink: &mut Sink) {
        let label = row["label"].str().to_lowercase();
        if label.is_empty() || !row["content_hash"].is_null() {
            return;
        }
        let key = [
            row.first_of(&["session_id", "id"]),
            &row["rater"],
            &row["round"],
        ]
        .map(Json::text);
        if let Some(earlier) = self
            .labels
            .insert(key, label.clone())
            .filter(|earlier| *earlier != label)
        {
            let cause = format!(
                "this rater already gave {earlier} in this round, so a pass will not count; remove a row, or give it another round"
            );
            sink.report(Severity::Warning, cause);
        }
    }

    /// An empty cell is null.
    fn object(&self, cells: &[&str]) -> Result<Value, String> {
        let mut object = Map::new();
        for (index, (_, key)) in self.columns.iter().enumerate() {
            let cell = cells.get(index).copied().unwrap_or_default();
            let value = match key.as_str() {
                _ if cell.trim().is_empty() => Value::Null,
                "weight" | "round" | "time" => self.number(key, cell.trim())?.into(),
                key if VERBATIM_COLUMNS.contains(&key) && !self.padded => unguard(cell).into(),
                _ => unguard(cell.trim()).into(),
            };
            object.entry(key).or_insert(value);
        }
        Ok(Value::Object(object))
    }

    /// Spreadsheets separate by semicolons just where the comma is the decimal mark.
    fn number(&self, key: &str, cell: &str) -> Result<String, String> {
        plain_number(cell, self.layout.delimiter == b';').map_err(|cause| format!("{key} {cause}"))
    }

    fn extra(&self, cells: &[&str]) -> Vec<(String, String)> {
        let cells = cells.iter().chain(std::iter::repeat(&""));
        let others = self.columns.iter().zip(cells).filter(|((header, key), _)| {
            !header.is_empty() && !BENCHMARK_COLUMNS.contains(&key.as_str())
        });
        others
            .map(|((header, _), cell)| (header.clone(), unguard(cell.trim()).to_owned()))
            .collect()
    }
}
