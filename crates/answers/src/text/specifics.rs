//! Finds the names, dates and numbers of a sentence. Each is checked as a whole.

use super::{Class, Token, is_currency, unit_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Date,
    Quantity,
}

#[derive(Clone, Copy, Debug)]
pub struct Specific<'a> {
    pub kind: Kind,
    pub tokens: &'a [Token],
}

pub fn specifics(sentence: &[Token]) -> impl Iterator<Item = Specific<'_>> {
    let runs = sentence.chunk_by(belong_together);
    runs.filter(|run| run.iter().any(Token::is_specific))
        .map(|tokens| Specific {
            kind: kind_of(tokens),
            tokens,
        })
}

fn belong_together(left: &Token, right: &Token) -> bool {
    let is_adjacent = matches!(right.after, None | Some('-' | '.'));
    match (left.class, right.class) {
        (Class::Name, Class::Name) => is_adjacent,
        (Class::Month, Class::Number(_)) | (Class::Number(_), Class::Month) => {
            is_adjacent || matches!(right.after, Some('/' | '|'))
        }
        (Class::Number(day), Class::Number(year)) if year.is_year() => {
            day.value <= 31.0 && matches!(right.after, None | Some(',' | '/'))
        }
        (Class::Number(first), Class::Number(_)) => !first.is_year() && is_joined(left, right),
        (Class::Number(_), _) => is_adjacent && unit_of(right).is_some(),
        (Class::Word, Class::Number(_)) => is_currency(left) && left.span.end == right.span.start,
        _ => false,
    }
}

/// `3-1`, `16:9`, `1/2`
pub fn is_joined(left: &Token, right: &Token) -> bool {
    match right.after {
        Some(':') => left.span.end + 1 == right.span.start,
        mark => matches!(mark, Some('-' | '–' | '/')),
    }
}

fn kind_of(tokens: &[Token]) -> Kind {
    let is_year = |token: &Token| token.number().is_some_and(|number| number.is_year());
    match tokens {
        [first, ..] if first.class == Class::Name => Kind::Name,
        [.., last] if matches!(unit_of(last), Some("century" | "decade" | "bc" | "ad")) => {
            Kind::Date
        }
        _ if tokens.iter().any(|token| unit_of(token).is_some()) => Kind::Quantity,
        _ if tokens
            .iter()
            .any(|token| token.class == Class::Month || is_year(token)) =>
        {
            Kind::Date
        }
        _ => Kind::Quantity,
    }
}
