//! What a command's output is.

use super::role::{has_word, is_document};
use crate::lexicon::programs::{
    LOADERS, PRINTERS, READERS, SAVERS, SEARCHERS, TEST_RUNNERS, VERSION_CONTROL,
};
use crate::lexicon::work::{
    CHECKING_WORDS, CHORES, CODERS, DESCRIBING, LISTERS, LISTING_OPTIONS, PACKAGE_MANAGERS,
    PREPARING, QUIET, TEST_NAMES, UPKEEP,
};
use crate::text::lower_ascii;
use crate::typing::{Invocation, file_name, stem};

/// A subcommand stands among this many operands: `python -m pip install`, `bundle exec rake test`.
const SUBCOMMAND_REACH: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Nothing, when it works.
    Quiet,
    /// Its arguments.
    Prints,
    /// What it is handed, perhaps reshaped.
    Filters,
    /// The text of files.
    Shows,
    /// Diffs and commit messages.
    History,
    Lists,
    /// What a program is or would do.
    Describes,
    Chore,
    /// A result. Any program that is not known to be something else is the environment.
    Runs,
}

impl Purpose {
    pub fn of(command: &Invocation) -> Self {
        let program = &*command.program;
        let is_handed = command.is_piped || command.input.is_some();
        let first = command.operands().next().unwrap_or_default();
        let has = |option: &str| command.arguments.iter().any(|word| word == option);
        let is_set_up = matches!(program, "source" | ".") && !first.ends_with(".sh");
        if QUIET.has(program) || command.edits_in_place() || is_set_up {
            Self::Quiet
        } else if PRINTERS.has(program) {
            Self::Prints
        } else if command.asks_version() || (has("--list") && command.checking_word().is_none()) {
            Self::Lists
        } else if command.only_describes() {
            Self::Describes
        } else if SAVERS.has(program) || (is_handed && (CODERS.has(program) || program == "wc")) {
            Self::Filters
        } else if READERS.has(program) || SEARCHERS.has(program) {
            let has_files = !command.pattern_and_files().1.is_empty() && program != "tr";
            if is_handed && !has_files {
                Self::Filters
            } else {
                Self::Shows
            }
        } else if VERSION_CONTROL.has(program) {
            match command.versioning().0 {
                "diff" | "show" | "log" | "blame" | "grep" | "cat-file" | "reflog" | "notes" => {
                    Self::History
                }
                "status" | "branch" | "ls-files" | "remote" | "rev-parse" => Self::Lists,
                "bisect" | "fsck" => Self::Runs,
                _ => Self::Chore,
            }
        } else if matches!(program, "goto" | "scroll_up" | "scroll_down" | "filemap") {
            Self::Shows
        } else if LISTERS.has(program) || (first == "plan" && !command.interprets()) {
            Self::Lists
        } else if CHORES.has(program) || command.upkeep().is_some() || command.prepares() {
            Self::Chore
        } else if command.only_takes_documents() {
            Self::Shows
        } else {
            Self::Runs
        }
    }
}

impl Invocation {
    /// The operands that may be subcommands.
    pub(crate) fn subcommands(&self) -> impl Iterator<Item = &str> + Clone {
        self.operands().take(SUBCOMMAND_REACH)
    }

    /// The subcommand of `git` or its like, and the arguments after it.
    pub(crate) fn versioning(&self) -> (&str, &[String]) {
        let mut rest = self.arguments.as_slice();
        loop {
            rest = match rest {
                [option, _, rest @ ..] if option == "-C" || option == "-c" => rest,
                [option, rest @ ..] if option.starts_with('-') => rest,
                [verb, rest @ ..] => return (verb, rest),
                [] => return ("", rest),
            };
        }
    }

    /// The subcommand by which a package manager installs, lists or cleans.
    pub(crate) fn upkeep(&self) -> Option<&str> {
        let mut words = self
            .subcommands()
            .skip_while(|word| PACKAGE_MANAGERS.has(word) || *word == "setup.py");
        let verb = words
            .next()
            .filter(|verb| PACKAGE_MANAGERS.has(&self.program) && UPKEEP.has(verb));
        verb.filter(|_| !words.any(|word| TEST_NAMES.has(word)))
    }

    pub(crate) fn asks_version(&self) -> bool {
        match &self.arguments[..] {
            [only] if matches!(&**only, "version" | "-version" | "-v" | "-V") => {
                self.script().is_none() && self.checking_word().is_none()
            }
            all => all.iter().any(|word| word == "--version"),
        }
    }

    /// As `terraform init` and `docker pull` do.
    pub(crate) fn prepares(&self) -> bool {
        self.script().is_none()
            && self
                .operands()
                .next()
                .is_some_and(|first| PREPARING.has(first))
    }

    fn only_describes(&self) -> bool {
        let is_other = self.interprets()
            || READERS.has(&self.program)
            || SEARCHERS.has(&self.program)
            || LISTERS.has(&self.program)
            || CHORES.has(&self.program);
        self.program == "man"
            || self
                .arguments
                .iter()
                .any(|word| LISTING_OPTIONS.has(&lower_ascii(word)))
            || (!is_other
                && self
                    .operands()
                    .next()
                    .is_some_and(|first| DESCRIBING.has(first)))
    }

    /// Whatever a program makes of documents alone, it is their text.
    fn only_takes_documents(&self) -> bool {
        let mut operands = self.operands().peekable();
        operands.peek().is_some()
            && operands.all(|path| path.contains('.') && !path.contains(' ') && is_document(path))
            && self.checking_word().is_none()
    }

    /// The program, script or subcommand whose name says that it checks the work.
    pub(crate) fn checking_word(&self) -> Option<&str> {
        let is_runner = |word: &&str| TEST_RUNNERS.has(stem(&lower_ascii(file_name(word))));
        let is_task = |word: &&str| {
            let is_name = !word.contains(['/', '.', ' ', '=']) && !LOADERS.has(&self.program);
            is_name
                && (word.split([':', '-']).any(|part| CHECKING_WORDS.has(part))
                    || word.ends_with("Test")
                    || word.starts_with("testOnly"))
        };
        let is_named = |path: &&str| {
            has_word(file_name(path), &CHECKING_WORDS) || crate::Role::of(path) == crate::Role::Test
        };
        let mut names = [self.path.as_str()].into_iter().chain(self.subcommands());
        (names.find(is_runner))
            .or_else(|| self.script().or(Some(&self.path)).filter(is_named))
            .or_else(|| self.subcommands().find(is_task))
            .or_else(|| {
                self.arguments
                    .iter()
                    .map(String::as_str)
                    .find(|word| *word == "--test")
            })
    }
}
