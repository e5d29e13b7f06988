//! The list of sessions: what is in it, in which order, and how much each row may show.

mod acts;
mod answers;
mod blind;
mod desk;
mod facet;
mod listing;
mod overview;
mod query;
mod sight;
mod summary;

pub use answers::Kind;
pub use blind::{BlindMode, Round, may_blind};
pub use desk::{Desk, Progress};
pub use facet::{CHANGED, Facet};
pub use listing::{Dispute, HistoryLine, HumanWork, Listing};
pub use overview::{Overview, Slice};
pub use query::{Query, Queue, Sort};
pub use summary::{Risk, SessionSummary};
