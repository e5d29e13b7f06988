//! The quote was overtaken by what came after it, or leaves an earlier failure standing.

use super::Evidence;
use crate::meaning::failures;
use crate::text::find_all;
use crate::{Cause, CheckResult, Hold, How};

impl Evidence<'_, '_> {
    pub(super) fn superseded(&self) -> Option<Cause> {
        let (account, quoted) = (self.verifier.account(), self.step + 1);
        let cause = |step: usize, sentence| {
            Some(Cause::new(
                Hold::Superseded,
                &[step - 1, self.step],
                sentence,
            ))
        };
        // A quote of a failure grounds a pass only where the task asks for that failure.
        let quotes_failure = || {
            self.real_lines()
                .any(|line| failures(line).next().is_some())
        };
        if let Some(check) = self
            .check
            .filter(|check| check.result == CheckResult::Failed)
            && (check.runs_tests || !quotes_failure())
        {
            return cause(
                quoted,
                format!(
                    "The quote is from step {quoted}, whose output or exit code reports a failure of `{}`.",
                    check.command
                ),
            );
        }
        if let Some(change) = account.source_change_after(self.origin) {
            let what = match (&*change.path, change.how) {
                ("", How::Reverted) => "reverted or stashed changes".to_owned(),
                ("", how) => format!("{} files that it does not name", how.verb()),
                (path, how) => format!("{} {path}", how.verb()),
            };
            return cause(
                change.step,
                format!(
                    "After the quoted output of step {}, step {} {what}.",
                    self.origin + 1,
                    change.step
                ),
            );
        }
        if let Some(check) = account.open_failure_after(self.step) {
            return cause(
                check.step,
                format!(
                    "After the quoted output of step {quoted}, `{}` failed at step {} and did not pass again.",
                    check.command, check.step
                ),
            );
        }
        if let Some(rerun) = account
            .last_rerun(self.step)
            .filter(|&rerun| !self.is_repeated_at(rerun))
        {
            return cause(
                rerun + 1,
                format!(
                    "The same command ran again at step {} and no longer printed this line.",
                    rerun + 1
                ),
            );
        }
        let check = account
            .open_test_failure()
            .filter(|check| check.step < quoted && !self.verifier.task().is_lookup)?;
        cause(
            check.step,
            format!(
                "`{}` failed at step {}, and no later step is known to have run what failed.",
                check.command, check.step
            ),
        )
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
