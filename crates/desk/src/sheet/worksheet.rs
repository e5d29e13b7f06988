//! Everything that the evidence pane shows for one session.

use super::{
    JudgeCard, Quote, Reach, SessionMap, StepView, TEXT_BYTES, Transcript, first_hit, text_bytes,
};
use crate::words;
use groundsheet_formats::Stratum;
use groundsheet_labels::Attachment;
use groundsheet_study::{Entry, Judged};
use groundsheet_verifier::{
    Gate, GateSettings, Outcome, Policy, Session, Span, Verdict, Verifier, clip,
};
use serde::{Deserialize, Serialize};

const MOST_ANCHOR_LINES: usize = 8;
/// Tracing more text or steps than this takes longer than a frame.
const QUICK_BYTES: usize = 200_000;
const QUICK_STEPS: usize = 300;

pub struct Subject<'a> {
    pub entry: &'a Entry,
    pub session: &'a Session,
    pub verdicts: &'a [Verdict],
    pub settings: &'a GateSettings,
}

/// How the rater is looking at a session.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Viewing {
    pub policy: Policy,
    pub hidden: bool,
    pub search: String,
    pub attached: Vec<Attachment>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Worksheet {
    pub id: String,
    pub content_hash: String,
    pub skill: Option<String>,
    pub objective: String,
    pub criterion: Option<String>,
    pub anchors: Vec<String>,
    pub system: Option<String>,
    pub submission: Option<String>,
    pub expected: Option<String>,
    pub map: SessionMap,
    /// The last few real lines that hold an anchor.
    pub anchor_lines: Vec<Quote>,
    pub attached: Vec<(Attachment, Quote)>,
    /// `None` for a blind session, so what it must not show never reaches the page.
    pub sighted: Option<Sighted>,
    /// False for a first look at a large session: no explanations, tints, map or offers yet.
    pub traced: bool,
    pub bytes: usize,
    pub step_count: usize,
    /// The deciding line, and the steps around it.
    pub highlight: Option<Span>,
    pub steps: Vec<StepView>,
    /// Which of the citations is highlighted.
    pub citation: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighted {
    pub source: String,
    pub recorded_outcome: Option<String>,
    pub outcome: Outcome,
    pub columns: Vec<(String, String)>,
    pub judges: Vec<JudgeCard>,
}

impl Worksheet {
    /// Unless the caller is `patient`, a large session comes back at once, untraced.
    pub fn of(subject: &Subject<'_>, viewing: &Viewing, patient: bool) -> Self {
        let Subject { entry, session, .. } = *subject;
        let verifier = Verifier::with_settings(session, subject.settings);
        let bytes = text_bytes(session);
        let traced = patient || (session.steps.len() <= QUICK_STEPS && bytes <= QUICK_BYTES);
        let tracer = traced.then_some(&verifier);
        let sighted = (!viewing.hidden).then(|| Sighted::of(subject, tracer, viewing.policy));
        let hit = first_hit(session, viewing.search.trim());
        let (citation, cited) = sighted
            .as_ref()
            .filter(|_| hit.is_none())
            .and_then(Sighted::deciding)
            .unzip();
        let highlight = hit.or(cited);
        let transcript = Transcript {
            session,
            verifier: &verifier,
            highlight: highlight.as_ref(),
            traced,
        };
        let anchor_lines = tracer.map(Verifier::anchor_lines).unwrap_or_default();
        let skipped = anchor_lines.len().saturating_sub(MOST_ANCHOR_LINES);
        let check = |attachment: &Attachment| (attachment.clone(), transcript.attached(attachment));
        let text = |text: &Option<String>| text.as_deref().map(|text| clip(text, TEXT_BYTES));
        Self {
            id: entry.id.clone(),
            content_hash: entry.content_hash.clone(),
            skill: entry.skill.clone(),
            objective: clip(&session.objective, TEXT_BYTES),
            criterion: text(&session.success_criterion),
            anchors: verifier.anchors().to_vec(),
            system: text(&session.system),
            submission: text(&session.submission),
            expected: text(&session.expected),
            map: tracer
                .map(|verifier| SessionMap::of(session, verifier))
                .unwrap_or_default(),
            anchor_lines: anchor_lines
                .into_iter()
                .skip(skipped)
                .map(|span| Quote::offered(session, span))
                .collect(),
            attached: viewing.attached.iter().map(check).collect(),
            sighted,
            traced,
            bytes,
            step_count: session.steps.len(),
            steps: transcript.steps(Reach::Around(
                highlight.as_ref().map_or(1, |span| span.step),
            )),
            highlight,
            citation,
        }
    }

    pub fn judges(&self) -> &[JudgeCard] {
        self.sighted.as_ref().map_or(&[], |sighted| &sighted.judges)
    }

    /// Every judge's quotes, in the order shown.
    pub fn citations(&self) -> impl Iterator<Item = (&JudgeCard, &Quote)> {
        self.sighted.iter().flat_map(Sighted::citations)
    }

    /// Whether a pass stands on nothing, so the reviewer needs other lines to look at.
    pub fn lacks_evidence(&self) -> bool {
        self.judges()
            .iter()
            .any(|card| card.gate == Gate::UngroundedPass)
    }
}

impl Sighted {
    fn of(subject: &Subject<'_>, verifier: Option<&Verifier<'_>>, policy: Policy) -> Self {
        let entry = subject.entry;
        let card = |judged: &Judged| {
            let verdict = subject
                .verdicts
                .iter()
                .find(|verdict| verdict.judge == judged.judge && verdict.setup == judged.setup)?;
            JudgeCard::of(verifier, judged, verdict, policy)
        };
        let mut columns = Vec::new();
        if let Some(row) = &entry.row {
            let adversarial = row.stratum == Some(Stratum::Adversarial);
            columns.extend(adversarial.then(|| ("stratum".to_owned(), "adversarial".to_owned())));
            columns.extend(
                row.weight
                    .map(|weight| ("weight".to_owned(), words::score(weight))),
            );
            columns.extend(
                row.extra
                    .iter()
                    .filter(|(_, cell)| !cell.is_empty())
                    .cloned(),
            );
        }
        Self {
            source: entry.source.clone(),
            recorded_outcome: entry.outcome.clone(),
            outcome: entry.recorded(),
            columns,
            judges: entry.judged.iter().filter_map(card).collect(),
        }
    }

    fn citations(&self) -> impl Iterator<Item = (&JudgeCard, &Quote)> {
        self.judges
            .iter()
            .flat_map(|card| card.quotes.iter().map(move |quote| (card, quote)))
    }

    /// What the riskiest verdict stands on: its place among the citations, and its span.
    fn deciding(&self) -> Option<(usize, Span)> {
        let located = self
            .citations()
            .enumerate()
            .filter(|(_, (_, quote))| quote.span.is_some());
        let (index, (_, quote)) = located.min_by_key(|(_, (card, quote))| {
            (
                card.gate != Gate::UngroundedPass,
                !card.claims_pass,
                !quote.can_ground_a_pass(),
            )
        })?;
        Some((index, quote.span.clone()?))
    }
}
