//! The whole session at a glance: a map, the changed files and the last check.

use crate::state::App;
use groundsheet_desk::sheet::{Beat, BeatKind, Cell, Touched, Worksheet};
use groundsheet_desk::words::count;
use leptos::prelude::*;
use std::sync::Arc;

/// A session this short is its own map.
const FEWEST_MAPPED_STEPS: usize = 6;
const FILES_AT_FIRST: usize = 3;
const MOST_LISTED: usize = 200;

pub fn glance(worksheet: Arc<Worksheet>) -> AnyView {
    let map = &worksheet.map;
    let (has_changes, is_long) = (
        !map.changes.is_empty(),
        worksheet.step_count >= FEWEST_MAPPED_STEPS,
    );
    let is_mapped = has_changes || (is_long && !map.checks.is_empty());
    let lanes = || {
        view! {
            <span class="lanes hint" aria-hidden="true">{has_changes.then_some(view! { <span>"Changes"</span> })} <span>"Checks"</span></span>
            <div class="map" class:one-lane=!has_changes aria-hidden="true">{map.cells(worksheet.step_count).iter().map(cell).collect_view()}</div>
        }
    };
    let tools = || {
        view! {
            <span class="hint">"Tools"</span>
            <ul class="touched" aria-label="Tools called">{map.tools.iter().take(MOST_LISTED).map(touched).collect_view()}</ul>
        }
    };
    view! {
        <section class="glance" aria-label="Changes and checks" hidden={!is_mapped && map.tools.is_empty()}>
            {is_mapped.then(lanes)}
            {(!map.files.is_empty()).then(|| files(worksheet.clone()))}
            {if map.tools.is_empty() { last_check(&worksheet) } else { tools().into_any() }}
        </section>
    }
    .into_any()
}

/// For the pointer only: the keys and the lists below lead to the same places.
fn cell(cell: &Cell<'_>) -> AnyView {
    let (app, steps) = (App::get(), cell.steps.clone());
    let beats = || cell.change.into_iter().chain(cell.check);
    let told: Vec<String> = beats()
        .map(|beat| format!("Step {}: {}\n{}", beat.step, beat.words, beat.detail))
        .collect();
    let title = if told.is_empty() {
        format!("Step {}", steps.start())
    } else {
        told.join("\n")
    };
    let (step, span) = beats().next().map_or((*steps.start(), None), |beat| {
        (beat.step, beat.span.clone())
    });
    let kind = |beat: Option<&Beat>| beat.map(|beat| beat.kind.name());
    view! {
        <div
            title=title data-change=kind(cell.change) data-check=kind(cell.check)
            class:here=move || steps.contains(&app.sheet.here.get()) on:click=move |_| app.jump_to(step, span.clone())
        ></div>
    }
    .into_any()
}

fn files(worksheet: Arc<Worksheet>) -> AnyView {
    let unfolded = RwSignal::new(false);
    let all = &worksheet.map.files;
    let weighty = all
        .iter()
        .filter(|file| file.kind != BeatKind::Scratch)
        .count();
    let at_first = weighty.min(FILES_AT_FIRST);
    let rest = match all.len() - at_first {
        0 => None,
        left if at_first == weighty => Some(count(left, "scratch file")),
        left => Some(format!("{left} more")),
    };
    let toggle = rest.map(|rest| view! {
        <li><button class="link" aria-expanded=move || unfolded.get().to_string() on:click=move |_| unfolded.update(|open| *open = !*open)>
            {move || if unfolded.get() { "Fewer".to_owned() } else { rest.clone() }}
        </button></li>
    });
    let listed = move || {
        let shown = if unfolded.get() {
            MOST_LISTED
        } else {
            at_first
        };
        worksheet
            .map
            .files
            .iter()
            .take(shown)
            .map(touched)
            .collect_view()
    };
    view! {
        <span class="hint">"Files"</span>
        <ul class="touched" class:unfolded=unfolded aria-label="Changed files">{listed} {toggle}</ul>
    }
    .into_any()
}

fn touched(touched: &Touched) -> AnyView {
    let (app, own) = (App::get(), touched.clone());
    let times = (touched.steps.len() > 1).then(|| format!(" ×{}", touched.steps.len()));
    let show = move |_| app.jump_to(own.step_after(app.sheet.here.get_untracked()), None);
    view! {
        <li>
            <button class="beat" data-beat=touched.kind.name() title=touched.path.clone() data-repeats="" on:click=show>
                <code>{touched.name().to_owned()}</code> " " {touched.words.clone()} {times}
            </button>
        </li>
    }
    .into_any()
}

fn last_check(worksheet: &Worksheet) -> AnyView {
    let (app, map) = (App::get(), &worksheet.map);
    let check = map.checks.last().map(|check| view! {
        <button class="last-check" on:click=move |_| app.show_check(false)>
            {beat_chip(check)} <span class="hint">"step " {check.step}</span> <code>{check.detail.clone()}</code> <kbd aria-hidden="true">"r"</kbd>
        </button>
    });
    let unchecked = map.unchecked.clone().map(|unchecked| view! {
        <button class="unchecked" on:click=move |_| app.jump_to(unchecked.step.unwrap_or_default(), None)>{unchecked.text}</button>
    });
    let has_any = check.is_some() || unchecked.is_some();
    has_any
        .then(|| view! { <span class="hint">"Last check"</span> <div>{check} {unchecked}</div> })
        .into_any()
}

pub fn beat_chip(beat: &Beat) -> AnyView {
    view! { <span class="beat" data-beat=beat.kind.name()>{beat.words.clone()}</span> }.into_any()
}
