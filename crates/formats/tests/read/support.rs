use flate2::Compression;
use flate2::write::{DeflateEncoder, GzEncoder};
use groundsheet_formats::{Diagnostic, Item, Options, Record, Severity};
use groundsheet_verifier::{Session, Verdict};
use rawzip::{CompressionMethod, ZipArchiveWriter};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::Value;
use std::io::Write;

#[derive(Debug, Default, PartialEq)]
pub struct Found {
    pub records: Vec<Record>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn read_with(name: &str, bytes: impl AsRef<[u8]>, options: &Options) -> Found {
    let mut found = Found::default();
    for item in groundsheet_formats::read(name, bytes.as_ref(), options) {
        match item {
            Item::Record(_, record) => found.records.push(*record),
            Item::Diagnostic(diagnostic) => found.diagnostics.push(diagnostic),
        }
    }
    found
}

pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> Found {
    read_with(name, bytes, &Options::default())
}

pub fn read_in_folder(name: &str, bytes: impl AsRef<[u8]>) -> Found {
    let options = Options {
        found_in_folder: true,
        ..Options::default()
    };
    read_with(name, bytes, &options)
}

impl Found {
    #[track_caller]
    pub fn clean(self) -> Self {
        assert_eq!(self.diagnostics, []);
        self
    }

    pub fn sessions(&self) -> Vec<Session> {
        let sessions = self.records.iter().filter_map(|record| match record {
            Record::Session(session, _) | Record::Continuation(session, _) => Some(session.clone()),
            _ => None,
        });
        sessions.collect()
    }

    pub fn ids(&self) -> Vec<String> {
        self.sessions()
            .into_iter()
            .map(|session| session.id)
            .collect()
    }

    pub fn verdicts(&self) -> Vec<Verdict> {
        let verdicts = self.records.iter().flat_map(|record| match record {
            Record::Session(_, verdicts) => verdicts.clone(),
            Record::Verdict(verdict) => vec![verdict.clone()],
            _ => Vec::new(),
        });
        verdicts.collect()
    }

    /// Asserts that there is just one diagnostic, and that it reads like this.
    #[track_caller]
    pub fn says(&self, severity: Severity, text: &str) -> &Self {
        let fits = |one: &Diagnostic| one.severity == severity && one.to_string().contains(text);
        let found = &self.diagnostics;
        assert!(
            found.len() == 1 && fits(&found[0]),
            "wanted {text:?}, got {found:#?}"
        );
        self
    }
}

/// The only session of a file that reads without a diagnostic.
#[track_caller]
pub fn session(name: &str, bytes: impl AsRef<[u8]>) -> Session {
    let [session] = read(name, bytes).clean().sessions().try_into().unwrap();
    session
}

/// Asserts each step's command, output and exit code.
#[track_caller]
pub fn assert_steps(session: &Session, want: &[(&str, &str, Option<i64>)]) {
    let steps = session.steps.iter();
    let found: Vec<_> = steps
        .map(|step| (&*step.command, &*step.full_output, step.exit_code))
        .collect();
    assert_eq!(found, want);
}

pub fn lines(events: &Value) -> String {
    let events = events.as_array().unwrap().iter();
    events.map(|event| format!("{event}\n")).collect()
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// Two frames, as Inspect writes for a large sample.
pub fn zstd(bytes: &[u8]) -> Vec<u8> {
    let (head, tail) = bytes.split_at(bytes.len() / 2);
    [head, tail]
        .map(|part| compress_to_vec(part, CompressionLevel::Fastest))
        .concat()
}

pub fn zip(method: CompressionMethod, members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in members {
        let (mut entry, config) = archive
            .new_file(*name)
            .compression_method(method)
            .start()
            .unwrap();
        let mut counter = config.wrap(std::io::sink());
        counter.write_all(bytes).unwrap();
        let packed = match method {
            CompressionMethod::ZSTD => zstd(bytes),
            CompressionMethod::DEFLATE => {
                let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
                encoder.write_all(bytes).unwrap();
                encoder.finish().unwrap()
            }
            _ => bytes.to_vec(),
        };
        entry.write_all(&packed).unwrap();
        entry.finish(counter.finish().unwrap().1).unwrap();
    }
    archive.finish().unwrap()
}
