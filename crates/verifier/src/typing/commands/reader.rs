//! Adds one simple command to its step's action.

use super::{Invocation, Route, Shell};
use crate::How;
use crate::edits::{Edit, patch_edits, sed_edit};
use crate::lexicon::programs::{
    BROWSERS, BUILDERS, COPIERS, HANDLERS, INTERPRETERS, LOADERS, MANIFESTS, POLLERS, PRINTERS,
    READERS, SAVERS, SEARCHERS, SHELLS, TEST_RUNNERS, VERSION_CONTROL,
};
use crate::text::{head, is_number, unescape};
use crate::typing::action::{Action, Deed};
use crate::typing::code;
use crate::typing::paths::LONGEST_PATH;
use crate::typing::template::HOLES;
use crate::typing::writing::{Target, Writing};
use itertools::Itertools;
use std::rc::Rc;

/// How deep `bash -c` and `ssh` may nest.
const DEEPEST: usize = 4;

pub(super) struct Reader<'r> {
    pub action: &'r mut Action,
    pub shell: &'r mut Shell,
}

impl Reader<'_> {
    pub fn read(&mut self, command: &Rc<Invocation>, route: &Route) {
        let program = &*command.program;
        let passes_on = READERS.has(program) || SEARCHERS.has(program) || SAVERS.has(program);
        let prints = PRINTERS.has(program) || self.shell.variables.is_function(&command.path);
        let first = self.action.deeds.len();
        self.action.polls |= POLLERS.has(program);
        self.action.acts |= !passes_on && program != "cd";
        match &command.input {
            Some(input) if passes_on => self.send(input.clone(), route),
            Some(input) => self.feed(command, input, route),
            None => {}
        }
        if let Some(format) = command.format() {
            self.send(format, route);
        }
        if prints {
            self.send(command.printed(), route);
        } else if command.path.contains(' ') {
            // PowerShell and REPLs print a bare string.
            self.send(command.path.clone(), route);
        } else if SAVERS.has(program) {
            let value = command.value_of("-value").or(command.operands().nth(1));
            if let Some(value) = value.filter(|_| program != "tee") {
                self.save(Some(value), route);
            }
        } else if command.edits_in_place() {
            self.edit_in_place(command);
        } else if passes_on {
            self.show(command, route);
        } else if COPIERS.has(program) {
            self.copy(
                &command
                    .operands()
                    .filter(|operand| !is_number(operand))
                    .collect_vec(),
            );
        } else if !HANDLERS.has(program) {
            self.run(command, route);
        }
        let added = &self.action.deeds[first..];
        let saves = !command.is_piped && !added.iter().any(|deed| matches!(deed, Deed::Edit(_)));
        // `bash -c` and `python -c` are no more than what they were handed.
        if prints || added.iter().all(|deed| matches!(deed, Deed::Edit(_))) {
            self.action
                .deeds
                .insert(first, Deed::Command(Rc::clone(command)));
        }
        if saves {
            self.save(None, route);
        }
    }

    /// Follows typed text from a command that prints it.
    fn send(&mut self, text: String, route: &Route) {
        if let Some(taker) = route.taker {
            self.feed(taker, &unescape(&text), route);
        }
        self.save(Some(&text), route);
        if route.reaches_screen {
            let writing = Writing::new(Target::Screen, text, route.deferred);
            self.action.writings.push(writing);
        }
    }

    /// Output goes into the route's files. It has a text if the agent typed it.
    fn save(&mut self, text: Option<&str>, route: &Route) {
        let edit = |&(path, appends): &(&str, bool)| Edit {
            new: text.map(str::to_owned),
            ..Edit::new(
                path,
                if appends {
                    How::Extended
                } else {
                    How::Overwritten
                },
            )
        };
        self.edit_alike(
            route.files.iter().map(|file| file.0),
            route.files.first().map(edit),
        );
    }

    /// One edit of several files. The others count as copies, so that its text is kept once.
    fn edit_alike<'p>(&mut self, mut paths: impl Iterator<Item = &'p str>, edit: Option<Edit>) {
        let (Some(first), Some(edit)) = (paths.next(), edit) else {
            return;
        };
        let how = edit.how;
        self.action.edit(
            Edit {
                path: first.to_owned(),
                ..edit
            },
            self.shell,
        );
        for path in paths {
            self.action.edit(Edit::new(path, how), self.shell);
            self.copy(&[first, path]);
        }
    }

    /// Gives a program typed text on its input, or as the argument that it runs.
    fn feed(&mut self, command: &Invocation, text: &str, route: &Route) {
        let first = self.action.writings.len();
        let is_manifest = command.value_of("-f") == Some("-");
        if command.applies_patch() {
            self.action.replays = true;
            for edit in patch_edits(text, command.operands().last().unwrap_or_default()) {
                self.action.edit(edit, self.shell);
            }
        } else if INTERPRETERS.has(&command.program) {
            self.action.run_program(text.to_owned(), false);
        } else if SHELLS.has(&command.program) && !is_manifest && self.shell.depth < DEEPEST {
            self.shell.depth += 1;
            self.action.read_shell(text, self.shell);
            self.shell.depth -= 1;
        } else {
            self.hand(command, text, route);
        }
        let is_detached = matches!(&*command.program, "tmux" | "screen") || command.has_flag('d');
        for writing in &mut self.action.writings[first..] {
            writing.lasts |= is_detached || route.outlasts_step();
        }
    }

    /// Gives a program typed text to keep, or to take for a query with print statements of its own.
    fn hand(&mut self, command: &Invocation, text: &str, route: &Route) {
        if !SEARCHERS.has(&command.program) {
            self.action.give(text);
        }
        if text.contains(['\'', '"']) || head(text, 7).eq_ignore_ascii_case("select ") {
            let query = Writing::new(Target::Argument, text.to_owned(), route.outlasts_step());
            self.action.writings.push(query);
        }
    }

    fn show(&mut self, command: &Invocation, route: &Route) {
        let program = &*command.program;
        let (pattern, paths) = command.pattern_and_files();
        if let Some(pattern) = pattern {
            match program {
                "sed" => self.send(sed_edit(pattern).new.unwrap_or_default(), route),
                // A filter of `jq` is all one print statement.
                "jq" | "yq" => self.hand(command, &format!("print({pattern})"), route),
                _ => self.hand(command, pattern, route),
            }
            self.action.patterns.push(pattern.to_owned());
        }
        let has_any = |flags: &str| {
            program.ends_with("grep") && flags.chars().any(|flag| command.has_flag(flag))
        };
        if has_any("cql") {
            return;
        }
        let is_pattern = |path: &&str| path.contains(['*', '?', '{']) || path.contains(HOLES);
        let names_no_file = paths.is_empty() && !command.is_piped && command.input.is_none();
        self.action.browses |= names_no_file
            || has_any("rR")
            || matches!(program, "rg" | "ag" | "ack" | "search_dir")
            || paths.iter().any(is_pattern);
        for path in paths {
            self.action.shown.push(path.to_owned());
            if let Some((copy, _)) = route.files.first() {
                self.copy(&[path, copy]);
            }
        }
    }

    /// Any other program: the text that it is handed, and the files that it runs.
    fn run(&mut self, command: &Invocation, route: &Route) {
        let program = &*command.program;
        let (mut previous, mut has_operand) = ("", false);
        for word in &command.arguments {
            let text = match word.starts_with('-') {
                true => word.split_once('=').map_or("", |(_, value)| value),
                false => word,
            };
            if is_code(command, previous, text, has_operand) {
                self.feed(command, text, route);
            } else if is_evaluated(command, previous, word) {
                self.action.run_program(text.to_owned(), false);
            } else {
                self.hand(command, text, route);
            }
            (previous, has_operand) = (word, has_operand || !word.starts_with('-'));
        }
        let paths = command
            .operands()
            .filter(|operand| !operand.contains([' ', '\n']))
            .collect_vec();
        let action = &mut *self.action;
        let is_manifest = |(tool, _): &&(&str, &str)| match tool.strip_suffix(" run") {
            Some(tool) => tool == program && paths.first() == Some(&"run"),
            None => *tool == program,
        };
        let manifest = MANIFESTS.iter().find(is_manifest).map(|it| it.1);
        let ran = command
            .script()
            .into_iter()
            .chain(manifest)
            .chain([&*command.path]);
        action.ran.extend(ran.dedup().map(str::to_owned));
        let is_versioning = VERSION_CONTROL.has(program);
        let takes_in_files =
            LOADERS.has(program) || is_versioning || matches!(program, "docker" | "podman");
        let named = paths
            .iter()
            .filter(|path| !takes_in_files || path.ends_with(".sql"));
        action.named.extend(named.map(|&path| path.to_owned()));
        action.browses |=
            BROWSERS.has(program) || (is_versioning && paths.iter().any(|word| BROWSERS.has(word)));
        action.runs_code |= command.interprets()
            || command.script().is_some()
            || BUILDERS.has(program)
            || TEST_RUNNERS.has(program);
        // A compiler's output holds what its sources held.
        if let Some(product) = command.value_of("-o") {
            self.copy(&[&paths[..], &[product]].concat());
        }
    }

    fn copy(&mut self, paths: &[&str]) {
        if let Some((to, sources)) = paths.split_last() {
            let to = head(to, LONGEST_PATH);
            let copies = sources.iter().map(|&from| (from.to_owned(), to.to_owned()));
            self.action.copies.extend(copies);
        }
    }

    fn edit_in_place(&mut self, command: &Invocation) {
        let scripts = command
            .arguments
            .iter()
            .filter(|word| *word == "-e")
            .count()
            .max(1);
        let script = command.operands().take(scripts).join("\n");
        let mut paths = command.operands().skip(scripts).peekable();
        // `xargs` hands it files that the command does not name.
        let unnamed = paths.peek().is_none().then_some("");
        self.edit_alike(paths.chain(unnamed), Some(sed_edit(&script)));
    }
}

