//! The placeholders and interpolations in a string literal.

use super::expression::Scope;
use super::lexer::tokens;
use crate::text::{ByteSet, head, is_number};
use crate::typing::template::{BREAK, SLOT, placeholder_len};

const LONGEST_HOLE: usize = 200;
static OPENS_HOLE: ByteSet = ByteSet::of("{%$#\\~[");

/// What `{…}` holds in a string.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Braces {
    Unknown,
    /// `{0}` is the first argument.
    Arguments,
    /// `{0}` is zero.
    Expressions,
}

impl Scope<'_> {
    /// Appends a string, with holes for its placeholders and interpolations.
    pub(super) fn string(&self, text: &str, braces: Braces, template: &mut String) {
        let formatted = braces != Braces::Unknown;
        let mut rest = text;
        let has_markup = text.contains("[/");
        while let Some(at) = OPENS_HOLE.find(rest) {
            template.push_str(&rest[..at]);
            rest = &rest[at..];
            let len = if let Some(len) = placeholder_len(rest).filter(|_| !formatted) {
                template.push(SLOT);
                len
            } else if let Some(len) = layout_len(rest, has_markup) {
                template.push(BREAK);
                len
            } else if let Some((inside, len)) = interpolation(rest, formatted) {
                self.hole(inside, braces, template);
                len
            } else {
                let len = if rest.starts_with("{{") { 2 } else { 1 };
                template.push_str(&rest[..len]);
                len
            };
            rest = &rest[len..];
        }
        template.push_str(rest);
    }

    fn hole(&self, inside: &str, braces: Braces, template: &mut String) {
        let (expression, format) = match inside.rsplit_once(':') {
            Some((expression, format))
                if !format.contains([' ', '\'', '"', ']']) || format.starts_with('%') =>
            {
                (expression, format)
            }
            _ => (inside, ""),
        };
        if expression.is_empty() || (braces != Braces::Expressions && is_number(expression)) {
            return template.push(SLOT);
        }
        let expression = expression.trim_end_matches("!r");
        if let Some(shown) = expression.strip_suffix('=') {
            template.push_str(shown);
        }
        template.push(BREAK);
        let value = self.template(&tokens(expression.trim_end_matches('=')), true);
        template.push_str(&rounded(&value, format).unwrap_or(value));
    }
}

/// A typed number as a format such as `.2f` or `.1%` shows it.
fn rounded(value: &str, format: &str) -> Option<String> {
    let number: f64 = value.trim_matches(BREAK).parse().ok()?;
    let places = format.rsplit_once('.')?.1.strip_suffix(['f', '%'])?;
    let places = usize::from(places.parse::<u8>().ok()?);
    let scale = if format.ends_with('%') { 100.0 } else { 1.0 };
    Some(format!("{:.places$}{BREAK}", number * scale))
}

/// The length of Erlang's `~n`, or of a style tag such as `[bold green]`.
fn layout_len(text: &str, has_markup: bool) -> Option<usize> {
    let tag = || {
        head(text, 32)
            .strip_prefix('[')?
            .split_once(']')
            .filter(|(style, _)| has_markup && !style.contains(char::is_uppercase))
    };
    text.starts_with("~n")
        .then_some(2)
        .or_else(|| Some(tag()?.0.len() + 2))
}

/// The expression in `{…}`, `${…}`, `#{…}`, `\(…)` or `$name`, and the length of it all.
fn interpolation(text: &str, formatted: bool) -> Option<(&str, usize)> {
    let (open, close) = match text.as_bytes() {
        [b'{', b'{', ..] => return None,
        [b'{', b'}' | b':' | b'0'..=b'9', ..] => (1, '}'),
        [b'{', ..] if formatted => (1, '}'),
        [b'$' | b'#', b'{', ..] => (2, '}'),
        [b'\\', b'(', ..] => (2, ')'),
        [b'$', first, ..] if first.is_ascii_alphabetic() => {
            let len = text[1..]
                .bytes()
                .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
                .count();
            return Some((&text[1..=len], len + 1));
        }
        _ => return None,
    };
    let (inside, _) = head(&text[open..], LONGEST_HOLE).split_once(close)?;
    let is_token =
        !formatted && open == 1 && inside.contains(char::is_alphabetic) && !inside.contains(':');
    (!is_token).then_some((inside, open + inside.len() + 1))
}
