//! Zip archives. Small members stay compressed until they are parsed; large ones are streamed.

use super::{Cutter, Member, describe, failed, only, open, unrelated};
use crate::bytes::{Codec, Slab, Source};
use crate::file::File;
use crate::json::scan;
use crate::piece::Body;
use crate::transcripts::inspect::{self, Findings, Survey};
use crate::{Piece, limits};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipLocator};
use std::collections::HashMap;
use std::io;

pub const WORKBOOK: &str = "a spreadsheet or other office document; save it as CSV";

/// A member that unpacks to more than this is cut into pieces like a loose file.
const WHOLE_MEMBER_BYTES: u64 = 4 << 20;
/// So is one that is packed tighter than this, for only then are its records counted.
const WHOLE_MEMBER_RATIO: u64 = 20;

pub fn is_zip(magic: &[u8]) -> bool {
    magic == b"PK\x03\x04" || magic == b"PK\x05\x06"
}

struct Entry {
    path: String,
    location: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    crc: u32,
    encrypted: bool,
}

struct Archive {
    file: File,
    source: Source,
    zip: ZipArchive<Slab>,
}

pub fn cut(file: &File, mut source: Source) -> io::Result<Cutter> {
    let compressed = |codec: &Codec| !matches!(codec, Codec::Checked { .. });
    if source.codecs.iter().any(compressed) {
        source = source.holding(source.read_all("an archive inside a compressed file")?);
    }
    let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
    let slab = source.slab.clone();
    let zip = ZipLocator::new().locate_in_reader(slab, &mut buffer, source.slab.len());
    let zip = zip.map_err(|(_, error)| damaged(error))?;
    let entries = list(&zip, &mut buffer)?;
    let has = |path: &str| entries.iter().any(|entry| entry.path == path);
    if entries.is_empty() {
        return Ok(unrelated(file, "the archive is empty"));
    }
    if has("[Content_Types].xml") || has("META-INF/manifest.xml") {
        return Ok(unrelated(file, WORKBOOK));
    }
    let file = file.clone();
    let archive = Archive { file, source, zip };
    if archive.file.has_extension(&["eval"])
        || entries.iter().any(|entry| is_inspect_mark(&entry.path))
    {
        return Ok(archive.cut_samples(entries));
    }
    Ok(Box::new(
        entries
            .into_iter()
            .flat_map(move |entry| archive.cut(&entry)),
    ))
}

/// A folder of the user's own that is called `samples` does not make an archive an Inspect log.
fn is_inspect_mark(path: &str) -> bool {
    path == "_journal/start.json" || (is_sample(path) && path.contains("_epoch_"))
}

fn is_sample(path: &str) -> bool {
    path.starts_with("samples/") && path.ends_with(".json")
}

fn damaged(_: rawzip::Error) -> io::Error {
    io::Error::other("the zip archive is damaged, cut off, or still being written")
}

/// The files in an archive. Of those with the same name, the last replaces the first.
fn list(zip: &ZipArchive<Slab>, buffer: &mut [u8]) -> io::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    let mut positions = HashMap::new();
    let mut headers = zip.entries(buffer);
    while let Some(header) = headers.next_entry().map_err(damaged)? {
        if header.is_dir() {
            continue;
        }
        let entry = Entry {
            path: String::from_utf8_lossy(header.file_path().as_bytes()).replace('\\', "/"),
            location: header.wayfinder(),
            method: header.compression_method(),
            crc: header.crc32(),
            encrypted: header.flags().is_encrypted(),
        };
        let position = *positions.entry(entry.path.clone()).or_insert(entries.len());
        match entries.get_mut(position) {
            Some(earlier) => *earlier = entry,
            None if position < limits::ROWS => entries.push(entry),
            None => return Err(io::Error::other(limits::too_many("files", limits::ROWS))),
        }
    }
    Ok(entries)
}

impl Archive {
    fn cut(&self, entry: &Entry) -> Cutter {
        let file = self.file.member(&entry.path);
        let packed_bytes = entry.location.compressed_size_hint();
        let most = WHOLE_MEMBER_BYTES.min(packed_bytes.saturating_mul(WHOLE_MEMBER_RATIO));
        let is_large = entry.location.uncompressed_size_hint() > most;
        let cutter = if is_large || file.has_extension(&["zip", "eval"]) {
            self.source_of(entry).map(|source| open(&file, source))
        } else {
            let member = self.member(entry);
            member.map(|member| only(Piece::new(&file, Body::Member(member))))
        };
        cutter.unwrap_or_else(|error| failed(&file, &error))
    }

    fn cut_samples(self, mut entries: Vec<Entry>) -> Cutter {
        let summaries = entries.iter().find(|entry| entry.path == "summaries.json");
        let summaries = summaries.and_then(|entry| self.member(entry).ok());
        entries.retain(|entry| is_sample(&entry.path));
        if entries.is_empty() {
            return only(Piece::reporting(&self.file, inspect::report_no_samples));
        }
        let survey = match summaries {
            Some(summaries) => Survey::when_needed(|| {
                scan::elements(&summaries.unpack().unwrap_or_default()).collect()
            }),
            None => Survey::done(self.survey(&entries)),
        };
        Box::new(
            entries
                .into_iter()
                .map(move |entry| match self.member(&entry) {
                    Ok(member) => Piece::new(
                        &self.file,
                        Body::PackedSample(member, entry.path, survey.clone()),
                    ),
                    Err(error) => Piece::reporting(&self.file, |sink| {
                        sink.place = Some(entry.path);
                        sink.error(describe(&error));
                    }),
                }),
        )
    }

    /// For a log that is still being written, and so has no summaries yet.
    fn survey(&self, samples: &[Entry]) -> Findings {
        let mut findings = Findings::default();
        for entry in samples {
            findings.add(
                &self
                    .member(entry)
                    .and_then(Member::unpack)
                    .unwrap_or_default(),
            );
        }
        findings
    }

    fn source_of(&self, entry: &Entry) -> io::Result<Source> {
        let codec = match entry.method {
            _ if entry.encrypted => return Err(io::Error::other("is encrypted; unpack it first")),
            CompressionMethod::STORE => None,
            CompressionMethod::DEFLATE => Some(Codec::Deflate),
            CompressionMethod::ZSTD => Some(Codec::Zstd),
            other => {
                let cause = format!("uses zip method {}; unpack it first", other.as_u16());
                return Err(io::Error::other(cause));
            }
        };
        let check = Codec::Checked {
            crc: entry.crc,
            length: entry.location.uncompressed_size_hint(),
        };
        let data = self.zip.get_entry(entry.location).map_err(damaged)?;
        let (start, end) = data.compressed_data_range();
        Ok(Source {
            slab: self.source.slab.part(start..end),
            codecs: codec.into_iter().chain([check]).collect(),
            depth: self.source.depth + 1,
            ..self.source.clone()
        })
    }

    fn member(&self, entry: &Entry) -> io::Result<Member> {
        Member::new(
            self.source_of(entry)?,
            entry.location.uncompressed_size_hint(),
        )
    }
}
