//! One gzip stream, compressed in parts that do not depend on each other, as `pigz -i` does.
//!
//! Several gzip members would be simpler, but a browser reads only the first.

use crate::IN_MEMORY;
use flate2::{Compress, Compression, Crc, FlushCompress};
use std::io::{self, Write};

/// Long enough that starting afresh costs about one percent in size.
const PART_BYTES: usize = 512 << 10;
/// How many parts are compressed side by side.
const ROUND_PARTS: usize = 16;

/// What a bundle's compression favours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Favour {
    Size,
    /// For a bundle that never leaves the machine.
    Speed,
}

/// Calls [`Part::compress`] on each part, on as many threads as it has.
pub type Workers = fn(&mut [Part]);

pub struct Part {
    bytes: Vec<u8>,
    crc: Crc,
    level: Compression,
    is_last: bool,
}

impl Part {
    pub fn compress(&mut self) {
        self.crc.update(&self.bytes);
        // A sync ends on a whole byte, so the next part can follow directly.
        let end = if self.is_last {
            FlushCompress::Finish
        } else {
            FlushCompress::Sync
        };
        // With room for any outcome, one call does it all. A sync that finds the output full may be lost.
        let mut deflated = Vec::with_capacity(self.bytes.len() * 5 / 4 + 1024);
        let done = Compress::new(self.level, false).compress_vec(&self.bytes, &mut deflated, end);
        assert!(
            done.is_ok() && deflated.len() < deflated.capacity(),
            "{IN_MEMORY}"
        );
        deflated.shrink_to_fit();
        self.bytes = deflated;
    }
}

pub(crate) struct Gzip<W> {
    out: W,
    favour: Favour,
    workers: Workers,
    full: Vec<Part>,
    open: Vec<u8>,
    crc: Crc,
}

impl<W: Write> Gzip<W> {
    pub fn new(
        mut out: W,
        comment: Option<&[u8]>,
        favour: Favour,
        workers: Workers,
    ) -> io::Result<Self> {
        let hint = if favour == Favour::Speed { 4 } else { 0 };
        // RFC 1952: the magic number, deflate, flags, no time, a hint at the level, no system.
        let flags = if comment.is_some() { 0x10 } else { 0 };
        out.write_all(&[0x1f, 0x8b, 8, flags, 0, 0, 0, 0, hint, 255])?;
        if let Some(comment) = comment {
            out.write_all(&[comment, b"\0"].concat())?;
        }
        Ok(Self {
            out,
            favour,
            workers,
            full: Vec::new(),
            open: Vec::new(),
            crc: Crc::new(),
        })
    }

    pub fn add(&mut self, mut text: &[u8]) -> io::Result<()> {
        while let Some((filling, rest)) = text.split_at_checked(PART_BYTES - self.open.len()) {
            self.open.extend_from_slice(filling);
            self.close_part(false)?;
            self.open.reserve_exact(PART_BYTES);
            text = rest;
        }
        self.open.extend_from_slice(text);
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.close_part(true)?;
        self.out.write_all(&self.crc.sum().to_le_bytes())?;
        self.out.write_all(&self.crc.amount().to_le_bytes())?;
        Ok(self.out)
    }

    fn close_part(&mut self, is_last: bool) -> io::Result<()> {
        let level = match self.favour {
            Favour::Speed => 1,
            // In a link every byte counts, and it seldom has another part.
            Favour::Size if is_last => 6,
            // Twice as fast, and 5% larger.
            Favour::Size => 3,
        };
        self.full.push(Part {
            bytes: std::mem::take(&mut self.open),
            crc: Crc::new(),
            level: Compression::new(level),
            is_last,
        });
        if is_last || self.full.len() == ROUND_PARTS {
            (self.workers)(&mut self.full);
            for part in self.full.drain(..) {
                self.crc.combine(&part.crc);
                self.out.write_all(&part.bytes)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Read;

    #[track_caller]
    fn check(text: &[u8], favour: Favour) {
        let backwards: Workers = |parts| parts.iter_mut().rev().for_each(Part::compress);
        let mut gzip = Gzip::new(Vec::new(), Some(b"note"), favour, backwards).unwrap();
        text.chunks(3 * PART_BYTES / 2)
            .for_each(|chunk| gzip.add(chunk).unwrap());
        let (bytes, mut read) = (gzip.finish().unwrap(), Vec::new());
        let mut decoder = flate2::bufread::GzDecoder::new(&bytes[..]);
        decoder.read_to_end(&mut read).unwrap();
        assert_eq!(decoder.header().unwrap().comment(), Some(&b"note"[..]));
        assert!(
            read == text && decoder.into_inner().is_empty(),
            "{}",
            text.len()
        );
    }

    #[test]
    fn the_parts_make_one_gzip_member() {
        for len in [
            0,
            9,
            PART_BYTES,
            PART_BYTES + 1,
            (ROUND_PARTS + 1) * PART_BYTES + 7,
        ] {
            let text: Vec<u8> = (0..len).map(|at| (at / 1000 % 251) as u8).collect();
            check(&text, Favour::Speed);
        }
    }

    #[test]
    fn parts_that_do_not_shrink_still_join() {
        let next = |state: &u32| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
        let noise = std::iter::successors(Some(1), next).map(|state| (state >> 24) as u8);
        let noise: Vec<u8> = noise.take(2 * PART_BYTES + 5).collect();
        check(&noise, Favour::Size);
        check(&noise, Favour::Speed);
    }
}
