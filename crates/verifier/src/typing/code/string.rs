//! The placeholders and interpolations in a string literal.

use super::expression::Scope;
use super::lexer::tokens;
use crate::text::{ByteSet, head, is_number};
use crate::typing::template::{BREAK, SLOT, placeholder_len};

const LONGEST_HOLE: usize = 200;
static OPENS_HOLE: ByteSet = ByteSet::of("{%$#\\");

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
        while let Some(at) = OPENS_HOLE.find(rest) {
            template.push_str(&rest[..at]);
            rest = &rest[at..];
            let len = if let Some(len) = placeholder_len(rest).filter(|_| !formatted) {
                template.push(SLOT);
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
        let is_format =
            |format: &str| !format.contains([' ', '\'', '"', ']']) || format.starts_with('%');
        let formatted = inside
            .rsplit_once(':')
            .filter(|(_, format)| is_format(format));
        let expression = formatted.map_or(inside, |(expression, _)| expression);
        if expression.is_empty() || (braces != Braces::Expressions && is_number(expression)) {
            return template.push(SLOT);
        }
        let expression = expression.trim_end_matches("!r");
        if let Some(shown) = expression.strip_suffix('=') {
            template.push_str(shown);
        }
        template.push(BREAK);
        template.push_str(&self.template(&tokens(expression.trim_end_matches('=')), true));
    }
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
