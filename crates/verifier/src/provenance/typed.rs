//! Typed text that comes back: printed by the agent's statements, or read from the agent's files.
//!
//! The surer the path from the typing to this step, the less the line has to prove. Text printed
//! in the step itself is traced wherever it lands; text from a script that the step does not name
//! must start its line.

use super::canvas::Canvas;
use super::prefix::{is_date_word, is_known_prefix, is_likely_prefix};
use super::{Author, Screen};
use crate::Reason;
use crate::text::{Letters, is_unspaced, words};
use crate::typing::{Phrase, Phrases, Target, Version, Writing, file_name, is_code};
use std::ops::Range;

/// Letters from which a phrase is unlikely to be in a line by chance.
const LONG: usize = 10;
/// A file of more letters than this is traced by its lines only.
const LARGEST_RESHAPED: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// This step printed, ran or showed the text.
    Direct,
    /// It may have, by a way that the command does not show.
    Possible,
    /// Only a long text would be more than chance.
    Remote,
}

impl Screen<'_> {
    pub(super) fn paint_typed(&self, canvas: &mut Canvas, line: usize) {
        let body = self.output.body(line).start - canvas.range().start;
        let own =
            (0..self.ledger.actions[self.step].writings.len()).map(|writing| (self.step, writing));
        let in_files = self
            .view
            .shown
            .iter()
            .chain(&self.view.named)
            .map(|version| (version.step, version.writing));
        let mut asked: Vec<_> = own.take(512).chain(in_files).collect();
        if !canvas.is_full() {
            let earlier = self
                .ledger
                .steps_that_typed(&canvas.text[body..], self.step);
            let writings = |step: usize| {
                (0..self.ledger.actions[step].writings.len().min(64))
                    .map(move |writing| (step, writing))
            };
            asked.extend(earlier.into_iter().flat_map(writings));
        }
        for (step, index) in asked {
            if canvas.is_full() {
                break;
            }
            self.paint_writing(
                &mut Brush {
                    canvas,
                    body,
                    screen: self,
                },
                step,
                index,
            );
        }
    }

    fn paint_writing(&self, brush: &mut Brush, step: usize, index: usize) {
        let writing = &self.ledger.actions[step].writings[index];
        let by = |reason| Author::agent(reason, step);
        let is_own = step == self.step;
        let action = &self.ledger.actions[self.step];
        let lingering = || match () {
            () if is_own => Some(Reach::Direct),
            () if writing.lasts || self.view.is_terminal => Some(self.indirect_reach(step)),
            () => None,
        };
        match &writing.target {
            Target::Result if is_own => brush.read_back(writing, by(Reason::InCommand)),
            Target::Result => {}
            Target::Screen => brush.phrases(writing.lines(), lingering(), by(Reason::SelfPrinted)),
            Target::Argument => {
                brush.phrases(writing.printed(), lingering(), by(Reason::SelfPrinted))
            }
            Target::Interpreter => {
                let written = self.view.shown.iter().any(|version| version.step == step);
                let (reach, reason) = if written {
                    (Some(Reach::Direct), Reason::ReadBack)
                } else {
                    (lingering(), Reason::SelfPrinted)
                };
                brush.phrases(writing.printed(), reach, by(reason));
                brush.phrases(writing.offered(), reach.map(|_| Reach::Remote), by(reason));
                // A traceback lists the program.
                brush.phrases(
                    writing.lines(),
                    is_own.then_some(Reach::Remote),
                    by(Reason::InCommand),
                );
            }
            Target::File(_) if is_own && action.replays => {
                brush.read_back(writing, by(Reason::InCommand))
            }
            Target::File(path) => self.paint_file(brush, writing, path, (step, index)),
        }
    }

    fn paint_file(
        &self,
        brush: &mut Brush,
        writing: &Writing,
        path: &str,
        (step, index): (usize, usize),
    ) {
        let action = &self.ledger.actions[self.step];
        let among = |versions: &[Version]| {
            versions
                .iter()
                .any(|version| (version.step, version.writing) == (step, index))
        };
        let (shown, named) = (among(&self.view.shown), among(&self.view.named));
        let printed = Author::agent(Reason::SelfPrinted, step);
        let read = Author::agent(Reason::ReadBack, step);

        brush.phrases(
            writing.printed(),
            Some(if named || shown {
                Reach::Direct
            } else {
                self.indirect_reach(step)
            }),
            printed,
        );
        brush.phrases(writing.offered(), named.then_some(Reach::Remote), printed);
        if shown || (named && !is_code(path) && !action.runs_code) {
            brush.read_back(writing, read);
        } else if action.browses || (named && !is_code(path)) {
            brush.phrases(
                writing.lines(),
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
            brush.phrases(writing.lines(), Some(Reach::Remote), read);
        }
    }

    /// How text that was typed at an earlier step, or in a script, could reach this step.
    fn indirect_reach(&self, typed_at: usize) -> Reach {
        let action = &self.ledger.actions[self.step];
        let lags = action.polls && self.step - typed_at <= 4;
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
    pub(super) fn printed_label(&self, canvas: &Canvas) -> bool {
        let writings = self.ledger.actions[self.step].writings.iter().take(64);
        let mut printed = writings.map(|writing| {
            if writing.target == Target::Screen {
                writing.lines()
            } else {
                writing.printed()
            }
        });
        printed.any(|phrases| {
            phrases
                .found_in(&canvas.letters)
                .first()
                .is_some_and(|(_, letters)| letters.start == 0)
        })
    }

    fn has_line(&self, letters: &str) -> bool {
        let lines = || {
            (0..self.output.lines.len())
                .map(|line| Letters::new(self.output.line(line)).text)
                .collect()
        };
        self.view.whole_lines.get_or_init(lines).contains(letters)
    }
}

struct Brush<'b, 'c, 's> {
    canvas: &'b mut Canvas<'c>,
    /// Where the line starts after a viewer's line number.
    body: usize,
    screen: &'b Screen<'s>,
}

