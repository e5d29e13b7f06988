//! One record, read and checked claim by claim: all that the rules look at.

use crate::claim::Claim;
use crate::question::Question;
use crate::refusal;
use crate::setting::Setting;
use crate::source::Source;
use crate::text::{Kind, Specific, Text, Token};
use groundsheet_verifier::clip;

/// Each claim costs a search of the source, so a longer answer is not graded.
pub const MOST_SENTENCES: usize = 2000;
/// A short answer has at most this many words beside those of its question.
pub const SHORT: usize = 15;
/// Rationales cut a quotation off here.
const LONGEST_QUOTE: usize = 140;

pub struct Case<'a> {
    pub question: Question<'a>,
    pub answer: &'a Text,
    pub source: Source<'a>,
    pub refusals: Vec<&'a [Token]>,
    /// The sentences that add something to the question.
    pub claims: Vec<Claim<'a>>,
    /// The sentences that only rearrange the question's words.
    pub echoes: Vec<Claim<'a>>,
    pub has_subject: bool,
}

impl<'a> Case<'a> {
    pub fn read(question: &'a Text, answer: &'a Text, source: &'a Text) -> Self {
        let (question, source) = (Question::read(question), Source::index(source));
        let parts = if answer.sentences.len() <= MOST_SENTENCES {
            refusal::part(answer, &source)
        } else {
            refusal::Parts::default()
        };
        let is_aside = |claim: &Claim| {
            let has_figure = claim
                .values
                .iter()
                .any(|value| value.specific.kind != Kind::Name);
            let is_answer = has_figure || claim.is_strict();
            !parts.refusals.is_empty() && refusal::is_advice(claim.tokens) && !is_answer
        };
        let checked = parts
            .assertions
            .iter()
            .map(|tokens| Claim::check(tokens, &question, &source));
        let mut checked: Vec<_> = checked.filter(|claim| !claim.content.is_empty()).collect();
        // Advice after a refusal is no answer. Beside a real answer, it needs a source as well.
        if checked
            .iter()
            .all(|claim| claim.added.is_empty() || is_aside(claim))
        {
            checked.retain(|claim| !is_aside(claim));
        }
        let (echoes, claims) = checked
            .into_iter()
            .partition(|claim| claim.added.is_empty());
        Self {
            has_subject: question.is_subject_of(&source, answer),
            refusals: parts.refusals,
            question,
            answer,
            source,
            claims,
            echoes,
        }
    }

    /// The only claim, if there is just one.
    pub fn sole_claim(&self) -> Option<&Claim<'a>> {
        self.claims.first().filter(|_| self.claims.len() == 1)
    }

    /// The only claim, if it is short as well.
    pub fn short_claim(&self) -> Option<&Claim<'a>> {
        self.sole_claim().filter(|claim| {
            let repeated = claim
                .tokens
                .iter()
                .filter(|token| self.question.given.contains(&*token.key));
            claim.tokens.len() - repeated.count() <= SHORT
        })
    }

    /// Where the source has a short answer.
    pub fn setting(&self) -> Option<Setting<'_>> {
        Setting::find(self.short_claim()?, &self.question, &self.source)
    }

    /// A few words can be in any text by chance. A longer answer shows its subject by itself.
    pub fn speaks_for_itself(&self) -> bool {
        tally(&self.claims).0 > SHORT / 2 && !self.question.asks.is_factual()
    }

    /// The first name, date or number that stops the answer from being accepted.
    pub fn unbacked(&self) -> Option<Specific<'a>> {
        let claims = self.claims.iter().chain(&self.echoes);
        let presumed = claims.flat_map(|claim| &claim.presumed).copied();
        let presumed = presumed.filter(|_| !self.speaks_for_itself());
        self.claims
            .iter()
            .flat_map(Claim::unbacked)
            .chain(presumed)
            .next()
    }

    pub fn quote(&self, tokens: &[Token]) -> String {
        quoted(&self.answer.wording(tokens))
    }

    pub fn quote_source(&self, sentence: usize) -> String {
        let text = self.source.text;
        quoted(&text.wording(text.sentence(sentence)))
    }
}

/// How many words these claims add to the question, and how many of those the source lacks.
pub fn tally<'a>(claims: impl IntoIterator<Item = &'a Claim<'a>>) -> (usize, usize) {
    claims.into_iter().fold((0, 0), |(added, missing), claim| {
        (added + claim.added.len(), missing + claim.missing.len())
    })
}

pub fn quoted(text: &str) -> String {
    format!("“{}”", clip(text, LONGEST_QUOTE))
}
