//! Opens the transcript at the cited line, and fetches more steps as either end comes near.

use crate::browser::dom;
use crate::state::App;
use gloo::timers::callback::Timeout;
use groundsheet_desk::sheet::Reach;
use leptos::html::Div;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::HtmlDivElement;

const NEAR_END_PIXELS: i32 = 400;
/// How far down the pane the cited line comes to rest.
const CITED_DEPTH: f64 = 0.38;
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
    let on_scroll = move || {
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
    Effect::new(move || {
        let (_, step) = app.sheet.jump.get();
        let Some(pane) = scroller.get() else { return };
        request_animation_frame(move || {
            open_at(&pane, step);
            // The first frame holds only what is in sight.
            fetching.set_value(true);
            Timeout::new(SETTLE_MS, move || {
                fetching.set_value(false);
                if app
                    .sheet
                    .worksheet
                    .get_untracked()
                    .is_some_and(|worksheet| worksheet.traced)
                {
                    on_scroll();
                }
            })
            .forget();
        });
    });
    on_scroll
}

fn open_at(pane: &HtmlDivElement, step: usize) {
    let depth = f64::from(pane.client_height()) * CITED_DEPTH;
    let cited = top_of(pane, ".steps mark").map(|top| top - depth);
    let target = cited.or_else(|| top_of(pane, &step_selector(step)));
    pane.set_scroll_top(target.map_or(0, |top| pane.scroll_top() + top as i32));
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
