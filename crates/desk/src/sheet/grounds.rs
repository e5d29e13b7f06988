//! The evidence on each side of a dispute, short enough for its card.

use super::{Quote, Worksheet};
use groundsheet_labels::Annotations;
use groundsheet_verifier::Gate;

/// What one judge or rater stands on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grounds {
    pub by: String,
    /// `None` for a rater.
    pub gate: Option<Gate>,
    pub is_held: bool,
    pub quote: Option<Quote>,
    /// Each hold, and who rejects the quote.
    pub remarks: Vec<String>,
}

impl Worksheet {
    /// The recorded outcome and the last check, on one line.
    pub fn facts(&self) -> String {
        let outcome = self
            .sighted
            .as_ref()
            .and_then(|sighted| sighted.recorded_outcome.as_ref());
        let check = self.map.checks.last();
        let facts = [
            outcome.map(|outcome| format!("Recorded outcome: {outcome}.")),
            check.map(|check| {
                format!(
                    "Last check, step {}: {} ({}).",
                    check.step, check.detail, check.words
                )
            }),
            self.map
                .unchecked
                .as_ref()
                .map(|unchecked| unchecked.text.clone()),
        ];
        facts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// Each judge's best quote, then all that the raters attached, as far as this sheet was asked for it.
    pub fn grounds(&self, raters: &[(String, Annotations)]) -> Vec<Grounds> {
        let mut grounds = Vec::new();
        for card in self.judges() {
            let quote = card
                .quotes
                .iter()
                .min_by_key(|quote| (!quote.can_ground_a_pass(), !quote.is_real()));
            let rejects = |own: &Annotations| {
                quote.is_some_and(|quote| {
                    own.rejected
                        .contains(&(card.judge.clone(), quote.text.clone()))
                })
            };
            let rejections = raters
                .iter()
                .filter(|(_, own)| rejects(own))
                .map(|(rater, _)| format!("{rater} rejects this quote."));
            let holds = card.holds.iter().map(|cause| cause.sentence.clone());
            grounds.push(Grounds {
                by: card.judge.clone(),
                gate: Some(card.gate),
                is_held: !card.holds.is_empty(),
                quote: quote.cloned(),
                remarks: holds.chain(rejections).collect(),
            });
        }
        for (rater, own) in raters {
            let attached = self
                .attached
                .iter()
                .filter(|(attachment, _)| own.attached.contains(attachment));
            grounds.extend(attached.map(|(_, quote)| Grounds {
                by: rater.clone(),
                gate: None,
                is_held: false,
                quote: Some(quote.clone()),
                remarks: Vec::new(),
            }));
        }
        grounds
    }
}
