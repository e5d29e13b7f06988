//! Questions about the sessions' text.

use super::Question;
use crate::OpenStudy;
use groundsheet_desk::sheet::{
    Gap, Hits, Part, Quote, Reach, StepView, Subject, Transcript, Viewing, Worksheet,
    find_ignoring_case, mentions, text_bytes,
};
use groundsheet_verifier::{Field, Span, Verifier};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// How much text one search question covers, so that other questions get in between.
const SEARCH_BYTES: usize = 4 << 20;

/// A session, and the text highlighted in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Focus {
    pub position: usize,
    pub highlight: Option<Span>,
}

/// Some bytes of one step's text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextRange {
    pub step: usize,
    pub field: Field,
    pub bytes: Range<usize>,
}

impl From<Span> for TextRange {
    fn from(
        Span {
            step, field, bytes, ..
        }: Span,
    ) -> Self {
        Self { step, field, bytes }
    }
}

impl Focus {
    fn read<T>(
        &self,
        study: &OpenStudy,
        look: impl FnOnce(&Transcript<'_>) -> T,
    ) -> Result<T, String> {
        if self.position >= study.library.entries().len() {
            return Err("That session is no longer loaded.".to_owned());
        }
        let session = &study.library.session(self.position);
        Ok(look(&Transcript {
            session,
            verifier: &Verifier::with_settings(session, study.library.settings()),
            highlight: self.highlight.as_ref(),
            traced: true,
        }))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct GetWorksheet {
    pub position: usize,
    pub viewing: Viewing,
    /// Trace even a large session.
    pub patient: bool,
}

impl Question for GetWorksheet {
    /// `None` if the files have been read again since the page asked.
    type Answer = Option<Worksheet>;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        let library = &study.library;
        Ok(library.entries().get(self.position).map(|entry| {
            let subject = Subject {
                entry,
                session: &library.session(self.position),
                verdicts: library.verdicts(self.position),
                settings: library.settings(),
            };
            Worksheet::of(&subject, &self.viewing, self.patient)
        }))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct GetSteps(pub Focus, pub Reach);

impl Question for GetSteps {
    type Answer = Vec<StepView>;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        self.0.read(study, |transcript| transcript.steps(self.1))
    }
}

/// The lines of a folded range.
#[derive(Debug, Serialize, Deserialize)]
pub struct Unfold(pub Focus, pub Gap);

impl Question for Unfold {
    type Answer = Vec<Part>;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        self.0.read(study, |transcript| transcript.unfold(&self.1))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FindInSession(pub Focus, pub String);

impl Question for FindInSession {
    type Answer = Hits;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        self.0
            .read(study, |transcript| Hits::of(transcript.session, &self.1))
    }
}

/// Whose text the reviewer has selected.
#[derive(Debug, Serialize, Deserialize)]
pub struct CheckSelection(pub Focus, pub TextRange);

impl Question for CheckSelection {
    type Answer = Quote;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        let Self(focus, TextRange { step, field, bytes }) = self;
        focus.read(study, |transcript| transcript.selected(step, field, bytes))
    }
}

/// Searches some of the transcripts, and after them the questions and answers, from a position on.
#[derive(Debug, Serialize, Deserialize)]
pub struct Search {
    pub needle: String,
    pub from: usize,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct SearchHits {
    pub positions: Vec<usize>,
    /// Where to go on from, if sessions are left.
    pub next: Option<usize>,
}

impl Question for Search {
    type Answer = SearchHits;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        let (mut hits, mut searched) = (SearchHits::default(), 0);
        let (sessions, answers) = (study.library.entries().len(), study.library.answers());
        for position in self.from..sessions + answers.len() {
            if searched > SEARCH_BYTES {
                hits.next = Some(position);
                break;
            }
            let is_hit = if let Some(index) = position.checked_sub(sessions) {
                let texts = [&answers[index].question, &answers[index].answer];
                searched += texts[0].len() + texts[1].len();
                (texts.iter()).any(|text| find_ignoring_case(text, &self.needle).is_some())
            } else {
                let session = &study.library.session(position);
                searched += text_bytes(session);
                mentions(session, &self.needle)
            };
            if is_hit {
                hits.positions.push(position);
            }
        }
        Ok(hits)
    }
}
