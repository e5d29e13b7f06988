//! Gets the files that an address names: the demo's, a link's, a pack's or a host's.

use super::App;
use crate::browser::dom;
use crate::browser::files::{self, Incoming, blob};
use futures::future::join_all;

use groundsheet_desk::address::Source;
use groundsheet_exchange as exchange;

use web_sys::HtmlElement;

const DEMO: [(&str, &[u8]); 3] = [
    (
        "sessions.jsonl",
        include_bytes!("../../../public/demo/sessions.jsonl"),
    ),
    (
        "verdicts.jsonl",
        include_bytes!("../../../public/demo/verdicts.jsonl"),
    ),
    (
        "benchmark.csv",
        include_bytes!("../../../public/demo/benchmark.csv"),
    ),
];

/// The element that holds a packed study, if this page has one.
pub(super) fn pack() -> Option<HtmlElement> {
    dom::find("#groundsheet-study").filter(|element| element.has_child_nodes())
}

/// The study that a link or a packed page carries.
pub(super) fn bundle_in(source: &Source) -> Option<Result<Vec<u8>, String>> {
    match source {
        Source::Link(payload) => Some(
            exchange::decode_link(payload)
                .map_err(|error| format!("Cannot open the link: {error}.")),
        ),
        Source::Unnamed => exchange::unpack(&pack()?.outer_html())
            .map_err(|error| format!("Cannot open this file: {error}."))
            .transpose(),
        _ => None,
    }
}

impl App {
    /// Each file with its place among the source's files.
    pub(super) async fn source_files(
        self,
        source: &Source,
        bundle: Option<Vec<u8>>,
    ) -> Vec<(usize, Incoming)> {
        let file = |name: &str, bytes: &[u8]| Incoming {
            name: name.to_owned(),
            in_folder: false,
            blob: blob(bytes),
        };
        let results = match source {
            Source::Demo => DEMO.map(|(name, bytes)| Ok(file(name, bytes))).into(),
            Source::Hosted(_) if dom::is_one_file() => {
                vec![Err("This one-file copy fetches nothing. Save the linked files, then drop them here.".to_owned())]
            }
            Source::Hosted(urls) => join_all(urls.iter().map(|url| files::fetch(url))).await,
            _ => bundle
                .iter()
                .map(|bundle| Ok(file("shared study", bundle)))
                .collect(),
        };
        let numbered = results.into_iter().enumerate();
        numbered
            .filter_map(|(index, result)| Some((index, self.or_complain(result)?)))
            .collect()
    }
}
