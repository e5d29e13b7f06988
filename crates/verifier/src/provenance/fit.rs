//! How a typed phrase sits in a line, and whether that is more than chance.

use super::line_authors::LineAuthors;
use super::prefix::{is_date_word, is_known_prefix, is_likely_prefix};
use crate::text::{is_unspaced, tail, words};
use crate::typing::{Phrase, Phrases, is_value};
use std::ops::Range;

/// Letters from which a phrase is unlikely to be in a line by chance.
pub(super) const LONG: usize = 10;
const LONGEST_PREFIX: usize = 240;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// This step printed, ran or showed the text.
    Direct,
    /// It may have, by a way that the command does not show.
    Possible,
    /// Only a long text would be more than chance.
    Remote,
}

pub(super) struct Fit<'p> {
    pub phrase: &'p Phrase,
    /// Where it lies among the line's letters.
    pub letters: Range<usize>,
    /// Nothing but a prefix, a date or other typed text comes before it.
    pub leads: bool,
    /// Nothing but a date or other typed text comes after it.
    ends: bool,
    pub is_long: bool,
    /// It has more than digits.
    is_wordy: bool,
    /// It stands in the text of its own statement, as in a listing of the script.
    pub is_listed: bool,
}

impl Fit<'_> {
    /// Other text adjoins it only where its statement has a computed value.
    pub fn is_as_printed(&self) -> bool {
        (self.leads || !self.phrase.opens) && (self.ends || !self.phrase.closes)
    }

    /// Whether it ties the line to the text that it comes from.
    pub fn links(&self, reach: Reach) -> bool {
        let fills_line = self.leads && self.ends && self.phrase.is_all_typed() && self.is_wordy;
        match reach {
            Reach::Direct => true,
            _ if self.is_long && self.is_as_printed() => true,
            Reach::Possible => self.is_listed || fills_line,
            Reach::Remote => fills_line && self.letters.len() >= LONG,
        }
    }

    /// A small edit may replace part of a line, but the short lines of a whole file turn up in others by chance.
    pub fn is_scrap(&self, file: &Phrases) -> bool {
        !self.is_as_printed() && !self.is_long && (self.letters.len() < 4 || file.count() > 3)
    }
}

/// A line of output, seen from one typed text.
pub(super) struct Line<'l, 'c> {
    pub line_authors: &'l LineAuthors<'c>,
    /// Where the line starts after a viewer's line number.
    pub body: usize,
    pub reach: Reach,
    /// The text is a file that the step shows.
    pub is_file: bool,
}

impl Line<'_, '_> {
    pub fn fits<'p>(&self, phrases: &'p Phrases) -> Vec<Fit<'p>> {
        let mut found = phrases.found_in(&self.line_authors.letters);
        // In a line with a computed value, a number that some other statement has is that value.
        let own = |letters: &Range<usize>| &self.line_authors.letters.text[letters.clone()];
        if found
            .iter()
            .any(|(phrase, letters)| !phrase.is_all_typed() && !is_value(own(letters)))
        {
            found.retain(|(_, letters)| !is_value(own(letters)));
        }
        let text = self.line_authors.text;
        let ranges: Vec<_> = found
            .iter()
            .map(|(_, letters)| self.line_authors.letters.folded_range(letters))
            .collect();
        let Some(first) = ranges.first() else {
            return Vec::new();
        };
        let dated = found.iter().any(|(phrase, _)| phrase.dated);
        let has_gap_after = |&at: &usize| {
            self.has_other_text(
                ranges[at].end..ranges.get(at + 1).map_or(text.len(), |next| next.start),
                dated,
            )
        };
        let (first_gap, last_gap) = (
            (0..ranges.len()).find(has_gap_after),
            (0..ranges.len()).rfind(has_gap_after),
        );
        let opens_line = !self.has_other_text(self.body.min(first.start)..first.start, dated);
        let long_together = last_gap.is_none()
            && found
                .iter()
                .map(|(_, letters)| letters.len())
                .sum::<usize>()
                >= 2 * LONG;

        let fit = |(at, (phrase, letters)): (usize, (&'p Phrase, Range<usize>))| {
            let (shown, prefix) = (
                &text[ranges[at].clone()],
                &text[self.body.min(ranges[at].start)..ranges[at].start],
            );
            let has_words = shown.contains([' ', '_', '-', '{']) || shown.starts_with(is_unspaced);
            let is_long = long_together || (letters.len() >= LONG && has_words);
            Fit {
                phrase,
                is_wordy: own(&letters).contains(char::is_alphabetic),
                letters,
                leads: (opens_line && first_gap.is_none_or(|gap| gap >= at))
                    || self.is_prefix(prefix, is_long),
                ends: last_gap.is_none_or(|gap| gap < at),
                is_long,
                is_listed: is_long && (tail(prefix, 8).contains('\'') || prefix.ends_with("echo ")),
            }
        };
        found.into_iter().enumerate().map(fit).collect()
    }

    /// Whether a stretch of the line has words that nothing accounts for.
    fn has_other_text(&self, gap: Range<usize>, dated: bool) -> bool {
        let is_accounted_for = |(at, word): (usize, &str)| {
            let author = self
                .line_authors
                .author_of(self.line_authors.letters.within(&(0..gap.start + at)).end);
            // Two unrelated scripts do not make one line between them.
            let is_painted = author
                .is_some_and(|author| self.reach == Reach::Direct || author.typed_at.is_none());
            is_painted || !word.starts_with(char::is_alphanumeric) || (dated && is_date_word(word))
        };
        !words(&self.line_authors.text[gap.clone()]).all(is_accounted_for)
    }

    fn is_prefix(&self, prefix: &str, before_long: bool) -> bool {
        // A viewer adds little more than a file's name.
        let may_be_likely = || {
            if self.is_file {
                prefix.trim_end().split(' ').count() <= 2
            } else {
                before_long
            }
        };
        prefix.len() <= LONGEST_PREFIX
            && (is_known_prefix(prefix) || (may_be_likely() && is_likely_prefix(prefix)))
    }
}
