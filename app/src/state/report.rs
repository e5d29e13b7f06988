//! What the report tab shows, and under which settings.

use super::{App, StudyRecord, Subset};
use crate::browser::engine;
use groundsheet_report::{CellAddress, Selection};
use groundsheet_worker::questions::{
    GetReport, GetReportCell, ReportFile, ReportForm, ReportPage, ReportSettings, SaveReport, Topic,
};
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::collections::BTreeMap;

/// It outlives the tab, so that a reader who opens a cell comes back to the same place.
#[derive(Clone, Copy)]
pub struct Reporting {
    pub topic: RwSignal<Topic>,
    /// Stored with the study.
    pub settings: Memo<ReportSettings>,
    /// Not stored: it is leave for the input that the user has seen, and more may be added.
    pub allow_unreadable: RwSignal<bool>,
    /// The sections that the reader has opened or folded, by title.
    pub folds: StoredValue<BTreeMap<String, bool>>,
    pub scrolled: StoredValue<i32>,
}

impl Reporting {
    pub(super) fn new(study: RwSignal<Option<StudyRecord>>) -> Self {
        let stored = move || study.with(|study| Some(study.as_ref()?.report.clone()));
        Self {
            topic: RwSignal::default(),
            settings: Memo::new(move |_| stored().unwrap_or_default()),
            allow_unreadable: RwSignal::default(),
            folds: StoredValue::default(),
            scrolled: StoredValue::default(),
        }
    }

    /// Drops all that is not stored with the study.
    pub(super) fn forget(self) {
        self.allow_unreadable.set(false);
        self.folds.set_value(BTreeMap::new());
        self.scrolled.set_value(0);
    }
}

impl App {
    pub fn reset_report_settings(self) {
        let topic = self.reporting.topic.get_untracked();
        self.change_settings(|study| study.report.reset(topic));
    }

    /// Keeps the returned signal up to date with the settings and the labels.
    pub fn follow_report(self) -> ReadSignal<Option<ReportPage>> {
        let (drawn, set_drawn) = signal(None);
        let latest = StoredValue::new(0_u32);
        let is_loading = Memo::new(move |_| self.loading.read().is_some());
        Effect::new(move || {
            latest.update_value(|latest| *latest += 1);
            // Until all is read, it is not known which sessions are blind.
            if is_loading.get() {
                return set_drawn.set(None);
            }
            let (asked, question) = (latest.get_value(), GetReport(self.report_form()));
            spawn_local(async move {
                let answer = engine::ask(question).await;
                if latest.try_get_value() == Some(asked) {
                    set_drawn.set(self.or_complain(answer));
                }
            });
        });
        drawn
    }

    pub fn open_report_cell(self, at: CellAddress) {
        let question = GetReportCell(untrack(|| self.report_form()), at);
        spawn_local(async move {
            if let Some(Some(Selection { title, ids })) =
                self.or_complain(engine::ask(question).await)
            {
                self.open_subset(Subset { title, ids });
            }
        });
    }

    pub fn save_from_report(self, files: &'static [ReportFile]) {
        let save = move || {
            for &file in files {
                self.save(SaveReport(untrack(|| self.report_form()), file));
            }
        };
        match files {
            [ReportFile::Report(_) | ReportFile::Benchmark] => save(),
            // A corpus that lacks the blind sessions would pass for a whole one.
            _ => self.once_revealed(save),
        }
    }

    fn report_form(self) -> ReportForm {
        let reporting = self.reporting;
        let mut settings = reporting.settings.get();
        settings.corpus.allow_unreadable = reporting.allow_unreadable.get();
        ReportForm {
            topic: reporting.topic.get(),
            settings,
            blind: self.desk.read().hidden_ids(),
        }
    }
}
