//! What a zip archive holds, and where.

use crate::bytes::FileSlice;
use crate::limits;
use rawzip::{CompressionMethod, ReaderAt, ZipLocator};
use std::collections::HashMap;
use std::io;

const HEADER_MAGIC: &[u8] = b"PK\x03\x04";
const HEADER_BYTES: usize = 30;
const ENCRYPTED: u64 = 1;
/// The writer could not go back to the header, so that holds no sizes.
const SIZES_FOLLOW: u64 = 1 << 3;

pub fn is_zip(magic: &[u8]) -> bool {
    magic == HEADER_MAGIC || magic == b"PK\x05\x06"
}

pub fn damaged() -> io::Error {
    io::Error::other("the zip archive is damaged, cut off, or still being written")
}

pub struct ZipEntry {
    pub path: String,
    pub method: CompressionMethod,
    pub crc: u32,
    pub encrypted: bool,
    pub packed_bytes: u64,
    pub unpacked_bytes: u64,
    header_at: u64,
}

/// The files in an archive. Of those with the same name, the last replaces the first.
#[derive(Default)]
pub struct Directory {
    pub entries: Vec<ZipEntry>,
    /// The archive's own list was unreadable, so there may have been more.
    pub is_partial: bool,
    positions: HashMap<String, usize>,
}

impl Directory {
    pub fn of(archive: &FileSlice) -> io::Result<Self> {
        let mut listed = Self::default();
        if listed.read_list(archive).is_none() {
            listed = Self::salvaged(archive);
        }
        if listed.entries.len() > limits::ROWS {
            return Err(io::Error::other(limits::too_many("files", limits::ROWS)));
        }
        Ok(listed)
    }

    fn read_list(&mut self, archive: &FileSlice) -> Option<()> {
        let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let zip = ZipLocator::new().locate_in_reader(archive.clone(), &mut buffer, archive.len());
        let zip = zip.ok()?;
        let mut headers = zip.entries(&mut buffer);
        while self.entries.len() <= limits::ROWS
            && let Some(header) = headers.next_entry().ok()?
        {
            self.add(ZipEntry {
                path: path(header.file_path().as_bytes()),
                method: header.compression_method(),
                crc: header.crc32(),
                encrypted: header.flags().is_encrypted(),
                packed_bytes: header.compressed_size_hint(),
                unpacked_bytes: header.uncompressed_size_hint(),
                header_at: header.local_header_offset(),
            });
        }
        Some(())
    }

    /// Walks from the front, as long as each file is whole and its header says where it ends.
    fn salvaged(archive: &FileSlice) -> Self {
        let mut found = Self {
            is_partial: true,
            ..Self::default()
        };
        let mut at = 0;
        while found.entries.len() <= limits::ROWS
            && let Some((entry, end)) = Header::read(archive, at).and_then(|it| it.entry(archive))
        {
            found.add(entry);
            at = end;
        }
        found
    }

    fn add(&mut self, entry: ZipEntry) {
        if entry.path.ends_with('/') {
            return;
        }
        let next = self.entries.len();
        let position = *self.positions.entry(entry.path.clone()).or_insert(next);
        match self.entries.get_mut(position) {
            Some(earlier) => *earlier = entry,
            None => self.entries.push(entry),
        }
    }
}

impl ZipEntry {
    pub fn packed(&self, archive: &FileSlice) -> io::Result<FileSlice> {
        let header = Header::read(archive, self.header_at).ok_or_else(damaged)?;
        let start = header.data_at();
        Ok(archive.part(start..start.saturating_add(self.packed_bytes)))
    }
}

fn path(name: &[u8]) -> String {
    String::from_utf8_lossy(name).replace('\\', "/")
}

/// The header before each file's data. `rawzip` reads these only by way of the archive's list.
struct Header {
    at: u64,
    bytes: [u8; HEADER_BYTES],
}

impl Header {
    fn read(archive: &FileSlice, at: u64) -> Option<Self> {
        let mut bytes = [0; HEADER_BYTES];
        archive.read_exact_at(&mut bytes, at).ok()?;
        bytes
            .starts_with(HEADER_MAGIC)
            .then_some(Self { at, bytes })
    }

    fn number(&self, offset: usize, width: usize) -> u64 {
        let bytes = self.bytes[offset..offset + width].iter();
        bytes.rfold(0, |number, &byte| number << 8 | u64::from(byte))
    }

    fn name_bytes(&self) -> u64 {
        self.number(26, 2)
    }

    fn data_at(&self) -> u64 {
        let extra_bytes = self.number(28, 2);
        self.at + HEADER_BYTES as u64 + self.name_bytes() + extra_bytes
    }

    /// With the offset at which its data ends.
    fn entry(&self, archive: &FileSlice) -> Option<(ZipEntry, u64)> {
        let (flags, packed_bytes) = (self.number(6, 2), self.number(18, 4));
        let end = self.data_at() + packed_bytes;
        let is_sized = flags & SIZES_FOLLOW == 0 && packed_bytes < u32::MAX.into();
        (is_sized && end <= archive.len()).then_some(())?;
        let mut name = vec![0; self.name_bytes() as usize];
        let name_at = self.at + HEADER_BYTES as u64;
        archive.read_exact_at(&mut name, name_at).ok()?;
        let entry = ZipEntry {
            path: path(&name),
            method: CompressionMethod::from(self.number(8, 2) as u16),
            crc: self.number(14, 4) as u32,
            encrypted: flags & ENCRYPTED != 0,
            packed_bytes,
            unpacked_bytes: self.number(22, 4),
            header_at: self.at,
        };
        Some((entry, end))
    }
}
