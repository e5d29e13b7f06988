//! The test runs among the edits.

use crate::state::App;
use groundsheet_desk::sheet::{Beat, BeatKind};
use leptos::prelude::*;

/// The end of a long session is what decides it.
const BEATS_AT_FIRST: usize = 12;

#[component]
pub fn Timeline() -> impl IntoView {
    let app = App::get();
    move || {
        let worksheet = app
            .sheet
            .worksheet
            .get()
            .filter(|worksheet| !worksheet.timeline.is_empty())?;
        let skipped = RwSignal::new(worksheet.timeline.len().saturating_sub(BEATS_AT_FIRST));
        let earlier = move || {
            let show = view! { <li><button class="link" on:click=move |_| skipped.set(0)>{skipped.get()} " earlier"</button></li> };
            (skipped.get() > 0).then_some(show)
        };
        let beats = move || {
            worksheet
                .timeline
                .iter()
                .skip(skipped.get())
                .map(|shown| beat(app, shown))
                .collect_view()
        };
        Some(view! { <ol class="timeline" aria-label="Tests and edits">{earlier} {beats}</ol> })
    }
}

fn beat(app: App, beat: &Beat) -> AnyView {
    let (sign, tone) = match beat.kind {
        BeatKind::Edit => ("✎", "plain"),
        BeatKind::TestEdit => ("✎", "warn"),
        BeatKind::Passed => ("✓", "good"),
        BeatKind::PassedOwnTest => ("✓", "warn"),
        BeatKind::Failed => ("✕", "bad"),
        BeatKind::Ran => ("▸", "plain"),
    };
    let (step, span) = (beat.step, beat.span.clone());
    view! {
        <li>
            <button class=format!("chip {tone}") title=format!("Step {step}: {}", beat.detail) on:click=move |_| app.jump_to(step, span.clone())>
                <span aria-hidden="true">{sign} " "</span> {beat.words.clone()}
            </button>
        </li>
    }
    .into_any()
}
