//! A file that appears whole or not at all.

use groundsheet_formats::Pieces;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;
use tempfile::NamedTempFile;

/// A file beside `path`, to be persisted there. If the program is killed first, no command reads
/// it, and the next one to write to `path` clears it away.
pub fn draft_of(path: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(path.file_name().unwrap_or_default())
        .suffix(Pieces::DRAFT_SUFFIX)
        .rand_bytes(0)
        .make_in(path.parent().unwrap_or(Path::new("")), create_afresh)
}

fn create_afresh(path: &Path) -> io::Result<File> {
    // A file system without locks only loses the check.
    let is_taken = |file: &File| matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    let file = File::create_new(path).or_else(|error| match error.kind() {
        ErrorKind::AlreadyExists if !File::open(path).is_ok_and(|left| is_taken(&left)) => {
            fs::remove_file(path).and_then(|()| File::create_new(path))
        }
        ErrorKind::AlreadyExists => Err(io::Error::other("another command is writing it")),
        _ => Err(error),
    })?;
    is_taken(&file);
    Ok(file)
}
