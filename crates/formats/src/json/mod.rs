//! JSON as logs really hold it.

mod decode;
mod prose;
mod repair;
pub mod scan;
mod value;

pub use decode::{Fault, decode, within_value_limit};
pub use prose::objects;
pub use value::{Json, brief};
