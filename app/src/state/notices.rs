//! Short messages that do not stop the work.

use super::App;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use std::sync::Arc;

const SHOWN_MS: u32 = 4000;
const LINGERING_MS: u32 = 12_000;
const MOST_AT_ONCE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Goes away by itself, or when the next one comes.
    Plain,
    Question,
    Problem,
}

/// A button on a notice.
#[derive(Clone)]
pub struct Offer {
    pub title: String,
    pub act: Arc<dyn Fn() + Send + Sync>,
}

pub fn offer(title: impl Into<String>, act: impl Fn() + Send + Sync + 'static) -> Offer {
    Offer {
        title: title.into(),
        act: Arc::new(act),
    }
}

#[derive(Clone)]
pub struct Notice {
    pub number: u32,
    pub tone: Tone,
    pub text: String,
    pub offers: Vec<Offer>,
}

impl App {
    fn post(self, tone: Tone, text: String, offers: Vec<Offer>) -> u32 {
        *self.notices_posted.write_value() += 1;
        let number = self.notices_posted.get_value();
        self.notices.update(|notices| {
            notices.retain(|shown| {
                shown.text != text && (shown.tone, tone) != (Tone::Plain, Tone::Plain)
            });
            notices.push(Notice {
                number,
                tone,
                text,
                offers,
            });
            notices.drain(..notices.len().saturating_sub(MOST_AT_ONCE));
        });
        number
    }

    fn dismiss_after(self, delay_ms: u32, number: u32) {
        Timeout::new(delay_ms, move || self.dismiss(number)).forget();
    }

    pub fn say(self, text: impl Into<String>) {
        self.dismiss_after(SHOWN_MS, self.post(Tone::Plain, text.into(), Vec::new()));
    }

    /// Says what was done, with ways to take it back.
    pub fn say_offering(self, text: String, offers: Vec<Offer>) {
        self.dismiss_after(LINGERING_MS, self.post(Tone::Plain, text, offers));
    }

    /// Stays until it is answered or dismissed.
    pub fn ask(self, text: String, offers: Vec<Offer>) {
        self.post(Tone::Question, text, offers);
    }

    pub fn complain(self, text: impl Into<String>) {
        self.post(Tone::Problem, text.into(), Vec::new());
    }

    /// A problem that loses nothing, and so need not stay.
    pub fn warn(self, text: String) {
        self.dismiss_after(LINGERING_MS, self.post(Tone::Problem, text, Vec::new()));
    }

    /// The value, or a complaint about its error.
    pub fn or_complain<T>(self, result: Result<T, String>) -> Option<T> {
        result.map_err(|problem| self.complain(problem)).ok()
    }

    pub fn dismiss(self, number: u32) {
        self.notices.write().retain(|shown| shown.number != number);
    }
}
