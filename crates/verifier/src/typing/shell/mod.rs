//! A shell lexer that never fails: transcripts hold broken, cut-off and half-PowerShell commands.
//!
//! It yields simple commands with their words expanded as far as typed text allows. Control flow
//! is dropped, because whichever branch ran, its text was typed. Time is linear in the input.

mod redirect;
mod variables;
mod word;

use redirect::Heredoc;
use std::borrow::Cow;
use std::mem::take;
pub(super) use variables::Variables;

const DEEPEST: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Command<'a> {
    /// Templates. With none, the command passes on its input, as the end of a group does.
    pub words: Vec<Cow<'a, str>>,
    /// A here-document or here-string.
    pub input: Option<Cow<'a, str>>,
    pub output: Sink,
    pub is_piped: bool,
    /// A `cd` holds from the `(` before a command to the `)` that another stands for.
    pub subshells_opened: usize,
    pub closes_subshell: bool,
    /// It may print long after its step: it runs in the background, or is part of a function.
    pub deferred: bool,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) enum Sink {
    #[default]
    Screen,
    File {
        path: String,
        appends: bool,
    },
    /// The index of a later command.
    Pipe(usize),
}

pub(super) fn parse<'a>(source: &'a str, variables: &mut Variables) -> Vec<Command<'a>> {
    variables.allow_expansion_of(source);
    let mut lexer = Lexer {
        source,
        at: 0,
        commands: Vec::with_capacity(4),
        variables,
        heredocs: Vec::new(),
        depth: 0,
    };
    lexer.list(None);
    lexer.commands
}

/// The words of a command line, without their quoting.
pub(crate) fn shell_words(source: &str) -> Vec<String> {
    let commands = parse(source, &mut Variables::default());
    let words = commands.into_iter().flat_map(|command| command.words);
    words.map(Cow::into_owned).collect()
}

struct Lexer<'a, 'v> {
    source: &'a str,
    at: usize,
    commands: Vec<Command<'a>>,
    variables: &'v mut Variables,
    heredocs: Vec<Heredoc>,
    depth: usize,
}

/// The state of one list of commands.
#[derive(Default)]
struct List {
    current: Option<usize>,
    piped: Option<usize>,
    groups: Vec<Group>,
    function_follows: bool,
}

struct Group {
    first_command: usize,
    parenthesised: bool,
    is_function: bool,
}

