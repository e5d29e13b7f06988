//! Typed text with holes in it, and the phrases between the holes.
//!
//! A template is a string in which a few control characters mark what the program fills in.

use crate::text::{Escapes, Folded, Letters, fold, is_number, letters_of};
use std::ops::Range;

/// A value that the program works out.
pub(super) const COMPUTED: char = '\u{1}';
/// The date or time, which proves nothing.
pub(super) const CLOCK: char = '\u{2}';
/// Parts two texts that need not be printed side by side.
pub(super) const BREAK: char = '\u{3}';
/// A placeholder such as `%s`, until [`fill_slots`] has seen the arguments.
pub(super) const SLOT: char = '\u{4}';
pub(super) const HOLES: [char; 3] = [COMPUTED, CLOCK, BREAK];

/// A placeholder is computed if any argument is.
pub(super) fn fill_slots(statement: &str) -> String {
    let filler = if statement.contains(COMPUTED) {
        COMPUTED
    } else {
        BREAK
    };
    statement.replace(SLOT, filler.encode_utf8(&mut [0; 4]))
}

/// The statement with its pieces side by side, if two of them could make one word: `'re' + 'ady'`.
pub(super) fn glued(statement: &str) -> Option<String> {
    let pieces = || statement.split(BREAK).filter(|piece| !piece.is_empty());
    let touches = pieces().zip(pieces().skip(1)).any(|(left, right)| {
        left.ends_with(char::is_alphanumeric) && right.starts_with(char::is_alphanumeric)
    });
    // Numbers side by side would make one that nobody typed.
    (touches && statement.contains(char::is_alphabetic)).then(|| pieces().collect())
}

/// The length of the `printf` placeholder that starts the text.
pub(super) fn placeholder_len(text: &str) -> Option<usize> {
    let rest = text.strip_prefix('%')?;
    let flags = rest
        .bytes()
        .take(12)
        .take_while(|byte| b"-+#.*0123456789lhz".contains(byte))
        .count();
    rest[flags..]
        .starts_with(|kind| "sdifgexXoqvrubc".contains(kind))
        .then_some(flags + 2)
}

/// A stretch of typed text, as letters only.
pub(crate) struct Phrase {
    pub letters: String,
    /// Nothing computed comes before it on its line.
    pub opens: bool,
    /// Nothing computed comes after it on its line.
    pub closes: bool,
    /// Its line also prints the date.
    pub dated: bool,
}

impl Phrase {
    /// Its line has no computed value.
    pub fn is_all_typed(&self) -> bool {
        self.opens && self.closes
    }

    pub fn is_value(&self) -> bool {
        is_value(&self.letters)
    }
}

/// A number or a truth value, which a program may as well have worked out.
pub(super) fn is_value(text: &str) -> bool {
    text.split('.').all(is_number)
        || ["true", "false", "none"]
            .iter()
            .any(|value| text.eq_ignore_ascii_case(value))
}

/// The template of a tool's format option, as in `curl -w 'took %{time_total}'`.
pub(super) fn from_format(format: &str, hole: char) -> String {
    let (mut template, mut rest) = (String::new(), format);
    while let Some(at) = rest.find(['%', '{']) {
        template.push_str(&rest[..at]);
        template.push(hole);
        rest = match rest[at..].trim_start_matches('%') {
            field if field.starts_with('{') => field.split_once('}').map_or("", |(_, after)| after),
            field => field.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric()),
        };
    }
    template + rest
}

/// The phrases of a template, sorted for prefix search.
#[derive(Default)]
pub(crate) struct Phrases(Vec<Phrase>);

impl Phrases {
    pub(super) fn new(template: &str) -> Self {
        let folded = Folded::new(template, Escapes::Keep);
        let mut phrases = Vec::with_capacity(folded.lines.len());
        for (index, line) in folded.lines.iter().enumerate() {
            let line = &template[line.raw.clone()];
            if line.bytes().all(|byte| byte > SLOT as u8) {
                phrases.push(Phrase {
                    letters: letters_of(folded.line(index)),
                    opens: true,
                    closes: true,
                    dated: false,
                });
                continue;
            }
            let (first, last, dated) = (
                line.find(COMPUTED),
                line.rfind(COMPUTED),
                line.contains(CLOCK),
            );
            let mut start = 0;
            for piece in line.split(HOLES) {
                let letters = match piece.bytes().all(|byte| byte.is_ascii() && byte != 0x1b) {
                    true => letters_of(piece),
                    false => letters_of(&fold(piece)),
                };
                let (opens, closes) = (
                    first.is_none_or(|first| start <= first),
                    last.is_none_or(|last| start > last),
                );
                phrases.push(Phrase {
                    letters,
                    opens,
                    closes,
                    dated,
                });
                start += piece.len() + 1;
            }
        }
        phrases.retain(|phrase| !phrase.letters.is_empty());
        phrases.sort_unstable_by(|a, b| a.letters.cmp(&b.letters));
        phrases.dedup_by(|twin, kept| {
            let same = twin.letters == kept.letters;
            if same {
                kept.opens &= twin.opens;
                kept.closes &= twin.closes;
                kept.dated |= twin.dated;
            }
            same
        });
        Self(phrases)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The phrases that occur in a line as whole words, longest first at each place, with their letters.
    pub fn found_in(&self, line: &Letters) -> Vec<(&Phrase, Range<usize>)> {
        let (mut found, mut at) = (Vec::new(), 0);
        while at < line.text.len() && !self.0.is_empty() {
            match line
                .is_boundary(at)
                .then(|| self.longest_at(line, at))
                .flatten()
            {
                Some(phrase) => {
                    found.push((phrase, at..at + phrase.letters.len()));
                    at += phrase.letters.len();
                }
                None => at += 1,
            }
        }
        found
    }

    fn longest_at(&self, line: &Letters, at: usize) -> Option<&Phrase> {
        let mut rest = &line.text.as_bytes()[at..];
        while !rest.is_empty() {
            let nearest = self.0[..self
                .0
                .partition_point(|phrase| phrase.letters.as_bytes() <= rest)]
                .last()?;
            let shared = nearest
                .letters
                .bytes()
                .zip(rest)
                .take_while(|(a, b)| a == *b)
                .count();
            if shared == nearest.letters.len() && line.is_boundary(at + shared) {
                return Some(nearest);
            }
            rest = &rest[..shared.min(nearest.letters.len() - 1)];
        }
        None
    }
}
