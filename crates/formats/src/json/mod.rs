//! JSON as logs really hold it.

mod decode;
mod embedded;
mod prose;
mod quick;
mod repair;
pub mod scan;
mod value;

pub use decode::{Fault, decode, within_value_limit};
pub use embedded::embedded;
pub use prose::objects;
pub use quick::{Trees, decode_quickly, nests_within};
pub use repair::repaired;
pub use value::{Json, brief, words};
