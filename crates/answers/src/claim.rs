//! The lexical verifier: how much of one claim the source has.

use crate::figure::Figure;
use crate::name::{is_alias, places_of_name};
use crate::question::{Asks, Question};
use crate::source::{Keys, Source, content_keys, keys_of};
use crate::text::{Class, Kind, Specific, Token, specifics};

/// An answer's first few words are its point.
pub const POINT: usize = 2;
/// This many missing words do not make a claim of their own.
const FEW_WORDS: usize = 2;
/// How many other tokens may stand among the parts of a date: `8th of May`.
const SLACK: usize = 2;

pub struct Claim<'a> {
    pub tokens: &'a [Token],
    pub content: Keys<'a>,
    /// The content that the question did not supply.
    pub added: Keys<'a>,
    /// The added words that the source lacks.
    pub missing: Keys<'a>,
    /// The added names, dates and numbers.
    pub values: Vec<Value<'a>>,
    /// The names, dates and numbers that it takes from the question, and the source lacks.
    pub presumed: Vec<Specific<'a>>,
    /// The source's sentence that shares most with the claim, and how many words it shares.
    pub closest: Option<(usize, usize)>,
}

/// A name, date or number of a claim, looked up in the source.
pub struct Value<'a> {
    pub specific: Specific<'a>,
    pub standing: Standing,
    /// Where the source has it.
    pub places: Vec<usize>,
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Sourced,
    /// A fuller or shorter form of a name that the source has.
    Alias,
    /// The source has the number, but may mean another thing by it: `over 40` for `40`.
    Unclear,
    Unsourced,
}

impl<'a> Claim<'a> {
    pub fn check(tokens: &'a [Token], question: &Question, source: &Source) -> Self {
        let is_added = |token: &&Token| token.is_content() && !question.given.contains(&*token.key);
        let (values, repeated): (Vec<_>, Vec<_>) = specifics(tokens)
            .map(|specific| Value::look_up(specific, tokens, question, source))
            .partition(|value| value.specific.tokens.iter().any(|token| is_added(&token)));
        let added = tokens.iter().filter(is_added);
        let missing = added.clone().filter(|token| !source.has(&token.key));
        let mut missing: Keys = missing.map(|token| &*token.key).collect();
        for value in values
            .iter()
            .filter(|value| value.standing != Standing::Unsourced)
        {
            missing.retain(|key| keys_of(value.specific.tokens).all(|own| own != *key));
        }
        let is_lacking = |value: &&Value| {
            let has_a_form = || keys_of(value.specific.tokens).all(|key| source.has_form_of(key));
            value.standing == Standing::Unsourced
                && !(value.specific.kind == Kind::Name && has_a_form())
        };
        let content = content_keys(tokens);
        Self {
            tokens,
            added: added.map(|token| &*token.key).collect(),
            missing,
            values,
            presumed: repeated
                .iter()
                .filter(is_lacking)
                .map(|value| value.specific)
                .collect(),
            closest: source.ranked(&content).first().copied(),
            content,
        }
    }

    pub fn specifics_that_are(&self, wanted: Standing) -> impl Iterator<Item = Specific<'a>> {
        let values = self.values.iter();
        values.filter_map(move |value| (value.standing == wanted).then_some(value.specific))
    }

    pub fn unsourced(&self) -> impl Iterator<Item = Specific<'a>> {
        self.specifics_that_are(Standing::Unsourced)
    }

    /// The specifics that the source lacks or may mean otherwise.
    pub fn unbacked(&self) -> impl Iterator<Item = Specific<'a>> {
        let values = self
            .values
            .iter()
            .filter(|value| value.standing >= Standing::Unclear);
        values.map(|value| value.specific)
    }

    /// The name, date or number that answers the question: the first of the kind that it asks for.
    pub fn answering(&self, asks: Asks) -> Option<&Value<'a>> {
        let fits = |kind| match asks {
            Asks::When | Asks::HowMany => kind != Kind::Name,
            Asks::Who | Asks::Where => kind == Kind::Name,
            Asks::YesOrNo | Asks::Other => true,
        };
        self.values.iter().find(|value| fits(value.specific.kind))
    }

    /// Whether the claim has so few missing words that they may all be rewording.
    pub fn is_paraphrase(&self) -> bool {
        self.missing.len() <= FEW_WORDS.max(self.added.len() / 2)
    }

    pub fn is_strict(&self) -> bool {
        self.missing.is_empty()
            && self
                .values
                .iter()
                .all(|value| value.standing == Standing::Sourced)
    }
}

impl<'a> Value<'a> {
    pub fn look_up(
        specific: Specific<'a>,
        claim: &[Token],
        question: &Question,
        source: &Source,
    ) -> Self {
        let (standing, places) = if specific.kind == Kind::Name {
            let places = places_of_name(specific.tokens, source);
            let standing = match () {
                () if !places.is_empty() => Standing::Sourced,
                () if is_alias(specific.tokens, source) => Standing::Alias,
                () => Standing::Unsourced,
            };
            (standing, places)
        } else {
            look_up_figure(specific, claim, question, source)
        };
        Self {
            specific,
            standing,
            places,
        }
    }
}

/// The best standing of a date or quantity, and the places that give it.
fn look_up_figure(
    specific: Specific,
    claim: &[Token],
    question: &Question,
    source: &Source,
) -> (Standing, Vec<usize>) {
    let parts = specific.tokens.iter().filter(|token| token.is_specific());
    let Some(first) = parts.clone().next() else {
        return (Standing::Unsourced, Vec::new());
    };
    let is_whole = |&place: &usize| {
        let near = source.around(place, specific.tokens.len() - 1 + SLACK);
        parts
            .clone()
            .skip(1)
            .all(|part| keys_of(near).any(|key| key == part.key))
    };
    let own = Figure::at(
        claim,
        claim.partition_point(|token| token.span.start < first.span.start),
    );
    let standing = |place: usize| {
        let (sentence, index) = source.in_sentence(place);
        let figures = own.zip(Figure::at(sentence, index));
        // The parts of a date come in any order, so they cannot be compared one by one.
        let is_comparable = parts.clone().all(|part| part.class != Class::Month);
        match figures.filter(|_| is_comparable) {
            Some((own, theirs)) => own.standing_on(theirs, question.tokens),
            None => Standing::Sourced,
        }
    };
    let places = source.places_like(first).into_iter().filter(is_whole);
    let found: Vec<_> = places.map(|place| (standing(place), place)).collect();
    let best = found.iter().map(|&(standing, _)| standing).min();
    let places = found.iter().filter(|(standing, _)| Some(*standing) == best);
    (
        best.unwrap_or(Standing::Unsourced),
        places.map(|&(_, place)| place).collect(),
    )
}
