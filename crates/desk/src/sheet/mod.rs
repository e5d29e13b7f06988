//! The worksheet of the open session.

mod card;
mod doubt;
mod excerpt;
mod paint;
mod quote;
mod search;
mod timeline;
mod transcript;
mod worksheet;

pub use card::JudgeCard;
pub use doubt::Doubt;
pub use excerpt::{Gap, Line, Part};
pub use paint::{Look, Segment};
pub use quote::{Pointer, Quote};
pub use search::{find_ignoring_case, first_hit, mentions, text_bytes};
pub use timeline::{Beat, BeatKind};
pub use transcript::{Reach, StepView, Transcript};
pub use worksheet::{Sighted, Subject, Viewing, Worksheet};

/// A task text, submission or reasoning is cut here, far past what anyone reads on screen.
const TEXT_BYTES: usize = 200_000;
