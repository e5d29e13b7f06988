//! From stored bytes to UTF-8 text.

mod codec;
mod file_slice;
mod source;
mod text;

pub use codec::Codec;
pub use file_slice::FileSlice;
pub use source::{Budget, Source};
pub use text::{count_lines, utf8};
