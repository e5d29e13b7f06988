//! From stored bytes to UTF-8 text.

mod codec;
mod slab;
mod source;
mod text;

pub use codec::Codec;
pub use slab::Slab;
pub use source::{Budget, Source};
pub use text::{count_lines, utf8};
