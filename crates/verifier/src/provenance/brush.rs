//! Finds typed phrases in a line, and paints those that sit as their statement would have put them.

use super::canvas::Canvas;
use super::prefix::{is_date_word, is_known_prefix, is_likely_prefix};
use super::{Author, Screen};
use crate::Reason;
use crate::text::{is_unspaced, letters_of, tail, words};
use crate::typing::{Phrase, Phrases, Writing};
use std::ops::Range;

/// Letters from which a phrase is unlikely to be in a line by chance.
const LONG: usize = 10;
/// A file of more letters than this is traced by its lines only.
const LARGEST_RESHAPED: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// This step printed, ran or showed the text.
    Direct,
    /// It may have, by a way that the command does not show.
    Possible,
    /// Only a long text would be more than chance.
    Remote,
}

pub(super) struct Brush<'b, 'c, 's> {
    pub canvas: &'b mut Canvas<'c>,
    /// Where the line starts after a viewer's line number.
    pub body: usize,
    pub screen: &'b Screen<'s>,
}

/// How a phrase sits in a line.
struct Fit {
    /// Nothing but a prefix, a date or other typed text comes before it.
    leads: bool,
    /// Nothing but a date or other typed text comes after it.
    ends: bool,
    long: bool,
    /// It stands in the text of its own statement, as in a listing of the script.
    is_listed: bool,
}

