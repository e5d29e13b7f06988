//! Which families of namesakes have changed, and when each is worth settling again.

use std::collections::{BTreeSet, HashMap};
use std::mem;

/// A family is settled whole, so a larger one waits until it has grown by a share of its size.
/// Otherwise namesakes that arrive one by one would cost the square of their number.
const SMALL_FAMILY: usize = 32;
const GROWTH_DIVISOR: usize = 2;

#[derive(Debug, Default)]
pub(crate) struct Backlog {
    due: BTreeSet<String>,
    waiting: BTreeSet<String>,
    /// How many more changes a large family takes before it is due.
    patience: HashMap<String, usize>,
}

impl Backlog {
    pub fn add(&mut self, family: &str) {
        let families = match self.patience.get_mut(family) {
            Some(left @ 1..) => {
                *left -= 1;
                &mut self.waiting
            }
            _ => &mut self.due,
        };
        if !families.contains(family) {
            families.insert(family.to_owned());
        }
    }

    /// Those that are due or, if none is, those that wait.
    pub fn take(&mut self) -> Vec<String> {
        let families = if self.due.is_empty() {
            &mut self.waiting
        } else {
            &mut self.due
        };
        mem::take(families).into_iter().collect()
    }

    /// Notes that a family of this size has been settled.
    pub fn rest(&mut self, family: String, size: usize) {
        self.waiting.remove(&family);
        if size > SMALL_FAMILY {
            self.patience.insert(family, size / GROWTH_DIVISOR);
        }
    }

    /// All that wait count as one.
    pub fn len(&self) -> usize {
        self.due.len() + usize::from(!self.waiting.is_empty())
    }
}
