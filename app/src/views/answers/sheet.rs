//! The middle pane: the question, the answer, who said what of it, and the rater's decision.

use super::text::{legend, marked};
use super::verdict_chip;
use crate::state::App;
use crate::views::note::Note;
use crate::views::ratings::{blind_notice, label_buttons, other_labels, rating_line, stale_labels};
use crate::views::widgets::label_word;
use groundsheet_answers::{GradedAnswer, Opinion, model_note};
use groundsheet_labels::{Action, FIRST_ROUND, Label, Review};
use groundsheet_worker::questions::AnswerSheet;
use leptos::prelude::*;

#[component]
pub fn Sheet() -> impl IntoView {
    let app = App::get();
    let answers = app.answers;
    let row = Memo::new(move |_| Some(answers.open.get()?.1));
    let review = Memo::new(move |_| {
        row.read()
            .as_ref()
            .map(|row| row.review(app.desk.read().log()))
            .unwrap_or_default()
    });
    let body = move || {
        let (row, sheet) = (row.get()?, answers.sheet.get()?);
        let said = match &sheet.verdicts {
            _ if row.id != sheet.texts.id => ().into_any(),
            Some(row) => (verdicts(row), move || raters(app, review.get())).into_any(),
            None => blind_notice("source", !app.answer_would_be_blind(&row)),
        };
        Some(view! { <div class="evidence-body" tabindex="0">{texts(&sheet.texts)}{said}</div> })
    };
    view! {
        <section aria-label="Answer">
            {body}
            <Show when=move || row.read().is_some()><Decision row review /></Show>
        </section>
    }
}

fn texts(sheet: &AnswerSheet) -> AnyView {
    view! {
        <header class="session-heading"><h2>{sheet.id.clone()}</h2></header>
        <section><h3>"Question"</h3><p class="prose">{sheet.question.clone()}</p></section>
        <section>
            <h3>"Answer"</h3>
            {marked(&sheet.answer)}
            {legend(&sheet.answer)}
        </section>
    }
    .into_any()
}

fn verdicts(row: &GradedAnswer) -> AnyView {
    let other = |(judge, opinion): (&String, &Opinion)| {
        view! {
            <article class="judge">
                <header><h4>{judge.clone()}</h4>{verdict_chip(opinion.verdict)}</header>
                {(!opinion.rationale.is_empty()).then(|| view! { <p class="prose reasoning">{opinion.rationale.clone()}</p> })}
            </article>
        }
    };
    view! {
        <article class="judge ruling">
            <header><h4>"Code judge"</h4>{verdict_chip(row.verdict())}</header>
            <p class="prose reasoning">{row.rationale.clone()}</p>
            <p class="hint">"Rule " <code>{row.rule.name()}</code> ". " {model_note(row.model.as_deref())}</p>
        </article>
        {row.others.iter().map(other).collect_view()}
    }
    .into_any()
}

/// Other people's labels, a way to settle with one's own, and labels that no longer count.
fn raters(app: App, review: Review) -> AnyView {
    let rater = app.desk.read_untracked().rater().to_owned();
    let note = |rater: &str| {
        review
            .annotations
            .get(rater)
            .map(|own| own.note.clone())
            .unwrap_or_default()
    };
    let others = review
        .ratings
        .iter()
        .filter(|rating| !groundsheet_labels::same_rater(&rating.rater, &rater));
    let others = others.map(|rating| rating_line(rating, note(&rating.rater)));
    let own = review
        .rating(&rater, FIRST_ROUND)
        .filter(|_| review.raters_disagree());
    let settle = own.map(|own| own.label).map(|label| view! {
        <p><button on:click=move |_| app.record_on_answer(Action::Settle { label, note: String::new() })>"Settle as " {label_word(label)}</button></p>
    });
    let others = other_labels(
        others.collect(),
        review.settlement.clone(),
        settle.into_any(),
    );
    (others, stale(app, &review)).into_any()
}

fn stale(app: App, review: &Review) -> Option<AnyView> {
    let hashes = review.stale_hashes.clone();
    let confirm = move || {
        hashes.iter().for_each(|previous| {
            app.record_on_answer(Action::Confirm {
                previous: previous.clone(),
            })
        })
    };
    (!review.stale_hashes.is_empty())
        .then(|| stale_labels("record", &review.stale, Box::new(confirm)))
}

#[component]
fn Decision(row: Memo<Option<GradedAnswer>>, review: Memo<Review>) -> impl IntoView {
    let app = App::get();
    let own = Memo::new(move |_| app.answer_label(row.read().as_ref()?));
    let labels = Label::FOR_ANSWERS
        .into_iter()
        .zip(["1", "2", "3", "4", "5"]);
    let labels = Vec::from_iter(labels.map(|(label, key)| (label, label_word(label), key)));
    let subject = Memo::new(move |_| row.get().map(|row| (row.id, row.content_hash)));
    let note = move || {
        review
            .read()
            .annotations
            .get(app.desk.read().rater())
            .map(|own| own.note.clone())
    };
    view! {
        <div class="decision">
            {label_buttons(&labels, own.into(), App::label_answer, App::undo_on_answers)}
            <Note subject stored=Signal::derive(move || note().unwrap_or_default()) />
        </div>
    }
}
