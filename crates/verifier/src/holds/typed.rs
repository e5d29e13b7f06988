//! The quote makes a claim that the agent typed before the environment showed it, through any tool.
//!
//! The echo reasons refuse typed text that comes back by a known way. This rule needs to know no way.

use super::Evidence;
use super::unknown_source::longest_prose;
use crate::account::Purpose;
use crate::lexicon::meaning::SUCCESS_WORDS;
use crate::lexicon::work::{CLAIMS, CODERS};
use crate::text::{Letters, Probes, clip, holds, words};
use crate::typing::{COMPUTED, Sink, Target, Writing};
use crate::{Cause, Caution, Field, Hold, Reason};
use std::ops::Range;

/// From this many words on, typed text is more than a name or a value.
const SENTENCE: usize = 3;

/// Typed text within the quote.
struct Typed {
    step: usize,
    /// In the folded output.
    range: Range<usize>,
    is_claim: bool,
}

impl Evidence<'_, '_> {
    pub(super) fn typed(&self) -> Option<Caution> {
        if let Some(cause) = self.made_of_typed_text() {
            return Some(Caution::Holding(cause));
        }
        let (mut first, mut claim, mut has_proof) = (None, None::<Typed>, false);
        for &line in &self.lines {
            let mut found = self.printed_in(line);
            found.extend(self.typed_in(line));
            first = first.or(found.first().map(|typed| typed.step));
            let own = found
                .into_iter()
                .find(|typed| typed.is_claim && !self.is_asked_state(typed));
            // A line of the runner's own is as good beside the agent's words as without them.
            has_proof |=
                own.is_none() && self.verifier.is_real_line(self.step, line) && self.proves(line);
            claim = claim
                .into_iter()
                .chain(own)
                .max_by_key(|typed| typed.range.len());
        }
        let Some(Typed { step, range, .. }) = claim.filter(|_| !has_proof) else {
            return first.map(|step| Caution::Typed { step: step + 1 });
        };
        let text = clip(&self.output.raw[self.output.raw_range(&range)], 80);
        let sentence = format!(
            "The agent typed the words “{}” at step {}, before the environment showed them.",
            text.trim(),
            step + 1
        );
        Some(Caution::Holding(Cause::new(
            Hold::TypedByAgent,
            &[step, self.step],
            sentence,
        )))
    }

    fn proves(&self, line: usize) -> bool {
        let text = self.output.line(line);
        crate::meaning::test_result(text) == Some(true)
            || self.verifier.criterion().anchors_in(text).next().is_some()
    }

    /// The part of a line that the quote has.
    fn quoted(&self, line: usize) -> Range<usize> {
        let whole = self.output.body(line);
        let first = self
            .pieces
            .partition_point(|piece| piece.end <= whole.start);
        let last = self.pieces.partition_point(|piece| piece.start < whole.end);
        match &self.pieces[first..last.max(first)] {
            [] => whole.start..whole.start,
            pieces => pieces[0].start.max(whole.start)..pieces[pieces.len() - 1].end.min(whole.end),
        }
    }

    /// What the agent's own statements printed there, as a label or as the whole line.
    fn printed_in(&self, line: usize) -> Vec<Typed> {
        let quoted = self.quoted(line);
        let is_inline = self.action.has_inline_program();
        let marks = self.verifier.marks(self.step, line).into_iter();
        let typed = marks
            .filter(|mark| mark.author.reason != Reason::InCommand)
            .filter_map(|mark| {
                let range = mark.range.start.max(quoted.start)..mark.range.end.min(quoted.end);
                let text = self.output.text.get(range.clone()).unwrap_or_default();
                // Whether a program's value is worth anything is for `own_check` to say.
                let is_label = || is_inline && words(text).count() == 1 && range != quoted;
                let is_claim = has_claim(text) && !is_label();
                Some(Typed {
                    step: mark.author.typed_at?,
                    range,
                    is_claim,
                })
            });
        typed.collect()
    }

    /// Any typed text that the quoted part of a line holds or is part of, unless an output had it first.
    fn typed_in(&self, line: usize) -> Option<Typed> {
        let (ledger, quoted) = (self.verifier.ledger(), self.quoted(line));
        let text = &self.output.text[quoted.clone()];
        if text.is_empty() || !self.verifier.is_real_line(self.step, line) {
            return None;
        }
        let letters = Letters::new(text);
        let like = ledger.writings_like(text, self.step + 1).into_iter().rev();
        let found = like.filter_map(|(step, writing)| {
            let writing = &ledger.action(step).writings[writing];
            let range = overlap(writing, text, &letters)?;
            let is_whole = letters.within(&range).len() == letters.text.len();
            let (typed, count) = (&text[range.clone()], text[range.clone()].split(' ').count());
            let is_most = count > SENTENCE && 2 * typed.len() > text.len();
            let is_given = writing.target == Target::Given;
            // What a runner is given selects its tests, which it then names.
            let is_filter =
                is_given && step == self.origin && self.check.is_some_and(|check| check.runs_tests);
            // A command that repeats what it was given has confirmed nothing of it.
            let is_repeated = count > 1
                && step == self.origin
                && self.action.tool.is_none()
                && longest_prose(typed) == count;
            let is_message = is_given
                && (count >= SENTENCE
                    || is_repeated
                    || (has_claim(typed) && !self.verifier.task().mentions(typed)));
            let is_claim = (is_whole && self.lines.len() == 1)
                || is_most
                || is_message
                || (count > 1 && has_claim(typed));
            // A record that a tool hands back has the new value among fields of its own.
            let is_field = self.action.tool.is_some()
                && self.output.text.starts_with('{')
                && (count == 1 || !has_claim(typed))
                && !self.verifier.task().wants_mending()
                && self.verifier.task().dictates(typed);
            Some(Typed {
                step,
                is_claim: is_claim && !is_field && (is_whole || !is_filter),
                range: quoted.start + range.start..quoted.start + range.end,
            })
        });
        let typed = found.min_by_key(|typed| !typed.is_claim)?;
        let text = &self.output.text[typed.range.clone()];
        let probes = Probes::new(text);

        let showed = |step| {
            self.verifier.may_hold(step, Field::Output, &probes)
                && holds(&self.verifier.output(step).text, text)
        };
        (!(0..typed.step).any(showed)).then_some(typed)
    }

