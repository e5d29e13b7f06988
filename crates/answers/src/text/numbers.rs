//! Reads numerals, number words and dates into one spelling.

use super::{Class, Token, is_currency, is_one_of};
use std::collections::HashMap;
use std::sync::LazyLock;

const UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const ORDINALS: &str = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth \
    eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth \
    twentieth";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// A number after one of these points into the source or a list; it is no claim.
const POINTERS: &str =
    "passage passages document documents source sources step steps option method";
/// Rounding may move a number by this share of it at most, so that 3.6 never becomes 4.
const ROUNDING: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    /// What the last written digit is worth: 100,000 for `2.5 million`.
    pub precision: f64,
}

impl Number {
    /// How far from it the numbers lie that round to it.
    pub fn tolerance(self) -> f64 {
        (self.precision / 2.0).min(self.value.abs() * ROUNDING)
    }

    pub fn is_year(self) -> bool {
        self.precision == 1.0 && (1000.0..2200.0).contains(&self.value)
    }

    fn whole(value: usize) -> Self {
        Self {
            value: value as f64,
            precision: 1.0,
        }
    }

    fn parse(numeral: &str) -> Option<Self> {
        let digits = numeral.trim_start_matches('-');
        // Longer ones are identifiers, and lose digits as floats.
        if !digits.starts_with(|first: char| first.is_ascii_digit()) || digits.len() > 15 {
            return None;
        }
        let decimals = digits.split_once('.').map_or(0, |(_, rest)| rest.len());
        Some(Self {
            value: numeral.replace(',', "").parse().ok()?,
            precision: 10f64.powi(-(decimals as i32)),
        })
    }

    fn key(self) -> String {
        if (1.0..1e15).contains(&self.value) && self.value.fract() == 0.0 {
            return (self.value as u64).to_string();
        }
        // Fifteen digits drop the noise that multiplying by a scale leaves.
        let rounded = format!("{:.14e}", self.value).parse();
        rounded.unwrap_or(self.value).to_string()
    }
}

pub fn read(text: &str, sentence: Vec<Token>) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::with_capacity(sentence.len());
    let mut position = 0;
    while let Some(first) = sentence.get(position) {
        let mut token = first.clone();
        let (number, length) = match signed_number_at(text, &sentence, position) {
            Some((number, length)) => (Some(number), length),
            None if keys_are(&sentence[position..], ["per", "cent"]) => {
                token.key = "%".to_owned();
                (None, 2)
            }
            None => match time_of_day(&sentence[position..], &tokens) {
                Some((half, length)) => {
                    token.key = half.to_owned();
                    (None, length)
                }
                None => (None, 1),
            },
        };
        position += length;
        token.span.end = sentence[position - 1].span.end;
        if let Some(number) = number {
            // `one` and `first` are seldom counts, and `One reason` is grammar.
            let is_plain_word = length == 1 && is_one_of(&token.key, "one first second third");
            let opens = |next: &Token| tokens.is_empty() || next.key == "of";
            let is_grammar =
                token.key == "one" && length == 1 && sentence.get(position).is_some_and(opens);
            token.key = number.key();
            token.class = match () {
                () if is_pointer(&tokens, number) => {
                    token.key.insert(0, '#');
                    Class::Filler
                }
                () if is_grammar => Class::Filler,
                () if is_plain_word => Class::Word,
                () => Class::Number(number),
            };
        } else if token.key == "s" && tokens.last().is_some_and(|last| is_decade(last, &token)) {
            token.key = "decade".to_owned();
        } else if &text[token.span.clone()] == "s" && tokens.last().is_some_and(is_count) {
            token.key = "seconds".to_owned();
        } else if let Some(length) = speed_in(&text[token.span.clone()]) {
            // As `km/h`.
            let mut distance = token.clone();
            (distance.key, distance.span.end) = (length.to_owned(), token.span.end - 1);
            (token.key, token.after) = ("hour".to_owned(), Some('/'));
            token.span.start = distance.span.end;
            tokens.push(distance);
        } else if let Some(month) = month_named(text, &token, sentence.get(position), &tokens) {
            (token.key, token.class) = (month.to_owned(), Class::Month);
        }
        tokens.push(token);
    }
    name_numeric_months(&mut tokens);
    tokens
}

static SPELLED: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| {
    let small = [UNITS, ORDINALS].map(|list| list.split(' ').zip(0..));
    let tens = TENS.split(' ').zip((20..).step_by(10));
    small.into_iter().flatten().chain(tens).collect()
});

fn spelled(word: &str) -> Option<Number> {
    SPELLED.get(word).copied().map(Number::whole)
}

fn scale(word: &str, is_money: bool) -> Option<f64> {
    match word {
        "k" if is_money => Some(1e3),
        "m" if is_money => Some(1e6),
        "b" if is_money => Some(1e9),
        "hundred" => Some(1e2),
        "thousand" => Some(1e3),
        "million" => Some(1e6),
        "billion" | "bn" => Some(1e9),
        "trillion" => Some(1e12),
        _ => None,
    }
}

fn keys_are(tokens: &[Token], keys: [&str; 2]) -> bool {
    tokens.iter().map(|token| &token.key).take(2).eq(keys)
}

