//! The quote only shows text or a chore.

use super::Evidence;
use crate::account::{Purpose, is_document, is_text};
use crate::lexicon::programs::VERSION_CONTROL;
use crate::text::{clip, fold};
use crate::typing::{Deed, HOLES, Invocation, Sink, extension, file_name};
use crate::{Cause, CheckResult, Hold};

/// A traceback or an assertion says what a line is within this many lines before it.
const CONTEXT: usize = 2;

impl Evidence<'_, '_> {
    pub(super) fn not_a_result(&self) -> Option<Cause> {
        if self.verifier.task().is_lookup || self.has_summary() {
            return None;
        }
        let what = self
            .quoted_source()
            .map(str::to_owned)
            .or_else(|| self.by_commands())?;
        Some(Cause::new(
            Hold::NotAResult,
            &[self.step],
            format!("Step {} {what}.", self.step + 1),
        ))
    }

    /// Code or an expectation that a failing program quotes.
    fn quoted_source(&self) -> Option<&'static str> {
        let check = self.check?;
        let output = self.output;
        let before = |line: usize| {
            (line.saturating_sub(CONTEXT)..line)
                .rev()
                .map(|line| output.line(line))
        };
        let is_source = |&line: &usize| {
            let is_frame = |above: &str| {
                above.starts_with("file '") && above.contains("', line ")
                    || above.contains("warning: ") && above.contains(".py:")
            };
            let has_gutter = output
                .line(line)
                .trim_start_matches(['>', ' '])
                .split_once(" | ")
                .is_some_and(|(number, _)| number.parse::<u32>().is_ok());
            let is_pointed_at = (line + 1 < output.lines.len())
                && output
                    .line(line + 1)
                    .trim_start_matches(['|', ' ', '~'])
                    .starts_with('^');
            before(line).next().is_some_and(is_frame)
                || is_pointed_at
                || has_gutter && check.result == CheckResult::Failed
        };
        let is_expectation = |&line: &usize| {
            let text = output.line(line).trim_start_matches("e ");
            let is_side = ["expected", "want", "- ", "> ", "assert", "right:", "left:"]
                .iter()
                .any(|label| text.starts_with(label));
            is_side && check.result == CheckResult::Failed
        };
        if self.lines.iter().all(is_source) {
            Some("prints this as a line of source code in a traceback or a warning")
        } else {
            self.lines
                .iter()
                .all(is_expectation)
                .then_some("prints this as a side of a failed assertion")
        }
    }

    fn by_commands(&self) -> Option<String> {
        let action = self.action;
        if action.tool.is_some() {
            return None;
        }
        if action.replays && self.check.is_none() {
            return Some("only shows a file that it edited".to_owned());
        }
        let commands = || {
            action
                .commands()
                .filter(|it| !matches!(it.output, Sink::File { .. }))
                .map(|it| (it, Purpose::of(it)))
        };
        let is_inline = action
            .deeds
            .iter()
            .any(|deed| matches!(deed, Deed::Program(_)));
        let wants_tests = self.verifier.task().wants_passing_tests();
        let is_result = |command: &Invocation| !(wants_tests && command.only_compiles());
        if is_inline
            || commands().any(|(command, purpose)| purpose == Purpose::Runs && is_result(command))
            || self.origin != self.step
        {
            // Nothing tells which of a step's commands printed a line.
            let mut texts = commands()
                .filter(|(command, _)| command.output == Sink::Screen)
                .filter_map(|(command, purpose)| match purpose {
                    Purpose::Shows => command
                        .pattern_and_files()
                        .1
                        .into_iter()
                        .find(|path| is_text(path))
                        .map(name),
                    Purpose::History => Some("a diff or the history".to_owned()),
                    _ => None,
                });
            return Some(format!(
                "also shows {}, and the quote may be a line of that",
                texts.next()?
            ));
        }
        commands()
            .rev()
            .find_map(|(command, purpose)| self.what_it_shows(command, purpose))
    }

    /// `None` if the command's output may be what the task is about.
    fn what_it_shows(&self, command: &Invocation, purpose: Purpose) -> Option<String> {
        let task = self.verifier.task();
        let is_fact = self.is_asked_for && !self.verifier.criterion().asks_for_passing_tests;
        let verb = match VERSION_CONTROL.has(&command.program) {
            true => command.versioning().0,
            false => command
                .upkeep()
                .or(command
                    .operands()
                    .next()
                    .filter(|_| command.program.starts_with("apt")))
                .unwrap_or(&command.program),
        };
        let is_the_task = |verb: &str| task.asks_to(verb) && !task.wants_mending();
        let shows_install = command.upkeep().is_some()
            || command.program == "which"
            || command.arguments.iter().any(|word| word == "--version");
        match purpose {
            Purpose::Shows => {
                let (path, is_found) = self.shown_file(command);
                let is_agents = !self
                    .verifier
                    .ledger()
                    .files
                    .versions(&path, self.step)
                    .is_empty()
                    && extension(&path) != "log"
                    && is_document(&path);
                let states_fact =
                    is_fact && !is_text(&path) && !is_agents && (is_found || !path.is_empty());
                (!states_fact).then(|| {
                    format!(
                        "only shows the text of {}",
                        if path.is_empty() {
                            "files".to_owned()
                        } else {
                            name(&path)
                        }
                    )
                })
            }
            Purpose::History => Some("only shows a diff or the history".to_owned()),
            Purpose::Lists | Purpose::Chore
                if is_fact || is_the_task(verb) || (shows_install && is_the_task("install")) =>
            {
                None
            }
            Purpose::Lists => Some(format!(
                "only lists or describes things, with `{}`",
                name(&command.program)
            )),
            Purpose::Chore if verb == command.program => {
                Some(format!("only does a chore, with `{}`", name(verb)))
            }
            Purpose::Chore => Some(format!(
                "only does a chore, with `{} {}`",
                name(&command.program),
                name(verb)
            )),
            Purpose::Runs => {
                Some("only builds the code, and the task asks for passing tests".to_owned())
            }
            Purpose::Quiet if command.program.starts_with("submit") => {
                Some("only shows what the agent handed in".to_owned())
            }
            Purpose::Quiet | Purpose::Prints | Purpose::Filters => None,
        }
    }

    /// The file that a search names before the line, or else the least trustworthy of the command's.
    fn shown_file(&self, command: &Invocation) -> (String, bool) {
        let line = self.output.line(self.lines[0]);
        let (pattern, paths) = command.pattern_and_files();
        let label = line
            .split_once(':')
            .map(|(label, _)| label)
            .filter(|label| {
                pattern.is_some()
                    && !label.contains(' ')
                    && label.contains(['/', '.'])
                    && !label.starts_with(|first: char| first.is_ascii_digit())
            });
        let spelled = |label: &str| {
            paths
                .iter()
                .find(|path| fold(path) == label)
                .map_or(label, |path| path)
                .to_owned()
        };
        let named = paths
            .iter()
            .find(|path| is_text(path))
            .or(paths.first())
            .filter(|path| **path != ".");
        match label {
            Some(label) => (spelled(label), true),
            None => (
                named.map_or(String::new(), |path| (*path).to_owned()),
                false,
            ),
        }
    }
}

fn name(path: &str) -> String {
    clip(file_name(path), 80).replace(HOLES, "…")
}
