//! Verdicts and benchmark rows that name a session by more of its path than the study does.
//!
//! `t@monday/run.json` is plain `t` once Tuesday's run is left out. Such records are filed under the
//! session's present id, and go back to their own whenever its namesakes change.

use crate::Join;
use crate::join::{Filed, filed};
use crate::qualify::longer_ids;
use groundsheet_verifier::Verdict;

/// How many of an id's `@` signs are tried as the start of a path.
const MOST_SIGNS: usize = 4;

impl Join {
    /// Notes a new record's id, which may change what is refiled.
    pub(crate) fn reconsider(&mut self, id: &str) {
        if self.refiled.get(id).is_some_and(|all| !all.is_empty()) {
            self.roster.revisit(id);
        }
        let is_stray = id.contains('@') && self.position(id).is_none();
        for (at, _) in id.match_indices('@').take(MOST_SIGNS) {
            let written = &id[..at];
            let holders = self.refiled.entry(written.to_owned()).or_default();
            if (is_stray || !holders.is_empty()) && !self.roster.namesakes(written).is_empty() {
                self.roster.revisit(written);
            }
        }
    }

    /// Undoes the refiling for the ids whose sessions are about to be named again, and returns them.
    pub(crate) fn unfile_unsettled(&mut self) -> Vec<String> {
        let mut due = Vec::new();
        for written in self.roster.unsettled_ids() {
            let Some(holders) = self.refiled.get_mut(written) else {
                continue;
            };
            for id in holders.drain(..) {
                refile(&mut self.verdicts, &id, &|it| it.session_id.clone());
                refile(&mut self.rows, &id, &|it| it.session_id.clone());
            }
            due.push(written.clone());
        }
        due
    }

    /// A session takes only the longest name in use: beside `t@old/run.json`, `t@run.json` may be
    /// another session, whose whole path that is.
    pub(crate) fn refile_for(&mut self, written: String) {
        let mut holders = Vec::new();
        for &position in self.roster.namesakes(&written) {
            let seat = &self.roster.seats[position];
            let is_stray = |id: &String| {
                (self.verdicts.contains_key(id) || self.rows.contains_key(id))
                    && self.position(id).is_none()
                    && self.roster.namesakes(id).is_empty()
            };
            let names = longer_ids(&seat.id, seat.variant.source(&self.roster.parts));
            if let Some(name) = names.into_iter().rfind(is_stray) {
                // A judge that was run again under the present id has not contradicted itself.
                let present: Vec<_> = filed(&self.verdicts, &seat.id).map(gist).collect();
                refile(&mut self.verdicts, &name, &|it| {
                    let is_repeated = present.contains(&gist(it));
                    if is_repeated { &name } else { &seat.id }.clone()
                });
                refile(&mut self.rows, &name, &|_| seat.id.clone());
                holders.push(seat.id.clone());
            }
        }
        self.refiled.insert(written, holders);
    }
}

fn gist(verdict: &Verdict) -> (String, Option<bool>) {
    (verdict.judge.clone(), verdict.objective_achieved)
}

fn refile<T>(by_id: &mut Filed<T>, from: &str, to: &dyn Fn(&T) -> String) {
    for record in by_id.remove(from).unwrap_or_default() {
        by_id.entry(to(&record.1)).or_default().push(record);
    }
}
