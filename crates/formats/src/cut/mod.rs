//! Recognises a file by its content, and cuts it into pieces.

mod archive;
mod directory;
mod inspect;
mod json;
mod member;
mod text;
mod units;
mod window;

pub use member::Member;
pub use text::PACK_OPENING_TAG;

use crate::bytes::{Budget, Codec, FileSlice, Source};
use crate::file::File;
use crate::{Item, Options, Piece, limits};
use std::io::{self, Cursor, Read, Seek};

type Cutter = Box<dyn Iterator<Item = Piece>>;

/// The pieces of one file. The same input always gives the same pieces, in the same order.
pub struct Pieces {
    cutter: Cutter,
    /// `None` once the file has been read to its end.
    file_slice: Option<FileSlice>,
}

/// Cuts a file into pieces. `name` is its path, with `/` separators.
pub fn pieces(name: &str, source: impl Read + Seek + 'static, options: &Options) -> Pieces {
    let file = File::new(name, options);
    match FileSlice::new(source) {
        Ok(file_slice) => Pieces {
            file_slice: Some(file_slice.clone()),
            cutter: open(
                &file,
                Source::new(file_slice, Budget::new(limits::UNPACK_BYTES)),
            ),
        },
        Err(error) => Pieces {
            file_slice: None,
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
    /// How far through the file the cutting is, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let file_slice = self
            .file_slice
            .as_ref()
            .filter(|file_slice| file_slice.len() > 0);
        file_slice.map_or(1.0, |file_slice| {
            file_slice.last_position() as f32 / file_slice.len() as f32
        })
    }
}

impl Iterator for Pieces {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        let piece = self.cutter.next();
        if piece.is_none() {
            self.file_slice = None;
        }
        piece
    }
}

fn open(file: &File, source: Source) -> Cutter {
    unwrap_containers(file, source).unwrap_or_else(|error| failed(file, &error))
}

fn unwrap_containers(file: &File, mut source: Source) -> io::Result<Cutter> {
    while source.depth <= limits::CONTAINER_DEPTH {
        let mut magic = Vec::new();
        source.open().take(4).read_to_end(&mut magic)?;
        if directory::is_zip(&magic) {
            return archive::cut(file, source);
        }
        let Some(codec) = Codec::from_magic(&magic) else {
            return text::cut(file, text::Text { source, magic });
        };
        source.codecs.push(codec);
        source.depth += 1;
    }
    let cause = limits::too_many("archives inside each other", limits::CONTAINER_DEPTH);
    Err(io::Error::other(cause))
}

fn only(piece: Piece) -> Cutter {
    Box::new(std::iter::once(piece))
}

fn failed(file: &File, error: &io::Error) -> Cutter {
    only(Piece::reporting(file, |sink| sink.error(describe(error))))
}

fn unrelated(file: &File, cause: &str) -> Cutter {
    only(Piece::reporting(file, |sink| sink.unrelated(cause)))
}

fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => "the file is cut off before its end".to_owned(),
        _ => error.to_string(),
    }
}
