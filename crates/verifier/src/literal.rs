//! The `literal` policy's matcher, kept to show what the usual method would have passed.

use crate::matching::Textbook;
use crate::text::{Folded, fold};
use crate::{Citation, Field, Reason, Verifier};
use memchr::memmem::{self, Finder};
use std::ops::Range;

impl Verifier<'_> {
    /// The textbook matcher: a folded substring, else a similar line, and output wins ties.
    pub(crate) fn cite_literally(&self, quote: &str) -> Citation {
        let folded = fold(quote);
        let (finder, textbook) = (Finder::new(&folded), Textbook::new(&folded));
        let contains = |text: &Folded| {
            // Searching backwards is far slower, so it waits until there is something to find.
            finder.find(text.text.as_bytes())?;
            memmem::rfind(text.text.as_bytes(), folded.as_bytes()).map(|at| at..at + folded.len())
        };
        let resembles = |text: &Folded| textbook.line_in(text);
        let last = |field: Field, find: &dyn Fn(&Folded) -> Option<Range<usize>>| {
            self.steps()
                .rev()
                .find_map(|step| Some((step, find(self.folded(step, field))?)))
        };
        if folded.is_empty() {
            return Citation::new(quote, Reason::Trivial);
        }
        let found = last(Field::Output, &contains).map(|found| (found, Reason::Normalized));
        if let Some(((step, range), reason)) =
            found.or_else(|| Some((last(Field::Output, &resembles)?, Reason::Fuzzy)))
        {
            let span = self.span(step, Field::Output, &range);
            return Citation {
                relevance: Some(self.literal_relevance(step, &range)),
                ..self.located(quote, self.exact_or(reason, quote, &span), span)
            };
        }
        match last(Field::Command, &contains).or_else(|| last(Field::Command, &resembles)) {
            Some((step, range)) => Citation {
                typed_at: Some(step + 1),
                ..self.located(
                    quote,
                    Reason::InCommand,
                    self.span(step, Field::Command, &range),
                )
            },
            None => Citation::new(quote, Reason::Absent),
        }
    }
}
