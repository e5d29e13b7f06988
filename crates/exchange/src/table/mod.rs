//! CSV in which no cell is a formula.

mod benchmark;
mod labels;

pub use benchmark::{benchmark_csv, rows_csv};
pub use labels::labels_csv;

use crate::IN_MEMORY;
use groundsheet_formats::{guard_cell, guard_id};

/// Without this mark, Excel reads accents as two letters each. Plain ASCII goes without it, since
/// it trips up some scripts.
const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();

/// Rows of cells that each start with an id, the header first, as UTF-8 CSV.
pub fn csv<Row>(rows: impl IntoIterator<Item = Row>) -> Vec<u8>
where
    Row: IntoIterator<Item: AsRef<str>>,
{
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer(Vec::new());
    for row in rows {
        let cells = row.into_iter().enumerate().map(|(column, cell)| {
            let guard = if column == 0 { guard_id } else { guard_cell };
            guard(cell.as_ref()).into_owned()
        });
        writer.write_record(cells).expect(IN_MEMORY);
    }
    let bytes = writer.into_inner().expect(IN_MEMORY);
    match bytes.is_ascii() {
        true => bytes,
        false => [UTF8_MARK, &bytes].concat(),
    }
}