impl<'a> Lexer<'a, '_> {
    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    #[inline]
    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    fn skip_blanks(&mut self) {
        loop {
            self.at += match self.source.as_bytes()[self.at..] {
                [b' ' | b'\t' | b'\r', ..] => 1,
                [b'\\', b'\n', ..] => 2,
                [b'\\', b'\r', b'\n', ..] => 3,
                _ => return,
            };
        }
    }

    /// Moves past the next `end`, or to the end of the source, and returns what lay before it.
    fn until(&mut self, end: &str) -> &'a str {
        let rest = self.rest();
        let mut starts = memchr::memchr_iter(end.as_bytes()[0], rest.as_bytes());
        let len = starts
            .find(|&at| rest[at..].starts_with(end))
            .unwrap_or(rest.len());
        self.at += rest.len().min(len + end.len());
        &rest[..len]
    }

    /// Reads commands up to the byte that closes a substitution.
    fn list(&mut self, closer: Option<u8>) {
        let mut list = List::default();
        loop {
            self.skip_blanks();
            let Some(&next) = self.rest().as_bytes().first() else {
                break;
            };
            let closes_group =
                next == b')' && list.groups.last().is_some_and(|group| group.parenthesised);
            if Some(next) == closer && !closes_group {
                self.at += 1;
                break;
            }
            let is_word = next.is_ascii_alphabetic() || next == b'-';
            if is_word || !(self.redirection(&mut list) || self.operator(&mut list, closes_group)) {
                self.command_word(&mut list, closer);
            }
        }
        self.finish(&mut list);
    }

    fn operator(&mut self, list: &mut List, closes_group: bool) -> bool {
        if self.rest().starts_with('#') {
            self.at += self.rest().find('\n').unwrap_or(self.rest().len());
        } else if self.eat("\n") {
            self.finish(list);
            self.heredoc_bodies();
        } else if self.eat("&&") || self.eat("||") || self.eat(";") {
            self.finish(list);
        } else if self.eat("|&") || self.eat("|") {
            list.piped = list.current.or(list.piped);
            self.finish(list);
        } else if self.eat("&") {
            list.current
                .into_iter()
                .for_each(|index| self.commands[index].deferred = true);
            self.finish(list);
        } else if self.eat("((") {
            let arithmetic = self.until("))");
            self.variables.compute_all(arithmetic);
        } else if self.eat("()") {
            let name = list
                .current
                .take()
                .and_then(|index| take(&mut self.commands[index].words).pop());
            self.variables.define(name.as_deref().unwrap_or_default());
            list.function_follows = true;
        } else if self.eat("(") {
            self.finish(list);
            self.open_group(list, true);
        } else if self.eat(")") {
            self.finish(list);
            if closes_group {
                self.close_group(list);
            }
        } else {
            return false;
        }
        true
    }

    fn command_word(&mut self, list: &mut List, closer: Option<u8>) {
        let starts_command = list
            .current
            .is_none_or(|index| self.commands[index].words.is_empty());
        if starts_command && self.powershell_assignment() {
            return;
        }
        let word = self.word(closer);
        match &*word {
            "{" if starts_command || list.function_follows => {
                self.finish(list);
                self.open_group(list, false);
            }
            _ if !starts_command => {}
            "if" | "while" | "until" => self.open_group(list, false),
            "}" | "done" | "fi" | "esac" => self.close_group(list),
            "then" | "else" | "elif" | "do" => {}
            _ if self.variables.assign_word(&word) => {}
            keyword => {
                if matches!(keyword, "for" | "case") {
                    self.open_group(list, false);
                }
                list.function_follows = keyword == "function";
                let index = self.current(list);
                return self.commands[index].words.push(word);
            }
        }
        if let Some(index) = list.current.filter(|_| !starts_command) {
            self.commands[index].words.push(word);
        }
    }

    /// `$name = value`
    fn powershell_assignment(&mut self) -> bool {
        let Some(rest) = self.rest().strip_prefix('$') else {
            return false;
        };
        let name = variables::leading_name(rest);
        if name.is_empty() || !rest[name.len()..].starts_with(" = ") {
            return false;
        }
        self.at += name.len() + 4;
        let typed = self
            .rest()
            .starts_with(|first: char| first.is_ascii_digit() || first == '"' || first == '\'');
        let value = typed.then(|| self.word(None));
        self.variables.assign(name, value.as_deref());
        true
    }

    /// The index of the command being read, which starts here if there is none.
    fn current(&mut self, list: &mut List) -> usize {
        *list.current.get_or_insert_with(|| {
            let index = self.commands.len();
            self.commands.push(Command {
                is_piped: list.piped.is_some(),
                ..Command::default()
            });
            if let Some(producer) = list
                .piped
                .take()
                .filter(|&producer| self.commands[producer].output == Sink::Screen)
            {
                self.commands[producer].output = Sink::Pipe(index);
            }
            index
        })
    }

    fn finish(&mut self, list: &mut List) {
        if let Some(index) = list.current.take() {
            self.variables.note_command(&self.commands[index].words);
        }
    }

    fn open_group(&mut self, list: &mut List, parenthesised: bool) {
        if list.groups.len() < DEEPEST {
            let is_function = take(&mut list.function_follows);
            list.groups.push(Group {
                first_command: self.commands.len(),
                parenthesised,
                is_function,
            });
        }
    }

    /// Starts a command that takes the group's output, so that what follows redirects all of it.
    fn close_group(&mut self, list: &mut List) {
        self.finish(list);
        let Some(group) = list.groups.pop() else {
            return;
        };
        let end = self.current(list);
        self.commands[end].is_piped = true;
        self.commands[end].closes_subshell = group.parenthesised;
        self.commands[group.first_command].subshells_opened += usize::from(group.parenthesised);
        for command in &mut self.commands[group.first_command..end] {
            command.deferred |= group.is_function;
            if command.output == Sink::Screen {
                command.output = Sink::Pipe(end);
            }
        }
    }
}
