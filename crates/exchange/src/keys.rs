//! Keeps access tokens and private keys out of what is written.

use crate::{IN_MEMORY, json_line};
use groundsheet_labels::{Action, Event, Log, same_content};
use groundsheet_study::{Plan, counted};
use groundsheet_verifier::{Citation, Masker, Policy, Session, Verdict, Verifier};
use serde::Serialize;
use std::borrow::Cow;
use std::sync::{Mutex, PoisonError};

/// Spoils a quote that masking would have improved.
const NO_EVIDENCE: &str = "[no evidence before its keys were masked] ";

/// What one export does about keys, and those that it has met. Threads may share it.
pub struct Keys(Option<Mutex<Masker>>);

/// A session, and all that judges and raters have said about it.
pub(crate) struct Dossier {
    pub session: Session,
    pub verdicts: Vec<Verdict>,
    pub events: Vec<Event>,
}

impl Keys {
    pub fn masked() -> Self {
        Self(Some(Mutex::default()))
    }

    pub fn kept() -> Self {
        Self(None)
    }

    /// Such as `2 keys masked`, if there were any.
    pub fn summary(&self) -> Option<String> {
        let met = self.0.as_ref()?.lock();
        let count = met.unwrap_or_else(PoisonError::into_inner).count();
        (count > 0).then(|| format!("{} masked", counted(count, "key")))
    }

    /// `None` if keys are kept. The work itself holds no lock.
    fn masking<T>(&self, work: impl FnOnce(&mut Masker) -> T) -> Option<T> {
        let (met, mut masker) = (self.0.as_ref()?, Masker::default());
        let result = work(&mut masker);
        (met.lock().unwrap_or_else(PoisonError::into_inner)).merge(masker);
        Some(result)
    }

    /// Any JSON text, masked.
    pub fn json(&self, json: String) -> Vec<u8> {
        match self.masking(|masker| masker.json(&json)) {
            Some(Cow::Owned(masked)) => masked.into(),
            _ => json.into(),
        }
    }

    pub fn text(&self, text: &str) -> String {
        let masked = self.masking(|masker| masker.text(text));
        masked.unwrap_or(text.into()).into_owned()
    }

    /// A record as a masked line of JSON.
    pub fn line(&self, record: &impl Serialize) -> Vec<u8> {
        let line = json_line(record).expect(IN_MEMORY);
        self.json(String::from_utf8(line).expect(IN_MEMORY))
    }

    pub(crate) fn session<'a>(&self, session: &'a Session) -> Cow<'a, Session> {
        let masked = self.masking(|masker| masker.record(session));
        masked.unwrap_or(Cow::Borrowed(session))
    }

    pub(crate) fn dossier(&self, plan: &Plan, session: Session, log: &Log) -> Dossier {
        let mut dossier = Dossier {
            session,
            verdicts: plan.verdicts.clone(),
            events: log.history(&plan.id).cloned().collect(),
        };
        self.masking(|masker| dossier.mask(plan, masker));
        dossier
    }
}

impl Dossier {
    fn mask(&mut self, plan: &Plan, masker: &mut Masker) {
        if let Cow::Owned(masked) = masker.record(&self.session) {
            let verifiers = [&self.session, &masked].map(|session| plan.verifier(session));
            let (old_hash, new_hash) = (self.session.content_hash(), masked.content_hash());
            // A `v1` hash is of the unmasked text, and would no longer name this session.
            let rehash = |stored: &mut Option<String>| {
                let is_lost =
                    |it: &str| same_content(it, &old_hash) && !same_content(it, &new_hash);
                if stored.as_deref().is_some_and(is_lost) {
                    *stored = Some(new_hash.clone());
                }
            };
            for verdict in &mut self.verdicts {
                mask_quotes(verdict, &verifiers, masker);
                rehash(&mut verdict.content_hash);
            }
            for event in &mut self.events {
                if let Action::Reject { quote: text, .. }
                | Action::Attach { quote: text, .. }
                | Action::Note { text }
                | Action::Settle { note: text, .. } = &mut event.action
                {
                    *text = masker.remark(text);
                }
                rehash(&mut event.content_hash);
            }
            self.session = masked;
        }
        if let Cow::Owned(masked) = masker.record(&self.verdicts) {
            self.verdicts = masked;
        }
        if let Cow::Owned(masked) = masker.record(&self.events) {
            self.events = masked;
        }
    }
}

/// An agent can print a key from parts. Once that is masked, the line no longer shows as its own.
fn mask_quotes(verdict: &mut Verdict, verifiers: &[Verifier; 2], masker: &mut Masker) {
    let [original, masked] = verifiers;
    let worth = |it: Citation| (it.is_real(), it.grounds_pass(), it.cautions.is_empty());
    for quote in &mut verdict.deciding_evidence {
        let before = worth(original.cite(quote, Policy::Strict));
        *quote = masker.remark(quote);
        let after = worth(masked.cite(quote, Policy::Strict));
        if after.0 && after > before {
            quote.insert_str(0, NO_EVIDENCE);
        }
    }
    verdict.reasoning = masker.remark(&verdict.reasoning);
    for sample in &mut verdict.samples {
        mask_quotes(sample, verifiers, masker);
    }
}
