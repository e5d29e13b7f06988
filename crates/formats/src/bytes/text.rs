//! Byte-order marks. `encoding_rs` would do this, but its legacy tables outweigh the whole crate
//! in the page, so UTF-16 goes through the standard library.

use std::io::{self, BufReader, Read};

pub fn count_lines(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

/// The text of a reader that starts with `head`, as UTF-8 with no byte-order mark.
pub fn utf8(head: &[u8], mut reader: Box<dyn Read>) -> io::Result<Box<dyn Read>> {
    let code_unit = match head {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        [0xef, 0xbb, 0xbf, ..] => return reader.read_exact(&mut [0; 3]).map(|()| reader),
        _ => return Ok(reader),
    };
    reader.read_exact(&mut [0; 2])?;
    Ok(Box::new(Utf16 {
        reader: BufReader::with_capacity(Utf16::CHUNK_BYTES, reader),
        code_unit,
        decoded: io::Cursor::default(),
    }))
}

struct Utf16 {
    reader: BufReader<Box<dyn Read>>,
    code_unit: fn([u8; 2]) -> u16,
    decoded: io::Cursor<String>,
}

impl Utf16 {
    const CHUNK_BYTES: usize = 1 << 16;

    fn code_units(&mut self, most_bytes: usize) -> io::Result<Vec<u16>> {
        let mut bytes = Vec::new();
        let mut chunk = self.reader.by_ref().take(most_bytes as u64);
        chunk.read_to_end(&mut bytes)?;
        let (pairs, _) = bytes.as_chunks();
        Ok(pairs.iter().copied().map(self.code_unit).collect())
    }
}

impl Read for Utf16 {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.decoded.position() == self.decoded.get_ref().len() as u64 {
            let mut units = self.code_units(Self::CHUNK_BYTES)?;
            let splits_a_pair = matches!(units.last(), Some(0xd800..0xdc00));
            if splits_a_pair {
                units.extend(self.code_units(2)?);
            }
            self.decoded = io::Cursor::new(String::from_utf16_lossy(&units));
        }
        self.decoded.read(buffer)
    }
}
