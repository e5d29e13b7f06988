//! A study to bytes: downloads, bundles, links and packs.
//!
//! The page calls [`export`] and [`bundle`] on its library. The command line streams sessions through
//! the writers beneath them, so both give the same bytes. `groundsheet-formats` reads them back.
//!
//! ```
//! use groundsheet_exchange::{Choice, bundle, decode_link, link};
//! use groundsheet_labels::Log;
//! use groundsheet_study::Library;
//!
//! let bytes = bundle(&Library::new(), &Log::default(), &Choice::default());
//! let address = link("https://example.org/groundsheet/", &bytes)?;
//! let (_, payload) = address.split_once("#study=").unwrap();
//! assert_eq!(decode_link(payload)?, bytes);
//! # Ok::<(), groundsheet_exchange::LinkError>(())
//! ```

mod adjudication;
mod archive;
mod bundle;
mod download;
mod gzip;
mod json;
mod link;
pub mod markdown;
mod names;
mod pack;
mod table;
mod text;
mod worksheet;

pub use adjudication::adjudication_json;
pub use archive::{Archive, Member};
pub use bundle::{BundleWriter, Choice, Records, blind_rank, is_blind};
pub use download::{Download, Export, bundle, export};
pub use gzip::{Favour, Part, Workers};
pub use json::json_line;
pub use link::{LINK_LIMIT, LinkError, decode_link, link};
pub use names::{file_stem, file_stems};
pub use pack::{PackError, pack, unpack, write_pack};
pub use table::{benchmark_csv, csv, labels_csv, rows_csv};
pub use text::visible;
pub use worksheet::worksheet;

/// Why a write to a `Vec` may be unwrapped.
const IN_MEMORY: &str = "writing our own records to memory cannot fail";
