//! A raw part of a file, which can be parsed without the rest.

use crate::bytes::count_lines;
use crate::cut::Member;
use crate::file::{File, Sink};
use crate::json::scan;
use crate::shape::Log;
use crate::transcripts::inspect::Survey;
use crate::{Item, contract, dispatch, limits, table};
use std::ops::Range;

pub struct Piece {
    file: File,
    body: Body,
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
    Table(Vec<u8>, table::Layout),
    /// A judge's reply as it came.
    Reply(Vec<u8>),
    /// What the cutter itself found.
    Items(Vec<Item>),
}

/// Undecoded JSON values.
#[derive(Default)]
pub struct Batch {
    pub bytes: Vec<u8>,
    pub units: Vec<Unit>,
}

pub struct Unit {
    pub range: Range<usize>,
    pub line: usize,
    /// The unit's position among the file's values, from 0, unless it is the only one.
    pub position: Option<usize>,
    /// An array's elements may share a line.
    pub in_array: bool,
}

impl Unit {
    /// The place that is `lines` into this unit.
    pub fn place(&self, lines: usize) -> String {
        let line = self.line + lines;
        match self.position.filter(|_| self.in_array) {
            Some(position) => format!("line {line}, item {}", position + 1),
            None => format!("line {line}"),
        }
    }
}

impl Batch {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&Unit, &[u8])> {
        let units = self.units.iter();
        units.map(|unit| (unit, &self.bytes[unit.range.clone()]))
    }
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
            Body::Table(bytes, _) | Body::Reply(bytes) => bytes.len(),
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
            Body::Table(bytes, _) => (count_lines(bytes), 0),
            _ => (1, 0),
        };
        records as u64 * limits::RECORD_OVERHEAD + values as u64 * limits::VALUE_OVERHEAD
    }

    pub fn parse(self) -> Vec<Item> {
        let mut sink = Sink::new(&self.file);
        match self.body {
            Body::Records(batch) => dispatch::records(&batch, &mut sink),
            Body::Log(batch, kind, position) => {
                sink.position = position;
                dispatch::log(&batch, kind, &mut sink);
            }
            Body::Samples(batch, survey) => dispatch::samples(&batch, &survey, &mut sink),
            Body::Table(bytes, layout) => table::read(&bytes, &layout, &mut sink),
            Body::Reply(bytes) => contract::read_reply(&bytes, &mut sink),
            Body::PackedSample(member, path, survey) => {
                sink.place = Some(path);
                if let Err(cause) = member.read_sample(&survey, &mut sink) {
                    sink.error(cause);
                }
            }
            Body::Member(member) => return member.parse(&self.file),
            Body::Items(items) => return items,
        }
        sink.finish()
    }
}
