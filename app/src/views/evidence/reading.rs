//! Texts that show only their opening until they are unfolded.

use crate::views::transcript::line;
use groundsheet_desk::sheet::{Form, Reading};
use leptos::prelude::*;

pub fn long_text(text: &str, form: Form, shown_bytes: usize, unfolded: RwSignal<bool>) -> AnyView {
    let reading = Reading::of(text, form);
    let class = if reading.is_verbatim {
        "reading verbatim"
    } else {
        "reading"
    };
    let opening = reading.opening(shown_bytes);
    let toggle = opening.is_some().then(|| fold_toggle(unfolded));
    let lines = move || match opening.as_ref().filter(|_| !unfolded.get()) {
        Some(opening) => opening.iter().map(line).collect_view(),
        None => reading.whole().iter().map(line).collect_view(),
    };
    view! { <div class=class>{lines}</div> {toggle} }.into_any()
}

pub fn whole_text(text: &str) -> AnyView {
    let lines = Reading::of(text, Form::Prose).whole();
    view! { <div class="reading">{lines.iter().map(line).collect_view()}</div> }.into_any()
}

pub fn fold_toggle(unfolded: RwSignal<bool>) -> AnyView {
    view! {
        <button class="link unfold" aria-expanded=move || unfolded.get().to_string() on:click=move |_| unfolded.update(|open| *open = !*open)>
            {move || if unfolded.get() { "Show less" } else { "Show all" }}
        </button>
    }
    .into_any()
}
