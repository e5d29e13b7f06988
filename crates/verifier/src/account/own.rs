//! Whether a check is the agent's own work.

use super::builder::Builder;
use super::scope::{Scope, selector};
use super::{Counts, Role};
use crate::text::words;
use crate::typing::{Deed, Invocation, Token, Version, file_name, is_code, tokens};
use std::collections::{BTreeSet, HashMap};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Own {
    /// The index of the step that last wrote or edited it.
    pub step: usize,
    /// `None` for an inline program.
    pub path: Option<String>,
    /// The agent made all that ran. Otherwise it edited it, or added to a suite.
    pub is_all: bool,
    /// The run took the file in without naming it.
    pub is_implied: bool,
}

/// The tests and test settings that the agent has changed and that are still there.
#[derive(Default)]
pub(super) struct TouchedTests {
    /// Files, by each word that would select them. The empty word selects all.
    by_selector: HashMap<String, BTreeSet<usize>>,
    /// Those of them that are more than added tests.
    altered: BTreeSet<usize>,
}

impl TouchedTests {
    pub fn update(&mut self, file: usize, path: &str, is_there: bool, is_altered: bool) {
        let parts = path.split('/').filter_map(selector).chain([String::new()]);
        let sets = parts.map(Some).chain([None]);
        for part in sets {
            let (set, belongs) = match part {
                Some(part) => (self.by_selector.entry(part).or_default(), is_there),
                None => (&mut self.altered, is_there && is_altered),
            };
            if belongs {
                set.insert(file)
            } else {
                set.remove(&file)
            };
        }
    }

    pub fn is_empty(&self) -> bool {
        self.selected_by(&Scope::default()).is_none()
    }

    fn selected_by(&self, scope: &Scope) -> Option<usize> {
        let all = scope.selectors.is_empty().then(String::new);
        let mut sets = scope
            .selectors
            .iter()
            .chain(&all)
            .filter_map(|word| self.by_selector.get(word));
        sets.find_map(|set| set.last().copied())
    }
}

impl Builder<'_, '_> {
    /// An inline program, or a file of the agent's that the step runs.
    pub(super) fn own_program(&self, step: usize, runs: &[&Invocation]) -> Option<Own> {
        let ledger = self.verifier.ledger();
        let action = ledger.action(step);
        let last = |path: &str| {
            let versions = ledger.files.versions_of_module(path, step).iter();
            versions
                .rev()
                .find(|version| !ledger.action(version.step).is_refused)
        };
        let own = |version: &Version| {
            let path = ledger.writing(version).path().unwrap_or_default();
            let file = self.files.named(path);
            let own = Own {
                step: version.step,
                path: Some(file_name(path).to_owned()),
                is_all: file.is_some_and(|file| file.is_created),
                is_implied: false,
            };
            let is_undone = file.is_some_and(|file| {
                file.changed_at > version.step
                    && file.altered_at.is_none()
                    && file.own_lines.is_empty()
                    && file.role == Role::Test
            });
            (!is_undone).then_some((own, file.map(|file| file.role)))
        };
        // Source that is handed to a linter or a compiler is what is checked, and not the check.
        let is_check = |path: &str, own: &Own, role: Option<Role>| {
            let is_launched = runs.iter().any(|run| {
                run.subcommands()
                    .any(|word| word == "run" || word == "script")
            });
            is_code(own.path.as_deref().unwrap_or(path))
                && (role != Some(Role::Source) || is_launched)
                && !path.ends_with(".sql")
        };
        let ran = action
            .ran
            .iter()
            .filter_map(|path| own(last(path)?))
            .map(|(own, _)| own);
        let named = action.named.iter().filter_map(|path| {
            let (own, role) = own(last(path)?)?;
            is_check(path, &own, role).then_some(own)
        });
        let is_own_code = |deed: &Deed| matches!(deed, Deed::Program(at) if !passes_on(&action.writings[*at].text));
        let inline = action.deeds.iter().any(is_own_code).then_some(Own {
            step,
            path: None,
            is_all: true,
            is_implied: false,
        });
        inline.or_else(|| ran.chain(named).max_by_key(|own| own.step))
    }

    /// A run of a suite takes in the agent's tests without naming them. Tests that were only added
    /// take nothing from a run in which as many pass as the suite had before.
    pub(super) fn own_in_suite(&self, scope: &Scope, counts: Option<Counts>) -> Option<Own> {
        let selected = self.touched_tests.selected_by(scope)?;
        let altered = self.touched_tests.altered.last().copied();
        let passed = counts.map_or(0, |counts| counts.passed);
        if altered.is_none() && scope.selectors.is_empty() && (1..passed).contains(&self.suite_size)
        {
            return None;
        }
        let file = &self.files.all[altered
            .filter(|_| scope.selectors.is_empty())
            .unwrap_or(selected)];
        Some(Own {
            step: file.changed_at,
            path: Some(file_name(&file.path).to_owned()),
            is_all: false,
            is_implied: true,
        })
    }
}

/// Whether a program only fetches something and hands it on: a query, its input or a command's output.
fn passes_on(source: &str) -> bool {
    let lower = source.to_ascii_lowercase();
    let has = |names: &[&str]| words(&lower).any(|(_, word)| names.contains(&word));
    let judges = || {
        let compares = |pair: &[Token]| {
            matches!(
                pair,
                [Token::Mark(b'=' | b'!' | b'<' | b'>'), Token::Mark(b'=')]
            )
        };
        has(&["assert", "if", "def", "function"]) || tokens(source).windows(2).any(compares)
    };
    has(&[
        "select",
        "stdin",
        "subprocess",
        "execsync",
        "urlopen",
        "requests",
    ]) && !judges()
}