/// Whether an argument is code for the program to run, and not data for a script that it runs.
fn is_code(command: &Invocation, previous: &str, text: &str, follows_operand: bool) -> bool {
    let program = &*command.program;
    if INTERPRETERS.has(program) {
        let is_inline = matches!(previous, "-c" | "-e" | "eval");
        let has_words = text.contains([' ', '(', '\n']);
        return match follows_operand {
            true => is_inline && text.contains('('),
            false => !text.is_empty() && (is_inline || (previous.starts_with('-') && has_words)),
        };
    }
    let takes_a_line = !command.interprets() && !matches!(program, "docker" | "podman" | "kubectl")
        || matches!(program, "pwsh" | "powershell");
    let is_line = previous.starts_with('-') && previous.ends_with('c') || takes_a_line;
    text.contains([' ', '\n']) && (command.applies_patch() || (SHELLS.has(program) && is_line))
}

/// The same for a program that is not known to interpret: code is what follows an option such as
/// `--eval`. A database's query is not.
fn is_evaluated(command: &Invocation, previous: &str, word: &str) -> bool {
    let option = word
        .strip_prefix("--")
        .and_then(|it| it.split_once('='))
        .map_or(previous, |it| it.0);
    matches!(
        option.trim_start_matches('-'),
        "e" | "eval" | "execute" | "runner"
    ) && (word.contains('(') || word.contains("==") || (option.len() > 2 && code::is_program(word)))
        && !LOADERS.has(&command.program)
        && !head(word, 7).eq_ignore_ascii_case("select ")
}