/// As [`number_at`], with the signs of `minus 5`, `5 below zero` and `-$5`.
fn signed_number_at(text: &str, sentence: &[Token], position: usize) -> Option<(Number, usize)> {
    let (before, tokens) = sentence.split_at(position);
    let currency = before.last().filter(|last| is_currency(last));
    let is_sum = before
        .last()
        .is_some_and(|last| Number::parse(&last.key).is_some());
    let words =
        usize::from(is_one_of(&tokens[0].key, "minus negative") && !is_sum && tokens.len() > 1);
    let (mut number, mut length) = number_at(&tokens[words..], currency.is_some())?;
    length += words;
    let is_below_zero = keys_are(&tokens[length..], ["below", "zero"]);
    let is_debt = currency.is_some_and(|sign| {
        let lead = text[..sign.span.start].strip_suffix(['-', '−']);
        lead.is_some_and(|lead| lead.is_empty() || lead.ends_with([' ', '(', '\n']))
    });
    if words > 0 || is_below_zero || is_debt {
        number.value = -number.value;
    }
    Some((number, length + 2 * usize::from(is_below_zero)))
}

/// The number that starts here, and how many tokens spell it.
fn number_at(tokens: &[Token], is_money: bool) -> Option<(Number, usize)> {
    let first = &tokens[0].key;
    let mut group = Number::parse(first).or_else(|| spelled(first))?;
    // What a following number word may add: under 10 after `twenty`, under 100 after `hundred`.
    let room_after = |word: &str| if is_one_of(word, TENS) { 10.0 } else { 0.0 };
    let (mut total, mut room, mut length) = (0.0, room_after(first), 1);
    for (index, token) in tokens.iter().enumerate().skip(1) {
        let is_attached = token.span.start == tokens[index - 1].span.end;
        if (token.after, &*token.key) == (Some(':'), "00") {
            // The full hour.
        } else if token.after.is_some_and(|mark| mark != '-') {
            break;
        } else if let Some(scale) = scale(&token.key, is_money) {
            group.value *= scale;
            group.precision *= scale;
            room = scale;
            if scale > 100.0 {
                total += std::mem::take(&mut group.value);
            }
        } else if let Some(part) = spelled(&token.key).filter(|part| part.value < room) {
            group.value += part.value;
            group.precision = 1.0;
            room = room_after(&token.key);
        } else if token.key == "and" && room >= 100.0 {
            continue;
        } else if !(is_attached && is_one_of(&token.key, "st nd rd th")) {
            break;
        }
        length = index + 1;
    }
    group.value += total;
    Some((group, length))
}

fn is_count(token: &Token) -> bool {
    token.number().is_some_and(|number| !number.is_year())
}

/// `3 in the morning` is `3 am`. Returns that word, and how many tokens spell it.
fn time_of_day(rest: &[Token], before: &[Token]) -> Option<(&'static str, usize)> {
    let hour = before.last()?.number()?.value;
    let half = match rest
        .get(2)
        .filter(|_| keys_are(rest, ["in", "the"]))?
        .key
        .as_str()
    {
        "morning" => "am",
        "afternoon" | "evening" => "pm",
        _ => return None,
    };
    (hour < 60.0).then_some((half, 3))
}

/// The unit of length that a speed counts by the hour.
fn speed_in(word: &str) -> Option<&'static str> {
    match word {
        "mph" | "MPH" => Some("mile"),
        "kph" | "KPH" => Some("km"),
        _ => None,
    }
}

/// The `1990s` are not `1990`.
fn is_decade(number: &Token, suffix: &Token) -> bool {
    number.span.end == suffix.span.start && number.key.ends_with('0')
}

fn is_pointer(before: &[Token], number: Number) -> bool {
    let mut earlier = before.iter().rev().filter(|token| token.key != "and");
    let points = |token: &Token| token.key.starts_with('#') || is_one_of(&token.key, POINTERS);
    number.value < 20.0 && number.precision == 1.0 && earlier.next().is_some_and(points)
}

/// `May`, `March` and `Jan` are months only beside a number or, for the first two, after `in`.
fn month_named(
    text: &str,
    token: &Token,
    next: Option<&Token>,
    before: &[Token],
) -> Option<&'static str> {
    let abbreviates = |month: &str| token.key.len() == 3 && month.starts_with(&token.key);
    let names = |month: &&str| *month == token.key || abbreviates(month);
    let month = match token.key.as_str() {
        "sept" => "september",
        _ => MONTHS.into_iter().find(names)?,
    };
    let is_plain = month == token.key && !is_one_of(month, "march may");
    let beside_number = next.is_some_and(|next| Number::parse(&next.key).is_some())
        || before.last().is_some_and(|last| last.number().is_some());
    let is_capital = text[token.span.clone()].starts_with(char::is_uppercase);
    let after_preposition = before
        .last()
        .is_none_or(|last| is_one_of(&last.key, "in of to from until since and early late"));
    let is_alone = before.is_empty() && next.is_none();
    let reads_as_month = (is_capital
        && (beside_number || (after_preposition && !before.is_empty())))
        || (is_alone && month == token.key);
    (is_plain || reads_as_month).then_some(month)
}

/// Gives the month of `1945-05-08`, `{{date|1945|5|8}}` or `25/12/1990` its name.
/// `03/04/1990` could be either of two months, and stays as it is.
fn name_numeric_months(tokens: &mut [Token]) {
    for start in 0..tokens.len().saturating_sub(2) {
        let date = &mut tokens[start..start + 3];
        let is_joined =
            date[1].after == date[2].after && matches!(date[1].after, Some('-' | '/' | '|'));
        let [Some(first), Some(second), Some(third)] = [0, 1, 2].map(|at| date[at].number()) else {
            continue;
        };
        let month_at = match () {
            () if !is_joined => continue,
            () if first.is_year() || (third.is_year() && first.value > 12.0) => 1,
            () if third.is_year() && second.value > 12.0 => 0,
            () => continue,
        };
        let index = ([first, second][month_at].value as usize).wrapping_sub(1);
        if let Some(&month) = MONTHS.get(index) {
            (date[month_at].key, date[month_at].class) = (month.to_owned(), Class::Month);
        }
    }
}
