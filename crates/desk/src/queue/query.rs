//! Ordering and narrowing the list.

use super::blind::Shuffle;
use super::{Desk, Facet, Kind, Risk, Round};
use crate::sheet::find_ignoring_case;
use groundsheet_study::{blind_id, concern};
use groundsheet_verifier::Policy;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    pub filters: BTreeMap<Facet, String>,
    pub search: String,
    pub sort: Sort,
}

impl Query {
    pub(super) fn judge(&self) -> Option<&str> {
        self.filters.get(&Facet::Judge).map(String::as_str)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    #[default]
    Risk,
    Id,
    Input,
    Length,
    By(Facet),
}

impl Sort {
    pub fn name(&self) -> String {
        match self {
            Self::Risk => "risk".to_owned(),
            Self::Id => "id".to_owned(),
            Self::Input => "input".to_owned(),
            Self::Length => "length".to_owned(),
            Self::By(facet) => facet.key(),
        }
    }

    pub fn from_name(name: &str) -> Self {
        match name {
            "id" => Self::Id,
            "input" => Self::Input,
            "length" => Self::Length,
            _ => Facet::from_key(name).map_or(Self::Risk, Self::By),
        }
    }

    pub fn words(&self) -> String {
        match self {
            Self::Risk => "Riskiest first".to_owned(),
            Self::Id => "By id".to_owned(),
            Self::Input => "As loaded".to_owned(),
            Self::Length => "Longest first".to_owned(),
            Self::By(Facet::Column(header) | Facet::Meta(header)) => format!("By {header}"),
            Self::By(facet) => format!("By {}", facet.key()),
        }
    }
}

/// The list, as positions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Queue {
    pub positions: Vec<usize>,
    /// Blind sessions that are left out because a filter may not look at them.
    pub withheld: usize,
}

impl Queue {
    pub fn index_of(&self, position: usize) -> Option<usize> {
        self.positions.iter().position(|&listed| listed == position)
    }

    /// The row `offset` places from `from`, or the first row if `from` is not listed.
    pub fn neighbour(&self, from: Option<usize>, offset: isize) -> Option<usize> {
        let index = match from.and_then(|position| self.index_of(position)) {
            Some(index) => index.checked_add_signed(offset)?,
            None => 0,
        };
        self.positions.get(index).copied()
    }

    /// The next row after `from` that this rater has not labelled, going round the end.
    pub fn next_unlabelled(&self, desk: &Desk, from: Option<usize>) -> Option<usize> {
        let index = from.and_then(|position| self.index_of(position));
        let (before, after) = self.positions.split_at(index.map_or(0, |index| index + 1));
        let mut round = after.iter().chain(before).copied();
        round.find(|&position| desk.own_rating(position).is_none())
    }
}

impl Desk {
    pub fn sort_choices(&self) -> Vec<Sort> {
        if self.listed() == Kind::Answer {
            return vec![Sort::Risk, Sort::Id, Sort::Input];
        }
        let columns = self
            .column_headers()
            .into_iter()
            .map(|header| Facet::Column(header.to_owned()));
        let facets = [Facet::Skill, Facet::Outcome].into_iter().chain(columns);
        [Sort::Risk, Sort::Id, Sort::Input, Sort::Length]
            .into_iter()
            .chain(facets.map(Sort::By))
            .collect()
    }

