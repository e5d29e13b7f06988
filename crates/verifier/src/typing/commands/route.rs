//! Follows a command's output through pipes and redirections.

use super::call::Call;
use crate::lexicon::programs::{INTERPRETERS, LOADERS, SHELLS};
use crate::typing::shell::Sink;

/// How far a pipeline is followed.
const LONGEST_PIPELINE: usize = 48;

/// Where a command's output goes, at the end of its pipeline.
#[derive(Default)]
pub(super) struct Route<'c> {
    pub files: Vec<&'c str>,
    pub reaches_screen: bool,
    pub deferred: bool,
    /// The first program on the way that takes the text for code or state.
    pub taker: Option<&'c Call<'c>>,
}

impl<'c> Route<'c> {
    pub fn of(calls: &'c [Call<'c>], mut index: usize) -> Self {
        let mut route = Self::default();
        for hop in 0..LONGEST_PIPELINE {
            let call = &calls[index];
            let program = &*call.program;
            if hop > 0
                && ([&LOADERS, &SHELLS, &INTERPRETERS]
                    .iter()
                    .any(|list| list.has(program))
                    || call.applies_patch())
            {
                route.taker = Some(call);
                return route;
            }
            route.deferred |= call.command.deferred;
            route.files.extend(call.saved_paths());
            match &call.command.output {
                Sink::Pipe(next) if *next > index => index = *next,
                Sink::File(path) => {
                    route
                        .files
                        .extend(Some(&**path).filter(|path| *path != "/dev/null"));
                    return route;
                }
                _ => break,
            }
        }
        route.reaches_screen = true;
        route
    }
}
