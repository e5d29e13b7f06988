//! The frame around every view: the top bar, banners and notices.

use super::answers::{AnswersDesk, Disagreements};
use super::dialogs::Dialogs;
use super::disputes::Disputes;
use super::drop::DropTarget;
use super::evidence::Evidence;
use super::files::Files;
use super::overview::Overview;
use super::queue::QueuePane;
use super::report::Report;
use super::start::Start;
use super::transcript::TranscriptPane;
use super::widgets::Logo;
use crate::browser::files;
use crate::state::{App, Dialog, Notice, Offer, Tab, Tone};
use groundsheet_desk::address::Source;
use groundsheet_desk::queue::Kind;
use groundsheet_desk::words::{count, grouped};
use groundsheet_formats::Severity;
use groundsheet_worker::questions::Topic;
use leptos::prelude::*;
use strum::VariantArray;

#[component]
pub fn Shell() -> impl IntoView {
    let app = App::get();
    super::keys::listen(app);
    let has_work = Memo::new(move |_| app.loading.read().is_some() || app.has_records());
    let tab = Memo::new(move |_| app.tab_shown());
    let page = move || match (has_work.get(), tab.get()) {
        (false, _) => app.ready.get().then(Start).into_any(),
        (true, Tab::Worksheet) => Worksheet().into_any(),
        (true, Tab::Answers) => AnswersDesk().into_any(),
        (true, Tab::Disagreements) => Disagreements().into_any(),
        (true, Tab::Disputes) => Disputes().into_any(),
        (true, Tab::Report) => Report().into_any(),
        (true, Tab::Files) => Files().into_any(),
    };
    view! {
        <header class="bar">
            <h1>
                <button class="brand" title="All studies" on:click=move |_| app.go_to(Source::Start)>
                    <Logo />
                    <span>"groundsheet"</span>
                </button>
            </h1>
            {move || has_work.get().then(|| view! { <Tabs shown=tab /><Actions /> })}
            {move || app.ready.get().then(|| view! { <FileInput /> })}
            <Loading />
        </header>
        <main>
            <Banners />
            {page}
        </main>
        <Notices />
        <Dialogs />
        <DropTarget />
    }
}

#[component]
fn Worksheet() -> impl IntoView {
    let app = App::get();
    let is_waiting =
        Memo::new(move |_| app.loading.read().is_some() && app.sheet.worksheet.read().is_none());
    let panes = move || match is_waiting.get() {
        true => view! { <p class="empty waiting">"Reading the study…"</p> }.into_any(),
        false => view! { <Evidence /><TranscriptPane /> }.into_any(),
    };
    let shows_overview = Memo::new(move |_| app.shows_overview());
    view! { {move || shows_overview.get().then(Overview)} <div class="worksheet"><QueuePane />{panes}</div> }
}

/// The page's one file input. Buttons that pick files click it.
#[component]
fn FileInput() -> impl IntoView {
    let app = App::get();
    view! {
        <input
            id="file-input" class="unseen" type="file" multiple tabindex="-1" aria-label="Pick files"
            on:change=move |event| app.add_files(files::picked(&event_target(&event)))
        />
    }
}

#[component]
fn Tabs(shown: Memo<Tab>) -> impl IntoView {
    let app = App::get();
    let tab = move |tab: Tab| {
        let badge = Memo::new(move |_| match tab {
            Tab::Disputes => app.desk.read().open_disputes(),
            Tab::Files => app
                .contents
                .read()
                .diagnostics
                .iter()
                .filter(|found| found.severity != Severity::Note)
                .count(),
            _ => 0,
        });
        view! {
            <button
                class="tab"
                hidden=move || !app.offers(tab)
                aria-current=move || (shown.get() == tab).then_some("page")
                on:click=move |_| app.show_tab(tab)
            >
                {tab.title()}
                {move || (badge.get() > 0).then(|| view! { " " <span class="badge">{grouped(badge.get())}</span> })}
            </button>
        }
    };
    view! { <nav aria-label="Views">{Tab::VARIANTS.iter().copied().map(tab).collect_view()}</nav> }
}

