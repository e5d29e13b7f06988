//! The verdict file: a verdict, and how it was obtained.

use crate::{Backend, Structure};
use groundsheet_verifier::Verdict;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::Add;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VerdictFile {
    #[serde(flatten)]
    pub verdict: Verdict,
    pub run: Run,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// The version of groundsheet.
    pub version: String,
    pub backend: Backend,
    pub model: String,
    /// `evidence`, `loose` or `custom`.
    pub prompt: String,
    /// Of the instructions and the rubric.
    pub prompt_hash: String,
    pub samples: u32,
    pub seed: u32,
    pub digest_lines: Option<usize>,
    pub context: usize,
    pub max_reply_tokens: usize,
    /// Of all that a judge may see of the session, before any digest.
    pub input_hash: String,
    /// Of every request that was answered, those that had to be shortened included.
    pub tokens: Tokens,
    /// One for each sample that the model answered.
    pub calls: Vec<Call>,
}

impl Run {
    /// The first setting that makes the two runs different judges.
    ///
    /// The limits are not among them, so that they can be raised for the sessions that failed.
    pub(crate) fn differs_in(&self, other: &Self) -> Option<&'static str> {
        let settings = [
            ("back end", self.backend == other.backend),
            ("model", self.model == other.model),
            ("prompt or rubric", self.prompt_hash == other.prompt_hash),
            ("number of samples", self.samples == other.samples),
            ("seed", self.seed == other.seed),
            ("digest", self.digest_lines == other.digest_lines),
        ];
        let (name, _) = settings.into_iter().find(|(_, is_same)| !is_same)?;
        Some(name)
    }
}

/// What one sample was really sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// The model that the server says it ran.
    pub served_by: String,
    /// `None` where the model takes none.
    pub temperature: Option<f64>,
    pub seed: Option<u64>,
    pub structure: Structure,
    /// Whether part of the transcript was left out.
    pub digest: bool,
    /// Of the request's body.
    pub request_hash: String,
    /// The reply's text, kept when it gave no verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unread_reply: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tokens {
    pub input: u64,
    pub output: u64,
}

impl Tokens {
    pub(crate) fn total(self) -> u64 {
        self.input.saturating_add(self.output)
    }
}

impl fmt::Display for Tokens {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} tokens in, {} out", self.input, self.output)
    }
}

impl Add for Tokens {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            input: self.input.saturating_add(other.input),
            output: self.output.saturating_add(other.output),
        }
    }
}

/// How a file that is already there stands to the verdict that a run would write in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Done,
    /// Done, but the gate is `JUDGE_ERROR`.
    JudgeError,
    /// The session has changed since.
    Stale,
    /// Made with another value of this setting.
    OtherSetting(&'static str),
    /// Not a verdict file that a run wrote for this session and judge.
    Foreign,
}
