//! Records joined by session, with every verdict checked.
//!
//! A [`Join`] decides what belongs together and holds no transcript text, so the command line can
//! stream a corpus of any size through it. A [`Library`] is a `Join` with the transcripts kept in
//! memory, for the page. Either way, the order in which records arrive changes no result.
//!
//! ```
//! use groundsheet_formats::{Item, Origin, Record};
//! use groundsheet_study::Library;
//! use groundsheet_verifier::{Session, Verdict};
//!
//! let verdict = Verdict { session_id: "cron".into(), judge: "gold".into(), ..Verdict::default() };
//! let session = Session { id: "cron".into(), ..Session::default() };
//! let mut library = Library::new();
//! for record in [Record::Verdict(verdict), Record::Session(session, Vec::new())] {
//!     library.add(Item::Record(Origin::default(), Box::new(record)));
//! }
//! while !library.verify_pending(100).is_empty() {}
//! assert_eq!(library.entries()[0].judged[0].judge, "gold");
//! ```

mod answers;
mod backlog;
mod compressed;
mod counting;
mod doubts;
mod entry;
mod evaluations;
mod filing;
mod identity;
mod join;
mod labelled;
mod library;
mod likeness;
mod merge;
mod meta;
mod names;
mod part;
mod plan;
mod risk;
mod roster;
mod title;
mod trials;
mod variant;
mod warnings;

pub use counting::{counted, grouped};
pub use entry::{Entry, InputFile, Judged, Study, without_rejected};
pub use identity::{Identity, Trail};
pub use join::Join;
pub use labelled::{join_labels, pin_labels};
pub use library::Library;
pub use meta::{MetaFilter, meta_text};
pub use names::blind_id;
pub use part::Part;
pub use plan::Plan;
pub use risk::{Driver, RiskStanding, Risks, Traits, concern, driver_sentences};
pub use title::{statement, title};
