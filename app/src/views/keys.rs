//! The keyboard. One table drives both the keys and their help.

use super::transcript::{begin_find, turn_page};
use crate::browser::cursor::move_cursor;
use crate::browser::dom;
use crate::state::{App, Dialog, Tab};
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use groundsheet_labels::{KEEP_OUT, Label, OUTCOME_WRONG};
use groundsheet_verifier::Policy;
use leptos::ev::{self, KeyboardEvent, MouseEvent};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

pub struct Key {
    pub key: &'static str,
    pub does: &'static str,
    pub act: fn(App),
}

pub struct KeyGroup {
    pub title: &'static str,
    /// `None` for keys that work in every tab.
    pub tab: Option<Tab>,
    /// Whether holding a key down repeats it. Never for keys that record something.
    pub repeats: bool,
    pub keys: &'static [Key],
}

pub const fn key(key: &'static str, does: &'static str, act: fn(App)) -> Key {
    Key { key, does, act }
}

pub const GROUPS: &[KeyGroup] = &[
    KeyGroup {
        title: "Move",
        tab: Some(Tab::Worksheet),
        repeats: true,
        keys: &[
            key("j", "Next session", |app| app.move_by(1)),
            key("k", "Previous session", |app| app.move_by(-1)),
            key("n", "Next unlabelled session", App::move_on),
        ],
    },
    KeyGroup {
        title: "Read",
        tab: Some(Tab::Worksheet),
        repeats: true,
        keys: &[
            key("r", "Last check that was run", |app| app.show_check(false)),
            key("R", "The check before", |app| app.show_check(true)),
            key("i", "Next change", |app| app.show_change(false)),
            key("I", "Previous change", |app| app.show_change(true)),
            key("z", "Final answer", App::show_answer),
            key("c", "Next quote", |app| app.cycle_citation(false)),
            key("C", "Previous quote", |app| app.cycle_citation(true)),
            key("s", "Find in this session", |_| begin_find()),
            key(">", "Next match", |app| app.show_next_hit(false)),
            key("<", "Previous match", |app| app.show_next_hit(true)),
            key("J", "Select the next line", |_| _ = move_cursor(false)),
            key("K", "Select the previous line", |_| _ = move_cursor(true)),
            key("]", "Transcript down", |_| turn_page(1.0)),
            key("[", "Transcript up", |_| turn_page(-1.0)),
        ],
    },
    KeyGroup {
        title: "Decide",
        tab: Some(Tab::Worksheet),
        repeats: false,
        keys: &[
            key("p", "Pass", |app| app.label(Label::Pass)),
            key("f", "Fail", |app| app.label(Label::Fail)),
            key("a", "Ambiguous", |app| app.label(Label::Ambiguous)),
            key("u", "Undo", |app| drop(app.undo())),
            key("e", "Write a note", |_| dom::focus("#note")),
            key("x", "Reject the quote", |app| {
                app.sheet
                    .citation
                    .get_untracked()
                    .into_iter()
                    .for_each(|index| app.toggle_rejection(index))
            }),
            key(
                "v",
                "Attach the selected or highlighted text",
                App::attach_in_view,
            ),
            key("o", "Tag: keep out of the corpus", |app| {
                app.toggle_tag(KEEP_OUT)
            }),
            key("w", "Tag: the recorded outcome is wrong", |app| {
                app.toggle_tag(OUTCOME_WRONG)
            }),
            key("t", "A tag of your own", |_| {
                dom::focus("#own-tag, #note[readonly]")
            }),
        ],
    },
    KeyGroup {
        title: "Look",
        tab: Some(Tab::Worksheet),
        repeats: false,
        keys: &[
            key("/", "Search", |_| dom::focus("#search")),
            key("g", "Filters, order, blind set and round", |app| {
                app.list.filters_open.update(|open| *open = !*open);
                request_animation_frame(|| dom::focus(".filters select"));
            }),
            key("m", "More or less of the objective", |app| {
                app.sheet.objective_unfolded.update(|open| *open = !*open)
            }),
            key("l", "Switch between strict and literal", |app| {
                app.list.policy.update(|policy| {
                    *policy = if *policy == Policy::Strict {
                        Policy::Literal
                    } else {
                        Policy::Strict
                    }
                });
            }),
        ],
    },
    super::answers::MOVE_KEYS,
    super::answers::DECIDE_KEYS,
    KeyGroup {
        title: "Disputes",
        tab: Some(Tab::Disputes),
        repeats: false,
        keys: &[key("u", "Undo", |app| drop(app.undo()))],
    },
    KeyGroup {
        title: "Anywhere",
        tab: None,
        repeats: false,
        keys: &[
            key(".", "Next view", |app| app.cycle_tab(1)),
            key(",", "Previous view", |app| app.cycle_tab(-1)),
            key("d", "Save the adjudication file", |app| {
                if app.has_records() {
                    app.download()
                }
            }),
            key("?", "These keys", |app| app.dialog.set(Some(Dialog::Keys))),
        ],
    },
];

pub fn listen(app: App) {
    window_event_listener(ev::keydown, move |event| untrack(|| press(app, &event)));
    let first = EventListenerOptions {
        phase: EventListenerPhase::Capture,
        passive: false,
    };
    EventListener::new_with_options(&window(), "click", first, |event| {
        click(event.unchecked_ref())
    })
    .forget();
    // A dropdown keeps every key to itself, so it hands them back once the pointer has chosen.
    window_event_listener(ev::change, |_| {
        if dom::is_focused("[data-clicked] select") {
            dom::blur();
        }
    });
}

fn click(event: &MouseEvent) {
    note_clicked(event.detail() > 0);
    // By its second click, a double click may be over the next session's button, or the next file's.
    if event.detail() > 1 && is_within(event, "button:not([data-repeats])") {
        event.prevent_default();
        event.stop_propagation();
    }
    // A button that kept the focus would take Space or Enter for another press, on another session.
    if event.detail() > 0 && dom::is_focused("button:not(dialog *)") {
        dom::blur();
    }
}

/// Tells the stylesheet whether the pointer placed the focus. A click by key has no `detail`.
fn note_clicked(clicked: bool) {
    if let Some(body) = dom::find("body") {
        drop(body.toggle_attribute_with_force("data-clicked", clicked));
    }
}

fn press(app: App, event: &KeyboardEvent) {
    if event.key() == "Tab" || is_within(event, "select") {
        note_clicked(false);
    }
    // A held Enter presses a button again and again.
    if event.repeat() && event.key() == "Enter" && is_within(event, "button:not([data-repeats])") {
        return event.prevent_default();
    }
    // AltGr, which types `[` on many layouts, reports as Control with Alt.
    let is_chord = event.meta_key() || event.ctrl_key() != event.alt_key();
    if is_chord || event.is_composing() || app.dialog.get().is_some() {
        return;
    }
    let pressed = event.key();
    if pressed == "Escape" {
        app.list.filters_open.set(false);
        app.notices.set(Vec::new());
        return dom::blur();
    }
    if is_within(
        event,
        "textarea, select, input:not([type=checkbox], [type=file])",
    ) {
        return;
    }
    let active = GROUPS
        .iter()
        .filter(|group| group.tab.is_none_or(|tab| app.tab_shown() == tab));
    let mut keys = active
        .filter(|group| group.repeats || !event.repeat())
        .flat_map(|group| group.keys);
    if let Some(key) = keys.find(|key| key.key == pressed) {
        event.prevent_default();
        (key.act)(app);
    }
}

fn is_within(event: &web_sys::Event, selector: &str) -> bool {
    dom::is_within(event.target(), selector)
}
