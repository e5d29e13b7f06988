//! Recognises a file by its content, and cuts it into pieces.

mod archive;
mod directory;
mod inspect;
mod json;
mod text;
mod units;
mod window;

pub use archive::WORKBOOK;
pub use text::PACK_OPENING_TAG;

use crate::bytes::{Codec, Source};
use crate::file::File;
use crate::limits;
use crate::piece::{Cutter, failed};
use std::io::{self, Read};

pub fn open(file: &File, source: Source) -> Cutter {
    unwrap_containers(file, source).unwrap_or_else(|error| failed(file, &error))
}

fn unwrap_containers(file: &File, mut source: Source) -> io::Result<Cutter> {
    while source.depth <= limits::CONTAINER_DEPTH {
        let mut magic = Vec::new();
        source.open().take(4).read_to_end(&mut magic)?;
        if directory::is_zip(&magic) {
            return archive::cut(file, source, open);
        }
        let Some(codec) = Codec::from_magic(&magic) else {
            return text::cut(file, window::Text { source, magic }, open);
        };
        source.codecs.push(codec);
        source.depth += 1;
    }
    let cause = limits::too_many("archives inside each other", limits::CONTAINER_DEPTH);
    Err(io::Error::other(cause))
}
