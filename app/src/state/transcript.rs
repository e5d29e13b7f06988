//! Moving about in the open session's transcript.

use super::{Aim, App};
use crate::browser::{dom, engine};
use groundsheet_desk::sheet::{Beat, Reach, SessionMap, StepView};
use groundsheet_verifier::Span;
use groundsheet_worker::questions::{CheckSelection, Focus, GetSteps};
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::sync::Arc;

/// Steps scrolled far out of view are dropped, so the page stays light on a long session.
const MOST_STEPS: usize = 120;

impl App {
    pub(super) fn put_steps(self, focus: Focus, aim: Aim, steps: Vec<StepView>) {
        self.sheet.selection.set(None);
        self.sheet.focus.set(focus);
        self.sheet.jump.update(|jump| *jump = (jump.0 + 1, aim));
        self.sheet
            .steps
            .set(steps.into_iter().map(Arc::new).collect());
    }

    pub fn show_span(self, span: Span) {
        self.jump_to(span.step, Some(span));
    }

    pub fn show_answer(self) {
        if let Some(worksheet) = self.sheet.worksheet.get_untracked() {
            self.aim_at(worksheet.step_count, Aim::Answer, None);
        }
    }

    /// The session's last check, or the one before the step in view.
    pub fn show_check(self, is_earlier: bool) {
        let before = if is_earlier {
            self.sheet.here.get_untracked()
        } else {
            usize::MAX
        };
        let none = if is_earlier {
            "Nothing was run before this step."
        } else {
            "Nothing was run as a check."
        };
        self.show_beat(&|map| map.check_before(before), none);
    }

    pub fn show_change(self, backwards: bool) {
        let here = self.sheet.here.get_untracked();
        self.show_beat(
            &|map| map.next_change(here, backwards),
            "No file was changed.",
        );
    }

    fn show_beat(self, pick: &dyn Fn(&SessionMap) -> Option<&Beat>, none: &str) {
        let Some(worksheet) = self.sheet.worksheet.get_untracked() else {
            return;
        };
        match pick(&worksheet.map) {
            Some(beat) => self.jump_to(beat.step, beat.span.clone()),
            None if worksheet.traced => self.say(none),
            None => self.say("Still reading this long session."),
        }
    }

    pub fn jump_to(self, step: usize, highlight: Option<Span>) {
        self.aim_at(step, Aim::Step(step), highlight);
    }

    fn aim_at(self, step: usize, aim: Aim, highlight: Option<Span>) {
        let focus = Focus {
            highlight,
            ..self.sheet.focus.get_untracked()
        };
        // At once, so that a key which is pressed again moves on from here.
        self.sheet.here.set(step);
        self.sheet.focus.set(focus.clone());
        spawn_local(async move {
            let steps = engine::ask(GetSteps(focus.clone(), Reach::Around(step))).await;
            let still_wanted = *self.sheet.focus.read_untracked() == focus;
            if let Some(steps) = self.or_complain(steps).filter(|_| still_wanted) {
                self.put_steps(focus, aim, steps);
            }
        });
    }

    /// Fetches the steps beyond one end of those drawn. `before_change` runs just before they go in.
    pub async fn extend_steps(self, reach: Reach, before_change: impl FnOnce()) {
        let jump = self.sheet.jump.get_untracked();
        let more = engine::ask(GetSteps(self.sheet.focus.get_untracked(), reach)).await;
        let Some(more) = self
            .or_complain(more)
            .filter(|_| self.sheet.jump.get_untracked() == jump)
        else {
            return;
        };
        before_change();
        let more = more.into_iter().map(Arc::new);
        self.sheet.steps.update(|steps| {
            if let Reach::Before(_) = reach {
                steps.splice(..0, more);
                steps.truncate(MOST_STEPS);
            } else {
                steps.extend(more);
                steps.drain(..steps.len().saturating_sub(MOST_STEPS));
            }
        });
    }

    pub fn focus_citation(self, index: usize) {
        let Some(worksheet) = self.sheet.worksheet.get_untracked() else {
            return;
        };
        if let Some((_, quote)) = worksheet.citations().nth(index) {
            self.sheet.citation.set(Some(index));
            request_animation_frame(|| dom::reveal(".quote[aria-current]"));
            quote
                .span
                .clone()
                .into_iter()
                .for_each(|span| self.show_span(span));
        }
    }

    pub fn cycle_citation(self, backwards: bool) {
        let count = self
            .sheet
            .worksheet
            .get_untracked()
            .map_or(0, |worksheet| worksheet.citations().count());
        let next = match (self.sheet.citation.get_untracked(), backwards) {
            (Some(index), false) => index + 1,
            (index, true) => index.unwrap_or(0) + count.saturating_sub(1),
            (None, false) => 0,
        };
        next.checked_rem(count)
            .into_iter()
            .for_each(|index| self.focus_citation(index));
    }

    /// Asks the verifier whose text the reviewer has selected.
    pub fn check_selection(self) {
        let Some(range) = crate::browser::selection::selected() else {
            return self.sheet.selection.set(None);
        };
        let at = self.sheet.focus.get_untracked();
        spawn_local(async move {
            let quote = engine::ask(CheckSelection(at.clone(), range)).await;
            if *self.sheet.focus.read_untracked() == at {
                self.sheet.selection.set(self.or_complain(quote));
            }
        });
    }
}
