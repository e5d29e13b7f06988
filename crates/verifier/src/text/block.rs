//! Folds plain text many bytes at a time: printable ASCII and white space, with no backslash.
//!
//! A set of places in a block is one bit for each byte, so that no branch depends on a single byte.

use std::ops::Range;

pub(super) const LEN: usize = u64::BITS as usize;

pub(super) struct Block {
    /// Twice the length, so that a run can be copied as a whole block.
    folded: [u8; 2 * LEN],
    /// The two sets below, as a byte for each place.
    flags: [[u8; LEN]; 2],
    /// White space, line breaks included.
    spaces: u64,
    /// Line breaks, and the special bytes: those that are not plain, or lie past the text's end.
    stops: u64,
}

/// A stretch of a block with no special byte.
pub(super) struct Plain<'b> {
    pub end: usize,
    folded: &'b [u8; 2 * LEN],
    /// All but the white space that follows white space.
    kept: u64,
    breaks: u64,
}

impl Block {
    pub fn new() -> Self {
        Self {
            folded: [0; 2 * LEN],
            flags: [[0; LEN]; 2],
            spaces: 0,
            stops: 0,
        }
    }

    /// Takes in at most `LEN` bytes, in place of the last.
    #[inline]
    pub fn load(&mut self, text: &[u8]) {
        match text.first_chunk() {
            Some(bytes) => classify(bytes, &mut self.folded, &mut self.flags),
            None => {
                let mut padded = [0; LEN];
                padded[..text.len()].copy_from_slice(text);
                classify(&padded, &mut self.folded, &mut self.flags);
            }
        }
        (self.spaces, self.stops) = (places(&self.flags[0]), places(&self.flags[1]));
    }

    pub fn is_special(&self, at: usize) -> bool {
        (self.stops & !self.spaces) >> at & 1 == 1
    }

    /// From here up to the next special byte.
    #[inline]
    pub fn plain(&self, from: usize, after_space: bool) -> Plain<'_> {
        let rest = u64::MAX << from;
        let specials = rest & self.stops & !self.spaces;
        let within = rest & specials.wrapping_sub(1) & !specials;
        let spaces = within & self.spaces;
        Plain {
            end: specials.trailing_zeros() as usize,
            folded: &self.folded,
            kept: within & !(spaces & (spaces << 1 | u64::from(after_space) << from)),
            breaks: spaces & self.stops,
        }
    }
}

impl Plain<'_> {
    /// Each run of kept bytes, and `LEN` folded bytes from its start on.
    pub fn runs(&self) -> impl Iterator<Item = (Range<usize>, &[u8])> {
        let starts = members(self.kept & !(self.kept << 1));
        starts.map(|start| {
            let len = (self.kept >> start).trailing_ones() as usize;
            (start..start + len, &self.folded[start..start + LEN])
        })
    }

    /// Each `\n` or `\r`, and how many bytes are kept up to and including it.
    pub fn line_breaks(&self) -> impl Iterator<Item = (usize, usize)> {
        members(self.breaks).map(|at| (at, (self.kept << (LEN - 1 - at)).count_ones() as usize))
    }
}

/// Folds the bytes, and flags the spaces and the stops. This compiles to vector instructions, but only with no branches and not inlined.
#[inline(never)]
fn classify(bytes: &[u8; LEN], folded: &mut [u8; 2 * LEN], [spaces, stops]: &mut [[u8; LEN]; 2]) {
    let mask = |condition: bool| u8::from(condition).wrapping_neg();
    for (at, &byte) in bytes.iter().enumerate() {
        let is_break = mask(byte == b'\n') | mask(byte == b'\r');
        let is_blank = mask(byte == b' ') | mask(byte == b'\t');
        let is_quote = mask(byte == b'"') | mask(byte == b'`');
        let is_graphic = mask(byte.wrapping_sub(b'!') <= b'~' - b'!');
        // Every control character becomes a space, but only white space is plain.
        let lower = byte.max(b' ') | (mask(byte.wrapping_sub(b'A') < 26) & 0x20);
        folded[at] = (lower & !is_quote) | (b'\'' & is_quote);
        spaces[at] = (is_blank | is_break) & 1;
        stops[at] = (!(is_graphic | is_blank) | mask(byte == b'\\')) & 1;
    }
}

/// The places whose flag is 1.
#[inline]
fn places(flags: &[u8; LEN]) -> u64 {
    let (words, _) = flags.as_chunks();
    words.iter().rev().fold(0, |places, word| {
        // The product gathers the eight flags in its top byte.
        places << 8 | u64::from_le_bytes(*word).wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

fn members(mut places: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (places != 0).then(|| places.trailing_zeros() as usize)?;
        places &= places - 1;
        Some(first)
    })
}
