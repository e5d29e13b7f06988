use groundsheet_formats::{Diagnostic, Item, Options, Record, Severity};
use groundsheet_verifier::{Session, Verdict};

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
