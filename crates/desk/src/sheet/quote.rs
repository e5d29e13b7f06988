//! A checked quote, with all that explains its mark.

use super::transcript::span_text;
use groundsheet_verifier::{
    Caution, Change, Channel, Citation, DiffPiece, Reason, Relevance, Session, Span, Verifier,
    clip, strip_ansi,
};
use serde::{Deserialize, Serialize};

const LINE_BYTES: usize = 400;
/// How much is kept at each end of a long stretch in which a quote and its line agree.
const AGREEING_BYTES: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quote {
    pub text: String,
    pub reason: Reason,
    pub relevance: Option<Relevance>,
    pub explanation: String,
    pub span: Option<Span>,
    pub typed_at: Option<usize>,
    pub cautions: Vec<Pointer>,
    pub difference: Vec<DiffPiece>,
}

/// A sentence about a step that the reviewer may want to see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pointer {
    pub text: String,
    pub step: Option<usize>,
}

impl Quote {
    /// With no verifier, the mark goes unexplained.
    pub(super) fn of(verifier: Option<&Verifier<'_>>, citation: &Citation) -> Self {
        Self {
            text: citation.quote.clone(),
            reason: citation.reason,
            relevance: citation.relevance,
            explanation: verifier
                .map(|verifier| verifier.explain(citation))
                .unwrap_or_default(),
            span: citation.span.clone(),
            typed_at: citation.typed_at,
            cautions: citation.cautions.iter().map(Pointer::of).collect(),
            difference: verifier
                .map(|verifier| {
                    verifier
                        .difference(citation)
                        .into_iter()
                        .map(abridged)
                        .collect()
                })
                .unwrap_or_default(),
        }
    }

    /// A line that the verifier offers as real and relevant.
    pub(super) fn offered(session: &Session, span: Span) -> Self {
        Self {
            text: strip_ansi(&clip(span_text(session, &span), LINE_BYTES))
                .trim()
                .to_owned(),
            reason: Reason::Exact,
            relevance: Some(Relevance::Relevant),
            explanation: String::new(),
            span: Some(span),
            typed_at: None,
            cautions: Vec::new(),
            difference: Vec::new(),
        }
    }

    /// Whether the mark says all that the explanation does.
    pub fn is_plain(&self) -> bool {
        self.reason == Reason::Exact && (self.relevance.is_none() || self.can_ground_a_pass())
    }

    pub fn is_real(&self) -> bool {
        self.reason.channel() == Channel::RealOutput
    }

    pub fn can_ground_a_pass(&self) -> bool {
        self.is_real()
            && matches!(
                self.relevance,
                Some(Relevance::Relevant | Relevance::Unchecked)
            )
    }
}

fn abridged(mut piece: DiffPiece) -> DiffPiece {
    let text = &mut piece.text;
    if piece.change == Change::Same && text.len() > 3 * AGREEING_BYTES {
        let middle = text.floor_char_boundary(AGREEING_BYTES)
            ..text.floor_char_boundary(text.len() - AGREEING_BYTES);
        text.replace_range(middle, " … ");
    }
    piece
}

impl Pointer {
    fn of(caution: &Caution) -> Self {
        Self {
            text: caution.describe(),
            step: caution.step(),
        }
    }
}
