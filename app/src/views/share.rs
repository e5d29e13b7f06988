//! Links, packed worksheets and exports.

use super::widgets::{Select, Switch};
use crate::browser::{dom, engine};
use crate::state::{App, Tab};
use groundsheet_desk::address::policy_suffix;
use groundsheet_desk::words::{count, grouped};
use groundsheet_exchange::{Choice, Export, LINK_LIMIT};
use groundsheet_worker::questions::{Link, MakeLink, SaveAnswers, SaveExport};
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::collections::BTreeSet;

/// Asks what to share, and keeps `share` up to date with the answer.
#[component]
fn Scope(share: RwSignal<Choice>) -> impl IntoView {
    let app = App::get();
    let scope = RwSignal::new("study".to_owned());
    let mut scopes = vec![("study", "The whole study".to_owned(), None)];
    untrack(|| {
        let (desk, queue) = (app.desk.read(), app.list.queue.read());
        let listed: BTreeSet<String> = queue
            .positions
            .iter()
            .filter_map(|&position| desk.id(position))
            .map(str::to_owned)
            .collect();
        if matches!(app.tab_shown(), Tab::Worksheet | Tab::Answers) {
            let (noun, all) = (desk.listed().noun(), desk.positions_of(desk.listed()).len());
            let narrowed = (1..all).contains(&listed.len());
            scopes.extend(narrowed.then(|| {
                (
                    "listed",
                    format!("The {}", count(listed.len(), &format!("listed {noun}"))),
                    Some(listed),
                )
            }));
            scopes.extend(
                app.list
                    .open
                    .get()
                    .and_then(|position| desk.id(position))
                    .map(|id| {
                        (
                            "open",
                            format!("The open {noun}"),
                            Some([id.to_owned()].into()),
                        )
                    }),
            );
        }
    });
    let options = scopes
        .iter()
        .map(|(key, words, _)| ((*key).to_owned(), words.clone()))
        .collect();
    let choose = move |chosen: String| {
        share.write().ids = scopes
            .iter()
            .find(|(key, ..)| *key == chosen)
            .and_then(|(.., ids)| ids.clone());
        scope.set(chosen);
    };
    view! {
        <Select title="Include" options value=scope on_change=choose />
        <Switch
            title="Blind: no verdicts, outcomes, strata or labels"
            on=Signal::derive(move || share.read().blind) on_change=move |blind| share.write().blind = blind
        />
    }
}

#[component]
pub fn LinkMaker() -> impl IntoView {
    let app = App::get();
    let share = RwSignal::new(Choice::default());
    // With the link, and whether it is on the clipboard.
    let made = RwSignal::new(None::<(String, Option<(String, bool)>)>);
    Effect::new(move || {
        let asked = share.get();
        made.set(None);
        spawn_local(async move {
            let shared = app.or_complain(
                engine::ask(MakeLink {
                    choice: asked.clone(),
                    base: dom::base_url(),
                })
                .await,
            );
            let Some(Link { holds, url }) =
                shared.filter(|_| share.try_get_untracked() == Some(asked))
            else {
                return;
            };
            let link = match url {
                Some(url) => {
                    let url = url + &policy_suffix(app.list.policy.get_untracked());
                    Some((url.clone(), dom::copy(&url).await))
                }
                None => None,
            };
            made.try_set(Some((holds, link)));
        });
    });
    let result = move || match made.get() {
        None => view! { <p class="hint">"Packing…"</p> }.into_any(),
        Some((holds, Some((url, copied)))) => link(holds, url, copied),
        Some((holds, None)) => too_long(holds),
    };
    view! {
        <Scope share />
        <div class="link-result" role="status">{result}</div>
        <p class="buttons"><button on:click=move |_| app.save_as_one_file(share.get_untracked())>"Save as one file"</button></p>
    }
}

fn link(holds: String, url: String, copied: bool) -> AnyView {
    let select_all =
        |event: leptos::ev::FocusEvent| event_target::<web_sys::HtmlInputElement>(&event).select();
    view! {
        <p>
            <b>{if copied { "Copied. " } else { "Copy it from below. " }}</b>
            "The link holds " {holds} ", and is " {count(url.len(), "character")} " long. Whoever has it can read all of that."
        </p>
        <input class="link-text" readonly aria-label="Link" value=url on:focus=select_all />
        {dom::base_url().starts_with("file:").then(|| view! {
            <p class="banner warn">"This link points at a file on this computer. To reach a colleague, send one file instead."</p>
        })}
    }
    .into_any()
}

fn too_long(holds: String) -> AnyView {
    view! {
        <p class="banner warn">
            "Too long for a link: " {holds} " would pass " {grouped(LINK_LIMIT)}
            " characters, and a link never trims a session. Include less, or send one file."
        </p>
    }
    .into_any()
}

const EXPORTS: [(Export, &str, &str); 3] = [
    (
        Export::Labels,
        "Labels CSV",
        "Each rater’s labels, notes and tags.",
    ),
    (
        Export::Benchmark,
        "Benchmark CSV",
        "The benchmark, or every session if there is none, with gates and final labels.",
    ),
    (
        Export::Worksheets,
        "Markdown worksheets",
        "A zip with each session’s verdicts, marked quotes and real output.",
    ),
];

#[component]
pub fn ExportChoices() -> impl IntoView {
    let app = App::get();
    let share = RwSignal::new(Choice::default());
    let export = move |(export, title, hint): (Export, &'static str, &'static str)| {
        let save = move |_| {
            app.note_exported(export);
            app.save(SaveExport(export));
        };
        view! { <li><button on:click=save>{title}</button><span class="hint">{hint}</span></li> }
    };
    // In a blind pack, there is nothing to give away.
    let blind = app
        .desk
        .with_untracked(|desk| desk.secrets(false).len().min(desk.hidden_count()));
    let desk = app.desk.read_untracked();
    let has_rows = |(export, ..): &(Export, &str, &str)| match export {
        Export::Labels => desk.log().events().next().is_some(),
        _ => desk.session_count() > 0,
    };
    let exports = EXPORTS
        .into_iter()
        .filter(has_rows)
        .map(export)
        .collect_view();
    let verdicts = untrack(|| app.can_save_answers()).then(|| view! {
        <li>
            <button on:click=move |_| app.save_answers(SaveAnswers::Verdicts)>"Final verdicts CSV"</button>
            <span class="hint">"Each answer’s final verdict, and who decided it."</span>
        </li>
    });
    drop(desk);
    view! {
        <ul class="exports">{verdicts}{exports}</ul>
        {(blind > 0).then(|| view! {
            <p class="banner warn">"These files show what was said of the " {count(blind, "session")} " still blind to you. Once you save one, your labels on those are sighted."</p>
        })}
        <h3>"A worksheet in one file"</h3>
        <p class="hint">"The app and the study together. It opens from disk, with no network."</p>
        <Scope share />
        <p class="buttons"><button on:click=move |_| app.save_as_one_file(share.get_untracked())>"Save as one file"</button></p>
    }
}
