//! A file's content, which can be read from its start any number of times.

use super::{Codec, FileSlice};
use crate::limits;
use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;

/// The bytes that a file, with every container inside it, may still unpack to.
#[derive(Clone)]
pub struct Budget(Rc<Cell<u64>>);

impl Budget {
    pub fn new(bytes: u64) -> Self {
        Self(Rc::new(Cell::new(bytes)))
    }

    pub fn earn(&self, packed_bytes: u64) {
        let earned = packed_bytes.saturating_mul(limits::UNPACK_RATIO);
        self.0.set(self.0.get().saturating_add(earned));
    }

    pub fn spend(&self, bytes: u64) -> io::Result<()> {
        let left = self.0.get().checked_sub(bytes);
        let left = left.ok_or_else(|| io::Error::other(limits::unpacks_too_far()))?;
        self.0.set(left);
        Ok(())
    }
}

#[derive(Clone)]
pub struct Source {
    pub slice: FileSlice,
    /// Outermost first.
    pub codecs: Vec<Codec>,
    pub budget: Budget,
    /// How many containers are around this content.
    pub depth: usize,
    /// The slice is part of the user's file, and not something unpacked from it.
    pub on_disk: bool,
}

impl Source {
    pub fn new(slice: FileSlice, budget: Budget) -> Self {
        Self {
            slice,
            codecs: Vec::new(),
            budget,
            depth: 0,
            on_disk: true,
        }
    }

    /// Content that was unpacked from this source.
    pub fn holding(&self, bytes: Vec<u8>) -> Self {
        Self {
            slice: FileSlice::in_memory(bytes),
            codecs: Vec::new(),
            on_disk: false,
            ..self.clone()
        }
    }

    pub fn open(&self) -> Box<dyn Read> {
        let mut reader: Box<dyn Read> = Box::new(self.slice.clone());
        if self.on_disk {
            reader = self.metered(reader, |budget, bytes| {
                budget.earn(bytes);
                Ok(())
            });
        }
        for codec in &self.codecs {
            reader = codec.decode(reader);
            if !matches!(codec, Codec::Checked { .. }) {
                reader = self.metered(reader, Budget::spend);
            }
        }
        reader
    }

    pub fn read_all(&self, what: &str) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let most = limits::RECORD_BYTES as u64;
        let mut reader = self.open();
        reader.by_ref().take(most).read_to_end(&mut bytes)?;
        if reader.read(&mut [0])? > 0 {
            return Err(io::Error::other(limits::too_large(what)));
        }
        Ok(bytes)
    }

    fn metered(&self, reader: Box<dyn Read>, charge: Charge) -> Box<dyn Read> {
        Box::new(Metered {
            reader,
            budget: self.budget.clone(),
            charge,
        })
    }
}

type Charge = fn(&Budget, u64) -> io::Result<()>;

struct Metered {
    reader: Box<dyn Read>,
    budget: Budget,
    charge: Charge,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        (self.charge)(&self.budget, count as u64)?;
        Ok(count)
    }
}
