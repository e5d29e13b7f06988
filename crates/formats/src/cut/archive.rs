//! Zip archives. Small members stay compressed until they are parsed; large ones are streamed.

use super::directory::{Directory, ZipEntry, damaged};
use crate::Piece;
use crate::bytes::{Codec, Member, Source};
use crate::file::File;
use crate::json::scan;
use crate::piece::{Body, Cutter, Open, describe, failed, only, unrelated};
use crate::transcripts::inspect::{self, Findings, Survey};
use rawzip::CompressionMethod;
use std::io;

pub const WORKBOOK: &str = "a spreadsheet or other office document; save it as CSV";

/// A member that unpacks to more than this is cut into pieces like a loose file.
const WHOLE_MEMBER_BYTES: u64 = 4 << 20;
/// So is one that is packed tighter than this, for only then are its records counted.
const WHOLE_MEMBER_RATIO: u64 = 20;

struct Archive {
    file: File,
    source: Source,
    open: Open,
}

pub fn cut(file: &File, mut source: Source, open: Open) -> io::Result<Cutter> {
    let compressed = |codec: &Codec| !matches!(codec, Codec::Checked { .. });
    if source.codecs.iter().any(compressed) {
        source = source.holding(source.read_all("an archive inside a compressed file")?);
    }
    let directory = Directory::of(&source.slice)?;
    let loss = directory.is_partial.then(|| failed(file, &damaged()));
    Ok(match loss {
        Some(loss) if directory.entries.is_empty() => loss,
        Some(loss) => Box::new(loss.chain(cut_entries(file, source, directory.entries, open))),
        None => cut_entries(file, source, directory.entries, open),
    })
}

fn cut_entries(file: &File, source: Source, entries: Vec<ZipEntry>, open: Open) -> Cutter {
    let has = |path: &str| entries.iter().any(|entry| entry.path == path);
    if entries.is_empty() {
        return unrelated(file, "the archive is empty");
    }
    if has("[Content_Types].xml") || has("META-INF/manifest.xml") {
        return unrelated(file, WORKBOOK);
    }
    let file = file.clone();
    let archive = Archive { file, source, open };
    if archive.file.has_extension(&["eval"])
        || entries.iter().any(|entry| is_inspect_mark(&entry.path))
    {
        return archive.cut_samples(entries);
    }
    Box::new(
        entries
            .into_iter()
            .flat_map(move |entry| archive.cut(&entry)),
    )
}

/// A folder of the user's own that is called `samples` does not make an archive an Inspect log.
fn is_inspect_mark(path: &str) -> bool {
    path == "_journal/start.json" || (is_sample(path) && path.contains("_epoch_"))
}

fn is_sample(path: &str) -> bool {
    path.starts_with("samples/") && path.ends_with(".json")
}

impl Archive {
    fn cut(&self, entry: &ZipEntry) -> Cutter {
        let file = self.file.member(&entry.path);
        let most = WHOLE_MEMBER_BYTES.min(entry.packed_bytes.saturating_mul(WHOLE_MEMBER_RATIO));
        let is_large = entry.unpacked_bytes > most;
        let cutter = if is_large || file.has_extension(&["zip", "eval"]) {
            self.source_of(entry)
                .map(|source| (self.open)(&file, source))
        } else {
            let member = self.member(entry);
            member.map(|member| only(Piece::new(&file, Body::Member(member))))
        };
        cutter.unwrap_or_else(|error| failed(&file, &error))
    }

    fn cut_samples(self, mut entries: Vec<ZipEntry>) -> Cutter {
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
            None => self.survey(&entries),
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

    /// For a log that is cut off or still being written, and so has no summaries.
    fn survey(&self, samples: &[ZipEntry]) -> Survey {
        let members = samples.iter().filter_map(|entry| self.member(entry).ok());
        // A survey that waits until it is needed has to hold the samples until then.
        if self.source.slice.len() > WHOLE_MEMBER_BYTES {
            return Survey::done(findings(members));
        }
        let members: Vec<Member> = members.collect();
        Survey::when_needed(|| findings(members.into_iter()))
    }

    fn source_of(&self, entry: &ZipEntry) -> io::Result<Source> {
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
            length: entry.unpacked_bytes,
        };
        Ok(Source {
            slice: entry.packed(&self.source.slice)?,
            codecs: codec.into_iter().chain([check]).collect(),
            depth: self.source.depth + 1,
            ..self.source.clone()
        })
    }

    fn member(&self, entry: &ZipEntry) -> io::Result<Member> {
        Member::new(self.source_of(entry)?, entry.unpacked_bytes)
    }
}

fn findings(samples: impl Iterator<Item = Member>) -> Findings {
    let mut findings = Findings::default();
    samples.for_each(|sample| findings.add(&sample.unpack().unwrap_or_default()));
    findings
}
