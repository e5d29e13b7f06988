//! One simple command: its program, options and operands.

use crate::lexicon::programs::{
    BUILDERS, INTERPRETERS, LOADERS, PRINTERS, READERS, SAVERS, SEARCHERS, SHELLS, TEST_RUNNERS,
    WRAPPERS,
};
use crate::text::lower_ascii;
use crate::typing::paths::file_name;
use crate::typing::shell::Command;
use crate::typing::template::{
    BREAK, CLOCK, COMPUTED, SLOT, fill_slots, from_format, placeholder_len,
};
use std::borrow::Cow;

/// A command without `sudo` and the like before it.
pub(super) struct Call<'c> {
    pub program: Cow<'c, str>,
    pub path: &'c str,
    pub arguments: &'c [Cow<'c, str>],
    pub command: &'c Command<'c>,
}

impl<'c> Call<'c> {
    pub fn new(command: &'c Command<'c>) -> Self {
        let name = |word: &'c str| {
            let mut name = file_name(word).trim_start_matches('@');
            while let Some(bare) = name.strip_suffix(".exe") {
                name = bare;
            }
            lower_ascii(name)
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
            program: if path == "." { path.into() } else { name(path) },
            path,
            arguments: words.get(1..).unwrap_or_default(),
            command,
        }
    }

    pub fn operands(&self) -> impl Iterator<Item = &'c str> + use<'c> {
        self.arguments
            .iter()
            .map(|word| &**word)
            .filter(|word| !word.starts_with('-') && !word.is_empty())
    }

    pub fn has_flag(&self, letter: char) -> bool {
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

    pub fn value_of(&self, option: &str) -> Option<&'c str> {
        let at = self
            .arguments
            .iter()
            .position(|word| word.eq_ignore_ascii_case(option))?;
        self.arguments.get(at + 1).map(|value| &**value)
    }

    pub fn applies_patch(&self) -> bool {
        self.program == "patch"
            || (self.program == "git" && self.operands().next() == Some("apply"))
    }

    /// The files that `tee`, `dd` or `Set-Content` writes.
    pub fn saved_paths(&self) -> Vec<&'c str> {
        match &*self.program {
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

    /// The template of a format that the program fills in and prints.
    pub fn format(&self) -> Option<String> {
        let (option, hole) = match &*self.program {
            "date" => {
                return self
                    .operands()
                    .find_map(|word| Some(from_format(word.strip_prefix('+')?, CLOCK)));
            }
            "curl" => ("-w", COMPUTED),
            "stat" => ("-c", COMPUTED),
            "find" => ("-printf", COMPUTED),
            _ => ("--format", COMPUTED),
        };
        let attached = || {
            self.arguments.iter().find_map(|word| {
                word.strip_prefix("--format=")
                    .or(word.strip_prefix("--pretty=format:"))
            })
        };
        let format = self.value_of(option).or_else(attached)?;
        format.contains(' ').then(|| from_format(format, hole))
    }

    /// The template of what `echo` or `printf` prints.
    pub fn printed(&self) -> String {
        let is_flag = |word: &&Cow<str>| word.len() <= 3 && word.starts_with('-');
        let arguments = &self.arguments[self.arguments.iter().take_while(is_flag).count()..];
        match (&*self.program, arguments) {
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
                fill_slots(template)
            }
            ("echo", _) => arguments.join(" "),
            _ => self.operands().collect::<Vec<_>>().join(&BREAK.to_string()),
        }
    }
}
