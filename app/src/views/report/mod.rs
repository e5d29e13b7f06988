//! The report tab: which judge to trust, what enters the corpus, and a benchmark to draw.

mod document;
mod fields;
mod forms;

use crate::browser::dom;
use crate::state::App;
use document::draw;
use forms::Forms;
use groundsheet_worker::questions::Topic;
use leptos::html::Div;
use leptos::prelude::*;

const TOPICS: [(Topic, &str); 3] = [
    (Topic::Judges, "Judges"),
    (Topic::Corpus, "Corpus"),
    (Topic::Sample, "Sample"),
];

#[component]
pub fn Report() -> impl IntoView {
    let app = App::get();
    let reporting = app.reporting;
    let drawn = app.follow_report();
    let choices = Memo::new(move |_| {
        drawn
            .read()
            .as_ref()
            .map(|drawn| drawn.choices.clone())
            .unwrap_or_default()
    });
    let document = Memo::new(move |_| drawn.read().as_ref().map(|drawn| drawn.document.clone()));
    let can_save = Signal::derive(move || matches!(*document.read(), Some(Ok(_))));
    let forms = Forms {
        app,
        choices,
        can_save,
    };
    let form = move || forms.of(reporting.topic.get());
    let body = move || match &*document.read() {
        None => view! { <p class="empty">"Working it out…"</p> }.into_any(),
        Some(Err(problem)) => refusal(app, problem),
        Some(Ok(document)) => draw(app, document),
    };
    let sheet = keep_place(app, can_save);
    view! {
        <div class="report">
            <aside aria-label="Settings">
                <div class="segmented" role="group" aria-label="Topic">{TOPICS.map(|(topic, title)| topic_button(app, topic, title))}</div>
                {form}
            </aside>
            <div class="report-sheet" role="region" aria-label="Results" tabindex="0" node_ref=sheet
                on:scroll=move |_| sheet.get_untracked().iter().for_each(|sheet| reporting.scrolled.set_value(sheet.scroll_top()))
            >
                {body}
            </div>
        </div>
    }
}

fn topic_button(app: App, topic: Topic, title: &'static str) -> impl IntoView {
    let chosen = app.reporting.topic;
    let choose = move |_| {
        chosen.set(topic);
        dom::find(".report-sheet")
            .iter()
            .for_each(|sheet| sheet.set_scroll_top(0));
    };
    view! { <button aria-pressed=move || (chosen.get() == topic).to_string() on:click=choose>{title}</button> }
}

fn refusal(app: App, problem: &str) -> AnyView {
    view! {
        <article>
            <p class="banner bad" role="alert">"Nothing can be shown with these settings: " {problem.to_owned()} "."</p>
            <div class="buttons"><button on:click=move |_| app.reset_report_settings()>"Reset the settings"</button></div>
        </article>
    }
    .into_any()
}

/// Scrolls back to where the reader was, once there is something to scroll.
fn keep_place(app: App, is_drawn: Signal<bool>) -> NodeRef<Div> {
    let sheet = NodeRef::<Div>::new();
    let top = StoredValue::new(Some(app.reporting.scrolled.get_value()));
    Effect::new(move || {
        if is_drawn.get()
            && let Some(sheet) = sheet.get()
            && let Some(top) = top.write_value().take()
        {
            request_animation_frame(move || sheet.set_scroll_top(top));
        }
    });
    sheet
}
