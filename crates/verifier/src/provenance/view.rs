//! What holds for all lines of one step's output: what kind of screen it is, and which files it shows.

use super::{Mark, harness, terminal};
use crate::Verifier;
use crate::text::{head, tail};
use crate::typing::Version;
use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use std::cell::{OnceCell, RefCell};
use std::ops::Range;

/// Of the files that one step names, only this many texts are asked about every line.
const MOST_VERSIONS: usize = 96;

pub(crate) struct View {
    /// By the first line of each run of hard-wrapped lines.
    pub marks: Vec<OnceCell<Box<[Mark]>>>,
    pub harness_blocks: Vec<Range<usize>>,
    pub is_envelope: bool,
    /// Keystrokes went to a terminal, whose screen echoes them and may lag behind.
    pub is_terminal: bool,
    /// Typed texts in the files that the step shows.
    pub shown: Vec<Version>,
    /// Typed texts in the files that the step runs or gives to a program.
    pub named: Vec<Version>,
    pub runs_own_code: bool,
    pub typed_words: OnceCell<HashSet<String>>,
    /// The letters of each line.
    pub whole_lines: OnceCell<HashSet<String>>,
    /// Whether the output mentions a file's name.
    pub mentions: RefCell<HashMap<String, bool>>,
}

impl View {
    pub fn new(verifier: &Verifier, step: usize) -> Self {
        let (output, ledger) = (verifier.output(step), verifier.ledger());
        let action = ledger.action(step);
        let (files, named) = (&ledger.files, action.ran.iter().chain(&action.named));
        let opening = head(&output.text, 200);
        let mut edges = [0, 1, output.lines.len().saturating_sub(1)]
            .into_iter()
            .filter(|&line| line < output.lines.len());
        let has_prompt = edges.any(|line| {
            terminal::shell_prompt(output.line(line)).is_some()
                || terminal::is_bare_prompt(output.line(line))
        });
        let has_header = ["terminal output:", "terminal screen:", "terminal state:"]
            .iter()
            .any(|header| opening.contains(header));
        let keystrokes = verifier.session.steps[step].command.ends_with('\n') && !action.replays;
        Self {
            marks: vec![OnceCell::new(); output.lines.len()],
            harness_blocks: harness::blocks(&output.text),
            is_envelope: opening.starts_with('{')
                && opening.contains("'output':")
                && ["'exit_code'", "'returncode'"]
                    .iter()
                    .any(|key| opening.contains(key) || tail(&output.text, 200).contains(key)),
            is_terminal: action.polls || has_prompt || has_header || keystrokes,
            shown: versions(action.shown.iter().map(|path| files.versions(path, step))),
            named: versions(named.map(|path| files.versions_of_module(path, step))),
            runs_own_code: action.has_inline_program()
                || action
                    .ran
                    .iter()
                    .any(|path| !files.versions(path, step).is_empty()),
            typed_words: OnceCell::new(),
            whole_lines: OnceCell::new(),
            mentions: RefCell::default(),
        }
    }
}

fn versions<'l>(by_file: impl Iterator<Item = &'l [Version]>) -> Vec<Version> {
    let latest_first = by_file.flat_map(|versions| versions.iter().rev().copied());
    latest_first.take(MOST_VERSIONS).dedup().collect()
}
