//! The page's state, and what each of the user's acts does to it.
//!
//! [`App`] is a bundle of signals. Each module here adds the methods of one concern.

mod address;
mod announce;
mod answers;
mod files;
mod finding;
mod following;
mod keeping;
mod labelling;
mod list;
mod loading;
mod model;
mod notes;
mod notices;
mod opening;
mod overview;
mod rater;
mod report;
mod sharing;
mod sheet;
mod sources;
mod storage;
mod tabs;
mod tools;
mod transcript;
mod viewpoint;

pub use list::{List, Subset};
pub use model::ModelState;
pub use notices::{Notice, Offer, Tone};
pub use sheet::{Aim, Sheet};
pub use storage::{StudyRecord, stored_studies};

use crate::browser::engine;
use groundsheet_desk::address::Source;
use groundsheet_desk::queue::{Desk, Kind};
use groundsheet_labels::Event;
use groundsheet_worker::protocol::{Contents, LoadProgress};
use leptos::prelude::*;
use std::collections::BTreeSet;
use strum::VariantArray;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub enum Tab {
    #[default]
    Worksheet,
    Answers,
    Disagreements,
    Disputes,
    Report,
    Files,
}

impl Tab {
    /// What the desk lists while this tab is shown.
    pub fn lists(self) -> Option<Kind> {
        match self {
            Self::Worksheet => Some(Kind::Session),
            Self::Answers | Self::Disagreements => Some(Kind::Answer),
            _ => None,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Worksheet => "Worksheet",
            Self::Answers => "Answers",
            Self::Disagreements => "Disagreements",
            Self::Disputes => "Disputes",
            Self::Report => "Report",
            Self::Files => "Files",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Keys,
    Rater,
    Link,
    Export,
    Model,
}

#[derive(Clone, Copy)]
pub struct App {
    /// False until it is known whether a study will open.
    pub ready: RwSignal<bool>,
    pub source: RwSignal<Source>,
    /// Whether the next study made from files is all blind.
    pub starts_blind: RwSignal<bool>,
    pub study: RwSignal<Option<StudyRecord>>,
    pub contents: RwSignal<Contents>,
    pub loading: RwSignal<Option<LoadProgress>>,
    pub desk: RwSignal<Desk>,
    pub undownloaded: RwSignal<BTreeSet<Event>>,
    /// How many writes of files to storage are under way.
    pub copying: RwSignal<usize>,
    /// Set while some work is in this tab only.
    pub storage_trouble: RwSignal<Option<String>>,
    pub tab: RwSignal<Tab>,
    pub dialog: RwSignal<Option<Dialog>>,
    pub notices: RwSignal<Vec<Notice>>,
    pub list: List,
    pub sheet: Sheet,
    pub scanning: overview::Scanning,
    pub answers: answers::Answers,
    pub reporting: report::Reporting,
    notices_posted: StoredValue<u32>,
    drafts: RwSignal<notes::Drafts>,
    files: StoredValue<files::Files, LocalStorage>,
    storage: StoredValue<keeping::StorageState>,
    after_naming: StoredValue<Option<Box<dyn FnOnce()>>, LocalStorage>,
}

impl App {
    pub fn get() -> Self {
        expect_context()
    }

    pub fn start(worker: web_sys::Worker) -> Self {
        let (desk, study) = (RwSignal::default(), RwSignal::new(None));
        let app = Self {
            ready: RwSignal::new(false),
            copying: RwSignal::new(0),
            starts_blind: RwSignal::new(false),
            source: RwSignal::default(),
            study,
            contents: RwSignal::default(),
            loading: RwSignal::new(None),
            desk,
            undownloaded: RwSignal::default(),
            storage_trouble: RwSignal::new(None),
            tab: RwSignal::default(),
            dialog: RwSignal::new(None),
            notices: RwSignal::default(),
            list: List::new(desk),
            sheet: Sheet::default(),
            scanning: Default::default(),
            answers: Default::default(),
            reporting: report::Reporting::new(study),
            notices_posted: StoredValue::default(),
            drafts: RwSignal::default(),
            files: StoredValue::default(),
            storage: StoredValue::default(),
            after_naming: StoredValue::new_local(None),
        };
        engine::connect(
            worker,
            move |update| app.receive(update),
            move |cause| app.worker_crashed(&cause),
        );
        app.follow_address();
        app.follow_other_tabs();
        app.warn_before_leaving();
        leptos::task::spawn_local(async move { app.take_in(storage::stored_sightings().await) });
        app.follow_open_session();
        app.follow_search();
        app.follow_find();
        app.follow_answers();
        app
    }

    pub fn has_records(self) -> bool {
        self.desk.read().session_count() + self.contents.read().answers > 0
    }

    /// Whether a tab has anything to do with this study.
    pub fn offers(self, tab: Tab) -> bool {
        match tab {
            Tab::Worksheet => {
                self.desk.read().session_count() > 0 || self.contents.read().answers == 0
            }
            Tab::Answers | Tab::Disagreements => self.contents.read().answers > 0,
            Tab::Report => self.desk.read().session_count() > 0,
            Tab::Disputes | Tab::Files => true,
        }
    }

    /// The chosen tab if it is on offer, else the first that is.
    pub fn tab_shown(self) -> Tab {
        let mut tabs = [self.tab.get()]
            .into_iter()
            .chain(Tab::VARIANTS.iter().copied());
        tabs.find(|&tab| self.offers(tab)).unwrap_or_default()
    }

    /// Filters stay behind with the kind of record that they were set for.
    pub fn show_tab(self, tab: Tab) {
        let listed = self.desk.read_untracked().listed();
        if tab.lists().is_some_and(|kind| kind != listed) {
            self.list.subset.set(None);
            self.list.query.set(Default::default());
        }
        self.tab.set(tab);
        self.follow_tab();
    }

    /// Has the desk list what the tab is about, with one of those open.
    fn follow_tab(self) {
        if let Some(kind) = untrack(|| self.tab_shown()).lists() {
            if self.desk.read_untracked().listed() != kind {
                self.desk.write().list(kind);
                self.list.rearrange();
            }
            let open = self.list.open.get_untracked();
            if open.is_some_and(|at| self.desk.read_untracked().kind_at(at) != kind) {
                self.list.open_id.set(None);
            }
        }
        self.note_answers_seen();
        self.open_first_if_none();
    }

    pub fn cycle_tab(self, offset: isize) {
        let offered: Vec<Tab> = Tab::VARIANTS
            .iter()
            .copied()
            .filter(|&tab| self.offers(tab))
            .collect();
        let index = offered
            .iter()
            .position(|&tab| tab == self.tab_shown())
            .unwrap_or_default();
        self.show_tab(
            offered[(index + offered.len()).saturating_add_signed(offset) % offered.len()],
        );
    }
}
