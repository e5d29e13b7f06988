//! What one step did: the text that it sent somewhere, and the files that it showed, ran or copied.

use super::code::{self, Token};
use super::paths::file_name;
use super::shell::Variables;
use super::tool::ToolCall;
use super::writing::{Target, Writing};
use crate::Step;
use crate::lexicon::programs::{
    COMMAND_KEYS, CONTENT_KEYS, EDITING_TOOLS, MODEL_TOOLS, PATH_KEYS, POLLERS, READING_TOOLS,
    REPEATING_TOOLS,
};
use crate::text::{first_line, head, is_number, lower_ascii};

#[derive(Default)]
pub(crate) struct Action {
    pub writings: Vec<Writing>,
    /// Names of the files whose text it shows.
    pub shown: Vec<String>,
    /// Paths that it gives to any other program, or runs.
    pub named: Vec<String>,
    /// The part of `named` that it runs.
    pub ran: Vec<String>,
    /// File names, from and to.
    pub copies: Vec<(String, String)>,
    pub removed: Vec<String>,
    /// What it searches for.
    pub patterns: Vec<String>,
    /// It shows files that it does not name, as `git diff` and `cat *` do.
    pub browses: bool,
    /// It may run code that the agent wrote.
    pub runs_code: bool,
    pub runs_tests: bool,
    /// It does something other than show files.
    pub acts: bool,
    /// It only fetches more output of an earlier step.
    pub polls: bool,
    /// An edit tool, whose result replays the edit.
    pub replays: bool,
    /// A model wrote its result.
    pub is_model: bool,
}

/// What carries over from one step to the next.
#[derive(Default)]
pub(super) struct Context {
    variables: Variables,
    /// The file in SWE-agent's editor.
    open_file: String,
}

impl Action {
    pub(super) fn of(step: &Step, context: &mut Context) -> Self {
        let mut action = Self {
            polls: step.command.trim().is_empty(),
            ..Self::default()
        };
        let opening = head(&step.full_output, 1024);
        if let Some(header) = memchr::memchr_iter(b'[', opening.as_bytes())
            .find_map(|at| opening[at..].strip_prefix("[File: "))
        {
            header
                .split('(')
                .next()
                .unwrap_or_default()
                .trim()
                .clone_into(&mut context.open_file);
        }
        match ToolCall::parse(&step.command) {
            Some(call) => action.read_call(&call, context),
            None => action.read_command(&step.command, context),
        }
        action
    }

    fn read_command(&mut self, command: &str, context: &mut Context) {
        let line = first_line(command);
        let body = command.get(line.len() + 1..).unwrap_or_default();
        let line = line.trim();
        let (verb, operand) = line.split_once(' ').unwrap_or((line, ""));
        match verb {
            _ if command.contains("*** Begin Patch") => self.read_patch(command, ""),
            "create" if !operand.contains(' ') => operand.clone_into(&mut context.open_file),
            "edit" | "insert" if operand.starts_with(['\'', '"']) => {
                self.read_edit(&command[verb.len()..], context)
            }
            "edit" | "insert" | "append" if !body.is_empty() => {
                let is_range = operand.split(':').all(is_number);
                let path = operand
                    .split(' ')
                    .next()
                    .filter(|path| !is_range && path.contains('.'));
                self.edit(path.unwrap_or(&context.open_file), body);
            }
            _ if code::is_program(command) => self.run_program(command.to_owned(), true),
            _ => self.read_shell(command, &mut context.variables, 0),
        }
    }

    /// SWE-agent's `edit 'old' 'new'` and `insert 'new'`.
    fn read_edit(&mut self, arguments: &str, context: &mut Context) {
        let commands = super::shell::parse(arguments, &mut context.variables);
        for text in commands.iter().flat_map(|command| &command.words) {
            self.edit(&context.open_file, text);
        }
    }

