//! The study's files, and everything that could not be read or joined.

use super::widgets::{Fold, Pickers, chip, paged};
use crate::state::App;
use groundsheet_desk::address::Source;
use groundsheet_desk::words::count;
use groundsheet_formats::{Diagnostic, Severity};
use leptos::prelude::*;

#[component]
pub fn Files() -> impl IntoView {
    let app = App::get();
    let useful = Signal::derive(move || {
        let contents = app.contents.read();
        contents
            .files
            .iter()
            .filter(|file| !file.holds.is_empty())
            .cloned()
            .collect::<Vec<_>>()
    });
    let draw = move |file: crate::protocol::FileSummary| {
        view! {
            <div class="file">
                <code>{file.name.clone()}</code>
                <span class="hint">{file.holds}</span>
                <button class="quiet" aria-label=format!("Remove {}", file.name) on:click=move |_| app.remove_file(file.key.clone())>"Remove"</button>
            </div>
        }
    };
    view! {
        <div class="page">
            <div>
                <div class="page-title">
                    <h2>{move || count(useful.read().len(), "file")}</h2>
                    <button class="quiet" on:click=move |_| app.go_to(Source::Start)>"Open another study"</button>
                    <Pickers verb="Add" />
                </div>
                <p class="hint">"Add a colleague’s adjudication file or labels CSV to merge it. Removing a file never removes a label."</p>
                <Diagnostics />
                <div class="card-list">{paged(useful, draw)}</div>
                <Fold title="Scorers in Inspect logs"><Scorers /></Fold>
            </div>
        </div>
    }
}

#[component]
pub fn Diagnostics() -> impl IntoView {
    let app = App::get();
    let draw = |(severity, file, place, cause): (Severity, String, Option<String>, String)| {
        let (tone, words) = match severity {
            Severity::Error => ("bad", "Not read"),
            Severity::Warning => ("warn", "Warning"),
            Severity::Note => ("plain", "Note"),
        };
        view! {
            <div class="diagnostic">
                {chip(tone, words)}
                <p><code>{file}</code>{place.map(|place| format!(", {place}"))} ": " {cause}</p>
            </div>
        }
    };
    let found = Memo::new(move |_| {
        let diagnostics = app.contents.read().diagnostics.clone().into_iter();
        let mut found: Vec<_> = diagnostics
            .map(
                |Diagnostic {
                     severity,
                     file,
                     place,
                     cause,
                 }| (severity, file, place, cause),
            )
            .collect();
        found.sort_by_key(|(severity, ..)| *severity);
        found
    });
    view! {
        <section class="card-list" aria-label="Diagnostics" hidden=move || found.read().is_empty()>
            {move || { found.track(); paged(Signal::derive(move || (0..found.read().len()).collect()), move |index: usize| found.read_untracked().get(index).cloned().map(draw)) }}
        </section>
    }
}

/// The two things that an Inspect log leaves to its reader.
#[component]
fn Scorers() -> impl IntoView {
    let app = App::get();
    let options = move || app.study.get().unwrap_or_default().options;
    let (scorer, maximum) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let set_outcome = move |event| {
        let mut options = untrack(options);
        options.outcome_scorer =
            Some(event_target_value(&event).trim().to_owned()).filter(|name| !name.is_empty());
        app.set_options(options);
    };
    let add_scale = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let mut options = untrack(options);
        options.scales.extend(
            maximum
                .get_untracked()
                .parse()
                .map(|maximum| (scorer.get_untracked().trim().to_owned(), maximum)),
        );
        app.set_options(options);
    };
    let scales = move || {
        let scales = options().scales.into_iter();
        scales
            .map(|(name, maximum)| chip("plain", format!("{name}: out of {maximum}")))
            .collect_view()
    };
    view! {
        <div class="scorers">
            <label class="choice">
                <span>"Take the recorded outcome from the scorer"</span>
                <input placeholder="the first rule-based one" prop:value=move || options().outcome_scorer.unwrap_or_default() on:change=set_outcome />
            </label>
            <form on:submit=add_scale>
                <label class="choice"><span>"The scorer"</span><input required bind:value=scorer /></label>
                <label class="choice"><span>"scores out of"</span><input required type="number" min="1" step="any" bind:value=maximum /></label>
                <button>"Set the scale"</button>
            </form>
            <p>{scales}</p>
        </div>
    }
}
