//! CSV as people save it.

mod cell;
mod columns;
mod layout;
mod rows;

pub use cell::{guard_cell, guard_id};
pub use columns::{
    holds_verdicts, is_a_humans, is_among, is_barred, is_other_than_yes, may_say_no, says_pass,
    text_may_say_no,
};
pub use layout::Layout;

use crate::bytes::count_lines;
use crate::file::{File, Sink};
use crate::limits;
use crate::piece::{Cutter, Piece};
use csv::{ByteRecord, Reader};
use rows::Table;
use std::io::Cursor;

pub const EXTENSIONS: [&str; 2] = ["csv", "tsv"];
/// A record takes many times the room of its row, so only this many wait to be joined.
const ITEMS_PER_PIECE: usize = 4096;

/// Why a text in which no header was found is of no use.
pub fn why_not(file: &File) -> &'static str {
    match file.has_extension(&EXTENSIONS) {
        true => "no row is a header with session_id, or with question, answer and gold",
        false => "not a transcript, a verdict or a table",
    }
}

/// The table's records, read as the pieces are asked for.
pub fn cut(file: &File, mut bytes: Vec<u8>, layout: Layout) -> Cutter {
    let file = file.clone();
    let line = 1 + count_lines(&bytes[..layout.offset]);
    bytes.drain(..layout.offset);
    let mut reading = Some(Reading {
        reader: layout::reader(Cursor::new(bytes), layout.delimiter),
        table: None,
        layout,
        line,
        rows: 0,
        named_a_label: false,
    });
    Box::new(std::iter::from_fn(move || {
        let mut rest = reading.take()?;
        Some(Piece::reporting(&file, |sink| {
            match rest.read_piece(sink) {
                Ok(has_more) => reading = has_more.then_some(rest),
                Err(cause) => sink.error(cause),
            }
        }))
    }))
}

struct Reading {
    reader: Reader<Cursor<Vec<u8>>>,
    layout: Layout,
    /// `None` until the header has been read.
    table: Option<Table>,
    line: usize,
    /// How many have been read, the header included.
    rows: usize,
    named_a_label: bool,
}

impl Reading {
    /// Says whether rows may be left. An error ends the table.
    fn read_piece(&mut self, sink: &mut Sink) -> Result<bool, String> {
        let delimiters = || memchr::memchr_iter(self.layout.delimiter, self.bytes()).count();
        if self.rows == 0 && delimiters() > limits::CELLS {
            return Err(limits::too_many("cells", limits::CELLS));
        }
        sink.named_a_label = self.named_a_label;
        let mut row = ByteRecord::new();
        while sink.item_count() < ITEMS_PER_PIECE {
            let start = self.reader.position().byte() as usize;
            if !self.reader.read_byte_record(&mut row).unwrap_or(false) {
                return Ok(false);
            }
            let raw = &self.bytes()[start..self.reader.position().byte() as usize];
            let blank_lines = count_lines(&raw[..raw.len() - raw.trim_ascii_start().len()]);
            let (cells, lines) = (cells(&row, raw), count_lines(raw));
            sink.place = Some(format!("line {}", self.line + blank_lines));
            sink.position = self.rows.checked_sub(1);
            match (cells, &mut self.table) {
                (cells, None) => self.table = Some(Table::new(self.layout, &cells?, sink)?),
                (_, Some(table)) if self.rows > table.most_rows => {
                    return Err(limits::too_many("rows of this width", table.most_rows));
                }
                (Ok(cells), Some(table)) => table.read_row(&cells, sink),
                (Err(cause), Some(_)) => sink.error(cause),
            }
            (self.line, self.rows) = (self.line + lines, self.rows + 1);
        }
        self.named_a_label = sink.named_a_label;
        Ok(true)
    }

    fn bytes(&self) -> &[u8] {
        self.reader.get_ref().get_ref()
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
