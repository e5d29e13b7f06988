//! The judges, side by side.

use super::quote::citation;
use super::task::{OPENING_BYTES, long_text};
use crate::state::App;
use crate::views::ratings::blind_notice;
use crate::views::widgets::{gate_chip, gate_tone};
use groundsheet_desk::sheet::{JudgeCard, Worksheet};
use groundsheet_verifier::Policy;
use leptos::prelude::*;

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
            <div class="section-title"><h3>"Judges"</h3><PolicySwitch /></div>
            <div class="columns">{cards}</div>
            <p class="hint" hidden=!worksheet.anchors.is_empty()>"No anchors to look for, so the relevance of quotes is unchecked."</p>
        </section>
    }
    .into_any()
}

#[component]
fn PolicySwitch() -> impl IntoView {
    let chosen = App::get().list.policy;
    let choice = move |(policy, title): (Policy, &'static str)| {
        view! {
            <button title=title aria-pressed=move || (chosen.get() == policy).to_string() on:click=move |_| chosen.set(policy)>{policy.name()}</button>
        }
    };
    let policies = [
        (
            Policy::Strict,
            "Every rule. The only policy that admits to a corpus.",
        ),
        (Policy::Literal, "The textbook matcher, for comparison."),
        (
            Policy::Loose,
            "The judge’s own score with no evidence, for comparison.",
        ),
    ];
    view! { <div class="segmented" role="group" aria-label="Policy">{policies.map(choice)}</div> }
}

fn card(judge: &JudgeCard, first_citation: usize) -> AnyView {
    let quotes = judge
        .quotes
        .iter()
        .zip(first_citation..)
        .map(|(quote, index)| citation(&judge.judge, quote, index));
    let warning = |text: &String| view! { <p class="hold">{text.clone()}</p> };
    let dimension = |(name, score): &(String, String)| view! { <li><span>{name.clone()}</span> " " <b>{score.clone()}</b></li> };
    view! {
        <article class=format!("judge {}", gate_tone(judge.gate)) aria-label=judge.judge.clone()>
            <header><h4>{judge.judge.clone()}</h4> {gate_chip(judge.gate)}</header>
            <p class="hint">{judge.summary.clone()}</p>
            {judge.warnings.iter().map(warning).collect_view()}
            {quotes.collect_view()}
            {judge.remarks.iter().map(|remark| view! { <p class="hint">{remark.clone()}</p> }).collect_view()}
            {(!judge.reasoning.is_empty()).then(|| long_text("prose reasoning", &judge.reasoning, OPENING_BYTES, RwSignal::new(false)))}
            <ul class="dimensions">{judge.dimensions.iter().map(dimension).collect_view()}</ul>
        </article>
    }
    .into_any()
}
