//! JSON values that have been found in a file, but not yet decoded.

use std::ops::Range;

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
