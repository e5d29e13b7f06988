//! A study on disk, as the writers of bundles, worksheets and corpora go through it.

use crate::input::Scan;
use crate::spool::Spool;
use anyhow::Result;
use groundsheet_exchange::{Part, Source};
use groundsheet_formats::{AnswerRecord, Grade};
use groundsheet_labels::Log;
use groundsheet_study::Plan;
use groundsheet_verifier::Session;
use rayon::prelude::*;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io;

impl Source for Scan {
    type Error = anyhow::Error;

    fn plans(&self) -> Vec<Cow<'_, Plan>> {
        let positions = 0..self.join.sessions();
        positions.map(|at| Cow::Owned(self.join.plan(at))).collect()
    }

    fn log(&self) -> &Log {
        &self.log
    }

    fn answers(&self) -> &[AnswerRecord] {
        self.join.answers()
    }

    fn grades(&self) -> &[Grade] {
        self.join.grades()
    }

    fn for_sessions<T: Send>(
        &self,
        positions: &[usize],
        work: impl Fn(&Plan, Session) -> T + Sync,
        mut take: impl FnMut(T) -> io::Result<()>,
    ) -> Result<()> {
        self.map_sessions(
            |position| positions.binary_search(&position).is_ok(),
            |plan, session| work(&plan, session),
            |result| Ok(take(result)?),
        )
    }

    /// Files are read in their own order, so the results wait on disk.
    fn for_shuffled_sessions(
        &self,
        positions: &[usize],
        work: impl Fn(&Plan, Session) -> Vec<u8> + Sync,
        mut take: impl FnMut(Vec<u8>) -> io::Result<()>,
    ) -> Result<()> {
        let ascending = Vec::from_iter(BTreeSet::from_iter(positions.iter().copied()));
        let (mut spool, mut places) = (Spool::default(), Vec::new());
        self.for_sessions(&ascending, work, |result| {
            places.push(spool.put(&result).map_err(io::Error::other)?);
            Ok(())
        })?;
        for position in positions {
            let place = &places[ascending.partition_point(|other| other < position)];
            take(spool.get(place)?)?;
        }
        Ok(())
    }

    fn compress(parts: &mut [Part]) {
        let parts = parts.par_iter_mut().with_max_len(1);
        parts.for_each(Part::compress);
    }
}
