//! Sessions that came too early, set aside on disk until their turn.

use anyhow::{Context, Result};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Range;

#[derive(Default)]
pub struct Spool(Option<File>);

impl Spool {
    /// Stores a session's JSON, and says where.
    pub fn put(&mut self, json: &[u8]) -> Result<Range<u64>> {
        let file = match &mut self.0 {
            Some(file) => file,
            empty => empty.insert(tempfile::tempfile().context("cannot make a temporary file")?),
        };
        let start = file.seek(SeekFrom::End(0))?;
        file.write_all(json)
            .context("cannot write a temporary file")?;
        Ok(start..file.stream_position()?)
    }

    pub fn get(&self, place: &Range<u64>) -> Result<Vec<u8>> {
        let mut file = self.0.as_ref().context("no session was set aside")?;
        file.seek(SeekFrom::Start(place.start))?;
        let mut json = Vec::new();
        file.take(place.end - place.start).read_to_end(&mut json)?;
        Ok(json)
    }
}
