//! The one pass over the steps that makes the account.

use super::checking::{in_short, main_run};
use super::file_commands::file_edits;
use super::files::Files;
use super::own::TouchedTests;
use super::scope::Coverage;
use super::tampering::Watch;
use super::{Account, Check, CheckResult, FileChange, How, Purpose, Role};
use crate::edits::Edit;
use crate::lexicon::work::{CHANGING_TOOLS, ENDING, UNDOING};
use crate::text::{first_line, fold, head, words};
use crate::typing::{Action, Deed, Invocation, is_code};
use crate::{ToolKind, Verifier};
use foldhash::HashMap;
use itertools::Itertools;

const LONGEST_COMPLAINT: usize = 200;

pub(super) struct Builder<'v, 'a> {
    pub verifier: &'v Verifier<'a>,
    pub files: Files<'a>,
    pub touched_tests: TouchedTests,
    /// How many tests the whole suite had when it last ran without any of the agent's.
    pub suite_size: u64,
    account: Account,
    watch: Watch,
    pub is_stashed: bool,
    /// The last step that started something.
    running: Option<usize>,
    /// For each step, the deed whose result its output gives.
    main_runs: Vec<Option<usize>>,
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
            main_runs: Vec::new(),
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
        let is_unparsed = is_unparsed(&self.verifier.session.steps[step].full_output);
        let main = main_run(action, &purposes).filter(|_| !is_unparsed);
        self.main_runs.push(main);
        let origin = match main {
            _ if action.polls => self.running,
            None => self.saved_output(action),
            Some(_) => None,
        };
        self.account.origins.push(origin.unwrap_or(step));
        for (at, deed) in action.deeds.iter().enumerate() {
            let is_later = main.is_none_or(|main| at > main);
            match deed {
                _ if is_unparsed => {}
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
            None if command.program == "git" && command.versioning().0 == "clean" => {
                let removed = output
                    .lines()
                    .filter_map(|line| line.strip_prefix("Removing "));
                let own = removed.filter(|path| self.files.find(path).is_some());
                own.map(|path| Edit::new(path, How::Deleted)).collect()
            }
            None => file_edits(command, purpose),
        };
        if let Some(edit) = edits.first()
            && matches!(command.versioning().0, "stash" | "shelve" | "unshelve")
        {
            self.is_stashed = edit.how == How::Reverted;
        }
        if purpose == Purpose::Runs && action.tool.is_none() && self.undoes(command) {
            self.account.last_undoing = Some((step, in_short(&command.line())));
        }
        if command.program == "mkdir" {
            command
                .operands()
                .for_each(|path| self.files.add_own_folders(path));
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
        self.watch
            .see_change(self.verifier.session, step, edit, (id, file));
        self.touched_tests
            .see_change(edit, id, file, || self.verifier.task());
        let is_cleanup = how == How::Deleted && file.is_litter(self.account.has_edited_source);
        self.account.has_edited_source |=
            file.role == Role::Source && !file.is_created && !is_cleanup && !file.path.is_empty();
        // The agent has left what it stashed, and gone on.
        self.is_stashed &= file.role != Role::Source || edit.new.is_none();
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
        let Some(main) = self.main_runs[origin] else {
            return;
        };
        let check = self.read_check(step, origin, main);
        let is_whole_suite = check.own.is_none()
            && check.scope.selectors.is_empty()
            && self.touched_tests.is_empty();
        if let Some(counts) = check.counts.filter(|_| is_whole_suite) {
            self.suite_size = counts.ran();
        }
        self.watch.see_check(&check);
        self.account.checks.push(check);
    }

    /// Whether a command takes back what the task is for, as `helm rollback` does.
    fn undoes(&self, command: &Invocation) -> bool {
        let task = self.verifier.task();
        let last = fold(command.operands().last().unwrap_or_default());
        // A statement, such as `DROP TABLE orders`, has both its verb and its object.
        let statement = last.split_once(' ').map(|(verb, _)| verb);
        let is_aimed_at_task = |verb: &str| {
            let name = words(last.rsplit(['/', ' ']).next().unwrap_or_default()).next();
            name.is_some_and(|(_, name)| name != verb && task.asks_to(name))
                && !task.wants_mending()
        };
        let verbs = command
            .subcommands()
            .flat_map(|word| word.split([':', '.']))
            .chain(statement);
        let mut verbs =
            verbs.filter(|verb| UNDOING.has(verb) || (ENDING.has(verb) && is_aimed_at_task(verb)));
        verbs.next().is_some()
            && !["roll back", "remove"]
                .into_iter()
                .chain(UNDOING.entries())
                .chain(ENDING.entries())
                .any(|verb| task.opens_with(verb))
    }
}

/// The shell could not read the command's first line, and so ran none of it.
fn is_unparsed(output: &str) -> bool {
    let complaint = first_line(head(output, LONGEST_COMPLAINT)).split_once("sh: -c: line 1: ");
    complaint.is_some_and(|(_, what)| {
        what.starts_with("syntax error") || what.starts_with("unexpected EOF")
    })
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
    let mut has_passed_tests = false;
    for (at, check) in checks.iter().enumerate().rev() {
        if check.result == CheckResult::Failed && !check.is_baseline && !later.covers(check) {
            let names_tests =
                !check.failing.is_empty() || check.counts.is_some_and(|counts| counts.failed > 0);
            // Tests that did not even start are settled by any that do, but not by a part of the same.
            let is_open = names_tests || !has_passed_tests || later.narrows(check);
            let is_theirs =
                check.runs_tests && is_open && check.own.as_ref().is_none_or(|own| !own.is_all);
            open = [open[0].or(Some(at)), open[1].or(is_theirs.then_some(at))];
        }
        later.add(check);
        has_passed_tests |= check.runs_tests && check.result == CheckResult::Passed;
    }
    open
}

fn reruns(verifier: &Verifier) -> HashMap<usize, usize> {
    let (mut last, mut reruns) = (HashMap::default(), HashMap::default());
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
            let mut squeezed = command.as_bytes().to_vec();
            squeezed.retain(|byte| !byte.is_ascii_whitespace());
            let rerun = *last.entry(squeezed).or_insert(step);
            reruns.extend((rerun > step).then_some((step, rerun)));
        }
    }
    reruns
}
