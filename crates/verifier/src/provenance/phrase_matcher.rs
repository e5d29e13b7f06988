//! Finds typed phrases in a line, and paints those that sit as their statement would have put them.

use super::fit::{Fit, LONG, Line, Reach};
use super::line_authors::LineAuthors;
use super::prefix::is_date_word;
use super::{Author, Screen};
use crate::Reason;
use crate::text::{letters_of, words};
use crate::typing::{Phrases, Writing};

/// A file of more letters than this is traced by its lines only.
const LARGEST_RESHAPED: usize = 1 << 16;

pub(super) struct PhraseMatcher<'b, 'c, 's> {
    pub line_authors: &'b mut LineAuthors<'c>,
    /// Where the line starts after a viewer's line number.
    pub body: usize,
    pub screen: &'b Screen<'s>,
}

impl PhraseMatcher<'_, '_, '_> {
    /// A file in plain view: its lines, and whatever `jq`, `cut` or `grep -o` leave of them.
    pub fn read_back(&mut self, writing: &Writing, author: Author) {
        self.phrases(|| writing.lines(), Some(Reach::Direct), author);
        if self.line_authors.is_full() || writing.text.len() > LARGEST_RESHAPED {
            return;
        }
        let (text, letters) = (self.line_authors.text, &self.line_authors.letters);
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
            self.line_authors.paint_all(author);
        }
    }

    /// Paints the phrases that the line has, if `reach` makes it likely that they put it there.
    /// They are costly to work out, so they are asked for only if they could paint something.
    pub fn phrases<'p>(
        &mut self,
        phrases: impl FnOnce() -> &'p Phrases,
        reach: Option<Reach>,
        author: Author,
    ) {
        let Some(reach) = reach.filter(|_| !self.line_authors.is_full()) else {
            return;
        };
        let phrases = phrases();
        let is_file = author.reason != Reason::SelfPrinted && reach == Reach::Direct;
        let fits = Line {
            line_authors: self.line_authors,
            body: self.body,
            reach,
            is_file,
        }
        .fits(phrases);
        let Some(first) = fits.first() else { return };
        if !fits.iter().any(|fit| fit.links(reach)) {
            return;
        }
        for fit in &fits {
            let is_chance = match is_file {
                true => fit.is_scrap(phrases),
                false => fits.len() == 1 && self.is_chance(fit),
            };
            if !is_chance {
                self.line_authors.paint_letters(fit.letters.clone(), author);
            }
        }
        if fits.iter().any(|fit| fit.phrase.dated)
            && fits.iter().all(|fit| fit.phrase.is_all_typed())
        {
            for (at, word) in words(self.line_authors.text).filter(|(_, word)| is_date_word(word)) {
                self.line_authors.paint(at..at + word.len(), author);
            }
        }
        self.paint_prefix(first, author);
    }

    /// A tool's prefix changes nothing, so it goes with the text that it passes on.
    fn paint_prefix(&mut self, first: &Fit, author: Author) {
        let is_painted = self.line_authors.author_of(first.letters.start).is_some();
        if is_painted && first.phrase.opens && first.is_as_printed() {
            let end = self.line_authors.letters.folded_range(&first.letters).start;
            // In JSON, only the phrase's own key is its prefix.
            let start = self.line_authors.text[..end].rfind("', '").unwrap_or(0);
            self.line_authors.paint(start..end, author);
        }
    }

    /// A whole printed line, found inside another line although it also stands alone in this output.
    fn is_chance(&self, fit: &Fit) -> bool {
        let start = self.line_authors.letters.folded_range(&fit.letters).start;
        let is_inside = fit.letters.len() < self.line_authors.letters.text.len();
        let is_spaced = start == 0 || self.line_authors.text[..start].ends_with(' ');
        let is_explained = fit.is_listed || (fit.leads && fit.is_long);
        is_inside
            && is_spaced
            && fit.phrase.is_all_typed()
            && !is_explained
            && self
                .screen
                .has_line(&self.line_authors.letters.text[fit.letters.clone()])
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
