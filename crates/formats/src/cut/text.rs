//! Recognises a file that is no archive.

use super::json::JsonCutter;
use super::units::Units;
use super::window::Window;
use super::{Cutter, inspect, only, open, unrelated};
use crate::bytes::{Source, utf8};
use crate::file::{File, Sink};
use crate::piece::Body;
use crate::{Piece, contract, table};
use base64::prelude::{BASE64_STANDARD, Engine};
use memchr::{memchr, memmem};
use std::io;

/// In a packed worksheet, this tag is followed by a gzipped study in Base64.
pub const PACK_OPENING_TAG: &str = r#"<script id="groundsheet-study" type="application/gzip">"#;

/// No judge's reply is longer, thinking included.
const REPLY_BYTES: usize = 1 << 20;
/// Other files in a folder, such as a README, may show a record without being one.
const DATA_EXTENSIONS: [&str; 7] = ["json", "jsonl", "ndjson", "txt", "log", "out", ""];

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

pub fn cut(file: &File, text: Text) -> io::Result<Cutter> {
    let mut window = text.window()?;
    let head = window.bytes().trim_ascii_start();
    let starts_as_json = matches!(head, [] | [b'{' | b'[', ..]);
    if let Some(cause) = binary_cause(head) {
        return Ok(unrelated(file, cause));
    }
    if let Some(trial) = contract::trial_of_reward(&file.name) {
        let bytes = window.into_rest("the reward")?;
        let read = |sink: &mut Sink| contract::read_reward(trial, &bytes, sink);
        return Ok(only(Piece::reporting(file, read)));
    }
    if is_html(head) {
        return unpack_worksheet(file, window, &text.source);
    }
    if let Some(layout) = table::Layout::find(head, window.bytes().len() - head.len()) {
        let bytes = window.into_rest("the table")?;
        return Ok(only(Piece::new(file, Body::Table(bytes, layout))));
    }
    if !starts_as_json && file.in_folder && !file.has_extension(&DATA_EXTENSIONS) {
        return Ok(unrelated(file, table::why_not(file)));
    }
    if (!starts_as_json || file.session_and_judge().is_some()) && is_reply(&mut window, file) {
        let bytes = window.into_rest("the reply")?;
        return Ok(only(Piece::new(file, Body::Reply(bytes))));
    }
    if !starts_as_json && file.has_extension(&table::EXTENSIONS) {
        return Ok(unrelated(file, table::why_not(file)));
    }
    Ok(match inspect::find_samples(&mut window) {
        Some(offset) => inspect::cut(file, text, window, offset),
        None => Box::new(JsonCutter::new(file, Units::new(window))),
    })
}

fn binary_cause(head: &[u8]) -> Option<&'static str> {
    let start = &head[..head.len().min(512)];
    memchr(0, start)?;
    Some(match start {
        _ if start.get(257..262) == Some(b"ustar") => "a tar archive; unpack it, or use zip",
        [0xd0, 0xcf, 0x11, 0xe0, ..] => super::archive::WORKBOOK,
        [b'P', b'A', b'R', b'1', ..] => "a Parquet file; export it as JSON Lines",
        [b' '..=b'~', 0, 1..=127, 0, ..] | [0, b' '..=b'~', 0, 1..=127, ..] => {
            "not UTF-8 text; if it is UTF-16, it needs a byte-order mark"
        }
        _ => "not a text file, a zip or a gzip file",
    })
}

fn is_html(head: &[u8]) -> bool {
    let start = head[..head.len().min(8)].to_ascii_lowercase();
    [&b"<!"[..], b"<html", b"<head", b"<script"]
        .iter()
        .any(|tag| start.starts_with(tag))
}

fn is_reply(window: &mut Window, file: &File) -> bool {
    while window.bytes().len() < REPLY_BYTES && window.grow() {}
    window.holds_the_rest() && contract::is_reply(window.bytes(), file)
}

fn unpack_worksheet(file: &File, mut window: Window, source: &Source) -> io::Result<Cutter> {
    // Every gzip stream starts with these digits. A script that only mentions the tag lacks them.
    let start = format!("{PACK_OPENING_TAG}H4s");
    window.skip_to(start.len(), |html| memmem::find(html, start.as_bytes()));
    if window.bytes().is_empty() && window.failure.is_none() {
        return Ok(unrelated(file, "a web page with no study packed in it"));
    }
    let rest = window.into_rest("the packed study")?;
    let digits = rest[PACK_OPENING_TAG.len()..]
        .split(|&byte| byte == b'<')
        .next();
    let gzip = BASE64_STANDARD.decode(digits.unwrap_or_default().trim_ascii());
    let gzip = gzip.map_err(|_| io::Error::other("the packed study is damaged or cut off"))?;
    Ok(open(file, source.holding(gzip)))
}
