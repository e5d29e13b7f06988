//! The whole window takes dropped files: into the open study, or as a new one.

use crate::browser::files;
use crate::state::App;
use groundsheet_desk::address::Source;
use leptos::ev::{self, DragEvent};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use web_sys::{DataTransfer, Element};

const NEW_STUDY: &str = "new-study";

#[component]
pub fn DropTarget() -> impl IntoView {
    let app = App::get();
    // While files are dragged: whether they are over the zone for a new study.
    let aim = RwSignal::new(None::<bool>);
    window_event_listener(ev::dragover, move |event| {
        if carried(&event).is_some() {
            event.prevent_default();
            aim.set(Some(starts_anew(&event)));
        }
    });
    window_event_listener(ev::dragleave, move |event| {
        if event.related_target().is_none() {
            aim.set(None);
        }
    });
    window_event_listener(ev::drop, move |event| {
        aim.set(None);
        let Some(transfer) = carried(&event) else {
            return;
        };
        event.prevent_default();
        let reading = files::dropped(&transfer);
        if starts_anew(&event) {
            app.go_to(Source::Start);
        }
        spawn_local(async move {
            let (files, problems) = reading.await;
            app.add_files(files);
            problems
                .into_iter()
                .for_each(|problem| app.complain(problem));
        });
    });
    let is_aimed = move |anew| move || aim.get() == Some(anew);
    view! {
        <Show when=move || aim.get().is_some()>
            <div class="drop-veil">
                <p class:aimed=is_aimed(false)>{if app.has_records() { "Add to this study" } else { "Drop to open" }}</p>
                {app.has_records().then(|| view! { <p id=NEW_STUDY class:aimed=is_aimed(true)>"Start a new study"</p> })}
            </div>
        </Show>
    }
}

fn carried(event: &DragEvent) -> Option<DataTransfer> {
    event
        .data_transfer()
        .filter(|transfer| transfer.types().includes(&"Files".into(), 0))
}

fn starts_anew(event: &DragEvent) -> bool {
    let target = event
        .target()
        .and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| target.id() == NEW_STUDY)
}
