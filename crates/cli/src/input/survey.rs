//! The first reading, which feeds the join and drops each transcript once it has been used.
//!
//! Files that look like verdicts or tables are read first, so that a session can be worked on as it
//! streams by, on the guess that nothing more will join it.

use super::files::{Chunk, Files};
use crate::parallel;
use crate::spool::Spool;
use anyhow::Result;
use groundsheet_formats::Item;
use groundsheet_study::{Join, Part, Plan};
use groundsheet_verifier::{GateSettings, Session};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::RwLock;

const UNPOISONED: &str = "a panic on any thread ends the program";

/// What a command makes of each joined session.
pub type Work<'a, T> = &'a (dyn Fn(&Plan, &Session) -> T + Sync);

/// What was made of a session as it streamed by, and how many records bore on it then.
pub type Guess<T> = Option<(usize, T)>;

pub struct Survey<T> {
    pub join: Join,
    /// By the number of the part, as are the guesses.
    pub homes: Vec<Home>,
    pub guesses: Vec<Guess<T>>,
    pub continuations: Spool,
}

/// Where a part's text can be found again.
pub struct Home {
    pub chunk: (usize, usize),
    pub item: usize,
    /// A continuation is needed out of turn, so it is also set aside.
    pub spooled: Option<Range<u64>>,
}

struct Sighting<T> {
    part: Part,
    home: Home,
    guess: Guess<T>,
    continuation: Option<Box<Session>>,
}

pub fn survey<T: Send>(
    files: &Files,
    settings: GateSettings,
    work: Option<Work<T>>,
) -> Result<Survey<T>> {
    let (mut join, mut continuations) = (Join::default(), Spool::default());
    join.set_settings(settings);
    for diagnostic in &files.diagnostics {
        join.add(Item::Diagnostic(diagnostic.clone()));
    }
    let numbers = (0..files.count()).into_par_iter();
    let (early, late): (Vec<_>, Vec<_>) = numbers.partition(|&n| files.is_about_sessions(n));
    let mut by_chunk = Vec::new();
    let join = RwLock::new(join);
    for numbers in [early, late] {
        parallel::map_in_order(
            files.chunks(numbers),
            Chunk::size,
            |chunk| digest(chunk, |part, session| guess(&join, part, session, work)),
            |(mut seen, others)| {
                for sighting in &mut seen {
                    if let Some(session) = sighting.continuation.take() {
                        let json = serde_json::to_vec(&session)?;
                        sighting.home.spooled = Some(continuations.put(&json)?);
                    }
                }
                by_chunk.push(seen);
                for item in others {
                    join.write().expect(UNPOISONED).add(item);
                }
                Ok(())
            },
        )?;
    }
    let mut join = join.into_inner().expect(UNPOISONED);
    // Parts are numbered in input order, whichever round read them.
    by_chunk.sort_by_key(|seen| seen.first().map(|sighting| sighting.home.chunk));
    let number = |sighting: Sighting<T>| {
        join.add_part(sighting.part);
        (sighting.home, sighting.guess)
    };
    let (homes, guesses) = by_chunk.into_iter().flatten().map(number).unzip();
    Ok(Survey {
        join,
        homes,
        guesses,
        continuations,
    })
}

fn guess<T>(
    join: &RwLock<Join>,
    part: &mut Part,
    mut session: Session,
    work: Option<Work<T>>,
) -> Guess<T> {
    let (records, needs_hash, plan) = {
        let join = join.read().expect(UNPOISONED);
        let plan = work.and_then(|_| join.foresee(part));
        (join.records_for(part), join.expects_hash(part), plan)
    };
    part.content_hash = needs_hash.then(|| session.content_hash());
    let plan = plan?;
    plan.assemble(&mut session, []);
    Some((records, work?(&plan, &session)))
}

/// A chunk's sessions and continuations, and its other items.
fn digest<T>(
    chunk: Chunk,
    guess: impl Fn(&mut Part, Session) -> Guess<T>,
) -> (Vec<Sighting<T>>, Vec<Item>) {
    let address = chunk.address;
    let (mut sightings, mut others) = (Vec::new(), Vec::new());
    for (index, item) in chunk.parse().into_iter().enumerate() {
        match Part::split(item) {
            Ok((mut part, session)) => {
                let (guess, continuation) = match part.is_continuation() {
                    true => (None, Some(Box::new(session))),
                    false => (guess(&mut part, session), None),
                };
                let home = Home {
                    chunk: address,
                    item: index,
                    spooled: None,
                };
                sightings.push(Sighting {
                    part,
                    home,
                    guess,
                    continuation,
                });
            }
            Err(item) => others.push(item),
        }
    }
    (sightings, others)
}
