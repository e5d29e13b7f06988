//! Redirections and here-documents.

use super::{Lexer, List, Sink};
use crate::text::lines_with_ends;
use memchr::memmem::Finder;
use std::mem::take;
use std::ops::Range;

/// A here-document whose body starts after the next line break.
pub(super) struct Heredoc {
    command: usize,
    delimiter: String,
    expands: bool,
}

impl Lexer<'_, '_> {
    pub(super) fn redirection(&mut self, list: &mut List) -> bool {
        let rest = self.rest();
        let descriptor = rest.strip_prefix(['0', '1', '2', '&']).unwrap_or(rest);
        if !descriptor.starts_with(['<', '>']) {
            return false;
        }
        let in_test = list.current.is_some_and(|index| {
            self.commands[index]
                .words
                .first()
                .is_some_and(|first| first == "[[")
        });
        self.at += rest.len() - descriptor.len();
        if in_test {
            self.at += 1;
        } else if self.eat("<(") || self.eat(">(") {
            self.substitution(b')');
        } else {
            let index = self.current(list);
            self.redirect(index, rest.starts_with('2'));
        }
        true
    }

    fn redirect(&mut self, command: usize, of_errors: bool) {
        let operator = ["<<<", "<<-", "<<", "<&", "<", ">&", ">>", ">|", ">"]
            .into_iter()
            .find(|operator| self.eat(operator));
        self.skip_blanks();
        let start = self.at;
        let target = self.word(None);
        match operator.unwrap_or_default() {
            "<<<" => self.commands[command].input = Some(target),
            "<<" | "<<-" => {
                let expands = !self.source[start..self.at].contains(['\'', '"', '\\']);
                self.heredocs.push(Heredoc {
                    command,
                    delimiter: target.trim_start_matches('\\').to_owned(),
                    expands,
                });
            }
            "<" => self.commands[command].words.push(target),
            "<&" | ">&" => {}
            _ if of_errors
                || target.starts_with("/dev/std")
                || target.starts_with("/dev/tty")
                || target.starts_with("/dev/fd") => {}
            operator => {
                let (path, appends) = (target.into_owned(), operator == ">>");
                self.commands[command].output = Sink::File { path, appends };
            }
        }
    }

    pub(super) fn heredoc_bodies(&mut self) {
        for heredoc in take(&mut self.heredocs) {
            let rest = self.rest();
            let closer = closing_line(rest, &heredoc.delimiter).unwrap_or(rest.len()..rest.len());
            self.at += closer.end;
            let body = &rest[..closer.start];
            self.commands[heredoc.command].input = Some(if heredoc.expands {
                self.expand(body)
            } else {
                body.into()
            });
        }
    }
}

/// The first line that has only the delimiter, with its line break.
fn closing_line(text: &str, delimiter: &str) -> Option<Range<usize>> {
    let (finder, mut from) = (Finder::new(delimiter), 0);
    loop {
        let found = from + finder.find(&text.as_bytes()[from..])?;
        let start = from + text[from..found].rfind('\n').map_or(0, |end| end + 1);
        let line = lines_with_ends(&text[start..]).next()?;
        from = start + line.len();
        if line.trim() == delimiter {
            return Some(start..from);
        }
    }
}
