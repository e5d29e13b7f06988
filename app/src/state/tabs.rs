//! Keeps the browser's tabs in step. They share work, files and settings; each has its own rater,
//! blind mode and round.

use super::storage::{Work, stored_files};
use super::{App, StudyRecord};
use crate::browser::engine;
use gloo::events::EventListener;
use groundsheet_worker::encoding::{from_json, to_json};
use groundsheet_worker::protocol::Request;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::{BroadcastChannel, MessageEvent};

/// What has changed in a study.
#[derive(Serialize, Deserialize)]
pub(super) enum Change {
    /// Each with whether it has been downloaded.
    Work(Vec<(Work, bool)>),
    Settings(Box<StudyRecord>),
    Files,
    Deleted,
}

thread_local! {
    static CHANNEL: BroadcastChannel = BroadcastChannel::new("groundsheet").unwrap_throw();
}

pub(super) fn tell_other_tabs(study: &str, change: Change) {
    let message = to_json(&(study, change)).into();
    CHANNEL.with(|channel| channel.post_message(&message).unwrap_throw());
}

impl App {
    pub(super) fn follow_other_tabs(self) {
        let listen = move |message: &web_sys::Event| {
            let json = message.unchecked_ref::<MessageEvent>().data().as_string();
            if let Ok((study, change)) = from_json(&json.unwrap_or_default()) {
                self.follow(study, change);
            }
        };
        CHANNEL.with(|channel| EventListener::new(channel, "message", listen).forget());
    }

    fn follow(self, study: String, change: Change) {
        let is_open = self.study_id().as_ref() == Some(&study);
        match change {
            Change::Work(mut work) => {
                work.retain(|(work, _)| is_open || matches!(work, Work::Seen { .. }));
                self.take_in(work);
            }
            _ if !is_open => {}
            Change::Settings(record) => {
                let earlier = self.study.write().replace((*record).clone());
                if earlier
                    .as_ref()
                    .is_some_and(|earlier| earlier.gate != record.gate)
                {
                    engine::send(&Request::SetGate(record.gate.clone()), []);
                }
                if earlier.is_some_and(|earlier| earlier.options != record.options) {
                    engine::send(&Request::SetOptions(record.options), []);
                }
            }
            Change::Files => spawn_local(async move {
                if let Ok(stored) = stored_files(&study).await
                    && self.study_id() == Some(study)
                {
                    self.match_files(stored);
                }
            }),
            Change::Deleted => self.study_was_deleted(),
        }
    }
}
