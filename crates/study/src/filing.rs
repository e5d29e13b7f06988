//! The verdicts, benchmark rows and labels that were read, and the session that each joined.

use crate::Identity;
use crate::identity::{Directory, Mention, Miss};
use crate::roster::Roster;
use groundsheet_formats::{BenchmarkRow, Origin};
use groundsheet_labels::same_content;
use groundsheet_verifier::Verdict;
use std::collections::{HashMap, HashSet};

#[derive(Debug)]
pub(crate) enum About {
    Verdict(Box<Verdict>),
    Row(Box<BenchmarkRow>),
    /// The event itself is the log's.
    Label {
        digest: u64,
        content_hash: Option<Box<str>>,
    },
}

#[derive(Debug)]
pub(crate) struct Filed {
    pub origin: Origin,
    pub about: About,
    pub miss: Option<Miss>,
}

impl Filed {
    pub fn verdict(&self) -> Option<&Verdict> {
        match &self.about {
            About::Verdict(verdict) => Some(verdict),
            _ => None,
        }
    }

    pub fn row(&self) -> Option<&BenchmarkRow> {
        match &self.about {
            About::Row(row) => Some(row),
            _ => None,
        }
    }

    pub fn label(&self) -> Option<u64> {
        match self.about {
            About::Label { digest, .. } => Some(digest),
            _ => None,
        }
    }

    pub fn content_hash(&self) -> Option<&str> {
        match &self.about {
            About::Label { content_hash, .. } => content_hash.as_deref(),
            _ => self.verdict()?.content_hash.as_deref(),
        }
    }
}

/// Records are numbered from 0 as they are added.
#[derive(Debug, Default)]
pub(crate) struct Filing {
    pub records: Vec<Filed>,
    /// Verdicts and rows, by the id that they give.
    by_name: HashMap<Box<str>, Vec<usize>>,
    labels_by_name: HashMap<Box<str>, Vec<usize>>,
}

impl Filing {
    pub fn add(&mut self, name: &str, origin: Origin, about: About) {
        let index = match about {
            About::Label { .. } => &mut self.labels_by_name,
            _ => &mut self.by_name,
        };
        index
            .entry(name.into())
            .or_default()
            .push(self.records.len());
        let miss = Some(Miss::NoSession);
        self.records.push(Filed {
            origin,
            about,
            miss,
        });
    }

    /// The verdicts and rows that give this id.
    pub fn numbers(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn labels(&self, name: &str) -> &[usize] {
        self.labels_by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn get<'a>(&'a self, numbers: &'a [usize]) -> impl Iterator<Item = &'a Filed> + Clone {
        numbers.iter().map(|&number| &self.records[number])
    }

    /// Whether joining this family's records takes its sessions' content hashes. A label needs none
    /// to join the only session of its id: whether it still holds is for its review to say.
    pub fn needs_hashes(&self, roster: &Roster, family: &str) -> bool {
        roster.names(family).any(|name| {
            self.get(self.numbers(name))
                .any(|it| it.content_hash().is_some())
                || !(self.labels(name).is_empty() || roster.is_alone(family))
        })
    }

    /// Gives each record that names this family to its session, and says how much work that was.
    pub fn join(&mut self, roster: &mut Roster, family: &str) -> usize {
        let positions = roster.positions(family);
        let is_alone = roster.is_alone(family);
        let rivals = if is_alone { &[][..] } else { &positions };
        let trails = Vec::from_iter(rivals.iter().map(|&position| roster.trail(position)));
        let identity = |(&position, trail): (&usize, _)| roster.seats[position].identity(trail);
        let sessions: Vec<Identity> = rivals.iter().zip(&trails).map(identity).collect();
        let directory =
            (!is_alone).then(|| Directory::new(&sessions, &roster.names(family).collect()));
        let find = |mention| directory.as_ref().map_or(Ok(0), |it| it.find(mention));

        let mut records = vec![Vec::new(); positions.len()];
        let mut labels = vec![Vec::new(); positions.len()];
        let (mut by_folder, mut torn) = (HashSet::new(), HashSet::new());
        let mut misses = Vec::new();
        for name in roster.names(family) {
            for &number in self.numbers(name).iter().chain(self.labels(name)) {
                let record = &self.records[number];
                let (content_hash, file) = (record.content_hash(), Some(&*record.origin.file));
                let mention = Mention {
                    name,
                    content_hash,
                    file,
                };
                let found = find(mention).and_then(|index| {
                    let present = roster.seats[positions[index]].content_hash();
                    let seen = content_hash.filter(|_| record.verdict().is_some());
                    let holds = seen.is_none_or(|seen| same_content(seen, present));
                    holds.then_some(index).ok_or(Miss::OtherContent)
                });
                match (found, record.label()) {
                    (Ok(index), None) => records[index].push(number),
                    (Ok(index), Some(label)) => {
                        labels[index].push(label);
                        let without_folder = find(Mention {
                            file: None,
                            ..mention
                        });
                        by_folder.extend((without_folder != found).then_some(label));
                    }
                    // The same row in a second file may be about another of the namesakes.
                    (Err(_), label) => torn.extend(label),
                }
                misses.push((number, found.err()));
            }
        }
        let size = positions.len() + misses.len();
        for (number, miss) in misses {
            self.records[number].miss = miss;
        }
        for ((position, records), mut labels) in positions.into_iter().zip(records).zip(labels) {
            labels.retain(|label| by_folder.contains(label) && !torn.contains(label));
            labels.sort();
            labels.dedup();
            let seat = &mut roster.seats[position];
            (seat.records, seat.labels) = (records, labels.into());
        }
        size
    }
}
