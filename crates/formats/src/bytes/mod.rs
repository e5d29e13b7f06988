//! From stored bytes to UTF-8 text.

mod codec;
mod file_slice;
mod member;
mod source;
mod text;

pub use codec::Codec;
pub use file_slice::FileSlice;
pub use member::Member;
pub use source::{Budget, Source};
pub use text::{count_lines, utf8};
