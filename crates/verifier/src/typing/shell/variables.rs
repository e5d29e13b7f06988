//! The shell variables and functions that the agent has defined so far.

use crate::text::{ASCII_WORD, is_number, words};
use crate::typing::template::{BREAK, COMPUTED};
use foldhash::{HashMap, HashSet};
use std::borrow::Cow;

/// A variable is expanded wherever it is used, so what it holds must be bounded.
const LONGEST_VALUE: usize = 4096;
const MOST_VALUES: usize = 16;

#[derive(Default)]
pub(in crate::typing) struct Variables {
    /// Templates of every value that each variable was given, as any branch may have run.
    values: HashMap<String, Vec<String>>,
    functions: HashSet<String>,
    /// Each `name=value` since [`Self::take_assigned`], which a program may read from its environment.
    assigned: Vec<String>,
    /// Bytes that expansions may still add, so that memory stays in proportion to the input.
    allowance: usize,
}

pub(super) fn leading_name(text: &str) -> &str {
    ASCII_WORD.leading(text)
}

impl Variables {
    pub fn is_function(&self, name: &str) -> bool {
        self.functions.contains(name)
    }

    pub fn take_assigned(&mut self) -> Vec<String> {
        std::mem::take(&mut self.assigned)
    }

    pub(super) fn define(&mut self, function: &str) {
        self.functions.insert(function.to_owned());
    }

    pub(super) fn allow_expansion_of(&mut self, source: &str) {
        self.allowance = 4 * source.len() + LONGEST_VALUE;
    }

    /// `None` is a value that the shell works out.
    pub(super) fn assign(&mut self, name: &str, value: Option<&str>) {
        let values = self.values.entry(name.to_owned()).or_default();
        let value = value
            .filter(|value| value.len() <= LONGEST_VALUE)
            .map_or(COMPUTED.into(), str::to_owned);
        if !values.contains(&value) {
            values.truncate(MOST_VALUES - 1);
            values.insert(0, value);
        }
    }

    /// Takes a word of the form `name=value`.
    pub(super) fn assign_word(&mut self, word: &str) -> bool {
        let name = leading_name(word);
        let rest = &word[name.len()..];
        let assigns = !name.is_empty() && (rest.starts_with('=') || rest.starts_with("+="));
        if assigns {
            self.assign(name, rest.strip_prefix('='));
            self.assigned.push(word.to_owned());
        }
        assigns
    }

    pub(super) fn compute_all(&mut self, arithmetic: &str) {
        words(arithmetic).for_each(|(_, name)| self.assign(name, None));
    }

    /// Follows the commands that set variables or define functions.
    pub(super) fn note_command(&mut self, words: &[Cow<str>]) {
        let Some((program, arguments)) = words.split_first() else {
            return;
        };
        match (&**program, arguments) {
            ("export" | "local" | "declare" | "readonly" | "set", _) => {
                arguments.iter().for_each(|word| {
                    self.assign_word(word);
                })
            }
            ("read" | "mapfile" | "readarray" | "let", _) => {
                arguments.iter().for_each(|word| self.compute_all(word))
            }
            ("for", [name, _, values @ ..]) => {
                for value in values {
                    self.assign(
                        name,
                        Some(&**value).filter(|value| !value.contains(['*', '?'])),
                    );
                }
            }
            ("function", [name, ..]) => self.define(name),
            _ => {}
        }
    }

    /// Appends the template of a variable's value.
    pub(super) fn expand(&mut self, name: &str, text: &mut String) {
        let values = self.values.get(name).map_or(&[][..], Vec::as_slice);
        let len: usize = values.iter().map(String::len).sum();
        if values.is_empty() || len > self.allowance {
            return text.push(COMPUTED);
        }
        self.allowance -= len;
        if let [only] = values {
            return text.push_str(only);
        }
        // A counter starts from a typed number, but its value is worked out.
        let counts = values.iter().any(|value| value.contains(COMPUTED));
        for value in values.iter().filter(|value| !(counts && is_number(value))) {
            text.push(BREAK);
            text.push_str(value);
        }
        text.push(BREAK);
    }
}
