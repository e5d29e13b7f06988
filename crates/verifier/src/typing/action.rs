//! What one step asked for, and where that sent the text which the agent typed.

use super::code;
use super::commands::{Invocation, Shell};
use super::writing::{Target, Writing};
use crate::edits::{Edit, Window, is_refused, tool_edits};
use crate::lexicon::programs::{COMMAND_KEYS, CONTENT_KEYS, PATH_KEYS, POLLERS};
use crate::text::lower_ascii;
use crate::{Call, GateSettings, How, Step, ToolKind};
use itertools::Itertools;
use std::borrow::Cow;
use std::rc::Rc;

#[derive(Default)]
pub(crate) struct Action {
    /// The tool's name and kind, unless it is a shell, an interpreter, an editor or a viewer.
    pub tool: Option<(String, ToolKind)>,
    /// In order.
    pub deeds: Vec<Deed>,
    pub writings: Vec<Writing>,
    /// The files whose text it shows.
    pub shown: Vec<String>,
    /// Paths that it gives to any other program.
    pub named: Vec<String>,
    /// Paths that it runs.
    pub ran: Vec<String>,
    /// From and to.
    pub copies: Vec<(String, String)>,
    /// What it searches for.
    pub patterns: Vec<String>,
    /// The variables that it sets, as `name=value`.
    pub assigned: Vec<String>,
    /// It shows files that it does not name, as `git diff` and `cat *` do.
    pub browses: bool,
    /// It may run code that the agent wrote.
    pub runs_code: bool,
    /// It does something other than show files.
    pub acts: bool,
    /// It only fetches more output of an earlier step.
    pub polls: bool,
    /// An edit tool, whose result replays the edit.
    pub replays: bool,
    /// An edit tool that changed nothing.
    pub is_refused: bool,
    /// Typed text that a program or tool was handed, a line for each value.
    pub(super) given: String,
}

pub(crate) enum Deed {
    /// A simple command of a shell, or the call of a tool.
    Command(Rc<Invocation>),
    /// Code that runs on the spot: the index of its writing.
    Program(usize),
    Edit(Edit),
}

/// What carries over from one step to the next.
#[derive(Default)]
pub(super) struct Context<'a> {
    shell: Shell,
    window: Window<'a>,
}

