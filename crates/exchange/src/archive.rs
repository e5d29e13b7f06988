//! A zip whose bytes depend on its members alone.

use crate::IN_MEMORY;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter, crc32};
use std::io::{self, Write};

/// The first day that a zip can state, 1 January 1980, in seconds since 1970.
const TIMESTAMP: i64 = 315_532_800;

/// A file that is already compressed, which any thread can do.
pub struct Member {
    name: String,
    deflated: Vec<u8>,
    descriptor: DataDescriptorOutput,
}

impl Member {
    pub fn new(name: String, bytes: &[u8]) -> Self {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(bytes).expect(IN_MEMORY);
        Self {
            name,
            deflated: encoder.finish().expect(IN_MEMORY),
            descriptor: DataDescriptorOutput::new(crc32(bytes), bytes.len() as u64),
        }
    }
}

pub struct Archive<W>(ZipArchiveWriter<W>);

impl<W: Write> Archive<W> {
    pub fn new(out: W) -> Self {
        Self(ZipArchiveWriter::new(out))
    }

    pub fn add(&mut self, member: Member) -> io::Result<()> {
        let file = self.0.new_file(member.name.as_str());
        let (mut entry, _) = file
            .compression_method(CompressionMethod::DEFLATE)
            .last_modified(UtcDateTime::from_unix(TIMESTAMP))
            .start()
            .map_err(as_io)?;
        entry.write_all(&member.deflated)?;
        entry.finish(member.descriptor).map_err(as_io)?;
        Ok(())
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.finish().map_err(as_io)
    }
}

/// Keeps the kind of a failed write, so that a closed pipe is still known for one.
fn as_io(error: rawzip::Error) -> io::Error {
    match error.kind() {
        rawzip::ErrorKind::IO(cause) => io::Error::new(cause.kind(), cause.to_string()),
        _ => io::Error::other(error),
    }
}
