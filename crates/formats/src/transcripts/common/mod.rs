//! What the formats share.

mod envelope;
mod last_words;
mod losses;
mod markup;
mod output;
mod pairing;
mod relayed;
mod transcript;

pub use crate::table::is_among;
pub use markup::{FUNCTION, INVOKE, Notation, between};
pub use output::{Output, content_text};
pub use transcript::Transcript;

const PARAGRAPH: &str = "\n\n";

/// Adds to a text, with `gap` between the two. Blank additions are dropped.
pub fn append(text: &mut String, gap: &str, more: &str) {
    if more.trim().is_empty() {
        return;
    }
    if !text.is_empty() {
        text.push_str(gap);
    }
    text.push_str(more);
}
