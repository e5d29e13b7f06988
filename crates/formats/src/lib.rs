//! Other tools' bytes to records, plus a diagnostic for whatever could not be read.

mod diagnostic;
mod record;

pub use diagnostic::{Diagnostic, Severity};
pub use record::{AnswerRecord, BenchmarkRow, Grade, Item, Origin, Record, Stratum};
