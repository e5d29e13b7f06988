//! Where a study's transcripts come from: memory in the page, files in the command line.

use crate::Part;
use groundsheet_formats::{AnswerRecord, Grade};
use groundsheet_labels::Log;
use groundsheet_study::{Library, Plan};
use groundsheet_verifier::Session;
use std::borrow::Cow;
use std::io;

/// A joined study that can be gone through session by session.
pub trait Source {
    type Error: From<io::Error>;

    /// By position.
    fn plans(&self) -> Vec<Cow<'_, Plan>>;
    /// With each event under the id of the session that it joined.
    fn log(&self) -> &Log;
    fn answers(&self) -> &[AnswerRecord];
    fn grades(&self) -> &[Grade];

    /// Runs `work` on the sessions at these ascending positions, perhaps on many threads, and hands
    /// the results to `take` in order.
    fn for_sessions<T: Send>(
        &self,
        positions: &[usize],
        work: impl Fn(&Plan, Session) -> T + Sync,
        take: impl FnMut(T) -> io::Result<()>,
    ) -> Result<(), Self::Error>;

    /// [`for_sessions`](Self::for_sessions) for positions in any order.
    fn for_shuffled_sessions(
        &self,
        positions: &[usize],
        work: impl Fn(&Plan, Session) -> Vec<u8> + Sync,
        take: impl FnMut(Vec<u8>) -> io::Result<()>,
    ) -> Result<(), Self::Error>;

    /// Calls [`Part::compress`] on each part, on as many threads as it has.
    fn compress(parts: &mut [Part]);
}

/// A library with nothing pending, and its labels.
pub(crate) struct InMemory<'a> {
    library: &'a Library,
    log: Log,
}

impl<'a> InMemory<'a> {
    pub(crate) fn new(library: &'a Library, log: &Log) -> Self {
        let log = library.rejoined(log);
        Self { library, log }
    }
}

impl Source for InMemory<'_> {
    type Error = io::Error;

    fn plans(&self) -> Vec<Cow<'_, Plan>> {
        let positions = 0..self.library.entries().len();
        positions
            .map(|at| Cow::Borrowed(self.library.plan(at)))
            .collect()
    }

    fn log(&self) -> &Log {
        &self.log
    }

    fn answers(&self) -> &[AnswerRecord] {
        self.library.answers()
    }

    fn grades(&self) -> &[Grade] {
        self.library.grades()
    }

    fn for_sessions<T: Send>(
        &self,
        positions: &[usize],
        work: impl Fn(&Plan, Session) -> T + Sync,
        take: impl FnMut(T) -> io::Result<()>,
    ) -> io::Result<()> {
        let library = self.library;
        let result = |&at: &usize| work(library.plan(at), library.session(at).into_owned());
        positions.iter().map(result).try_for_each(take)
    }

    fn for_shuffled_sessions(
        &self,
        positions: &[usize],
        work: impl Fn(&Plan, Session) -> Vec<u8> + Sync,
        take: impl FnMut(Vec<u8>) -> io::Result<()>,
    ) -> io::Result<()> {
        self.for_sessions(positions, work, take)
    }

    fn compress(parts: &mut [Part]) {
        parts.iter_mut().for_each(Part::compress);
    }
}
