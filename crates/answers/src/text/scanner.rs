//! Cuts text into words, numerals and links, with folded keys.

use super::{Class, Token, lexicon};
use groundsheet_verifier::{fold, is_combining, without_accents};

/// Signs that are units.
const SYMBOLS: &str = "%$€£¥₹₩₽¢";

pub fn scan(text: &str) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(text.len() / 5);
    let (mut position, mut after) = (0, None);
    while let Some(next) = text[position..].chars().next() {
        let Some(length) = token_length(&text[..position], &text[position..]) else {
            if !next.is_whitespace() && !is_quote_mark(next) {
                after = Some(next);
            }
            position += next.len_utf8();
            continue;
        };
        let span = position..position + length;
        position = span.end;
        tokens.push(Token {
            key: folded(&text[span.clone()]),
            span,
            class: Class::Word,
            after: after.take(),
        });
    }
    tokens
}

pub fn is_link(text: &str) -> bool {
    text.starts_with("http://") || text.starts_with("https://")
}

fn is_quote_mark(mark: char) -> bool {
    matches!(
        mark,
        '"' | '\'' | '‘' | '’' | '“' | '”' | '«' | '»' | '`' | '°'
    )
}

/// These scripts put no space between words, so each character stands for one.
fn is_ideograph(letter: char) -> bool {
    matches!(letter, '\u{3040}'..='\u{9fff}')
}

fn token_length(before: &str, rest: &str) -> Option<usize> {
    let first = rest.chars().next()?;
    match first {
        _ if SYMBOLS.contains(first) => Some(first.len_utf8()),
        '-' | '−' | '–' => {
            let is_sign = before.ends_with([' ', '(', '\n']) || before.is_empty();
            let is_range = before.trim_end_matches(' ').ends_with(char::is_numeric);
            let digits = numeral_length(&rest[first.len_utf8()..]);
            (is_sign && !is_range && digits > 0).then_some(first.len_utf8() + digits)
        }
        _ if is_ideograph(first) => Some(first.len_utf8()),
        _ if is_link(rest) => Some(link_length(rest)),
        _ if first.is_ascii_digit() => Some(numeral_length(rest)),
        // The `v` of `v1.2` is a mark.
        'v' if rest[1..][..numeral_length(&rest[1..])].contains('.') => None,
        _ if first.is_alphanumeric() => Some(initialism_length(rest).max(word_length(rest))),
        _ => None,
    }
}

fn link_length(text: &str) -> usize {
    let ends = |mark: char| mark.is_whitespace() || "\"<>)]|".contains(mark);
    let link = &text[..text.find(ends).unwrap_or(text.len())];
    link.trim_end_matches(['.', ',', ';', '/']).len()
}

/// Digits, with the points and thousands separators between them.
fn numeral_length(text: &str) -> usize {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut length = digits(0);
    while length > 0 {
        match text.as_bytes().get(length) {
            Some(b'.') if digits(length + 1) > 0 => length += 1 + digits(length + 1),
            Some(b',') if digits(length + 1) == 3 => length += 4,
            _ => break,
        }
    }
    length
}

/// `U.S` or `e.g`, without the last point.
fn initialism_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphabetic);
    let mut length = usize::from(is_letter(0));
    while bytes.get(length) == Some(&b'.') && is_letter(length + 1) && !is_letter(length + 2) {
        length += 2;
    }
    length
}

fn word_length(text: &str) -> usize {
    let is_part =
        |letter: char| (letter.is_alphanumeric() || is_combining(letter)) && !is_ideograph(letter);
    let run = |text: &str| text.find(|letter| !is_part(letter)).unwrap_or(text.len());
    let length = run(text);
    let rest = &text[length..];
    if let Some(ending) = rest.strip_prefix(['\'', '’']).filter(|end| run(end) > 0) {
        return text.len() - ending.len() + run(ending);
    }
    let symbol = ["++", "#"].into_iter().find(|mark| rest.starts_with(mark));
    length + symbol.filter(|_| length == 1).map_or(0, str::len)
}

/// The verifier's folding, and beyond it accents, since people type names without them.
fn folded(written: &str) -> String {
    let key = if written.is_ascii() {
        written.to_ascii_lowercase()
    } else {
        without_accents(&fold(written))
    };
    if key.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return key;
    }
    match key.split_once(['\'', '’']) {
        _ if is_link(&key) => key,
        Some((_, "t")) => "not".to_owned(),
        Some((word, ending)) if lexicon::is_one_of(ending, "s d ll m re ve") => word.to_owned(),
        _ if key.starts_with(char::is_alphabetic) && key.contains('.') => key.replace('.', ""),
        _ => key,
    }
}
