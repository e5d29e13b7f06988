//! A [`Document`](crate::Document) as a file.

mod html;
mod markdown;
mod picture_html;
mod picture_text;

pub use html::html;
pub use markdown::markdown;
