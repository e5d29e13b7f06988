//! Groups tokens into sentences. A line, and so a list item, ends one too.

use super::{Token, is_one_of};

const ABBREVIATIONS: &str = "mr mrs ms dr prof st mt ft jr sr vs gen lt col sgt rev inc approx \
    jan feb mar apr jun jul aug sep sept oct nov dec";
/// Text with no stops is cut here, which bounds the work for one sentence.
const MOST_TOKENS: usize = 150;

pub fn split(text: &str, tokens: Vec<Token>) -> Vec<Vec<Token>> {
    let mut sentences: Vec<Vec<Token>> = Vec::new();
    for token in tokens {
        match sentences.last_mut() {
            Some(open) if continues(text, open, &token) => open.push(token),
            Some(open) if is_list_number(text, open, &token) => *open = vec![token],
            _ => sentences.push(vec![token]),
        }
    }
    sentences
}

fn continues(text: &str, sentence: &[Token], next: &Token) -> bool {
    let Some(last) = sentence.last() else {
        return true;
    };
    let gap = &text[last.span.end..next.span.start];
    if gap == " " {
        return sentence.len() < MOST_TOKENS;
    }
    if gap.contains('\n') {
        // The fields of an infobox describe one subject.
        return gap.contains('|') && !gap.contains("|-") && gap.matches('|').count() == 1;
    }
    // Scraped text loses the space after a stop.
    let is_glued = gap == "." && last.key.len() > 3 && is_capitalised(&text[next.span.clone()]);
    let stops = is_glued || (gap.contains(['.', '!', '?']) && gap.contains(char::is_whitespace));
    let is_initial = last.span.len() <= 3 && {
        let written = &text[last.span.clone()];
        written.starts_with(char::is_alphabetic) && (written.len() == 1 || written.contains('.'))
    };
    let is_abbreviation = || is_initial || is_one_of(&last.key, ABBREVIATIONS);
    let runs_on = text[next.span.clone()].starts_with(char::is_lowercase)
        || (last.key == "no" && next.key.starts_with(char::is_numeric));
    let ends = gap.contains(['。', '！', '？']) || (stops && !is_abbreviation() && !runs_on);
    !ends && !is_list_number(text, sentence, next) && sentence.len() < MOST_TOKENS
}

fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase)
}

/// Whether the sentence so far is only the `2.` or `2)` of a list item.
fn is_list_number(text: &str, sentence: &[Token], next: &Token) -> bool {
    let [number] = sentence else {
        return false;
    };
    let gap = &text[number.span.end..next.span.start];
    let is_small = number.key.len() <= 2 && number.key.bytes().all(|byte| byte.is_ascii_digit());
    is_small && (gap.starts_with(". ") || gap.starts_with(") ")) && !gap.contains('\n')
}
