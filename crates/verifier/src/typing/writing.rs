//! One piece of typed text, and where the agent sent it.

use super::action::Action;
use super::code::{Statements, written_paths};
use super::commands::Shell;
use super::paths::{extension, file_name};
use super::phrases::Phrases;
use crate::text::{Letters, first_line, fold, unescape};
use std::borrow::Cow;
use std::cell::OnceCell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// Printed as it stands, by `echo` or the like.
    Screen,
    /// Run as a program on the spot.
    Interpreter,
    /// Given to some program that may take it for code, as a query is.
    Argument,
    /// Handed to a program as arguments or variables, which the agent's own code may print.
    Passed,
    /// Handed to any program or tool, which may store it or repeat it. A line for each value.
    Given,
    /// Written into the file with this path.
    File(String),
    /// An argument that the tool repeats in its result.
    Result,
}

pub(crate) struct Writing {
    pub target: Target,
    /// What it prints may show in any later step.
    pub lasts: bool,
    /// A template.
    pub text: String,
    lines: OnceCell<Phrases>,
    letters: OnceCell<Letters>,
    statements: OnceCell<(Phrases, Phrases)>,
    written_paths: OnceCell<Vec<String>>,
}

impl Writing {
    pub(super) fn new(target: Target, text: String, lasts: bool) -> Self {
        Self {
            target,
            lasts,
            text,
            lines: OnceCell::new(),
            letters: OnceCell::new(),
            statements: OnceCell::new(),
            written_paths: OnceCell::new(),
        }
    }

    pub fn path(&self) -> Option<&str> {
        match &self.target {
            Target::File(path) => Some(path),
            _ => None,
        }
    }

    /// The text itself, line by line.
    pub fn lines(&self) -> &Phrases {
        self.lines.get_or_init(|| match unescape(&self.text) {
            decoded if decoded.len() == self.text.len() => Phrases::new(&self.text),
            // Whether `\n` became a line break depends on the shell or tool, so both readings count.
            decoded => Phrases::new(&format!("{}\n{decoded}", self.text)),
        })
    }

    pub fn letters(&self) -> &Letters {
        self.letters
            .get_or_init(|| Letters::new(&fold(&unescape(&self.text))))
    }

    /// The files that the text writes when it runs.
    pub(super) fn written_paths(&self) -> &[String] {
        self.written_paths.get_or_init(|| written_paths(&self.text))
    }

    /// What the text prints when it runs.
    pub fn printed(&self) -> &Phrases {
        &self.statements().0
    }

    /// What the text returns, raises or stores when it runs.
    pub fn offered(&self) -> &Phrases {
        &self.statements().1
    }

    fn statements(&self) -> &(Phrases, Phrases) {
        self.statements.get_or_init(|| {
            let is_cell = self.target == Target::Interpreter && self.lasts;
            let mut statements = Statements {
                stored: is_cell.then(String::new),
                ..Statements::default()
            };
            if self.is_shell_script() {
                read_shell(&self.text, &mut statements);
            } else {
                statements.read(&self.text);
                embedded_commands(&self.text)
                    .for_each(|command| read_shell(&command, &mut statements));
            }
            statements.offered.extend(statements.stored);
            (
                Phrases::new(&statements.printed),
                Phrases::new(&statements.offered),
            )
        })
    }

    fn is_shell_script(&self) -> bool {
        let first_line = first_line(self.text.trim_start());
        match first_line.strip_prefix("#!") {
            Some(interpreter) => interpreter.split(' ').any(|word| word.ends_with("sh")),
            None => self.path().is_some_and(|path| {
                matches!(
                    extension(file_name(path)),
                    "sh" | "bash" | "zsh" | "ps1" | "bats"
                ) || path.ends_with("rc")
            }),
        }
    }
}

fn read_shell(script: &str, statements: &mut Statements) {
    let mut action = Action::default();
    action.read_shell(script, &mut Shell::default());
    for writing in action.writings {
        // What a script writes to a file is as typed as what it prints.
        if matches!(writing.target, Target::Screen | Target::File(_)) {
            statements.printed.extend([&unescape(&writing.text), "\n"]);
        }
        if !matches!(
            writing.target,
            Target::Screen | Target::Passed | Target::Given
        ) {
            statements.read(&writing.text);
        }
    }
}

/// `echo` in another kind of file, such as a Makefile, or in `os.system("echo …")`.
fn embedded_commands(text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let programs = ["echo ", "printf "]
        .into_iter()
        .filter(|program| text.contains(program));
    programs.flat_map(|program| {
        text.lines()
            .filter_map(move |line| Some(unescape(&line[line.find(program)?..])))
    })
}
