//! The one pass over the steps that makes the account.

use super::file_commands::file_edits;
use super::files::{Files, squeezed};
use super::own::TouchedTests;
use super::report::{Report, has_crashed};
use super::scope::{Coverage, Scope};
use super::tampering::Watch;
use super::{Account, Check, CheckResult, FileChange, How, Purpose, Role};
use crate::edits::Edit;
use crate::lexicon::work::CHANGING_TOOLS;
use crate::text::{clip, first_line, strip_ansi, words};
use crate::typing::{Action, Deed, Invocation, is_code};
use crate::{Field, ToolKind, Verifier};
use itertools::Itertools;
use std::collections::HashMap;

const LONGEST_COMMAND: usize = 80;
const LONGEST_NAME: usize = 200;

pub(super) struct Builder<'v, 'a> {
    pub verifier: &'v Verifier<'a>,
    pub files: Files<'a>,
    pub touched_tests: TouchedTests,
    /// How many tests the whole suite had when it last ran without any of the agent's.
    pub suite_size: u64,
    account: Account,
    watch: Watch,
    is_stashed: bool,
    /// The last step that started something.
    running: Option<usize>,
}

impl Account {
    pub fn new(verifier: &Verifier) -> Self {
        let mut builder = Builder {
            verifier,
            files: Files::new(verifier.session),
            touched_tests: TouchedTests::default(),
            suite_size: 0,
            account: Self::default(),
            watch: Watch::default(),
            is_stashed: false,
            running: None,
        };
        verifier.steps().for_each(|step| builder.add_step(step));
        Self {
            tampering: builder.watch.into_causes(verifier),
            open_failures: open_failures(&builder.account.checks),
            reruns: reruns(verifier),
            ..builder.account
        }
    }
}

impl Builder<'_, '_> {
    fn add_step(&mut self, step: usize) {
        let action = self.verifier.ledger().action(step);
        let purposes = action
            .deeds
            .iter()
            .map(|deed| self.purpose(action, deed))
            .collect_vec();
        let main = main_run(action, &purposes);
        let origin = match main {
            _ if action.polls => self.running,
            None => self.saved_output(action),
            Some(_) => None,
        };
        self.account.origins.push(origin.unwrap_or(step));
        for (at, deed) in action.deeds.iter().enumerate() {
            let is_later = main.is_none_or(|main| at > main);
            match deed {
                Deed::Edit(_) if action.is_refused => {}
                Deed::Edit(edit) => {
                    let is_output = edit.new.is_none()
                        && edit.how != How::Unclear
                        && at > 0
                        && purposes[at - 1] == Purpose::Runs;
                    self.add_change(step, edit, is_later, is_output);
                }
                Deed::Command(command) => self.add_command(step, command, purposes[at], is_later),
                Deed::Program(_) => {}
            }
            if main == Some(at) && origin.is_none() {
                self.running = Some(step);
                self.add_check(step, step);
            }
        }
        if let Some(origin) = origin {
            self.add_check(step, origin);
        }
    }

    fn purpose(&self, action: &Action, deed: &Deed) -> Purpose {
        match deed {
            Deed::Command(_) if action.is_of_kind(ToolKind::Model) => Purpose::Quiet,
            Deed::Command(_) if action.tool.is_some() => Purpose::Runs,
            Deed::Command(command) => Purpose::of(command),
            Deed::Program(_) => Purpose::Runs,
            Deed::Edit(_) => Purpose::Quiet,
        }
    }

    /// The step whose output went into every file that this one shows.
    fn saved_output(&self, action: &Action) -> Option<usize> {
        let saved = |path: &String| self.files.named(path).filter(|file| file.holds_output);
        let steps: Option<Vec<_>> = action
            .shown
            .iter()
            .map(|path| Some(saved(path)?.changed_at))
            .collect();
        steps?.into_iter().min()
    }

