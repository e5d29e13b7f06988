//! Quoting and expansion within one shell word.

use super::variables::leading_name;
use super::{DEEPEST, Lexer};
use crate::lexicon::programs::CLOCKS;
use crate::text::{ByteSet, lower_ascii, unescape};
use crate::typing::template::{CLOCK, COMPUTED};
use std::borrow::Cow;

/// What ends a word, or starts a quoted or expanded part of it.
static SPECIAL: ByteSet = ByteSet::of(" \t\r\n;&|()<>'\"\\$`");
static SPECIAL_IN_QUOTES: ByteSet = ByteSet::of("\"\\$`");
static SPECIAL_IN_HEREDOC: ByteSet = ByteSet::of("\\$`");

impl<'a> Lexer<'a, '_> {
    pub(super) fn word(&mut self, closer: Option<u8>) -> Cow<'a, str> {
        let mut word = Cow::Borrowed("");
        loop {
            append(&mut word, self.plain(&SPECIAL));
            match self.rest().as_bytes() {
                [b'\'', ..] => {
                    self.at += 1;
                    append(&mut word, self.until("'"));
                }
                [b'"', ..] => {
                    self.at += 1;
                    self.interpolated(&mut word, Some(b'"'));
                }
                [b'$', b'\'', ..] => word.to_mut().push_str(&self.escaped_string()),
                [b'`', ..] if closer == Some(b'`') => return word,
                [b'$' | b'`', ..] => self.expansion(word.to_mut()),
                // A backslash before a letter is far more often a Windows path or an `echo -e` escape.
                [b'\\', ..] => self.backslash(&mut word, |next| {
                    next.is_ascii() && !next.is_ascii_alphanumeric()
                }),
                _ => return word,
            }
        }
    }

    /// The body of a here-document, with its variables and substitutions.
    pub(super) fn expand(&mut self, body: &'a str) -> Cow<'a, str> {
        let outer = (self.source, self.at);
        (self.source, self.at) = (body, 0);
        let mut text = Cow::Borrowed("");
        self.interpolated(&mut text, None);
        (self.source, self.at) = outer;
        text
    }

    fn plain(&mut self, stops: &ByteSet) -> &'a str {
        let rest = self.rest();
        let len = stops.find(rest).unwrap_or(rest.len());
        self.at += len;
        &rest[..len]
    }

    fn interpolated(&mut self, text: &mut Cow<'a, str>, closer: Option<u8>) {
        let stops = closer.map_or(&SPECIAL_IN_HEREDOC, |_| &SPECIAL_IN_QUOTES);
        loop {
            append(text, self.plain(stops));
            match self.rest().as_bytes().first() {
                Some(b'\\') => self.backslash(text, |next| {
                    b"\\$`\n".contains(&next) || Some(next) == closer
                }),
                Some(b'$' | b'`') => self.expansion(text.to_mut()),
                Some(_) => return self.at += 1,
                None => return,
            }
        }
    }

    fn backslash(&mut self, text: &mut Cow<'a, str>, escapes: impl Fn(u8) -> bool) {
        let rest = self.rest();
        let (kept, len) = match rest.as_bytes().get(1) {
            Some(b'\n') => ("", 2),
            Some(&next) if escapes(next) => (&rest[1..2], 2),
            _ => ("\\", 1),
        };
        self.at += len;
        append(text, kept);
    }

    /// `$'…'`
    fn escaped_string(&mut self) -> Cow<'a, str> {
        self.at += 2;
        let mut escaped = false;
        let rest = self.rest();
        let closes = |byte| {
            let closes = byte == b'\'' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        };
        let len = rest.bytes().position(closes).unwrap_or(rest.len());
        self.at += rest.len().min(len + 1);
        unescape(&rest[..len])
    }

    fn expansion(&mut self, text: &mut String) {
        if self.eat("$((") {
            self.until("))");
            text.push(COMPUTED);
        } else if self.eat("$(") {
            text.push_str(&self.substitution(b')'));
        } else if self.eat("`") {
            text.push_str(&self.substitution(b'`'));
        } else if self.eat("${") {
            let inside = self.until("}");
            self.variables.expand(leading_name(inside), text);
            if let Some((_, default)) = inside.split_once(":-") {
                text.push_str(default);
            }
        } else {
            self.at += 1;
            let name = leading_name(self.rest());
            self.at += name.len();
            if !name.is_empty() {
                self.variables.expand(name, text);
            } else if ["?", "#", "@", "*", "!", "$"]
                .iter()
                .any(|special| self.eat(special))
            {
                text.push(COMPUTED);
            } else {
                text.push('$');
            }
        }
    }

    /// Reads the commands of a substitution, and gives the hole that stands for their output.
    pub(super) fn substitution(&mut self, closer: u8) -> String {
        let first = self.commands.len();
        if self.depth < DEEPEST {
            self.depth += 1;
            self.list(Some(closer));
            self.depth -= 1;
        }
        match &self.commands[first..] {
            [only]
                if only
                    .words
                    .first()
                    .is_some_and(|program| CLOCKS.has(&lower_ascii(program))) =>
            {
                CLOCK.into()
            }
            // `"$(cat <<EOF … EOF)"` is a way to type a long argument.
            [only] if only.words == ["cat"] => self.commands[first]
                .input
                .take()
                .map_or(COMPUTED.into(), Cow::into_owned),
            _ => COMPUTED.into(),
        }
    }
}

fn append<'a>(text: &mut Cow<'a, str>, more: &'a str) {
    if text.is_empty() {
        *text = more.into();
    } else if !more.is_empty() {
        text.to_mut().push_str(more);
    }
}
