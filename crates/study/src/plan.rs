//! All that joined one session, waiting for its transcript.

use crate::part::Facts;
use crate::{Entry, Judged, Trail, Traits, title};
use groundsheet_formats::{BenchmarkRow, is_saved_output, restore_saved_outputs};
use groundsheet_verifier::{
    GateSettings, Meta, Outcome, Policy, Session, SuccessToken, Verdict, Verifier,
};
use std::sync::Arc;

/// Equal plans give equal results on the same transcript.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub id: String,
    pub source: String,
    pub trail: Trail,
    pub row: Option<BenchmarkRow>,
    /// One for each judge, by name.
    pub verdicts: Vec<Verdict>,
    pub settings: Arc<GateSettings>,
    pub(crate) facts: Facts,
    /// What the evaluator's files say of the run.
    pub(crate) meta: Meta,
}

impl Plan {
    /// Makes the joined session out of its first part and its continuations.
    pub fn assemble(&self, session: &mut Session, rest: impl IntoIterator<Item = Session>) {
        let (outputs, rest): (Vec<_>, Vec<_>) = rest.into_iter().partition(is_saved_output);
        session.continue_with(rest);
        restore_saved_outputs(session, outputs);
        session.id.clone_from(&self.id);
        session.meta.extend(self.meta.clone());
        session.success_criterion = self.facts.success_criterion.clone();
        session.skill = self.facts.skill.clone();
        session.outcome = self.facts.outcome.clone();
    }

    /// For the joined session, with the study's settings.
    pub fn verifier<'a>(&'a self, session: &'a Session) -> Verifier<'a> {
        Verifier::with_settings(session, &self.settings)
    }

    /// Checks every verdict against the joined session.
    pub fn check(&self, verifier: &Verifier, policies: &[Policy]) -> Vec<Judged> {
        let judged = |verdict: &Verdict| Judged {
            judge: verdict.judge.clone(),
            setup: verdict.setup.clone(),
            results: verifier.check_under(verdict, policies),
        };
        self.verdicts.iter().map(judged).collect()
    }

    /// Checks and summarises the joined session, and leaves its findings and traits empty.
    pub fn entry(&self, session: &Session, policies: &[Policy]) -> Entry {
        self.summarise(session, &self.verifier(session), policies)
    }

    /// The same with its findings and traits, which take a reading of all its text.
    pub fn scanned_entry(&self, session: &Session, policies: &[Policy]) -> Entry {
        let verifier = self.verifier(session);
        Entry {
            findings: verifier.findings(),
            traits: Traits::of(session, &verifier),
            ..self.summarise(session, &verifier, policies)
        }
    }

    fn summarise(&self, session: &Session, verifier: &Verifier, policies: &[Policy]) -> Entry {
        Entry {
            id: self.id.clone(),
            source: self.source.clone(),
            trail: self.trail.clone(),
            content_hash: session.content_hash(),
            title: title(session),
            skill: session.skill.clone(),
            outcome: session.outcome.clone(),
            is_outcome_clean: session.outcome.iter().any(|it| self.settings.is_clean(it)),
            meta: session.meta.clone(),
            steps: session.steps.len(),
            success_token: match Outcome::of(session.outcome.as_deref()) {
                Outcome::Failure => verifier.success_token(),
                _ => SuccessToken::default(),
            },
            findings: Vec::new(),
            traits: Traits::default(),
            row: self.row.clone(),
            judged: self.check(verifier, policies),
        }
    }
}
