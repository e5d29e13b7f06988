//! Which call a result answers. Ids may repeat, or be missing.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// Steps and turns are indexes from 0.
#[derive(Default)]
pub struct Pairing {
    /// For each step, the turn that answered it.
    answers: Vec<Option<usize>>,
    /// The turn and step of the calls with each id: the latest turn's earliest call on top.
    waiting: HashMap<String, BinaryHeap<(usize, Reverse<usize>)>>,
    /// The latest turn that made a call.
    turn: Option<usize>,
    /// The first step of that turn that may be unanswered.
    next_in_order: usize,
}

impl Pairing {
    pub fn called(&mut self, id: Option<String>, turn: usize) {
        let step = self.answers.len();
        self.answers.push(None);
        if self.turn.replace(turn) != Some(turn) {
            self.next_in_order = step;
        }
        if let Some(id) = id {
            self.waiting
                .entry(id)
                .or_default()
                .push((turn, Reverse(step)));
        }
    }

    /// The unanswered step that a result belongs to. With no id, the latest turn's are taken in order.
    pub fn step_for(&mut self, id: Option<&str>) -> Option<usize> {
        let Some(id) = id else {
            while self.answers.get(self.next_in_order)?.is_some() {
                self.next_in_order += 1;
            }
            return Some(self.next_in_order);
        };
        let calls = self.waiting.get_mut(id)?;
        while self.answers[calls.peek()?.1.0].is_some() {
            calls.pop();
        }
        Some(calls.peek()?.1.0)
    }

    /// The turn that answers a step: this one, unless an earlier one did.
    pub fn answer(&mut self, step: usize, turn: usize) -> usize {
        *self.answers[step].get_or_insert(turn)
    }
}
