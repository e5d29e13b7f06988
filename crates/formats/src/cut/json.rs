//! Groups JSON values into pieces: records in batches, and a log's events all together.

use super::units::{Token, Units};

use crate::batch::Batch;
use crate::file::File;
use crate::json::{decode, scan};
use crate::piece::Body;
use crate::shape::{self, Log, Shape};
use crate::{Piece, limits};
use serde::de::IgnoredAny;
use std::collections::VecDeque;

/// Large enough to make the overhead of a piece vanish, small enough to stay in a core's cache.
pub const BATCH_BYTES: usize = 256 << 10;
/// A file is unrelated if this many values, or bytes, go by with none that we know.
const PATIENCE_UNITS: usize = 1000;
const PATIENCE_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Unknown,
    Records,
    Log(Log),
}

pub struct JsonCutter {
    file: File,
    /// `None` once there is no more to read.
    units: Option<Units>,
    batch: Batch,
    content: Content,
    logs: usize,
    any_pieces: bool,
    ready: VecDeque<Piece>,
}

impl JsonCutter {
    /// Goes on in a file that has already given pieces.
    pub fn resume(file: &File, units: Units) -> Self {
        Self {
            any_pieces: true,
            ..Self::new(file, units)
        }
    }

    pub fn new(file: &File, units: Units) -> Self {
        Self {
            file: file.clone(),
            units: Some(units),
            batch: Batch::default(),
            content: Content::Unknown,
            logs: 0,
            any_pieces: false,
            ready: VecDeque::new(),
        }
    }

    fn take(&mut self, token: Option<Token>) {
        match token {
            Some(Token::Unit) => self.take_unit(),
            Some(Token::ArrayEnd) if matches!(self.content, Content::Log(_)) => {
                self.flush();
                self.content = Content::Unknown;
            }
            Some(Token::ArrayEnd) => {}
            Some(Token::Problem(line, cause)) => {
                if self.content == Content::Records {
                    self.flush();
                }
                self.push(problem(&self.file, line, cause));
            }
            None => self.finish(),
        }
    }

    fn take_unit(&mut self) {
        if self.content == Content::Unknown {
            let last = self.batch.iter().next_back();
            self.content = content_of(last.map_or(&[], |unit| unit.1));
        }
        let (bytes, units) = (self.batch.bytes.len(), self.batch.units.len());
        match self.content {
            Content::Records if bytes >= BATCH_BYTES => {
                self.flush();
                // The next batch is likely full too, and growing it would copy it several times.
                self.batch.bytes.reserve(BATCH_BYTES * 3 / 2);
            }
            Content::Unknown if units >= PATIENCE_UNITS || bytes >= PATIENCE_BYTES => {
                if self.any_pieces {
                    self.flush()
                } else {
                    self.finish()
                }
            }
            Content::Log(_) if bytes > limits::RECORD_BYTES => {
                self.refuse(limits::too_large("the log"))
            }
            Content::Log(_) if units > limits::ROWS => {
                self.refuse(limits::too_many("events", limits::ROWS));
            }
            _ => {}
        }
    }

    fn refuse(&mut self, cause: String) {
        self.units = None;
        self.batch = Batch::default();
        self.push(Piece::reporting(&self.file, |sink| sink.error(cause)));
    }

    fn finish(&mut self) {
        self.units = None;
        if self.content == Content::Unknown && !self.any_pieces {
            let first = self.batch.iter().next().map(|unit| unit.1);
            if !first.is_some_and(|first| is_damaged_json(first, &self.file)) {
                let cause = first.map_or("the file is empty".to_owned(), shape::unknown);
                let piece =
                    Piece::reporting(&self.file, |sink| sink.skip(&cause, &self.batch.bytes));
                return self.push(piece);
            }
            self.batch.units.truncate(1);
        }
        self.flush();
    }

    fn flush(&mut self) {
        let batch = std::mem::take(&mut self.batch);
        if batch.units.is_empty() {
            return;
        }
        let body = if let Content::Log(kind) = self.content {
            let more = self.units.as_mut().and_then(Units::peek).is_some();
            let position = (more || self.logs > 0).then_some(self.logs);
            self.logs += 1;
            Body::Log(batch, kind, position)
        } else {
            Body::Records(batch)
        };
        self.push(Piece::new(&self.file, body));
    }

    fn push(&mut self, piece: Piece) {
        self.any_pieces = true;
        self.ready.push_back(piece);
    }
}

impl Iterator for JsonCutter {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        while self.ready.is_empty() {
            let token = self.units.as_mut()?.next(&mut self.batch);
            self.take(token);
        }
        self.ready.pop_front()
    }
}

pub fn problem(file: &File, line: usize, cause: String) -> Piece {
    Piece::reporting(file, |sink| {
        sink.place = Some(format!("line {line}"));
        sink.error(cause);
    })
}

fn content_of(unit: &[u8]) -> Content {
    match Shape::of_raw(unit) {
        Some(Shape::LogEvent(kind)) => Content::Log(kind),
        Some(_) => Content::Records,
        None if scan::elements(unit)
            .take(3)
            .any(|event| Shape::of_raw(event).is_some()) =>
        {
            Content::Records
        }
        None => Content::Unknown,
    }
}

/// Folders hold JSON with comments and the like, so there only a value that never ends counts:
/// it may have been cut off before the keys that would tell what it is.
fn is_damaged_json(unit: &[u8], file: &File) -> bool {
    match file.in_folder {
        true => scan::members(unit).next().is_some() && scan::extent(unit).is_err(),
        false => matches!(unit, [b'{' | b'[', ..]) && decode::<IgnoredAny>(unit).is_err(),
    }
}
