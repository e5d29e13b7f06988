//! CSV as people save it.

mod cell;
mod layout;
mod rows;

pub use cell::guard_cell;
pub use layout::Layout;

use crate::bytes::count_lines;
use crate::file::{File, Sink};
use crate::limits;
use csv::ByteRecord;
use rows::Table;

pub const EXTENSIONS: [&str; 2] = ["csv", "tsv"];

/// Why a text in which no header was found is of no use.
pub fn why_not(file: &File) -> &'static str {
    match file.has_extension(&EXTENSIONS) {
        true => "no row is a header with session_id, or with question, answer and gold",
        false => "not a transcript, a verdict or a table",
    }
}

pub fn read(bytes: &[u8], layout: &Layout, sink: &mut Sink) {
    if memchr::memchr_iter(layout.delimiter, bytes).count() > limits::CELLS {
        return sink.error(limits::too_many("cells", limits::CELLS));
    }
    let (above, bytes) = bytes.split_at(layout.offset);
    let mut reader = layout::reader(bytes, layout.delimiter);
    let mut row = ByteRecord::new();
    let (mut most_rows, mut table) = (limits::ROWS, None::<Table>);
    let (mut line, mut start, mut rows) = (1 + count_lines(above), 0, 0);
    while reader.read_byte_record(&mut row).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let raw = &bytes[start..end];
        let blank_lines = count_lines(&raw[..raw.len() - raw.trim_ascii_start().len()]);
        sink.place = Some(format!("line {}", line + blank_lines));
        if rows > most_rows {
            return sink.error(limits::too_many("rows of this width", most_rows));
        }
        sink.position = rows.checked_sub(1);
        match (cells(&row, raw), &mut table) {
            (Err(cause), None) => return sink.error(cause),
            (Err(cause), Some(_)) => sink.error(cause),
            (Ok(cells), Some(table)) => table.read_row(&cells, sink),
            (Ok(cells), None) => match Table::new(layout, &cells, sink) {
                Ok(header) => (most_rows, table) = (header.most_rows(), Some(header)),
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
