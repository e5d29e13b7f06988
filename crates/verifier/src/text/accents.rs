//! Letters and the marks that combine with them. ICU's tables are less than half the usual size.

use icu_normalizer::properties::CanonicalCombiningClassMapBorrowed;
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};

/// Vowel and length signs that NFC composes with the sign before them, though they have no combining class.
const COMPOSING_SIGNS: &str = "\u{9be}\u{9d7}\u{b3e}\u{b56}\u{b57}\u{bbe}\u{bd7}\u{cc2}\u{cd5}\u{cd6}\u{d3e}\u{d57}\u{dcf}\u{ddf}\u{102e}\u{1b35}";

/// Whether NFC may join this character to the one before it, or reorder it.
pub fn is_combining(character: char) -> bool {
    let trailing_jamo = ('\u{1160}'..='\u{11ff}').contains(&character);
    character >= '\u{300}'
        && (trailing_jamo
            || CanonicalCombiningClassMapBorrowed::new().get_u8(character) != 0
            || (character < '\u{2000}' && COMPOSING_SIGNS.contains(character)))
}

pub(crate) fn composed(text: &str) -> impl Iterator<Item = char> {
    ComposingNormalizerBorrowed::new_nfc().normalize_iter(text.chars())
}

pub fn without_accents(text: &str) -> String {
    let parts = DecomposingNormalizerBorrowed::new_nfd().normalize_iter(text.chars());
    parts
        .filter(|part| !matches!(part, '\u{300}'..='\u{36f}'))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn composed_and_decomposed_letters_fold_alike() {
        for letter in '\u{c0}'..'\u{2000}' {
            let whole = format!("a{letter}");
            let parts = DecomposingNormalizerBorrowed::new_nfd().normalize(&whole);
            if composed(&parts).eq(whole.chars()) {
                assert_eq!(crate::fold(&parts), crate::fold(&whole), "{letter:?}");
            }
        }
    }
}
