//! The worksheet of the open session.

mod attached;
mod card;
mod doubt;
mod excerpt;
mod grounds;
mod layout;
mod map;
mod paint;
mod passage;
mod quote;
mod reading;
mod rows;
mod search;
mod touched;
mod transcript;
mod worksheet;

pub use card::JudgeCard;
pub use doubt::Doubt;
pub use excerpt::{Gap, Line, Part};
pub use grounds::Grounds;
pub use layout::{LineKind, Style};
pub use map::{Beat, BeatKind, Cell, SessionMap};
pub use paint::{Look, Segment};
pub use passage::{Source, Speaker};
pub use quote::{Pointer, Quote};
pub use reading::{Form, Reading};
pub use search::{Hits, find_ignoring_case, first_hit, mentions, text_bytes};
pub use touched::Touched;
pub use transcript::{Passage, Reach, StepView, Transcript};
pub use worksheet::{Sighted, Subject, Viewing, Worksheet};

/// A task text, submission or reasoning is cut here, far past what anyone reads on screen.
const TEXT_BYTES: usize = 200_000;
