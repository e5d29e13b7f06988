//! Finds again the very text that a rater attached. Its mark is never stored.

use super::{Quote, Source, Transcript};
use groundsheet_labels::{Attachment, Place};
use groundsheet_verifier::{Channel, Field, Policy};
use std::ops::Range;

/// The text may have been taken from any of these, the likeliest first.
const FIELDS: [Field; 5] = [
    Field::Output,
    Field::Command,
    Field::Prose,
    Field::User,
    Field::After,
];
const MOST_OCCURRENCES: usize = 20;

impl Quote {
    /// What to store for this selection.
    pub fn attachment(&self, step: usize, field: Field, bytes: Range<usize>) -> Attachment {
        Attachment {
            step,
            quote: self.text.clone(),
            place: Some(Place {
                field: field.name().to_owned(),
                start: bytes.start,
                end: bytes.end,
            }),
        }
    }
}

impl Transcript<'_> {
    pub(super) fn attached(&self, attachment: &Attachment) -> Quote {
        let Attachment { step, quote, place } = attachment;
        let placed = place.as_ref().and_then(|place| {
            Some(self.selected(*step, place.field.parse().ok()?, place.start..place.end))
        });
        let found = placed
            .filter(|placed| placed.text == *quote)
            .or_else(|| self.in_step(*step, quote));
        found.unwrap_or_else(|| {
            Quote::of(
                Some(self.verifier),
                &self.verifier.cite(quote, Policy::Strict),
            )
        })
    }

    /// Version 1 of the adjudication file has no places, and masking a key moves them. Of two
    /// occurrences the agent's own is then taken, so that no echo turns into evidence.
    fn in_step(&self, step: usize, quote: &str) -> Option<Quote> {
        FIELDS.into_iter().find_map(|field| {
            let places = Source::Step(field)
                .text(self.session, step)
                .match_indices(quote);
            let quotes = places
                .take(MOST_OCCURRENCES)
                .map(|(at, _)| self.selected(step, field, at..at + quote.len()));
            quotes.min_by_key(|quote| {
                (
                    quote.reason.channel() != Channel::EchoOnly,
                    !quote.is_real(),
                )
            })
        })
    }
}
