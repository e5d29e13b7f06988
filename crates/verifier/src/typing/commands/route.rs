//! Follows a command's output through pipes and redirections.

use super::Invocation;
use crate::lexicon::programs::{INTERPRETERS, LOADERS, SHELLS};
use crate::typing::shell::Sink;
use std::rc::Rc;

/// Each command of a pipeline follows the rest of it, so its length must be bounded.
const LONGEST_PIPELINE: usize = 48;

/// Where a command's output goes, at the end of its pipeline.
#[derive(Default)]
pub(super) struct Route<'c> {
    /// Each with whether the output is added to its end.
    pub files: Vec<(&'c str, bool)>,
    pub reaches_screen: bool,
    pub deferred: bool,
    /// The first program on the way that takes the text for code or state.
    pub taker: Option<&'c Invocation>,
}

impl<'c> Route<'c> {
    /// Whether what goes this way may show in a later step.
    pub fn outlasts_step(&self) -> bool {
        self.deferred || !self.files.is_empty()
    }

    pub fn of(commands: &'c [Rc<Invocation>], mut index: usize) -> Self {
        let mut route = Self::default();
        for hop in 0..LONGEST_PIPELINE {
            let command = &*commands[index];
            let takers = [&LOADERS, &SHELLS, &INTERPRETERS];
            if hop > 0
                && (takers.iter().any(|list| list.has(&command.program)) || command.applies_patch())
            {
                route.taker = Some(command);
                return route;
            }
            route.deferred |= command.deferred;
            route.files.extend(command.saved());
            match command.output {
                Sink::Pipe(next) if next > index => index = next,
                Sink::File { .. } => return route,
                _ => break,
            }
        }
        route.reaches_screen = true;
        route
    }
}
