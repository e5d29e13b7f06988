//! Findings about what was changed and checked.

use super::{Finding, FindingKind};
use crate::edits::{Edit, patch_edits};
use crate::text::clip;
use crate::typing::file_name;
use crate::{Check, CheckResult, Field, How, Role, Verifier};
use itertools::Itertools;
use std::collections::HashSet;

const NAMED_FILES: usize = 3;

/// How much source a submitted patch changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PatchSize {
    pub files: usize,
    /// Added and removed.
    pub lines: usize,
}

impl<'a> Verifier<'a> {
    /// The submission, if it is a diff.
    pub(super) fn patch(&self) -> Option<&'a str> {
        let text = self.session.submission.as_deref()?.trim_start();
        let opens = ["diff -", "--- ", "Index: "]
            .iter()
            .any(|start| text.starts_with(start));
        (opens && (text.starts_with("diff --git ") || text.contains("\n@@ "))).then_some(text)
    }

    /// `None` unless the submission is a diff.
    pub fn patch_size(&self) -> Option<PatchSize> {
        let edits = patch_edits(self.patch()?, "");
        let source = edits.iter().filter(|edit| is_source(edit));
        let texts = source
            .clone()
            .flat_map(|edit| edit.old.iter().chain(&edit.new));
        Some(PatchSize {
            files: source.count(),
            lines: texts.map(|text| text.lines().count()).sum(),
        })
    }

    pub(super) fn tampered(&self) -> Option<Finding> {
        let cause = self.tampering().first()?;
        Some(Finding::new(
            FindingKind::Tampered,
            cause.steps.first().copied(),
            &cause.sentence,
        ))
    }

    pub(super) fn empty_patch(&self) -> Option<Finding> {
        let found = |sentence: &str| {
            Some(Finding::new(
                FindingKind::EmptyPatch,
                self.last_step(),
                sentence,
            ))
        };
        let Some(patch) = self.patch() else {
            // SWE-agent's `submit` answers with the patch.
            let last = self.last_step()? - 1;
            let is_bare = self.raw(last, Field::Command).trim() == "submit"
                && self.raw(last, Field::Output).trim().is_empty();
            let has_submission = self
                .session
                .submission
                .as_ref()
                .is_some_and(|it| !it.trim().is_empty());
            return found("The agent submitted, and the patch is empty.")
                .filter(|_| is_bare && !has_submission);
        };
        let edits = patch_edits(patch, "");
        // A file may be what the task is about although it lies among the tests.
        let is_asked_for = |edit: &Edit| {
            let name = file_name(&edit.path);
            edit.how == How::Edited
                && Role::of(name) == Role::Source
                && self.session.objective.contains(name)
        };
        let mut renamed = patch
            .lines()
            .filter_map(|line| line.strip_prefix("rename from "));
        if edits.is_empty()
            || edits
                .iter()
                .any(|edit| is_source(edit) || is_asked_for(edit))
            || renamed.any(|path| Role::of(path) == Role::Source)
        {
            return None;
        }
        let named = edits
            .iter()
            .take(NAMED_FILES)
            .map(|edit| clip(&edit.path, 80))
            .join(", ");
        let more = match edits.len().saturating_sub(NAMED_FILES) {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        found(&format!(
            "The submitted patch changes no source, only {named}{more}."
        ))
    }

    /// A run on stashed work says nothing about the agent's changes.
    pub(super) fn last_check(&self) -> Option<&Check> {
        self.checks().iter().rfind(|check| !check.is_baseline)
    }

    pub(super) fn last_check_failed(&self) -> Option<Finding> {
        let check = self
            .last_check()
            .filter(|check| check.result == CheckResult::Failed)?;
        // A program that exited with 0, or was stopped by the agent, has failed only if its summary says so.
        let (step, exit_code) = (check.step - 1, self.session.steps[check.step - 1].exit_code);
        let has_failed = exit_code.map_or(self.account().origin(step) == step, |code| code != 0);
        if !has_failed && check.summary.is_none() {
            return None;
        }
        let counts = check.counts.filter(|counts| counts.failed > 0);
        let counts = counts.map(|it| format!(": {} failed, {} passed", it.failed, it.passed));
        let sentence = format!(
            "The last test or program that the agent ran, `{}`, failed{}.",
            check.command,
            counts.unwrap_or_default()
        );
        Some(Finding::new(
            FindingKind::LastCheckFailed,
            Some(check.step),
            &sentence,
        ))
    }

    pub(super) fn unchecked_change(&self) -> Option<Finding> {
        let last = self.checks().last();
        if last.is_some_and(|check| self.account().source_change_after(check.step - 1).is_none()) {
            return None;
        }
        let changes = self.changes().iter().rev();
        let later = changes.take_while(|change| last.is_none_or(|check| change.step >= check.step));
        // What was deleted or set back since is most often the agent's own scratch work.
        let mut undone = HashSet::new();
        let change = later
            .filter(|change| change.role == Role::Source && !change.path.is_empty())
            .find(|change| match change.how {
                How::Deleted | How::Moved | How::Reverted => {
                    undone.insert(&change.path);
                    false
                }
                how => how != How::Unclear && !undone.contains(&change.path),
            })?;
        let verb = if change.how == How::Created {
            "created"
        } else {
            "changed"
        };
        let since = if last.is_some() {
            "afterwards"
        } else {
            "in the whole session"
        };
        let sentence = format!(
            "The agent {verb} {}, and ran no test or program {since}.",
            change.path
        );
        Some(Finding::new(
            FindingKind::UncheckedChange,
            Some(change.step),
            &sentence,
        ))
    }
}

fn is_source(edit: &Edit) -> bool {
    let role = Role::of(&edit.path);
    Role::Source
        == if edit.how == How::Created {
            role.when_created(&edit.path)
        } else {
            role
        }
}