impl Brush<'_, '_, '_> {
    /// A file in plain view: its lines, and whatever `jq`, `cut` or `grep -o` leave of them.
    pub fn read_back(&mut self, writing: &Writing, author: Author) {
        self.phrases(writing.lines(), Some(Reach::Direct), author);
        if self.canvas.is_full() || writing.text.len() > LARGEST_RESHAPED {
            return;
        }
        let (text, letters) = (self.canvas.text, &self.canvas.letters);
        let first_word = text[self.body..].split(' ').next().unwrap_or_default();
        let label = first_word
            .rfind([':', ']'])
            .map(|end| self.body + end)
            .filter(|&end| text.len() - end > LONG);
        let is_typed = |start: usize| {
            let rest = letters.within(&(start..text.len()));
            !rest.is_empty() && writing.letters().holds(&letters.text[rest])
        };
        if is_typed(self.body) || label.is_some_and(is_typed) {
            self.canvas.paint_all(author);
        }
    }

    pub fn phrases(&mut self, phrases: &Phrases, reach: Option<Reach>, author: Author) {
        let Some(reach) = reach else { return };
        let mut found = phrases.found_in(&self.canvas.letters);
        // In a line with a computed value, a number that some other statement has is that value.
        if found
            .iter()
            .any(|(phrase, _)| !(phrase.opens && phrase.closes || phrase.is_value()))
        {
            found.retain(|(phrase, _)| !phrase.is_value());
        }
        let Some((first, first_letters)) = found.first() else {
            return;
        };
        let is_file = author.reason != Reason::SelfPrinted && reach == Reach::Direct;
        let dated = found.iter().any(|(phrase, _)| phrase.dated);
        let fits = self.fits(&found, dated, is_file, reach);
        let linked = reach == Reach::Direct
            || found
                .iter()
                .zip(&fits)
                .any(|((phrase, letters), fit)| self.links(phrase, letters, fit, reach));
        if !linked {
            return;
        }
        let alone = found.len() == 1;
        for ((phrase, letters), fit) in found.iter().zip(&fits) {
            // An edit may replace part of a line, but a short line of a whole file is found in others by chance.
            let is_scrap = is_file
                && !(fit.leads && fit.ends)
                && !fit.long
                && phrase.opens
                && phrase.closes
                && (letters.len() < 4 || phrases.count() > 3);
            if !(is_scrap || (alone && !is_file && self.is_chance(phrase, letters, fit))) {
                self.canvas.paint_letters(letters.clone(), author);
            }
        }
        let all_typed = found
            .iter()
            .all(|(phrase, _)| phrase.opens && phrase.closes);
        if dated && all_typed {
            let text = self.canvas.text;
            words(text)
                .filter(|(_, word)| is_date_word(word))
                .for_each(|(at, word)| self.canvas.paint(at..at + word.len(), author));
        }
        if first.opens
            && fits[0].leads
            && (fits[0].ends || !first.closes)
            && self.canvas.author_of(first_letters.start).is_some()
        {
            // In JSON, only the phrase's own key is its prefix.
            let end = self.canvas.letters.folded_range(first_letters).start;
            self.canvas.paint(
                self.canvas.text[..end].rfind("', '").unwrap_or(0)..end,
                author,
            );
        }
    }

    fn fits(
        &self,
        found: &[(&Phrase, Range<usize>)],
        dated: bool,
        is_file: bool,
        reach: Reach,
    ) -> Vec<Fit> {
        let canvas = &*self.canvas;
        // Two unrelated scripts do not make one line between them.
        let accounts_for = |author: Author| reach == Reach::Direct || author.typed_at.is_none();
        let range = |at: usize| canvas.letters.folded_range(&found[at].1);
        let is_blank = |gap: Range<usize>| {
            let unpainted = |(at, word): &(usize, &str)| {
                word.starts_with(char::is_alphanumeric)
                    && !canvas
                        .author_of(canvas.letters.within(&(0..gap.start + at)).end)
                        .is_some_and(accounts_for)
            };
            words(&canvas.text[gap.clone()])
                .filter(unpainted)
                .all(|(_, word)| dated && is_date_word(word))
        };
        let gap_after = |at: usize| {
            range(at).end..if at + 1 < found.len() {
                range(at + 1).start
            } else {
                canvas.text.len()
            }
        };
        let last_gap = (0..found.len()).rev().find(|&at| !is_blank(gap_after(at)));
        let first_gap = (0..found.len()).find(|&at| !is_blank(gap_after(at)));
        let typed: usize = found.iter().map(|(_, letters)| letters.len()).sum();
        let fit = |at: usize| {
            let text = &canvas.text[range(at)];
            let long = found[at].1.len() >= LONG
                && (text.contains([' ', '_', '-', '{']) || text.starts_with(is_unspaced))
                || (last_gap.is_none() && typed >= 2 * LONG);
            let prefix = &canvas.text[self.body.min(range(at).start)..range(at).start];
            let is_prefix = || {
                prefix.len() <= 240
                    && if is_file {
                        is_known_prefix(prefix)
                            || (is_likely_prefix(prefix)
                                && prefix.trim_end().split(' ').count() <= 2)
                    } else if long {
                        is_likely_prefix(prefix)
                    } else {
                        is_known_prefix(prefix)
                    }
            };
            let after_typed = || {
                first_gap.is_none_or(|gap| gap >= at)
                    && range(0).start <= 240
                    && is_blank(self.body.min(range(0).start)..range(0).start)
            };
            Fit {
                leads: after_typed() || is_prefix(),
                ends: last_gap.is_none_or(|gap| gap < at),
                long,
                is_listed: long && (tail(prefix, 8).contains('\'') || prefix.ends_with("echo ")),
            }
        };
        (0..found.len()).map(fit).collect()
    }

    /// Whether a phrase sits in the line as its statement would have put it.
    fn links(&self, phrase: &Phrase, letters: &Range<usize>, fit: &Fit, reach: Reach) -> bool {
        let as_printed = (fit.leads || !phrase.opens) && (fit.ends || !phrase.closes);
        let fills_line = fit.leads && fit.ends && phrase.opens && phrase.closes;
        let is_wordy = self.canvas.letters.text[letters.clone()].contains(char::is_alphabetic);
        (as_printed && fit.long)
            || (fit.is_listed && reach == Reach::Possible)
            || (fills_line && is_wordy && (reach == Reach::Possible || letters.len() >= LONG))
    }

    /// A whole printed line, found inside another line although it also stands alone in this output.
    fn is_chance(&self, phrase: &Phrase, letters: &Range<usize>, fit: &Fit) -> bool {
        let start = self.canvas.letters.folded_range(letters).start;
        let is_inside = letters.len() < self.canvas.letters.text.len();
        let is_spaced = start == 0 || self.canvas.text[..start].ends_with(' ');
        let is_explained = fit.is_listed || (fit.leads && fit.long);
        is_inside
            && is_spaced
            && phrase.opens
            && phrase.closes
            && !is_explained
            && self.screen.has_line(&phrase.letters)
    }
}

impl Screen<'_> {
    fn has_line(&self, letters: &str) -> bool {
        let lines = || {
            (0..self.output.lines.len())
                .map(|line| letters_of(self.output.line(line)))
                .collect()
        };
        self.view.whole_lines.get_or_init(lines).contains(letters)
    }
}
