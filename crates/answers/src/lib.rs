//! The code judge: grades an answer against its source by rule, with no LLM.
//!
//! The rules look at what an answer adds to its question, claim by claim. What they cannot decide
//! is the residue, `JUDGE_ERROR`, for a person or another judge. An [`Nli`] model is optional.
//!
//! ```
//! use groundsheet_answers::{Rule, grade};
//! use groundsheet_formats::AnswerRecord;
//!
//! let record = AnswerRecord {
//!     id: "canal".into(),
//!     question: "When did the Kiel Canal open?".into(),
//!     answer: "In 1895.".into(),
//!     gold: "The Kiel Canal opened in June 1895.".into(),
//! };
//! assert_eq!(grade(&record, None).rule, Rule::ShortEntityGrounded);
//! ```

mod case;
mod claim;
mod conflict;
mod disagreement;
mod envelope;
mod figure;
mod final_verdict;
mod graded;
mod highlight;
mod hub;
mod judgement;
mod known_cases;
mod messages;
mod misplaced;
mod name;
mod nli;
mod pipeline;
mod question;
mod refusal;
mod restate;
mod results;
mod rule;
mod setting;
mod source;
mod text;

pub use disagreement::{Cell, Disagreement, Example};
pub use final_verdict::{Decider, FinalVerdict};
pub use graded::{GradedAnswer, HUMAN, Opinion, attach_grades, references};
pub use highlight::{Highlight, Piece};
pub use hub::{
    DEFAULT_HUB, MODEL_FILES, PATIENCE_SECONDS, SUGGESTED_MODEL, hub_url, refuse_web_page,
};
pub use judgement::{Judgement, grade};
pub use known_cases::known_cases;
pub use messages::{ModelReply, ModelRequest};
pub use nli::{Inference, Nli, NliError, model_note};
pub use results::Results;
pub use rule::Rule;
