//! What the logs alone say: each session's findings and risk, and their counts.

use super::{Desk, Facet, Query};
use groundsheet_verifier::{Finding, FindingKind, Policy};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use strum::VariantArray;

/// The contract's own keys come first.
const USUAL_KEYS: [&str; 3] = ["model", "agent", "run"];
const MOST_FILTERS: usize = 12;
const MOST_BREAKDOWNS: usize = 2;
const MOST_VALUES: usize = 50;

/// Counts of the sessions in sight. Each facet's are narrowed by the filters on the others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overview {
    pub sessions: usize,
    pub flagged: usize,
    pub breakdowns: Vec<(Facet, Vec<Slice>)>,
}

/// The sessions that have one value of a facet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Slice {
    pub value: String,
    /// How many have a finding, or this very finding.
    pub flagged: usize,
    pub sessions: usize,
}

impl Desk {
    /// Beside the rows, or empty if the study has no risk.
    pub fn put_risks(&mut self, risks: Vec<f32>) {
        self.risks = risks;
    }

    /// `None` also while the session is hidden.
    pub fn learnt_risk(&self, position: usize) -> Option<f32> {
        self.risks
            .get(position)
            .copied()
            .filter(|_| !self.is_hidden(position))
    }

    /// None while the session is hidden.
    pub fn findings(&self, position: usize) -> &[Finding] {
        if self.is_hidden(position) {
            &[]
        } else {
            &self.rows[position].findings
        }
    }

    /// Whether the study is logs with no verdict, and has something to count.
    pub fn opens_on_overview(&self) -> bool {
        self.rows.len() > 1
            && self
                .rows
                .iter()
                .all(|row| row.marks(Policy::Strict).is_empty())
            && (0..self.rows.len()).any(|position| !self.findings(position).is_empty())
    }

    /// The `meta` keys that tell the sessions in sight apart, each with its number of values.
    pub(super) fn meta_keys(&self) -> Vec<(&str, usize)> {
        let mut values = BTreeMap::<&str, BTreeSet<&str>>::new();
        let mut counts = BTreeMap::<&str, usize>::new();
        let mut in_sight = 0;
        for position in self
            .in_round()
            .filter(|&position| !self.is_hidden(position))
        {
            in_sight += 1;
            for (key, value) in &self.rows[position].meta {
                *counts.entry(key).or_default() += 1;
                let values = values.entry(key).or_default();
                if values.len() <= MOST_VALUES {
                    values.insert(value);
                }
            }
        }
        let keys = values.into_iter().map(|(key, values)| (key, values.len()));
        let mut keys =
            Vec::from_iter(keys.filter(|&(key, values)| values > 1 || counts[key] < in_sight));
        keys.sort_by_key(|&(key, values)| {
            (
                !USUAL_KEYS.contains(&key),
                values == 1,
                key != "task" && values > MOST_VALUES,
            )
        });
        keys.truncate(MOST_FILTERS);
        keys
    }

    /// The arguments are those of [`narrow`](Self::narrow).
    pub fn overview(
        &self,
        order: &[usize],
        query: &Query,
        policy: Policy,
        found: &BTreeSet<usize>,
    ) -> Overview {
        let among = |facet: &Facet| {
            let mut query = query.clone();
            query.filters.remove(facet);
            let mut positions = self.narrow(order, &query, policy, found).positions;
            positions.retain(|&position| !self.is_hidden(position));
            positions
        };
        let is_flagged = |position: usize| !self.findings(position).is_empty();
        let listed = among(&Facet::Finding);
        let of_kind = |&kind: &FindingKind| {
            let has = |position: usize| {
                self.findings(position)
                    .iter()
                    .any(|finding| finding.kind == kind)
            };
            // A kind that the filters leave at 0 keeps its place.
            order.iter().any(|&position| has(position)).then(|| Slice {
                value: kind.name().to_owned(),
                flagged: listed.iter().filter(|&&position| has(position)).count(),
                sessions: listed.len(),
            })
        };
        let by_key = |(key, _): (&str, usize)| {
            let facet = Facet::Meta(key.to_owned());
            let mut unfiltered = query.clone();
            unfiltered
                .filters
                .retain(|other, _| *other != Facet::Finding && *other != facet);
            let wanted = query.filters.get(&Facet::Finding);
            let mut slices = BTreeMap::<&str, Slice>::new();
            for position in self.narrow(order, &unfiltered, policy, found).positions {
                if let Some(value) = self.rows[position]
                    .meta(key)
                    .filter(|_| !self.is_hidden(position))
                {
                    let slice = slices.entry(value).or_insert_with(|| Slice {
                        value: value.to_owned(),
                        ..Slice::default()
                    });
                    let mut findings = self.findings(position).iter();
                    slice.sessions += 1;
                    slice.flagged += usize::from(
                        findings.any(|it| wanted.is_none_or(|kind| kind == it.kind.name())),
                    );
                }
            }
            let mut slices = Vec::from_iter(slices.into_values());
            slices.sort_by_key(|slice| Reverse(1000 * slice.flagged / slice.sessions));
            (facet, slices)
        };
        let groups = self.meta_keys().into_iter();
        let groups = groups
            .filter(|&(_, values)| (2..=MOST_VALUES.min(self.rows.len() - 1)).contains(&values));
        let kinds = (
            Facet::Finding,
            FindingKind::VARIANTS.iter().filter_map(of_kind).collect(),
        );
        Overview {
            sessions: listed.len(),
            flagged: listed
                .iter()
                .filter(|&&position| is_flagged(position))
                .count(),
            breakdowns: [kinds]
                .into_iter()
                .chain(groups.take(MOST_BREAKDOWNS).map(by_key))
                .collect(),
        }
    }
}
