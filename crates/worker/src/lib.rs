//! What the page's worker does, without the browser: it holds a study's transcripts, reads and
//! verifies them in short turns, and answers the page's [`questions`] in between.
//!
//! Files come in as `Read + Seek` and time comes from a clock, so all of it runs natively.
//!
//! ```
//! use groundsheet_worker::protocol::{FileInfo, Request};
//! use groundsheet_worker::questions::{Question, Search};
//! use groundsheet_worker::{FileBytes, Worker};
//! use std::io::Cursor;
//!
//! let session = r#"{"id": "cron", "steps": [{"command": "crontab -l"}]}"#;
//! let mut worker = Worker::new(|| 0.0);
//! worker.handle(Request::Load(vec![FileInfo::default()]), vec![FileBytes::new(Cursor::new(session))]);
//! while worker.take_turn() {}
//! let hits = Search { needle: "crontab".into(), from: 0 }.answer(worker.study())?;
//! assert_eq!(hits.positions, [0]);
//! # Ok::<(), String>(())
//! ```

mod bytes;
pub mod encoding;
mod files;
mod grading;
mod loader;
mod merge;
mod open_study;
pub mod protocol;
pub mod questions;
mod reading;

pub use bytes::FileBytes;
pub use open_study::OpenStudy;

use loader::Loader;
use protocol::{Reply, Request};
use questions::EncodedAnswer;

pub struct Worker {
    /// The number that the page gave the open study.
    number: u32,
    study: OpenStudy,
    loader: Loader,
}

impl Worker {
    /// `clock` gives the time in milliseconds.
    pub fn new(clock: fn() -> f64) -> Self {
        Self {
            number: 0,
            study: OpenStudy::default(),
            loader: Loader::new(clock),
        }
    }

    /// Does what the page asks, but leaves any reading to [`take_turn`](Self::take_turn). If it
    /// was a question, returns the reply and what to attach to it.
    pub fn handle(
        &mut self,
        request: Request,
        attached: Vec<FileBytes>,
    ) -> Option<(Reply, EncodedAnswer)> {
        let Self { study, loader, .. } = self;
        match request {
            Request::Begin { study: number } => {
                *self = Self::new(loader.clock);
                self.number = number;
            }
            Request::Load(files) => loader.add(study, files.into_iter().zip(attached)),
            Request::Amend(info) => {
                let mut files = study.files.list.iter_mut();
                if let Some(file) = files.find(|file| file.info.key == info.key) {
                    file.info = info;
                }
                loader.add(study, [].into_iter());
            }
            Request::Remove { key } => {
                study.files.remove(&key);
                loader.restart(study);
            }
            Request::SetOptions(options) => {
                study.files.options = options;
                if !study.files.list.is_empty() {
                    loader.restart(study);
                }
            }
            Request::SetGate(settings) => {
                study.set_gate(settings);
                if !study.files.list.is_empty() {
                    loader.add(study, [].into_iter());
                }
            }
            Request::ForgetModel => {
                study.grading = Default::default();
                loader.add(study, [].into_iter());
            }
            Request::Events(events) => study.add_own_work(events),
            Request::Ask { ticket, question } => {
                let answer = question.answer(study);
                let failure = answer.as_ref().err().cloned();
                return Some((
                    Reply::Answer { ticket, failure },
                    answer.unwrap_or_default(),
                ));
            }
        }
        None
    }

    pub fn is_loading(&self) -> bool {
        self.loader.is_loading()
    }

    /// Reads for a moment, and says whether more is left.
    pub fn take_turn(&mut self) -> bool {
        self.loader.take_turn(&mut self.study)
    }

    /// What the page has yet to be told of the reading.
    pub fn take_updates(&mut self) -> impl Iterator<Item = Reply> {
        let study = self.number;
        let updates = self.loader.updates.drain(..);
        updates.map(move |update| Reply::Update { study, update })
    }

    pub fn study(&mut self) -> &mut OpenStudy {
        &mut self.study
    }
}
