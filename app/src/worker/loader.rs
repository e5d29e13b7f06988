//! Reads the shelf into the library, a short turn at a time.

use super::blob_reader::BlobReader;
use super::post;
use super::shelf::Shelf;
use crate::protocol::{Contents, FileInfo, Progress, Reply, Update};
use groundsheet_desk::queue::{Row, may_blind};
use groundsheet_desk::tally::Tally;
use groundsheet_formats::{Item, Options, Pieces};
use groundsheet_labels::Log;
use groundsheet_study::{InputFile, Library, Study};
use web_sys::Blob;
use web_sys::js_sys::Date;

const TURN_MS: f64 = 10.0;
/// Each update makes the page sort its list, so after the first they come no faster than this.
const UPDATE_MS: f64 = 120.0;
/// Provisional rows move when the load ends, so a load shorter than this shows none.
const PROVISIONAL_MS: f64 = 600.0;
const VERIFY_BATCH: usize = 8;

#[derive(Default)]
pub struct Loader {
    study: u32,
    pub library: Library,
    pub log: Log,
    shelf: Shelf,
    /// How many of the shelf's files have been read to their end, and how many hashed.
    read: usize,
    hashed: usize,
    job: Option<Job>,
}

/// One spell of loading.
#[derive(Default)]
struct Job {
    first_file: usize,
    pieces: Option<Pieces>,
    rows: Vec<(usize, Row)>,
    began_at: f64,
    updated_at: f64,
    /// No rows were on screen when the job began.
    from_empty: bool,
    /// Something read, or yet to be read, may decide which rows are blind.
    may_blind: bool,
    replaced: Vec<FileInfo>,
}

impl Job {
    fn new(first_file: usize, from_empty: bool) -> Self {
        Self {
            first_file,
            from_empty,
            began_at: Date::now(),
            ..Self::default()
        }
    }

    fn is_provisional(&self) -> bool {
        self.from_empty && self.may_blind
    }
}

impl Loader {
    pub fn for_study(study: u32) -> Self {
        Self {
            study,
            ..Self::default()
        }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn add(&mut self, files: impl Iterator<Item = (FileInfo, Blob)>) {
        let replaced: Vec<FileInfo> = files
            .filter_map(|(info, blob)| self.shelf.add(info, blob))
            .collect();
        if !replaced.is_empty() {
            self.restart();
        }
        self.job().replaced.extend(replaced);
    }

    pub fn remove(&mut self, key: &str) {
        self.shelf.remove(key);
        self.restart();
    }

    pub fn set_options(&mut self, options: Options) {
        self.shelf.options = options;
        if !self.shelf.files.is_empty() {
            self.restart();
        }
    }

    /// The study with its inputs' hashes, which are only worked out when first asked for.
    pub fn study(&mut self) -> Result<Study, String> {
        for file in self.shelf.files[self.hashed..]
            .iter()
            .filter(|file| !file.tally.is_empty())
        {
            let input = InputFile::hash(&file.name, BlobReader::new(&file.blob));
            self.library
                .add_input(input.map_err(|error| format!("{}: {error}", file.name))?);
        }
        self.hashed = self.shelf.files.len();
        Ok(self.library.study(self.log.clone()))
    }

    /// Works for a moment, and says whether work is left.
    pub fn take_turn(&mut self) -> bool {
        let Some(mut job) = self.job.take() else {
            return false;
        };
        let deadline = Date::now() + TURN_MS;
        while self.advance(&mut job) {
            let now = Date::now();
            if now >= deadline {
                let waits = job.is_provisional() && now - job.began_at < PROVISIONAL_MS;
                if !waits && now - job.updated_at >= UPDATE_MS {
                    self.send_rows(&mut job, false);
                }
                self.job = Some(job);
                return true;
            }
        }
        self.send_rows(&mut job, true);
        self.send(Update::Finished(Contents {
            files: self.shelf.summaries(),
            replaced: job.replaced,
            diagnostics: self.library.diagnostics(&self.log),
            answers: self.library.answers().len(),
        }));
        false
    }

    fn job(&mut self) -> &mut Job {
        let (first_file, from_empty) = (self.read, self.library.entries().is_empty());
        let job = self
            .job
            .get_or_insert_with(|| Job::new(first_file, from_empty));
        let unread = &self.shelf.files[job.first_file..];
        job.may_blind |= unread.len() > 1 || unread.iter().any(|file| file.name.ends_with(".zip"));
        job
    }

    fn restart(&mut self) {
        let replaced = self.job.take().map(|job| job.replaced).unwrap_or_default();
        (self.library, self.read, self.hashed) = (Library::default(), 0, 0);
        self.shelf
            .files
            .iter_mut()
            .for_each(|file| file.tally = Tally::default());
        let mut job = Job {
            replaced,
            ..Job::new(0, true)
        };
        self.send_rows(&mut job, false);
        self.job = Some(job);
        self.job();
    }

    /// Verifies a few sessions or, with few waiting, reads one more piece.
    fn advance(&mut self, job: &mut Job) -> bool {
        let file = self.shelf.files.get(self.read);
        // The first row does not wait for company, and neither does the last.
        let batches = file.is_some() && !self.library.entries().is_empty();
        if self.library.pending() >= if batches { VERIFY_BATCH } else { 1 } {
            let entries = self.library.verify_pending(VERIFY_BATCH);
            job.rows.extend(
                entries
                    .iter()
                    .map(|(position, entry)| (*position, Row::of(entry))),
            );
            return true;
        }
        let Some(file) = file else { return false };
        let Some(piece) = job
            .pieces
            .get_or_insert_with(|| self.shelf.pieces(file))
            .next()
        else {
            (job.pieces, self.read) = (None, self.read + 1);
            return true;
        };
        for item in piece.parse() {
            if let Item::Record(_, record) = &item {
                self.shelf.files[self.read].tally.count(record);
                job.may_blind |= may_blind(record);
            }
            self.library.add(item);
        }
        true
    }

    fn send_rows(&mut self, job: &mut Job, finished: bool) {
        if !job.rows.is_empty() || job.updated_at > 0.0 {
            job.updated_at = Date::now();
        }
        let events = self.library.take_events();
        self.log.extend(events.iter().cloned());
        self.send(Update::Read {
            rows: std::mem::take(&mut job.rows),
            total: self.library.entries().len(),
            events,
            provisional: !finished && job.is_provisional(),
            progress: self.progress(job),
        });
    }

    fn progress(&self, job: &Job) -> Progress {
        let files = &self.shelf.files;
        let size = |range: std::ops::Range<usize>| {
            files[range]
                .iter()
                .map(|file| file.blob.size())
                .sum::<f64>()
        };
        let current = files.get(self.read);
        let within = current.zip(job.pieces.as_ref());
        let partly = within.map_or(0.0, |(file, pieces)| {
            file.blob.size() * f64::from(pieces.progress())
        });
        Progress {
            file: current.map(|file| file.name.clone()).unwrap_or_default(),
            share: (size(job.first_file..self.read) + partly)
                / size(job.first_file..files.len()).max(1.0),
        }
    }

    fn send(&self, update: Update) {
        post(
            &Reply::Update {
                study: self.study,
                update,
            },
            [],
        );
    }
}
