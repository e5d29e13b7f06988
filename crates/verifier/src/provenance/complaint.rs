//! An error that names what the agent typed.

use super::line_authors::LineAuthors;
use super::{Author, Screen};
use crate::Reason;
use crate::lexicon::meaning::{ABSENCES, COMPLAINTS};
use crate::meaning::{failures, negates};
use crate::text::{fold, head, holds, split_once, words};
use foldhash::HashSet;
use std::ops::Range;

impl Screen<'_> {
    /// The command's words, but for those that it searches for: an error that `grep` finds is real.
    fn typed_words(&self) -> &HashSet<String> {
        self.view.typed_words.get_or_init(|| {
            let patterns = fold(&self.ledger.action(self.step).patterns.join(" "));
            let sought: HashSet<_> = words(&patterns).map(|(_, word)| word).collect();
            let command = &(self.command)(self.step).text;
            let mut typed = HashSet::with_capacity_and_hasher(command.len() / 8, <_>::default());
            for (_, word) in words(command).filter(|(_, word)| !sought.contains(word)) {
                typed.insert(word.to_owned());
            }
            typed
        })
    }

    /// The words of the command that an error repeats, as in `bash: DEPLOYED: command not found`.
    pub(super) fn paint_complaint(&self, line_authors: &mut LineAuthors) {
        let text = head(line_authors.text, 4096);
        let complains = self.ledger.action(self.step).acts
            || self.output.lines.len() == 1
            || split_once(text, ": ").is_some_and(|(program, _)| {
                holds(&(self.command)(self.step).text, program)
                    && self.typed_words().contains(program)
            });
        let is_typed = |word: &str| self.typed_words().contains(word);
        if !complains || line_authors.is_full() || !words(text).any(|(_, word)| is_typed(word)) {
            return;
        }
        // An absence is a complaint in `kill: x: no process found`, and not in `Success: no issues in x`.
        let has_absence = (text.contains(": ") || text.starts_with("no ")) && negates(text);
        let term = |rest: &str| {
            COMPLAINTS
                .starts(rest)
                .or_else(|| ABSENCES.starts(rest).filter(|_| has_absence))
        };
        let listed = words(text).filter_map(|(at, _)| Some(at..at + term(&text[at..])?));
        let is_untyped = |term: Range<usize>| !words(&text[term]).all(|(_, word)| is_typed(word));
        if failures(text).chain(listed).any(is_untyped) {
            for (at, word) in words(text).filter(|(_, word)| is_typed(word)) {
                line_authors.paint(
                    at..at + word.len(),
                    Author::agent(Reason::InCommand, self.step),
                );
            }
        }
    }
}
