//! The worksheet of the open session.

mod doubt;
mod excerpt;
mod paint;
mod quote;
mod search;
mod timeline;
mod transcript;
mod worksheet;

pub use doubt::Doubt;
pub use excerpt::{Gap, Line, Part};
pub use paint::{Look, Segment};
pub use quote::{Pointer, Quote};
pub use search::{find_ignoring_case, first_hit, mentions};
pub use timeline::{Beat, BeatKind};
pub use transcript::{Reach, StepView, Transcript};
pub use worksheet::{JudgeCard, Sighted, Subject, Viewing, Worksheet};
