//! What a reviewer sees, worked out here so that the page's views only draw it.
//!
//! [`queue`] lives on the page's main thread and holds summaries. [`sheet`] runs in the worker,
//! beside the transcripts, and cuts the open session down to what fits on a screen.

pub mod address;
pub mod queue;
pub mod sheet;
pub mod tally;
pub mod words;
