//! The things that the list can be filtered by.

use super::{Desk, Query};
use crate::words;
use groundsheet_formats::Stratum;
use groundsheet_labels::Label;
use groundsheet_verifier::{FindingKind, Gate, Policy, Reason};
use std::collections::{BTreeMap, BTreeSet};
use strum::VariantArray;

const META_PREFIX: &str = "meta:";
const COLUMN_PREFIX: &str = "column:";
/// The value of the label facet for sessions that changed after they were labelled.
pub const CHANGED: &str = "changed";
const UNLABELLED: &str = "unlabelled";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Facet {
    Benchmark,
    Gate,
    /// An answer's final verdict.
    Verdict,
    /// The rule by which the code judge graded an answer.
    Rule,
    /// Also narrows `Gate` and `Reason` to that judge's verdict.
    Judge,
    Disagreement,
    Reason,
    Finding,
    Label,
    Tag,
    Skill,
    Outcome,
    Stratum,
    Column(String),
    /// A key of the sessions' `meta`.
    Meta(String),
}

impl Facet {
    const BUILT_IN: [Self; 13] = [
        Self::Benchmark,
        Self::Gate,
        Self::Verdict,
        Self::Rule,
        Self::Judge,
        Self::Disagreement,
        Self::Reason,
        Self::Finding,
        Self::Label,
        Self::Tag,
        Self::Skill,
        Self::Outcome,
        Self::Stratum,
    ];

    pub fn title(&self) -> &str {
        match self {
            Self::Benchmark => "Benchmark",
            Self::Gate => "Gate",
            Self::Verdict => "Verdict",
            Self::Rule => "Rule",
            Self::Judge => "Judge",
            Self::Disagreement => "Disagreement",
            Self::Reason => "Reason",
            Self::Finding => "Finding",
            Self::Label => "Label",
            Self::Tag => "Tag",
            Self::Skill => "Skill",
            Self::Outcome => "Outcome",
            Self::Stratum => "Stratum",
            Self::Column(name) | Self::Meta(name) => name,
        }
    }

    /// The facet's name in an address.
    pub fn key(&self) -> String {
        match self {
            Self::Column(header) => format!("{COLUMN_PREFIX}{header}"),
            Self::Meta(key) => format!("{META_PREFIX}{key}"),
            built_in => built_in.title().to_lowercase(),
        }
    }

    pub fn from_key(key: &str) -> Option<Self> {
        if let Some(key) = key.strip_prefix(META_PREFIX) {
            return Some(Self::Meta(key.to_owned()));
        }
        match key.strip_prefix(COLUMN_PREFIX) {
            Some(header) => Some(Self::Column(header.to_owned())),
            None => Self::BUILT_IN.into_iter().find(|facet| facet.key() == key),
        }
    }

    /// One of the facet's values, in plain words.
    pub fn words<'a>(&self, value: &'a str) -> &'a str {
        let known = match self {
            Self::Gate => Gate::VARIANTS
                .iter()
                .copied()
                .find(|gate| gate.name() == value)
                .map(words::gate),
            Self::Reason => Reason::VARIANTS
                .iter()
                .copied()
                .find(|reason| reason.name() == value)
                .map(words::reason),
            Self::Finding => value.parse().ok().map(FindingKind::title),
            Self::Verdict | Self::Label => (Label::FOR_ANSWERS.into_iter())
                .find(|label| label.name() == value)
                .map(words::label),
            Self::Tag => Some(words::tag(value)),
            _ => None,
        };
        known.unwrap_or(value)
    }

    /// Whether a blind session may answer to this facet.
    pub(super) fn tells_nothing(&self) -> bool {
        matches!(self, Self::Benchmark | Self::Label | Self::Skill)
    }
}

