//! Recognises a file that is no archive.

use super::inspect;
use super::json::JsonCutter;
use super::units::Units;
use super::window::{Text, Window};
use crate::bytes::{Budget, count_lines};
use crate::evaluations::harbor;
use crate::file::File;
use crate::piece::{Body, Cutter, Open, only, unrelated};
use crate::transcripts::claude_code::saved_output;
use crate::{Piece, contract, limits, skipped, table};
use base64::prelude::{BASE64_STANDARD, Engine};
use memchr::{memchr, memmem};
use std::io;

/// In a packed worksheet, this tag is followed by a gzipped study in Base64.
pub const PACK_OPENING_TAG: &str = r#"<script id="groundsheet-study" type="application/gzip">"#;

/// No judge's reply is longer, thinking included.
const REPLY_BYTES: usize = 1 << 20;
/// Other files in a folder, such as a README, may show a record without being one.
const DATA_EXTENSIONS: [&str; 9] = [
    "csv", "tsv", "json", "jsonl", "ndjson", "txt", "log", "out", "",
];

enum Content<'a> {
    Unrelated(&'static str),
    Reward { trial: &'a str },
    SavedOutput { session: &'a str },
    Worksheet,
    Table(table::Layout),
    Reply,
    Json,
}

pub fn cut(file: &File, text: Text, open: Open) -> io::Result<Cutter> {
    let mut window = text.window()?;
    let cutter = match recognise(file, &mut window) {
        Content::Unrelated(cause) => only(Piece::reporting(file, |sink| {
            sink.skip(cause, window.bytes())
        })),
        Content::Worksheet => {
            return Ok(match packed_study(window)? {
                Some(gzip) => open(file, text.source.holding(gzip)),
                None => unrelated(file, "a web page with no study packed in it"),
            });
        }
        Content::Reward { trial } => {
            let bytes = window.into_rest("the reward")?;
            only(Piece::reporting(file, |sink| {
                harbor::read_reward(trial, &bytes, sink)
            }))
        }
        Content::Table(layout) => {
            let bytes = window.into_rest("the table")?;
            if !text.source.codecs.is_empty() {
                let overhead = count_lines(&bytes) as u64 * limits::RECORD_OVERHEAD;
                text.source.budget.spend(overhead)?;
            }
            table::cut(file, bytes, layout)
        }
        Content::SavedOutput { session } => {
            let bytes = window.into_rest("the output")?;
            only(Piece::reporting(file, |sink| {
                saved_output::read(session, &bytes, sink)
            }))
        }
        Content::Reply => only(Piece::new(
            file,
            Body::Reply(window.into_rest("the reply")?),
        )),
        Content::Json => match inspect::find_samples(&mut window) {
            Some(offset) => inspect::cut(file, text.clone(), window, offset),
            None => Box::new(JsonCutter::new(file, Units::new(window))),
        },
    };
    Ok(if text.source.codecs.is_empty() {
        cutter
    } else {
        charged(file, cutter, text.source.budget)
    })
}

fn recognise<'a>(file: &'a File, window: &mut Window) -> Content<'a> {
    let head = window.bytes().trim_ascii_start();
    let starts_as_json = matches!(head, [] | [b'{' | b'[', ..]);
    if let Some(trial) = harbor::trial_of_reward(&file.name) {
        return Content::Reward { trial };
    }
    if let Some(session) = saved_output::session_of_saved_output(&file.name) {
        return Content::SavedOutput { session };
    }
    if is_html(head) {
        return Content::Worksheet;
    }
    if file.in_folder && !starts_as_json && !file.has_extension(&DATA_EXTENSIONS) {
        return Content::Unrelated(binary_cause(head).unwrap_or(table::why_not(file)));
    }
    let is_verdict = file.session_and_judge().is_some();
    let layout = table::Layout::find(head, window.bytes().len() - head.len());
    if let Some(layout) = layout.filter(|_| !is_verdict && !is_tar(head)) {
        return Content::Table(layout);
    }
    if let Some(cause) = binary_cause(head).filter(|_| !head.starts_with(b"{\"")) {
        return Content::Unrelated(cause);
    }
    if (!starts_as_json || is_verdict) && is_reply(window, file) {
        return Content::Reply;
    }
    let is_list = || file.has_extension(&["txt"]) && skipped::head_says_no(file, window.bytes());
    if !starts_as_json && (file.has_extension(&table::EXTENSIONS) || is_list()) {
        return Content::Unrelated(table::why_not(file));
    }
    Content::Json
}

/// Tiny records take far more memory than their text, so a compressed file pays for them too.
fn charged(file: &File, cutter: Cutter, budget: Budget) -> Cutter {
    let file = file.clone();
    Box::new(cutter.scan(true, move |solvent, piece| {
        solvent.then_some(())?;
        Some(match budget.spend(piece.overhead()) {
            Ok(()) => piece,
            Err(error) => {
                *solvent = false;
                Piece::reporting(&file, |sink| sink.error(error.to_string()))
            }
        })
    }))
}

fn is_tar(head: &[u8]) -> bool {
    head.get(257..262) == Some(b"ustar") && head.get(99) == Some(&0)
}

fn binary_cause(head: &[u8]) -> Option<&'static str> {
    let start = &head[..head.len().min(512)];
    memchr(0, start)?;
    Some(match start {
        _ if is_tar(start) => "a tar archive; unpack it, or use zip",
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

fn packed_study(mut window: Window) -> io::Result<Option<Vec<u8>>> {
    // Every gzip stream starts with these digits. A script that only mentions the tag lacks them.
    let start = format!("{PACK_OPENING_TAG}H4s");
    window.skip_to(start.len(), |html| memmem::find(html, start.as_bytes()));
    if window.bytes().is_empty() && window.failure.is_none() {
        return Ok(None);
    }
    let rest = window.into_rest("the packed study")?;
    let digits = rest[PACK_OPENING_TAG.len()..]
        .split(|&byte| byte == b'<')
        .next();
    let gzip = BASE64_STANDARD.decode(digits.unwrap_or_default().trim_ascii());
    let gzip = gzip.map_err(|_| io::Error::other("the packed study is damaged or cut off"))?;
    Ok(Some(gzip))
}
