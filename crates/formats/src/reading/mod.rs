//! The two stages of reading: cutting a file into pieces, and parsing each piece.

mod original;

use crate::bytes::{Budget, FileSlice, Source};
use crate::cut::open;
use crate::file::{File, Sink};
use crate::piece::{Body, Cutter, Piece, describe, failed};
use crate::transcripts::inspect;
use crate::{Item, Options, contract, dispatch, limits};
use std::io::{Cursor, Read, Seek};

/// The pieces of one file. The same input always gives the same pieces, in the same order.
pub struct Pieces {
    cutter: Cutter,
    /// `None` once the file has been read to its end.
    slice: Option<FileSlice>,
}

/// Cuts a file into pieces. `name` is its path, with `/` separators.
pub fn pieces(name: &str, source: impl Read + Seek + 'static, options: &Options) -> Pieces {
    let file = File::new(name, options);
    match FileSlice::new(source) {
        _ if name.ends_with(Pieces::DRAFT_SUFFIX) => Pieces {
            slice: None,
            cutter: Box::new(std::iter::empty()),
        },
        Ok(slice) => Pieces {
            slice: Some(slice.clone()),
            cutter: open(&file, Source::new(slice, Budget::new(limits::UNPACK_BYTES))),
        },
        Err(error) => Pieces {
            slice: None,
            cutter: failed(&file, &error),
        },
    }
}

/// Reads a whole file that is already in memory.
pub fn read(name: &str, bytes: &[u8], options: &Options) -> Vec<Item> {
    let pieces = pieces(name, Cursor::new(bytes.to_vec()), options);
    pieces.flat_map(Piece::parse).collect()
}

impl Pieces {
    /// Ends the name of a file that is still being written, or was left half done. It has no pieces.
    pub const DRAFT_SUFFIX: &str = ".groundsheet-part";

    /// How far through the file the cutting is, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let slice = self.slice.as_ref().filter(|slice| slice.len() > 0);
        slice.map_or(1.0, |slice| {
            slice.last_position() as f32 / slice.len() as f32
        })
    }
}

impl Iterator for Pieces {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        let piece = self.cutter.next();
        if piece.is_none() {
            self.slice = None;
        }
        piece
    }
}

impl Piece {
    pub fn parse(self) -> Vec<Item> {
        let mut sink = Sink::new(&self.file);
        match self.body {
            Body::Records(batch) => dispatch::records(&batch, &mut sink),
            Body::Log(batch, kind, position) => {
                sink.position = position;
                dispatch::log(&batch, kind, &mut sink);
            }
            Body::Samples(batch, survey) => dispatch::samples(&batch, &survey, &mut sink),
            Body::Reply(bytes) => contract::read_reply(&bytes, &mut sink),
            Body::PackedSample(member, path, survey) => {
                sink.place = Some(path);
                let bytes = member.unpack().map_err(|error| describe(&error));
                let read = |bytes: Vec<u8>| {
                    inspect::read_sample(&bytes, Some(&survey), &mut sink)
                        .map_err(|fault| fault.cause)
                };
                if let Err(cause) = bytes.and_then(read) {
                    sink.error(cause);
                }
            }
            Body::Member(member) => {
                let cutter = match member.unpacked() {
                    Ok(source) => open(&self.file, source),
                    Err(error) => failed(&self.file, &error),
                };
                return cutter.flat_map(Piece::parse).collect();
            }
            Body::Items(items) => return items,
        }
        sink.finish()
    }
}