impl Desk {
    /// Calls `found` with each value that the row has for the facet: none, if that would leak.
    pub(super) fn facet_values<'a>(
        &'a self,
        position: usize,
        facet: &Facet,
        judge: Option<&str>,
        policy: Policy,
        found: &mut dyn FnMut(&'a str),
    ) {
        if !facet.tells_nothing() && self.is_hidden(position) {
            return;
        }
        let (row, review) = (&self.rows[position], &self.reviews[position]);
        let marks = row.marks(policy).iter();
        let chosen = marks
            .clone()
            .filter(|mark| judge.is_none_or(|judge| judge == mark.judge));
        match facet {
            Facet::Benchmark => {
                if let Some(inside) = self.in_benchmark(position) {
                    found(if inside { "yes" } else { "no" });
                }
            }
            Facet::Gate => chosen.for_each(|mark| found(mark.gate.name())),
            Facet::Verdict => {
                (self.final_verdict(position).into_iter()).for_each(|it| found(it.verdict.name()))
            }
            Facet::Rule => row.grading.iter().for_each(|it| found(it.rule.name())),
            Facet::Judge => marks.for_each(|mark| found(&mark.judge)),
            Facet::Disagreement => {
                let kinds = [
                    ("judges", row.judges_disagree(policy)),
                    ("raters", review.is_disputed()),
                ];
                kinds
                    .into_iter()
                    .filter(|&(_, holds)| holds)
                    .for_each(|(kind, _)| found(kind));
            }
            Facet::Reason => chosen
                .flat_map(|mark| &mark.reasons)
                .for_each(|reason| found(reason.name())),
            Facet::Label => {
                found(
                    self.own_rating(position)
                        .map_or(UNLABELLED, |rating| rating.label.name()),
                );
                if self.has_changed(position) {
                    found(CHANGED);
                }
            }
            Facet::Tag => review
                .annotations
                .values()
                .flat_map(|own| &own.tags)
                .for_each(|tag| found(tag)),
            Facet::Finding => row.findings.iter().for_each(|it| found(it.kind.name())),
            Facet::Meta(key) => row.meta(key).into_iter().for_each(found),
            Facet::Skill => row.skill.as_deref().into_iter().for_each(found),
            Facet::Outcome => row.outcome.as_deref().into_iter().for_each(found),
            Facet::Stratum => row.stratum.into_iter().for_each(|stratum| {
                found(match stratum {
                    Stratum::Representative => "representative",
                    Stratum::Adversarial => "adversarial",
                });
            }),
            Facet::Column(header) => row
                .column(header)
                .filter(|cell| !cell.is_empty())
                .into_iter()
                .for_each(found),
        }
    }

    /// The headers of the benchmark's other columns, as the sessions in sight have them.
    pub fn column_headers(&self) -> BTreeSet<&str> {
        let visible = self
            .in_round()
            .filter(|&position| !self.is_hidden(position));
        let columns = visible.flat_map(|position| &self.rows[position].columns);
        columns.map(|(header, _)| header.as_str()).collect()
    }

    /// Each facet that has values, and for each value how many sessions choosing it would list.
    /// The arguments are those of [`narrow`](Self::narrow).
    pub fn facet_choices(
        &self,
        order: &[usize],
        query: &Query,
        policy: Policy,
        found: &BTreeSet<usize>,
    ) -> Vec<(Facet, Vec<(String, usize)>)> {
        let listed_with = |facet: &Facet, value: Option<&str>| {
            let mut query = query.clone();
            query.filters.remove(facet);
            query
                .filters
                .extend(value.map(|value| (facet.clone(), value.to_owned())));
            self.narrow(order, &query, policy, found).positions
        };
        let listed = self.narrow(order, query, policy, found).positions;
        let columns = self
            .column_headers()
            .into_iter()
            .map(|header| Facet::Column(header.to_owned()));
        let keys = self
            .meta_keys()
            .into_iter()
            .map(|(key, _)| Facet::Meta(key.to_owned()));
        let choices = Facet::BUILT_IN
            .into_iter()
            .chain(columns)
            .chain(keys)
            .map(|facet| {
                let chosen = query.filters.get(&facet);
                let among = if chosen.is_some() {
                    &listed_with(&facet, None)
                } else {
                    &listed
                };
                let mut counts = self.count_values(&facet, among, query.judge(), policy);
                counts.extend(chosen.map(|value| (value.as_str(), listed.len())));
                let counts = counts.into_iter().map(|(value, count)| match facet {
                    // A judge changes what other filters match.
                    Facet::Judge => (value.to_owned(), listed_with(&facet, Some(value)).len()),
                    _ => (value.to_owned(), count),
                });
                let counts = counts.collect::<Vec<_>>();
                (facet, counts)
            });
        choices.filter(|(_, values)| !values.is_empty()).collect()
    }

    /// Every value in the round, so that the choices stay put, with how many of `among` have it.
    fn count_values(
        &self,
        facet: &Facet,
        among: &[usize],
        judge: Option<&str>,
        policy: Policy,
    ) -> BTreeMap<&str, usize> {
        let mut is_among = vec![false; self.rows.len()];
        among.iter().for_each(|&position| is_among[position] = true);
        // For each value: its count, and the last session counted.
        let mut counts = BTreeMap::<&str, (usize, Option<usize>)>::new();
        for position in self.in_round() {
            self.facet_values(position, facet, judge, policy, &mut |value| {
                let (count, last) = counts.entry(value).or_default();
                *count +=
                    usize::from(is_among[position] && last.replace(position) != Some(position));
            });
        }
        counts
            .into_iter()
            .map(|(value, (count, _))| (value, count))
            .collect()
    }
}
