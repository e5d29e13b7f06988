//! Cheap rejection: most steps cannot hold a quote, and need never be folded.

use super::ansi::ESCAPE;
use super::byte_set::ALPHANUMERIC;
use super::head;
use memchr::memmem::Finder;

const MOST_PROBES: usize = 4;
const LONGEST_PROBE: usize = 16;

/// A text with its ASCII letters in lower case, which costs little more than a copy.
pub(crate) struct Sketch {
    lower: Vec<u8>,
    /// Folding could make words that the sketch lacks: colours split them, and `ß` becomes `ss`.
    unreliable: bool,
}

impl Sketch {
    pub fn new(raw: &str) -> Self {
        // Arrows, boxes and ticks all start with 0xe2, and none of them folds to a letter.
        let is_unusual = |byte: u8| (byte >= 0xc0) & (byte != 0xe2);
        let is_suspect = |byte: u8| is_unusual(byte) | (byte == ESCAPE as u8);
        let unreliable = raw
            .bytes()
            .fold(0, |found, byte| found | u8::from(is_suspect(byte)))
            != 0;
        Self {
            // This bit makes a letter small, and every digit has it.
            lower: raw.bytes().map(|byte| byte | 0x20).collect(),
            unreliable,
        }
    }
}

/// The longest ASCII words of a folded text.
pub(crate) struct Probes {
    words: Vec<Finder<'static>>,
    /// Words that a typo or a hard wrap may have broken.
    spare: usize,
}

impl Probes {
    pub fn new(folded: &str) -> Self {
        let (mut words, mut rest) = (Vec::with_capacity(folded.len() / 4), folded);
        while let Some(start) = ALPHANUMERIC.find(rest) {
            let word = ALPHANUMERIC.leading(&rest[start..]);
            rest = &rest[start + word.len()..];
            if word.len() > 1 {
                words.push(head(word, LONGEST_PROBE));
            }
        }
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        words.dedup();
        let words = words
            .into_iter()
            .take(MOST_PROBES)
            .map(|word| Finder::new(word).into_owned());
        Self {
            words: words.collect(),
            spare: 1 + folded.len() / 160,
        }
    }

    /// False only if no match of the text can be there.
    pub fn may_be_in(&self, sketch: &Sketch) -> bool {
        let mut missing = self
            .words
            .iter()
            .filter(|word| word.find(&sketch.lower).is_none());
        sketch.unreliable || missing.nth(self.spare).is_none()
    }
}
