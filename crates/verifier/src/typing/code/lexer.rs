//! Tokens that nearly all programming languages share: names, numbers, strings and marks.
//!
//! A quote that does not close on its line is a mark, so an apostrophe derails nothing.

use crate::text::{ByteSet, first_line};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    Name(&'a str),
    Number(&'a str),
    /// The text between the quotes, and whether `{…}` in it is filled in.
    Text(&'a str, bool),
    Mark(u8),
}

/// The letters that may stand before a string in Python, Rust, C++, C# or Scala.
const STRING_PREFIXES: [&str; 14] = [
    "f", "F", "r", "R", "b", "u", "s", "L", "rf", "fr", "br", "rb", "$", "u8",
];

static BLANK: ByteSet = ByteSet::of(" \t\r");
static IN_NAME: ByteSet = ByteSet::of("_$").and_alphanumerics().and_beyond_ascii();
static IN_NUMBER: ByteSet = ByteSet::of("_$.").and_alphanumerics().and_beyond_ascii();

const QUOTES: [u8; 3] = *b"\"'`";

fn is_quote(byte: &u8) -> bool {
    QUOTES.iter().any(|quote| quote == byte)
}

pub(crate) fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut lexer = Lexer {
        source,
        at: 0,
        unclosed_until: [0; 3],
    };
    let mut tokens = Vec::with_capacity((source.len() / 3).min(512));
    while lexer.at < source.len() {
        tokens.extend(lexer.next_token());
    }
    tokens
}

struct Lexer<'a> {
    source: &'a str,
    at: usize,
    /// For each kind of quote, how far a search for its end has already failed.
    unclosed_until: [usize; 3],
}

impl<'a> Lexer<'a> {
    fn next_token(&mut self) -> Option<Token<'a>> {
        self.at += BLANK.leading(&self.source[self.at..]).len();
        let rest = &self.source[self.at..];
        let first = *rest.as_bytes().first()?;
        if IN_NAME.has(first) {
            let numeric = first.is_ascii_digit();
            let word = if numeric { &IN_NUMBER } else { &IN_NAME }.leading(rest);
            self.at += word.len();
            let is_quoted = rest.as_bytes().get(word.len()).is_some_and(is_quote);
            let prefixed = (is_quoted && STRING_PREFIXES.contains(&word))
                .then(|| self.string(word.contains(['f', 'F', '$'])))
                .flatten();
            return prefixed.or(Some(if numeric {
                Token::Number(word)
            } else {
                Token::Name(word.trim_start_matches('$'))
            }));
        }
        if rest.starts_with("# ") || rest.starts_with("// ") {
            self.at += first_line(rest).len();
            return None;
        }
        let string = is_quote(&first).then(|| self.string(false)).flatten();
        string.or_else(|| {
            self.at += 1;
            Some(Token::Mark(first))
        })
    }

    fn string(&mut self, formatted: bool) -> Option<Token<'a>> {
        let rest = &self.source[self.at..];
        let kind = QUOTES
            .iter()
            .position(|quote| rest.as_bytes().first() == Some(quote))?;
        if self.at < self.unclosed_until[kind] {
            return None;
        }
        let fence = if rest.starts_with("\"\"\"") || rest.starts_with("'''") {
            &rest[..3]
        } else {
            &rest[..1]
        };
        let body = &rest.as_bytes()[fence.len()..];
        let quote = QUOTES[kind];
        let limit = if fence == "\"" || fence == "'" {
            b'\n'
        } else {
            quote
        };
        let mut len = 0;
        while len < body.len() {
            let Some(skipped) = memchr::memchr3(quote, b'\\', limit, &body[len..]) else {
                len = body.len();
                break;
            };
            len += skipped;
            match body[len] {
                b'\n' => break,
                b'\\' => len += 2,
                _ if body[len..].starts_with(fence.as_bytes()) => {
                    self.at += len + 2 * fence.len();
                    return Some(Token::Text(&rest[fence.len()..][..len], formatted));
                }
                _ => len += 1,
            }
        }
        self.unclosed_until[kind] = self.at + len;
        None
    }
}
