//! A file's contents, wherever they are.

use groundsheet_exchange::{is_blind, unpack};
use groundsheet_formats::PACK_OPENING_TAG;
use std::io::{BufReader, Read, Seek, SeekFrom};

/// Enough for a gzip header, plain or as Base64.
const HEAD_BYTES: usize = 256;
/// In a pack, the study starts within this much of the app.
const APP_BYTES: u64 = 32 << 20;

pub trait Reader: Read + Seek {}
impl<R: Read + Seek> Reader for R {}

/// They can be read any number of times.
pub struct FileBytes {
    pub(crate) size: u64,
    open: Box<dyn Fn() -> Box<dyn Reader>>,
}

impl FileBytes {
    /// Each reading has a clone of `reader`, which stands at its start.
    pub fn new(reader: impl Read + Seek + Clone + 'static) -> Self {
        Self {
            // Reading reports a file that cannot be sought.
            size: reader.clone().seek(SeekFrom::End(0)).unwrap_or_default(),
            open: Box::new(move || Box::new(reader.clone())),
        }
    }

    pub(crate) fn open(&self) -> Box<dyn Reader> {
        (self.open)()
    }

    /// Whether this is a blind bundle, bare or in a pack.
    pub(crate) fn is_blind_pack(&self) -> bool {
        let head = self.first(HEAD_BYTES as u64);
        if !head.starts_with(b"<") {
            return is_blind(&head);
        }
        let html = self.first(APP_BYTES);
        let html = String::from_utf8_lossy(&html);
        html.split(PACK_OPENING_TAG).skip(1).any(|rest| {
            let digits: String = rest.chars().take(HEAD_BYTES).collect();
            let head = unpack(&format!("{PACK_OPENING_TAG}{digits}<"));
            matches!(head, Ok(Some(head)) if is_blind(&head))
        })
    }

    /// Whether these are the first bytes of `whole`, as in a copy made while it was being written.
    pub(crate) fn is_cut_from(&self, whole: &Self) -> bool {
        let bytes = |file: &Self| BufReader::new(file.open()).bytes().map_while(Result::ok);
        let alike = bytes(self).zip(bytes(whole)).take_while(|(a, b)| a == b);
        self.size < whole.size && alike.count() as u64 == self.size
    }

    fn first(&self, bytes: u64) -> Vec<u8> {
        let mut head = Vec::new();
        // Reading the file for its records reports any failure.
        let _ = self.open().take(bytes).read_to_end(&mut head);
        head
    }
}
