//! One session, ready to be asked about.

use crate::{
    Authored, Citation, DiffPiece, Field, Moment, Policy, Reason, Relevance, Session, Span,
    SuccessToken,
};
use std::ops::Range;

pub struct Verifier<'a> {
    pub(crate) session: &'a Session,
}

impl<'a> Verifier<'a> {
    pub fn new(session: &'a Session) -> Self {
        Self { session }
    }

    pub fn cite(&self, quote: &str, _policy: Policy) -> Citation {
        if !quote.chars().any(char::is_alphanumeric) {
            return Citation::new(quote, Reason::Trivial);
        }
        for (field, reason) in [
            (Field::Output, Reason::Exact),
            (Field::Command, Reason::InCommand),
            (Field::Prose, Reason::AgentProse),
        ] {
            for step in (1..=self.session.steps.len()).rev() {
                if let Some(start) = self.text(step, field).rfind(quote) {
                    return Citation {
                        reason,
                        ..self.cite_selection(step, field, start..start + quote.len())
                    };
                }
            }
        }
        Citation::new(quote, Reason::Absent)
    }

    pub fn cite_selection(&self, step: usize, field: Field, bytes: Range<usize>) -> Citation {
        let text = self.text(step, field);
        let Some(quote) = text.get(bytes.clone()) else {
            return Citation::new("", Reason::Trivial);
        };
        let reason = match field {
            Field::Output => Reason::Exact,
            Field::Command => Reason::InCommand,
            Field::Prose | Field::User => Reason::AgentProse,
        };
        let line = text[..bytes.start].matches('\n').count() + 1;
        let relevance = match (self.anchors().is_empty(), self.holds_anchor(quote)) {
            (true, _) => Relevance::Unchecked,
            (_, true) => Relevance::Relevant,
            _ => Relevance::NoAnchor,
        };
        Citation {
            span: Some(Span {
                step,
                field,
                line,
                bytes,
            }),
            relevance: (field == Field::Output).then_some(relevance),
            ..Citation::new(quote, reason)
        }
    }

    fn text(&self, step: usize, field: Field) -> &'a str {
        self.session
            .steps
            .get(step.wrapping_sub(1))
            .map_or("", |step| match field {
                Field::Output => &step.full_output,
                Field::Command => &step.command,
                Field::Prose => &step.prose,
                Field::User => &step.user,
            })
    }

    pub fn anchors(&self) -> &[String] {
        &self.session.anchors
    }
    pub fn holds_anchor(&self, line: &str) -> bool {
        self.anchors().iter().any(|anchor| line.contains(anchor))
    }
    pub fn anchor_lines(&self) -> Vec<Span> {
        Vec::new()
    }
    pub fn authored(&self, _step: usize) -> Vec<Authored> {
        Vec::new()
    }
    pub fn timeline(&self) -> Vec<Moment> {
        Vec::new()
    }
    pub fn success_token(&self) -> SuccessToken {
        SuccessToken::default()
    }
    pub fn explain(&self, citation: &Citation) -> String {
        citation.reason.name().to_owned()
    }
    pub fn difference(&self, _citation: &Citation) -> Vec<DiffPiece> {
        Vec::new()
    }
}

pub fn fold(text: &str) -> String {
    text.to_lowercase()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}
pub fn reports_failure(line: &str) -> bool {
    fold(line).contains("error")
}
pub fn strip_ansi(text: &str) -> std::borrow::Cow<'_, str> {
    text.into()
}