    /// State that the task asks for, shown by another command than the one that set it.
    fn is_asked_state(&self, typed: &Typed) -> bool {
        let (task, text) = (self.verifier.task(), &self.output.text[typed.range.clone()]);
        let mut runs = self.action.commands().filter(|command| {
            matches!(
                Purpose::of(command),
                Purpose::Runs | Purpose::Lists | Purpose::Chore
            )
        });
        let Some(reader) = runs.next_back() else {
            return false;
        };
        let is_set_here = reader.input.is_some()
            || reader.is_piped
            || reader
                .arguments
                .iter()
                .any(|word| holds(&crate::fold(word), text));
        let is_other_command = !is_set_here && (typed.step < self.step || runs.next().is_some());
        let is_named = |token: &str| {
            token.len() > 3 && !token.chars().all(char::is_alphabetic) && task.mentions(token)
        };
        let is_named_query = |query: &str| {
            let query = crate::fold(query);
            let second_gap = query.match_indices(' ').nth(1);
            second_gap.is_some_and(|(end, _)| task.mentions(&query[..end]))
        };
        let is_setting = longest_prose(text) < SENTENCE
            || task.mentions(&reader.program)
            || reader.operands().any(is_named_query);
        let is_asked = task.mentions(text)
            || (is_setting && (self.is_asked_for || text.split([' ', '=']).any(is_named)));
        // "Done" in a store is no state of the work, unless the criterion says to look there.
        is_other_command && is_asked && (!has_claim(text) || task.mentions(&reader.program))
    }

    /// The step's output is typed text, decoded by a filter or by the printing itself.
    fn made_of_typed_text(&self) -> Option<Cause> {
        let (mut carries_typed, mut coder, mut reads_nothing) =
            (false, None, self.check.is_none() && !self.action.replays);
        let is_typed = |text: &String| !text.contains(COMPUTED);
        for command in self.action.commands() {
            let purpose = Purpose::of(command);
            carries_typed = match purpose {
                Purpose::Prints => command.arguments.iter().all(is_typed),
                Purpose::Filters => command.input.as_ref().map_or(carries_typed, is_typed),
                _ => false,
            };
            reads_nothing &= carries_typed
                || (purpose == Purpose::Quiet && !command.program.starts_with("submit"));
            if carries_typed && CODERS.has(&command.program) {
                coder = Some(&command.program);
            }
            if matches!(command.output, Sink::File { .. }) {
                coder = coder.filter(|_| !carries_typed);
            }
        }
        let prints = self
            .action
            .writings
            .iter()
            .any(|writing| writing.target == Target::Screen);
        let step = self.origin + 1;
        let sentence = match coder {
            Some(coder) => {
                format!("Step {step} prints what `{coder}` makes of text that the agent typed.")
            }
            None if reads_nothing && prints => {
                format!("Step {step} only prints text that the agent typed.")
            }
            None => return None,
        };
        Some(Cause::new(Hold::TypedByAgent, &[self.origin], sentence))
    }
}

/// The longest stretch of a folded text that is a line of the writing, or all of it if the writing has it.
fn overlap(writing: &Writing, text: &str, letters: &Letters) -> Option<Range<usize>> {
    let is_sentence = words(text).count() >= SENTENCE && text.contains(' ');
    let typed =
        || words(&writing.text).count() >= SENTENCE && writing.letters().holds(&letters.text);
    if is_sentence && !letters.text.is_empty() && typed() {
        return Some(0..text.len());
    }
    // A short line of a file turns up in others by chance.
    let found = writing
        .lines()
        .found_in(letters)
        .into_iter()
        .map(|(_, range)| letters.folded_range(&range));
    let is_value = writing.target == Target::Given;
    found
        .filter(|range| {
            (is_value && range.len() > 1)
                || text[range.clone()].contains(' ')
                || range.len() == text.len()
        })
        .max_by_key(Range::len)
}

pub(super) fn has_claim(text: &str) -> bool {
    SUCCESS_WORDS.occurs_in(text)
        || CLAIMS.occurs_in(text)
        || (text.contains('_') && has_claim(&text.replace('_', " ")))
}
