//! The quote only shows text or a chore, or is no result of the tests that the task asks for.

use super::Evidence;
use super::typed::has_claim;
use crate::account::{Purpose, is_text};
use crate::lexicon::programs::{PRINT_CALLS, SEARCHERS, VERSION_CONTROL};
use crate::lexicon::work::TEST_NAMES;
use crate::text::{clip, fold, is_number, words};
use crate::typing::{HOLES, Invocation, Sink, extension, file_name};
use crate::{Cause, CheckResult, Hold};

/// A heading is looked for this many lines above an item.
const LONGEST_LIST: usize = 100;

impl Evidence<'_, '_> {
    pub(super) fn not_a_result(&self) -> Option<Cause> {
        // Whatever its first word, a task for which the agent edited source asks for more than an answer.
        if self.verifier.task().is_lookup && !self.verifier.account().has_edited_source {
            return None;
        }
        let by_shape = || self.quoted_source().map(str::to_owned);
        let what = match self.has_summary() {
            true => self.filtered_run(),
            false => by_shape()
                .or_else(|| self.by_commands())
                .or_else(|| self.filtered_run())
                .or_else(|| self.no_test_result())
                .or_else(|| self.mere_build())
                .or_else(|| self.under_bad_heading()),
        }?;
        let sentence = format!("Step {} {what}.", self.step + 1);
        Some(Cause::new(Hold::NotAResult, &[self.step], sentence))
    }

