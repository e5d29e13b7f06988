//! A raw part of a file, which can be parsed without the rest.

use crate::batch::Batch;
use crate::bytes::{Member, Source};
use crate::file::{File, Sink};
use crate::json::scan;
use crate::shape::Log;
use crate::transcripts::inspect::Survey;
use crate::{Item, limits};
use std::io;

pub type Cutter = Box<dyn Iterator<Item = Piece>>;
/// Cuts a file of any kind. A container is handed this for the files inside it.
pub type Open = fn(&File, Source) -> Cutter;

pub struct Piece {
    pub(crate) file: File,
    pub(crate) body: Body,
}

pub enum Body {
    /// JSON values that each stand alone.
    Records(Batch),
    /// The JSON events of one log, and its position among the file's logs.
    Log(Batch, Log, Option<usize>),
    /// The samples of an Inspect log.
    Samples(Batch, Survey),
    Member(Member),
    /// A sample in an Inspect archive, and its path there.
    PackedSample(Member, String, Survey),
    /// A judge's reply as it came.
    Reply(Vec<u8>),
    /// What the cutter itself found.
    Items(Vec<Item>),
}

impl Piece {
    pub(crate) fn new(file: &File, body: Body) -> Self {
        let file = file.clone();
        Self { file, body }
    }

    /// A piece of whatever `report` puts in the sink.
    pub(crate) fn reporting(file: &File, report: impl FnOnce(&mut Sink)) -> Self {
        let mut sink = Sink::new(file);
        report(&mut sink);
        Self::new(file, Body::Items(sink.finish()))
    }

    /// The bytes of text that parsing will go through, once unpacked.
    pub fn size(&self) -> usize {
        match &self.body {
            Body::Records(batch) | Body::Log(batch, ..) | Body::Samples(batch, _) => {
                batch.bytes.len()
            }
            Body::Member(member) | Body::PackedSample(member, ..) => member.size(),
            Body::Reply(bytes) => bytes.len(),
            Body::Items(_) => 0,
        }
    }

    /// Roughly the memory that the piece's records will take beyond their text.
    pub(crate) fn overhead(&self) -> u64 {
        let (records, values) = match &self.body {
            Body::Records(batch) | Body::Samples(batch, _) => {
                (batch.units.len(), scan::count_values(&batch.bytes))
            }
            Body::Log(batch, ..) => (1, scan::count_values(&batch.bytes)),
            _ => (1, 0),
        };
        records as u64 * limits::RECORD_OVERHEAD + values as u64 * limits::VALUE_OVERHEAD
    }
}

pub fn only(piece: Piece) -> Cutter {
    Box::new(std::iter::once(piece))
}

pub fn failed(file: &File, error: &io::Error) -> Cutter {
    only(Piece::reporting(file, |sink| sink.error(describe(error))))
}

pub fn unrelated(file: &File, cause: &str) -> Cutter {
    only(Piece::reporting(file, |sink| sink.unrelated(cause)))
}

pub fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => "the file is cut off before its end".to_owned(),
        _ => error.to_string(),
    }
}
