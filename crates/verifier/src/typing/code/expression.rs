//! From an expression's tokens to a template: which text is typed, and where values are filled in.

use super::lexer::Token;
use super::string::Braces;
use crate::lexicon::programs::{CLOCKS, FORMATTERS, KEYWORDS};
use crate::text::{lower_ascii, unescape};
use crate::typing::template::{BREAK, CLOCK, COMPUTED};
use Token::{Mark, Name, Number, Text};
use foldhash::HashMap;
use std::cell::Cell;

/// Tokens that a statement which only offers its text may have.
const LONGEST_OFFER: usize = 128;

/// The tokens that a statement's first word governs.
pub(super) fn arguments<'t, 'a>(after: &'t [Token<'a>], word: &str) -> &'t [Token<'a>] {
    if word == "select" {
        return statement(after, true);
    }
    let printing = crate::lexicon::programs::PRINT_CALLS.has(word);
    let after = if printing {
        after
    } else {
        &after[..after.len().min(LONGEST_OFFER)]
    };
    match after {
        [Mark(b'!'), Mark(b'('), ..] => &after[..1 + group_len(&after[1..])],
        [Mark(b'('), ..] => &after[..group_len(after)],
        // `["echo", "text"]`
        [Mark(b','), Text(..), ..] if word == "echo" => statement(after, false),
        [Text(..) | Name(_) | Number(_), ..]
        | [Mark(b'<'), Mark(b'<'), ..]
        | [Mark(b'{'), Text(..), ..] => statement(after, false),
        _ => &[],
    }
}

/// The tokens up to the end of the statement. A query runs on over line breaks, up to its `FROM`.
pub(super) fn statement<'t, 'a>(tokens: &'t [Token<'a>], is_query: bool) -> &'t [Token<'a>] {
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        at += match token {
            Mark(b'(' | b'[' | b'{') => group_len(&tokens[at..]),
            Mark(b';' | b')' | b']' | b'}') => break,
            Mark(b'\n') if !is_query => break,
            Name(name)
                if is_query
                    && ["from", "where", "union"]
                        .iter()
                        .any(|end| name.eq_ignore_ascii_case(end)) =>
            {
                break;
            }
            _ => 1,
        };
    }
    &tokens[..at]
}

/// How many tokens the bracket at the start encloses, both ends included.
fn group_len(tokens: &[Token]) -> usize {
    let mut depth = 0_isize;
    let closes = |token: &Token| {
        depth += isize::from(matches!(token, Mark(b'(' | b'[' | b'{')))
            - isize::from(matches!(token, Mark(b')' | b']' | b'}')));
        depth <= 0
    };
    tokens
        .iter()
        .position(closes)
        .map_or(tokens.len(), |last| last + 1)
}

pub(super) struct Scope<'a> {
    pub values: HashMap<&'a str, String>,
    /// Bytes that variables may still add, so that memory stays in proportion to the input.
    allowance: Cell<usize>,
}

impl<'a> Scope<'a> {
    pub fn new(values: HashMap<&'a str, String>, source_len: usize) -> Self {
        Self {
            values,
            allowance: Cell::new(8 * source_len + 4096),
        }
    }

    /// `numbers` says whether a typed number counts as typed text.
    pub fn template(&self, expression: &[Token], numbers: bool) -> String {
        let mut template = String::new();
        let is_macro = expression.first() == Some(&Mark(b'!'));
        let mut at = 0;
        while let Some(&token) = expression.get(at) {
            let (before, after) = (&expression[..at], &expression[at + 1..]);
            at += 1;
            match token {
                Mark(_) => continue,
                Text(..) | Number(_) if is_compared(before, after) => {}
                Text(..) if is_setting(before) => {}
                Text(..) if after.first() == Some(&Mark(b'*')) => {}
                Text(text, formatted) => {
                    let braces = if formatted {
                        Braces::Expressions
                    } else if is_macro || after.starts_with(&[Mark(b'.'), Name("format")]) {
                        Braces::Arguments
                    } else {
                        Braces::Unknown
                    };
                    self.string(&unescape(text), braces, &mut template);
                }
                Number(_)
                    if before.last() == Some(&Mark(b'*'))
                        && matches!(before, [.., Text(..), _]) => {}
                Number(number) if numbers && !is_arithmetic(before, after) => {
                    template.push_str(number)
                }
                Number(_) => template.push(COMPUTED),
                Name(name) => at += self.name(name, before, after, &mut template),
            }
            template.push(BREAK);
        }
        template
    }

