//! Replaces keys with masks, in text and in JSON.

use super::find::{Secret, base64_length, find_secrets};
use crate::strip_ansi;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub(super) const MASK_PREFIX: &str = "MASKED_KEY_";
const HASH_DIGITS: usize = 12;

/// The text with a mask in place of each key.
pub fn mask(text: &str) -> Cow<'_, str> {
    Masker::default().text(text)
}

/// Masks, and remembers what it has masked. It has no `Debug`, so that it cannot be logged.
#[derive(Default)]
pub struct Masker {
    /// Each piece of a key, by its mask.
    pieces: BTreeMap<String, String>,
    /// The mask of each key's first piece.
    keys: BTreeSet<String>,
}

impl Masker {
    /// How many different keys it has met.
    pub fn count(&self) -> usize {
        self.keys.len()
    }

    pub fn merge(&mut self, other: Self) {
        self.pieces.extend(other.pieces);
        self.keys.extend(other.keys);
    }

    pub fn text<'a>(&mut self, text: &'a str) -> Cow<'a, str> {
        let secrets = find_secrets(text);
        // `grep` colours the part of a key that it matched. Such a text loses its colours.
        if let Cow::Owned(plain) = strip_ansi(text) {
            let bared = find_secrets(&plain);
            if !bared.is_empty() && !pieces(&plain, &bared).eq(pieces(text, &secrets)) {
                return Cow::Owned(self.hide(&plain, bared).into_owned());
            }
        }
        self.hide(text, secrets)
    }

    /// [`text`](Self::text) for what was said about a masked session. It may repeat a line of a
    /// private key, or a labelled value, with nothing around it to tell it by.
    pub fn remark(&mut self, text: &str) -> String {
        let (text, mut at, mut edits) = (self.text(text), 0, Vec::new());
        while at < text.len() && !self.pieces.is_empty() {
            let word = at..at + base64_length(&text.as_bytes()[at..]);
            at = word.end.max(at + 1);
            let mask = (word.len() >= 8).then(|| mask_of(&text[word.clone()]));
            let known = mask.filter(|mask| self.pieces.contains_key(mask));
            edits.extend(known.map(|mask| (word, mask)));
        }
        splice(&text, edits).into_owned()
    }

    /// Masks every string of a JSON text, names included, and leaves all else as it is spelt.
    pub fn json<'a>(&mut self, json: &'a str) -> Cow<'a, str> {
        let edits = json_strings(json).filter_map(|place| {
            let literal = &json[place.clone()];
            let decoded = literal
                .contains('\\')
                .then(|| serde_json::from_str(literal));
            let masked = match decoded {
                Some(Ok::<String, _>(text)) => {
                    serde_json::to_string(&owned(self.text(&text))?).ok()
                }
                // Half of a surrogate pair cannot be decoded.
                _ => owned(self.text(literal)),
            };
            Some((place, masked?))
        });
        splice(json, edits.collect())
    }

    /// Masks every text of one of our records, such as a session.
    pub fn record<'a, T>(&mut self, record: &'a T) -> Cow<'a, T>
    where
        T: Clone + Serialize + DeserializeOwned,
    {
        let json = serde_json::to_string(record).expect("a record is JSON");
        match self.json(&json) {
            Cow::Borrowed(_) => Cow::Borrowed(record),
            Cow::Owned(masked) => {
                Cow::Owned(serde_json::from_str(&masked).expect("only its texts have changed"))
            }
        }
    }

    /// Puts back the keys that it has met.
    pub(super) fn unmask<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let known = masks(text).filter_map(|place| {
            let piece = self.pieces.get(&text[place.clone()])?;
            Some((place, piece.clone()))
        });
        splice(text, known.collect())
    }

    fn hide<'a>(&mut self, text: &'a str, secrets: Vec<Secret>) -> Cow<'a, str> {
        let mut edits = Vec::new();
        for Secret { pieces, .. } in secrets {
            self.keys.insert(mask_of(&text[pieces[0].clone()]));
            for place in pieces {
                let (piece, mask) = (&text[place.clone()], mask_of(&text[place.clone()]));
                self.pieces.insert(mask.clone(), piece.to_owned());
                edits.push((place, mask));
            }
        }
        edits.sort_by_key(|(place, _)| place.start);
        splice(text, edits)
    }
}

fn mask_of(piece: &str) -> String {
    let hash = blake3::hash(piece.as_bytes()).to_hex();
    [MASK_PREFIX, &hash[..HASH_DIGITS]].concat()
}

pub(super) fn masks(text: &str) -> impl Iterator<Item = Range<usize>> {
    let starts = text.match_indices(MASK_PREFIX).map(|(at, _)| at);
    let places = starts.map(|at| at..at + MASK_PREFIX.len() + HASH_DIGITS);
    places.filter(|place| text.is_char_boundary(place.end))
}

fn pieces<'a>(text: &'a str, secrets: &[Secret]) -> impl Iterator<Item = &'a str> {
    let places = secrets.iter().flat_map(|secret| &secret.pieces);
    places.map(|place| &text[place.clone()])
}

fn owned(text: Cow<str>) -> Option<String> {
    match text {
        Cow::Borrowed(_) => None,
        Cow::Owned(text) => Some(text),
    }
}

/// The edits are in order. Where two overlap, the first one's text stands for both.
fn splice(text: &str, edits: Vec<(Range<usize>, String)>) -> Cow<'_, str> {
    if edits.is_empty() {
        return text.into();
    }
    let (mut edited, mut end) = (String::with_capacity(text.len()), 0);
    for (place, new) in edits {
        if place.start >= end {
            edited.extend([&text[end..place.start], &new]);
        }
        end = end.max(place.end);
    }
    (edited + &text[end..]).into()
}

/// Where the strings of a JSON text are, with their quote marks.
fn json_strings(json: &str) -> impl Iterator<Item = Range<usize>> {
    let mut marks = memchr::memchr_iter(b'"', json.as_bytes()).filter(|&at| {
        let slashes = json[..at].bytes().rev().take_while(|&byte| byte == b'\\');
        slashes.count() % 2 == 0
    });
    std::iter::from_fn(move || Some(marks.next()?..marks.next().map_or(json.len(), |at| at + 1)))
}
