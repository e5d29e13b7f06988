//! The desk for answer records.

use super::model::Model;
use super::{App, Tab};
use crate::browser::engine;
use groundsheet_answers::{Filter, GradedAnswer, Piece, attach_grades, review_order};
use groundsheet_desk::queue::{BlindMode, Desk, next_where};
use groundsheet_worker::questions::{
    AnswerRows, AnswerSheet, GetAnswerRecord, GetAnswerSheet, GetGrades, GradeAnswers, SaveResidue,
};

use groundsheet_labels::{Action, FIRST_ROUND, Label};
use leptos::prelude::*;
use leptos::task::spawn_local;

/// As much of an answer as the rater may see.
#[derive(Clone)]
pub struct Shown {
    /// Without marks while the answer is blind.
    pub texts: AnswerSheet,
    /// `None` while the answer is blind.
    pub verdicts: Option<GradedAnswer>,
}

impl Shown {
    fn of(mut texts: AnswerSheet, verdicts: Option<GradedAnswer>) -> Self {
        if verdicts.is_none() {
            let pieces = texts.answer.iter_mut().chain(&mut texts.source);
            pieces.for_each(Piece::unmark);
        }
        Self { texts, verdicts }
    }
}

#[derive(Clone, Copy)]
pub struct Answers {
    /// By the record's position in the study.
    pub rows: RwSignal<Vec<GradedAnswer>>,
    /// Whether some records have no row yet.
    pub grading: RwSignal<bool>,
    pub filter: RwSignal<Filter>,
    /// Whether verdicts stay hidden until the rater has labelled.
    pub blind: Memo<bool>,
    pub order: Memo<Vec<usize>>,
    pub open_id: RwSignal<Option<String>>,
    pub open: Memo<Option<(usize, GradedAnswer)>>,
    pub sheet: RwSignal<Option<Shown>>,
    /// Whether the disagreements are shown in place of the desk.
    pub comparing: RwSignal<bool>,
    pub model: Model,
    /// Counts the gradings begun, so that an older one can tell that it should stop.
    gradings: StoredValue<u32>,
}

impl Answers {
    pub(super) fn new(desk: RwSignal<Desk>) -> Self {
        let rows = RwSignal::<Vec<GradedAnswer>>::default();
        let (filter, open_id) = (
            RwSignal::<Filter>::default(),
            RwSignal::<Option<String>>::default(),
        );
        let blind = Memo::new(move |_| desk.read().blind_mode() == BlindMode::All);
        let open = Memo::new(move |_| {
            let (rows, id) = (rows.read(), open_id.get()?);
            let position = rows.iter().position(|row| row.id == id)?;
            Some((position, rows[position].clone()))
        });
        Self {
            order: Memo::new(move |_| review_order(&rows.read(), &filter.read(), blind.get())),
            rows,
            grading: RwSignal::new(false),
            filter,
            blind,
            open_id,
            open,
            sheet: RwSignal::new(None),
            comparing: RwSignal::new(false),
            model: Model::default(),
            gradings: StoredValue::new(0),
        }
    }

    /// The place of the open answer in the list.
    pub fn index(self) -> Option<usize> {
        let open = self.open.read().as_ref()?.0;
        self.order
            .read()
            .iter()
            .position(|&position| position == open)
    }

    pub fn open_at(self, position: usize) {
        let id = self
            .rows
            .read_untracked()
            .get(position)
            .map(|row| row.id.clone());
        self.open_id.set(id);
    }

    pub fn move_by(self, offset: isize) {
        let index = self
            .index()
            .map_or(0, |index| index.saturating_add_signed(offset));
        let position = self.order.read_untracked().get(index).copied();
        position
            .into_iter()
            .for_each(|position| self.open_at(position));
    }

    pub fn narrow(self, change: impl FnOnce(&mut Filter)) {
        self.filter.update(change);
        self.keep_one_open();
    }

    fn keep_one_open(self) {
        untrack(|| {
            if self.index().is_none() {
                self.move_by(0);
            }
        });
    }
}

impl App {
    pub(super) fn follow_answers(self) {
        let answers = self.answers;
        Effect::new(move || {
            self.contents.track();
            self.grade_answers();
        });
        Effect::new(move || self.note_answers_seen());
        let is_hidden = Memo::new(move |_| {
            let open = answers.open.read();
            open.as_ref().is_none_or(|(_, row)| self.hides_verdict(row))
        });
        Effect::new(move || {
            let Some((position, row)) = answers.open.get() else {
                return answers.sheet.set(None);
            };
            let by_model = answers.model.judgement(&row);
            let content_hash = row.content_hash.clone();
            let record = GetAnswerRecord {
                position,
                content_hash,
            };
            let question = GetAnswerSheet { record, by_model };
            let verdicts = (!is_hidden.get()).then_some(row);
            // The worker answers in order, so the last sheet to arrive is the open answer's.
            spawn_local(async move {
                let texts = self.or_complain(engine::ask(question).await).flatten();
                answers
                    .sheet
                    .set(texts.map(|texts| Shown::of(texts, verdicts)));
            });
        });
    }

