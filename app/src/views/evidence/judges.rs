//! The judges, side by side.

use super::quote::citation;
use super::reading::long_text;
use super::scores::policy_notice;
use super::steps::step_links;
use crate::state::App;
use crate::views::ratings::blind_notice;
use crate::views::tools::declare;
use crate::views::widgets::{gate_chip, gate_tone, sentence};
use groundsheet_desk::sheet::{Form, JudgeCard, Worksheet};
use groundsheet_verifier::Cause;
use leptos::prelude::*;

const REASONING_BYTES: usize = 280;

pub fn judges(worksheet: &Worksheet) -> AnyView {
    if worksheet.sighted.is_none() {
        let desk = App::get().desk.read_untracked();
        let position = desk.position(&worksheet.id);
        return blind_notice(
            "transcript",
            position.is_some_and(|at| !desk.would_be_blind(at)),
        );
    }
    if worksheet.judges().is_empty() {
        return view! { <p class="aside">"No judge has scored this session. You can still read and label it."</p> }.into_any();
    }
    let mut citations = 0;
    let cards = worksheet.judges().iter().map(|judge| {
        citations += judge.quotes.len();
        card(judge, citations - judge.quotes.len())
    });
    let cards = cards.collect_view();
    view! {
        <section>
            <div class="section-title"><h3>"Judges"</h3>{policy_notice}</div>
            <div class="columns">{cards}</div>
        </section>
    }
    .into_any()
}

fn card(judge: &JudgeCard, first_citation: usize) -> AnyView {
    let quotes = judge
        .quotes
        .iter()
        .zip(first_citation..)
        .map(|(quote, index)| citation(&judge.judge, quote, index));
    view! {
        <article class=format!("judge {}", gate_tone(judge.gate)) aria-label=judge.judge.clone()>
            <header><h4>{judge.judge.clone()}</h4> {gate_chip(judge.gate, !judge.holds.is_empty())}</header>
            {judge.error.clone().map(|error| view! { <p class="hold">{error}</p> })}
            {judge.holds.iter().map(hold).collect_view()}
            {(!judge.reasoning.is_empty()).then(|| long_text(&judge.reasoning, Form::Prose, REASONING_BYTES, RwSignal::new(false)))}
            {quotes.collect_view()}
            {judge.remarks.iter().map(|remark| view! { <p class="hint">{remark.clone()}</p> }).collect_view()}
        </article>
    }
    .into_any()
}

fn hold(cause: &Cause) -> AnyView {
    view! {
        <p class="hold"><b>"Held. "</b> {sentence(&cause.sentence)} " " {step_links(&cause.steps)}</p>
        {cause.tool.clone().map(declare)}
    }
    .into_any()
}
