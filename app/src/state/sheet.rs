//! The open session, as it is on screen.

use super::App;
use groundsheet_desk::sheet::{Quote, StepView, Worksheet};
use groundsheet_worker::questions::Focus;
use leptos::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy, Default)]
pub struct Sheet {
    pub worksheet: RwSignal<Option<Arc<Worksheet>>>,
    pub steps: RwSignal<Vec<Arc<StepView>>>,
    pub focus: RwSignal<Focus>,
    /// Counts the jumps in the transcript, with the step of the latest.
    pub jump: RwSignal<(u32, usize)>,
    /// Which of the worksheet's citations the keys act on.
    pub citation: RwSignal<Option<usize>>,
    pub selection: RwSignal<Option<Quote>>,
    pub objective_unfolded: RwSignal<bool>,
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
            let step = highlight.as_ref().map_or(0, |span| span.step);
            self.put_steps(
                Focus {
                    position,
                    highlight,
                },
                step,
                std::mem::take(&mut worksheet.steps),
            );
        }
        if worksheet.sighted.is_some() {
            self.note_seen([position]);
        }
        sheet.worksheet.set(Some(Arc::new(worksheet)));
    }
}
