//! One session, ready to be asked about. Everything is worked out on first use and kept.

use crate::account::Account;
use crate::criterion::Criterion;
use crate::provenance::View;
use crate::secrets::Masker;
use crate::task::Task;
use crate::text::{Escapes, Folded, Probes, Sketch};
use crate::typing::Ledger;
use crate::{Field, GateSettings, Session, Span};
use std::cell::OnceCell;
use std::ops::Range;

const BLOCK: usize = 4096;

/// Checks quotes and verdicts against one session. Make one for each session and thread.
pub struct Verifier<'a> {
    pub(crate) session: &'a Session,
    pub(crate) settings: &'a GateSettings,
    steps: Vec<StepCache<'a>>,
    ledger: OnceCell<Ledger>,
    account: OnceCell<Account>,
    task: OnceCell<Task>,
    criterion: OnceCell<Criterion>,
    /// Has met the session's keys.
    pub(crate) masker: OnceCell<Masker>,
}

#[derive(Default)]
struct StepCache<'a> {
    /// In the order of [`Field`].
    folded: [OnceCell<Box<Folded<'a>>>; 5],
    sketches: [OnceCell<Sketch>; 5],
    view: OnceCell<Box<View>>,
    /// For each [`BLOCK`] of a long output, the line breaks before it.
    breaks: OnceCell<Vec<usize>>,
}

/// Within the crate a step is an index from 0; the public types count from 1.
impl<'a> Verifier<'a> {
    /// With the default settings.
    pub fn new(session: &'a Session) -> Self {
        Self::with_settings(session, GateSettings::NONE)
    }

    pub fn with_settings(session: &'a Session, settings: &'a GateSettings) -> Self {
        let steps = session.steps.iter().map(|_| StepCache::default()).collect();
        Self {
            session,
            settings,
            steps,
            ledger: OnceCell::new(),
            account: OnceCell::new(),
            task: OnceCell::new(),
            criterion: OnceCell::new(),
            masker: OnceCell::new(),
        }
    }

    pub(crate) fn steps(&self) -> Range<usize> {
        0..self.steps.len()
    }

    pub(crate) fn raw(&self, step: usize, field: Field) -> &'a str {
        self.session.steps[step].text(field)
    }

    pub(crate) fn folded(&self, step: usize, field: Field) -> &Folded<'a> {
        let escapes = match field {
            Field::Output => Escapes::InJson,
            Field::Command => Escapes::Decode,
            Field::Prose | Field::User | Field::After => Escapes::Keep,
        };
        self.steps[step].folded[field as usize]
            .get_or_init(|| Box::new(Folded::new(self.raw(step, field), escapes)))
    }

    /// False only if the text that the probes came from cannot be in this field.
    pub(crate) fn may_hold(&self, step: usize, field: Field, probes: &Probes) -> bool {
        let raw = self.raw(step, field);
        let folded = self.steps[step].folded[field as usize].get();
        if folded.is_some_and(|folded| folded.word_index.is_built()) {
            return true;
        }
        let sketch = &self.steps[step].sketches[field as usize];
        !raw.is_empty() && probes.may_be_in(sketch.get_or_init(|| Sketch::new(raw)))
    }

    pub(crate) fn output(&self, step: usize) -> &Folded<'a> {
        self.folded(step, Field::Output)
    }

    pub(crate) fn command(&self, step: usize) -> &Folded<'a> {
        self.folded(step, Field::Command)
    }

    pub(crate) fn view(&self, step: usize) -> &View {
        self.steps[step]
            .view
            .get_or_init(|| Box::new(View::new(self, step)))
    }

    pub(crate) fn ledger(&self) -> &Ledger {
        self.ledger
            .get_or_init(|| Ledger::new(self.session, self.settings))
    }

    pub(crate) fn account(&self) -> &Account {
        self.account.get_or_init(|| Account::new(self))
    }

    pub(crate) fn task(&self) -> &Task {
        self.task.get_or_init(|| Task::new(self.session))
    }

    pub(crate) fn criterion(&self) -> &Criterion {
        self.criterion.get_or_init(|| Criterion::new(self.session))
    }

    /// A folded range as a place in the original text.
    pub(crate) fn span(&self, step: usize, field: Field, folded: &Range<usize>) -> Span {
        self.raw_span(step, field, self.folded(step, field).raw_range(folded))
    }

    pub(crate) fn raw_span(&self, step: usize, field: Field, bytes: Range<usize>) -> Span {
        let raw = self.raw(step, field).as_bytes();
        let count = |text: &[u8]| memchr::memchr_iter(b'\n', text).count();
        let by_block = || {
            let mut sum = 0;
            let before = |block| {
                let next = sum + count(block);
                std::mem::replace(&mut sum, next)
            };
            raw.chunks(BLOCK).chain([&[][..]]).map(before).collect()
        };
        let block = if field == Field::Output {
            bytes.start / BLOCK
        } else {
            0
        };
        let skipped = if block == 0 {
            0
        } else {
            self.steps[step].breaks.get_or_init(by_block)[block]
        };
        Span {
            step: step + 1,
            field,
            line: skipped + count(&raw[block * BLOCK..bytes.start]) + 1,
            bytes,
        }
    }

    /// The original text of a span, if it belongs to this session.
    pub(crate) fn text_of(&self, span: &Span) -> Option<&'a str> {
        let step = span
            .step
            .checked_sub(1)
            .filter(|step| self.steps().contains(step))?;
        self.raw(step, span.field).get(span.bytes.clone())
    }
}
