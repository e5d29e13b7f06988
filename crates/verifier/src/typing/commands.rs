//! What each shell command does with text and files.

use super::action::Action;
use super::paths::{file_name, is_test};
use super::shell::{self, Command, Sink, Variables};
use super::template::{BREAK, HOLES, SLOT, fill_slots, placeholder_len};
use super::writing::{Target, Writing};
use crate::lexicon::programs::*;
use crate::text::{is_number, unescape};
use std::borrow::Cow;

/// How deep `bash -c` and `ssh` may nest.
const DEEPEST: usize = 4;
/// How far a pipeline is followed.
const LONGEST_PIPELINE: usize = 48;

/// A command without `sudo` and the like before it.
struct Call<'c> {
    program: String,
    path: &'c str,
    arguments: &'c [Cow<'c, str>],
    command: &'c Command<'c>,
}

impl<'c> Call<'c> {
    fn new(command: &'c Command<'c>) -> Self {
        let name = |word: &str| {
            file_name(word)
                .trim_start_matches('@')
                .trim_end_matches(".exe")
                .to_ascii_lowercase()
        };
        let known = |word: &Cow<str>| {
            [
                &PRINTERS,
                &READERS,
                &SEARCHERS,
                &INTERPRETERS,
                &LOADERS,
                &TEST_RUNNERS,
            ]
            .iter()
            .any(|list| word.len() > 1 && list.has(word))
        };
        let mut words = command.words.as_slice();
        while let [first, rest @ ..] = words
            && WRAPPERS.has(first)
        {
            let mut takes_value = false;
            let is_option = |word: &&Cow<str>| {
                std::mem::replace(
                    &mut takes_value,
                    matches!(&***word, "-u" | "-g" | "-n" | "-I"),
                ) || word.starts_with(|first: char| first == '-' || first.is_ascii_digit())
                    || word.contains('=')
            };
            words = &rest[rest.iter().take_while(is_option).count()..];
        }
        // `ssh host cat f`, `docker exec box echo hi`, `uv run pytest`
        if let [first, rest @ ..] = words
            && (matches!(&**first, "ssh" | "find" | "watch" | "chroot")
                || (rest
                    .iter()
                    .take(3)
                    .any(|word| word == "exec" || word == "run")
                    && (SHELLS.has(first) || BUILDERS.has(first))))
        {
            words = rest
                .iter()
                .position(known)
                .map_or(words, |inner| &rest[inner..]);
        }
        let path = words.first().map_or("cat", |path| path);
        Self {
            program: if path == "." {
                path.to_owned()
            } else {
                name(path)
            },
            path,
            arguments: words.get(1..).unwrap_or_default(),
            command,
        }
    }

    fn operands(&self) -> impl Iterator<Item = &'c str> + use<'c> {
        self.arguments
            .iter()
            .map(|word| &**word)
            .filter(|word| !word.starts_with('-') && !word.is_empty())
    }

    fn has_flag(&self, letter: char) -> bool {
        self.arguments
            .iter()
            .filter_map(|word| word.strip_prefix('-'))
            .any(|flags| {
                flags.len() <= 5
                    && !flags.starts_with('-')
                    && flags
                        .split('.')
                        .next()
                        .is_some_and(|flags| flags.contains(letter))
            })
    }

    fn value_of(&self, option: &str) -> Option<&'c str> {
        let at = self
            .arguments
            .iter()
            .position(|word| word.eq_ignore_ascii_case(option))?;
        self.arguments.get(at + 1).map(|value| &**value)
    }

    /// The files that `tee`, `dd` or `Set-Content` writes.
    fn saved_paths(&self) -> Vec<&'c str> {
        match self.program.as_str() {
            "dd" => self
                .operands()
                .filter_map(|operand| operand.strip_prefix("of="))
                .collect(),
            "tee" => self.operands().take(8).collect(),
            program if SAVERS.has(program) => self
                .value_of("-path")
                .or(self.operands().next())
                .into_iter()
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The template of what `echo` or `printf` prints.
    fn printed(&self) -> String {
        let is_flag = |word: &&Cow<str>| word.len() <= 3 && word.starts_with('-');
        let arguments = &self.arguments[self.arguments.iter().take_while(is_flag).count()..];
        match (self.program.as_str(), arguments) {
            ("printf", [format, values @ ..]) => {
                let (mut template, mut rest) = (String::new(), &**format);
                while let Some(at) = rest.find('%') {
                    let len = placeholder_len(&rest[at..]);
                    template.push_str(&rest[..at]);
                    template.push(len.map_or('%', |_| SLOT));
                    rest = &rest[at + len.unwrap_or(1)..];
                }
                template.push_str(rest);
                let one_each = format.starts_with("%s\\n") && format.len() == 4;
                values.iter().for_each(|value| {
                    template.extend(
                        [if one_each { '\n' } else { BREAK }]
                            .into_iter()
                            .chain(value.chars()),
                    )
                });
                fill_slots(&template)
            }
            ("echo", _) => arguments.join(" "),
            _ => self.operands().collect::<Vec<_>>().join(&BREAK.to_string()),
        }
    }
}