    /// Stands in the place of a content hash for this study's list, which shows every verdict.
    fn answer_list_key(self) -> String {
        let study = self.study.read_untracked();
        let id = study.as_ref().map_or("", |study| &study.id);
        format!("answers of {id}")
    }

    /// Remembers what the tab gives away: the open answer's verdicts, and the list's.
    fn note_answers_seen(self) {
        let open = self.answers.open.get();
        let Some((_, row)) = open.filter(|_| self.tab_shown() == Tab::Answers) else {
            return;
        };
        if !self.hides_verdict(&row) {
            let mut seen = vec![row.content_hash];
            seen.extend((!self.answers.blind.get()).then(|| self.answer_list_key()));
            self.note_content_seen(seen);
        }
    }

    /// Grades every record by rule, then with the model if there is one.
    pub(super) fn grade_answers(self) {
        let answers = self.answers;
        *answers.gradings.write_value() += 1;
        let grading = answers.gradings.get_value();
        let has_records = self.contents.read_untracked().answers > 0;
        answers.grading.set(has_records);
        if !has_records {
            answers.filter.set(Filter::default());
            answers.comparing.set(false);
            return answers.rows.set(Vec::new());
        }
        spawn_local(async move {
            let is_latest = move || answers.gradings.get_value() == grading;
            let rows = self.or_complain(fetch_rows(is_latest).await);
            if is_latest() {
                answers.rows.set(rows.unwrap_or_default());
                answers.grading.set(false);
                answers.keep_one_open();
                self.consult_model().await;
            }
        });
    }

    /// The rater's own label on an answer.
    pub fn answer_label(self, row: &GradedAnswer) -> Option<Label> {
        let desk = self.desk.read();
        row.label_by(desk.rater(), desk.log())
    }

    fn hides_verdict(self, row: &GradedAnswer) -> bool {
        self.answers.blind.get() && self.answer_label(row).is_none()
    }

    /// The code judge's verdict, unless the answer is blind.
    pub fn listed_verdict(self, row: &GradedAnswer) -> Option<Label> {
        (!self.hides_verdict(row)).then(|| row.verdict())
    }

    /// Whether a label made now is blind: the verdict is hidden, and was never revealed.
    pub fn answer_would_be_blind(self, row: &GradedAnswer) -> bool {
        let desk = self.desk.read_untracked();
        let peeked = desk.has_seen(&row.content_hash) || desk.has_seen(&self.answer_list_key());
        self.answers.blind.get_untracked()
            && !peeked
            && !desk.has_ever_labelled(&row.id, FIRST_ROUND)
    }

    pub fn record_on_answer(self, action: Action) {
        if let Some((_, row)) = self.answers.open.get_untracked() {
            self.record(row.id, row.content_hash, action);
        }
    }

    pub fn label_answer(self, label: Label) {
        let Some((_, row)) = self.answers.open.get_untracked() else {
            return;
        };
        self.as_rater(move || {
            self.say(format!("{}: {}.", row.id, label.name()));
            // Saying it again must not turn a blind label into a sighted one.
            if untrack(|| self.answer_label(&row)) != Some(label) {
                let (round, blind) = (FIRST_ROUND, self.answer_would_be_blind(&row));
                self.record(
                    row.id,
                    row.content_hash,
                    Action::Label {
                        label,
                        round,
                        blind,
                    },
                );
            }
            self.open_next_unlabelled_answer();
        });
    }

    pub fn open_next_unlabelled_answer(self) {
        let answers = self.answers;
        let next = untrack(|| {
            let (desk, open) = (self.desk.read(), answers.open.read().as_ref()?.0);
            let rows = answers.rows.read();
            next_where(&answers.order.read(), Some(open), |at| {
                rows[at].label_by(desk.rater(), desk.log()).is_none()
            })
        });
        match next {
            Some(position) => answers.open_at(position),
            None => self.say("Every listed answer has your label."),
        }
    }

    pub fn undo_on_answers(self) {
        let is_answer = |id: &String| {
            self.answers
                .rows
                .read_untracked()
                .iter()
                .any(|row| row.id == *id)
        };
        if let Some(id) = self.undo().filter(is_answer) {
            self.answers.open_id.set(Some(id));
        }
    }

    pub fn save_residue(self) {
        let rows = self.answers.rows.read_untracked();
        let undecided = rows.iter().enumerate().filter(|(_, row)| row.is_residue());
        let undecided = undecided.map(|(position, row)| (position, row.rationale.clone()));
        self.save(SaveResidue(undecided.collect()));
    }
}

async fn fetch_rows(is_wanted: impl Fn() -> bool) -> Result<Vec<GradedAnswer>, String> {
    let mut all = Vec::new();
    loop {
        let AnswerRows { rows, is_last } = engine::ask(GradeAnswers { from: all.len() }).await?;
        all.extend(rows);
        if is_last || !is_wanted() {
            break;
        }
    }
    attach_grades(&mut all, &engine::ask(GetGrades).await?);
    Ok(all)
}
