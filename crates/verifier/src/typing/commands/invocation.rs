//! One simple command: its program, options and operands.

use crate::lexicon::programs::{
    BUILDERS, INTERPRETERS, LOADERS, PRINTERS, READERS, SAVERS, SEARCHERS, SHELLS, TEST_RUNNERS,
    WRAPPERS,
};
use crate::text::{is_number, lower_ascii};
use crate::typing::paths::{Folder, file_name};
use crate::typing::shell::{Command, Sink};
use itertools::Itertools;
use std::borrow::Cow;

/// A command without `sudo` and the like before it.
#[derive(Default)]
pub(crate) struct Invocation {
    /// The name alone, in lower case.
    pub program: String,
    /// The program as it was typed.
    pub path: String,
    /// Templates.
    pub arguments: Vec<String>,
    /// A here-document or here-string.
    pub input: Option<String>,
    pub output: Sink,
    /// It reads what the command before it prints.
    pub is_piped: bool,
    /// It may print long after its step.
    pub deferred: bool,
    pub folder: Folder,
}

impl Invocation {
    pub(super) fn new(command: Command) -> Self {
        let words = unwrapped(&command.words);
        Self {
            is_piped: command.is_piped && !command.words.iter().any(|word| word == "xargs"),
            input: command.input.map(Cow::into_owned),
            output: command.output,
            deferred: command.deferred,
            ..Self::of_words(words)
        }
    }

    /// With no words, the command passes on its input.
    pub(in crate::typing) fn of_words(words: &[impl AsRef<str>]) -> Self {
        let mut words = words.iter().map(AsRef::as_ref);
        let path = words.next().unwrap_or("cat");
        let name = file_name(path).trim_start_matches('@');
        Self {
            program: lower_ascii(name.strip_suffix(".exe").unwrap_or(name)).into_owned(),
            path: path.to_owned(),
            arguments: words.map(str::to_owned).collect(),
            ..Self::default()
        }
    }

    /// The command without its quoting.
    pub fn line(&self) -> String {
        [&self.path].into_iter().chain(&self.arguments).join(" ")
    }

    pub fn operands(&self) -> impl Iterator<Item = &str> + Clone {
        let words = self.arguments.iter().map(String::as_str);
        words.filter(|word| !word.starts_with('-') && !word.is_empty())
    }

    /// Whether a short option is set, alone or among others, as `i` is in `-pi.bak`.
    pub fn has_flag(&self, letter: char) -> bool {
        let bundles = self
            .arguments
            .iter()
            .filter_map(|word| word.strip_prefix('-')?.split('.').next());
        bundles
            .filter(|flags| flags.len() <= 5 && !flags.starts_with('-'))
            .any(|flags| flags.contains(letter))
    }

    /// What follows the option, or its `=`.
    pub fn value_of(&self, option: &str) -> Option<&str> {
        self.arguments.iter().enumerate().find_map(|(at, word)| {
            let next = self
                .arguments
                .get(at + 1)
                .filter(|_| word.eq_ignore_ascii_case(option));
            next.map(String::as_str)
                .or(word.strip_prefix(option)?.strip_prefix('='))
        })
    }

    pub fn applies_patch(&self) -> bool {
        matches!(&*self.program, "patch" | "apply_patch")
            || (self.program == "git" && self.operands().next() == Some("apply"))
    }

    pub fn edits_in_place(&self) -> bool {
        let is_long = |word: &String| word.starts_with("--in-place");
        matches!(&*self.program, "sed" | "perl")
            && (self.has_flag('i') || self.arguments.iter().any(is_long))
    }

    pub fn interprets(&self) -> bool {
        INTERPRETERS.has(&self.program)
            || matches!(
                &*self.program,
                "sh" | "bash" | "zsh" | "pwsh" | "powershell"
            )
    }

    /// The file or module that it runs, if that is no installed program.
    pub fn script(&self) -> Option<&str> {
        let is_path = self.path.contains(['/', '\\', '.']);
        match self.interprets() {
            true => self
                .operands()
                .find(|operand| !operand.contains([' ', '\n'])),
            false => is_path.then_some(&self.path),
        }
    }

    /// What a reader searches for, and the files that it reads.
    pub fn pattern_and_files(&self) -> (Option<&str>, Vec<&str>) {
        let named = self.value_of("-pattern");
        let is_other = |operand: &&str| !is_number(operand) && Some(*operand) != named;
        let mut others = self.operands().filter(is_other);
        let pattern = SEARCHERS
            .has(&self.program)
            .then(|| named.or_else(|| others.next()));
        (pattern.flatten(), others.collect())
    }

    /// The files that it writes with what it prints or is handed, and whether it adds to their ends.
    pub(super) fn saved(&self) -> Vec<(&str, bool)> {
        let appends =
            || self.has_flag('a') && self.program == "tee" || self.program == "add-content";
        let mut saved = match &*self.program {
            "tee" => self.operands().map(|path| (path, appends())).collect(),
            program if SAVERS.has(program) => {
                let path = self.value_of("-path").or(self.operands().next());
                Vec::from_iter(path.map(|path| (path, appends())))
            }
            _ => Vec::new(),
        };
        if let Sink::File { path, appends } = &self.output {
            saved.push((path, *appends));
        }
        saved.retain(|(path, _)| !path.starts_with("/dev/"));
        saved
    }
}

/// The words from the real program on.
fn unwrapped<'w, 'a>(mut words: &'w [Cow<'a, str>]) -> &'w [Cow<'a, str>] {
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
    let [first, rest @ ..] = words else {
        return words;
    };
    let launches = matches!(&**first, "ssh" | "find" | "watch" | "chroot")
        || ((SHELLS.has(first) || BUILDERS.has(first))
            && rest.iter().any(|word| word == "exec" || word == "run"));
    let lists = [
        &PRINTERS,
        &READERS,
        &SEARCHERS,
        &INTERPRETERS,
        &LOADERS,
        &TEST_RUNNERS,
    ];
    let is_program = |word: &Cow<str>| word.len() > 1 && lists.iter().any(|list| list.has(word));
    let inner = launches.then(|| rest.iter().position(is_program)).flatten();
    inner.map_or(words, |inner| &rest[inner..])
}
