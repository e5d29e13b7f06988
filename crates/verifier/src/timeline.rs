//! A session's edits and test runs, and the output that the environment did not write.

use crate::meaning::test_result;
use crate::typing::is_test;
use crate::{Authored, Field, Moment, MomentKind, Verifier};
use std::collections::HashSet;

/// A runner's summary is looked for in this many of the last lines.
const SUMMARY_LINES: usize = 200;

impl Verifier<'_> {
    /// The stretches of a step's output that the agent or the harness wrote, in order. Steps count from 1.
    pub fn authored(&self, step: usize) -> Vec<Authored> {
        let Some(step) = step
            .checked_sub(1)
            .filter(|step| self.steps().contains(step))
        else {
            return Vec::new();
        };
        let output = self.output(step);
        let marks: Vec<_> = (0..output.lines.len())
            .flat_map(|line| self.marks(step, line))
            .collect();
        let ranges: Vec<_> = marks.iter().map(|mark| mark.range.clone()).collect();
        let mut end = 0;
        let authored = marks
            .iter()
            .zip(output.raw_ranges(&ranges))
            .map(|(mark, bytes)| {
                // One original character may fold to several, which two marks can share.
                let bytes = bytes.start.max(end)..bytes.end.max(end);
                end = bytes.end;
                Authored {
                    bytes,
                    reason: mark.author.reason,
                    typed_at: mark.author.typed_at.map(|step| step + 1),
                }
            });
        authored
            .filter(|authored| !authored.bytes.is_empty())
            .collect()
    }

    /// Every edit and test run, in order.
    pub fn timeline(&self) -> Vec<Moment> {
        let moments = self.steps().flat_map(|step| {
            let action = self.ledger().action(step);
            let mut seen = HashSet::new();
            let paths = action
                .writings
                .iter()
                .filter_map(|writing| writing.path())
                .filter(move |path| !path.is_empty() && seen.insert(*path));
            let edits = paths.map(|path| MomentKind::Edit {
                path: path.replace(char::is_control, "…"),
                is_test: is_test(path),
            });
            edits
                .chain(action.runs_tests.then(|| self.test_run(step)))
                .map(move |kind| Moment {
                    step: step + 1,
                    kind,
                })
        });
        moments.collect()
    }

    fn test_run(&self, step: usize) -> MomentKind {
        let output = self.output(step);
        let last_lines = (0..output.lines.len()).rev().take(SUMMARY_LINES);
        let results = last_lines.filter_map(|line| Some((line, test_result(output.line(line))?)));
        let summaries: Vec<_> = results
            .filter(|&(line, _)| self.is_real_line(step, line))
            .collect();
        // Cargo and Go sum up each package, and an empty one says nothing against the others.
        let failed = summaries.iter().find(|&&(line, passed)| {
            !passed
                && !output.line(line).starts_with("test result: ok")
                && !output.line(line).starts_with("ok ")
        });
        let summary = failed
            .or(summaries.iter().find(|(_, passed)| *passed))
            .or(summaries.first());
        let crashed = self.session.steps[step]
            .exit_code
            .is_some_and(|code| code != 0)
            || output.text.contains("traceback (most recent call last)");
        MomentKind::TestRun {
            passed: summary
                .map(|&(_, passed)| passed)
                .or(crashed.then_some(false)),
            summary: summary
                .map(|&(line, _)| self.span(step, Field::Output, &output.lines[line].folded)),
            own: self.own_check(step).is_some(),
        }
    }
}
