//! Human work as an append-only log of events.
//!
//! A [`Log`] is a set, so merging is a union: order-free and repeatable. Current labels, undo and
//! disputes are all derived from it, by [`Log::review`].

mod event;
mod log;
mod names;
mod replay;
mod review;

pub use event::{
    Action, Attachment, Event, FIRST_ROUND, KEEP_OUT, Label, OUTCOME_WRONG, Place, RELABEL_ROUND,
};
pub use log::Log;
pub use names::{content_key, content_keys, means_keep_out, rater_key, same_content, same_rater};
pub use review::{Annotations, Decision, Rating, Review, Settlement, Stance};
