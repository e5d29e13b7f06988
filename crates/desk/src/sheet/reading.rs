//! A text of the evidence pane, such as the objective, laid out whole or as its opening.

use super::excerpt::Line;
use super::layout::{self, LineKind, Row, Style, Tags};
use super::paint::Painter;
use crate::words::{count, whole_words};
use groundsheet_study::statement;
use groundsheet_verifier::strip_ansi;
use std::ops::RangeInclusive;

/// However short, a row takes the room of this many bytes.
const ROW_BYTES: usize = 50;
/// The rest of a text is one block, which costs the page little.
const MOST_ROWS: usize = 1000;
/// The lengths at which editors wrap prose, and the fewest words on such a line.
const WRAP_BYTES: RangeInclusive<usize> = 60..=120;
const WRAP_WORDS: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Its opening skips the words with which a harness announces every task.
    Task,
    Prose,
    /// Prose, data or a patch. Its tags may be what is graded, so they stay.
    Answer,
    Verbatim,
}

pub struct Reading {
    text: String,
    rows: Vec<Row>,
    /// Where the opening starts.
    start: usize,
    pub is_verbatim: bool,
}

impl Reading {
    pub fn of(text: &str, form: Form) -> Self {
        let text = strip_ansi(text).trim_matches(['\n', '\r']).to_owned();
        let text = if form == Form::Task {
            rejoined(&text)
        } else {
            text
        };
        let is_verbatim =
            form == Form::Verbatim || (form == Form::Answer && layout::is_data(&text));
        let tags = if form == Form::Answer {
            Tags::Keep
        } else {
            Tags::Drop
        };
        let rows = if is_verbatim {
            layout::verbatim(&text)
        } else {
            layout::markdown(&text, 0..text.len(), tags)
        };
        let start = if form == Form::Task {
            text.len() - statement(&text).len()
        } else {
            0
        };
        Self {
            text,
            rows,
            start,
            is_verbatim,
        }
    }

    pub fn whole(&self) -> Vec<Line> {
        let (rows, rest) = self.rows.split_at(self.rows.len().min(MOST_ROWS));
        let next = rest.iter().find(|row| !row.runs.is_empty());
        let rest = next.map(|next| Row {
            runs: vec![(next.bytes().start..self.text.len(), Style::Plain)],
            ..Row::default()
        });
        self.painted(rows.iter().chain(&rest))
    }

    /// About this many bytes of it, if it is long enough to be worth folding.
    pub fn opening(&self, most_bytes: usize) -> Option<Vec<Line>> {
        let room = |row: &Row| row.bytes().len().max(ROW_BYTES);
        if self.rows.iter().map(room).sum::<usize>() <= most_bytes * 3 / 2 {
            return None;
        }
        if let Some(summary) = self.patch_summary() {
            return Some(vec![Line {
                borrowed: summary,
                ..Line::default()
            }]);
        }
        let tells = |row: &&Row| {
            row.kind != LineKind::Comment && !row.bytes().is_empty() && row.bytes().end > self.start
        };
        let (mut rows, mut left) = (Vec::new(), most_bytes);
        for row in self.rows.iter().filter(tells) {
            rows.push(self.shortened(row, left.max(ROW_BYTES)));
            left = left.saturating_sub(room(row));
            if left == 0 {
                break;
            }
        }
        Some(self.painted(rows.iter()))
    }

    fn shortened(&self, row: &Row, most_bytes: usize) -> Row {
        let (bytes, mut row) = (row.bytes(), row.clone());
        let end = bytes.start + whole_words(&self.text[bytes.clone()], most_bytes).len();
        row.borrowed.extend((end < bytes.end).then_some('…'));
        row.runs.retain(|(run, _)| run.start < end);
        row.runs
            .iter_mut()
            .for_each(|(run, _)| run.end = run.end.min(end));
        row
    }

    fn patch_summary(&self) -> Option<String> {
        let of_kind = |kind| self.rows.iter().filter(move |row| row.kind == kind);
        let (added, removed) = (
            of_kind(LineKind::Added).count(),
            of_kind(LineKind::Removed).count(),
        );
        let headers = of_kind(LineKind::FileHeader).map(|row| &self.text[row.bytes()]);
        let files = headers
            .filter(|header| header.starts_with(['+', '*']))
            .count();
        (files > 0).then(|| format!("A patch to {}: +{added} −{removed}", count(files, "file")))
    }

    fn painted<'a>(&self, rows: impl Iterator<Item = &'a Row>) -> Vec<Line> {
        let mut painter = Painter::new(&self.text, &[], 0..0);
        rows.map(|row| row.painted(&mut painter)).collect()
    }
}

/// Joins the lines of sentences that an editor wrapped, which a narrow pane would wrap again.
fn rejoined(text: &str) -> String {
    let (mut joined, mut in_code, mut is_cut) = (String::new(), false, false);
    for line in text.split_inclusive('\n') {
        if is_cut && line.starts_with(|it: char| it.is_ascii_lowercase()) {
            joined.truncate(joined.trim_end().len());
            joined.push(' ');
        }
        joined.push_str(line);
        in_code ^= line.trim_start().starts_with("```");
        let line = line.trim_end();
        is_cut = !in_code
            && WRAP_BYTES.contains(&line.len())
            && line.split(' ').count() >= WRAP_WORDS
            && line.starts_with(char::is_alphanumeric)
            && line.ends_with(|it: char| it.is_alphabetic() || it == ',');
    }
    joined
}
