//! What changed, and was it checked? The verifier's account of a session, small enough to take in.

use super::Pointer;
use super::touched::{self, Touched, file_name};
use groundsheet_verifier::{
    Check, CheckResult, FileChange, How, Role, Session, Span, Verifier, clip,
};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use strum::IntoStaticStr;

/// As many as can be told apart in the narrowest pane. A longer session has several steps in each.
const MOST_CELLS: usize = 48;
const COMMAND_BYTES: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SessionMap {
    /// At most one for each step, in order.
    pub changes: Vec<Beat>,
    /// The same.
    pub checks: Vec<Beat>,
    pub files: Vec<Touched>,
    /// Only of a session that changed no file.
    pub tools: Vec<Touched>,
    /// That the last change of source was never checked.
    pub unchecked: Option<Pointer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beat {
    pub step: usize,
    pub kind: BeatKind,
    /// Such as `edited tax.py` or `2 failed, 9 passed`.
    pub words: String,
    /// The file's path, or the command.
    pub detail: String,
    /// The runner's summary.
    pub span: Option<Span>,
}

/// Changes come in the order of how much they matter.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum BeatKind {
    /// Of a test that was there before, its settings or its data.
    TestChange,
    Change,
    /// Of the agent's own scripts, or of notes and leftovers.
    Scratch,
    Failed,
    Passed,
    /// A check that the agent wrote or edited.
    PassedOwn,
    Ran,
}

impl BeatKind {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Some steps in a row, with their weightiest change and their last check.
pub struct Cell<'a> {
    pub steps: RangeInclusive<usize>,
    pub change: Option<&'a Beat>,
    pub check: Option<&'a Beat>,
}

impl SessionMap {
    pub(super) fn of(session: &Session, verifier: &Verifier<'_>) -> Self {
        let (changes, checks) = (verifier.changes(), verifier.checks());
        let by_step = changes.chunk_by(|a, b| a.step == b.step);
        Self {
            changes: by_step.filter_map(Beat::of_changes).collect(),
            checks: checks.iter().map(Beat::of_check).collect(),
            files: touched::files(changes),
            tools: if changes.is_empty() {
                touched::tools(session)
            } else {
                Vec::new()
            },
            unchecked: unchecked(changes, checks),
        }
    }

    pub fn cells(&self, step_count: usize) -> Vec<Cell<'_>> {
        let width = step_count.div_ceil(MOST_CELLS).max(1);
        let cell = |first: usize| {
            let steps = first..=step_count.min(first + width - 1);
            Cell {
                change: among(&self.changes, &steps)
                    .iter()
                    .min_by_key(|beat| beat.kind),
                check: among(&self.checks, &steps).last(),
                steps,
            }
        };
        (1..=step_count).step_by(width).map(cell).collect()
    }

    /// What a step changed and checked.
    pub fn beats_at(&self, step: usize) -> impl Iterator<Item = &Beat> {
        among(&self.changes, &(step..=step))
            .iter()
            .chain(among(&self.checks, &(step..=step)))
    }

    /// Goes round at the ends, and past scratch files unless nothing else changed.
    pub fn next_change(&self, from: usize, backwards: bool) -> Option<&Beat> {
        let matters = |beat: &&Beat| beat.kind != BeatKind::Scratch;
        let mut changes: Vec<&Beat> = self.changes.iter().filter(matters).collect();
        if changes.is_empty() {
            changes.extend(&self.changes);
        }
        let next = match backwards {
            true => changes
                .iter()
                .rfind(|beat| beat.step < from)
                .or(changes.last()),
            false => changes
                .iter()
                .find(|beat| beat.step > from)
                .or(changes.first()),
        };
        next.copied()
    }

    pub fn check_before(&self, step: usize) -> Option<&Beat> {
        self.checks.iter().rfind(|beat| beat.step < step)
    }
}

fn among<'a>(beats: &'a [Beat], steps: &RangeInclusive<usize>) -> &'a [Beat] {
    let later = &beats[beats.partition_point(|beat| beat.step < *steps.start())..];
    &later[..later.partition_point(|beat| beat.step <= *steps.end())]
}

fn unchecked(changes: &[FileChange], checks: &[Check]) -> Option<Pointer> {
    let is_sure = |change: &&FileChange| change.role == Role::Source && change.how != How::Unclear;
    let change = changes.iter().rfind(is_sure)?;
    let last_check = checks.iter().rfind(|check| !check.is_baseline);
    last_check
        .is_none_or(|check| check.step < change.step)
        .then(|| Pointer {
            text: format!(
                "Step {} changed {}, and nothing was run after it.",
                change.step,
                file_name(&change.path)
            ),
            step: Some(change.step),
        })
}

impl Beat {
    fn of_changes(changes: &[FileChange]) -> Option<Self> {
        let main = changes
            .iter()
            .min_by_key(|change| touched::kind(change.role))?;
        let kind = touched::kind(main.role);
        let noun = touched::noun(main.role).filter(|_| kind == BeatKind::TestChange);
        let others = changes.iter().any(|change| change.path != main.path);
        let words = [
            Some(main.how.verb()),
            noun,
            Some(file_name(&main.path)),
            others.then_some("and more"),
        ];
        Some(Self {
            step: main.step,
            kind,
            words: words.into_iter().flatten().collect::<Vec<_>>().join(" "),
            detail: main.path.clone(),
            span: None,
        })
    }

    fn of_check(check: &Check) -> Self {
        let (kind, result) = match check.result {
            CheckResult::Passed if check.is_baseline => (BeatKind::Ran, "passed"),
            CheckResult::Passed if !check.runs_tests && check.is_own() => {
                (BeatKind::PassedOwn, "ran")
            }
            CheckResult::Passed if !check.runs_tests => (BeatKind::Ran, "ran"),
            CheckResult::Passed if check.is_own() => (BeatKind::PassedOwn, "passed"),
            CheckResult::Passed => (BeatKind::Passed, "passed"),
            CheckResult::Failed => (BeatKind::Failed, "failed"),
            CheckResult::NothingRan => (BeatKind::Ran, "ran no test"),
            CheckResult::Unclear => (BeatKind::Ran, "ran"),
        };
        let counts = check.counts.unwrap_or_default();
        let result = match (check.result, counts.failed, counts.passed) {
            (CheckResult::Failed, failed @ 1.., 0) => format!("{failed} failed"),
            (CheckResult::Failed, failed @ 1.., passed) => {
                format!("{failed} failed, {passed} passed")
            }
            (CheckResult::Passed, 0, passed @ 1..) => format!("{passed} passed"),
            _ => result.to_owned(),
        };
        let subject = match (check.is_baseline, check.is_own(), check.runs_tests) {
            (true, ..) => "without the changes: ",
            (_, true, true) => "own tests: ",
            (_, true, false) => "own script ",
            (_, false, true) => "tests: ",
            (_, false, false) => "",
        };
        Self {
            step: check.step,
            kind,
            words: format!("{subject}{result}"),
            detail: clip(&check.command, COMMAND_BYTES),
            span: check.summary.clone(),
        }
    }
}
