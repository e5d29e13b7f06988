//! CSV in which no cell is a formula.

mod benchmark;
mod labels;

pub use benchmark::{benchmark_csv, rows_csv};
pub use labels::labels_csv;

use crate::IN_MEMORY;
use groundsheet_formats::guard_cell;

/// Rows of cells, the header first, as UTF-8 CSV.
pub fn csv<Row>(rows: impl IntoIterator<Item = Row>) -> Vec<u8>
where
    Row: IntoIterator<Item: AsRef<str>>,
{
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer(Vec::new());
    for row in rows {
        let cells = row
            .into_iter()
            .map(|cell| guard_cell(cell.as_ref()).into_owned());
        writer.write_record(cells).expect(IN_MEMORY);
    }
    writer.into_inner().expect(IN_MEMORY)
}