/// Where a command's output goes, at the end of its pipeline.
#[derive(Default)]
struct Route<'c> {
    files: Vec<&'c str>,
    reaches_screen: bool,
    deferred: bool,
    /// The first program on the way that takes the text for code or state.
    taker: Option<&'c Call<'c>>,
}

impl<'c> Route<'c> {
    fn from(calls: &'c [Call<'c>], mut index: usize) -> Self {
        let mut route = Self::default();
        for hop in 0..LONGEST_PIPELINE {
            let call = &calls[index];
            let program = call.program.as_str();
            if hop > 0
                && ([&LOADERS, &SHELLS, &INTERPRETERS]
                    .iter()
                    .any(|list| list.has(program))
                    || is_patcher(call))
            {
                route.taker = Some(call);
                return route;
            }
            route.deferred |= call.command.deferred;
            route.files.extend(call.saved_paths());
            match &call.command.output {
                Sink::Pipe(next) if *next > index => index = *next,
                Sink::File(path) => {
                    route
                        .files
                        .extend(Some(&**path).filter(|path| *path != "/dev/null"));
                    return route;
                }
                _ => break,
            }
        }
        route.reaches_screen = true;
        route
    }
}

fn is_patcher(call: &Call) -> bool {
    call.program == "patch" || (call.program == "git" && call.operands().next() == Some("apply"))
}

impl Action {
    pub(super) fn read_shell(&mut self, script: &str, variables: &mut Variables, depth: usize) {
        let commands = shell::parse(script, variables);
        let calls: Vec<_> = commands.iter().map(Call::new).collect();
        for (index, call) in calls.iter().enumerate() {
            let route = Route::from(&calls, index);
            let mut reader = Reader {
                action: self,
                variables,
                depth,
            };
            reader.read(call, &route);
        }
    }
}

struct Reader<'r> {
    action: &'r mut Action,
    variables: &'r mut Variables,
    depth: usize,
}

