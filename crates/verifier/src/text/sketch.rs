//! Cheap rejection: most steps cannot hold a quote, and need never be folded.

use memchr::memmem::Finder;

const MOST_PROBES: usize = 4;
const LONGEST_PROBE: usize = 16;

/// A text in ASCII lower case, which costs little more than a copy.
pub(crate) struct Sketch {
    lower: Vec<u8>,
    /// Folding could make words that the sketch lacks: colours split them, and `ß` becomes `ss`.
    unreliable: bool,
}

impl Sketch {
    pub fn new(raw: &str) -> Self {
        // Arrows, boxes and ticks all start with 0xe2, and none of them folds to a letter.
        let is_unusual = |byte: u8| byte == 0x1b || (byte >= 0xc0 && byte != 0xe2);
        let unreliable = raw
            .bytes()
            .fold(false, |found, byte| found | is_unusual(byte));
        Self {
            lower: raw.bytes().map(|byte| byte.to_ascii_lowercase()).collect(),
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
        let words = folded
            .as_bytes()
            .split(|byte| !byte.is_ascii_alphanumeric());
        let mut words: Vec<_> = words
            .filter(|word| word.len() > 1)
            .map(|word| &word[..word.len().min(LONGEST_PROBE)])
            .collect();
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
