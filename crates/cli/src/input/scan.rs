//! A study on disk: joined once, and read again when its transcripts are needed.

use super::Inputs;
use super::files::{Chunk, Files};
use super::survey::{Guess, Home, Work, survey};
use crate::exit::Exit;
use crate::spool::Spool;
use crate::{parallel, terminal};
use anyhow::{Result, bail};
use groundsheet_formats::Item;
use groundsheet_labels::Log;
use groundsheet_study::{Entry, InputFile, Join, Part, Plan, Study, join_labels, pin_labels};
use groundsheet_verifier::{Policy, Session};
use rayon::prelude::*;
use std::path::Path;

/// Everything that was read, joined, without the transcripts' text.
pub struct Scan {
    pub join: Join,
    pub log: Log,
    /// `log` before its events were put under their sessions' present ids.
    written_log: Log,
    /// By position: whether `--where` lets the session through. `None` lets all.
    pub(super) is_chosen: Option<Vec<bool>>,
    files: Files,
    /// By the number of the part.
    homes: Vec<Home>,
    continuations: Spool,
}

/// A session that is due, with its continuations.
struct Due {
    position: usize,
    rest: Vec<Session>,
}

impl Scan {
    pub fn read(inputs: &Inputs) -> Result<Self> {
        match inputs.conditions.is_empty() {
            true => Ok(Self::first_reading::<()>(inputs, None)?.0),
            false => Ok(Self::read_with(inputs, |_, _| ())?.0),
        }
    }

    /// Also gives what `work` makes of each chosen session, in order. It may run more than once
    /// for a session, so it must have no side effects.
    pub fn read_with<T: Send>(
        inputs: &Inputs,
        work: impl Fn(&Plan, &Session) -> T + Sync,
    ) -> Result<(Self, Vec<T>)> {
        let filter = inputs.filter();
        if filter.0.is_empty() {
            return Self::read_all_with(inputs, work);
        }
        let (mut scan, all) = Self::read_all_with(inputs, |plan, session| {
            (
                session.meta.clone(),
                filter.matches(&session.meta).then(|| work(plan, session)),
            )
        })?;
        scan.narrow(&filter, &Vec::from_iter(all.iter().map(|(meta, _)| meta)))?;
        Ok((
            scan,
            all.into_iter().filter_map(|(_, result)| result).collect(),
        ))
    }

    fn read_all_with<T: Send>(
        inputs: &Inputs,
        work: impl Fn(&Plan, &Session) -> T + Sync,
    ) -> Result<(Self, Vec<T>)> {
        let (scan, mut guesses) = Self::first_reading(inputs, Some(&work))?;
        let confirm = |position| {
            let head = scan.join.chain(position)[0];
            let (records, result) = guesses[head].take()?;
            let holds = records == scan.join.records_for(scan.join.part(head));
            (holds && scan.join.is_as_foreseen(position)).then_some(result)
        };
        let kept: Vec<Option<T>> = (0..scan.join.sessions()).map(confirm).collect();
        let mut redone = Vec::new();
        scan.map_sessions(
            |position| kept[position].is_none(),
            |plan, session| work(&plan, &session),
            |result| {
                redone.push(result);
                Ok(())
            },
        )?;
        let mut redone = redone.into_iter();
        let results = kept
            .into_iter()
            .filter_map(|kept| kept.or_else(|| redone.next()));
        Ok((scan, results.collect()))
    }

    /// Also gives the study under these policies, with no `inputs`: see [`Self::input_files`].
    pub fn study(inputs: &Inputs, policies: &[Policy]) -> Result<(Self, Study)> {
        Self::study_of(inputs, |plan, text| plan.entry(text, policies))
    }

    /// The same, with entries made in another way.
    pub fn study_of(
        inputs: &Inputs,
        entry: impl Fn(&Plan, &Session) -> Entry + Sync,
    ) -> Result<(Self, Study)> {
        let (scan, entries) = Self::all_entries(inputs, entry)?;
        // A label of a session that `--where` leaves out has still joined, and is no stray.
        let mut study = scan.join.study(entries, scan.log.clone(), Vec::new());
        scan.keep_chosen(&mut study.entries);
        Ok((scan, study))
    }

    /// Also gives every session's entry by position, chosen or not.
    pub fn all_entries(
        inputs: &Inputs,
        entry: impl Fn(&Plan, &Session) -> Entry + Sync,
    ) -> Result<(Self, Vec<Entry>)> {
        let (mut scan, entries) = Self::read_all_with(inputs, entry)?;
        scan.narrow(
            &inputs.filter(),
            &Vec::from_iter(entries.iter().map(|entry| &entry.meta)),
        )?;
        Ok((scan, entries))
    }

    /// The guesses come by the number of the part.
    fn first_reading<T: Send>(
        inputs: &Inputs,
        work: Option<Work<T>>,
    ) -> Result<(Self, Vec<Guess<T>>)> {
        let files = inputs.files();
        let mut survey = survey(&files, inputs.gate.settings(), work)?;
        let mut scan = Self {
            written_log: survey.join.take_events().into(),
            log: Log::default(),
            join: survey.join,
            is_chosen: None,
            files,
            homes: survey.homes,
            continuations: survey.continuations,
        };
        let unhashed = scan.join.seat();
        let mut hashes = Vec::new();
        scan.map_sessions(
            |position| unhashed.binary_search(&position).is_ok(),
            |_, session| session.content_hash(),
            |hash| {
                hashes.push(hash);
                Ok(())
            },
        )?;
        scan.join.settle(unhashed.into_iter().zip(hashes).collect());
        if !scan.written_log.is_empty() {
            scan.log = scan
                .join
                .with_identities(|all| join_labels(&scan.written_log, all));
        }
        Ok((scan, survey.guesses))
    }

