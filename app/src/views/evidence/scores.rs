//! What few reviews need: the judges' dimension scores, and the policies to compare with.

use crate::state::App;
use groundsheet_desk::sheet::{JudgeCard, Worksheet};
use groundsheet_verifier::Policy;
use leptos::prelude::*;

const POLICIES: [(Policy, &str); 3] = [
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

/// It stays open from one session to the next.
pub fn scores(worksheet: &Worksheet) -> AnyView {
    let app = App::get();
    let (open, chosen) = (app.sheet.scores_open, app.list.policy);
    let choice = move |(policy, title): (Policy, &'static str)| {
        view! {
            <button title=title aria-pressed=move || (chosen.get() == policy).to_string() on:click=move |_| chosen.set(policy)>{policy.name()}</button>
        }
    };
    let contents = move || {
        let worksheet = open
            .get()
            .then(|| app.sheet.worksheet.get_untracked())
            .flatten()?;
        Some(view! {
            <div class="columns">{worksheet.judges().iter().map(judge).collect_view()}</div>
            <div class="segmented" role="group" aria-label="Policy">{POLICIES.map(choice)}</div>
            <p class="hint" hidden=!worksheet.anchors.is_empty()>"No anchors to look for, so the relevance of quotes is unchecked."</p>
        })
    };
    (!worksheet.judges().is_empty()).then(|| view! {
        <div class="fold scores">
            <button class="fold-title" aria-expanded=move || open.get().to_string() on:click=move |_| open.update(|open| *open = !*open)>
                "Scores and policies"
            </button>
            {contents}
        </div>
    })
    .into_any()
}

/// With the switch out of sight, the gates must not pass for the strict ones.
pub fn policy_notice() -> Option<AnyView> {
    let chosen = App::get().list.policy;
    (chosen.get() != Policy::Strict).then(|| {
        view! {
            <p class="hint">
                {format!("By the {} policy. ", chosen.get().name())}
                <button class="link" on:click=move |_| chosen.set(Policy::Strict)>"Back to strict"</button>
            </p>
        }
        .into_any()
    })
}

fn judge(judge: &JudgeCard) -> AnyView {
    let dimension = |(name, score): &(String, String)| view! { <li><span>{name.clone()}</span> " " <b>{score.clone()}</b></li> };
    view! {
        <div>
            <h4>{judge.judge.clone()}</h4>
            <p class="hint">{judge.summary.clone()}</p>
            <p class="hint">{judge.contrast.clone()}</p>
            <ul class="dimensions">{judge.dimensions.iter().map(dimension).collect_view()}</ul>
        </div>
    }
    .into_any()
}
