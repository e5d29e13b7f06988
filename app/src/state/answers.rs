//! Answer records: the open one's sheet, and the comparison with a reference.

use super::model::Model;
use super::{App, Subset, Tab};
use crate::browser::engine;
use groundsheet_desk::queue::Kind;
use groundsheet_desk::words;
use groundsheet_labels::Label;
use groundsheet_worker::questions::{
    AnswerSheet, CompareAnswers, Comparison, GetAnswerCell, GetAnswerSheet, SaveAnswers,
};
use leptos::prelude::*;
use leptos::task::spawn_local;

/// How many examples of each disagreement come at a time.
const EXAMPLES: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Answers {
    pub sheet: RwSignal<Option<AnswerSheet>>,
    /// Whom the user has chosen to compare the code judge with.
    pub reference: RwSignal<String>,
    /// How often the user has asked for more examples.
    pub more_examples: RwSignal<usize>,
    /// `None` until the worker has answered, and `Some(None)` if there is no reference.
    pub comparison: RwSignal<Option<Option<Comparison>>>,
    pub model: Model,
}

impl App {
    pub(super) fn follow_answers(self) {
        self.follow_open_answer();
        self.follow_comparison();
    }

    fn follow_open_answer(self) {
        let wanted = Memo::new(move |_| {
            let (position, desk) = (self.list.open.get()?, self.desk.read());
            Some(GetAnswerSheet {
                index: desk.answer_index(position)?,
                content_hash: desk.content_hash(position)?.to_owned(),
                hidden: desk.is_hidden(position),
            })
        });
        Effect::new(move || {
            self.contents.track();
            self.answers.model.graded_the_open_answer.track();
            let Some(question) = wanted.get() else {
                return self.answers.sheet.set(None);
            };
            // The worker answers in order, so the last sheet to arrive is the open answer's.
            spawn_local(async move {
                let sheet = self.or_complain(engine::ask(question).await);
                self.answers.sheet.set(sheet.flatten());
            });
        });
    }

    /// With an answer list on screen, the rater has seen the verdict of every answer that is not
    /// blind. Version 1 of the storage has one mark for the whole list, which still counts.
    pub(super) fn note_answers_seen(self) {
        let old_mark = format!("answers of {}", self.study_id().unwrap_or_default());
        let is_shown = untrack(|| self.tab_shown()).lists() == Some(Kind::Answer);
        let seen = self.desk.with_untracked(|desk| {
            let saw_all = desk.has_seen(&old_mark);
            let answers = desk.positions_of(Kind::Answer);
            Vec::from_iter(answers.filter(|&at| saw_all || (is_shown && !desk.is_hidden(at))))
        });
        self.note_seen(seen);
    }

    /// Not while an answer is blind, since either file would give its verdict away.
    pub fn can_save_answers(self) -> bool {
        self.loading.read().is_none()
            && self.contents.read().answers > 0
            && self.desk.read().hidden_answers().is_empty()
    }

    pub fn save_answers(self, file: SaveAnswers) {
        self.note_seen(
            self.desk
                .with_untracked(|desk| desk.positions_of(Kind::Answer)),
        );
        self.save(file);
    }

    fn comparison_wanted(self) -> CompareAnswers {
        CompareAnswers {
            reference: self.answers.reference.get(),
            examples: EXAMPLES * (1 + self.answers.more_examples.get()),
            hidden: self.desk.read().hidden_answers(),
        }
    }

    fn follow_comparison(self) {
        let comparison = self.answers.comparison;
        Effect::new(move || {
            if self.tab_shown() != Tab::Disagreements {
                return comparison.set(None);
            }
            let question = self.comparison_wanted();
            spawn_local(
                async move { comparison.set(self.or_complain(engine::ask(question).await)) },
            );
        });
    }

    /// Lists the answers in one cell of the matrix.
    pub fn open_answer_cell(self, reference: String, code: Label, theirs: Label) {
        let [ours, other] = [code, theirs].map(words::label);
        let title = format!("Code judge: {ours}, {reference}: {other}");
        let comparison = CompareAnswers {
            reference,
            ..untrack(|| self.comparison_wanted())
        };
        spawn_local(async move {
            let question = GetAnswerCell {
                comparison,
                code,
                theirs,
            };
            if let Some(ids) = self.or_complain(engine::ask(question).await) {
                self.open_subset(Subset { title, ids });
            }
        });
    }
}
