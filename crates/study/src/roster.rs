//! The study's sessions: who is at which position, under which id.

use crate::Part;
use crate::qualify::qualify;
use crate::trials::Trials;
use crate::variant::{Variant, variants};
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
    unsettled: BTreeSet<String>,
}

#[derive(Debug)]
pub(crate) struct Seat {
    pub id: String,
    pub variant: Variant,
}

#[derive(Debug, Default)]
struct Group {
    members: Vec<usize>,
    positions: Vec<usize>,
}

impl Roster {
    pub fn add(&mut self, part: Part) {
        // An id as it was written outranks a qualified name that happens to equal it.
        if let Some(position) = self.position(&part.id) {
            self.unsettled.insert(self.head(position).id.clone());
        }
        let group = self.groups.entry(part.id.clone()).or_default();
        group.members.push(self.parts.len());
        self.unsettled.insert(part.id.clone());
        self.unsettled.extend(self.trials.add(&part));
        self.parts.push(part);
    }

    /// Has the next `settle` touch all the sessions that came with this id.
    pub fn revisit(&mut self, id: &str) {
        if self.groups.contains_key(id) {
            self.unsettled.insert(id.to_owned());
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

    pub fn unsettled_ids(&self) -> &BTreeSet<String> {
        &self.unsettled
    }

    /// Seats the parts that arrived since the last call, and notes the positions that it touched.
    pub fn settle(&mut self, touched: &mut BTreeSet<usize>) {
        let ids = mem::take(&mut self.unsettled);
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
        self.seats.push(Seat { id, variant });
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