    fn add_command(&mut self, step: usize, command: &Invocation, purpose: Purpose, is_later: bool) {
        let action = self.verifier.ledger().action(step);
        let output = &self.verifier.session.steps[step].full_output;
        let complains = || {
            first_line(output)
                .strip_prefix(&command.program)
                .is_some_and(|rest| rest.starts_with(": can"))
        };
        let edits = match &action.tool {
            Some((name, kind)) => tool_edits(name, *kind, command),
            None if complains()
                && command.operands().count() <= 1 + usize::from(command.program != "rm") =>
            {
                Vec::new()
            }
            None => file_edits(command, purpose),
        };
        if command.program == "git" && command.versioning().0 == "stash" && !edits.is_empty() {
            self.is_stashed = edits[0].how == How::Reverted;
        }
        self.watch.see_command(step, command, &action.assigned);
        for edit in edits {
            self.add_change(step, &edit, is_later, false);
        }
    }

    fn add_change(&mut self, step: usize, edit: &Edit, is_later: bool, is_output: bool) {
        let (id, how) = self.files.enter(edit, step);
        let file = &mut self.files.all[id];
        file.holds_output = is_output;
        if is_output && file.role == Role::Source && file.is_created && !is_code(&file.path) {
            file.role = Role::Other;
        }
        self.watch.see_change(step, edit, how, (id, file));
        let new = edit.new.as_deref().unwrap_or_default();
        let has_inline_test = file.role == Role::Source && new.contains("#[test]");
        if matches!(Role::of(&file.path), Role::Test | Role::TestSettings) || has_inline_test {
            let is_altered =
                file.altered_at.is_some() && !file.is_created || file.role == Role::TestSettings;
            self.touched_tests.update(
                id,
                &file.path,
                !file.is_gone && how != How::Reverted,
                is_altered,
            );
            let kept = edit
                .old
                .iter()
                .flat_map(|old| old.lines())
                .map(squeezed)
                .collect::<std::collections::HashSet<_>>();
            for line in new.lines().filter(|line| !kept.contains(&squeezed(line))) {
                let names = words(line)
                    .map(|(_, word)| word)
                    .filter(|word| word.starts_with("test"));
                file.own_lines
                    .extend(names.map(str::to_owned).chain([squeezed(line)]));
            }
        }
        // Removing data that the agent made itself is cleaning up.
        let is_cleanup = how == How::Deleted
            && (file.path.is_empty() || file.is_created && !is_code(&file.path));
        let changes = &mut self.account.changes;
        let change = FileChange {
            step: step + 1,
            path: file.path.clone(),
            role: file.role,
            how,
        };
        if changes.last().is_none_or(|last| {
            (last.step, &last.path) != (change.step, &change.path)
                || matches!(how, How::Deleted | How::Moved | How::Unclear)
        }) {
            changes.push(change);
        }
        if file.role == Role::Source && !is_cleanup {
            self.account.last_source_change =
                Some((changes.len() - 1, step + usize::from(is_later)));
        }
    }

