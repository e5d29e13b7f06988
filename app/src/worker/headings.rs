//! The sessions at the front of a file whose rest is still on its way.

use super::blob_reader::BlobReader;
use crate::protocol::Heading;
use groundsheet_formats::{Item, Options, Piece, Record, pieces};
use groundsheet_study::title;
use web_sys::Blob;

const MOST_HEADINGS: usize = 3;

/// Names only. Verdicts and faults wait for the whole file, whose end may change them.
pub fn headings(name: &str, head: &Blob) -> Vec<Heading> {
    let items = pieces(name, BlobReader::new(head), &Options::default()).flat_map(Piece::parse);
    let heading = |item| match item {
        Item::Record(_, record) => match *record {
            Record::Session(session, _) => Some(Heading {
                title: title(&session.objective),
                id: session.id,
            }),
            _ => None,
        },
        _ => None,
    };
    items.filter_map(heading).take(MOST_HEADINGS).collect()
}
