//! Saying what a tool is.

use super::App;
use super::notices::offer;
use crate::browser::engine;
use groundsheet_verifier::ToolKind;
use groundsheet_worker::protocol::{LoadProgress, Request};
use leptos::prelude::*;

impl App {
    /// Has every session checked again. `Unknown` takes a choice back, even one that a file brought.
    pub fn declare_tool(self, name: String, kind: ToolKind) {
        self.change_settings(|record| {
            record.gate.tools.insert(name.to_ascii_lowercase(), kind);
            engine::send(&Request::SetGate(record.gate.clone()), []);
        });
        self.loading.set(Some(LoadProgress::default()));
        if kind != ToolKind::Unknown {
            let text = format!("Every session now takes {name} for {}.", kind.in_words());
            let undo = move || self.declare_tool(name.clone(), ToolKind::Unknown);
            self.say_offering(text, vec![offer("Undo", undo)]);
        }
    }
}