    /// Appends what a name stands for, and returns how many of the tokens after it that covers.
    fn name(&self, name: &str, before: &[Token], after: &[Token], template: &mut String) -> usize {
        let lower = lower_ascii(name);
        let called = after.first() == Some(&Mark(b'('));
        let chain = chain_len(after);
        let last_name = after[..chain]
            .iter()
            .take_while(|token| **token != Mark(b'('))
            .filter_map(|token| {
                if let Name(name) = token {
                    Some(*name)
                } else {
                    None
                }
            })
            .last();
        let function = lower_ascii(last_name.unwrap_or(name));
        let is_key = matches!(after, [Mark(b'='), next, ..] if *next != Mark(b'='))
            || matches!(before.last(), Some(Name("as" | "AS")));
        let is_object_key = after.first() == Some(&Mark(b':'))
            && matches!(before.last(), Some(Mark(b'{' | b',' | b'\n')));
        let is_constant = matches!(&*lower, "true" | "false" | "none");
        // `overwrite=True` tells a function what to do, and is not what it prints.
        let is_flag = is_constant && matches!(before, [.., Name(_), Mark(b'=')]);
        if is_object_key || (is_constant && !is_flag && !is_compared(before, after)) {
            template.push_str(name);
        } else if is_key || KEYWORDS.has(&lower) || is_setting(before) || is_flag {
        } else if CLOCKS.has(&function) && (chain > 0 || !self.values.contains_key(name))
            || (CLOCKS.has(&lower) && chain > 0)
        {
            template.push(CLOCK);
            return chain;
        } else if FORMATTERS.has(&function)
            && (called || last_name.is_some())
            && !self.values.contains_key(name)
        {
            return after[..chain]
                .iter()
                .position(|token| *token == Mark(b'('))
                .unwrap_or(chain);
        } else {
            let subscripted = after.first() == Some(&Mark(b'['));
            let typed = (chain == 0 || subscripted || function == "format")
                && !is_compared(before, after)
                && !is_arithmetic(before, after);
            let value = self
                .values
                .get(name)
                .filter(|value| typed && value.len() <= self.allowance.get());
            self.allowance
                .set(self.allowance.get() - value.map_or(0, String::len));
            template.push_str(value.map_or("", String::as_str));
            if value.is_none() || chain > 0 {
                template.push(COMPUTED);
            }
            return chain;
        }
        0
    }
}

/// How many tokens of members, calls and subscripts follow a name.
fn chain_len(after: &[Token]) -> usize {
    let after = &after[..after.len().min(LONGEST_OFFER)];
    let mut at = 0;
    loop {
        at += match &after[at..] {
            [Mark(b'.'), Name(_), ..] => 2,
            [Mark(b':'), Mark(b':'), Name(_), ..] | [Mark(b'-'), Mark(b'>'), Name(_), ..] => 3,
            [Mark(b'!'), Mark(b'('), ..] => 1,
            [Mark(b'(' | b'['), ..] => group_len(&after[at..]),
            _ => return at,
        };
    }
}

/// The value of `sep=`, `end=` and the like, which is layout.
fn is_setting(before: &[Token]) -> bool {
    matches!(
        before,
        [
            ..,
            Name("sep" | "end" | "file" | "flush" | "indent"),
            Mark(b'=')
        ]
    )
}

/// An operand of a comparison is not what gets printed.
fn is_compared(before: &[Token], after: &[Token]) -> bool {
    let left = matches!(
        before,
        [.., Mark(b'=' | b'!' | b'<' | b'>'), Mark(b'=')]
            | [.., Name("in" | "is" | "like" | "LIKE" | "if")]
    ) || matches!(
        before,
        [.., Name(_) | Mark(b')'), Mark(b'<' | b'>')]
            | [.., Name("when" | "WHEN"), Name(_), Mark(b'=')]
    );
    let right = matches!(
        after,
        [Mark(b'=' | b'!'), Mark(b'='), ..]
            | [Name("in" | "is" | "not"), ..]
            | [Mark(b'<' | b'>'), Name(_) | Number(_) | Mark(b'='), ..]
    );
    left || right
}

fn is_arithmetic(before: &[Token], after: &[Token]) -> bool {
    let joins_text = |token: Option<&Token>| matches!(token, Some(Text(..)));
    let operator = |token: Option<&Token>| {
        matches!(
            token,
            Some(Mark(b'+' | b'-' | b'*' | b'/' | b'%' | b'^' | b'&'))
        )
    };
    (operator(before.last())
        && before.len() > 1
        && !joins_text(before.iter().rev().nth(1))
        && !matches!(before[before.len() - 2], Mark(b'(' | b',')))
        || (operator(after.first()) && !joins_text(after.get(1)))
}
