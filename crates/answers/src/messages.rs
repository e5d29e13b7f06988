//! What the page and the worker that holds a model say to each other, as JSON.

use crate::Judgement;
use groundsheet_formats::AnswerRecord;
use serde::{Deserialize, Serialize};

/// A message is an array: this, then the [`crate::MODEL_FILES`] if they come from a folder.
#[derive(Debug, Serialize, Deserialize)]
pub enum ModelRequest {
    Download { name: String },
    Open { name: String },
    Grade(AnswerRecord),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ModelReply {
    Downloaded { megabytes: usize },
    Ready,
    Graded(Judgement),
    Failed(String),
}
