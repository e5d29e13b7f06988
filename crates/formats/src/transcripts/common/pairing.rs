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
    /// That turn's first step, and how many of its steps are unanswered.
    first: usize,
    pub left: usize,
}

impl Pairing {
    /// `key` is what a result may name the call by.
    pub fn called(&mut self, key: Option<String>, turn: usize) {
        let step = self.answers.len();
        self.answers.push(None);
        if self.turn.replace(turn) != Some(turn) {
            (self.first, self.next_in_order, self.left) = (step, step, 0);
        }
        self.left += 1;
        if let Some(key) = key {
            self.waiting
                .entry(key)
                .or_default()
                .push((turn, Reverse(step)));
        }
    }

    /// The earliest unanswered step of the latest turn that has this key.
    pub fn in_latest_turn(&mut self, key: &str) -> Option<usize> {
        self.step_for(Some(key)).filter(|&step| step >= self.first)
    }

    pub fn is_answered(&self, step: usize) -> bool {
        self.answers[step].is_some()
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
        self.left -= usize::from(step >= self.first && !self.is_answered(step));
        *self.answers[step].get_or_insert(turn)
    }
}