#[component]
fn Actions() -> impl IntoView {
    let app = App::get();
    let opens = move |dialog| move |_| app.dialog.set(Some(dialog));
    let busy = move || app.loading.read().is_some();
    let rater = Memo::new(move |_| app.desk.read().rater().to_owned());
    let undownloaded = move || match app.undownloaded.read().len() {
        0 if app.copying.get() > 0 => "Storing the files…".to_owned(),
        0 => String::new(),
        changes => format!("{} not downloaded", count(changes, "change")),
    };
    view! {
        <div class="actions">
            <span class="undownloaded" aria-busy=move || app.copying.get().ne(&0).to_string()>{undownloaded}</span>
            <button class="quiet rater" title="Who is labelling" on:click=opens(Dialog::Rater)>
                {move || if rater.read().is_empty() { "No rater yet".to_owned() } else { format!("Rater: {}", rater.read()) }}
            </button>
            <button class="quiet" aria-label="Keys" title="Keys" on:click=opens(Dialog::Keys)><kbd>"?"</kbd></button>
            <button disabled=busy on:click=opens(Dialog::Link)>"Copy link"</button>
            <button disabled=busy on:click=opens(Dialog::Export)>"Export…"</button>
            <button class="primary" title="Save the adjudication file" on:click=move |_| app.download()>"Download"</button>
        </div>
    }
}

#[component]
fn Loading() -> impl IntoView {
    let app = App::get();
    let busy = Memo::new(move |_| app.loading.read().is_some());
    let share = move || {
        app.loading
            .read()
            .as_ref()
            .map_or(0.0, |progress| progress.share)
    };
    move || {
        busy.get().then(|| view! { <progress class="loading" aria-label="Reading and verifying" aria-busy="true" value=share /> })
    }
}

#[component]
fn Banners() -> impl IntoView {
    let app = App::get();
    let changed = Memo::new(move |_| {
        let desk = app.desk.read();
        let changed = Vec::from_iter(desk.changed_sessions());
        let rule = match desk.kind_at(*changed.first()?) {
            Kind::Session => "a pass counts nowhere and a fail still bars the session",
            Kind::Answer => "they do not count",
        };
        let rows = desk.count_of(&changed);
        Some(format!(
            "{rows} changed after being labelled. Until those labels are confirmed, {rule}."
        ))
    });
    let storage = move || {
        app.storage_trouble
            .get()
            .map(|text| view! { <p class="banner bad" role="alert">{text}</p> })
    };
    let stale = move || {
        changed.get().map(|text| {
            view! {
                <p class="banner warn" role="status">
                    <span>{text}</span>
                    <button on:click=move |_| app.list_changed()>"List them"</button>
                    <button on:click=move |_| app.confirm_changed(None)>"Confirm all"</button>
                </p>
            }
        })
    };
    let hidden = Memo::new(move |_| {
        let (sessions, answers) = match app.tab_shown() {
            _ if app.loading.read().is_some() => return None,
            Tab::Report if app.reporting.topic.get() != Topic::Sample => (true, false),
            Tab::Disputes => (true, true),
            Tab::Disagreements => (false, true),
            _ => return None,
        };
        let desk = app.desk.read();
        let counts = [
            (sessions, desk.hidden_count(), "blind session"),
            (answers, desk.hidden_answers().len(), "blind answer"),
        ];
        let left_out = counts
            .into_iter()
            .filter(|&(matters, number, _)| matters && number > 0);
        let left_out = Vec::from_iter(left_out.map(|(_, number, noun)| count(number, noun)));
        (!left_out.is_empty()).then(|| left_out.join(" and "))
    });
    let blind = move || {
        hidden.get().map(|hidden| view! {
            <p class="banner blind" role="status">
                <span>"This leaves out " {hidden} ". Label them first or, if you are not rating them, reveal them."</span>
                <button on:click=move |_| app.reveal_all()>"Reveal them"</button>
            </p>
        })
    };
    (storage, stale, blind)
}

#[component]
fn Notices() -> impl IntoView {
    let app = App::get();
    let draw = move |Notice {
                         number,
                         tone,
                         text,
                         offers,
                     }| {
        let is_problem = tone == Tone::Problem;
        let offer = move |Offer { title, act }| {
            let take = move |_| {
                app.dismiss(number);
                act();
            };
            view! { <button on:click=take>{title}</button> }
        };
        view! {
            <p class="notice" class:problem=is_problem class:question=tone == Tone::Question role=is_problem.then_some("alert")>
                <span>{text}</span>
                <span class="offers">{offers.into_iter().map(offer).collect_view()}</span>
                {(tone != Tone::Plain).then(|| view! {
                    <button class="quiet" aria-label="Dismiss" on:click=move |_| app.dismiss(number)>"×"</button>
                })}
            </p>
        }
    };
    view! {
        <div class="notices" role="status">
            <For each=move || app.notices.get() key=|notice| notice.number children=draw />
        </div>
    }
}
