//! `serde_json`, within the limits, and with its errors in plain words.

use super::repair::repaired;
use super::scan;
use crate::bytes::count_lines;
use crate::limits;
use groundsheet_verifier::clip;
use serde::de::DeserializeOwned;
use std::borrow::Cow;

/// Why some bytes could not be decoded.
#[derive(Debug)]
pub struct Fault {
    /// The lines before the one at fault.
    pub lines_before: usize,
    pub cause: String,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Self {
        Self {
            lines_before: 0,
            cause: cause.into(),
        }
    }

    /// Restates a fault in `part` as one in the `whole` that it is a slice of.
    pub fn within(mut self, whole: &[u8], part: &[u8]) -> Self {
        self.lines_before += count_lines(&whole[..scan::offset(whole, part)]);
        self
    }
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    decode_with(bytes, |_| None)
}

/// [`decode`], unless a `shortcut` can read the text.
pub(super) fn decode_with<T: DeserializeOwned>(
    bytes: &[u8],
    shortcut: impl FnOnce(&[u8]) -> Option<T>,
) -> Result<T, Fault> {
    let bytes = &*within_value_limit(bytes)?;
    if let Some(decoded) = shortcut(bytes) {
        return Ok(decoded);
    }
    let text = str::from_utf8(bytes).map_err(|error| Fault {
        lines_before: count_lines(&bytes[..error.valid_up_to()]),
        cause: match error.error_len() {
            Some(_) => "is not UTF-8 text; save the file as UTF-8".to_owned(),
            None => CUT_OFF.to_owned(),
        },
    })?;
    serde_json::from_str(text)
        .or_else(|error| match error.is_syntax() {
            true => serde_json::from_str(&repaired(text)),
            false => Err(error),
        })
        .map_err(|error| describe(&error))
}

const CUT_OFF: &str = "the JSON is cut off before its end";

fn describe(error: &serde_json::Error) -> Fault {
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or("", |parts| parts.0);
    let cause = if error.is_eof() {
        CUT_OFF.to_owned()
    } else if message.starts_with("recursion limit") {
        format!(
            "nests deeper than the limit of {} levels",
            limits::JSON_DEPTH
        )
    } else if error.is_data() {
        clip(message, 160)
    } else {
        format!("not valid JSON: {message} at column {}", error.column())
    };
    Fault {
        lines_before: error.line().saturating_sub(1),
        cause,
    }
}

/// A document that is small enough to decode, if need be without what training keeps of each token.
pub fn within_value_limit(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Fault> {
    let fits = |bytes: &[u8]| {
        bytes.len() <= limits::RECORD_VALUES || scan::count_values(bytes) <= limits::RECORD_VALUES
    };
    if fits(bytes) {
        return Ok(bytes.into());
    }
    let rest = Some(without_token_data(bytes)).filter(|rest| fits(rest));
    rest.map(Cow::from).ok_or_else(|| {
        Fault::new(limits::too_many(
            "values in one record",
            limits::RECORD_VALUES,
        ))
    })
}

fn without_token_data(mut rest: &[u8]) -> Vec<u8> {
    const KEY_ENDS: [&[u8]; 3] = [b"token_ids\"", b"logprobs\"", b"log_probs\""];
    let mut kept = Vec::new();
    while let Some(start) = memchr::memchr(b'"', rest)
        && let Ok(length) = scan::string_extent(&rest[start..])
    {
        let (passed, after) = rest.split_at(start + length);
        kept.extend_from_slice(passed);
        rest = after;
        if KEY_ENDS.iter().any(|end| passed.ends_with(end))
            && let Some(value) = rest.strip_prefix(b":").map(<[u8]>::trim_ascii_start)
        {
            kept.extend_from_slice(b":null");
            rest = &value[scan::extent(value).unwrap_or(value.len())..];
        }
    }
    kept.extend_from_slice(rest);
    kept
}
