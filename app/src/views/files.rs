//! The study's files, and everything that could not be read or joined.

use super::widgets::{Fold, Paged, Pickers, chip};
use crate::state::App;
use groundsheet_desk::address::Source;
use groundsheet_desk::words::count;
use groundsheet_formats::{Diagnostic, Severity};
use groundsheet_worker::protocol::FileSummary;
use leptos::prelude::*;

#[component]
pub fn Files() -> impl IntoView {
    let app = App::get();
    let useful = Memo::new(move |_| {
        let files = &app.contents.read().files;
        Vec::from_iter((0..files.len()).filter(|&at| !files[at].holds.is_empty()))
    });
    let draw = move |at: usize| {
        let found = Memo::new(move |_| app.contents.read().files.get(at).cloned());
        (move || found.get().map(|found| file(app, found))).into_any()
    };
    view! {
        <div class="page">
            <div>
                <div class="page-title">
                    <h2>{move || count(useful.read().len(), "file")}</h2>
                    <button class="quiet" on:click=move |_| app.go_to(Source::Start)>"Open another study"</button>
                    <Pickers verb="Add" />
                </div>
                <p class="hint">"Add a colleague’s adjudication file or labels CSV to merge it. Removing a file takes back the labels that it brought, never those made here."</p>
                <Diagnostics />
                <div class="card-list"><Paged positions=useful draw /></div>
                {super::tools::declared()}
                <Fold title="Scorers in Inspect logs"><Scorers /></Fold>
            </div>
        </div>
    }
}

fn file(app: App, file: FileSummary) -> impl IntoView {
    let (key, label) = (
        StoredValue::new(file.key.clone()),
        format!("Remove {}", file.name),
    );
    let raters = file
        .merges
        .iter()
        .map(|merge| rename(app, key, merge.rater.clone()));
    let merged = (!file.merges.is_empty()).then(|| {
view! { <div class="merged"><span class="hint">"Merged: " {file.merged()}</span>{raters.collect_view()}</div> }
});
    view! {
        <div class="file">
            <code>{file.name}</code>
            <span class="hint">{file.holds}</span>
            <button class="quiet" aria-label=label on:click=move |_| app.remove_files(vec![key.get_value()])>"Remove"</button>
            {merged}
        </div>
    }
}

/// Gives a rater's labels in one file another name.
fn rename(app: App, key: StoredValue<String>, rater: String) -> AnyView {
    let (title, name) = (format!("Rename {rater}"), RwSignal::new(rater.clone()));
    let rater = StoredValue::new(rater);
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        app.rename_rater(
            &key.read_value(),
            &rater.read_value(),
            name.read_untracked().trim(),
        );
    };
    view! {
        <Fold title>
            <form class="buttons" on:submit=submit>
                <input aria-label="New name" required pattern=".*\\S.*" bind:value=name />
                <button>"Rename"</button>
            </form>
        </Fold>
    }
    .into_any()
}

#[component]
pub fn Diagnostics() -> impl IntoView {
    let contents = App::get().contents;
    let worst_first = Memo::new(move |_| {
        let all = &contents.read().diagnostics;
        let with = |severity| (0..all.len()).filter(move |&at| all[at].severity == severity);
        let severities = [
            Severity::Error,
            Severity::Doubt,
            Severity::Warning,
            Severity::Note,
        ];
        Vec::from_iter(severities.into_iter().flat_map(with))
    });
    let draw = move |at: usize| {
        (move || contents.read().diagnostics.get(at).cloned().map(diagnostic)).into_any()
    };
    view! {
        <section class="card-list" aria-label="Diagnostics" hidden=move || worst_first.read().is_empty()>
            <Paged positions=worst_first draw />
        </section>
    }
}

fn diagnostic(found: Diagnostic) -> impl IntoView {
    let (tone, words) = match found.severity {
        Severity::Error => ("bad", "Not read"),
        Severity::Doubt => ("warn", "May hold a no"),
        Severity::Warning => ("warn", "Warning"),
        Severity::Note => ("plain", "Note"),
    };
    view! {
        <div class="diagnostic">
            {chip(tone, words)}
            <p><code>{found.file}</code>{found.place.map(|place| format!(", {place}"))} ": " {found.cause}</p>
        </div>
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