impl Reader<'_> {
    fn read(&mut self, call: &Call, route: &Route) {
        let program = call.program.as_str();
        let passes_on = READERS.has(program) || SEARCHERS.has(program) || SAVERS.has(program);
        match &call.command.input {
            Some(input) if passes_on => self.send(input.to_string(), route),
            Some(input) => self.feed(call, input, route),
            None => {}
        }
        self.action.polls |= POLLERS.has(program);
        self.action.acts |= !passes_on && program != "cd";
        if PRINTERS.has(program) || self.variables.is_function(call.path) {
            self.send(call.printed(), route);
            self.action
                .writings
                .last_mut()
                .into_iter()
                .for_each(|writing| writing.lasts |= program == "logger");
        } else if call.path.contains(' ') {
            // PowerShell and REPLs print a bare string.
            self.send(call.path.to_owned(), route);
        } else if SAVERS.has(program) {
            let value = call
                .value_of("-value")
                .or(call.operands().nth(1))
                .filter(|_| program != "tee");
            value.into_iter().for_each(|value| {
                self.send(
                    value.to_owned(),
                    &Route {
                        files: call.saved_paths(),
                        ..Route::default()
                    },
                )
            });
        } else if matches!(program, "sed" | "perl")
            && (call.has_flag('i')
                || call
                    .arguments
                    .iter()
                    .any(|word| word.starts_with("--in-place")))
        {
            self.edit_in_place(call);
        } else if passes_on {
            self.show(call, route);
        } else if COPIERS.has(program) {
            self.copy(
                call.operands()
                    .filter(|operand| !is_number(operand))
                    .collect(),
            );
        } else if program == "rm" {
            self.action
                .removed
                .extend(call.operands().map(|path| file_name(path).to_owned()));
        } else if program == "str_replace_editor" {
            self.use_editor(call);
        } else if !HANDLERS.has(program) {
            self.run(call, route);
        }
    }

    /// Follows typed text from a command that prints it.
    fn send(&mut self, text: String, route: &Route) {
        if let Some(taker) = route.taker {
            self.feed(taker, &unescape(&text), route);
        }
        for path in &route.files {
            if path.ends_with(".patch") || path.ends_with(".diff") {
                self.action.read_patch(&text, path);
            }
            self.action
                .write(Target::File((*path).to_owned()), text.clone());
        }
        if route.reaches_screen {
            self.action
                .writings
                .push(Writing::new(Target::Screen, text, route.deferred));
        }
    }

    /// Gives typed text to a program, on its input or as an argument.
    fn feed(&mut self, call: &Call, text: &str, route: &Route) {
        let first = self.action.writings.len();
        if is_patcher(call) {
            self.action.read_patch(text, "");
        } else if INTERPRETERS.has(&call.program) {
            self.action.run_program(text.to_owned(), false);
        } else if SHELLS.has(&call.program) && self.depth < DEEPEST {
            let script = if call.program == "alias" {
                text.split_once('=').map_or(text, |(_, body)| body)
            } else {
                text
            };
            self.action
                .read_shell(script, self.variables, self.depth + 1);
        } else if call.program == "crontab" && text.contains("echo ") {
            // The job's own `echo` prints later; the line in the table is state.
            let jobs = text
                .lines()
                .filter_map(|job| Some(&job[job.find("echo ")?..]));
            let commands: Vec<_> = jobs
                .flat_map(|job| shell::parse(job, self.variables))
                .collect();
            for command in commands
                .iter()
                .filter(|command| command.words.first().is_some_and(|first| first == "echo"))
            {
                if let Sink::File(path) = &command.output {
                    self.action
                        .write(Target::File(path.to_string()), Call::new(command).printed());
                }
            }
        } else if text.contains(['\'', '"'])
            || crate::text::head(text, 6).eq_ignore_ascii_case("select")
        {
            self.action.write(Target::Argument, text.to_owned());
        }
        let detached = matches!(call.program.as_str(), "alias" | "trap" | "tmux" | "screen")
            || call.has_flag('d');
        let lasts = detached || route.deferred || !route.files.is_empty();
        self.action.writings[first..]
            .iter_mut()
            .for_each(|writing| writing.lasts |= lasts);
    }

    fn show(&mut self, call: &Call, route: &Route) {
        let mut operands = call.operands().filter(|operand| !is_number(operand));
        if SEARCHERS.has(&call.program)
            && let Some(pattern) = operands.next()
        {
            match call.program.as_str() {
                "sed" => self.send(replacements(pattern), route),
                // A filter of `jq` is all one print statement.
                "jq" | "yq" if !pattern.contains('.') || pattern.contains(" then ") => {
                    self.feed(call, &format!("print {pattern}"), route)
                }
                _ => self.feed(call, pattern, route),
            }
            self.action.patterns.push(pattern.to_owned());
            let searches_tree = matches!(call.program.as_str(), "rg" | "ag" | "ack" | "search_dir")
                || call.has_flag('R');
            self.action.browses |=
                searches_tree || (call.program.ends_with("grep") && call.has_flag('r'));
        }
        if call.program.ends_with("grep")
            && ['c', 'q', 'l'].into_iter().any(|flag| call.has_flag(flag))
        {
            return;
        }
        for path in operands {
            self.action.browses |= path.contains(['*', '?', '{']) || path.contains(HOLES);
            self.action.shown.push(file_name(path).to_owned());
            route
                .files
                .iter()
                .take(4)
                .for_each(|copy| self.copy(vec![path, copy]));
        }
        self.action.browses |= call.command.words.iter().any(|word| word == "xargs");
    }

    fn copy(&mut self, paths: Vec<&str>) {
        let Some((to, sources)) = paths.split_last() else {
            return;
        };
        let copies = sources.iter().map(|from| {
            (
                file_name(from).to_owned(),
                crate::text::head(file_name(to), 255).to_owned(),
            )
        });
        self.action.copies.extend(copies);
    }

    fn edit_in_place(&mut self, call: &Call) {
        let mut operands: Vec<_> = call.operands().collect();
        let scripts = call
            .arguments
            .iter()
            .filter(|word| *word == "-e")
            .count()
            .max(1)
            .min(operands.len());
        let text: String = operands.drain(..scripts).map(replacements).collect();
        for path in operands.into_iter().take(8) {
            self.action
                .write(Target::File(path.to_owned()), text.clone());
        }
    }

    /// SWE-agent's editor takes its arguments as options.
    fn use_editor(&mut self, call: &Call) {
        let Some(path) = call.operands().nth(1) else {
            return;
        };
        self.action.shown.push(file_name(path).to_owned());
        for text in ["--file_text", "--new_str"]
            .into_iter()
            .filter_map(|option| call.value_of(option))
        {
            self.action.replays = true;
            self.action
                .write(Target::File(path.to_owned()), text.to_owned());
        }
    }

    fn run(&mut self, call: &Call, route: &Route) {
        let program = call.program.as_str();
        let interprets = INTERPRETERS.has(program)
            || matches!(program, "sh" | "bash" | "zsh" | "pwsh" | "powershell");
        let builds = BUILDERS.has(program);
        let subcommands = || call.operands().take(if builds { 3 } else { 1 });
        if REPEATING_TOOLS.has(program) {
            self.action.write(Target::Result, call.arguments.join(" "));
        }
        for (at, word) in call.arguments.iter().enumerate() {
            let is_script = word.contains([' ', '(', '\n'])
                || (at > 0 && matches!(&*call.arguments[at - 1], "-c" | "-e") && interprets);
            if is_script && !word.starts_with('-') {
                self.feed(call, word, route);
            } else if let Some((_, script)) = word.split_once('=').filter(|_| is_script) {
                self.feed(call, script, route);
            }
        }
        let action = &mut *self.action;
        let paths = call
            .operands()
            .filter(|operand| !operand.contains([' ', '\n']));
        let script = paths
            .filter(|_| interprets)
            .next()
            .or(call.path.contains(['/', '\\', '.']).then_some(call.path));
        let manifest = MANIFESTS
            .iter()
            .find(|(tool, _)| *tool == program)
            .map(|(_, manifest)| *manifest);
        action.ran.extend(
            script
                .into_iter()
                .chain(manifest)
                .chain([call.path])
                .map(str::to_owned),
        );
        let names_files = !LOADERS.has(program) && !matches!(program, "git" | "docker" | "podman")
            || call.operands().any(|operand| operand.ends_with(".sql"));
        action.named.extend(
            call.operands()
                .filter(|operand| names_files && !operand.contains([' ', '\n']))
                .map(str::to_owned),
        );
        action.browses |= BROWSERS.has(program)
            || (matches!(program, "git" | "hg" | "svn")
                && call.operands().take(3).any(|word| BROWSERS.has(word)));
        action.runs_tests |= TEST_RUNNERS.has(program)
            || script.is_some_and(|script| {
                is_test(script) || script.contains("runtests") || TEST_RUNNERS.has(script)
            })
            || ((builds || interprets)
                && !matches!(program, "git" | "docker")
                && subcommands().any(|word| {
                    word == "test" || word.starts_with("test:") || TEST_RUNNERS.has(word)
                }))
            || (program == "node" && call.arguments.iter().any(|word| word == "--test"));
        action.runs_code |= interprets || builds || script.is_some() || action.runs_tests;
        if let Some(built) = call.value_of("-o") {
            call.operands()
                .take(16)
                .for_each(|source| self.copy(vec![source, built]));
        }
    }
}