    /// The log as it is to be stored: see [`pin_labels`].
    pub fn written_log(&self) -> Log {
        self.join
            .with_identities(|all| pin_labels(&self.written_log, all))
    }

    /// Reads the chosen sessions at the `wanted` positions again. `work` gets each as joined, on all cores,
    /// and `take` gets the results in order.
    pub fn map_sessions<T: Send>(
        &self,
        wanted: impl Fn(usize) -> bool,
        work: impl Fn(Plan, Session) -> T + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let positions: Vec<usize> = self.chosen().filter(|&at| wanted(at)).collect();
        let chunk_of = |position: &usize| self.home(*position).chunk;
        let mut numbers: Vec<usize> = positions.iter().map(|at| chunk_of(at).0).collect();
        numbers.dedup();
        let mut chunks = self.files.chunks(numbers);
        let batches = positions.chunk_by(|a, b| chunk_of(a) == chunk_of(b));
        let jobs = batches.map(|batch| {
            let chunk = chunks.find(|chunk| chunk.address >= chunk_of(&batch[0]));
            let due = batch.iter().map(|&position| self.due(position));
            (chunk, due.collect::<Result<Vec<Due>>>())
        });
        let finish = |(chunk, due): (Option<Chunk>, Result<Vec<Due>>)| -> Result<Vec<T>> {
            let items = chunk.map(Chunk::parse).unwrap_or_default();
            let mut items = items.into_iter().enumerate();
            let each = due?.into_iter().map(|Due { position, rest }| {
                let item = items.find(|(index, _)| *index == self.home(position).item);
                let head = self.join.chain(position)[0];
                let mut session = self.same_as_before(head, item.map(|(_, item)| item))?;
                let plan = self.join.plan(position);
                plan.assemble(&mut session, rest);
                Ok(work(plan, session))
            });
            each.collect()
        };
        let size = |(chunk, _): &(Option<Chunk>, _)| chunk.as_ref().map_or(0, Chunk::size);
        parallel::map_in_order(jobs, size, finish, |done| {
            done?.into_iter().try_for_each(&mut take)
        })
    }

    /// Gives what `work` makes of each record of the `wanted` sessions, as it came, in input order.
    pub fn map_originals<T: Send>(
        &self,
        wanted: impl Fn(usize) -> bool,
        work: impl Fn(String) -> T + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let positions = self.chosen().filter(|&at| wanted(at));
        let mut parts = Vec::from_iter(positions.flat_map(|at| self.join.chain(at)).copied());
        parts.sort_unstable();
        let chunk_of = |part: &usize| self.homes[*part].chunk;
        let mut numbers = Vec::from_iter(parts.iter().map(|part| chunk_of(part).0));
        numbers.dedup();
        let mut chunks = self.files.chunks(numbers);
        let batches = parts.chunk_by(|a, b| chunk_of(a) == chunk_of(b));
        let jobs =
            batches.map(|batch| (batch, chunks.find(|it| it.address >= chunk_of(&batch[0]))));
        let finish = |(batch, chunk): (&[usize], Option<Chunk>)| -> Result<Vec<T>> {
            let address = chunk_of(&batch[0]);
            let first = self.homes.partition_point(|home| home.chunk < address);
            let originals = chunk.map(Chunk::originals).unwrap_or_default();
            let mut originals = Vec::from_iter(originals.into_iter().map(Some));
            let each = batch.iter().map(|&part| {
                let name = self.files.name(address.0);
                let (item, json) = originals
                    .get_mut(part - first)
                    .and_then(Option::take)
                    .unzip();
                self.same_as_before(part, item)?;
                match json.flatten() {
                    Some(json) => Ok(work(json)),
                    None => bail!("{name}: its sessions share one record; choose another --format"),
                }
            });
            each.collect()
        };
        let size = |(_, chunk): &(_, Option<Chunk>)| chunk.as_ref().map_or(0, Chunk::size);
        parallel::map_in_order(jobs, size, finish, |done| {
            done?.into_iter().try_for_each(&mut take)
        })
    }

    fn home(&self, position: usize) -> &Home {
        &self.homes[self.join.chain(position)[0]]
    }

    fn due(&self, position: usize) -> Result<Due> {
        let continuations = self.join.chain(position)[1..].iter();
        let places = continuations.filter_map(|&part| self.homes[part].spooled.as_ref());
        let rest = places
            .map(|place| Ok(serde_json::from_slice(&self.continuations.get(place)?)?))
            .collect::<Result<_>>()?;
        Ok(Due { position, rest })
    }

    fn same_as_before(&self, part: usize, item: Option<Item>) -> Result<Session> {
        let first = self.join.part(part);
        match item.map(Part::split) {
            Some(Ok((part, session))) if part.same_text(first) => Ok(session),
            _ => {
                let name = self.files.name(self.homes[part].chunk.0);
                bail!("{name}: the file changed while it was being read; run the command again")
            }
        }
    }

    /// Every file that was read, with its SHA-256.
    pub fn input_files(&self) -> Result<Vec<InputFile>> {
        let numbers = (0..self.files.count()).into_par_iter();
        numbers.map(|number| self.files.hash(number)).collect()
    }

    /// Refuses a path for output if it leads to a file that was read.
    pub fn protect(&self, output: &Path) -> Result<()> {
        if self.files.includes(output) {
            bail!(
                "{}: this is one of the inputs; write to another path",
                output.display()
            );
        }
        Ok(())
    }

    /// Tells the user what was not read or did not join. With a [`Study`], report its diagnostics.
    pub fn report(&self) -> Exit {
        terminal::report(&self.join.diagnostics(&self.log, &[]))
    }
}
