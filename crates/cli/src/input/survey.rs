//! The first reading, which feeds the join and drops each transcript once it has been used.
//!
//! Files that look like verdicts or tables are read first, so that a session can be worked on as it
//! streams by, on the guess that nothing more will join it.

use super::files::{Chunk, Files};
use crate::parallel;
use crate::spool::Spool;
use anyhow::Result;
use groundsheet_formats::Item;
use groundsheet_study::{Join, Part};
use groundsheet_verifier::{GateSettings, Session};
use rayon::prelude::*;
use std::ops::Range;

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
    guess: impl Fn(&Join, &Part, Session) -> Guess<T> + Sync,
) -> Result<Survey<T>> {
    let (mut join, mut continuations) = (Join::default(), Spool::default());
    join.set_settings(settings);
    for diagnostic in &files.diagnostics {
        join.add(Item::Diagnostic(diagnostic.clone()));
    }
    let numbers = (0..files.count()).into_par_iter();
    let (early, late): (Vec<_>, Vec<_>) = numbers.partition(|&n| files.is_about_sessions(n));
    let mut by_chunk = Vec::new();
    for numbers in [early, late] {
        let mut others = Vec::new();
        parallel::map_in_order(
            files.chunks(numbers),
            Chunk::size,
            |chunk| digest(chunk, |part, session| guess(&join, part, session)),
            |(mut seen, mut rest)| {
                for sighting in &mut seen {
                    if let Some(session) = sighting.continuation.take() {
                        let json = serde_json::to_vec(&session)?;
                        sighting.home.spooled = Some(continuations.put(&json)?);
                    }
                }
                by_chunk.push(seen);
                others.append(&mut rest);
                Ok(())
            },
        )?;
        for item in others {
            join.add(item);
        }
    }
    // Parts are numbered in input order, whichever round read them.
    by_chunk.sort_by_key(|seen| seen.first().map(|sighting| sighting.home.chunk));
    let number = |sighting: Sighting<T>| {
        join.add_part(sighting.part);
        (sighting.home, sighting.guess)
    };
    let (homes, guesses) = by_chunk.into_iter().flatten().map(number).unzip();
    join.settle();
    Ok(Survey {
        join,
        homes,
        guesses,
        continuations,
    })
}

/// A chunk's sessions and continuations, and its other items.
fn digest<T>(
    chunk: Chunk,
    guess: impl Fn(&Part, Session) -> Guess<T>,
) -> (Vec<Sighting<T>>, Vec<Item>) {
    let address = chunk.address;
    let (mut sightings, mut others) = (Vec::new(), Vec::new());
    for (index, item) in chunk.parse().into_iter().enumerate() {
        match Part::split(item) {
            Ok((part, session)) => {
                let (guess, continuation) = match part.is_continuation() {
                    true => (None, Some(Box::new(session))),
                    false => (guess(&part, session), None),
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
