//! What each tool is, and so whose words its result holds.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum ToolKind {
    /// Runs a command line.
    Shell,
    /// Runs source code that the agent typed, such as Python or JavaScript.
    Program,
    /// Writes, changes or deletes files.
    Edit,
    /// Shows files, listings or matches, and changes nothing.
    View,
    /// Keeps the agent's own words: a task list, a thought, a submission.
    Notes,
    /// Answers with text that a model wrote.
    Model,
    Unknown,
}
