//! Searching transcripts. Verdicts are never searched, so a hit tells nothing about a blind session.

use super::Source;
use super::passage::{Said, before_call};
use groundsheet_verifier::{Field, Session, Span};
use serde::{Deserialize, Serialize};
use std::ops::Range;

const MOST_HITS: usize = 1000;

/// Where one session's steps have some text, in the order in which they are drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hits(pub Vec<Span>);

impl Hits {
    pub fn of(session: &Session, needle: &str) -> Self {
        Self(hits(session, needle).take(MOST_HITS).collect())
    }

    /// Such as `3 of 17`, or `17` when none of them is highlighted.
    pub fn tally(&self, highlight: Option<&Span>) -> String {
        let total = self.0.len();
        let more = if total == MOST_HITS { "+" } else { "" };
        match self.index_of(highlight) {
            Some(index) => format!("{} of {total}{more}", index + 1),
            None if total == 0 => "No match".to_owned(),
            None => format!("{total}{more} found"),
        }
    }

    /// The hit beside the highlighted one, or else the nearest to a step. It goes round at the ends.
    pub fn next(&self, highlight: Option<&Span>, step: usize, backwards: bool) -> Option<&Span> {
        let total = self.0.len();
        let index = match (self.index_of(highlight), backwards) {
            (Some(index), false) => index + 1,
            (Some(index), true) => index + total - 1,
            (None, false) => self.0.partition_point(|hit| hit.step < step),
            (None, true) => {
                (self.0.partition_point(|hit| hit.step <= step) + total).saturating_sub(1)
            }
        };
        self.0.get(index.checked_rem(total)?)
    }

    fn index_of(&self, highlight: Option<&Span>) -> Option<usize> {
        self.0.iter().position(|hit| Some(hit) == highlight)
    }
}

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
    hits(session, needle).next()
}

fn hits<'a>(session: &'a Session, needle: &'a str) -> impl Iterator<Item = Span> + 'a {
    (1..=session.steps.len()).flat_map(move |step| {
        let within =
            move |field| hits_in(Source::Step(field).text(session, step), needle, step, field);
        let mut said: Vec<Span> = within(Field::User)
            .chain(within(Field::Prose))
            .take(MOST_HITS)
            .collect();
        if said.len() > 1 {
            let turns = before_call(session, step);
            let holds = |turn: &Said, hit: &Span| {
                turn.source == Source::Step(hit.field) && turn.bytes.contains(&hit.bytes.start)
            };
            said.sort_by_key(|hit| turns.iter().position(|turn| holds(turn, hit)));
        }
        let rest = [Field::Command, Field::Output, Field::After];
        said.into_iter().chain(rest.into_iter().flat_map(within))
    })
}

fn hits_in(text: &str, needle: &str, step: usize, field: Field) -> impl Iterator<Item = Span> {
    let (mut last, mut line) = (0..0, 1);
    std::iter::from_fn(move || {
        let found = find_ignoring_case(&text[last.end..], needle)?;
        let bytes = last.end + found.start..last.end + found.end;
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[last.start..bytes.start]).count();
        last = bytes.clone();
        Some(Span {
            step,
            field,
            line,
            bytes,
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
