//! Records joined by session, with every verdict checked.

mod entry;

pub use entry::{Entry, InputFile, Judged, Study};
