//! Whether a check is the agent's own work.

use super::builder::Builder;
use super::files::{File, removed_lines};
use super::scope::{Scope, selector};
use super::weakening::changes_test_settings;
use super::{Counts, How, Purpose, Role};
use crate::edits::Edit;
use crate::lexicon::programs::PRINT_CALLS;
use crate::lexicon::work::PROJECT_FILES;
use crate::task::Task;
use crate::text::{fold, head, lower_ascii, words};
use crate::typing::{Deed, Token, Version, file_name, is_code, tokens};
use foldhash::{HashMap, HashSet};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Own {
    /// The index of the step that last wrote or edited it.
    pub step: usize,
    /// `None` for an inline program.
    pub path: Option<String>,
    /// The agent made all that ran. Otherwise it edited it, or added to a suite.
    pub is_all: bool,
    /// What the agent did to a file that the run took in without naming it.
    pub implied: Option<How>,
}

/// The tests, test settings and expected data that differ from what the agent found.
#[derive(Default)]
pub(super) struct TouchedTests {
    /// Files, by each word that would select them. The empty word selects all.
    by_selector: HashMap<String, BTreeSet<usize>>,
    /// Those of them that are more than added tests.
    altered: BTreeSet<usize>,
}

impl TouchedTests {
    pub fn see_change<'t>(
        &mut self,
        edit: &Edit,
        id: usize,
        file: &mut File,
        task: impl FnOnce() -> &'t Task,
    ) {
        let (old, new) = (
            edit.old.as_deref().unwrap_or_default(),
            edit.new.as_deref().unwrap_or_default(),
        );
        let role = match file.role_by_path {
            Role::Source if new.contains("#[test]") => Role::Test,
            Role::Source if changes_test_settings(edit, file) => Role::TestSettings,
            Role::ExpectedData if file.is_created => return,
            Role::Source | Role::Other => return,
            role => role,
        };
        removed_lines(new, old)
            .iter()
            .for_each(|line| file.add_own_line(line));
        let is_altered =
            (file.altered_at.is_some() && !file.is_created && file.role != Role::Source)
                || role == Role::TestSettings;
        let is_undone = file.how == How::Reverted || (file.is_created && file.is_gone());
        let is_asked_for = is_altered && task().asks_to_change(role);
        let counts = !is_undone && !is_asked_for;
        let mark = |set: &mut BTreeSet<usize>, belongs: bool| {
            if belongs {
                set.insert(id)
            } else {
                set.remove(&id)
            }
        };
        mark(&mut self.altered, counts && is_altered);
        let parts = file.path.split('/').filter_map(selector);
        for word in parts.chain(test_names(new, old)).chain([String::new()]) {
            mark(self.by_selector.entry(word).or_default(), counts);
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
    pub(super) fn own_program(&self, step: usize) -> Option<Own> {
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
                implied: None,
            };
            let is_undone = file.is_some_and(|file| file.how == How::Reverted);
            // A project's file is edited for many reasons. `own_in_suite` has those that bear on tests.
            let typed = &ledger.writing(version).text;
            let defines = |target: &str| {
                typed.contains(&format!("{target}:")) || typed.contains(&format!("\"{target}\""))
            };
            let writes_command = typed.contains("echo")
                || action
                    .commands()
                    .flat_map(|it| it.subcommands())
                    .any(defines);
            let is_projects =
                !own.is_all && PROJECT_FILES.has(&lower_ascii(file_name(path))) && !writes_command;
            (!is_undone && !is_projects).then_some((own, file.map(|file| file.role)))
        };
        // Source that is handed to a linter or a compiler is what is checked, and not the check.
        let is_check = |path: &str, own: &Own, role: Option<Role>| {
            let mut runs = action
                .commands()
                .filter(|command| Purpose::of(command) == Purpose::Runs);
            let is_launched = runs.any(|run| {
                run.subcommands()
                    .any(|word| word == "run" || word == "script")
            });
            let is_handed_over =
                own.is_all && action.commands().all(|it| it.checking_word().is_none());
            is_code(own.path.as_deref().unwrap_or(path))
                && (role != Some(Role::Source) || is_launched || is_handed_over)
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
        let is_own_code = |deed: &Deed| match deed {
            Deed::Program(at) => !passes_on(&action.writings[*at].text),
            Deed::Command(command) => command.operands().any(queries_nothing),
            Deed::Edit(_) => false,
        };
        let inline = action.deeds.iter().any(is_own_code).then_some(Own {
            step,
            path: None,
            is_all: true,
            implied: None,
        });
        inline.or_else(|| ran.chain(named).max_by_key(|own| own.step))
    }

    /// A run of a suite takes in the agent's tests without naming them. Tests that were only added
    /// take nothing from a run in which as many pass as the suite had before.
    pub(super) fn own_in_suite(&self, scope: &Scope, counts: Option<Counts>) -> Option<Own> {
        let altered = self.touched_tests.altered.last().copied();
        let selected = self.touched_tests.selected_by(scope)?;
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
            implied: Some(file.how),
        })
    }
}

/// Whether a program only fetches something and hands it on: a query, its input or a command's output.
fn passes_on(source: &str) -> bool {
    let lower = source.to_ascii_lowercase();
    let all: HashSet<_> = words(&lower).map(|(_, word)| word).collect();
    let has = |names: &[&str]| names.iter().any(|name| all.contains(name));
    let judges = || {
        let compares = |pair: &[Token]| {
            matches!(
                pair,
                [Token::Mark(b'=' | b'!' | b'<' | b'>'), Token::Mark(b'=')]
            )
        };
        has(&["assert", "if", "def", "function"]) || tokens(source).windows(2).any(compares)
    };
    let is_query = has(&["select"]) && has(&["from"]);
    let fetches = has(&[
        "stdin",
        "subprocess",
        "execsync",
        "urlopen",
        "requests",
        "fetch",
        "boto3",
        "httpx",
        "redis",
        "pymongo",
    ]);
    let only_starts_tests = has(&["test", "pytest"])
        && lower.matches('(').count() == 1
        && !all.iter().any(|word| PRINT_CALLS.has(word));
    (is_query || fetches || only_starts_tests) && !judges()
}

/// The words by which a filter could select the tests that an edit adds.
fn test_names<'t>(new: &'t str, old: &'t str) -> impl Iterator<Item = String> + 't {
    let openers = [
        "def ",
        "func ",
        "fn ",
        "void ",
        "function ",
        "it(",
        "it ",
        "test(",
        "test ",
        "describe",
    ];
    let declares = move |line: &&str| openers.iter().any(|opener| line.contains(opener));
    let names = |line: &str| {
        let line = fold(line);
        let names = words(&line).flat_map(|(_, word)| {
            [
                word,
                word.trim_start_matches("test").trim_start_matches('_'),
            ]
        });
        names
            .filter(|name| !name.is_empty())
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let kept: HashSet<_> = old.lines().collect();
    new.lines()
        .filter(declares)
        .filter(move |line| !kept.contains(line))
        .flat_map(names)
}

/// SQL that reads no table and calls no function, so that it can only give back its own values.
fn queries_nothing(text: &str) -> bool {
    let opens = |word: &str| head(text, word.len()).eq_ignore_ascii_case(word);
    let reads = || {
        text.contains(['(', '@']) || words(text).any(|(_, word)| word.eq_ignore_ascii_case("from"))
    };
    opens("select ") && text.contains(['\'', '=']) && !reads()
}
