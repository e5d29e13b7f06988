//! Opens the transcript at the cited line, and fetches more steps as either end comes near.

use crate::browser::dom;
use crate::state::{Aim, App};
use gloo::timers::callback::Timeout;
use groundsheet_desk::sheet::Reach;
use leptos::html::Div;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::HtmlDivElement;

const NEAR_END_PIXELS: i32 = 400;
/// How far down the pane the cited line comes to rest.
const CITED_DEPTH: f64 = 0.38;
const STEP_DEPTH: f64 = 0.22;
const SETTLE_MS: u32 = 100;
const PAGE_SHARE: f64 = 0.8;

pub fn turn_page(direction: f64) {
    if let Some(steps) = dom::find(".steps") {
        steps.scroll_by_with_x_and_y(
            0.0,
            direction * PAGE_SHARE * f64::from(steps.client_height()),
        );
    }
}

/// Returns what to do on each scroll.
pub fn follow(app: App, scroller: NodeRef<Div>) -> impl Fn() + Copy {
    let fetching = StoredValue::new(false);
    let extend = move || {
        let Some(pane) = scroller
            .try_get_untracked()
            .flatten()
            .filter(|_| !fetching.get_value())
        else {
            return;
        };
        let Some((reach, edge)) = next_reach(app, &pane) else {
            return;
        };
        fetching.set_value(true);
        spawn_local(async move {
            app.extend_steps(reach, || hold_still(pane, edge)).await;
            request_animation_frame(move || fetching.set_value(false));
        });
    };
    // Where the pane came to rest after the latest jump.
    let rested = StoredValue::new(None);
    let is_traced = Memo::new(move |_| {
        app.sheet
            .worksheet
            .read()
            .as_ref()
            .is_some_and(|it| it.traced)
    });
    Effect::new(move |before: Option<u32>| {
        let ((jump, aim), is_traced) = (app.sheet.jump.get(), is_traced.get());
        let Some(pane) = scroller.get() else {
            return before.unwrap_or(u32::MAX);
        };
        // A long session's map arrives late and takes room, which must not cost the reader their place.
        let is_new = before != Some(jump);
        if !is_new
            && rested
                .get_value()
                .is_some_and(|top| top != pane.scroll_top())
        {
            return jump;
        }
        rested.set_value(None);
        request_animation_frame(move || {
            open_at(&pane, aim);
            rested.set_value(Some(pane.scroll_top()));
            // The first frame holds only what is in sight.
            fetching.set_value(true);
            Timeout::new(SETTLE_MS, move || {
                fetching.set_value(false);
                if is_traced {
                    extend();
                }
            })
            .forget();
        });
        jump
    });
    move || {
        extend();
        if let Some(pane) = scroller.get_untracked().filter(|pane| {
            rested
                .get_value()
                .is_some_and(|top| top != pane.scroll_top())
        }) {
            note_step_in_view(app, &pane);
        }
    }
}

fn open_at(pane: &HtmlDivElement, aim: Aim) {
    let at_depth = |selector: &str, depth: f64| {
        Some(top_of(pane, selector)? - depth * f64::from(pane.client_height()))
    };
    // A pinned command is not where it belongs, so what follows it is measured.
    let call = |step: &str| {
        at_depth(&format!("{step} .command + *"), STEP_DEPTH).or_else(|| top_of(pane, step))
    };
    let target = at_depth(".steps mark", CITED_DEPTH).or_else(|| match aim {
        Aim::Top => None,
        Aim::Step(step) => call(&step_selector(step)),
        Aim::Answer => at_depth(".steps .final", STEP_DEPTH).or_else(|| call(".step:last-of-type")),
    });
    pane.set_scroll_top(target.map_or(0, |top| pane.scroll_top() + top as i32));
}

/// The reviewer stays at a step until it has left the view.
fn note_step_in_view(app: App, pane: &HtmlDivElement) {
    let is_in_view = |&step: &usize| {
        dom::find(&step_selector(step)).is_some_and(|step| dom::overlaps(&step, pane))
    };
    if !is_in_view(&app.sheet.here.get_untracked()) {
        let steps = app.sheet.steps.read_untracked();
        if let Some(step) = steps.iter().map(|step| step.number).find(is_in_view) {
            app.sheet.here.set(step);
        }
    }
}

/// The steps to fetch, and the step at that end.
fn next_reach(app: App, pane: &HtmlDivElement) -> Option<(Reach, usize)> {
    let (first, last) = app
        .sheet
        .steps
        .with_untracked(|steps| Some((steps.first()?.number, steps.last()?.number)))?;
    let step_count = app.sheet.worksheet.get_untracked()?.step_count;
    let below = pane.scroll_height() - pane.client_height() - pane.scroll_top();
    if last < step_count && below < NEAR_END_PIXELS {
        Some((Reach::After(last), last))
    } else {
        (first > 1 && pane.scroll_top() < NEAR_END_PIXELS).then_some((Reach::Before(first), first))
    }
}

/// Keeps a step where it is on screen while steps come and go above it.
fn hold_still(pane: HtmlDivElement, step: usize) {
    let selector = step_selector(step);
    let before = top_of(&pane, &selector);
    request_animation_frame(move || {
        if let Some((before, after)) = before.zip(top_of(&pane, &selector)) {
            pane.set_scroll_top(pane.scroll_top() + (after - before).round() as i32);
        }
    });
}

fn step_selector(step: usize) -> String {
    format!("[data-step='{step}']")
}

fn top_of(pane: &HtmlDivElement, selector: &str) -> Option<f64> {
    Some(
        dom::find(selector)?.get_bounding_client_rect().top()
            - pane.get_bounding_client_rect().top(),
    )
}
