//! A step's own command, shown again by a terminal.

use super::line_authors::LineAuthors;
use super::{Author, Screen};
use crate::Reason;
use crate::text::{Folded, head, holds, is_word_char, letters_of, unescape};
use std::ops::Range;

/// A screen may still show this many earlier commands.
const STEPS_ON_SCREEN: usize = 16;
/// How much of a command is searched for a line's echo. Files that it writes are traced in full anyway.
const LONGEST_ECHO: usize = 1 << 14;
/// Of the places where a command has a line's text, this many are tried.
const MOST_PLACES: usize = 16;

/// Whether a folded text is a prompt with nothing typed at it.
pub(crate) fn is_bare_prompt(text: &str) -> bool {
    let named = shell_prompt(text).or_else(|| program_prompt(text).map(|len| 0..len));
    named.is_some_and(|prompt| prompt == (0..text.len()))
}

/// `user@host:dir$`, `[user@host dir]#` or `bash-5.2$`, wherever it stands in the line.
pub(super) fn shell_prompt(line: &str) -> Option<Range<usize>> {
    let line = head(line, 1024);
    let sign = memchr::memchr3_iter(b'$', b'#', b'%', line.as_bytes())
        .find(|&at| line[at + 1..].is_empty() || line[at + 1..].starts_with(' '))?;
    let before = &line[..sign];
    let start = match before.strip_suffix(']') {
        Some(inside) => inside
            .rfind('[')
            .filter(|&start| inside[start..].contains('@'))?,
        None if line[sign..].starts_with('%') => before
            .split(' ')
            .next()
            .filter(|user| user.contains('@') && before.split(' ').count() == 3)
            .map(|_| 0)?,
        None => {
            let start = before.rfind(' ').map_or(0, |space| space + 1);
            let word = &before[start..];
            let is_login = word
                .split_once('@')
                .is_some_and(|(_, place)| place.contains(':'));
            (is_login || word.starts_with("bash-") || word.starts_with("sh-")).then_some(start)?
        }
    };
    let in_environment = before.starts_with('(')
        && before[..start].ends_with(") ")
        && before[..start].split(' ').count() == 2;
    Some(if in_environment { 0 } else { start }..sign + 1)
}

/// The length of `>>>`, `sqlite>`, `db=#`, `In [1]:`, `(gdb)` or `PS C:\>` at the start of a line.
fn program_prompt(line: &str) -> Option<usize> {
    let first = first_word(line);
    let named = first.starts_with(is_word_char)
        && !first.contains('<')
        && (first.ends_with('>') || first.ends_with("=#") || first.ends_with("-#"));
    if named || matches!(first, ">>>" | "(gdb)" | "(pdb)" | "(lldb)") {
        return Some(first.len());
    }
    let frames = [("in [", "]:"), ("ps ", ">"), ("c:\\", ">")];
    let (_, closer) = frames.iter().find(|(opener, _)| line.starts_with(opener))?;
    head(line, 200).find(closer).map(|at| at + closer.len())
}

fn first_word(line: &str) -> &str {
    &line[..line
        .bytes()
        .position(|byte| byte == b' ')
        .unwrap_or(line.len())]
}

/// The length of a prompt that ordinary output may start with too.
fn bare_sign(line: &str) -> Option<usize> {
    let sign = first_word(head(line, 8));
    if sign.len() > 4 || sign.contains(char::is_alphanumeric) {
        return None;
    }
    let place = ["/ #", "~ #", "~ $"]
        .iter()
        .find(|place| line.starts_with(*place));
    place.map(|place| place.len()).or(sign
        .ends_with(['$', '#', '>', '%', '+', '.', '❯', '➜'])
        .then_some(sign.len()))
}

impl Screen<'_> {
    pub(super) fn paint_terminal_echo(&self, line_authors: &mut LineAuthors, line: usize) {
        let text = line_authors.text;
        let echo = |step| Author::agent(Reason::InCommand, step);
        if let Some(prompt) = self.prompt_in(text) {
            let typed = text[prompt.end..].trim_start();
            let mut recent = (self.step.saturating_sub(STEPS_ON_SCREEN)..=self.step).rev();
            if typed.is_empty() && (shell_prompt(text).is_some() || self.view.is_terminal) {
                line_authors.paint(prompt, Author::HARNESS);
            } else if let Some(step) =
                recent.find(|&step| !typed.is_empty() && self.has_typed(step, typed))
            {
                line_authors.paint(prompt.start..text.len(), echo(step));
            }
        } else if let Some(sign) = bare_sign(text) {
            let typed = text[sign..].trim_start();
            let is_trace = text.starts_with('+') && self.has_typed(self.step, typed);
            let is_whole = self.typed_parts(typed).any(|(command, part)| {
                command.is_whole(&part) || (text.len() >= 60 && command.starts_line(part.start))
            });
            if is_trace || is_whole {
                line_authors.paint_all(echo(self.step));
            }
        }
        let first_typed = || {
            Some((self.command)(self.step))
                .filter(|command| !command.lines.is_empty())
                .map(|command| command.line(0))
        };
        let opens_with_command = line == 0 && text.contains(' ') && first_typed() == Some(text);
        if opens_with_command || (self.view.is_terminal && self.is_echoed_piece(text, line)) {
            line_authors.paint_all(echo(self.step));
        }
    }

    /// Output with no final line break runs into the prompt, whose start the screen's first line shows.
    fn prompt_in(&self, text: &str) -> Option<Range<usize>> {
        let Some(prompt) = shell_prompt(text) else {
            return program_prompt(text).map(|len| 0..len);
        };
        let first = self.output.line(0);
        let login = shell_prompt(first).and_then(|usual| first[usual].split_inclusive('@').next());
        let start = login.and_then(|login| text[prompt.clone()].find(login));
        Some(prompt.start + start.unwrap_or(0)..prompt.end)
    }

    /// A wrapped line has spaces that were not typed, so only the letters are compared.
    fn has_typed(&self, step: usize, text: &str) -> bool {
        let command = head(&(self.command)(step).text, LONGEST_ECHO);
        holds(command, text)
            || (text.len() > 40 && letters_of(command).contains(&letters_of(&unescape(text))))
    }

    fn typed_parts<'t>(
        &'t self,
        text: &'t str,
    ) -> impl Iterator<Item = (&'t Folded<'t>, Range<usize>)> {
        let command = (self.command)(self.step);
        let typed = head(&command.text, LONGEST_ECHO);
        let found = (!text.is_empty() && holds(typed, text)).then(|| typed.match_indices(text));
        found
            .into_iter()
            .flatten()
            .take(MOST_PLACES)
            .map(move |(at, _)| (command, at..at + text.len()))
    }

    /// A typed line with no prompt before it, or what is left of one after a wrap.
    fn is_echoed_piece(&self, text: &str, line: usize) -> bool {
        self.typed_parts(text).any(|(command, part)| {
            let previous = line
                .checked_sub(1)
                .map_or("", |previous| self.output.line(previous));
            let typed_before = command.text[..part.start].trim_end();
            let continues = typed_before.len() >= 8
                && previous.ends_with(crate::text::tail(typed_before, 8))
                && previous.len() >= 40;
            let ends_line = command.whole_lines(&part).end == part.end;
            let is_remnant = ends_line
                && text.len() >= 12
                && (crate::text::cuts_token(&command.text, part.start)
                    || text.split(' ').count() >= 4);
            (command.is_whole(&part) && (line == 0 || text.contains(' ')))
                || continues
                || is_remnant
        })
    }
}
