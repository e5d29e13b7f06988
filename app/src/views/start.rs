//! The start screen.

use super::files::Diagnostics;
use super::widgets::{Pickers, Switch, channel_tone};
use crate::browser::local_time;
use crate::state::{App, StudyRecord, stored_studies};
use groundsheet_desk::address::Source;
use groundsheet_desk::words::{count, grouped, mark};
use groundsheet_verifier::Channel;
use leptos::prelude::*;
use leptos::task::spawn_local;

const MARKS: [(Channel, &str, &str); 3] = [
    (
        Channel::RealOutput,
        "The environment returned it",
        "The only kind of quote that can ground a pass.",
    ),
    (
        Channel::EchoOnly,
        "The agent typed it",
        "Or printed it, or wrote it to a file and read it back.",
    ),
    (
        Channel::NotFound,
        "Nobody wrote it",
        "Invented, altered, or a notice from the harness.",
    ),
];

#[component]
pub fn Start() -> impl IntoView {
    let app = App::get();
    let legend = |(channel, title, text): (Channel, &'static str, &'static str)| {
        view! { <li class=channel_tone(channel)><span aria-hidden="true">{mark(channel)}</span><b>{title}</b><span>{text}</span></li> }
    };
    let waiting = move || {
        let contents = app.contents.read();
        let useful = contents.files.iter().filter(|file| !file.holds.is_empty());
        let names: Vec<String> = useful
            .take(3)
            .map(|file| format!("{} ({})", file.name, file.holds))
            .collect();
        (!names.is_empty()).then(|| view! { <p class="banner warn">"Read " {names.join(", ")} ". Now add the sessions."</p> })
    };
    view! {
        <div class="page start">
            <div>
                <h2>"Does the judge’s pass stand on real output?"</h2>
                <p class="lead">
                    "groundsheet checks each quote that a judge gives against what the environment really returned, and hands you the rest to settle."
                </p>
                <div class="drop-zone">
                    <p><b>"Drop files or a folder here"</b></p>
                    <p class="hint">"Agent transcripts, judge verdicts, a benchmark CSV and labels, in any order. Nothing leaves this browser."</p>
                    <p class="buttons">
                        <Pickers verb="Choose" />
                        <button on:click=move |_| app.go_to(Source::Demo)>"Open the demo"</button>
                    </p>
                    <Switch title="Label every session blind" on=app.starts_blind on_change=move |blind| app.starts_blind.set(blind) />
                </div>
                {waiting}
                <Diagnostics />
                <ul class="legend">{MARKS.map(legend)}</ul>
                <StoredStudies />
            </div>
        </div>
    }
}

#[component]
fn StoredStudies() -> impl IntoView {
    let app = App::get();
    let studies = RwSignal::new(Ok(Vec::new()));
    let refresh = move || async move { drop(studies.try_set(stored_studies().await)) };
    spawn_local(refresh());
    let draw = move |record: StudyRecord| {
        let id = StoredValue::new(record.id);
        let confirming = RwSignal::new(false);
        let delete = move |_| {
            let id = id.get_value();
            spawn_local(async move {
                app.delete_stored(&id).await;
                refresh().await;
            });
        };
        let unsaved = (record.undownloaded > 0)
            .then(|| format!(" · {} not downloaded", count(record.undownloaded, "change")));
        let name = if record.name.is_empty() {
            "Unnamed study".to_owned()
        } else {
            record.name
        };
        view! {
            <li>
                <button class="study" on:click=move |_| app.go_to(Source::Stored(id.get_value()))>
                    <b>{name}</b>
                    <span class="hint">
                        {format!("{} of {} reviewed · {}", grouped(record.labelled), grouped(record.sessions), local_time(record.used_at))}
                        <span class="unsaved">{unsaved}</span>
                    </span>
                </button>
                <button class="danger" hidden=move || !confirming.get() on:click=delete>"Delete it and its labels"</button>
                <button class="quiet" on:click=move |_| confirming.update(|asking| *asking = !*asking)>
                    {move || if confirming.get() { "Keep" } else { "Delete…" }}
                </button>
            </li>
        }
    };
    let list = move |records: Vec<StudyRecord>| {
        (!records.is_empty()).then(|| {
            view! {
                <h3>"Stored in this browser"</h3>
                <ul class="stored">{records.into_iter().map(draw).collect_view()}</ul>
            }
        })
    };
    move || match studies.get() {
        Ok(records) => list(records).into_any(),
        Err(cause) => unreadable_storage(cause),
    }
}

fn unreadable_storage(cause: String) -> AnyView {
    view! {
        <p class="banner bad">"This browser’s storage cannot be read (" {cause} "). You can work, but only a download will keep your labels."</p>
    }
    .into_any()
}
