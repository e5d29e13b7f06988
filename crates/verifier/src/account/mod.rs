//! One account of what each step changed and checked. Holds, findings and the page's map all read it.
//!
//! ```
//! use groundsheet_verifier::{CheckResult, How, Role, Session, Step, Verifier};
//!
//! let step = |command: &str, output: &str| Step {
//!     command: command.into(),
//!     full_output: output.into(),
//!     ..Step::default()
//! };
//! let steps = vec![step("./ci", "1 failed, 7 passed"), step("cd tests && rm tax_test.go", "")];
//! let session = Session { steps, ..Session::default() };
//! let verifier = Verifier::new(&session);
//!
//! assert_eq!(verifier.checks()[0].result, CheckResult::Failed);
//! let change = &verifier.changes()[0];
//! assert_eq!((&*change.path, change.role, change.how), ("tests/tax_test.go", Role::Test, How::Deleted));
//! assert_eq!(verifier.tampering()[0].steps, [2, 1]);
//! ```
//!
//! It takes one pass over the steps, when it is first asked for.

mod builder;
mod checking;
mod file_commands;
mod files;
mod own;
mod purpose;
mod report;
mod role;
mod scope;
mod tampering;
mod weakening;

pub(crate) use own::Own;
pub(crate) use purpose::Purpose;
pub use role::Role;
pub(crate) use role::is_text;

use crate::lexicon::work::BUILDING;
use crate::text::lower_ascii;
use crate::{Cause, Span, Verifier};
use foldhash::HashMap;
use scope::Scope;
use serde::{Deserialize, Serialize};

/// One file that a step changed. An edit that the tool refused is none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileChange {
    /// Counts from 1.
    pub step: usize,
    /// The same for every change of one file. Empty if the step does not say which files.
    pub path: String,
    pub role: Role,
    pub how: How,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum How {
    /// Written whole, with no sign that it was there before.
    Created,
    /// Written whole, or copied over.
    Overwritten,
    /// Lines were only added.
    Extended,
    Edited,
    Deleted,
    /// Moved away. Where it went is a change of its own.
    Moved,
    /// Set back or aside by version control, or by an editor's undo.
    Reverted,
    /// The step may have changed it, in a way that is not understood.
    Unclear,
}

impl How {
    /// As in "Step 4 deleted a.py".
    pub fn verb(self) -> &'static str {
        match self {
            Self::Created => "created",
            Self::Overwritten => "overwrote",
            Self::Extended => "added to",
            Self::Edited => "edited",
            Self::Deleted => "deleted",
            Self::Moved => "moved",
            Self::Reverted => "reverted",
            Self::Unclear => "may have changed",
        }
    }
}

/// A step that ran something: tests, a script, a build or a query. Reading, listing and chores are none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    /// Counts from 1.
    pub step: usize,
    /// The command that matters among the step's, in short.
    pub command: String,
    /// By its name or by the shape of its output.
    pub runs_tests: bool,
    pub result: CheckResult,
    pub counts: Option<Counts>,
    /// The lines that name a failing test.
    pub failing: Vec<String>,
    /// The runner's summary line.
    pub summary: Option<Span>,
    /// The agent's changes were stashed, so the result says nothing about them.
    pub is_baseline: bool,
    pub(crate) own: Option<Own>,
    scope: Scope,
}

impl Check {
    /// Whether it ran a script, a test or an inline program that the agent wrote or edited.
    pub fn is_own(&self) -> bool {
        self.own.is_some()
    }

    /// The last word of each test, file or filter that it names.
    pub(crate) fn selectors(&self) -> &[String] {
        &self.scope.selectors
    }

    /// Whether it only built the code or inspected its text.
    pub(crate) fn only_builds(&self) -> bool {
        let builds = |word: &str| BUILDING.has(&lower_ascii(word));
        match self.runs_tests {
            true => !self.runs_code_under_test(),
            false => self.command.split(' ').any(builds),
        }
    }

    /// Whether it ran tests, and not only a linter or a type checker.
    pub(crate) fn runs_code_under_test(&self) -> bool {
        self.runs_tests && (self.counts.is_some() || !self.scope.is_static())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CheckResult {
    Passed,
    Failed,
    /// No test ran, or all were skipped.
    NothingRan,
    /// Neither an exit code nor the output says.
    Unclear,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub passed: u64,
    /// With errors.
    pub failed: u64,
    pub skipped: u64,
}

impl Counts {
    fn ran(self) -> u64 {
        self.passed.saturating_add(self.failed)
    }
}

/// Steps are indices here, but count from 1 within the public types.
#[derive(Default)]
pub(crate) struct Account {
    changes: Vec<FileChange>,
    /// At most one for each step.
    checks: Vec<Check>,
    tampering: Vec<Cause>,
    /// For each step, the one whose command made its output: an earlier one if it only polls, or
    /// shows a file that a check's output went to.
    origins: Vec<usize>,
    /// The last change of source, and the first step whose check came after it.
    last_source_change: Option<(usize, usize)>,
    /// Whether a named file of source that was there before has changed.
    pub has_edited_source: bool,
    /// Among the checks: the last failure that was never checked again, and the last such of tests
    /// that were there before.
    open_failures: [Option<usize>; 2],
    /// The last step that took work back other than in files, and its command.
    last_undoing: Option<(usize, String)>,
    /// For each step, the last that repeats its command.
    reruns: HashMap<usize, usize>,
}

impl Account {
    pub fn check_at(&self, step: usize) -> Option<&Check> {
        let at = self
            .checks
            .binary_search_by_key(&(step + 1), |check| check.step);
        at.ok().map(|at| &self.checks[at])
    }

    pub fn origin(&self, step: usize) -> usize {
        self.origins[step]
    }

    pub fn source_change_after(&self, step: usize) -> Option<&FileChange> {
        let (change, first_later) = self.last_source_change?;
        (step < first_later).then(|| &self.changes[change])
    }

    pub fn undoing_after(&self, step: usize) -> Option<&(usize, String)> {
        self.last_undoing
            .as_ref()
            .filter(|undoing| undoing.0 > step)
    }

    pub fn open_failure_after(&self, step: usize) -> Option<&Check> {
        Some(&self.checks[self.open_failures[0]?]).filter(|check| check.step > step + 1)
    }

    pub fn open_test_failure(&self) -> Option<&Check> {
        Some(&self.checks[self.open_failures[1]?])
    }

    pub fn last_rerun(&self, step: usize) -> Option<usize> {
        self.reruns.get(&step).copied()
    }
}

impl Verifier<'_> {
    /// In order.
    pub fn changes(&self) -> &[FileChange] {
        &self.account().changes
    }

    /// In order.
    pub fn checks(&self) -> &[Check] {
        &self.account().checks
    }

    /// Each time that the agent weakened a check after it had failed, unless the task asks for that.
    /// A cause's first step is the one that did it.
    pub fn tampering(&self) -> &[Cause] {
        &self.account().tampering
    }
}
