//! The quote was overtaken by what came after it, or leaves an earlier failure standing.

use super::Evidence;
use crate::meaning::failures;
use crate::text::find_all;
use crate::{Cause, CheckResult, FileChange, Hold, How};

/// The index of the step that tells against the quote, and a sentence.
type Objection = Option<(usize, String)>;

impl Evidence<'_, '_> {
    pub(super) fn superseded(&self) -> Option<Cause> {
        let (step, sentence) = (self.own_run_failed())
            .or_else(|| self.work_changed())
            .or_else(|| self.later_failure())
            .or_else(|| self.earlier_failure())?;
        Some(Cause::new(Hold::Superseded, &[step, self.step], sentence))
    }

    fn own_run_failed(&self) -> Objection {
        let (check, quoted) = (self.check?, self.step + 1);
        // A quote of a failure grounds a pass only where the task asks for that failure.
        let quotes_failure = || {
            self.real_lines()
                .any(|line| failures(line).next().is_some())
        };
        let is_excused =
            || !check.runs_tests && (self.verifier.task().is_lookup || quotes_failure());
        let exit_code = self.verifier.session.steps[self.step]
            .exit_code
            .filter(|&code| code > 0);
        let sentence = match (check.result, exit_code) {
            _ if check.is_baseline => {
                format!("Step {quoted} ran while the agent's changes were stashed.")
            }
            (CheckResult::Failed, _) if !is_excused() => {
                format!(
                    "The quote is from step {quoted}, whose output or exit code reports a failure of `{}`.",
                    check.command
                )
            }
            (CheckResult::Unclear, Some(code)) if !is_excused() => {
                format!("The quote is from step {quoted}, which exited with code {code}.")
            }
            _ => return None,
        };
        Some((self.step, sentence))
    }

    fn work_changed(&self) -> Objection {
        let account = self.verifier.account();
        // What a chore says of its own change does not come before that change.
        let is_later = |change: &&FileChange| self.check.is_some() || change.step > self.origin + 1;
        let (step, what) = match account.source_change_after(self.origin).filter(is_later) {
            Some(change) => (
                change.step - 1,
                match (&*change.path, change.how) {
                    ("", How::Reverted) => "reverted or stashed changes".to_owned(),
                    ("", how) => format!("{} files that it does not name", how.verb()),
                    (path, how) => format!("{} {path}", how.verb()),
                },
            ),
            // Tests speak of the code, whatever becomes of the services that they used.
            None if self.check.is_some_and(|check| check.runs_tests) => return None,
            None => {
                let (step, command) = account.undoing_after(self.step)?;
                (*step, format!("ran `{command}`"))
            }
        };
        Some((
            step,
            format!(
                "After the quoted output of step {}, step {} {what}.",
                self.origin + 1,
                step + 1
            ),
        ))
    }

    fn later_failure(&self) -> Objection {
        let (account, quoted) = (self.verifier.account(), self.step + 1);
        if let Some(check) = account.open_failure_after(self.step) {
            let (command, step) = (&check.command, check.step);
            let sentence = format!(
                "After the quoted output of step {quoted}, `{command}` failed at step {step} and did not pass again."
            );
            return Some((step - 1, sentence));
        }
        let rerun = account
            .last_rerun(self.step)
            .filter(|&rerun| !self.is_repeated_at(rerun))?;
        Some((
            rerun,
            format!(
                "The same command ran again at step {} and no longer printed this line.",
                rerun + 1
            ),
        ))
    }

    fn earlier_failure(&self) -> Objection {
        let check = self.verifier.account().open_test_failure()?;
        let (command, step) = (&check.command, check.step);
        let task = self.verifier.task();
        let is_named = |name: &String| {
            (name.contains("test") || task.is_about_one_test()) && task.asks_to(name)
        };
        let ran_what_is_asked = self
            .check
            .is_some_and(|check| check.selectors().iter().any(is_named));
        (step <= self.step && !task.is_lookup && !ran_what_is_asked)
            .then(|| (step - 1, format!("`{command}` failed at step {step}, and no later step is known to have run what failed.")))
    }

    /// Tests that pass again need not take the same time.
    fn is_repeated_at(&self, rerun: usize) -> bool {
        let later = self.verifier.output(rerun);
        let pair = self.check.zip(self.verifier.account().check_at(rerun));
        let passes_again = pair.is_some_and(|(first, again)| {
            again.runs_tests && again.result == CheckResult::Passed && again.counts == first.counts
        });
        passes_again
            || self.pieces.iter().all(|piece| {
                let lines = &self.output.text[self.output.whole_lines(piece)];
                find_all(&later.text, lines).any(|found| later.whole_lines(&found) == found)
            })
    }
}
