//! The counts of findings above the worksheet, and the learnt risk.

use super::App;
use crate::browser::engine;
use groundsheet_desk::queue::Facet;
use groundsheet_worker::questions::{LearnRisk, LearntRisk};
use leptos::prelude::*;
use leptos::task::spawn_local;

#[derive(Clone, Copy, Default)]
pub struct Scanning {
    /// Whether the rater wants the overview. Until they say, the study decides.
    pub wants_overview: RwSignal<Option<bool>>,
    /// How good the risk is, or why there is none.
    pub standing: RwSignal<String>,
    /// How many acts the log held when the risk was learnt.
    learnt_from: RwSignal<usize>,
}

impl App {
    pub fn shows_overview(self) -> bool {
        self.list.queue.track();
        let by_itself = || self.desk.read_untracked().opens_on_overview();
        self.scanning.wants_overview.get().unwrap_or_else(by_itself)
    }

    /// Lists the sessions with this value, or lifts that filter if it is on.
    pub fn toggle_filter(self, facet: Facet, value: String) {
        self.list.query.update(|query| {
            if query.filters.remove(&facet).as_ref() != Some(&value) {
                query.filters.insert(facet, value);
            }
        });
        self.open_first_listed();
    }

    pub(super) fn take_risk(self, risk: LearntRisk) {
        self.desk.write().put_risks(risk.scores);
        self.scanning.standing.set(risk.standing);
        self.scanning
            .learnt_from
            .set(self.desk.read_untracked().log().events().count());
    }

    pub fn has_more_to_learn(self) -> bool {
        self.loading.read().is_none()
            && self.desk.read().log().events().count() != self.scanning.learnt_from.get()
    }

    /// Labels never move the rows by themselves, so learning from them waits for this.
    pub fn learn_risk_again(self) {
        spawn_local(async move {
            if let Some(risk) = self.or_complain(engine::ask(LearnRisk).await) {
                self.take_risk(risk);
                self.list.rearrange();
            }
        });
    }
}
