//! One file of an archive, still compressed, and free to move to another thread.

use super::{Budget, Codec, FileSlice, Source};
use crate::limits;
use std::io;

const WHAT: &str = "the file in the archive";

pub struct Member {
    packed: Vec<u8>,
    codecs: Vec<Codec>,
    size: usize,
    depth: usize,
}

impl Member {
    /// `size` is what the archive says that it unpacks to. Unpacking holds it to that.
    pub fn new(mut source: Source, size: u64) -> io::Result<Self> {
        if size > limits::RECORD_BYTES as u64 {
            return Err(io::Error::other(limits::too_large(WHAT)));
        }
        let codecs = std::mem::take(&mut source.codecs);
        let packed = source.read_all(WHAT)?;
        source.budget.spend(size)?;
        Ok(Self {
            packed,
            codecs,
            size: size as usize,
            depth: source.depth,
        })
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The unpacked bytes, as a file that may be a container in turn.
    pub fn unpacked(self) -> io::Result<Source> {
        let source = self.into_source();
        Ok(source.holding(source.read_all(WHAT)?))
    }

    pub fn unpack(self) -> io::Result<Vec<u8>> {
        self.into_source().read_all(WHAT)
    }

    /// The archive has paid for this member's size. What is packed inside it in turn has only
    /// what the member's own bytes earn.
    fn into_source(self) -> Source {
        let budget = Budget::new(self.size as u64);
        Source {
            codecs: self.codecs,
            depth: self.depth,
            ..Source::new(FileSlice::in_memory(self.packed), budget)
        }
    }
}
