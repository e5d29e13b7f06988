//! Splits JSON text into its top-level values, or the elements of its top-level arrays. A broken
//! value ends where the next one visibly starts, so it costs only itself.

use super::window::Window;
use crate::batch::{Batch, Unit};
use crate::json::scan::{self, Stop};
use crate::limits;
use memchr::{memchr, memmem};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// How far to look for what follows a bracket, or what precedes a value on its line.
const NEARBY: usize = 256;

pub enum Token {
    /// A value, or text that should have been one, was added to the batch.
    Unit,
    ArrayEnd,
    /// A line, and what is wrong there.
    Problem(usize, String),
}

pub struct Units {
    pub window: Window,
    in_array: bool,
    /// The last value had a line to itself, so the next probably has too.
    by_line: bool,
    /// The white space before the next value on its line.
    indent: Vec<u8>,
    count: usize,
}

impl Units {
    pub fn new(window: Window) -> Self {
        Self {
            window,
            in_array: false,
            by_line: false,
            indent: Vec::new(),
            count: 0,
        }
    }

    pub fn next(&mut self, batch: &mut Batch) -> Option<Token> {
        loop {
            match self.peek() {
                None => return self.end(),
                Some(b']') if self.in_array => {
                    self.window.advance(1);
                    self.in_array = false;
                    return Some(Token::ArrayEnd);
                }
                Some(b'[') if !self.in_array && self.opens_array() => self.enter_array(0),
                Some(b'`' | b'/') if self.at_decoration() => {
                    self.window.skip_to(0, |bytes| memchr(b'\n', bytes));
                }
                Some(first) => return Some(self.unit(first, batch)),
            }
        }
    }

    /// Goes on with the elements of the array that starts at `offset`.
    pub fn enter_array(&mut self, offset: usize) {
        self.window.advance(offset + 1);
        self.in_array = true;
    }

    /// Skips the members that follow an array in its object. Returns whether the object ended.
    pub fn leave_object(&mut self) -> bool {
        loop {
            let length = match self.peek() {
                Some(b'}') => {
                    self.window.advance(1);
                    return true;
                }
                Some(b':') => Some(1),
                _ => self.whole_value_length(),
            };
            let Some(length) = length else {
                return false;
            };
            self.window.advance(length);
        }
    }

    /// Skips to the next value, and returns its first byte.
    pub fn peek(&mut self) -> Option<u8> {
        let is_gap = |byte: &u8| byte.is_ascii_whitespace() || *byte == b',';
        loop {
            let bytes = self.window.bytes();
            let gap = bytes.iter().take_while(|byte| is_gap(byte)).count();
            if let Some(newline) = memchr::memrchr(b'\n', &bytes[..gap]) {
                self.indent = bytes[newline + 1..gap.min(newline + NEARBY)].to_vec();
            }
            self.window.advance(gap);
            if self.window.bytes().len() < NEARBY && self.window.grow() {
                continue;
            }
            // Files that were joined end to end keep their marks.
            if !self.window.bytes().starts_with(BYTE_ORDER_MARK) {
                return self.window.bytes().first().copied();
            }
            self.window.advance(BYTE_ORDER_MARK.len());
        }
    }

    /// Tells an array of records from a line such as `[INFO] started`.
    fn opens_array(&self) -> bool {
        let inside = self.window.bytes()[1..].trim_ascii_start();
        matches!(inside.first(), None | Some(b'{' | b'[' | b']'))
    }

    /// Whether the line is a Markdown fence or a comment, with no record in it.
    fn at_decoration(&self) -> bool {
        let mut line = self
            .window
            .bytes()
            .iter()
            .take(NEARBY)
            .take_while(|byte| **byte != b'\n');
        match self.window.bytes() {
            [b'`', b'`', b'`', ..] => line.all(|byte| *byte != b'{'),
            bytes => bytes.starts_with(b"//"),
        }
    }

    fn end(&mut self) -> Option<Token> {
        let unclosed = std::mem::take(&mut self.in_array);
        let unclosed = unclosed.then(|| "the JSON array is cut off before its end".to_owned());
        let cause = self.window.failure.take().or(unclosed)?;
        Some(Token::Problem(self.window.line, cause))
    }

    fn unit(&mut self, first: u8, batch: &mut Batch) -> Token {
        let line = self.window.line;
        let length = match first == b'{' || self.in_array {
            true => self.value_length(),
            false => self.line_length(),
        };
        let length = length.unwrap_or_else(|| {
            // This unit reports the early end, so the array need not.
            self.in_array &= !self.window.holds_the_rest();
            self.window.bytes().len()
        });
        if length > limits::RECORD_BYTES {
            let next = self.next_record();
            self.window
                .skip_to(next.len(), |bytes| memmem::find(bytes, &next));
            return Token::Problem(line, limits::too_large("the record"));
        }
        let is_last = length == self.window.bytes().len();
        if let Some(cause) = self.window.failure.take_if(|_| is_last) {
            self.window.advance(length);
            return Token::Problem(line, cause);
        }
        self.push(length, batch);
        Token::Unit
    }

    fn push(&mut self, length: usize, batch: &mut Batch) {
        let (line, start) = (self.window.line, batch.bytes.len());
        self.window.move_to(&mut batch.bytes, length);
        let ends_line = matches!(self.window.bytes().first(), Some(b'\r' | b'\n'));
        self.by_line = !self.in_array && ends_line && self.window.line == line;
        let alone = self.count == 0 && self.peek().is_none_or(|next| next == b']');
        batch.units.push(Unit {
            range: start..start + length,
            line,
            position: (!alone).then_some(self.count),
            in_array: self.in_array,
        });
        self.count += 1;
    }

    fn line_length(&mut self) -> Option<usize> {
        self.window.find(|bytes| memchr(b'\n', bytes))
    }

    fn value_length(&mut self) -> Option<usize> {
        if self.by_line {
            let end = self.line_length().unwrap_or(self.window.bytes().len());
            let line = self.window.bytes()[..end].trim_ascii_end();
            if line.ends_with(b"}") {
                return Some(line.len());
            }
        }
        self.whole_value_length().or_else(|| {
            let next = self.next_record();
            self.window.find(|bytes| memmem::find(bytes, &next))
        })
    }

    fn whole_value_length(&mut self) -> Option<usize> {
        let finished = |bytes: &[u8]| match scan::extent(bytes) {
            Err(Stop::Unfinished) => None,
            extent => Some(extent.ok()),
        };
        self.window.find(finished).flatten()
    }

    /// What the start of the next record looks like: a brace as far in as this one's.
    fn next_record(&self) -> Vec<u8> {
        [b"\n", self.indent.as_slice(), b"{"].concat()
    }
}
