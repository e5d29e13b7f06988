//! What a run did for one judge.

use super::agenda::Agenda;
use groundsheet_judge::{Run, Tokens};
use groundsheet_study::counted;
use groundsheet_verifier::Gate;
use std::collections::BTreeMap;

#[derive(Clone, Default)]
pub struct Tally {
    gates: BTreeMap<Gate, usize>,
    digests: usize,
    tokens: Tokens,
}

impl Tally {
    pub fn of(gate: Gate, run: &Run) -> Self {
        Self {
            gates: [(gate, 1)].into(),
            digests: run.calls.iter().any(|call| call.digest).into(),
            tokens: run.tokens,
        }
    }

    pub fn add(&mut self, other: Self) {
        for (gate, count) in other.gates {
            *self.gates.entry(gate).or_default() += count;
        }
        self.digests += other.digests;
        self.tokens = self.tokens + other.tokens;
    }

    fn written(&self) -> usize {
        self.gates.values().sum()
    }

    /// Verdicts that were asked for and are still not there.
    pub fn missing(&self, agenda: &Agenda) -> usize {
        agenda.due.len() + agenda.blocked - self.written()
    }

    pub fn summary(&self, agenda: &Agenda) -> Vec<String> {
        let written = counted(self.written(), "verdict");
        let rest = remarks([
            (self.digests, "from a digest"),
            (agenda.kept, "already there"),
            (self.missing(agenda), "missing"),
        ]);
        let name = &agenda.judge.name;
        let mut lines = vec![format!("{name}: {written} written{rest}; {}", self.tokens)];
        lines[0] += &masked_keys(agenda);
        let gates = self.gates.iter();
        lines.extend(gates.map(|(gate, count)| format!("{count:>7}  {}", gate.name())));
        let errors = agenda.kept_errors + self.gates.get(&Gate::JudgeError).unwrap_or(&0);
        if errors > 0 {
            let errors = counted(errors, "judge error");
            lines.push(format!(
                "{name} has {errors}: --retry-errors asks again, and may be given \
                 a larger --max-reply-tokens or --context"
            ));
        }
        lines
    }
}

/// Such as `; 2 keys masked`, if there were any.
pub fn masked_keys(agenda: &Agenda) -> String {
    match agenda.judge.masked_keys() {
        0 => String::new(),
        count => format!("; {} masked", counted(count, "key")),
    }
}

/// Such as `, 3 missing`, for each count above zero.
pub fn remarks<const N: usize>(counts: [(usize, &str); N]) -> String {
    let present = counts.into_iter().filter(|&(count, _)| count > 0);
    present
        .map(|(count, what)| format!(", {count} {what}"))
        .collect()
}
