//! Something that the user should know about their input.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// Input could not be read. The command line exits 2.
    Error,
    /// Input may hold a human's no that was not understood. It stops only the export of a corpus.
    Doubt,
    /// Input was read but counts nowhere, such as a verdict that joined no session.
    Warning,
    /// Nothing was lost, such as an unrelated file skipped in a folder.
    Note,
}

impl Severity {
    /// Whether a human's no may have been missed.
    pub fn stops_export(self) -> bool {
        matches!(self, Self::Error | Self::Doubt)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub file: String,
    /// Such as `line 12`. `None` means the whole file.
    pub place: Option<String>,
    pub cause: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(formatter, "{}, {place}: {}", self.file, self.cause),
            None => write!(formatter, "{}: {}", self.file, self.cause),
        }
    }
}
