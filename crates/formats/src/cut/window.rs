//! The unread bytes of a stream, as many of them as the cutter needs to see at once.

use crate::bytes::{Source, count_lines, utf8};
use crate::limits;
use std::io::{self, Read};

const FIRST_READ: usize = 1 << 16;

/// A file that is no archive, and can be read from its start again.
#[derive(Clone)]
pub struct Text {
    pub source: Source,
    /// The first bytes, which tell the encoding.
    pub magic: Vec<u8>,
}

impl Text {
    pub fn window(&self) -> io::Result<Window> {
        Ok(Window::new(utf8(&self.magic, self.source.open())?))
    }
}

pub struct Window {
    reader: Box<dyn Read>,
    buffer: Vec<u8>,
    start: usize,
    ended: bool,
    /// The line that the window starts on, from 1.
    pub line: usize,
    /// Why the stream ended early.
    pub failure: Option<String>,
}

impl Window {
    pub fn new(reader: Box<dyn Read>) -> Self {
        let mut window = Self {
            reader,
            buffer: Vec::new(),
            start: 0,
            ended: false,
            line: 1,
            failure: None,
        };
        window.grow();
        window
    }

    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Whether the window holds all that is left of the stream.
    pub fn holds_the_rest(&self) -> bool {
        self.ended
    }

    /// At least doubles the window, so that searching it anew each time stays linear overall.
    /// Returns false at the end of the stream, and just past the size limit of a record.
    pub fn grow(&mut self) -> bool {
        let held = self.bytes().len();
        if self.ended || held > limits::RECORD_BYTES {
            return false;
        }
        let usual = if self.buffer.is_empty() {
            FIRST_READ
        } else {
            4 * FIRST_READ
        };
        let wanted = held
            .max(usual)
            .min(limits::RECORD_BYTES + FIRST_READ - held);
        self.buffer.drain(..self.start);
        self.start = 0;
        self.buffer.reserve_exact(wanted);
        let mut more = self.reader.by_ref().take(wanted as u64);
        if let Err(error) = more.read_to_end(&mut self.buffer) {
            self.failure = Some(crate::piece::describe(&error));
        }
        self.ended = self.buffer.len() < held + wanted || self.failure.is_some();
        self.buffer.len() > held
    }

    /// Grows the window until `search` finds something in it.
    pub fn find<T>(&mut self, search: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
        loop {
            let found = search(self.bytes());
            if found.is_some() || !self.grow() {
                return found;
            }
        }
    }

    pub fn advance(&mut self, length: usize) {
        self.line += count_lines(&self.bytes()[..length]);
        self.start += length;
    }

    /// Advances to what `search` finds, or to the end, in bounded memory. It sees each
    /// `overlap` bytes together at least once.
    pub fn skip_to(&mut self, overlap: usize, search: impl Fn(&[u8]) -> Option<usize>) {
        loop {
            if let Some(found) = search(self.bytes()) {
                return self.advance(found);
            }
            self.advance(self.bytes().len().saturating_sub(overlap));
            if !self.grow() {
                return self.advance(self.bytes().len());
            }
        }
    }

    /// Advances, and appends the bytes passed to `target`.
    pub fn move_to(&mut self, target: &mut Vec<u8>, length: usize) {
        let start = self.start;
        self.advance(length);
        if target.is_empty() && start == 0 && length > self.bytes().len() {
            // A large record takes the buffer with it, so that it is never in memory twice.
            let rest = self.buffer.split_off(length);
            *target = std::mem::replace(&mut self.buffer, rest);
            self.start = 0;
        } else {
            target.extend_from_slice(&self.buffer[start..self.start]);
        }
    }

    pub fn into_rest(mut self, what: &str) -> std::io::Result<Vec<u8>> {
        while self.grow() {}
        if self.bytes().len() > limits::RECORD_BYTES {
            self.failure = Some(limits::too_large(what));
        }
        self.buffer.drain(..self.start);
        let failure = self.failure.map(std::io::Error::other);
        failure.map_or(Ok(self.buffer), Err)
    }
}
