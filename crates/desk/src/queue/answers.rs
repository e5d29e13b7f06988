//! Answer records on the desk. Their rows follow those of the sessions, and are labelled, hidden,
//! disputed and confirmed as those are. The list shows one kind at a time.

use super::{Desk, SessionSummary};
use crate::words::count;
use groundsheet_answers::{FinalVerdict, GradedAnswer, Rule};
use groundsheet_labels::Label;
use groundsheet_study::blind_id;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The final verdicts, in the order of the list: the residue, then what was turned down.
const VERDICT_ORDER: [Label; 5] = [
    Label::JudgeError,
    Label::Wrong,
    Label::Fabricated,
    Label::CorrectGrounded,
    Label::Abstained,
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Session,
    Answer,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Session => "session",
            Self::Answer => "answer",
        }
    }

    pub fn labels(self) -> &'static [Label] {
        match self {
            Self::Session => &Label::FOR_SESSIONS,
            Self::Answer => &Label::FOR_ANSWERS,
        }
    }
}

/// What judges said of an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Grading {
    pub rule: Rule,
    resolvers: Vec<(String, Label)>,
}

impl Grading {
    pub fn of(row: &GradedAnswer) -> Self {
        let resolvers = row.resolvers(None);
        Self {
            rule: row.rule,
            resolvers: Vec::from_iter(resolvers.map(|(judge, it)| (judge.to_owned(), it))),
        }
    }
}

impl Desk {
    /// Replaces all the answers.
    pub fn put_answers(&mut self, rows: Vec<SessionSummary>) {
        self.rows.truncate(self.session_count());
        self.reviews.truncate(self.rows.len());
        self.answer_indexes.clear();
        self.answers = rows.len();
        for (index, row) in rows.into_iter().enumerate() {
            self.answer_indexes.insert(row.id.clone(), index);
            self.answer_indexes
                .insert(blind_id(&row.id).into_owned(), index);
            self.reviews
                .push(self.log().review_answer(&row.id, &row.content_hash));
            self.rows.push(row);
        }
        self.choose_blind_block();
    }

    /// Takes a second grading of one answer.
    pub fn regrade(&mut self, graded: SessionSummary) {
        if let Some(position) = self.answer_position(&graded.id)
            && self.rows[position].content_hash == graded.content_hash
        {
            self.rows[position] = graded;
        }
    }

    pub(super) fn answer_position(&self, id: &str) -> Option<usize> {
        Some(self.session_count() + self.answer_indexes.get(id)?)
    }

    /// The place among the study's answers, which is how the worker knows one.
    pub fn answer_index(&self, position: usize) -> Option<usize> {
        position.checked_sub(self.session_count())
    }

    pub fn positions_of(&self, kind: Kind) -> Range<usize> {
        match kind {
            Kind::Session => 0..self.session_count(),
            Kind::Answer => self.session_count()..self.rows.len(),
        }
    }

    pub fn kind_at(&self, position: usize) -> Kind {
        self.answer_index(position)
            .map_or(Kind::Session, |_| Kind::Answer)
    }

    /// Such as `2 sessions and 1 answer`.
    pub fn count_of(&self, positions: &[usize]) -> String {
        let counts = [Kind::Session, Kind::Answer]
            .into_iter()
            .filter_map(|kind| {
                let number = positions
                    .iter()
                    .filter(|&&at| self.kind_at(at) == kind)
                    .count();
                (number > 0).then(|| count(number, kind.noun()))
            });
        Vec::from_iter(counts).join(" and ")
    }

    /// The kind that order, filters and progress are about.
    pub fn listed(&self) -> Kind {
        self.listed
    }

    pub fn list(&mut self, kind: Kind) {
        self.listed = kind;
    }

    /// The indexes of the answers that are still blind.
    pub fn hidden_answers(&self) -> Vec<usize> {
        let answers = self.positions_of(Kind::Answer).enumerate();
        let hidden = answers.filter(|&(_, position)| self.is_hidden(position));
        hidden.map(|(index, _)| index).collect()
    }

    /// `None` for a session, and for an answer that is hidden.
    pub fn final_verdict(&self, position: usize) -> Option<FinalVerdict> {
        let grading = self.rows.get(position)?.grading.as_ref()?;
        let others = grading.resolvers.iter();
        let others = others.map(|(judge, verdict)| (judge.as_str(), *verdict));
        (!self.is_hidden(position))
            .then(|| FinalVerdict::of(grading.rule.verdict(), &self.reviews[position], others))
    }

    pub(super) fn verdict_rank(&self, position: usize) -> Option<usize> {
        let verdict = self.final_verdict(position)?.verdict;
        VERDICT_ORDER.iter().position(|&listed| listed == verdict)
    }

    /// How many of the answers in sight have each final verdict, the residue first.
    pub fn verdict_counts(&self) -> [(Label, usize); 5] {
        let mut counts = VERDICT_ORDER.map(|verdict| (verdict, 0));
        for position in self.positions_of(Kind::Answer) {
            if let Some(rank) = self.verdict_rank(position) {
                counts[rank].1 += 1;
            }
        }
        counts
    }
}
