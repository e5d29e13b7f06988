//! A quote that differs from one line only in ways that cannot change its meaning.

use super::textbook::similarity;
use super::{Occurrence, Reading, THRESHOLD, thinned};
use crate::lexicon::meaning::ARTICLES;
use crate::lexicon::programs::LINE_PREFIXES;
use crate::lexicon::word_lists;
use crate::text::{ALPHANUMERIC, Folded, find_all, fold, is_unspaced, strip_ansi, tail};

const END_MARKS: [char; 6] = ['.', ',', ';', ':', '!', '?'];
const SHORTEST_MISSPELT: usize = 7;

pub(crate) fn fuzzy(text: &Folded, reading: &Reading) -> Vec<Occurrence> {
    let quote = reading.text.as_str();
    let has_like_length = |len: usize| len.min(quote.len()) * 4 >= len.max(quote.len()) * 3;
    let matched = |index: usize| {
        let line = text.lines[index].folded.clone();
        let numbered = text.text.as_bytes()[line.start].is_ascii_digit()
            && has_like_length(line.len().saturating_sub(4))
            && ends_alike(quote, text.line(index));
        let mut candidates = [
            Some(line.clone()),
            numbered
                .then(|| text.body(index))
                .filter(|body| *body != line),
        ]
        .into_iter()
        .flatten();
        candidates.find(|range| {
            has_like_length(range.len())
                && is_close(
                    quote,
                    &text.text[range.clone()],
                    &text.raw[text.lines[index].raw.clone()],
                )
        })
    };
    let lines = (!reading.is_short).then(|| likely_lines(text, quote));
    thinned(
        lines
            .into_iter()
            .flatten()
            .filter_map(matched)
            .map(Occurrence::whole),
    )
}

/// A near line has every word of the quote but one, and so has one of the two longest.
fn likely_lines(text: &Folded, quote: &str) -> impl Iterator<Item = usize> + use<> {
    let mut longest = ["", ""];
    for word in quote
        .split_ascii_whitespace()
        .map(|word| ALPHANUMERIC.leading(word))
    {
        if word.len() > longest[1].len() {
            longest = if word.len() > longest[0].len() {
                [word, longest[0]]
            } else {
                [longest[0], word]
            };
        }
    }
    let mut is_likely = vec![longest[1].is_empty(); text.lines.len()];
    for word in longest {
        find_all(&text.text, word).for_each(|found| is_likely[text.line_at(found.start)] = true);
    }
    (0..is_likely.len()).filter(move |&line| is_likely[line])
}

/// A quicker refusal: at most one of the first word's letters differs, unless it is an article.
fn starts_alike(quote: &str, line: &str) -> bool {
    let in_word = |byte: u8| byte.is_ascii_graphic() && !END_MARKS.contains(&char::from(byte));
    let pairs = quote.bytes().zip(line.bytes());
    let first_word = pairs.take_while(|&(a, b)| in_word(a) && in_word(b));
    first_word.filter(|(a, b)| a != b).nth(1).is_none() || ARTICLES.starts(line).is_some()
}

/// A quick refusal: at most one of the last few letters differs, unless an article is among them.
fn ends_alike(quote: &str, line: &str) -> bool {
    let is_letter = |last: &char| !matches!(last, ' ' | '.' | ',' | ';' | ':' | '!' | '?');
    let last = |text| str::chars(text).rev().filter(is_letter);
    let differences = last(quote)
        .zip(last(line))
        .take(8)
        .filter(|(a, b)| a != b)
        .count();
    differences <= 1
        || tail(line, 24)
            .as_bytes()
            .rsplit(|&byte| byte == b' ')
            .any(|word| {
                word.len() <= 3 && str::from_utf8(word).is_ok_and(|word| ARTICLES.has(word))
            })
}

fn is_close(quote: &str, line: &str, raw: &str) -> bool {
    // Harmless differences are few and local, so the exact ratio is only in doubt for short lines.
    starts_alike(quote, line)
        && ends_alike(quote, line)
        && harmless_edits(quote, line, raw).is_some_and(|edits| {
            edits * 10 <= quote.chars().count() || similarity(quote, line) >= THRESHOLD
        })
}

