//! What a program in any language would print, read from its tokens.
//!
//! No language is parsed. A statement is a word from a list and the expression after it, which
//! is enough to tell typed text from computed values in all the common ones.

mod expression;
mod files;
mod lexer;
mod string;

use super::template::{BREAK, COMPUTED, fill_slots, is_value};
use crate::lexicon::programs::{CODE_OPENERS, PRINT_CALLS, YIELDING_CALLS};
use crate::text::{lines_with_ends, lower_ascii, tail, unescape};
use expression::Scope;
pub(super) use files::{read_paths, written_paths};
use foldhash::{HashMap, HashSet};
pub(crate) use lexer::{Token, tokens};
use std::cell::LazyCell;

/// Templates, a statement on each line.
#[derive(Default)]
pub(super) struct Statements {
    pub printed: String,
    /// Returned or raised, and so perhaps printed by other code.
    pub offered: String,
    /// Assigned to variables, which a notebook's later cells may print. `None` if not asked for.
    pub stored: Option<String>,
}

/// Tokens of an assigned value that are read. Assignments nest, so this keeps the time linear.
const LONGEST_VALUE: usize = 128;

/// Bytes of a variable's earlier values that are kept, for the same reason.
const MOST_REMEMBERED: usize = 1024;

impl Statements {
    pub fn read(&mut self, source: &str) {
        let tokens = tokens(source);
        self.read_tokens(&tokens, source.len());
        // A program may hold another: a query, or a script that it writes out.
        for token in tokens {
            if let Token::Text(inner, _) = token
                && memchr::memchr2_iter(b'\'', b'"', inner.as_bytes())
                    .nth(1)
                    .is_some()
            {
                self.read_tokens(&lexer::tokens(&unescape(inner)), inner.len());
            }
        }
    }

    fn read_tokens(&mut self, tokens: &[Token], source_len: usize) {
        let scope = LazyCell::new(|| assignments(tokens, source_len));
        let functions = defined_functions(tokens);
        let mut at = 0;
        while let Some(&token) = tokens.get(at) {
            at += 1;
            let (Token::Name(name) | Token::Text(name @ "echo", _)) = token else {
                continue;
            };
            let lower = lower_ascii(name);
            let starts_line =
                at < 2 || matches!(tokens[at - 2], Token::Mark(b'\n' | b';' | b':' | b'{'));
            let (target, numbers) = if PRINT_CALLS.has(&lower) {
                (&mut self.printed, true)
            } else if starts_line && functions.contains(name) {
                (&mut self.printed, false)
            } else if YIELDING_CALLS.has(&lower) {
                (&mut self.offered, false)
            } else {
                continue;
            };
            let arguments = expression::arguments(&tokens[at..], &lower);
            let statement = fill_slots(scope.template(arguments, numbers));
            target.extend([&statement, "\n"]);
            at += if numbers { arguments.len() } else { 0 };
        }
        if let Some(stored) = &mut self.stored {
            for value in scope.values.values().filter(|value| value.contains(' ')) {
                stored.extend([value, "\n"]);
            }
        }
    }
}

/// Each variable's typed values.
fn assignments<'a>(tokens: &[Token<'a>], source_len: usize) -> Scope<'a> {
    use Token::{Mark, Name};
    let mut scope = Scope::new(HashMap::default(), source_len);
    for at in 0..tokens.len() {
        let (name, value) = match &tokens[at..] {
            [Name(_), Mark(b'='), Mark(b'=' | b'>' | b'~'), ..] => continue,
            [Name(name), Mark(b'='), value @ ..]
            | [Name(name), Mark(b':'), Mark(b'='), value @ ..]
            | [Name(name), Mark(b'<'), Mark(b'-'), value @ ..] => (*name, Some(value)),
            [
                Name("for" | "const" | "let"),
                Name(name),
                Name("in" | "of"),
                value @ ..,
            ] => (*name, Some(value)),
            [
                Name(name),
                Mark(b'+' | b'-' | b'*' | b'/' | b'|' | b'&'),
                Mark(b'=' | b'+'),
                ..,
            ] => (*name, None),
            _ => continue,
        };
        // A member, a named argument or a condition of a query is no variable.
        let is_bound = |before: &Token| match before {
            Name(word) => ["where", "and", "or", "set", "on", "when"]
                .iter()
                .any(|keyword| word.eq_ignore_ascii_case(keyword)),
            mark => matches!(mark, Mark(b'.' | b'(' | b',')),
        };
        if tokens[..at].last().is_some_and(is_bound) && tokens[at] == Name(name) && value.is_some()
        {
            continue;
        }
        let value = value
            .map(|value| expression::statement(&value[..value.len().min(LONGEST_VALUE)], false));
        let template = value.map_or(COMPUTED.into(), |value| {
            fill_slots(scope.template(value, value.first() != Some(&Mark(b'['))))
        });
        scope
            .values
            .entry(name)
            .and_modify(|earlier| *earlier = merge(earlier, &template))
            .or_insert(template);
    }
    scope
}

/// Either of two values. A counter starts from a typed number, but its value is worked out.
fn merge(earlier: &str, later: &str) -> String {
    let earlier = tail(earlier, MOST_REMEMBERED);
    let counts = earlier.contains(COMPUTED) || later.contains(COMPUTED);
    let mut both = String::with_capacity(earlier.len() + later.len() + 2);
    for piece in earlier.split([BREAK]).chain(later.split([BREAK])) {
        if !(counts && is_value(piece)) {
            both.push_str(piece);
            both.push(BREAK);
        }
    }
    both.pop();
    both
}

fn defined_functions<'a>(tokens: &[Token<'a>]) -> HashSet<&'a str> {
    let defined = |pair: &[Token<'a>]| match pair {
        [
            Token::Name("def" | "function" | "fn" | "func" | "sub" | "void"),
            Token::Name(name),
        ] => Some(*name),
        _ => None,
    };
    tokens.windows(2).filter_map(defined).collect()
}

/// Whether a step's command is a notebook cell or a line for a REPL, and not for a shell.
pub(crate) fn is_program(command: &str) -> bool {
    let mut lines = lines_with_ends(command)
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let Some(line) = lines.next() else {
        return false;
    };
    let name_len = line
        .bytes()
        .take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.'))
        .count();
    let (name, rest) = line.split_at(name_len);
    let calls = rest.starts_with('(')
        && !(rest.starts_with("()")
            && (rest.contains('{') || rest == "()" && command.contains("\n{")));
    let assigns = rest.starts_with(" = ") || (rest.starts_with(", ") && rest.contains(" = "));
    let opens_block = matches!(name, "for" | "if" | "while") && line.ends_with(':');
    let opens = rest.starts_with([' ', ':']) && CODE_OPENERS.has(&name.to_ascii_lowercase());
    !name.is_empty() && (calls || assigns || opens_block || opens)
}
