//! Answer records and other judges' grades of them, joined by the same rules as sessions.

use crate::names::qualify;
use groundsheet_formats::{AnswerRecord, Grade, Origin};
use groundsheet_labels::Label;
use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::mem;

const TWO_GRADES: &str = "this judge gave the answer two different verdicts";

#[derive(Debug, Default)]
pub(crate) struct Answers {
    pub records: Vec<AnswerRecord>,
    pub record_origins: Vec<Origin>,
    pub grades: Vec<Grade>,
    pub grade_origins: Vec<Origin>,
    /// Indexes of records, by the id that they came with.
    pub namesakes: HashMap<String, Vec<usize>>,
    /// Pairs of id and content hash.
    seen: HashMap<(String, String), usize>,
    /// Pairs of id and judge.
    graded: HashMap<(String, String), usize>,
    pub unsettled: BTreeSet<String>,
}

impl Answers {
    pub fn add_record(&mut self, origin: Origin, record: AnswerRecord) {
        let id = record.id.clone();
        let namesakes = self.namesakes.entry(id.clone()).or_default();
        match self.seen.entry((id.clone(), record.content_hash())) {
            Entry::Occupied(copy) => {
                let first = &mut self.record_origins[*copy.get()];
                if origin.file < first.file {
                    *first = origin;
                }
            }
            Entry::Vacant(new) => {
                namesakes.push(*new.insert(self.records.len()));
                self.records.push(record);
                self.record_origins.push(origin);
            }
        }
        if namesakes.len() > 1 {
            self.unsettled.insert(id);
        }
    }

    pub fn add_grade(&mut self, origin: Origin, grade: Grade) {
        match self.graded.entry((grade.id.clone(), grade.judge.clone())) {
            Entry::Occupied(earlier) => {
                let earlier = &mut self.grades[*earlier.get()];
                if earlier.verdict != grade.verdict || earlier.rationale == TWO_GRADES {
                    earlier.verdict = Label::JudgeError;
                    earlier.rationale = TWO_GRADES.to_owned();
                } else if grade.rationale > earlier.rationale {
                    earlier.rationale = grade.rationale;
                }
            }
            Entry::Vacant(new) => {
                new.insert(self.grades.len());
                self.grades.push(grade);
                self.grade_origins.push(origin);
            }
        }
    }

    /// Qualifies the ids that collided since the last call.
    pub fn settle(&mut self) {
        for id in mem::take(&mut self.unsettled) {
            let indexes = &self.namesakes[&id];
            let file = |&index: &usize| self.record_origins[index].file.as_str();
            let files: Vec<&str> = indexes.iter().map(file).collect();
            let names = qualify(&id, &files, |name| self.namesakes.contains_key(name));
            for (&index, name) in indexes.iter().zip(names) {
                self.records[index].id = name;
            }
        }
    }

    pub fn ids(&self) -> HashSet<&str> {
        self.records.iter().map(|record| &*record.id).collect()
    }

    /// The grades that stand in for two different ones.
    pub fn contradictions(&self) -> impl Iterator<Item = (&Origin, &str)> {
        let grades = self.grade_origins.iter().zip(&self.grades);
        grades
            .filter(|(_, grade)| grade.rationale == TWO_GRADES)
            .map(|(origin, grade)| (origin, &*grade.id))
    }
}
