//! Reads a study's files into its library, a short turn at a time.

use crate::files::File;
use crate::protocol::{Clash, Contents, FileInfo, LoadProgress, Update};
use crate::{FileBytes, OpenStudy};
use groundsheet_desk::queue::{SessionSummary, may_blind};
use groundsheet_formats::{Item, Pieces};
use std::mem;

const TURN_MS: f64 = 10.0;
/// Each update makes the page sort its list, so after the first they come no faster than this.
const UPDATE_MS: f64 = 120.0;
/// Provisional rows move when the load ends, so a load shorter than this shows none.
const PROVISIONAL_MS: f64 = 600.0;
const VERIFY_BATCH: usize = 8;
/// So many sessions are verified as they are read, to fill the list. The rest wait for the last
/// file, since each record that joins a session later would have it verified again.
const EARLY_SESSIONS: usize = 200;
/// About how much of a load's time goes to reading, before the verifying.
const READING_SHARE: f64 = 0.35;

pub struct Loader {
    pub clock: fn() -> f64,
    /// Waiting to be sent to the page.
    pub updates: Vec<Update>,
    /// How many of the files have been read to their end.
    files_read: usize,
    load: Option<Load>,
}

/// The reading that is under way.
#[derive(Default)]
struct Load {
    first_file: usize,
    pieces: Option<Pieces>,
    rows: Vec<(usize, SessionSummary)>,
    began_at: f64,
    /// When the page was last sent rows.
    updated_at: Option<f64>,
    /// No rows were on screen when the load began.
    from_empty: bool,
    /// Something read, or yet to be read, may decide which rows are blind.
    may_blind: bool,
    clashes: Vec<Clash>,
    /// How many sessions have been verified since the last file was read.
    verified: usize,
}

impl Load {
    fn is_provisional(&self) -> bool {
        self.from_empty && self.may_blind
    }

    fn update_is_due(&self, now: f64) -> bool {
        let waits = self.is_provisional() && now - self.began_at < PROVISIONAL_MS;
        !waits && self.updated_at.is_none_or(|then| now - then >= UPDATE_MS)
    }
}

impl Loader {
    pub fn new(clock: fn() -> f64) -> Self {
        Self {
            clock,
            updates: Vec::new(),
            files_read: 0,
            load: None,
        }
    }

    pub fn is_loading(&self) -> bool {
        self.load.is_some()
    }

    pub fn add(
        &mut self,
        study: &mut OpenStudy,
        files: impl Iterator<Item = (FileInfo, FileBytes)>,
    ) {
        let clashes: Vec<Clash> = files
            .filter_map(|(info, bytes)| study.files.add(info, bytes))
            .collect();
        if clashes.iter().any(|clash| clash.is_replaced) {
            self.restart(study);
        }
        self.begin(study).clashes.extend(clashes);
    }

    /// Empties the page's list, and reads every file again.
    pub fn restart(&mut self, study: &mut OpenStudy) {
        let clashes = self.load.take().unwrap_or_default().clashes;
        study.forget_reading();
        self.files_read = 0;
        self.send_rows(study, &mut Load::default(), false);
        self.begin(study).clashes = clashes;
    }

    /// Starts on the unread files, or adds them to the load that is under way.
    fn begin(&mut self, study: &OpenStudy) -> &mut Load {
        let load = self.load.get_or_insert_with(|| Load {
            first_file: self.files_read,
            from_empty: study.library.entries().is_empty(),
            began_at: (self.clock)(),
            ..Load::default()
        });
        let unread = &study.files.list[load.first_file..];
        load.may_blind |= unread.len() > 1 || unread.iter().any(|file| file.name.ends_with(".zip"));
        load
    }

    pub fn take_turn(&mut self, study: &mut OpenStudy) -> bool {
        let Some(mut load) = self.load.take() else {
            return false;
        };
        let deadline = (self.clock)() + TURN_MS;
        while self.advance(study, &mut load) {
            let now = (self.clock)();
            if now >= deadline {
                if load.update_is_due(now) {
                    self.send_rows(study, &mut load, false);
                }
                self.load = Some(load);
                return true;
            }
        }
        let (labels, files) = study.merge_labels();
        self.updates.push(labels);
        self.updates.push(Update::Risk(study.learn_risk()));
        self.send_rows(study, &mut load, true);
        let answers = study.grading.finish(&study.library);
        self.updates.push(Update::Answers(answers));
        self.updates.push(Update::Finished(Contents {
            files,
            clashes: load.clashes,
            diagnostics: study.library.diagnostics(&study.log),
            answers: study.library.answers().len(),
            gate: study.library.settings().clone(),
        }));
        false
    }

    /// Verifies a few sessions, or reads one more piece. Answers are graded last.
    fn advance(&mut self, study: &mut OpenStudy, load: &mut Load) -> bool {
        let OpenStudy { library, files, .. } = study;
        let file = files.list.get(self.files_read);
        let least = match (file, library.entries().len()) {
            // The first row does not wait for company, and neither does the last.
            (None, _) | (_, 0) => 1,
            (_, ..EARLY_SESSIONS) => VERIFY_BATCH,
            _ => usize::MAX,
        };
        if library.pending() >= least {
            for (position, entry) in library.verify_pending(VERIFY_BATCH) {
                load.verified += usize::from(file.is_none());
                load.rows.push((position, SessionSummary::of(&entry)));
            }
            return true;
        }
        let Some(file) = file else {
            return study.grading.advance(library);
        };
        if load.pieces.is_none() && file.bytes.is_blind_pack() {
            let key = file.info.key.clone();
            self.updates.push(Update::BlindPack { key });
        }
        let pieces = load.pieces.get_or_insert_with(|| files.pieces(file));
        let Some(piece) = pieces.next() else {
            files.list[self.files_read].reading.is_whole = true;
            (load.pieces, self.files_read) = (None, self.files_read + 1);
            return true;
        };
        for item in piece.parse() {
            files.list[self.files_read].reading.note(&item);
            if let Item::Record(_, record) = &item {
                load.may_blind |= may_blind(record);
            }
            library.add(item);
        }
        true
    }

    fn send_rows(&mut self, study: &OpenStudy, load: &mut Load, finished: bool) {
        if !load.rows.is_empty() || load.updated_at.is_some() {
            load.updated_at = Some((self.clock)());
        }

        self.updates.push(Update::Read {
            rows: mem::take(&mut load.rows),
            total: study.library.entries().len(),
            provisional: !finished && load.is_provisional(),
            progress: self.progress(study, load),
        });
    }

    fn progress(&self, study: &OpenStudy, load: &Load) -> LoadProgress {
        let files = &study.files.list;
        let size = |files: &[File]| files.iter().map(|file| file.bytes.size).sum::<u64>() as f64;
        let current = files.get(self.files_read);
        let partly = current
            .zip(load.pieces.as_ref())
            .map_or(0.0, |(file, pieces)| {
                file.bytes.size as f64 * f64::from(pieces.progress())
            });
        let read = size(&files[load.first_file..self.files_read]) + partly;
        let read = read / size(&files[load.first_file..]).max(1.0);
        let verified = match (current, study.library.pending()) {
            (Some(_), _) => 0.0,
            (None, 0) => 1.0,
            (None, pending) => load.verified as f64 / (load.verified + pending) as f64,
        };
        LoadProgress {
            file: current.map(|file| file.name.clone()).unwrap_or_default(),
            share: READING_SHARE * read + (1.0 - READING_SHARE) * verified,
        }
    }
}