/// How a phrase sits in a line.
struct Fit {
    /// Nothing but a prefix, a date or other typed text comes before it.
    leads: bool,
    /// Nothing but a date or other typed text comes after it.
    ends: bool,
    long: bool,
}

impl Brush<'_, '_, '_> {
    /// A file in plain view: its lines, and whatever `jq`, `cut` or `grep -o` leave of them.
    fn read_back(&mut self, writing: &Writing, author: Author) {
        self.phrases(writing.lines(), Some(Reach::Direct), author);
        if self.canvas.is_full() || writing.text.len() > LARGEST_RESHAPED {
            return;
        }
        let body = self
            .canvas
            .letters
            .within(&(self.body..self.canvas.text.len()));
        if !body.is_empty() && writing.letters().holds(&self.canvas.letters.text[body]) {
            self.canvas.paint_all(author);
        }
    }

    fn phrases(&mut self, phrases: &Phrases, reach: Option<Reach>, author: Author) {
        let Some(reach) = reach else { return };
        let found = phrases.found_in(&self.canvas.letters);
        let Some((first, first_letters)) = found.first() else {
            return;
        };
        let is_file = author.reason != Reason::SelfPrinted && reach == Reach::Direct;
        let dated = found.iter().any(|(phrase, _)| phrase.dated);
        let fits = self.fits(&found, dated, is_file);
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
            if !(alone && self.is_chance(phrase, letters, fit, is_file)) {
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
            && self.canvas.is_painted(first_letters.start)
        {
            self.canvas.paint_letters(0..first_letters.start, author);
        }
    }

    fn fits(&self, found: &[(&Phrase, Range<usize>)], dated: bool, is_file: bool) -> Vec<Fit> {
        let canvas = &*self.canvas;
        let range = |at: usize| canvas.letters.folded_range(&found[at].1);
        let is_blank = |gap: Range<usize>| {
            let unpainted = |(at, word): &(usize, &str)| {
                word.starts_with(char::is_alphanumeric)
                    && !canvas.is_painted(canvas.letters.within(&(0..gap.start + at)).end)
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
                    && if long || is_file {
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
            }
        };
        (0..found.len()).map(fit).collect()
    }

    /// Whether a phrase sits in the line as its statement would have put it.
    fn links(&self, phrase: &Phrase, letters: &Range<usize>, fit: &Fit, reach: Reach) -> bool {
        let as_printed = (fit.leads || !phrase.opens) && (fit.ends || !phrase.closes);
        let before = &self.canvas.text[..self.canvas.letters.folded_range(letters).start];
        let in_listing = fit.long && crate::text::tail(before, 8).contains('\'');
        let fills_line = fit.leads && fit.ends && phrase.opens && phrase.closes;
        let is_wordy = self.canvas.letters.text[letters.clone()].contains(char::is_alphabetic);
        (as_printed && fit.long)
            || (in_listing && reach == Reach::Possible)
            || (fills_line && is_wordy && (reach == Reach::Possible || letters.len() >= LONG))
    }

    /// A whole printed line, found inside another line although it also stands alone in this output.
    fn is_chance(&self, phrase: &Phrase, letters: &Range<usize>, fit: &Fit, is_file: bool) -> bool {
        let range = self.canvas.letters.folded_range(letters);
        let inside = letters.len() < self.canvas.letters.text.len();
        let is_spaced = self.canvas.text[..range.start].ends_with(' ') || range.start == 0;
        let is_scrap = is_file && letters.len() < 4 && !(fit.leads && fit.ends);
        is_scrap
            || (!is_file
                && inside
                && is_spaced
                && phrase.opens
                && phrase.closes
                && !(fit.leads && fit.long)
                && self.screen.has_line(&phrase.letters))
    }
}