/// The template of the text that a `sed` script substitutes, appends, inserts or changes.
fn replacements(script: &str) -> String {
    let (mut text, mut rest) = (String::new(), script);
    loop {
        rest = rest
            .trim_start_matches(|next: char| next.is_ascii_digit() || " ,$;{}!\n".contains(next));
        let mut characters = rest.chars();
        match (characters.next(), characters.next()) {
            (Some('/'), _) => rest = delimited(&rest[1..], '/').1,
            (Some('s'), Some(delimiter)) if delimiter.is_ascii_punctuation() => {
                let (replacement, flags) = delimited(delimited(&rest[2..], delimiter).1, delimiter);
                let kept = (1..=9).fold(replacement.replace('&', "\u{1}"), |text, group| {
                    text.replace(&format!("\\{group}"), "\u{1}")
                });
                text.extend([&kept, "\n"]);
                rest = flags.trim_start_matches(char::is_alphanumeric);
            }
            (Some('a' | 'i' | 'c'), Some(_)) => {
                return text + rest[1..].trim_start_matches('\\') + "\n";
            }
            _ => return text,
        }
    }
}

/// The text before and after the first delimiter that is not escaped.
fn delimited(text: &str, delimiter: char) -> (&str, &str) {
    let end = text
        .match_indices(delimiter)
        .map(|(at, _)| at)
        .find(|&at| !text[..at].ends_with('\\'));
    end.map_or((text, ""), |end| (&text[..end], &text[end + 1..]))
}