    fn read_call(&mut self, call: &ToolCall, context: &mut Context) {
        let tool = lower_ascii(call.name);
        let values = |keys: &'static crate::WordList| {
            call.arguments
                .iter()
                .filter(move |(key, _)| keys.has(key))
                .map(|(_, value)| &**value)
        };
        // An edit tool that no list knows is told by its name, and its arguments by their shape.
        let is_editor = tool
            .split(['_', '-', '.'])
            .any(|part| EDITING_TOOLS.has(part));
        let is_path = |value: &&str| {
            is_editor
                && value.contains(['/', '.'])
                && !value.contains([' ', '\n'])
                && !value.contains("://")
        };
        let path = values(&PATH_KEYS).next().or_else(|| {
            call.arguments
                .iter()
                .map(|(_, value)| &**value)
                .find(is_path)
        });
        let is_content = |key: &str, value: &str| match CONTENT_KEYS.has(key) {
            true => !value.trim().is_empty(),
            false => {
                is_editor
                    && value.contains(' ')
                    && !key.starts_with("old")
                    && Some(value) != path
                    && key != "view_range"
            }
        };
        let edits = path.is_some()
            && call
                .arguments
                .iter()
                .any(|(key, value)| is_content(key, value));
        let reads = tool
            .split(['_', '-', '.'])
            .any(|part| READING_TOOLS.has(part))
            || values(&COMMAND_KEYS).any(|command| command == "view");
        self.is_model = MODEL_TOOLS.has(&tool);
        self.polls = POLLERS.has(&tool);
        self.acts = !reads;
        for (key, value) in &call.arguments {
            let is_content = is_content(key, value);
            if value.contains("*** Begin Patch") || (is_content && value.contains("\n@@ ")) {
                self.read_patch(value, path.unwrap_or_default());
            } else if let Some(path) = path.filter(|_| edits && is_content) {
                self.edit_with_list(path, key, value);
            } else if REPEATING_TOOLS.has(&tool) || (key.starts_with("old") && path.is_some()) {
                self.write(Target::Result, value.to_string());
            } else if reads && matches!(&**key, "pattern" | "query" | "regex") {
                self.patterns.push(value.to_string());
                self.browses = true;
            } else if COMMAND_KEYS.has(key) && !edits && !reads {
                self.read_command(value, context);
            } else if PATH_KEYS.has(key) && !edits {
                self.shown.push(file_name(value).to_owned());
            }
        }
    }

    /// Several edits may come as a list of objects.
    fn edit_with_list(&mut self, path: &str, key: &str, value: &str) {
        if key != "edits" {
            return self.edit(path, value);
        }
        for token in code::tokens(value) {
            if let Token::Text(text, _) = token
                && !CONTENT_KEYS.has(&lower_ascii(head(text, 80)))
            {
                self.edit(path, &crate::text::unescape(text));
            }
        }
    }

    fn edit(&mut self, path: &str, text: &str) {
        self.replays = true;
        self.write(Target::File(path.trim().to_owned()), text.to_owned());
    }

    /// Takes the added lines of a unified diff or of Codex's patch format.
    pub(super) fn read_patch(&mut self, patch: &str, default_path: &str) {
        let (mut path, mut added) = (default_path, String::new());
        for line in patch.lines() {
            let headers = ["*** Add File: ", "*** Update File: ", "+++ "];
            if let Some(next) = headers.iter().find_map(|header| line.strip_prefix(header)) {
                self.write_added(path, &mut added);
                path = next
                    .split('\t')
                    .next()
                    .unwrap_or(next)
                    .trim_start_matches("b/");
            } else if let Some(line) = line.strip_prefix('+') {
                added.extend([line, "\n"]);
            }
        }
        self.write_added(path, &mut added);
    }

    fn write_added(&mut self, path: &str, added: &mut String) {
        if !added.is_empty() {
            self.edit(path, &std::mem::take(added));
        }
    }

    pub(super) fn write(&mut self, target: Target, text: String) {
        let lasts = matches!(target, Target::File(_));
        self.writings.push(Writing::new(target, text, lasts));
    }

    /// Code that runs at once. It `lasts` in a notebook or REPL, where later steps can call it.
    pub(super) fn run_program(&mut self, source: String, lasts: bool) {
        let paths = code::written_paths(&source);
        (self.runs_code, self.acts) = (true, true);
        if source.contains("read") || source.contains("load") {
            let texts = code::tokens(&source).into_iter().filter_map(|token| {
                if let Token::Text(text, _) = token {
                    Some(text)
                } else {
                    None
                }
            });
            self.named.extend(
                texts
                    .filter(|text| text.contains(['.', '/']) && !text.contains(' '))
                    .map(str::to_owned),
            );
        }
        self.writings.push(Writing::new(
            Target::Interpreter,
            source,
            lasts || !paths.is_empty(),
        ));
        paths
            .into_iter()
            .for_each(|path| self.write(Target::File(path), String::new()));
    }
}
