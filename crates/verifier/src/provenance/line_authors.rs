//! A line of output on which each letter gets at most one author.

use super::{Author, Mark};
use crate::text::{Folded, Letters};
use std::ops::Range;

pub(super) struct LineAuthors<'s> {
    pub text: &'s str,
    /// Offsets here count from the start of `text`.
    pub letters: Letters,
    start: usize,
    authors: Vec<Option<Author>>,
    /// Who wrote a line that has no letters.
    blank: Option<Author>,
}

impl<'s> LineAuthors<'s> {
    pub fn new(output: &'s Folded, range: Range<usize>) -> Self {
        let text = &output.text[range.clone()];
        Self {
            text,
            letters: Letters::new(text),
            start: range.start,
            authors: Vec::new(),
            blank: None,
        }
    }

    /// Where the line lies in the folded output.
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_full(&self) -> bool {
        self.authors.len() == self.letters.text.len() && self.authors.iter().all(Option::is_some)
    }

    pub fn author_of(&self, letter: usize) -> Option<Author> {
        *self.authors.get(letter)?
    }

    pub fn paint_letters(&mut self, letters: Range<usize>, author: Author) {
        self.authors.resize(self.letters.text.len(), None);
        self.authors[letters]
            .iter_mut()
            .for_each(|slot| *slot = slot.or(Some(author)));
    }

    pub fn paint(&mut self, range: Range<usize>, author: Author) {
        self.paint_letters(self.letters.within(&range), author);
    }

    pub fn paint_all(&mut self, author: Author) {
        self.blank = self.blank.or(Some(author));
        self.paint(0..self.text.len(), author);
    }

    /// Takes over what was painted on a part of this line.
    pub fn merge(&mut self, part: LineAuthors) {
        let offset = self.letters.within(&(0..part.start - self.start)).end;
        self.blank = self.blank.or(part.blank);
        for (at, author) in part.authors.into_iter().enumerate() {
            author
                .into_iter()
                .for_each(|author| self.paint_letters(offset + at..offset + at + 1, author));
        }
    }

    /// Runs of one author. Punctuation goes with its neighbours, unless the environment wrote one of them.
    pub fn marks(&self) -> Vec<Mark> {
        if self.letters.text.is_empty() {
            return self
                .blank
                .map(|author| Mark {
                    range: self.range(),
                    author,
                })
                .into_iter()
                .collect();
        }
        let (mut marks, mut at) = (Vec::new(), 0);
        for run in self.authors.chunk_by(PartialEq::eq) {
            let letters = at..at + run.len();
            at = letters.end;
            let Some(author) = run[0] else { continue };
            let own = self.letters.folded_range(&letters);
            let start = if letters.start == 0 { 0 } else { own.start };
            let end = match self.authors.get(at) {
                None => self.text.len(),
                Some(Some(_)) => self.letters.folded_range(&(at..at + 1)).start,
                Some(None) => own.end,
            };
            marks.push(Mark {
                range: self.start + start..self.start + end,
                author,
            });
        }
        marks
    }
}
