//! What a reviewer should know about a quote although it is real: one rule in each module.
//!
//! Each rests on the session's structure: who typed what, in which order, with what result.

mod not_a_result;
mod superseded;
mod typed;
mod unknown_source;

use crate::account::Own;
use crate::text::Folded;
use crate::typing::Action;
use crate::{Cause, Caution, Check, Hold, Relevance, Verifier};
use itertools::Itertools;
use std::ops::Range;

/// A real quote where it stands.
struct Evidence<'e, 'a> {
    verifier: &'e Verifier<'a>,
    step: usize,
    output: &'e Folded<'a>,
    pieces: &'e [Range<usize>],
    /// The lines that the pieces touch.
    lines: Vec<usize>,
    /// It holds an anchor, or sums up the passing tests that the criterion asks for.
    is_asked_for: bool,
    /// The step whose command made the output, and what that asked for.
    origin: usize,
    action: &'e Action,
    check: Option<&'e Check>,
}

impl Verifier<'_> {
    pub(crate) fn cautions(
        &self,
        step: usize,
        pieces: &[Range<usize>],
        relevance: Relevance,
    ) -> Vec<Caution> {
        let (output, origin) = (self.output(step), self.account().origin(step));
        let evidence = Evidence {
            verifier: self,
            step,
            output,
            pieces,
            lines: pieces
                .iter()
                .flat_map(|piece| output.lines_of(piece))
                .dedup()
                .collect(),
            is_asked_for: relevance == Relevance::Relevant,
            origin,
            action: self.ledger().action(origin),
            check: self.account().check_at(step),
        };
        let causes = [
            evidence.own_check(),
            evidence.not_a_result(),
            evidence.superseded(),
            evidence.unknown_source(),
        ];
        let exit_code = self.session.steps[step].exit_code.filter(|&code| code != 0);
        (evidence.typed().into_iter())
            .chain(causes.into_iter().flatten().map(Caution::Holding))
            .chain(exit_code.map(|code| Caution::NonzeroExit { code }))
            .collect()
    }
}

impl Evidence<'_, '_> {
    /// The quoted lines that the environment wrote some of.
    fn real_lines(&self) -> impl Iterator<Item = &str> {
        let real = self
            .lines
            .iter()
            .filter(|&&line| self.verifier.is_real_line(self.step, line));
        real.map(|&line| self.output.line(line))
    }

    /// Whether the quote has the line with which a runner summed up this step's tests.
    fn has_summary(&self) -> bool {
        self.check.is_some_and(|check| check.runs_tests)
            && self
                .real_lines()
                .any(|line| crate::meaning::tally(line).is_some())
    }

    fn own_check(&self) -> Option<Cause> {
        let Own {
            step,
            path,
            is_all,
            implied,
        } = self.check?.own.as_ref()?;
        let (ran, wrote) = (self.origin + 1, step + 1);
        let made = if *is_all { "wrote" } else { "wrote or edited" };
        let sentence = match (path, implied) {
            (None, _) => format!("Step {ran} ran a program that the agent typed on the spot."),
            (Some(path), Some(how)) => format!(
                "Step {ran} ran the tests after the agent {} {path} at step {wrote}.",
                how.verb()
            ),
            (Some(path), None) => {
                format!("Step {ran} ran or used {path}, which the agent {made} at step {wrote}.")
            }
        };
        Some(Cause::new(Hold::OwnCheck, &[*step, self.origin], sentence))
    }
}