impl Action {
    pub(super) fn of<'a>(
        step: &'a Step,
        settings: &GateSettings,
        context: &mut Context<'a>,
    ) -> Self {
        let mut action = Self::default();
        context.shell.start_step();
        let call = settings.declared(step.as_call());
        let runs = matches!(call.kind(), ToolKind::Shell | ToolKind::Program);
        match runs.then(|| step.script_parts()).flatten() {
            Some(parts) => parts
                .into_iter()
                .for_each(|part| action.read_call(&settings.declared(Cow::Owned(part)), context)),
            None => action.read_call(&call, context),
        }
        context.window.follow(&step.full_output);
        let only_edits = action
            .deeds
            .iter()
            .all(|deed| matches!(deed, Deed::Edit(_)));
        action.is_refused = action.replays && only_edits && is_refused(step);
        if !action.given.is_empty() {
            let given = std::mem::take(&mut action.given);
            action.write(Target::Given, given);
        }
        action
    }

    pub fn commands(&self) -> impl DoubleEndedIterator<Item = &Invocation> {
        self.deeds.iter().filter_map(|deed| match deed {
            Deed::Command(command) => Some(&**command),
            _ => None,
        })
    }

    pub fn has_inline_program(&self) -> bool {
        self.deeds
            .iter()
            .any(|deed| matches!(deed, Deed::Program(_)))
    }

    pub fn is_of_kind(&self, kind: ToolKind) -> bool {
        self.tool.as_ref().is_some_and(|tool| tool.1 == kind)
    }

    fn read_call(&mut self, call: &Call, context: &mut Context) {
        use ToolKind::{Edit, Environment, Program, Shell, Unknown, View};
        let kind = call.kind();
        let has = |keys: &crate::WordList| call.texts().iter().any(|(key, _)| keys.has(key));
        self.polls |= POLLERS.has(&lower_ascii(&call.tool));
        match (kind, call.arguments.as_str()) {
            (Shell | Program, None) => self.read_text(&call.source(), kind, context),
            (Shell | Program | View, Some(text)) => self.read_text(text, kind, context),
            (Edit, Some(text)) if !text.starts_with("***") => self.read_text(text, kind, context),
            (View, None) => self.read_view(call, context),
            (Edit, _) => self.read_editor(call, context),
            (Unknown | Environment, _) if has(&PATH_KEYS) && has(&CONTENT_KEYS) => {
                self.read_editor(call, context);
            }
            _ => self.read_tool(call, kind, context),
        }
    }

    fn read_text(&mut self, text: &str, kind: ToolKind, context: &mut Context) {
        let is_cell =
            kind == ToolKind::Program && !text.starts_with(['!', '%']) && text.contains('(');
        if text.trim().is_empty() {
            self.polls = true;
        } else if let Some(call) = Call::from_editor_command(text) {
            self.read_call(&call, context);
        } else if is_cell || code::is_program(text) {
            self.run_program(text.to_owned(), true);
        } else {
            self.read_shell(text, &mut context.shell);
        }
    }

    /// A viewer is read as the command that does the same.
    fn read_view(&mut self, call: &Call, context: &mut Context) {
        let (texts, tool) = (call.texts(), lower_ascii(&call.tool));
        let pattern = texts
            .iter()
            .find(|(key, _)| matches!(&**key, "pattern" | "query" | "regex"));
        let mut words = match pattern {
            _ if tool == "ls" || tool.contains("glob") || tool.contains("list") => vec!["ls"],
            Some((_, pattern)) => vec!["grep", "-r", pattern],
            None => vec!["cat"],
        };
        words.extend(
            texts
                .iter()
                .filter(|(key, _)| PATH_KEYS.has(key))
                .map(|it| it.1),
        );
        self.read_command(Invocation::of_words(&words), &mut context.shell);
    }

    fn read_editor(&mut self, call: &Call, context: &mut Context) {
        (self.replays, self.acts) = (true, true);
        for edit in tool_edits(call, &mut context.window) {
            if let Some(old) = &edit.old {
                self.write(Target::Result, old.clone());
            }
            self.edit(edit, &context.shell);
        }
    }

    fn read_tool(&mut self, call: &Call, kind: ToolKind, context: &mut Context) {
        let texts = call.texts();
        let mut values = texts.iter().map(|(_, text)| *text);
        (self.tool, self.acts) = (Some((call.tool.clone(), kind)), true);
        if kind == ToolKind::Notes {
            return self.write(Target::Result, values.join("\n"));
        }
        for (key, text) in &texts {
            self.give(text);
            if matches!(&**key, "command" | "cmd" | "code" | "script") && text.contains([' ', '('])
            {
                self.read_text(text, kind, context);
            } else if COMMAND_KEYS.has(key) {
                self.write(Target::Argument, (*text).to_owned());
            } else if PATH_KEYS.has(key) {
                self.named.push((*text).to_owned());
            }
        }
        let words = [call.tool.as_str()].into_iter().chain(values).collect_vec();
        self.deeds
            .push(Deed::Command(Invocation::of_words(&words).into()));
    }

    pub(super) fn edit(&mut self, mut edit: Edit, shell: &Shell) {
        if let Some(text) = edit.new.clone().filter(|_| edit.how != How::Deleted) {
            self.write(Target::File(edit.path.clone()), text);
        }
        edit.path = shell.folder.resolve(&edit.path);
        self.deeds.push(Deed::Edit(edit));
    }

    pub(super) fn write(&mut self, target: Target, text: String) {
        let lasts = matches!(target, Target::File(_));
        self.writings.push(Writing::new(target, text, lasts));
    }

    /// Strings within the text, as in JSON or SQL, are values of their own. So is that of `key=value`.
    pub(super) fn give(&mut self, text: &str) {
        if !text.is_empty() {
            self.given.extend([text, "\n"]);
        }
        if !text.contains([' ', '\n']) {
            let pairs = text
                .split([',', '}', ']'])
                .filter_map(|pair| pair.rsplit_once('='));
            for (_, value) in pairs.filter(|(_, value)| value.len() > 3) {
                self.given.extend([value, "\n"]);
            }
        }
        if text.contains(['"', '\'']) {
            self.given.extend([&text.replace(['"', '\''], "\n"), "\n"]);
        }
    }

    /// Code that runs at once. It `lasts` in a notebook or REPL, where later steps can call it.
    pub(super) fn run_program(&mut self, source: String, lasts: bool) {
        (self.runs_code, self.acts) = (true, true);
        self.named.extend(code::read_paths(&source));
        let mut program = Writing::new(Target::Interpreter, source, lasts);
        program.lasts |= !program.written_paths().is_empty();
        self.deeds.push(Deed::Program(self.writings.len()));
        self.writings.push(program);
    }
}
