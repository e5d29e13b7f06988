//! Typed text that comes back: printed by the agent's statements, or read from the agent's files.
//!
//! The surer the path from the typing to this step, the less the line has to prove. Text printed
//! in the step itself is traced wherever it lands; text from a script that the step does not name
//! must start its line.

use super::fit::Reach;
use super::line_authors::LineAuthors;
use super::phrase_matcher::PhraseMatcher;
use super::{Author, Screen};
use crate::Reason;
use crate::typing::{Target, Version, Writing, file_name, is_code};

/// Of a step's own writings, this many are asked about every line. The index finds the others.
const MOST_OWN: usize = 128;
/// A terminal may show what a command printed this many steps late.
const LONGEST_LAG: usize = 4;

impl Screen<'_> {
    pub(super) fn paint_typed(&self, line_authors: &mut LineAuthors, line: usize) {
        let body = self.output.body(line).start - line_authors.range().start;
        let own_count = self.ledger.action(self.step).writings.len();
        let own = (0..own_count.min(MOST_OWN)).map(|writing| (self.step, writing));
        let in_files = self
            .view
            .shown
            .iter()
            .chain(&self.view.named)
            .map(|version| (version.step, version.writing));
        let mut asked: Vec<_> = own.chain(in_files).collect();
        if !line_authors.is_full() {
            let earlier = self.ledger.writings_like(
                &line_authors.text[body..],
                self.step + usize::from(own_count > MOST_OWN),
            );
            let unasked: Vec<_> = earlier
                .into_iter()
                .filter(|writing| !asked.contains(writing))
                .collect();
            asked.extend(unasked);
        }
        for (step, index) in asked {
            if line_authors.is_full() {
                break;
            }
            self.paint_writing(
                &mut PhraseMatcher {
                    line_authors,
                    body,
                    screen: self,
                },
                step,
                index,
            );
        }
    }

    fn paint_writing(&self, phrase_matcher: &mut PhraseMatcher, step: usize, index: usize) {
        let writing = &self.ledger.action(step).writings[index];
        let by = |reason| Author::agent(reason, step);
        let is_own = step == self.step;
        let action = self.ledger.action(self.step);
        let lingering = || match () {
            () if is_own => Some(Reach::Direct),
            () if writing.lasts || self.view.is_terminal => Some(self.indirect_reach(step)),
            () => None,
        };
        match &writing.target {
            Target::Result if is_own => phrase_matcher.read_back(writing, by(Reason::InCommand)),
            Target::Passed if is_own && self.view.runs_own_code => phrase_matcher.phrases(
                || writing.lines(),
                Some(Reach::Direct),
                by(Reason::SelfPrinted),
            ),
            Target::Result | Target::Passed | Target::Given => {}
            Target::Screen => {
                phrase_matcher.phrases(|| writing.lines(), lingering(), by(Reason::SelfPrinted))
            }
            Target::Argument => {
                phrase_matcher.phrases(|| writing.printed(), lingering(), by(Reason::SelfPrinted))
            }
            Target::Interpreter => {
                let written = self.view.shown.iter().any(|version| version.step == step);
                let (reach, reason) = if written {
                    (Some(Reach::Direct), Reason::ReadBack)
                } else {
                    (lingering(), Reason::SelfPrinted)
                };
                phrase_matcher.phrases(|| writing.printed(), reach, by(reason));
                phrase_matcher.phrases(
                    || writing.offered(),
                    reach.map(|_| Reach::Remote),
                    by(reason),
                );
                // A traceback lists the program.
                phrase_matcher.phrases(
                    || writing.lines(),
                    is_own.then_some(Reach::Remote),
                    by(Reason::InCommand),
                );
            }
            Target::File(_) if is_own && action.replays => {
                phrase_matcher.read_back(writing, by(Reason::InCommand))
            }
            Target::File(path) => self.paint_file(phrase_matcher, writing, path, (step, index)),
        }
    }

    fn paint_file(
        &self,
        phrase_matcher: &mut PhraseMatcher,
        writing: &Writing,
        path: &str,
        (step, index): (usize, usize),
    ) {
        let action = self.ledger.action(self.step);
        let among = |versions: &[Version]| {
            versions
                .iter()
                .any(|version| (version.step, version.writing) == (step, index))
        };
        let (shown, named) = (among(&self.view.shown), among(&self.view.named));
        let printed = Author::agent(Reason::SelfPrinted, step);
        let read = Author::agent(Reason::ReadBack, step);

        phrase_matcher.phrases(
            || writing.printed(),
            Some(if named || shown {
                Reach::Direct
            } else {
                self.indirect_reach(step)
            }),
            printed,
        );
        phrase_matcher.phrases(
            || writing.offered(),
            (named || self.indirect_reach(step) == Reach::Possible).then_some(Reach::Remote),
            printed,
        );
        if shown || (named && !is_code(path) && !action.runs_code) {
            phrase_matcher.read_back(writing, read);
        } else if action.browses || (named && !is_code(path)) {
            phrase_matcher.phrases(
                || writing.lines(),
                Some(if self.mentions(path) {
                    Reach::Direct
                } else {
                    Reach::Possible
                }),
                read,
            );
        } else if named
            || self.mentions(path)
            || (self.view.is_terminal && (step == self.step || action.polls))
        {
            phrase_matcher.phrases(|| writing.lines(), Some(Reach::Remote), read);
        }
    }

    /// How text that was typed at an earlier step, or in a script, could reach this step.
    fn indirect_reach(&self, typed_at: usize) -> Reach {
        let action = self.ledger.action(self.step);
        let lags = action.polls && self.step - typed_at <= LONGEST_LAG;
        if action.runs_code || action.browses || lags || !action.shown.is_empty() {
            Reach::Possible
        } else {
            Reach::Remote
        }
    }

    fn mentions(&self, path: &str) -> bool {
        let mut known = self.view.mentions.borrow_mut();
        let name = file_name(path);
        if let Some(&mentioned) = known.get(name) {
            return mentioned;
        }
        let mentioned = name.len() > 2 && self.output.text.contains(&crate::fold(name));
        known.insert(name.to_owned(), mentioned);
        mentioned
    }

    /// Whether the line starts with a label that this step printed, as in `echo "Exit code: $?"`.
    pub(super) fn printed_label(&self, line_authors: &LineAuthors) -> bool {
        let writings = self.ledger.action(self.step).writings.iter().take(MOST_OWN);
        let mut printed = writings.map(|writing| {
            if writing.target == Target::Screen {
                writing.lines()
            } else {
                writing.printed()
            }
        });
        printed.any(|phrases| {
            phrases
                .found_in(&line_authors.letters)
                .first()
                .is_some_and(|(_, letters)| letters.start == 0)
        })
    }
}
