//! A study to bytes: downloads, bundles, links and packs.
//!
//! The writers take any [`Source`]. The page calls them on its library, through [`export`],
//! [`bundle`] and [`corpus`], and the command line on files, so both give the same bytes.
//! `groundsheet-formats` reads them back.
//!
//! ```
//! use groundsheet_exchange::{Choice, Keys, bundle, decode_link, link};
//! use groundsheet_labels::Log;
//! use groundsheet_study::Library;
//!
//! let bytes = bundle(&Library::new(), &Log::default(), &Choice::default(), &Keys::masked());
//! let address = link("https://example.org/groundsheet/", &bytes)?;
//! let (_, payload) = address.split_once("#study=").unwrap();
//! assert_eq!(decode_link(payload)?, bytes);
//! # Ok::<(), groundsheet_exchange::LinkError>(())
//! ```

mod adjudication;
mod archive;
mod bundle;
mod corpus;
mod download;
mod gzip;
mod json;
mod keys;
mod link;
pub mod markdown;
mod messages;
mod names;
mod pack;
mod source;
mod table;
mod text;
mod worksheet;

pub use adjudication::adjudication_json;
pub use bundle::{Choice, is_blind, shown_under, write_bundle};
pub use corpus::{CorpusFormat, write_corpus};
pub use download::{Download, Export, bundle, corpus, export};
pub use gzip::{Favour, Part};
pub use json::json_line;
pub use keys::Keys;
pub use link::{LINK_LIMIT, LinkError, decode_link, link};
pub use names::{file_stem, file_stems};
pub use pack::{PackError, pack, unpack, write_pack};
pub use source::Source;
pub use table::{benchmark_csv, csv, labels_csv, rows_csv};
pub use text::visible;
pub use worksheet::write_worksheets;

/// Why a write to a `Vec` may be unwrapped.
const IN_MEMORY: &str = "writing our own records to memory cannot fail";
