//! The open session, as it is on screen.

use super::App;
use crate::browser::engine;
use groundsheet_desk::sheet::{Grounds, Hits, Quote, StepView, Viewing, Worksheet};
use groundsheet_worker::questions::{Focus, GetWorksheet};
use leptos::prelude::*;
use std::sync::Arc;

/// Where the transcript opens, unless some text is highlighted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aim {
    #[default]
    Top,
    Step(usize),
    Answer,
}

#[derive(Clone, Copy, Default)]
pub struct Sheet {
    pub worksheet: RwSignal<Option<Arc<Worksheet>>>,
    pub steps: RwSignal<Vec<Arc<StepView>>>,
    pub focus: RwSignal<Focus>,
    /// Counts the jumps in the transcript, with the aim of the latest.
    pub jump: RwSignal<(u32, Aim)>,
    /// The step that the reviewer is at, from which the keys move on.
    pub here: RwSignal<usize>,
    pub find: RwSignal<String>,
    pub hits: RwSignal<Option<Hits>>,
    /// Which of the worksheet's citations the keys act on.
    pub citation: RwSignal<Option<usize>>,
    pub selection: RwSignal<Option<Quote>>,
    pub objective_unfolded: RwSignal<bool>,
    pub scores_open: RwSignal<bool>,
    /// The session whose pass the page is asking about.
    pub questioned: RwSignal<Option<String>>,
}

impl Sheet {
    pub(super) fn clear(self) {
        self.worksheet.set(None);
        self.steps.set(Vec::new());
    }

    /// Swaps only the steps that tracing has changed, so the rest stay as the rater left them.
    pub(super) fn retint(self, traced: &[StepView]) {
        for drawn in self.steps.write().iter_mut() {
            if let Some(step) = traced
                .iter()
                .find(|step| step.number == drawn.number && **step != **drawn)
            {
                *drawn = Arc::new(step.clone());
            }
        }
    }

    /// Whether the transcript in view is the one that this worksheet would open.
    pub(super) fn opens_alike(self, new: &Worksheet, position: usize) -> bool {
        let drawn = self.worksheet.get_untracked();
        self.focus.read_untracked().position == position
            && drawn.is_some_and(|old| {
                (&old.content_hash, &old.highlight, old.citation)
                    == (&new.content_hash, &new.highlight, new.citation)
            })
    }
}

impl App {
    pub(super) fn show(self, mut worksheet: Worksheet, position: usize, keep_place: bool) {
        let sheet = self.sheet;
        if !keep_place {
            let highlight = worksheet.highlight.clone();
            sheet.citation.set(worksheet.citation);
            sheet.objective_unfolded.set(false);
            let aim = highlight
                .as_ref()
                .map_or(Aim::Top, |span| Aim::Step(span.step));
            sheet
                .here
                .set(highlight.as_ref().map_or(0, |span| span.step));
            self.put_steps(
                Focus {
                    position,
                    highlight,
                },
                aim,
                std::mem::take(&mut worksheet.steps),
            );
        }
        if worksheet.sighted.is_some() {
            self.note_seen([position]);
        }
        sheet.worksheet.set(Some(Arc::new(worksheet)));
    }

    /// What the log records of a disputed session, and what each judge and rater stands on.
    pub async fn dispute_evidence(self, position: usize) -> Option<(String, Vec<Grounds>)> {
        let raters = self.desk.read_untracked().annotations(position);
        let viewing = Viewing {
            policy: self.list.policy.get_untracked(),
            hidden: self.desk.read_untracked().is_hidden(position),
            search: String::new(),
            attached: raters
                .iter()
                .flat_map(|(_, own)| own.attached.clone())
                .collect(),
        };
        let asked = engine::ask(GetWorksheet {
            position,
            viewing,
            patient: false,
        })
        .await;
        let worksheet = self
            .or_complain(asked)?
            .filter(|worksheet| worksheet.sighted.is_some())?;
        self.note_seen([position]);
        Some((worksheet.facts(), worksheet.grounds(&raters)))
    }
}
