//! The left pane: the answers, the residue first.

use super::look;
use crate::state::App;
use crate::views::list::{List, ListItem, ProgressBar, Search};
use crate::views::widgets::label_word;
use groundsheet_answers::{GradedAnswer, labelled, verdict_counts};
use groundsheet_desk::queue::Progress;
use groundsheet_desk::words::grouped;
use groundsheet_labels::Label;
use leptos::prelude::*;

#[component]
pub fn Queue() -> impl IntoView {
    let app = App::get();
    let answers = app.answers;
    let length = Memo::new(move |_| answers.order.read().len());
    let current = Memo::new(move |_| answers.index());
    let position = move |index: usize| answers.order.read().get(index).copied();
    let entry = move |index: usize| Some(entry(app, answers.rows.read().get(position(index)?)?));
    let open = move |index: usize| {
        position(index)
            .into_iter()
            .for_each(|at| answers.open_at(at))
    };
    let progress = Memo::new(move |_| {
        let (rows, desk) = (answers.rows.read(), app.desk.read());
        Progress {
            labelled: labelled(&rows, desk.log(), desk.rater()),
            total: rows.len(),
        }
    });
    let empty = move || {
        if answers.grading.get() {
            "Grading…"
        } else {
            "No answer matches."
        }
    };
    view! {
        <section class="queue" aria-label="Queue">
            <div class="queue-tools">
                <Search
                    title="Search ids, questions and rules" value=Signal::derive(move || answers.filter.read().search.clone())
                    on_input=move |text: String| answers.narrow(|filter| filter.search = text)
                />
            </div>
            <div class="active-filters">{move || (!answers.blind.get()).then(VerdictFilter)}</div>
            <List title="Answers" length current entry open empty=Signal::derive(empty) />
            <footer><ProgressBar progress verb=Signal::stored("labelled") /></footer>
        </section>
    }
}

#[component]
fn VerdictFilter() -> impl IntoView {
    let answers = App::get().answers;
    let counts = Memo::new(move |_| verdict_counts(&answers.rows.read()));
    let toggle = move |index: usize| {
        let verdict = Label::FOR_ANSWERS[index];
        let (count, on) = (
            move || counts.read()[index].1,
            move || answers.filter.read().verdict == Some(verdict),
        );
        view! {
            <button
                class="chip toggle" hidden=move || count() == 0 && !on() aria-pressed=move || on().to_string()
                on:click=move |_| answers.narrow(|filter| filter.verdict = Some(verdict).filter(|_| filter.verdict != Some(verdict)))
            >{label_word(verdict)} " " <b>{move || grouped(count())}</b></button>
        }
    };
    // In the order of the list.
    [4, 1, 2, 0, 3].map(toggle)
}

fn entry(app: App, row: &GradedAnswer) -> ListItem {
    let (status, (sign, tone)) = match app.listed_verdict(row) {
        None => ("Blind", ("?", "blind")),
        Some(verdict) => (label_word(verdict), look(verdict)),
    };
    ListItem {
        id: row.id.clone(),
        sign,
        tone,
        status: status.to_owned(),
        title: row.question.clone(),
        tooltip: format!("{}\n{}", row.id, row.question),
        label: app.answer_label(row),
    }
}
