//! Long texts that a sample stores once, and refers to as `attachment://HASH`.

use crate::json::{Fault, decode, scan};
use crate::limits;
use serde_json::Value;
use std::collections::HashMap;

pub struct Attachments<'a> {
    raw: &'a [u8],
    /// Built at the first reference: most attachments belong to events, which are not decoded.
    index: Option<HashMap<&'a str, &'a [u8]>>,
    resolved_bytes: usize,
}

impl<'a> Attachments<'a> {
    pub fn new(raw: &'a [u8]) -> Self {
        Self {
            raw,
            index: None,
            resolved_bytes: 0,
        }
    }

    pub fn resolve(&mut self, value: &mut Value) -> Result<(), Fault> {
        match value {
            Value::Array(list) => list.iter_mut().try_for_each(|value| self.resolve(value)),
            Value::Object(map) => {
                let mut texts = map
                    .iter_mut()
                    .filter(|(key, _)| !["image", "audio", "video"].contains(&key.as_str()));
                texts.try_for_each(|(_, value)| self.resolve(value))
            }
            Value::String(text) => {
                let hash = text
                    .strip_prefix("attachment://")
                    .or(text.strip_prefix("tc://"));
                if let Some(raw) = hash.and_then(|hash| self.find(hash)) {
                    self.resolved_bytes += raw.len();
                    if self.resolved_bytes > limits::RECORD_BYTES {
                        return Err(Fault::new(limits::too_large(
                            "the sample with its attachments",
                        )));
                    }
                    *value = decode(raw)?;
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn find(&mut self, hash: &str) -> Option<&'a [u8]> {
        let index = self
            .index
            .get_or_insert_with(|| scan::members(self.raw).take(limits::ROWS).collect());
        index.get(hash).copied()
    }
}
