//! Each session's record as it came, on one line.

use crate::batch::{Batch, Unit};
use crate::cut::open;
use crate::file::{File, Sink};
use crate::json::{decode, repaired};
use crate::piece::{Body, Piece};
use crate::transcripts::inspect;
use crate::{Item, Record, dispatch};
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// A session or a continuation, and its JSON, unless that cannot be told from another's.
type Original = (Item, Option<String>);

impl Piece {
    /// The sessions and continuations that [`parse`](Self::parse) gives, in that order, each with
    /// its JSON. That of a log of events is a list of them.
    pub fn originals(self) -> Vec<Original> {
        let file = &self.file;
        let record = match self.body {
            Body::Records(batch) => return each_unit(&batch, file, dispatch::records),
            Body::Samples(batch, survey) => {
                return each_unit(&batch, file, |one, sink| {
                    dispatch::samples(one, &survey, sink)
                });
            }
            Body::Member(member) => {
                let pieces = member.unpacked().map(|source| open(file, source));
                return pieces
                    .into_iter()
                    .flatten()
                    .flat_map(Self::originals)
                    .collect();
            }
            Body::PackedSample(member, _, survey) => {
                let (sample, mut sink) = (member.unpack().unwrap_or_default(), Sink::new(file));
                // The first reading has reported any fault.
                let _ = inspect::read_sample(&sample, Some(&survey), &mut sink);
                return with_text(sink.finish(), &sample);
            }
            Body::Log(ref batch, ..) => {
                let events = batch.iter().map(|(_, event)| event);
                let events = Vec::from_iter(events.filter(|it| decode::<Value>(it).is_ok()));
                [b"[", &*events.join(&b','), b"]"].concat()
            }
            _ => Vec::new(),
        };
        with_text(self.parse(), &record)
    }
}

fn each_unit(batch: &Batch, file: &File, read: impl Fn(&Batch, &mut Sink)) -> Vec<Original> {
    let originals = batch.iter().flat_map(|(unit, bytes)| {
        let range = 0..bytes.len();
        let alone = Batch {
            bytes: bytes.to_vec(),
            units: vec![Unit { range, ..*unit }],
        };
        let mut sink = Sink::new(file);
        read(&alone, &mut sink);
        with_text(sink.finish(), bytes)
    });
    originals.collect()
}

/// The sessions among the items that were read from one record.
fn with_text(mut items: Vec<Item>, record: &[u8]) -> Vec<Original> {
    items.retain(|item| match item {
        Item::Record(_, it) => matches!(**it, Record::Session(..) | Record::Continuation(..)),
        Item::Diagnostic(_) => false,
    });
    let mut texts = match items.len() {
        0 => Vec::new(),
        1 if !record.is_empty() => vec![one_line(record)],
        sessions => elements(record, sessions).unwrap_or_default(),
    }
    .into_iter();
    items.into_iter().map(|item| (item, texts.next())).collect()
}

/// A record that holds many sessions has them in its largest list.
fn elements(record: &[u8], sessions: usize) -> Option<Vec<String>> {
    let members: BTreeMap<String, &RawValue> = serde_json::from_slice(record).ok()?;
    let largest = members.values().max_by_key(|value| value.get().len())?;
    let list: Vec<&RawValue> = serde_json::from_str(largest.get()).ok()?;
    let lines = list.iter().map(|it| one_line(it.get().as_bytes()));
    (list.len() == sessions).then(|| lines.collect())
}

/// Without line breaks and the indentation after them, which valid JSON has in no string.
fn one_line(json: &[u8]) -> String {
    let mut json = String::from_utf8_lossy(json);
    if json.trim_end().contains('\n') && serde_json::from_str::<IgnoredAny>(&json).is_err() {
        json = repaired(&json).into();
    }
    let lines = json.split(['\n', '\r']);
    lines.map(|line| line.trim_matches([' ', '\t'])).collect()
}
