//! Past these, input is refused. `docs/formats.md` states them.

const MEBIBYTE: usize = 1 << 20;

/// One JSON record, one line-per-event log, one CSV file, or an archive inside an archive.
pub const RECORD_BYTES: usize = 256 * MEBIBYTE;

/// The values in one record. Each takes up to 200 times more room in memory than in a file.
pub const RECORD_VALUES: usize = 2_000_000;

/// The events in one log, or the rows in one CSV file.
pub const ROWS: usize = 1_000_000;

/// The cells in one CSV file, counted by their delimiters.
pub const CELLS: usize = 10_000_000;

/// Arrays and objects inside each other. This is also where `serde_json` stops.
pub const JSON_DEPTH: usize = 127;

/// The tags in one row of labels, or the scores of one Inspect sample. Each copies its session's id.
pub const PER_SESSION: usize = 200;

/// Archives and compressed files inside each other.
pub const CONTAINER_DEPTH: usize = 4;

/// A file may unpack to this, plus [`UNPACK_RATIO`] times the bytes read from it.
pub const UNPACK_BYTES: u64 = 256 * MEBIBYTE as u64;
pub const UNPACK_RATIO: u64 = 200;
/// The bytes that each unpacked record and JSON value count for, on top of their text.
pub const RECORD_OVERHEAD: u64 = 2048;
pub const VALUE_OVERHEAD: u64 = 64;

pub(crate) fn too_large(what: &str) -> String {
    let limit = RECORD_BYTES / MEBIBYTE;
    format!("{what} is larger than the limit of {limit} MiB")
}

pub(crate) fn too_many(what: &str, limit: usize) -> String {
    format!("has more than the limit of {limit} {what}")
}

pub(crate) fn unpacks_too_far() -> String {
    let base = UNPACK_BYTES / MEBIBYTE as u64;
    format!(
        "unpacks past the limit of {base} MiB plus {UNPACK_RATIO} times its size; \
         if you trust it, unpack it first"
    )
}
