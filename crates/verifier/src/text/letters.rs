//! The letters and digits of a folded text.
//!
//! Typed text reaches the output with other quoting, spacing and wrapping, so provenance compares only these.

use super::byte_set::ALPHANUMERIC;
use super::is_unspaced;
use std::cell::OnceCell;
use std::ops::Range;

#[derive(Default)]
pub(crate) struct Letters {
    pub text: String,
    /// For each byte of `text`, its offset in the folded text.
    offsets: Vec<usize>,
    word_starts: OnceCell<Vec<usize>>,
}

impl Letters {
    pub fn new(folded: &str) -> Self {
        if folded.is_ascii() {
            let mut offsets = Vec::new();
            push_ascii_letters(folded, &mut offsets, |at, _| at);
            let text = letters_text(offsets.iter().map(|&at| folded.as_bytes()[at]).collect());
            return Self {
                text,
                offsets,
                ..Self::default()
            };
        }
        let mut letters = Self {
            text: String::with_capacity(folded.len()),
            offsets: Vec::with_capacity(folded.len()),
            ..Self::default()
        };
        for (at, letter) in folded
            .char_indices()
            .filter(|(_, letter)| letter.is_alphanumeric())
        {
            letters.text.push(letter);
            letters.offsets.extend(at..at + letter.len_utf8());
        }
        letters
    }

    /// Whether a word starts or ends before this byte.
    pub fn is_boundary(&self, at: usize) -> bool {
        if at == 0 || at == self.text.len() || self.offsets[at] != self.offsets[at - 1] + 1 {
            return true;
        }
        let bytes = self.text.as_bytes();
        if (bytes[at - 1] | bytes[at]).is_ascii() {
            return false;
        }
        let split = self.text.split_at_checked(at);
        split.is_some_and(|(before, after)| {
            before.ends_with(is_unspaced) || after.starts_with(is_unspaced)
        })
    }

    pub fn word_starts(&self) -> &[usize] {
        self.word_starts.get_or_init(|| {
            let mut starts = Vec::with_capacity(self.text.len() / 4);
            starts.extend((0..self.text.len()).filter(|&at| self.is_boundary(at)));
            starts
        })
    }

    /// The folded text from the first to the last of these letters.
    pub fn folded_range(&self, letters: &Range<usize>) -> Range<usize> {
        self.offsets[letters.start]..self.offsets[letters.end - 1] + 1
    }

    /// The letters within a folded range.
    pub fn within(&self, folded: &Range<usize>) -> Range<usize> {
        let before = |end: usize| self.offsets.partition_point(|&offset| offset < end);
        before(folded.start)..before(folded.end)
    }

    /// Whether these letters occur here as whole words.
    pub fn holds(&self, letters: &str) -> bool {
        let mut found = memchr::memmem::find_iter(self.text.as_bytes(), letters);
        found.any(|at| self.is_boundary(at) && self.is_boundary(at + letters.len()))
    }
}

/// The letters alone, where their places do not matter. ASCII text need not be folded first.
pub(crate) fn letters_of(text: &str) -> String {
    let mut letters = Vec::new();
    push_letters(text, &mut letters);
    letters_text(letters)
}

/// Whether folding could change a text's letters other than in case.
pub(crate) fn needs_folding(text: &str) -> bool {
    text.bytes().fold(false, |found, byte| {
        found | (byte == 0x1b) | !byte.is_ascii()
    })
}

/// Appends the bytes of [`letters_of`].
pub(crate) fn push_letters(text: &str, letters: &mut Vec<u8>) {
    if text.is_ascii() {
        // This bit makes a letter small, and every digit has it.
        return push_ascii_letters(text, letters, |_, letter| letter | 0x20);
    }
    letters.extend(text.matches(char::is_alphanumeric).flat_map(str::bytes));
}

/// An item for each letter. Every byte writes one, and only a letter keeps it, which spares a
/// branch that no processor can predict.
fn push_ascii_letters<T: Copy + Default>(
    text: &str,
    items: &mut Vec<T>,
    item: impl Fn(usize, u8) -> T,
) {
    let mut count = items.len();
    items.resize(count + text.len(), T::default());
    let slots = items.as_mut_slice();
    for (at, byte) in text.bytes().enumerate() {
        slots[count] = item(at, byte);
        count += usize::from(ALPHANUMERIC.has(byte));
    }
    items.truncate(count);
}

fn letters_text(letters: Vec<u8>) -> String {
    String::from_utf8(letters).expect("only whole characters are written")
}
