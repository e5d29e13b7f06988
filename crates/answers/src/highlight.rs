//! What to mark in an answer and in its source.

use crate::case::Case;
use crate::claim::{Claim, Standing};
use crate::source::{Keys, keys_of};
use crate::text::{Span, Specific, Token, span_of};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::VariantArray;

/// How many sentences of the source are marked for one claim.
const EVIDENCE_SENTENCES: usize = 2;
/// How much of a question is looked for beside a bare answer.
const QUESTION_TOKENS: usize = 40;
/// In a longer text, a long stretch with no mark is left out.
const LONGEST_SHOWN: usize = 100_000;
/// What is kept at each end of such a stretch.
const MARGIN: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Highlight {
    /// In both the answer and the source.
    Supported,
    /// A name, date or number that the source lacks.
    Unsourced,
    /// Any other word that the source lacks.
    Reworded,
    Refusal,
    /// The sentence of the source that speaks against the answer.
    Against,
}

/// Marks of one text are in order and do not overlap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub span: Span,
    pub highlight: Highlight,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Piece {
    Plain(String),
    Marked(String, Highlight),
    /// This many characters are left out.
    Gap(usize),
}

impl Piece {
    pub fn unmark(&mut self) {
        if let Self::Marked(text, _) = self {
            *self = Self::Plain(std::mem::take(text));
        }
    }
}

pub fn answer_marks(case: &Case) -> Vec<Mark> {
    let claims = case.claims.iter().chain(&case.echoes);
    let mut marks: Vec<_> = claims.flat_map(|claim| claim_marks(case, claim)).collect();
    marks.extend(
        case.refusals
            .iter()
            .map(|tokens| mark(tokens, Highlight::Refusal)),
    );
    marks.sort_by_key(|mark| mark.span.start);
    marks
}

fn claim_marks(case: &Case, claim: &Claim) -> Vec<Mark> {
    let within =
        |specific: Specific, token: &Token| span_of(specific.tokens).contains(&token.span.start);
    let is = |standing, token: &Token| {
        claim
            .specifics_that_are(standing)
            .any(|specific| within(specific, token))
    };
    runs(claim.tokens, |token| match () {
        () if claim
            .unbacked()
            .chain(claim.presumed.iter().copied())
            .any(|specific| within(specific, token)) =>
        {
            Some(Highlight::Unsourced)
        }
        () if case.source.has(&token.key) || is(Standing::Sourced, token) => {
            Some(Highlight::Supported)
        }
        () if claim.missing.contains(&*token.key) || is(Standing::Alias, token) => {
            Some(Highlight::Reworded)
        }
        () => None,
    })
}

pub fn source_marks(case: &Case, against: Option<usize>) -> Vec<Mark> {
    let source = &case.source;
    let mut wanted = BTreeMap::<usize, Keys>::new();
    for claim in case.claims.iter().chain(&case.echoes) {
        let mut keys: Keys = claim
            .content
            .iter()
            .copied()
            .filter(|key| source.has(key))
            .collect();
        // A rounded number has another key in the source.
        let places = claim.values.iter().filter_map(|value| value.places.first());
        keys.extend(places.map(|&place| &*source.text.tokens[place].key));
        // A bare name or number is shown where the question's words are.
        if keys.len() <= 2 {
            let asked = keys_of(case.question.tokens).take(QUESTION_TOKENS);
            keys.extend(asked.filter(|key| case.question.content.contains(key)));
        }
        keys.retain(|key| !source.is_topic(key) || claim.added.contains(key));
        for sentence in source.covering(&keys, EVIDENCE_SENTENCES).0 {
            wanted.entry(sentence).or_default().extend(&keys);
        }
    }
    wanted.extend(against.map(|sentence| (sentence, Keys::new())));
    let marks = wanted.into_iter().flat_map(|(sentence, keys)| {
        let tokens = source.text.sentence(sentence);
        if against == Some(sentence) {
            return vec![mark(tokens, Highlight::Against)];
        }
        runs(tokens, |token| {
            keys.contains(&*token.key).then_some(Highlight::Supported)
        })
    });
    marks.collect()
}

/// Joins neighbouring content words of one highlight, across the grammar between them.
fn runs(tokens: &[Token], highlight_of: impl Fn(&Token) -> Option<Highlight>) -> Vec<Mark> {
    let content = tokens.iter().filter(|token| token.is_content());
    let content: Vec<_> = content.map(|token| (token, highlight_of(token))).collect();
    let runs = content.chunk_by(|left, right| left.1 == right.1);
    runs.filter_map(|run| {
        let ((first, highlight), (last, _)) = (run.first()?, run.last()?);
        Some(Mark {
            span: first.span.start..last.span.end,
            highlight: (*highlight)?,
        })
    })
    .collect()
}

fn mark(tokens: &[Token], highlight: Highlight) -> Mark {
    Mark {
        span: span_of(tokens),
        highlight,
    }
}

/// Cuts a text at its marks.
pub fn pieces(text: &str, marks: &[Mark]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let plain = |pieces: &mut Vec<Piece>, stretch: &str| {
        if text.len() > LONGEST_SHOWN && stretch.len() > 3 * MARGIN {
            let start = stretch.floor_char_boundary(MARGIN);
            let end = stretch.floor_char_boundary(stretch.len() - MARGIN);
            pieces.push(Piece::Plain(stretch[..start].to_owned()));
            pieces.push(Piece::Gap(stretch[start..end].chars().count()));
            pieces.push(Piece::Plain(stretch[end..].to_owned()));
        } else if !stretch.is_empty() {
            pieces.push(Piece::Plain(stretch.to_owned()));
        }
    };
    let mut position = 0;
    for Mark { span, highlight } in marks {
        plain(&mut pieces, &text[position..span.start]);
        pieces.push(Piece::Marked(text[span.clone()].to_owned(), *highlight));
        position = span.end;
    }
    plain(&mut pieces, &text[position..]);
    pieces
}
