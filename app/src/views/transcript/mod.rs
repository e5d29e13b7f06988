//! The right pane: what was typed and what came back.

mod find;
mod lines;
mod map;
mod scrolling;
mod step;

pub use find::begin_find;
pub use lines::line;
pub use scrolling::turn_page;

use super::widgets::channel_tone;
use crate::state::App;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use groundsheet_desk::sheet::Quote;
use groundsheet_desk::words;
use leptos::html::Div;
use leptos::prelude::*;
use std::sync::Arc;

const SELECTION_PAUSE_MS: u32 = 120;

#[component]
pub fn TranscriptPane() -> impl IntoView {
    let app = App::get();
    let scroller = NodeRef::<Div>::new();
    let on_scroll = scrolling::follow(app, scroller);
    let mut settle = None;
    let selecting = EventListener::new(&document(), "selectionchange", move |_| {
        settle.replace(Timeout::new(SELECTION_PAUSE_MS, move || {
            app.check_selection()
        }));
    });
    StoredValue::new_local(selecting);
    let steps = move || {
        let (jump, _) = app.sheet.jump.get();
        app.sheet
            .steps
            .get()
            .into_iter()
            .map(move |step| (jump, step))
    };
    let is_empty = move || {
        app.sheet
            .worksheet
            .read()
            .as_ref()
            .is_some_and(|worksheet| worksheet.step_count == 0)
    };
    view! {
        <section class="transcript" aria-label="Transcript">
            {find::find_bar()}
            {move || app.sheet.worksheet.get().map(map::glance)}
            <div class="steps" tabindex="0" node_ref=scroller on:scroll=move |_| on_scroll()>
                <For each=steps key=|(jump, step)| (*jump, step.number, Arc::as_ptr(step).addr()) children=|(_, step)| step::step(&step) />
                <Show when=is_empty><p class="empty">"The agent ran nothing, so there is no output to cite."</p></Show>
            </div>
            <div class="live" role="status">{move || app.sheet.selection.get().map(selection)}</div>
        </section>
    }
}

fn selection(quote: Quote) -> impl IntoView {
    let (app, channel) = (App::get(), quote.reason.channel());
    view! {
        <p class=format!("selection {}", channel_tone(channel))>
            <span aria-hidden="true">{words::mark(channel)}</span>
            <span><b>{words::reason(quote.reason)} ". "</b> {quote.explanation.clone()}</span>
            // A press would otherwise clear the selection before the click.
            <button on:mousedown=|event| event.prevent_default() on:click=move |_| app.attach_in_view()>
                "Attach" <kbd aria-hidden="true">"v"</kbd>
            </button>
        </p>
    }
}
