//! Turns a table's rows into JSON objects for the reader of their kind.

use super::cell::{column_key, plain_number, unguard, unguard_id};
use super::columns::{IDS, LABELS, RATERS, holds_verdicts, is_among, may_say_no};
use super::layout::{Kind, Layout};
use crate::file::Sink;
use crate::json::Json;
use crate::{Severity, contract, limits};
use groundsheet_labels::{Label, rater_key};
use groundsheet_verifier::clip;
use serde_json::{Map, Value};
use std::collections::HashMap;
use std::hash::BuildHasher;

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

pub struct Table {
    /// Each row keeps a copy of the headers, so a wide table may have fewer.
    pub most_rows: usize,
    layout: Layout,
    /// Each column's header as written, and as a key.
    columns: Vec<(String, String)>,
    /// The header has spaces around its cells, so the rows have too.
    padded: bool,
    /// By a hash of the session, rater and round, in a table with no times to order labels by.
    labels: HashMap<u64, Label>,
}

impl Table {
    pub fn new(layout: Layout, header: &[&str], sink: &mut Sink) -> Result<Self, String> {
        let column = |cell: &&str| (unguard(cell.trim()).to_owned(), column_key(cell));
        let mut columns: Vec<(String, String)> = header.iter().map(column).collect();
        if layout.kind == Kind::Labels {
            [IDS, RATERS, LABELS, "tags tag"]
                .iter()
                .for_each(|names| rename(&mut columns, names));
        }
        if layout.kind == Kind::Verdicts {
            [IDS, RATERS]
                .iter()
                .for_each(|names| rename(&mut columns, names));
        }
        let count = |wanted: &str| columns.iter().filter(|column| column.1 == wanted).count();
        let decisive = BENCHMARK_COLUMNS.iter().chain(&[
            "id",
            "rater",
            "label",
            "verdict",
            "objective_achieved",
        ]);
        if let Some(twice) = decisive.into_iter().find(|key| count(key) > 1) {
            return Err(format!("two columns are named {twice}"));
        }
        if layout.kind == Kind::Verdicts && count("score") > 1 {
            return Err("two columns are named score".to_owned());
        }
        if matches!(layout.kind, Kind::Benchmark | Kind::Verdicts) && count("rater") > 0 {
            let cause = "has a rater column but no label column, so it gives no labels";
            sink.report(Severity::Doubt, cause.to_owned());
        } else if layout.kind == Kind::Benchmark && count("label") > 0 {
            let cause = "has a label column but no rater column, so its labels count nowhere";
            sink.report(Severity::Warning, cause.to_owned());
        } else if layout.kind == Kind::Benchmark
            && count("stratum") + count("weight") == 0
            && let Some((header, _)) = columns.iter().find(|it| holds_verdicts(&it.0))
        {
            let cause = format!(
                "does not say whose verdicts the column {} holds, so they count nowhere; \
                 add a judge column, or a rater column",
                clip(header, 40)
            );
            sink.report(Severity::Warning, cause);
        }
        let widths = columns
            .iter()
            .map(|it| it.0.len() + limits::VALUE_OVERHEAD as usize);
        Ok(Self {
            most_rows: limits::ROWS.min(limits::RECORD_BYTES / widths.sum::<usize>().max(1)),
            padded: header.iter().skip(1).all(|cell| cell.starts_with(' ')),
            labels: HashMap::new(),
            layout,
            columns,
        })
    }

    pub fn read_row(&mut self, cells: &[&str], sink: &mut Sink) {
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
            Kind::Verdicts => {
                check_for_a_humans_no(&row, sink);
                contract::read_verdict_row(row, sink);
            }
            Kind::Grades => contract::read_grade(&row, sink),
            Kind::Benchmark => {
                sink.record_or_error(contract::benchmark_row(&row, self.extra(cells)))
            }
        }
    }

    fn check_for_second_label(&mut self, row: &Value, sink: &mut Sink) {
        let label = contract::label(&row["label"]);
        let Some(label) = label.filter(|_| row["content_hash"].is_null()) else {
            return;
        };
        let rater = rater_key(row["rater"].str());
        let key = (row["session_id"].str(), rater, row["round"].str());
        let earlier = self
            .labels
            .insert(self.labels.hasher().hash_one(key), label);
        if let Some(earlier) = earlier.filter(|&it| it != label).map(Label::name) {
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
                "score" if self.layout.kind == Kind::Verdicts => {
                    self.number(key, cell.trim())?.into()
                }
                "session_id" | "id" => unguard_id(cell.trim()).into(),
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

/// Gives the first of these `names` to the column that has the earliest of them.
fn rename(columns: &mut [(String, String)], names: &str) {
    let mut names = names.split_whitespace().peekable();
    let own = names.peek().copied().unwrap_or_default();
    if let Some(index) = names.find_map(|name| columns.iter().position(|it| it.1 == name)) {
        own.clone_into(&mut columns[index].1);
    }
}

/// People add a column of their own to a judge's table.
fn check_for_a_humans_no(row: &Value, sink: &mut Sink) {
    let is_human = |key: &str| {
        let first = key.split('_').next().unwrap_or_default();
        is_among(
            "human manual my review reviewer keep exclude tag tags",
            first,
        ) || key == "final_label"
            // With no judge and no score, the whole table may be a person's.
            || !["judge", "score", "objective_achieved"].iter().any(|it| row.has(it)) && holds_verdicts(key)
    };
    let mut cells = row.as_object().into_iter().flatten();
    if let Some((key, _)) = cells.find(|(key, cell)| is_human(key) && may_say_no(key, cell.str())) {
        let cause = format!("{key} may hold a human's no, but a table of verdicts gives no labels");
        sink.report(Severity::Doubt, cause);
    }
}
