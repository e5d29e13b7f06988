//! JSON as logs really hold it.

mod decode;
mod prose;
pub mod scan;
mod value;

pub use decode::{Fault, decode};
pub use prose::objects;
pub use value::{Json, brief, shortened};
