//! A graded record without its long texts, beside what other judges and people said of it.

use crate::{Judgement, Rule, envelope};
use groundsheet_formats::{AnswerRecord, Grade, WRONG_OR_FABRICATED};
use groundsheet_labels::{Decision, Label, Log, Review};
use groundsheet_verifier::clip;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The judge whose verdicts are the raters' labels.
pub const HUMAN: &str = "human";
const LONGEST_EXCERPT: usize = 240;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opinion {
    pub verdict: Label,
    pub rationale: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GradedAnswer {
    pub id: String,
    pub content_hash: String,
    /// Its beginning.
    pub question: String,
    /// Its beginning.
    pub answer: String,
    pub rule: Rule,
    pub rationale: String,
    pub model: Option<String>,
    /// By judge.
    pub others: BTreeMap<String, Opinion>,
}

impl GradedAnswer {
    pub fn new(record: &AnswerRecord, judgement: &Judgement) -> Self {
        Self {
            id: record.id.clone(),
            content_hash: record.content_hash(),
            question: clip(&record.question, LONGEST_EXCERPT),
            answer: clip(&envelope::unwrap(&record.answer), LONGEST_EXCERPT),
            rule: judgement.rule,
            rationale: judgement.rationale.clone(),
            model: judgement.model.clone(),
            others: BTreeMap::new(),
        }
    }

    pub fn verdict(&self) -> Label {
        self.rule.verdict()
    }

    /// Replaces the verdict with that of a second grading of the same record.
    pub fn take_verdict(&mut self, judgement: &Judgement) {
        self.rule = judgement.rule;
        self.rationale.clone_from(&judgement.rationale);
        self.model.clone_from(&judgement.model);
    }

    pub fn review(&self, log: &Log) -> Review {
        log.review_answer(&self.id, &self.content_hash)
    }

    /// Whether the rules left it to someone else.
    pub fn is_undecided(&self) -> bool {
        self.verdict() == Label::JudgeError
    }

    /// What a judge, or [`HUMAN`], said of this record.
    pub fn opinion_of(&self, judge: &str, log: &Log) -> Option<Opinion> {
        let human = || self.human_opinion(log).filter(|_| judge == HUMAN);
        human().or_else(|| Some(self.refine(self.others.get(judge)?)))
    }

    /// "Wrong or fabricated" agrees with the code judge on either.
    fn refine(&self, opinion: &Opinion) -> Opinion {
        let mut opinion = opinion.clone();
        if opinion.rationale == WRONG_OR_FABRICATED && self.verdict() == Label::Fabricated {
            opinion.verdict = Label::Fabricated;
        }
        opinion
    }

    fn human_opinion(&self, log: &Log) -> Option<Opinion> {
        let review = self.review(log);
        let Decision::Labelled(verdict) = review.decision() else {
            return None;
        };
        let notes = review.annotations.values().map(|own| own.note.as_str());
        let notes: Vec<_> = notes.filter(|note| !note.is_empty()).collect();
        Label::FOR_ANSWERS.contains(&verdict).then(|| Opinion {
            verdict,
            rationale: notes.join(" "),
        })
    }
}

/// Gives each row the grades that name it.
pub fn attach_grades(rows: &mut [GradedAnswer], grades: &[Grade]) {
    let mut by_id: HashMap<_, _> = rows
        .iter_mut()
        .map(|row| (row.id.as_str(), &mut row.others))
        .collect();
    for grade in grades {
        if let Some(others) = by_id.get_mut(grade.id.as_str()) {
            let opinion = Opinion {
                verdict: grade.verdict,
                rationale: grade.rationale.clone(),
            };
            others.insert(grade.judge.clone(), opinion);
        }
    }
}

/// Everyone whom the code judge can be compared with: [`HUMAN`] first, then judges by name.
pub fn references(rows: &[&GradedAnswer], log: &Log) -> Vec<String> {
    let has_labels = rows.iter().any(|row| row.opinion_of(HUMAN, log).is_some());
    let judges = rows
        .iter()
        .flat_map(|row| row.others.keys().map(String::as_str));
    let judges: BTreeSet<_> = judges.filter(|judge| *judge != HUMAN).collect();
    let all = has_labels.then_some(HUMAN).into_iter().chain(judges);
    all.map(str::to_owned).collect()
}