/// How many characters differ, if every difference is harmless.
fn harmless_edits(quote: &str, line: &str, raw: &str) -> Option<usize> {
    let (mut quoted, mut edits, mut misspelt) = (spaced_words(quote).peekable(), 0, false);
    for shown in spaced_words(line) {
        let (word, marks) = split_marks(shown);
        match quoted.peek().map(|quoted| split_marks(quoted)) {
            Some((same, quoted_marks))
                if same == word && !is_significant(word, quoted_marks, marks) =>
            {
                edits += if quoted_marks == marks {
                    0
                } else {
                    marks.len().max(quoted_marks.len())
                }
            }
            _ if ARTICLES.has(shown) => {
                edits += shown.len() + 1;
                continue;
            }
            Some((typo, quoted_marks))
                if !misspelt && is_typo(typo, word) && !is_proper_name(word, raw) =>
            {
                misspelt = true;
                edits += 1 + marks.len().max(quoted_marks.len());
            }
            _ => return None,
        }
        quoted.next();
    }
    quoted.next().is_none().then_some(edits)
}

/// Words with their end marks. CJK text has no spaces, so a mark ends a word there too.
fn spaced_words(text: &str) -> impl Iterator<Item = &str> {
    let is_cjk = !text.is_ascii() && text.contains(is_unspaced);
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(' ');
        let first = rest.chars().next()?;
        let core = match is_cjk && is_unspaced(first) {
            true => first.len_utf8(),
            false => rest
                .find(|next| next == ' ' || (is_cjk && is_unspaced(next)))
                .unwrap_or(rest.len()),
        };
        // French sets a space before some marks.
        let after = rest[core..].trim_start_matches(END_MARKS);
        let after = after
            .strip_prefix(' ')
            .and_then(|spaced| spaced.strip_prefix([':', '!', '?', ';']))
            .filter(|more| !text.is_ascii() && (more.is_empty() || more.starts_with(' ')))
            .unwrap_or(after);
        let word = &rest[..rest.len() - after.len()];
        rest = after;
        Some(word)
    })
}

fn split_marks(word: &str) -> (&str, &str) {
    word.split_at(
        word.trim_end_matches(|last| last == ' ' || END_MARKS.contains(&last))
            .len(),
    )
}

/// Marks that stand alone are operators or paths (`!`, `..`), and an ellipsis is no end mark.
fn is_significant(word: &str, quoted_marks: &str, marks: &str) -> bool {
    quoted_marks != marks
        && (word.is_empty() || word.ends_with('/') || quoted_marks.contains("..."))
}

/// One wrong letter in a long plain word, unless that makes or unmakes a word that states a result.
fn is_typo(quoted: &str, shown: &str) -> bool {
    let brackets = |edge: char| "()[]'*".contains(edge) || END_MARKS.contains(&edge);
    let mut pairs = quoted.chars().zip(shown.chars()).filter(|(a, b)| a != b);
    let one_letter = pairs
        .next()
        .is_some_and(|(a, b)| a.is_alphabetic() && b.is_alphabetic())
        && pairs.next().is_none();
    let (typo, word) = (quoted.trim_matches(brackets), shown.trim_matches(brackets));
    let is_plain = |word: &str| {
        word.chars()
            .all(|letter| letter.is_alphabetic() && !is_unspaced(letter))
            && word.chars().count() >= SHORTEST_MISSPELT
    };
    let is_hash = word.bytes().all(|letter| letter.is_ascii_hexdigit());
    let is_name =
        is_hash || shown.starts_with('\'') && shown.trim_end_matches(END_MARKS).ends_with('\'');
    let is_status = |word: &str| {
        word_lists()
            .iter()
            .any(|list| list.has(word) && list.entries().any(|entry| entry == word))
    };
    quoted.chars().count() == shown.chars().count()
        && one_letter
        && is_plain(typo)
        && is_plain(word)
        && !is_name
        && !is_status(typo)
        && !may_be_another_word(typo, word)
}

/// Real words part at their edges: `docking` and `locking`, `uploaded` and `unloaded`, `deleted` and `deletes`.
fn may_be_another_word(typo: &str, word: &str) -> bool {
    let shared = typo.chars().zip(word.chars()).take_while(|(a, b)| a == b);
    let is_verb = |word: &str| word.ends_with("ed") || word.ends_with("ing");
    match shared.count() {
        0 => true,
        1 => is_verb(word),
        at => at + 1 == word.chars().count() && (is_verb(word) || is_verb(typo)),
    }
}

/// Whether the original line writes a word with a capital that does not just start a sentence.
fn is_proper_name(word: &str, raw: &str) -> bool {
    let mut previous = "";
    strip_ansi(raw).split_whitespace().any(|written| {
        let before = std::mem::replace(&mut previous, written);
        let is_log_level = !before.contains(char::is_lowercase) && LINE_PREFIXES.has(&fold(before));
        let opens = !before.ends_with(char::is_alphabetic) || is_log_level;
        let mut letters = written.chars().filter(|letter| letter.is_alphabetic());
        let capital = letters.next().is_some_and(char::is_uppercase) && !opens;
        (capital || letters.any(char::is_uppercase)) && split_marks(&fold(written)).0 == word
    })
}
