//! Links from the evidence pane into the transcript.

use crate::state::App;
use leptos::prelude::*;

const MOST_LINKS: usize = 6;

pub fn step_link(text: String, step: usize) -> AnyView {
    let app = App::get();
    view! { <button class="link" on:click=move |_| app.jump_to(step, None)>{text}</button> }
        .into_any()
}

pub fn step_links(steps: &[usize]) -> AnyView {
    let links = steps
        .iter()
        .take(MOST_LINKS)
        .map(|&step| step_link(format!("Step {step}"), step));
    view! { <span class="step-links">{links.collect_view()}</span> }.into_any()
}
