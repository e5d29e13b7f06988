//! The keys of the index: the eight letters from the start of a word on, as a number.

use std::hint::select_unpredictable;

/// For each byte: a letter's lower case, `PARTS` between words, or `ENDS` where a typed text may end.
const CLASSES: [u8; 256] = {
    let mut classes = [PARTS; 256];
    let mut at = 0;
    while at < 256 {
        classes[at] = match at as u8 {
            b'\n' | b'\'' | b'"' | b'`' | b';' | b'&' | b'>' | b'|' | 1..=4 => ENDS,
            byte if byte.is_ascii_alphanumeric() || byte >= 0x80 => byte.to_ascii_lowercase(),
            _ => PARTS,
        };
        at += 1;
    }
    classes
};
const ENDS: u8 = 0;
const PARTS: u8 = 1;

/// For each byte, how it may start a word: `LATIN` unless it follows another, and `ALWAYS` for the
/// first byte of any character beyond ASCII.
const OPENINGS: [u8; 256] = {
    let (mut openings, mut at) = ([0; 256], 0);
    while at < 256 {
        openings[at] = match at as u8 {
            byte if byte.is_ascii_alphanumeric() => LATIN,
            0xc0.. => ALWAYS,
            _ => 0,
        };
        at += 1;
    }
    openings
};
const LATIN: u8 = 1;
const ALWAYS: u8 = 2;

/// Gives each word's key, last word first, padded with zeros.
pub(super) fn keys(text: &str, mut emit: impl FnMut(u64)) {
    const BLOCK: usize = 64;
    let (mut key, mut next_opening) = (0_u64, 0);
    let mut found = [0; BLOCK];
    for block in text.as_bytes().rchunks(BLOCK) {
        // Every byte writes a key, and only a word's start keeps it: a branch would be unpredictable.
        let mut count = 0;
        for &byte in block.iter().rev() {
            let (class, opening) = (CLASSES[usize::from(byte)], OPENINGS[usize::from(byte)]);
            found[count % BLOCK] = key;
            count += usize::from(next_opening > opening & LATIN);
            next_opening = opening;
            let extended = (key >> 8) | (u64::from(class) << 56);
            key = select_unpredictable(class == PARTS, key, extended);
            key = select_unpredictable(class == ENDS, 0, key);
        }
        found[..count].iter().copied().for_each(&mut emit);
    }
    if next_opening != 0 {
        emit(key);
    }
}

/// The key of the first word.
pub(super) fn first_key(text: &str) -> Option<u64> {
    let classes = text.bytes().map(|byte| CLASSES[usize::from(byte)]);
    let rest = classes
        .skip_while(|&class| class <= PARTS)
        .take_while(|&class| class != ENDS);
    let mut key = [0; 8];
    key.iter_mut()
        .zip(rest.filter(|&class| class != PARTS))
        .for_each(|(slot, letter)| *slot = letter);
    Some(u64::from_be_bytes(key)).filter(|&key| key != 0)
}