    /// Every session of the round. Only an order by id, which tells nothing, splits the blind block.
    pub fn order(&self, sort: &Sort, policy: Policy) -> Vec<usize> {
        let all = self.in_round();
        let (mut blind, mut sighted): (Vec<usize>, Vec<usize>) =
            all.partition(|&position| *sort != Sort::Id && self.in_blind_block(position));
        let shuffle = match self.round() {
            Round::First => Shuffle::OrderBlind,
            Round::Relabel { .. } => Shuffle::OrderRelabel,
        };
        let rows = &self.rows;
        let cell = |facet, position| {
            let mut first = None;
            self.facet_values(position, facet, None, policy, &mut |value| {
                first = first.or(Some(value))
            });
            first.unwrap_or_default()
        };
        // Namesakes in the order of their paths would stand in the order of their outcomes.
        let by_id = rows.iter().filter(|_| *sort == Sort::Id);
        let blind_ids = Vec::from_iter(by_id.map(|row| blind_id(&row.id)));
        let urgency = |position: usize| {
            let (group, risk) = (rows[position].risk(policy), self.learnt_risk(position));
            // Among judged sessions, the holds have already weighed what the findings say.
            let findings = if group == Risk::Unjudged {
                self.findings(position)
            } else {
                &[]
            };
            (group, concern(findings, risk))
        };
        blind.sort_by_key(|&position| shuffle.rank(&rows[position]));
        if (sort, self.listed()) == (&Sort::Risk, Kind::Answer) {
            sighted.sort_by_cached_key(|&position| self.verdict_rank(position));
            return [sighted, blind].concat();
        }
        sighted.sort_by(|&a, &b| match sort {
            Sort::Risk => urgency(a).cmp(&urgency(b)),
            Sort::Id => compare_naturally(&blind_ids[a], &blind_ids[b]),
            Sort::Input => a.cmp(&b),
            Sort::Length => rows[b].steps.cmp(&rows[a].steps),
            Sort::By(facet) => compare_cells(cell(facet, a), cell(facet, b)),
        });
        if *sort == Sort::Risk {
            return self.benchmark_first(&sighted, &blind);
        }
        sighted.extend(blind);
        sighted
    }

    /// The two sides meet at their blind rows, which so remain one block.
    fn benchmark_first(&self, sighted: &[usize], blind: &[usize]) -> Vec<usize> {
        let mut order = Vec::new();
        for (stretch, outside) in [
            (sighted, false),
            (blind, false),
            (blind, true),
            (sighted, true),
        ] {
            let is_due = |&&at: &&usize| (self.in_benchmark(at) == Some(false)) == outside;
            order.extend(stretch.iter().filter(is_due));
        }
        order
    }

    /// Narrows an order. `found` holds the sessions whose transcripts match the search so far.
    pub fn narrow(
        &self,
        order: &[usize],
        query: &Query,
        policy: Policy,
        found: &BTreeSet<usize>,
    ) -> Queue {
        let search = query.search.trim();
        let may_leak = query.filters.keys().any(|facet| !facet.tells_nothing());
        let has = |position, (facet, wanted): (&Facet, &String)| {
            let mut has = false;
            self.facet_values(position, facet, query.judge(), policy, &mut |value| {
                has |= value == wanted
            });
            has
        };
        let is_found = |position: usize| {
            search.is_empty()
                || found.contains(&position)
                || self
                    .shown_id(position)
                    .is_some_and(|id| find_ignoring_case(&id, search).is_some())
        };
        let mut queue = Queue::default();
        for &position in order.iter().filter(|&&position| position < self.rows.len()) {
            if may_leak && self.is_hidden(position) {
                queue.withheld += 1;
            } else if query.filters.iter().all(|filter| has(position, filter)) && is_found(position)
            {
                queue.positions.push(position);
            }
        }
        queue
    }
}

/// Numbers by value, then all other text.
fn compare_cells(a: &str, b: &str) -> Ordering {
    match (a.parse::<f64>(), b.parse::<f64>()) {
        (Ok(a), Ok(b)) => a.total_cmp(&b),
        (Ok(_), Err(_)) => Ordering::Less,
        (Err(_), Ok(_)) => Ordering::Greater,
        (Err(_), Err(_)) => compare_naturally(a, b),
    }
}

/// Puts `task-2` before `task-10`.
fn compare_naturally(a: &str, b: &str) -> Ordering {
    fn runs(text: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = text
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| match run[0] {
            b'0'..=b'9' => {
                let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
                (b'0', digits.len(), digits)
            }
            other => (other, 0, run),
        })
    }
    runs(a).cmp(runs(b)).then_with(|| a.cmp(b))
}
