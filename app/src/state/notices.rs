//! Short messages that do not stop the work.

use super::App;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;

const SHOWN_MS: u32 = 4000;
const WARNED_MS: u32 = 12_000;
const MOST_PROBLEMS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tone {
    /// Goes away by itself.
    Plain,
    /// Stands out, and has a button to dismiss it.
    Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Notice {
    pub tone: Tone,
    pub text: String,
}

impl App {
    pub fn say(self, text: impl Into<String>) {
        let notice = Notice {
            tone: Tone::Plain,
            text: text.into(),
        };
        self.notices.update(|notices| {
            notices.retain(|notice| notice.tone == Tone::Problem);
            notices.push(notice.clone());
        });
        Timeout::new(SHOWN_MS, move || self.dismiss(&notice)).forget();
    }

    pub fn complain(self, text: impl Into<String>) {
        let notice = Notice {
            tone: Tone::Problem,
            text: text.into(),
        };
        self.notices.update(|notices| {
            notices.retain(|shown| *shown != notice);
            notices.push(notice);
            notices.drain(..notices.len().saturating_sub(MOST_PROBLEMS));
        });
    }

    /// A problem that loses nothing, and so need not stay.
    pub fn warn(self, text: String) {
        self.complain(text.clone());
        Timeout::new(WARNED_MS, move || {
            self.dismiss(&Notice {
                tone: Tone::Problem,
                text,
            })
        })
        .forget();
    }

    /// The value, or a complaint about its error.
    pub fn or_complain<T>(self, result: Result<T, String>) -> Option<T> {
        result.map_err(|problem| self.complain(problem)).ok()
    }

    pub fn dismiss(self, notice: &Notice) {
        self.notices
            .update(|notices| notices.retain(|shown| shown != notice));
    }
}
