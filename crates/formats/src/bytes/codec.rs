//! Decompression, and the check that a zip member came out whole.

use flate2::CrcReader;
use flate2::bufread::{DeflateDecoder, MultiGzDecoder};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use std::io::{self, BufRead, BufReader, Read};

const BUFFER_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub enum Codec {
    Gzip,
    Deflate,
    Zstd,
    /// Passes bytes on, and fails unless they have this checksum and length.
    Checked {
        crc: u32,
        length: u64,
    },
}

impl Codec {
    pub fn from_magic(head: &[u8]) -> Option<Self> {
        match head {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Some(Self::Zstd),
            _ => None,
        }
    }

    pub fn decode(self, packed: Box<dyn Read>) -> Box<dyn Read> {
        let buffered = |reader| BufReader::with_capacity(BUFFER_BYTES, reader);
        match self {
            Self::Gzip => Box::new(MultiGzDecoder::new(buffered(packed))),
            Self::Deflate => Box::new(DeflateDecoder::new(buffered(packed))),
            Self::Zstd => Box::new(ZstdFrames {
                packed: buffered(packed),
                frame: FrameDecoder::new(),
            }),
            Self::Checked { crc, length } => Box::new(Checked {
                reader: CrcReader::new(packed),
                crc,
                left: length,
            }),
        }
    }
}

/// `ruzstd`'s own reader stops after one frame, and Inspect writes several.
struct ZstdFrames {
    packed: BufReader<Box<dyn Read>>,
    frame: FrameDecoder,
}

impl Read for ZstdFrames {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.frame.can_collect() == 0 {
            let decoded = if !self.frame.is_finished() {
                let one_block = BlockDecodingStrategy::UptoBlocks(1);
                self.frame
                    .decode_blocks(&mut self.packed, one_block)
                    .map(drop)
            } else if self.packed.fill_buf()?.is_empty() {
                return Ok(0);
            } else {
                self.frame.reset(&mut self.packed)
            };
            decoded.map_err(|_| {
                io::Error::other("the zstd data is damaged, cut off, or has a window over 128 MiB")
            })?;
        }
        self.frame.read(buffer)
    }
}

struct Checked {
    reader: CrcReader<Box<dyn Read>>,
    crc: u32,
    left: u64,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let damaged = || io::Error::other("damaged: its length or checksum is not the archive's");
        let count = self.reader.read(buffer)?;
        self.left = self.left.checked_sub(count as u64).ok_or_else(damaged)?;
        let at_end = count == 0 && !buffer.is_empty();
        if at_end && (self.left > 0 || self.reader.crc().sum() != self.crc) {
            return Err(damaged());
        }
        Ok(count)
    }
}
