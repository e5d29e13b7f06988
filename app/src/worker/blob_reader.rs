//! A file in the browser as `Read + Seek`, so that it is never in memory whole.

use crate::browser::describe;
use std::io::{self, Read, Seek, SeekFrom};
use wasm_bindgen::JsValue;
use web_sys::js_sys::{Array, ArrayBuffer, Uint8Array};
use web_sys::{Blob, FileReaderSync, MessageChannel};

/// Each read is a round trip to the browser's own process, so it takes this much at once.
const WINDOW_BYTES: u64 = 1 << 20;

#[derive(Clone)]
pub struct BlobReader {
    blob: Blob,
    size: u64,
    position: u64,
    window: Vec<u8>,
    window_start: u64,
}

impl BlobReader {
    pub fn new(blob: Blob) -> Self {
        Self {
            size: blob.size() as u64,
            blob,
            position: 0,
            window: Vec::new(),
            window_start: 0,
        }
    }

    fn move_window(&mut self) -> Result<(), JsValue> {
        let start = self.position - self.position % WINDOW_BYTES;
        let slice = self
            .blob
            .slice_with_f64_and_f64(start as f64, (start + WINDOW_BYTES) as f64)?;
        let bytes = FileReaderSync::new()?.read_as_array_buffer(&slice)?;
        (self.window, self.window_start) = (Uint8Array::new(&bytes).to_vec(), start);
        discard(&bytes)
    }
}

/// Frees a buffer now, by sending it nowhere. The collector would let many megabytes pile up.
fn discard(buffer: &ArrayBuffer) -> Result<(), JsValue> {
    let channel = MessageChannel::new()?;
    channel.port2().close();
    let port = channel.port1();
    port.post_message_with_transferable(&JsValue::NULL, &Array::of1(buffer))?;
    port.close();
    Ok(())
}

impl Read for BlobReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.size {
            return Ok(0);
        }
        if !(self.window_start..self.window_start + self.window.len() as u64)
            .contains(&self.position)
        {
            self.move_window()
                .map_err(|error| io::Error::other(describe(&error)))?;
        }
        let offset = (self.position - self.window_start) as usize;
        let count = self.window.get(offset..).unwrap_or_default().read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for BlobReader {
    fn seek(&mut self, from: SeekFrom) -> io::Result<u64> {
        let position = match from {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