    /// Code or an expectation that a failing program quotes.
    fn quoted_source(&self) -> Option<&'static str> {
        let (has_failed, output) = (self.check?.result == CheckResult::Failed, self.output);
        let is_source = |&line: &usize| {
            let above = line.checked_sub(1).map_or("", |above| output.line(above));
            let below = if line + 1 < output.lines.len() {
                output.line(line + 1)
            } else {
                ""
            };
            let gutter = output
                .line(line)
                .trim_start_matches(['>', ' '])
                .split_once(" | ");
            (above.starts_with("file '") && above.contains("', line "))
                || (above.contains("warning: ") && above.contains(".py:"))
                || below.trim_start_matches(['|', ' ', '~']).starts_with('^')
                || is_print_statement(output.line(line))
                || (has_failed && gutter.is_some_and(|(number, _)| is_number(number)))
        };
        let is_expectation = |&line: &usize| {
            let text = output.line(line).trim_start_matches("e ");
            let opens = |labels: &[&str]| labels.iter().any(|label| text.starts_with(label));
            opens(&["expected:", "want:"])
                || (has_failed
                    && opens(&["expected", "want", "- ", "> ", "assert", "right:", "left:"]))
        };
        if self.lines.iter().all(is_source) {
            Some("prints the quote as a line of source code, as a traceback or a warning does")
        } else {
            self.lines
                .iter()
                .all(is_expectation)
                .then_some("prints the quote as a side of an assertion")
        }
    }

    /// A run of tests through a filter that would have dropped its failures.
    fn filtered_run(&self) -> Option<String> {
        let check = self.check.filter(|check| check.runs_tests)?;
        let hides = |filter: &&Invocation| {
            let pattern = fold(filter.pattern_and_files().0.unwrap_or_default());
            let names_failure = ["fail", "err", "not ok"]
                .iter()
                .any(|word| pattern.contains(word));
            match &*filter.program {
                "head" => check.counts.is_none() && self.output.lines.len() <= 2,
                program if !SEARCHERS.has(program) => false,
                _ if filter.has_flag('v') => names_failure,
                _ => has_claim(&pattern) && !names_failure,
            }
        };
        let filter = self
            .action
            .commands()
            .filter(|command| command.is_piped)
            .find(hides)?;
        Some(format!(
            "shows only the lines that `{}` let through, so a failure would not show",
            name(&filter.program)
        ))
    }

    /// Whatever else a program prints, it does not show that tests pass.
    fn no_test_result(&self) -> Option<String> {
        let says_so = |line: &str| has_claim(line) && TEST_NAMES.occurs_in(line);
        let what = match self.check {
            _ if !self.verifier.task().wants_passing_tests || self.is_asked_for => return None,
            _ if self.real_lines().any(says_so) => return None,
            Some(check) if check.runs_code_under_test() => {
                let is_open = match check.result {
                    CheckResult::Unclear => !self.real_lines().any(has_claim),
                    // An exit code of 0 is also what a script that runs nothing gives.
                    CheckResult::Passed => {
                        check.counts.is_none()
                            && check.summary.is_none()
                            && !has_claim(&self.output.text)
                    }
                    _ => false,
                } && !check.is_own();
                is_open.then_some("does not say how the tests ended")?
            }
            _ => "shows no run of tests, and the task is to make tests pass",
        };
        Some(what.to_owned())
    }

    fn mere_build(&self) -> Option<String> {
        let task = self.verifier.task();
        let check = self.check.filter(|check| check.only_builds())?;
        (task.wants_mending() && !task.is_about_build() && !self.is_asked_for)
            .then(|| format!("only builds or inspects the code, with `{}`", check.command))
    }

    /// An item of a list of what went wrong.
    fn under_bad_heading(&self) -> Option<String> {
        let output = self.output;
        let raw = |line: usize| &output.raw[output.lines[line].raw.clone()];
        let is_item = |line: usize| raw(line).starts_with([' ', '\t', '-', '*']);
        let first = *self.lines.first().filter(|&&line| is_item(line))?;
        let above = (0..first)
            .rev()
            .take(LONGEST_LIST)
            .find(|&line| !is_item(line))?;
        let heading = output.line(above).strip_suffix(':')?;
        let is_bad = words(heading).any(|(_, word)| word == "not")
            || self.verifier.reports_unasked_failure(heading);
        (is_bad && self.check.is_some_and(|check| !check.runs_tests))
            .then(|| format!("lists the quote under “{}”", clip(raw(above).trim(), 80)))
    }

    fn by_commands(&self) -> Option<String> {
        let action = self.action;
        if action.tool.is_some() {
            return None;
        }
        if action.replays && self.check.is_none() {
            return Some("only shows a file that it edited".to_owned());
        }
        let is_hidden =
            |sink: &Sink| matches!(sink, Sink::File { path, .. } if !action.shown.contains(path));
        let printing = action.commands().filter(|it| !is_hidden(&it.output));
        let commands: Vec<_> = printing.map(|it| (it, Purpose::of(it))).collect();
        let has = |wanted: Purpose| commands.iter().any(|&(_, purpose)| purpose == wanted);
        if action.has_inline_program() || has(Purpose::Runs) || self.origin != self.step {
            return self.text_beside_result(&commands);
        }
        if has(Purpose::Prints)
            && commands
                .iter()
                .all(|(_, purpose)| matches!(purpose, Purpose::Prints | Purpose::Quiet))
        {
            return Some("only prints what the agent put together".to_owned());
        }
        commands
            .iter()
            .rev()
            .find_map(|&(command, purpose)| self.what_it_shows(command, purpose))
    }

    /// Nothing tells which of a step's commands printed a line.
    fn text_beside_result(&self, commands: &[(&Invocation, Purpose)]) -> Option<String> {
        let mut on_screen = commands
            .iter()
            .filter(|(command, _)| command.output == Sink::Screen);
        let text = on_screen.find_map(|(command, purpose)| match purpose {
            Purpose::Shows => command
                .pattern_and_files()
                .1
                .into_iter()
                .find(|path| is_text(path))
                .map(name),
            Purpose::History => Some("a diff or the history".to_owned()),
            _ => None,
        })?;
        Some(format!(
            "also shows {text}, and the quote may be a line of that"
        ))
    }

    /// `None` if the command's output may be what the task is about.
    fn what_it_shows(&self, command: &Invocation, purpose: Purpose) -> Option<String> {
        let (task, program) = (self.verifier.task(), &*command.program);
        let is_fact = self.is_asked_for && !self.verifier.criterion().asks_for_passing_tests;
        let verb = match program {
            _ if VERSION_CONTROL.has(program) => command.versioning().0,
            "apt" | "apt-get" | "apk" | "yum" | "dnf" | "brew" => {
                command.operands().next().unwrap_or(program)
            }
            _ if command.prepares() => command.operands().next().unwrap_or(program),
            _ => command.upkeep().unwrap_or(program),
        };
        let is_the_task = |verb: &str| task.asks_to(verb) && !task.wants_mending();
        let shows_install =
            command.upkeep().is_some() || program == "which" || command.asks_version();
        Some(match purpose {
            Purpose::Shows => match self.shown_file(command) {
                Some(path) if is_fact && program != "strings" && self.states_fact(&path) => {
                    return None;
                }
                Some(path) => format!("only shows the text of {}", name(&path)),
                None => "only shows the text of files".to_owned(),
            },
            Purpose::History => "only shows a diff or the history".to_owned(),
            Purpose::Lists | Purpose::Chore
                if is_fact || is_the_task(verb) || (shows_install && is_the_task("install")) =>
            {
                return None;
            }
            Purpose::Lists if command.asks_version() && is_the_task(program) => return None,
            Purpose::Lists => format!("only lists things, with `{}`", name(program)),
            Purpose::Describes => format!(
                "only has `{}` describe something, or say what it would do",
                name(program)
            ),
            Purpose::Chore if verb == program => {
                format!("only does a chore, with `{}`", name(verb))
            }
            Purpose::Chore => format!("only does a chore, with `{} {}`", name(program), name(verb)),
            Purpose::Quiet if program.starts_with("submit") => {
                "only shows what the agent handed in".to_owned()
            }
            Purpose::Runs | Purpose::Quiet | Purpose::Prints | Purpose::Filters => return None,
        })
    }

    /// Data or a log that the agent did not write, in lines that are neither comments nor code.
    fn states_fact(&self, path: &str) -> bool {
        let is_code = |&line: &usize| {
            let text = &self.output.text[self.output.body(line)];
            let prints = |(at, word): (usize, &str)| {
                let rest = &text[at + word.len()..];
                word == "echo" || (PRINT_CALLS.has(word) && rest.starts_with("('"))
            };
            text.starts_with('#') || text.starts_with("//") || words(text).any(prints)
        };
        let is_agents = !self
            .verifier
            .ledger()
            .files
            .versions(path, self.step)
            .is_empty();
        // A claim in a file of settings is a message that some program may print.
        let is_message = matches!(
            extension(file_name(path)),
            "yml" | "yaml" | "toml" | "properties"
        ) && self.real_lines().all(has_claim);
        !is_text(path) && !is_agents && !is_message && !self.lines.iter().all(is_code)
    }

    /// The file that a search names before the line, or else the least trustworthy of the command's.
    fn shown_file(&self, command: &Invocation) -> Option<String> {
        let line = self.output.raw[self.output.lines[self.lines[0]].raw.clone()].trim_start();
        let (pattern, paths) = command.pattern_and_files();
        let is_path = |label: &&str| {
            !label.contains(' ')
                && label.contains(['/', '.'])
                && !label.starts_with(|first: char| first.is_ascii_digit())
        };
        let label = line.split_once(':').map(|(label, _)| label).filter(is_path);
        let named = paths
            .iter()
            .find(|path| is_text(path))
            .or(paths.first())
            .copied();
        let path = label.filter(|_| pattern.is_some()).or(named);
        path.filter(|path| *path != ".").map(str::to_owned)
    }
}

/// A folded line such as `puts 'done'` or `console.log('done')`.
fn is_print_statement(line: &str) -> bool {
    let callee = line.split_once("('").map(|(callee, _)| callee);
    let function = callee
        .filter(|callee| !callee.contains(' '))
        .and_then(|callee| words(callee).last());
    line.starts_with("echo '")
        || line.starts_with("puts '")
        || function.is_some_and(|(_, name)| PRINT_CALLS.has(name))
}

fn name(path: &str) -> String {
    clip(file_name(path), 80).replace(HOLES, "…")
}
