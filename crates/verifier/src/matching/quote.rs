//! The ways to read a quote: as it stands, with its escapes decoded, and without what a judge wrapped it in.

use crate::provenance::is_bare_prompt;
use crate::text::{Escapes, Folded, Probes, fold, head, split_once, weight};

/// A fragment of fewer letters and digits proves nothing.
pub(crate) const LEAST_WEIGHT: usize = 4;

pub(crate) struct Quote {
    /// From the most literal to the barest.
    pub readings: Vec<Reading>,
    pub probes: Probes,
}

pub(crate) struct Reading {
    pub text: String,
    /// Too short to count unless it is a whole line.
    pub is_short: bool,
}

impl Quote {
    pub fn new(quote: &str) -> Self {
        let unfenced = unfence(quote);
        let mut texts = vec![fold(quote)];
        if quote.contains('\\') {
            texts.extend(
                [Escapes::InJson, Escapes::Decode].map(|escapes| Folded::new(quote, escapes).text),
            );
        }
        if unfenced.len() < quote.trim().len() {
            texts.push(fold(unfenced));
        }
        if unfenced.lines().nth(1).is_some() {
            let unlisted: Vec<_> = unfenced.lines().map(unbullet).map(unticked).collect();
            texts.push(fold(&unlisted.join("\n")));
        }
        let mut at = 0;
        while at < texts.len().min(16) {
            texts.extend(peel(&texts[at]).filter(|peeled| !texts.contains(peeled)));
            at += 1;
        }
        texts.extend(texts.last().and_then(|barest| tighten(barest)));
        let mut readings: Vec<Reading> = Vec::new();
        for text in texts {
            if readings.iter().all(|reading| reading.text != text) {
                readings.push(Reading {
                    is_short: is_short(&text),
                    text,
                });
            }
        }
        // No word of the shortest reading is missing from the others.
        let shortest = readings.iter().min_by_key(|reading| reading.text.len());
        Self {
            probes: Probes::new(shortest.map_or("", |reading| &reading.text)),
            readings,
        }
    }

    pub fn barest(&self) -> &Reading {
        let shortest = self
            .readings
            .iter()
            .min_by_key(|reading| reading.text.len());
        shortest.expect("a quote has at least its literal reading")
    }

    /// Empty, punctuation or a bare prompt.
    pub fn is_empty(&self) -> bool {
        !self.barest().text.contains(char::is_alphanumeric)
            || self
                .readings
                .iter()
                .any(|reading| is_bare_prompt(&reading.text) && !reading.text.ends_with("->"))
    }
}

/// The start of a text mostly settles it.
fn is_short(text: &str) -> bool {
    weight(head(text, 16)) < LEAST_WEIGHT && weight(text) < LEAST_WEIGHT
}

/// The text inside a Markdown fence, without its language.
pub(crate) fn unfence(quote: &str) -> &str {
    let quote = quote.trim();
    let Some(inside) = quote
        .strip_prefix("```")
        .and_then(|rest| rest.strip_suffix("```"))
    else {
        return quote;
    };
    match inside.split_once('\n').or_else(|| inside.split_once("\\n")) {
        Some((language, code))
            if language.trim().chars().all(char::is_alphabetic) && !code.trim().is_empty() =>
        {
            code
        }
        _ => inside,
    }
}

fn unbullet(line: &str) -> &str {
    let line = line.trim_start();
    ["- ", "* ", "• ", "> ", "· ", "– ", "— "]
        .iter()
        .find_map(|bullet| line.strip_prefix(bullet))
        .unwrap_or(line)
}

fn unticked(line: &str) -> &str {
    line.strip_prefix('`')
        .and_then(|rest| rest.strip_suffix('`'))
        .unwrap_or(line)
}

/// A folded quote without its outermost wrapping.
fn peel(text: &str) -> Option<String> {
    let unbulleted = Some(unbullet(text)).filter(|rest| rest.len() < text.len());
    let enclosed = |mark: &str| {
        text.strip_prefix(mark)?
            .trim_end_matches(['.', ','])
            .strip_suffix(mark)
    };
    unbulleted
        .or_else(|| enclosed("'"))
        .or_else(|| enclosed("**"))
        .map(|inside| inside.trim().to_owned())
}

/// `' name '` as `'name'`, for a judge that swapped French quote marks and kept their padding.
fn tighten(text: &str) -> Option<String> {
    let (before, rest) = split_once(text, " ' ")?;
    let (inside, after) = rest.split_once(" '")?;
    Some(format!("{before} '{inside}'{after}"))
}
