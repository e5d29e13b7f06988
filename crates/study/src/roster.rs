//! The study's sessions: who is at which position, under which id.

use crate::backlog::Backlog;
use crate::names::{family, qualify};
use crate::trials::Trials;
use crate::variant::{Variant, variants};
use crate::{Identity, Part, Trail};
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap};
use std::mem;

#[derive(Debug, Default)]
pub(crate) struct Roster {
    pub parts: Vec<Part>,
    pub seats: Vec<Seat>,
    pub trials: Trials,
    /// By the id that the parts came with.
    groups: HashMap<String, Group>,
    /// By the id that the study uses.
    positions: HashMap<String, usize>,
    /// The ids in use that differ from their [`family`], by the family.
    kin: HashMap<String, BTreeSet<String>>,
    pub backlog: Backlog,
}

#[derive(Debug, Default)]
pub(crate) struct Seat {
    pub id: String,
    pub variant: Variant,
    /// Worked out only where a record needs it.
    pub hash: Option<String>,
    /// The numbers of the verdicts and rows that joined it.
    pub records: Vec<usize>,
    /// As [`Trail::labels`].
    pub labels: Box<[u64]>,
}

impl Seat {
    pub fn content_hash(&self) -> &str {
        self.hash.as_deref().unwrap_or_default()
    }

    pub fn identity<'a>(&'a self, trail: &'a Trail) -> Identity<'a> {
        Identity {
            id: &self.id,
            content_hash: self.content_hash(),
            trail,
        }
    }
}

#[derive(Debug, Default)]
struct Group {
    members: Vec<usize>,
    positions: Vec<usize>,
}

impl Roster {
    pub fn add(&mut self, part: Part) {
        let group = self.groups.entry(part.id.clone()).or_default();
        group.members.push(self.parts.len());
        self.mention(&part.id);
        for id in self.trials.add(&part) {
            self.revisit(&id);
        }
        self.parts.push(part);
    }

    /// Notes an id that a part or a record gives.
    pub fn mention(&mut self, id: &str) {
        if family(id) != id {
            let kin = self.kin.entry(family(id).to_owned()).or_default();
            kin.insert(id.to_owned());
        }
        self.revisit(id);
    }

    /// Has the next `settle` touch all the sessions that may go by this id.
    pub fn revisit(&mut self, id: &str) {
        let family = family(id);
        if self.groups.contains_key(family) || self.kin.contains_key(family) {
            self.backlog.add(family);
        }
    }

    /// Every id of a family that a part or a record gives.
    pub fn names<'a>(&'a self, family: &'a str) -> impl Iterator<Item = &'a str> {
        let kin = self.kin.get(family).into_iter().flatten();
        [family].into_iter().chain(kin.map(String::as_str))
    }

    pub fn positions(&self, family: &str) -> Vec<usize> {
        let namesakes = self.names(family).flat_map(|name| self.namesakes(name));
        namesakes.copied().collect()
    }

    /// Whether the family is one session, which all call by its plain id.
    pub fn is_alone(&self, family: &str) -> bool {
        self.namesakes(family).len() == 1 && !self.kin.contains_key(family)
    }

    pub fn trail(&self, position: usize) -> Trail {
        let seat = &self.seats[position];
        let files = seat
            .variant
            .copies
            .iter()
            .map(|&copy| &self.parts[copy].origin.file);
        Trail {
            written_id: self.head(position).id.clone(),
            files: files.sorted().dedup().cloned().collect(),
            labels: seat.labels.to_vec(),
        }
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.positions.get(id).copied()
    }

    /// The positions of all the sessions that came with this id.
    pub fn namesakes(&self, id: &str) -> &[usize] {
        self.groups.get(id).map_or(&[], |group| &group.positions)
    }

    pub fn head(&self, position: usize) -> &Part {
        &self.parts[self.seats[position].variant.chain[0]]
    }

    /// Seats the parts of these families anew, and notes the positions that it touched.
    pub fn settle(&mut self, families: &[String], touched: &mut BTreeSet<usize>) {
        let ids = families.iter().flat_map(|family| self.names(family));
        let ids = Vec::from_iter(
            ids.filter(|&id| self.groups.contains_key(id))
                .map(str::to_owned),
        );
        let (mut newcomers, mut vacant) = (Vec::new(), Vec::new());
        for id in &ids {
            let group = self.groups.entry(id.clone()).or_default();
            let mut members = group.members.clone();
            members.retain(|&member| !self.trials.leaves_out(&self.parts[member]));
            let mut variants = variants(&members, &self.parts).into_iter();
            for position in mem::take(&mut group.positions) {
                let seat = &mut self.seats[position];
                self.positions.remove(&seat.id);
                if let Some(variant) = variants.next() {
                    seat.hash.take_if(|_| seat.variant.chain != variant.chain);
                    seat.variant = variant;
                    group.positions.push(position);
                } else {
                    vacant.push(position);
                }
            }
            newcomers.extend(variants);
        }
        vacant.sort();
        for position in vacant.into_iter().rev() {
            self.close_gap(position, touched);
        }
        newcomers.sort_by_key(|variant| variant.chain[0]);
        for variant in newcomers {
            self.seat(variant);
        }
        for id in &ids {
            self.name(id, touched);
        }
    }

    fn seat(&mut self, variant: Variant) {
        let id = self.parts[variant.chain[0]].id.clone();
        let group = self.groups.entry(id.clone()).or_default();
        group.positions.push(self.seats.len());
        self.seats.push(Seat {
            id,
            variant,
            ..Seat::default()
        });
    }

    /// Moves the last session to the place of a stray continuation that has found its start.
    fn close_gap(&mut self, position: usize, touched: &mut BTreeSet<usize>) {
        self.seats.swap_remove(position);
        let last = self.seats.len();
        touched.remove(&last);
        if position == last {
            return;
        }
        touched.insert(position);
        let group = self.groups.entry(self.head(position).id.clone());
        let by_id = self.positions.get_mut(&self.seats[position].id);
        let known = group.or_default().positions.iter_mut().chain(by_id);
        known
            .filter(|known| **known == last)
            .for_each(|known| *known = position);
    }

    fn name(&mut self, id: &str, touched: &mut BTreeSet<usize>) {
        let positions = &self.groups[id].positions;
        let names = if positions.len() == 1 {
            vec![id.to_owned()]
        } else {
            let source = |&position: &usize| self.seats[position].variant.source(&self.parts);
            let files: Vec<&str> = positions.iter().map(source).collect();
            // An id as it was written outranks a qualified name that happens to equal it.
            qualify(id, &files, |name| {
                self.groups.contains_key(name) || self.positions.contains_key(name)
            })
        };
        for (&position, name) in positions.iter().zip(names) {
            self.positions.insert(name.clone(), position);
            self.seats[position].id = name;
            touched.insert(position);
        }
    }
}
