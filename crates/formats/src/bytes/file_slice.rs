//! A range of a seekable file that several readers can share.

use rawzip::ReaderAt;
use std::cell::{Cell, RefCell};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::rc::Rc;

trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

struct Shared {
    file: RefCell<Box<dyn Seekable>>,
    /// Where the last read ended.
    position: Cell<u64>,
}

/// Reading a slice shortens it from the front; a clone reads on by itself.
#[derive(Clone)]
pub struct FileSlice {
    shared: Rc<Shared>,
    range: Range<u64>,
}

impl FileSlice {
    pub fn new(mut file: impl Read + Seek + 'static) -> io::Result<Self> {
        let length = file.seek(SeekFrom::End(0))?;
        Ok(Self::of_length(Box::new(file), length))
    }

    pub fn in_memory(bytes: Vec<u8>) -> Self {
        let length = bytes.len() as u64;
        Self::of_length(Box::new(io::Cursor::new(bytes)), length)
    }

    fn of_length(file: Box<dyn Seekable>, length: u64) -> Self {
        let shared = Shared {
            file: RefCell::new(file),
            position: Cell::new(0),
        };
        Self {
            shared: Rc::new(shared),
            range: 0..length,
        }
    }

    pub fn len(&self) -> u64 {
        self.range.end - self.range.start
    }

    /// As much of `range` as lies inside this slice.
    pub fn part(&self, range: Range<u64>) -> Self {
        let end = range.end.min(self.len());
        Self {
            shared: Rc::clone(&self.shared),
            range: self.range.start + range.start.min(end)..self.range.start + end,
        }
    }

    /// Where in the whole file the last read ended, whichever slice made it.
    pub fn last_position(&self) -> u64 {
        self.shared.position.get()
    }
}

impl ReaderAt for FileSlice {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let left = self.len().saturating_sub(offset);
        let wanted = left.min(buffer.len() as u64) as usize;
        if wanted == 0 {
            return Ok(0);
        }
        let mut file = self.shared.file.borrow_mut();
        let start = file.seek(SeekFrom::Start(self.range.start + offset))?;
        let count = file.read(&mut buffer[..wanted])?;
        self.shared.position.set(start + count as u64);
        Ok(count)
    }
}

impl Read for FileSlice {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.read_at(buffer, 0)?;
        self.range.start += count as u64;
        Ok(count)
    }
}
