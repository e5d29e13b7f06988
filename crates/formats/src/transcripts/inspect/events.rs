//! What only a sample's events know of a call: its exit code, and whether an agent answered it.

use crate::json::scan;
use crate::limits;
use crate::transcripts::common::Output;
use memchr::memmem;
use std::collections::{HashMap, VecDeque};

#[derive(Default)]
pub struct Calls<'a> {
    /// The text of each is left empty.
    outputs: Vec<Output>,
    /// Positions in `outputs`, by the call's id, which may repeat.
    by_id: HashMap<&'a str, VecDeque<usize>>,
    /// The same, by each span that lies inside a call.
    by_span: HashMap<&'a str, usize>,
    /// The call whose span has begun, and whose `tool` event comes next.
    begun: Option<usize>,
}

/// A member of an undecoded event. Ids and kinds have nothing to unescape.
fn text<'a>(event: &'a [u8], key: &str) -> &'a str {
    let raw = scan::member(event, key).unwrap_or_default();
    str::from_utf8(raw)
        .unwrap_or_default()
        .trim()
        .trim_matches('"')
}

fn exit_code(event: &[u8]) -> Option<i64> {
    let ran = text(event, "event") == "sandbox" && text(event, "action") == "exec";
    ran.then(|| text(event, "result").parse().ok())?
}

impl<'a> Calls<'a> {
    pub fn of(events: &'a [u8]) -> Self {
        let mut calls = Self::default();
        let mentions = |word: &str| memmem::find(events, word.as_bytes()).is_some();
        if mentions("\"sandbox\"") || mentions("\"agent\"") {
            scan::elements(events)
                .take(limits::ROWS)
                .for_each(|event| calls.follow(event));
        }
        calls
    }

    fn follow(&mut self, event: &'a [u8]) {
        match text(event, "event") {
            "span_begin" => self.begin_span(event),
            "tool" => {
                let position = self.begun.take().unwrap_or_else(|| self.add());
                self.by_id
                    .entry(text(event, "id"))
                    .or_default()
                    .push_back(position);
                // Before there were spans, a call held its own events.
                let inner = scan::elements(scan::member(event, "events").unwrap_or_default());
                self.outputs[position].exit_code = inner.filter_map(exit_code).last();
            }
            "sandbox" => {
                if let Some(&position) = self.by_span.get(text(event, "span_id")) {
                    let output = &mut self.outputs[position];
                    output.exit_code = exit_code(event).or(output.exit_code);
                }
            }
            _ => {}
        }
    }

    fn begin_span(&mut self, event: &'a [u8]) {
        let parent = self.by_span.get(text(event, "parent_id")).copied();
        let position = match (text(event, "type"), parent) {
            ("tool", _) => {
                self.begun = Some(self.add());
                self.begun
            }
            ("agent", Some(parent)) => {
                self.outputs[parent].by_model = true;
                None
            }
            _ => parent,
        };
        self.by_span
            .extend(position.map(|position| (text(event, "id"), position)));
    }

    fn add(&mut self) -> usize {
        self.outputs.push(Output::default());
        self.outputs.len() - 1
    }

    /// What is known of the next call with this id.
    pub fn take(&mut self, id: &str) -> Output {
        let position = self.by_id.get_mut(id).and_then(VecDeque::pop_front);
        position
            .map(|position| std::mem::take(&mut self.outputs[position]))
            .unwrap_or_default()
    }
}
