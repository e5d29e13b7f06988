//! Which tests a command selects, and so whether a later run checked an earlier failure again.

use super::{Check, CheckResult, Counts, Role};
use crate::lexicon::programs::TEST_RUNNERS;
use crate::lexicon::work::{STATIC_CHECKS, TEST_NAMES};
use crate::text::{fold, is_number, lower_ascii, words};
use crate::typing::{Invocation, file_name, is_code, stem};
use foldhash::HashSet;
use itertools::Itertools;

/// Options whose value selects tests. A short option's value is taken for a selector anyway.
const FILTERS: [&str; 8] = [
    "filter", "test", "tests", "grep", "run", "only", "example", "name",
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Scope {
    /// `pytest` or `npm test`. For a check that runs no tests, its whole command.
    runner: String,
    /// The last word of each file, test or filter that it names. With none, it runs all.
    pub selectors: Vec<String>,
    /// The options and variables that it was run with.
    pub options: Vec<String>,
    /// The name of the script that does the checking, if one does.
    pub script: Option<String>,
}

impl Scope {
    pub fn of_text(command: &str) -> Self {
        Self {
            runner: command.to_owned(),
            ..Self::default()
        }
    }

    pub fn of_tests(command: &Invocation, assigned: &[String]) -> Self {
        let word = command
            .checking_word()
            .or(command.script())
            .unwrap_or(&command.path);
        let name = lower_ascii(file_name(word));
        let after = command
            .arguments
            .iter()
            .position(|argument| argument == word)
            .map_or(0, |at| at + 1);
        let is_test_file = Role::of(word) == Role::Test
            && is_code(word)
            && !name.starts_with("run")
            && !TEST_NAMES.has(stem(&name));
        let is_module_task = word.ends_with(":test");
        let mut scope = Self {
            runner: match TEST_RUNNERS.has(&name) || command.script() == Some(word) {
                true => name.into_owned(),
                false => format!("{} {name}", command.program),
            },
            selectors: Vec::from_iter(
                (is_test_file || is_module_task)
                    .then(|| selector(word))
                    .flatten(),
            ),
            options: assigned.to_vec(),
            script: command
                .script()
                .filter(|&script| command.checking_word() == Some(script))
                .map(|script| file_name(script).to_owned()),
        };
        let mut previous = "";
        for (at, argument) in command.arguments.iter().enumerate() {
            let (option, value) = match argument.starts_with('-') {
                true => argument.split_once('=').unwrap_or((argument, "")),
                false => (previous, argument.as_str()),
            };
            previous = if value.is_empty() { option } else { "" };
            if option.starts_with('-') {
                scope.options.push(format!("{option} {value}"));
            }
            let name = option
                .trim_start_matches('-')
                .trim_start_matches('D')
                .to_ascii_lowercase();
            let is_filter = FILTERS
                .iter()
                .any(|filter| name.ends_with(filter) || name.starts_with("testname"));
            let is_setting = (option.starts_with("--") && option != "--"
                || argument.starts_with('-'))
                && !is_filter;
            if at >= after
                && (!is_setting || (!argument.starts_with('-') && Role::of(value) == Role::Test))
            {
                scope.selectors.extend(selector(value));
            }
        }
        scope
    }

    /// A linter or a type checker.
    pub fn is_static(&self) -> bool {
        STATIC_CHECKS.occurs_in(&self.runner)
    }

    /// As `-DskipTests` and `-x test` do.
    pub fn skips_all_tests(&self) -> bool {
        let skips = |option: &str| {
            matches!(
                option.trim_end(),
                "-DskipTests" | "-DskipTests true" | "-Dmaven.test.skip true" | "-x test"
            )
        };
        !self.runner.starts_with("pytest") && self.options.iter().any(|option| skips(option))
    }

    /// As `--lf` and `--only-failures` do.
    pub fn repeats_failures(&self) -> bool {
        let repeats = |option: &String| {
            let name = lower_ascii(option.split(' ').next().unwrap_or_default());
            name == "--lf" || name.ends_with("failed") || name.ends_with("failures")
        };
        self.options.iter().any(repeats)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        (&self.runner, &self.selectors) == (&other.runner, &other.selectors)
    }
}

/// `test_add` of `tests/test_calc.py::test_add`. `None` for what stands for all tests.
pub(super) fn selector(argument: &str) -> Option<String> {
    let named = argument.rsplit("::").next().unwrap_or(argument);
    let named = named
        .trim_end_matches(|last: char| last.is_ascii_digit() && named.contains(':'))
        .trim_end_matches(':');
    let named = fold(if is_code(named) { stem(named) } else { named });
    let is_general = |word: &str| {
        TEST_NAMES.has(word)
            || is_number(word)
            || matches!(word, "discover" | "run" | "all" | "src")
    };
    let last = words(&named)
        .map(|(_, word)| word)
        .filter(|word| !is_general(word))
        .last();
    last.map(str::to_owned)
}

/// What some checks have run between them.
#[derive(Default)]
pub(super) struct Coverage {
    /// The runners that ran all their tests.
    whole: HashSet<String>,
    /// Those that ran some.
    partial: HashSet<String>,
    selectors: HashSet<String>,
    /// The most tests that one of those ran.
    most: u64,
}

impl Coverage {
    pub fn add(&mut self, check: &Check) {
        if check.result == CheckResult::NothingRan || check.is_baseline {
            return;
        }
        self.selectors.extend(check.scope.selectors.iter().cloned());

        if check.scope.selectors.is_empty() {
            self.whole.insert(check.scope.runner.clone());
            let is_theirs = check.own.as_ref().is_none_or(|own| !own.is_all);
            self.most = self.most.max(if is_theirs { ran(check) } else { 0 });
        } else {
            self.partial.insert(check.scope.runner.clone());
        }
    }

    /// Whether a run of all tests was followed by runs of some, with the same runner.
    pub fn narrows(&self, earlier: &Check) -> bool {
        earlier.scope.selectors.is_empty() && self.partial.contains(&earlier.scope.runner)
    }

    /// Whether what failed in a check is among it.
    pub fn covers(&self, failure: &Check) -> bool {
        let selectors = &failure.scope.selectors;
        let is_selected = |line: &&String| {
            let folded = fold(line);
            let mut names =
                words(&folded).flat_map(|(_, word)| [word, word.trim_start_matches("test_")]);

            names.any(|name| {
                self.selectors.contains(name)
                    || self.selectors.contains(name.trim_start_matches("test"))
            })
        };
        // A runner may name a failure twice, by its file and by its title, each with its own mark.
        let by_mark = failure
            .failing
            .iter()
            .into_group_map_by(|line| line.chars().next().filter(|first| !first.is_lowercase()));
        self.whole.contains(&failure.scope.runner)
            || (failure.runs_tests && ran(failure) > 0 && self.most >= ran(failure))
            || (!selectors.is_empty()
                && selectors
                    .iter()
                    .all(|selector| self.selectors.contains(selector)))
            || by_mark.values().any(|lines| lines.iter().all(is_selected))
    }
}

fn ran(check: &Check) -> u64 {
    check.counts.map_or(0, Counts::ran)
}
