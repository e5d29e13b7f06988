//! The lexical verifier: how much of one claim the source has.

use crate::question::{Asks, Question};
use crate::source::{Keys, Source, content_keys};
use crate::text::{Class, Kind, Specific, Token, specifics, unit_of};

/// This many missing words do not make a claim of their own.
const FEW_WORDS: usize = 3;

pub struct Claim<'a> {
    pub tokens: &'a [Token],
    pub content: Keys<'a>,
    /// The content that the question did not supply.
    pub added: Keys<'a>,
    /// The added words that the source lacks.
    pub missing: Keys<'a>,
    /// The added names, dates and numbers.
    pub specifics: Vec<(Specific<'a>, Standing)>,
    /// The source's sentence that shares most with the claim, and how many words it shares.
    pub closest: Option<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Sourced,
    /// A fuller or shorter form of a name that the source has.
    Alias,
    Unsourced,
}

impl<'a> Claim<'a> {
    pub fn check(tokens: &'a [Token], question: &Question, source: &Source) -> Self {
        let is_added = |token: &&Token| token.is_content() && !question.given.contains(&*token.key);
        let specifics: Vec<_> = specifics(tokens)
            .filter(|specific| {
                specific
                    .tokens
                    .iter()
                    .any(|token| is_added(&token) && token.is_specific())
            })
            .map(|specific| (specific, standing(specific, source)))
            .collect();
        let added = tokens.iter().filter(is_added);
        let missing = added
            .clone()
            .filter(|token| source.key_for(token).is_none());
        let mut missing: Keys = missing.map(|token| &*token.key).collect();
        for (specific, _) in specifics
            .iter()
            .filter(|(_, standing)| *standing == Standing::Alias)
        {
            missing.retain(|key| specific.tokens.iter().all(|token| token.key != *key));
        }
        let content = content_keys(tokens);
        Self {
            tokens,
            added: added.map(|token| &*token.key).collect(),
            missing,
            specifics,
            closest: source.ranked(&content).first().copied(),
            content,
        }
    }

    pub fn specifics_that_are(&self, wanted: Standing) -> impl Iterator<Item = Specific<'a>> {
        let specifics = self.specifics.iter();
        specifics.filter_map(move |&(specific, standing)| (standing == wanted).then_some(specific))
    }

    pub fn unsourced(&self) -> impl Iterator<Item = Specific<'a>> {
        self.specifics_that_are(Standing::Unsourced)
    }

    /// The name, date or number that answers the question: the first of the kind that it asks for.
    pub fn answering(&self, asks: Asks) -> Option<(Specific<'a>, Standing)> {
        let fits = |kind| match asks {
            Asks::When | Asks::HowMany => kind != Kind::Name,
            Asks::Who | Asks::Where => kind == Kind::Name,
            Asks::YesOrNo | Asks::Other => true,
        };
        let mut specifics = self.specifics.iter().copied();
        specifics.find(|(specific, _)| fits(specific.kind))
    }

    /// Whether the claim has so few missing words that they may all be rewording.
    pub fn is_paraphrase(&self) -> bool {
        self.missing.len() <= FEW_WORDS.max(self.added.len() / 2)
    }

    pub fn is_strict(&self) -> bool {
        let mut standings = self.specifics.iter();
        self.missing.is_empty() && standings.all(|(_, standing)| *standing == Standing::Sourced)
    }
}

fn standing(specific: Specific, source: &Source) -> Standing {
    if !source.places_of_whole(specific).is_empty() {
        return Standing::Sourced;
    }
    match specific.kind {
        Kind::Name if is_alias(specific.tokens, source) => Standing::Alias,
        Kind::Quantity if is_bare_in_source(specific.tokens, source) => Standing::Sourced,
        _ => Standing::Unsourced,
    }
}

/// `18 years` stands on `the age is 18`, but not on `18 months`.
fn is_bare_in_source(quantity: &[Token], source: &Source) -> bool {
    let tokens = &source.text.tokens;
    let is_bare = |place: usize| tokens.get(place + 1).and_then(unit_of).is_none();
    let key = source.key_for(&quantity[0]);
    key.is_some_and(|key| source.places_of(key).any(is_bare))
}

/// `Emperor Honorius` stands on `Honorius` and `John F. Kennedy` on `John Kennedy`, but
/// `George Bush` does not stand on `Jeb Bush`.
fn is_alias(name: &[Token], source: &Source) -> bool {
    if source.has_abbreviation(name) {
        return true;
    }
    let [given @ .., last] = name else {
        return false;
    };
    let tokens = &source.text.tokens;
    let is_rival = |before: &Token| {
        before.class == Class::Name && given.iter().all(|word| word.key != before.key)
    };
    let has_rival = |place: usize| {
        let is_joined = tokens[place].after.is_none() && place > 0;
        is_joined && is_rival(&tokens[place - 1])
    };
    let mut places = source.places_of(&last.key).peekable();
    let is_named = places
        .peek()
        .is_some_and(|&place| tokens[place].class == Class::Name);
    is_named && !places.any(has_rival)
}
