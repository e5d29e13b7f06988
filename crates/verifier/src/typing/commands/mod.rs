//! What each shell command does with text and files.

mod call;
mod program;
mod route;
mod sed;

use super::action::Action;
use super::paths::file_name;
use super::shell::{self, Sink, Variables};
use super::template::HOLES;
use super::writing::{Target, Writing};
use crate::lexicon::programs::{
    COPIERS, HANDLERS, INTERPRETERS, POLLERS, PRINTERS, READERS, SAVERS, SEARCHERS, SHELLS,
};
use crate::text::{is_number, unescape};
use call::Call;
use route::Route;
use sed::replacements;

/// How deep `bash -c` and `ssh` may nest.
const DEEPEST: usize = 4;

impl Action {
    pub(super) fn read_shell(&mut self, script: &str, variables: &mut Variables, depth: usize) {
        let commands = shell::parse(script, variables);
        let calls: Vec<_> = commands.iter().map(Call::new).collect();
        for (index, call) in calls.iter().enumerate() {
            let route = Route::of(&calls, index);
            let mut reader = Reader {
                action: self,
                variables,
                depth,
            };
            reader.read(call, &route);
        }
        let assigned = variables.take_assigned();
        if self.runs_code {
            self.note_passed(&calls, &assigned);
        }
    }

    /// The arguments and variables that the agent's own code may print.
    fn note_passed(&mut self, calls: &[Call], assigned: &[String]) {
        let operands = calls
            .iter()
            .filter(|call| {
                call.path.contains('/')
                    || INTERPRETERS.has(&call.program)
                    || SHELLS.has(&call.program)
            })
            .flat_map(Call::operands);
        let is_text = |word: &&str| {
            !word.contains(['\n', '('])
                && (word.contains(' ') || !word.contains(['.', '/']))
                && word.contains(char::is_alphabetic)
        };
        let passed: Vec<_> = operands
            .chain(assigned.iter().map(String::as_str))
            .filter(is_text)
            .collect();
        if !passed.is_empty() {
            self.write(Target::Passed, passed.join("\n"));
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
        let program = &*call.program;
        let passes_on = READERS.has(program) || SEARCHERS.has(program) || SAVERS.has(program);
        match &call.command.input {
            Some(input) if passes_on => self.send(input.to_string(), route),
            Some(input) => self.feed(call, input, route),
            None => {}
        }
        if let Some(format) = call.format() {
            self.send(format, route);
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
        if call.applies_patch() {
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
            || text.contains("echo ")
            || ["select", "values", ".print"]
                .iter()
                .any(|verb| crate::text::head(text, 6).eq_ignore_ascii_case(verb))
        {
            self.action.write(Target::Argument, text.to_owned());
        }
        let detached =
            matches!(&*call.program, "alias" | "trap" | "tmux" | "screen") || call.has_flag('d');
        // `npm pkg set scripts.test="echo …"` stores a command for later.
        let stores_command = !SHELLS.has(&call.program) && text.contains("echo ");
        let lasts = detached || stores_command || route.deferred || !route.files.is_empty();
        self.action.writings[first..]
            .iter_mut()
            .for_each(|writing| writing.lasts |= lasts);
    }

    fn show(&mut self, call: &Call, route: &Route) {
        let named_pattern = call.value_of("-pattern");
        let others = call
            .operands()
            .filter(|operand| !is_number(operand) && Some(*operand) != named_pattern);
        let mut operands = named_pattern.into_iter().chain(others);
        if SEARCHERS.has(&call.program)
            && let Some(pattern) = operands.next()
        {
            match &*call.program {
                "sed" => self.send(replacements(pattern), route),
                // A filter of `jq` is all one print statement.
                "jq" | "yq" => self.feed(call, &format!("print({pattern})"), route),
                _ => self.feed(call, pattern, route),
            }
            self.action.patterns.push(pattern.to_owned());
            let searches_tree =
                matches!(&*call.program, "rg" | "ag" | "ack" | "search_dir") || call.has_flag('R');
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
}
