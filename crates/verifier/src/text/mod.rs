//! Text as the rules see it: folded, split into lines and words, and traceable to the original.

mod accents;
mod ansi;
mod byte_set;
mod character;
mod clip;
mod escape;
mod fold;
mod folded;
mod joined;
mod letters;
mod needles;
mod search;
mod sketch;
mod tokens;
mod word_index;

pub use accents::{is_combining, without_accents};
pub use ansi::strip_ansi;
pub(crate) use byte_set::{ALPHANUMERIC, ASCII_WORD, ByteSet};
pub use clip::clip;
pub(crate) use escape::unescape;
pub(crate) use fold::Escapes;
pub use fold::fold;
pub(crate) use folded::{Folded, Line};
pub(crate) use letters::{Letters, letters_of, needs_folding, push_letters};
pub(crate) use needles::Needles;
pub(crate) use search::{find_all, holds, split_once};
pub(crate) use sketch::{Probes, Sketch};
pub(crate) use tokens::{
    continues_name, cuts_token, first_line, head, is_number, is_unspaced, is_word_char,
    lines_with_ends, lower_ascii, tail, weight, words,
};
