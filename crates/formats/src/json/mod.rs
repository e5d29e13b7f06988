//! JSON as logs really hold it.

mod decode;
pub mod scan;
mod value;

pub use decode::{Fault, decode};
pub use value::{Json, brief, shortened};
