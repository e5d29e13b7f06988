//! What a result was computed from, so that it can be checked and made again.

use crate::Scope;
use crate::judges::SharedName;
use groundsheet_exchange::json_line;
use groundsheet_study::InputFile;
use itertools::Itertools;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Provenance {
    pub version: &'static str,
    /// The sessions reported on.
    pub session_count: usize,
    /// The sessions left out because they are still blind to the reader.
    pub blind_count: usize,
    /// Files or lines that could not be read.
    pub unreadable_count: usize,
    /// Names that stand for several judges, having been run with several setups.
    pub shared_names: Vec<SharedName>,
    pub label_events: usize,
    /// Labels made in the page belong to no input file, so the log has a hash of its own.
    pub labels_blake3: String,
    pub inputs: Vec<InputFile>,
}

impl Provenance {
    pub fn of(scope: &Scope) -> Self {
        let log = &scope.study.log;
        let mut hasher = blake3::Hasher::new();
        for event in log.events() {
            hasher.update(json(event).as_bytes());
        }
        let inputs = scope
            .study
            .inputs
            .iter()
            .sorted_by_key(|it| (&it.name, &it.sha256));
        Self {
            version: env!("CARGO_PKG_VERSION"),
            session_count: scope.rows.len(),
            blind_count: scope.blind,
            unreadable_count: scope.unreadable(),
            shared_names: scope.judges.shared_names.clone(),
            label_events: log.events().count(),
            labels_blake3: hasher.finalize().to_hex().to_string(),
            inputs: inputs.cloned().collect(),
        }
    }
}

/// One line of JSON, with its line break.
pub fn json(value: &impl Serialize) -> String {
    let line = json_line(value).expect("every key is text");
    String::from_utf8(line).expect("JSON is UTF-8")
}