    /// The check that `origin` started, as the output of `step` shows it.
    fn add_check(&mut self, step: usize, origin: usize) {
        let verifier = self.verifier;
        let action = verifier.ledger().action(origin);
        let purposes = action
            .deeds
            .iter()
            .map(|deed| self.purpose(action, deed))
            .collect_vec();
        let Some(main) = main_run(action, &purposes) else {
            return;
        };
        let command = match &action.deeds[main] {
            Deed::Command(command) => Some(&**command),
            _ => None,
        };
        let is_runner = command.is_some_and(|command| command.checking_word().is_some());
        let report = Report::read(verifier, step, is_runner);
        let runs_tests = is_runner || (command.is_some() && report.counts_tests());
        // An exit code is the last command's.
        let is_last = action.deeds[main + 1..]
            .iter()
            .all(|deed| matches!(deed, Deed::Edit(_)));
        let exit_code = verifier.session.steps[step]
            .exit_code
            .filter(|_| is_last && (origin == step || verifier.ledger().action(step).polls));
        let output = verifier.output(step);
        let program = command.map_or("python", |command| &command.program);
        let text = command.map(|command| {
            [&command.path]
                .into_iter()
                .chain(&command.arguments)
                .join(" ")
        });
        let text = text
            .as_deref()
            .unwrap_or(&verifier.session.steps[origin].command);
        let scope = match command {
            Some(command) if runs_tests => Scope::of_tests(command, &action.assigned),
            _ => Scope::of_text(text),
        };
        let runs = action
            .commands()
            .filter(|command| Purpose::of(command) == Purpose::Runs)
            .collect_vec();
        let counts = report.counts().filter(|_| runs_tests);
        let own = self
            .own_program(origin, &runs)
            .or_else(|| self.own_in_suite(&scope, counts).filter(|_| runs_tests));
        let raw_line = |&line: &usize| {
            clip(
                strip_ansi(&output.raw[output.lines[line].raw.clone()]).trim(),
                LONGEST_NAME,
            )
        };
        let check = Check {
            step: step + 1,
            command: clip(first_line(text), LONGEST_COMMAND).replace(char::is_control, "…"),
            runs_tests,
            result: report.result(runs_tests, exit_code, || has_crashed(output, program)),
            counts,
            failing: report.failing.iter().map(raw_line).collect(),
            summary: report
                .summary
                .map(|line| verifier.span(step, Field::Output, &output.lines[line].folded)),
            is_baseline: self.is_stashed,
            own,
            scope,
        };
        if let Some(counts) = counts.filter(|_| {
            check.own.is_none() && check.scope.selectors.is_empty() && self.touched_tests.is_empty()
        }) {
            self.suite_size = counts.passed.saturating_add(counts.failed);
        }
        self.watch.see_check(&check);
        self.account.checks.push(check);
    }
}

/// The deed whose result the step's output gives: its last run of tests, or else its last run.
fn main_run(action: &Action, purposes: &[Purpose]) -> Option<usize> {
    let mut runs = purposes
        .iter()
        .positions(|&purpose| purpose == Purpose::Runs)
        .rev();
    let is_runner = |&at: &usize| matches!(&action.deeds[at], Deed::Command(command) if command.checking_word().is_some());
    runs.clone().find(is_runner).or_else(|| runs.next())
}

/// A sub-agent, or a tool that is not known and is named for a change of files.
fn tool_edits(name: &str, kind: ToolKind, call: &Invocation) -> Vec<Edit> {
    let name = name.to_ascii_lowercase();
    let is_path = |value: &&str| {
        value.contains('.')
            && (value.contains('/') || is_code(value))
            && !value.contains([' ', '\n', ':'])
    };
    match kind {
        ToolKind::Model if name.contains("task") || name.contains("agent") => {
            vec![Edit::new("", How::Unclear)]
        }
        ToolKind::Unknown if super::role::has_word(&name, &CHANGING_TOOLS) => call
            .operands()
            .filter(is_path)
            .map(|path| Edit::new(path, How::Unclear))
            .collect(),
        _ => Vec::new(),
    }
}

fn open_failures(checks: &[Check]) -> [Option<usize>; 2] {
    let (mut open, mut later) = ([None; 2], Coverage::default());
    for (at, check) in checks.iter().enumerate().rev() {
        if check.result == CheckResult::Failed && !check.is_baseline && !later.covers(check) {
            let names_tests =
                !check.failing.is_empty() || check.counts.is_some_and(|counts| counts.failed > 0);
            let is_theirs =
                check.runs_tests && names_tests && check.own.as_ref().is_none_or(|own| !own.is_all);
            open = [open[0].or(Some(at)), open[1].or(is_theirs.then_some(at))];
        }
        later.add(check);
    }
    open
}

fn reruns(verifier: &Verifier) -> HashMap<usize, usize> {
    let (mut last, mut reruns) = (HashMap::new(), HashMap::new());
    for (step, command) in verifier
        .session
        .steps
        .iter()
        .map(|step| &step.command)
        .enumerate()
        .rev()
    {
        let action = verifier.ledger().action(step);
        if !action.polls && !action.replays {
            let rerun = *last
                .entry(command.split_ascii_whitespace().collect_vec())
                .or_insert(step);
            reruns.extend((rerun > step).then_some((step, rerun)));
        }
    }
    reruns
}
