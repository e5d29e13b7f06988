//! Small pieces that several views share.

use crate::browser::{dom, files};
use crate::state::App;
use groundsheet_desk::words;
use groundsheet_labels::Label;
use groundsheet_verifier::{Channel, Gate};
use leptos::prelude::*;

#[component]
pub fn Logo() -> impl IntoView {
    view! {
        <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
            <path d="M6.5 10.5l4 4 7.5-9M3 19.5h18" />
        </svg>
    }
}

/// The class that colours things by how far they can be trusted.
pub fn channel_tone(channel: Channel) -> &'static str {
    match channel {
        Channel::RealOutput => "good",
        Channel::EchoOnly => "warn",
        Channel::NotFound => "bad",
    }
}

pub fn gate_tone(gate: Gate) -> &'static str {
    match gate {
        Gate::GroundedPass => "good",
        Gate::UngroundedPass => "warn",
        Gate::FailGrounded | Gate::FailUncited => "bad",
        Gate::JudgeError => "plain",
    }
}

pub fn label_tone(label: Label) -> &'static str {
    match label {
        Label::Pass | Label::CorrectGrounded => "good",
        Label::Fail | Label::Wrong | Label::Fabricated => "bad",
        Label::Ambiguous | Label::Abstained | Label::JudgeError => "plain",
    }
}

pub fn chip(tone: &str, text: impl Into<String>) -> AnyView {
    view! { <span class=format!("chip {tone}")>{text.into()}</span> }.into_any()
}

pub fn label_chip(label: Label) -> AnyView {
    chip(
        &format!("solid {}", label_tone(label)),
        groundsheet_desk::words::label(label),
    )
}

/// A pass on hold enters no corpus, so it must not look like one that does.
pub fn gate_chip(gate: Gate, is_held: bool) -> AnyView {
    let (tone, text) = match gate {
        Gate::GroundedPass if is_held => ("warn", "Pass, on hold"),
        _ => (gate_tone(gate), words::gate(gate)),
    };
    view! { <span class=format!("chip {tone}") title=gate.name() data-gate=gate.name()>{text}</span> }.into_any()
}

/// One of the verifier's sentences, which set a command between backticks.
pub fn sentence(text: &str) -> AnyView {
    let is_paired = text.matches('`').count().is_multiple_of(2);
    let parts = text.split(|letter| is_paired && letter == '`').enumerate();
    let draw = |(index, part): (usize, &str)| view! { <span class:typed-words={index % 2 == 1}>{part.to_owned()}</span> };
    parts.map(draw).collect_view().into_any()
}

/// A labelled `<select>` over pairs of value and words.
#[component]
pub fn Select(
    #[prop(into)] title: String,
    options: Vec<(String, String)>,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_change: Callback<(String,)>,
) -> impl IntoView {
    let option = move |(key, words): (String, String)| {
        let selected = {
            let key = key.clone();
            move || *value.read() == key
        };
        view! { <option value=key prop:selected=selected>{words}</option> }
    };
    view! {
        <label class="choice">
            <span>{title}</span>
            <select on:change=move |event| on_change.run((event_target_value(&event),))>
                {options.into_iter().map(option).collect_view()}
            </select>
        </label>
    }
}

#[component]
pub fn Switch(
    #[prop(into)] title: String,
    #[prop(into)] on: Signal<bool>,
    #[prop(into)] on_change: Callback<(bool,)>,
) -> impl IntoView {
    view! {
        <label class="switch">
            <input type="checkbox" prop:checked=on on:change=move |event| on_change.run((event_target_checked(&event),)) />
            <span>{title}</span>
        </label>
    }
}

/// A fold whose contents exist only while it is open.
#[component]
pub fn Fold(
    #[prop(into)] title: String,
    #[prop(optional)] open: bool,
    children: ChildrenFn,
) -> impl IntoView {
    let open = RwSignal::new(open);
    view! {
        <div class="fold">
            <button class="fold-title" aria-expanded=move || open.get().to_string() on:click=move |_| open.update(|open| *open = !*open)>
                {title}
            </button>
            {move || open.get().then(|| children())}
        </div>
    }
}

#[component]
pub fn Pickers(verb: &'static str) -> impl IntoView {
    let app = App::get();
    view! {
        <button class="primary" on:click=move |_| dom::find("#file-input").iter().for_each(|input| input.click())>{verb} " files"</button>
        <button on:click=move |_| files::pick_folder(move |files| app.add_files(files))>{verb} " a folder"</button>
    }
}

/// Draws a long list a page at a time. `draw` takes one of the `positions`.
#[component]
pub fn Paged(
    positions: Memo<Vec<usize>>,
    #[prop(into)] draw: Callback<(usize,), AnyView>,
) -> impl IntoView {
    const PAGE: usize = 50;
    let shown = RwSignal::new(PAGE);
    let more = move || {
        let left = positions.read().len().saturating_sub(shown.get());
        (left > 0).then(|| view! {
            <button class="more" data-repeats="" on:click=move |_| *shown.write() += PAGE>"Show more (" {words::grouped(left)} " left)"</button>
        })
    };
    let first = move || Vec::from_iter(positions.read().iter().take(shown.get()).copied());
    view! { <For each=first key=|&position| position children=move |position| draw.run((position,)) /> {more} }
}
