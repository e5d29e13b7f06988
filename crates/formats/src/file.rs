//! The file being read, and the items that are found in it.

use crate::skipped::may_hold_a_no;
use crate::{Diagnostic, Item, Options, Origin, Record, Severity};
use std::sync::Arc;

/// So that a file of rubbish cannot fill memory, or a screen, with its diagnostics.
const DIAGNOSTICS_PER_PIECE: usize = 100;

#[derive(Clone, Debug)]
pub struct File {
    pub name: Arc<str>,
    pub options: Arc<Options>,
    /// The user did not pick this very file.
    pub in_folder: bool,
}

impl File {
    pub fn new(name: &str, options: &Options) -> Self {
        Self {
            name: name.into(),
            options: Arc::new(options.clone()),
            in_folder: options.found_in_folder,
        }
    }

    pub fn member(&self, path: &str) -> Self {
        Self {
            name: format!("{}/{path}", self.name).into(),
            options: Arc::clone(&self.options),
            in_folder: true,
        }
    }

    /// The last part of the path, without a compressor's suffix.
    pub fn base_name(&self) -> &str {
        let name = self.name.rsplit('/').next().unwrap_or_default();
        let unpacked = name.strip_suffix(".gz").or(name.strip_suffix(".zst"));
        unpacked.unwrap_or(name)
    }

    pub fn stem(&self) -> &str {
        match self.base_name().rsplit_once('.') {
            Some((stem, _)) if !stem.is_empty() => stem,
            _ => self.base_name(),
        }
    }

    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        let own = self
            .base_name()
            .rsplit_once('.')
            .map_or("", |parts| parts.1);
        extensions.iter().any(|one| one.eq_ignore_ascii_case(own))
    }

    /// The session and the judge in a name such as `<session>.tier2.<judge>.json`.
    pub fn session_and_judge(&self) -> Option<(&str, &str)> {
        let stem = self.base_name().strip_suffix(".json")?;
        match stem.strip_suffix(".tier2") {
            Some(session) => Some((session, "local")),
            None => stem.rsplit_once(".tier2."),
        }
    }
}

/// Collects the items of one piece.
pub struct Sink<'a> {
    pub file: &'a File,
    /// Where in the file reading has got to, such as `line 12`.
    pub place: Option<String>,
    /// The position of the record being read, from 0, unless it is the file's only one.
    pub position: Option<usize>,
    /// Whether an answer's unknown label has been reported. A whole column may be of another kind.
    pub named_a_label: bool,
    items: Vec<Item>,
    diagnostics: usize,
    worst_unlisted: Option<Severity>,
}

impl<'a> Sink<'a> {
    pub fn new(file: &'a File) -> Self {
        Self {
            file,
            place: None,
            position: None,
            named_a_label: false,
            items: Vec::new(),
            diagnostics: 0,
            worst_unlisted: None,
        }
    }

    /// The id of a record that states none.
    pub fn default_id(&self) -> String {
        match self.position {
            Some(position) => format!("{}/{position}", self.file.stem()),
            None => self.file.stem().to_owned(),
        }
    }

    pub fn record(&mut self, record: Record) {
        let origin = Origin {
            file: self.file.name.to_string(),
            place: self.place.clone(),
        };
        self.items.push(Item::Record(origin, Box::new(record)));
    }

    pub fn record_or_error(&mut self, record: Result<Record, String>) {
        match record {
            Ok(record) => self.record(record),
            Err(cause) => self.error(cause),
        }
    }

    pub fn error(&mut self, cause: impl Into<String>) {
        self.report(Severity::Error, cause.into());
    }

    /// Reports a file that is no part of a study.
    pub fn unrelated(&mut self, cause: &str) {
        self.skip(cause, &[]);
    }

    /// As [`unrelated`](Self::unrelated), for a file whose `head` may show a human's no.
    pub fn skip(&mut self, cause: &str, head: &[u8]) {
        self.place = None;
        if !self.file.in_folder {
            self.error(cause);
        } else if may_hold_a_no(self.file, cause, head) {
            self.report(
                Severity::Doubt,
                format!("skipped, but may hold labels: {cause}"),
            );
        } else {
            self.report(Severity::Note, format!("skipped: {cause}"));
        }
    }

    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    pub fn report(&mut self, severity: Severity, cause: String) {
        self.diagnostics += 1;
        if self.diagnostics <= DIAGNOSTICS_PER_PIECE {
            self.push_diagnostic(severity, cause);
        } else {
            self.worst_unlisted = Some(self.worst_unlisted.unwrap_or(severity).min(severity));
        }
    }

    pub fn finish(mut self) -> Vec<Item> {
        if let Some(severity) = self.worst_unlisted {
            let more = self.diagnostics - DIAGNOSTICS_PER_PIECE;
            self.push_diagnostic(severity, format!("{more} more problems up to here"));
        }
        self.items
    }

    fn push_diagnostic(&mut self, severity: Severity, cause: String) {
        self.items.push(Item::Diagnostic(Diagnostic {
            severity,
            file: self.file.name.to_string(),
            place: self.place.clone(),
            cause,
        }));
    }
}
