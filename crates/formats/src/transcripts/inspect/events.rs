//! The calls in a sample's events. They know the exit codes, whether a model answered, and the
//! calls that `messages` lacks: a sub-agent's, and those that a full context pushed out.

use crate::json::scan;
use crate::limits;
use std::collections::HashMap;

/// Each level of events within events is scanned once more.
const MOST_AGENTS_DEEP: usize = 8;

/// A `tool` event of the agent or of a sub-agent, still undecoded.
#[derive(Default)]
pub struct ToolEvent<'a> {
    pub raw: &'a [u8],
    /// The `model` event that made the call, unless an earlier call has it.
    pub asked_by: Option<&'a [u8]>,
    pub exit_code: Option<i64>,
    ran_an_agent: bool,
    ran_a_model: bool,
}

impl ToolEvent<'_> {
    /// A model that only approves or watches a command did not write its output.
    pub fn by_model(&self) -> bool {
        self.ran_an_agent || self.ran_a_model && self.exit_code.is_none()
    }
}

#[derive(Default)]
pub struct Events<'a> {
    pub calls: Vec<ToolEvent<'a>>,
    pub first_model: Option<&'a [u8]>,
    spans: HashMap<&'a str, Within>,
    /// The latest `model` event in each span.
    models: HashMap<&'a str, &'a [u8]>,
    /// The call whose span has begun, and whose `tool` event comes next.
    begun: Option<usize>,
    /// In a log without spans, all that follows is the scorers'.
    is_scoring: bool,
}

#[derive(Clone, Copy)]
enum Within {
    Call(usize),
    Scorer,
}

/// A member of an undecoded event. Ids and kinds have nothing to unescape.
pub fn text<'a>(event: &'a [u8], key: &str) -> &'a str {
    let raw = scan::member(event, key).unwrap_or_default();
    str::from_utf8(raw)
        .unwrap_or_default()
        .trim()
        .trim_matches('"')
}

impl<'a> Events<'a> {
    pub fn of(raw: &'a [u8]) -> Self {
        let mut events = Self::default();
        if memchr::memmem::find(raw, b"\"tool\"").is_some() {
            events.follow_all(raw, None, 0);
        }
        events.calls.retain(|call| !call.raw.is_empty());
        events
    }

    fn follow_all(&mut self, raw: &'a [u8], within: Option<Within>, depth: usize) {
        for event in scan::elements(raw).take(limits::ROWS) {
            self.follow(event, within, depth);
        }
    }

    fn follow(&mut self, event: &'a [u8], within: Option<Within>, depth: usize) {
        // A span's id comes early, so an event that has none is not searched to its end.
        let mut head =
            scan::members(event).take_while(|member| !matches!(member.0, "input" | "result"));
        let span = if head.any(|member| member.0 == "span_id") {
            text(event, "span_id")
        } else {
            ""
        };
        let within = within.or_else(|| self.spans.get(span).copied());
        match (text(event, "event"), within) {
            ("span_begin", _) => self.begin_span(event),
            ("step", _) => self.is_scoring |= text(event, "type") == "scorer",
            (_, Some(Within::Scorer)) => {}
            _ if self.is_scoring => {}
            ("model", _) => {
                self.models.insert(span, event);
                self.first_model.get_or_insert(event);
                if let Some(Within::Call(call)) = within {
                    self.calls[call].ran_a_model = true;
                }
            }
            ("tool", _) => {
                let call = self.begun.take().unwrap_or_else(|| self.add());
                self.calls[call].raw = event;
                self.calls[call].asked_by = self.models.remove(span);
                // Before there were spans, a call held its own events.
                if let Some(inner) =
                    scan::member(event, "events").filter(|_| depth < MOST_AGENTS_DEEP)
                {
                    self.follow_all(inner, Some(Within::Call(call)), depth + 1);
                }
            }
            ("sandbox", Some(Within::Call(call))) if text(event, "action") == "exec" => {
                let code = &mut self.calls[call].exit_code;
                *code = text(event, "result").parse().ok().or(*code);
            }
            _ => {}
        }
    }

    fn begin_span(&mut self, event: &'a [u8]) {
        let parent = self.spans.get(text(event, "parent_id")).copied();
        let within = match (text(event, "type"), parent) {
            ("scorers" | "scorer", _) | (_, Some(Within::Scorer)) => Some(Within::Scorer),
            ("tool", _) => {
                self.begun = Some(self.add());
                self.begun.map(Within::Call)
            }
            ("agent", Some(Within::Call(call))) => {
                self.calls[call].ran_an_agent = true;
                None
            }
            _ => parent,
        };
        self.spans
            .extend(within.map(|within| (text(event, "id"), within)));
    }

    fn add(&mut self) -> usize {
        self.calls.push(ToolEvent::default());
        self.calls.len() - 1
    }
}
