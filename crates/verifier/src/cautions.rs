//! What a reviewer should know about a line although it is real.

use crate::matching::Occurrence;
use crate::text::{Folded, Letters, Probes, find_all, head, holds, letters_of};
use crate::typing::{Target, Version, file_name, is_code, is_test, stem};
use crate::{Cause, Caution, Field, Hold, Verifier};

impl Verifier<'_> {
    pub(crate) fn cautions(
        &self,
        step: usize,
        occurrence: &Occurrence,
        probes: &Probes,
    ) -> Vec<Caution> {
        let exit_code = self.session.steps[step].exit_code.filter(|&code| code != 0);
        let cautions = [
            self.typed_first(step, occurrence, probes)
                .map(|step| Caution::Typed { step: step + 1 }),
            self.superseded(step, occurrence).map(|step| {
                Caution::Holding(Cause::new(
                    Hold::Superseded,
                    &[step],
                    format!(
                        "The same command ran again at step {} and no longer printed this line.",
                        step + 1
                    ),
                ))
            }),
            exit_code.map(|code| Caution::NonzeroExit { code }),
            self.own_check(step).map(|step| {
                Caution::Holding(Cause::new(
                    Hold::OwnCheck,
                    &[step],
                    format!(
                        "The command ran a check that the agent wrote or edited at step {}.",
                        step + 1
                    ),
                ))
            }),
        ];
        cautions.into_iter().flatten().collect()
    }

    /// The step that typed a label in the quote, or its text before any output showed it.
    fn typed_first(&self, step: usize, occurrence: &Occurrence, probes: &Probes) -> Option<usize> {
        let (output, range) = (self.output(step), occurrence.range());
        let mut marks = occurrence
            .pieces
            .iter()
            .flat_map(|piece| output.lines_of(piece))
            .flat_map(|line| self.marks(step, line));
        let label = marks.find(|mark| {
            mark.author.typed_at.is_some() && mark.author.reason != crate::Reason::InCommand
        });
        label.and_then(|mark| mark.author.typed_at).or_else(|| {
            let text = &output.text[range];
            let typed = |command: &Folded| {
                holds(&command.text, text) || Letters::new(&command.text).holds(&letters_of(text))
            };
            let typed_at = (0..=step).find(|&earlier| {
                self.may_hold(earlier, Field::Command, probes) && typed(self.command(earlier))
            })?;
            let showed = |earlier| {
                self.may_hold(earlier, Field::Output, probes)
                    && holds(&self.output(earlier).text, text)
            };
            (!(0..typed_at).any(showed)).then_some(typed_at)
        })
    }

    /// The last run of the same command, if it no longer printed the line.
    fn superseded(&self, step: usize, occurrence: &Occurrence) -> Option<usize> {
        let command = |step: usize| self.session.steps[step].command.trim_ascii();
        let own = command(step);
        let is_rerun = |later: &str| {
            let ends = |text: &str| (text.bytes().next(), text.bytes().last());
            ends(later) == ends(own)
                && (later == own
                    || later
                        .split_ascii_whitespace()
                        .eq(own.split_ascii_whitespace()))
        };
        let rerun = (step + 1..self.steps().end).rfind(|&later| is_rerun(command(later)))?;
        if self.ledger().action(step).polls {
            return None;
        }
        let (output, later) = (self.output(step), self.output(rerun));
        let still_printed = occurrence.pieces.iter().all(|piece| {
            let lines = &output.text[output.whole_lines(piece)];
            find_all(&later.text, lines).any(|found| later.whole_lines(&found) == found)
        });
        (!still_printed).then_some(rerun)
    }

    /// The last step that wrote or edited a script or test which this step runs or names.
    pub(crate) fn own_check(&self, step: usize) -> Option<usize> {
        let ledger = self.ledger();
        // A step that only waits for more output belongs to the command that it waits for.
        let step = (0..=step)
            .rev()
            .take(8)
            .find(|&step| !ledger.action(step).polls || ledger.action(step).runs_code)
            .unwrap_or(step);
        let action = ledger.action(step);
        let is_script = |version: &Version| {
            let writing = ledger.writing(version);
            writing.path().is_some_and(is_code) || writing.text.starts_with("#!")
        };
        let ran = action
            .ran
            .iter()
            .filter_map(|path| ledger.versions_of_module(path, step).pop());
        let named = action
            .named
            .iter()
            .filter_map(|path| ledger.versions_of_module(path, step).pop())
            .filter(is_script);
        let shown = action
            .shown
            .iter()
            .filter_map(|path| ledger.versions(path, step).pop())
            .filter(is_script);
        let inline = action.writings.iter().any(|writing| {
            writing.target == Target::Interpreter && writing.text.contains("assert")
        });
        let written = ran
            .chain(named)
            .chain(shown)
            .map(|version| version.step)
            .max();
        written
            .or(inline.then_some(step))
            .or_else(|| self.own_test_in_suite(step))
    }

    /// A run of a whole suite takes in the agent's tests without naming them.
    fn own_test_in_suite(&self, step: usize) -> Option<usize> {
        let ledger = self.ledger();
        if !ledger.action(step).runs_tests {
            return None;
        }
        let selects_files = ledger
            .action(step)
            .named
            .iter()
            .any(|path| is_test(path) && !path.contains("run"));
        let is_folder =
            |path: &&String| path.ends_with('/') || matches!(file_name(path), "tests" | "spec");
        let folders: Vec<_> = ledger
            .action(step)
            .named
            .iter()
            .filter(is_folder)
            .map(|folder| file_name(folder))
            .filter(|folder| *folder != ".")
            .take(8)
            .collect();
        let mut removed = Vec::new();
        (0..=step).rev().take(1000).find(|&earlier| {
            removed.extend(
                ledger
                    .action(earlier)
                    .removed
                    .iter()
                    .take(16)
                    .map(String::as_str),
            );
            let is_run = |path: &str| {
                let name = file_name(path);
                let in_scope = !selects_files
                    && (folders.is_empty() || folders.iter().any(|folder| path.contains(folder)));
                let is_listed =
                    || head(&self.session.steps[step].full_output, 1 << 16).contains(name);
                is_test(path)
                    && !removed.contains(&name)
                    && (in_scope || stem(name) == "conftest" || is_listed())
            };
            let holds_test = |writing: &crate::typing::Writing| {
                writing.path().is_some_and(|path| {
                    is_run(path) || (path.ends_with(".rs") && writing.text.contains("#[test]"))
                })
            };
            ledger.action(earlier).writings.iter().any(holds_test)
        })
    }
}
