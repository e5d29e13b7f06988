//! Searching transcripts. Verdicts are never searched, so a hit tells nothing about a blind session.

use groundsheet_verifier::{Field, Session, Span};
use std::ops::Range;

pub fn find_ignoring_case(text: &str, needle: &str) -> Option<Range<usize>> {
    let first = needle.chars().next()?;
    let lead_byte =
        |letter: Option<char>| letter.unwrap_or(first).encode_utf8(&mut [0; 4]).as_bytes()[0];
    let (lower, upper) = (
        lead_byte(first.to_lowercase().next()),
        lead_byte(first.to_uppercase().next()),
    );
    memchr::memchr3_iter(needle.as_bytes()[0], lower, upper, text.as_bytes()).find_map(|start| {
        let mut rest = text[start..].chars();
        let is_alike = |a: char, b: char| a == b || a.to_lowercase().eq(b.to_lowercase());
        let matches = needle
            .chars()
            .all(|wanted| rest.next().is_some_and(|found| is_alike(found, wanted)));
        matches.then(|| start..text.len() - rest.as_str().len())
    })
}

pub fn first_hit(session: &Session, needle: &str) -> Option<Span> {
    session.steps.iter().zip(1..).find_map(|(step, number)| {
        [
            Field::User,
            Field::Prose,
            Field::Command,
            Field::Output,
            Field::After,
        ]
        .into_iter()
        .find_map(|field| {
            let text = step.text(field);
            let bytes = find_ignoring_case(text, needle)?;
            let line = 1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..bytes.start]).count();
            Some(Span {
                step: number,
                field,
                line,
                bytes,
            })
        })
    })
}

pub fn mentions(session: &Session, needle: &str) -> bool {
    let holds = |text: &str| find_ignoring_case(text, needle).is_some();
    let mut facts = session.meta.values();
    facts.any(|fact| {
        fact.as_str()
            .map_or_else(|| fact.is_number() && holds(&fact.to_string()), holds)
    }) || holds(&session.objective)
        || first_hit(session, needle).is_some()
}

/// About how much text a search or a trace of the session has to read.
pub fn text_bytes(session: &Session) -> usize {
    let steps = session
        .steps
        .iter()
        .map(|step| step.command.len() + step.full_output.len() + step.prose.len());
    session.objective.len() + steps.sum::<usize>()
}
