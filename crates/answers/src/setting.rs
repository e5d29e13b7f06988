//! Where the source has a short answer, and whether what stands there bears it out. A few words
//! can all be in a text that says something else.

use crate::claim::{Claim, POINT, Standing, Value};
use crate::conflict::{CLOSEST, is_negated, may_negate};
use crate::misplaced::clause_of;
use crate::question::Question;
use crate::source::{Keys, Source, keys_of};
use crate::text::{Class, Kind, Token, are_opposites, is_one_of, specifics, unit_of};
use itertools::Itertools;

/// Grammar that changes what a short answer says: `outside Paris` is not `Paris`.
const QUALIFIERS: &str = "above after against almost before behind below beyond near outside than";
/// An answer that adds no more words than this states one fact, and so has one place in the source.
const ONE_FACT: usize = 4;
/// A negation reaches this many tokens ahead.
const REACH: usize = 3;

pub struct Setting<'a> {
    claim: &'a Claim<'a>,
    question: &'a Question<'a>,
    source: &'a Source<'a>,
    /// The position in the claim of its value, or else of the last word that it adds.
    point: usize,
    /// The sentences that have most of what the claim adds.
    homes: Vec<Home<'a>>,
}

struct Home<'a> {
    sentence: usize,
    /// Where it has the claim's point.
    index: usize,
    /// Its words, and those that it is read with.
    keys: Keys<'a>,
}

impl<'a> Setting<'a> {
    /// `None` if the source does not have the answer at all.
    pub fn find(claim: &'a Claim, question: &'a Question, source: &'a Source) -> Option<Self> {
        let value = claim.answering(question.asks);
        let (start, places) = match value.filter(|value| !value.places.is_empty()) {
            Some(value) => (value.specific.tokens[0].span.start, value.places.clone()),
            None => {
                let mut added = claim
                    .tokens
                    .iter()
                    .filter(|token| claim.added.contains(&*token.key));
                let last = added.rfind(|token| source.has(&token.key))?;
                (last.span.start, source.places_of(&last.key).collect())
            }
        };
        let homes = places.into_iter().map(|place| {
            let sentence = source.sentence_at(place);
            Home {
                sentence,
                index: source.in_sentence(place).1,
                keys: source.keys_in_context(sentence),
            }
        });
        Some(Self {
            homes: homes.max_set_by_key(|home| home.keys.intersection(&claim.added).count()),
            point: claim
                .tokens
                .partition_point(|token| token.span.start < start),
            claim,
            question,
            source,
        })
    }

    pub fn sentences(&self) -> impl Iterator<Item = usize> {
        self.homes.iter().map(|home| home.sentence)
    }

    /// The sentence to show, if something holds of every home.
    fn all(&self, holds: impl Fn(&Home, &[Token]) -> bool) -> Option<usize> {
        let mut homes = self.homes.iter();
        let holds = homes.all(|home| holds(home, self.source.text.sentence(home.sentence)));
        holds.then(|| self.homes[0].sentence)
    }

    /// A sentence that affirms what the answer denies, denies what it affirms, or has the opposite
    /// of a word in the answer or its question.
    pub fn reversed(&self) -> Option<usize> {
        let (claim, question) = (self.claim.tokens, self.question.tokens);
        let said: Keys = keys_of(claim).chain(keys_of(question)).collect();
        let is_denial = is_denied(claim, self.point, &self.question.content);
        self.all(|home, sentence| {
            let denies = match is_denial {
                _ if is_negated(question) => false,
                true => !clause_up_to(sentence, home.index).iter().any(may_negate),
                false => is_denied(sentence, home.index, &self.question.content),
            };
            let kind = if sentence[home.index].number().is_some() {
                Kind::Quantity
            } else {
                Kind::Name
            };
            let clause = clause_of(sentence[home.index].span.start, sentence, kind);
            let stated: Keys = keys_of(clause.unwrap_or(sentence)).collect();
            let is_opposed =
                |new: &&str| stated.difference(&said).any(|old| are_opposites(new, old));
            denies || said.difference(&stated).any(is_opposed)
        })
    }

    /// Whether the answer joins words that no sentence of the source has together.
    pub fn is_stitched(&self) -> bool {
        let Claim { added, values, .. } = self.claim;
        // A figure was compared as a whole already, and may be spelled otherwise.
        let figures = values
            .iter()
            .filter(|value| value.specific.kind != Kind::Name);
        let units: Keys = figures
            .flat_map(|value| value.specific.tokens)
            .filter(|token| !token.is_specific())
            .map(|token| &*token.key)
            .collect();
        let words = added
            .iter()
            .filter(|key| self.source.has(key) && !units.contains(*key));
        let binding = [self.qualifier(), self.link()];
        let lacks = |home: &Home, _: &[Token]| {
            let has_stray = words.clone().any(|key| !home.keys.contains(*key));
            (has_stray && added.len() <= ONE_FACT)
                || binding.iter().flatten().any(|key| !home.keys.contains(key))
        };
        self.all(lacks).is_some()
    }

    /// The `outside` of `outside Paris`. A quantity has its own comparison.
    fn qualifier(&self) -> Option<&'a str> {
        let Claim { tokens, values, .. } = self.claim;
        let has_quantity = values
            .iter()
            .any(|value| value.specific.kind == Kind::Quantity);
        let before = keys_of(&tokens[..self.point]).rfind(|key| !is_one_of(key, "a an the"));
        before.filter(|key| {
            is_one_of(key, QUALIFIERS) && !self.question.given.contains(key) && !has_quantity
        })
    }

    /// The word that the answer ties its point to, if the source uses it: the `directed` of
    /// `Vane directed it` or `directed by Vane`.
    fn link(&self) -> Option<&'a str> {
        let (before, after) = self.claim.tokens.split_at(self.point);
        let preceding = before.iter().rfind(|token| token.is_content());
        let word = preceding.or_else(|| {
            after
                .iter()
                .find(|token| token.is_content() && !token.is_specific())
        })?;
        (word.class == Class::Word && unit_of(word).is_none() && self.source.has(&word.key))
            .then_some(&word.key)
    }

    /// How many of the question's words the answer's sentence has, and the sentence with most.
    fn fit(&self) -> Option<(usize, (usize, usize))> {
        let is_telling = |key: &&str| !self.source.is_topic(key);
        let asked: Keys = self
            .question
            .content
            .iter()
            .copied()
            .filter(is_telling)
            .collect();
        let shared = self
            .homes
            .iter()
            .map(|home| home.keys.intersection(&asked).count());
        Some((shared.max()?, *self.source.ranked(&asked).first()?))
    }

    /// Whether no other sentence has more of the question's words.
    pub fn fits_best(&self) -> bool {
        self.fit().is_none_or(|(own, (_, best))| own >= best)
    }

    /// A sentence on the question's matter, if the answer's sentence is on another.
    pub fn off_topic(&self) -> Option<usize> {
        let (own, (sentence, best)) = self.fit()?;
        let is_topic = self.claim.added.iter().all(|key| self.source.is_topic(key));
        let is_terse = self.question.asks.is_factual() || self.claim.added.len() <= POINT;
        // A question may lead from one sentence to another, by way of a name in both.
        let mut names = self
            .source
            .text
            .sentence(sentence)
            .iter()
            .filter(|token| token.class == Class::Name);
        let is_bridged = names.any(|name| {
            !self.source.is_topic(&name.key)
                && self.homes.iter().any(|home| home.keys.contains(&*name.key))
        });
        (own == 0 && best > 1 && is_terse && !is_topic && !is_bridged).then_some(sentence)
    }

    /// The answer's sentence, if it has another year or number than the one asked about.
    pub fn on_another_figure(&self) -> Option<usize> {
        let asked = specifics(self.question.tokens).filter(|asked| asked.kind != Kind::Name);
        let mut lacking = asked.take(CLOSEST).filter(|&asked| {
            Value::look_up(asked, self.question.tokens, self.question, self.source).standing
                == Standing::Unsourced
        });
        lacking.find_map(|asked| {
            self.all(|_, sentence| {
                let mut rivals = specifics(sentence).filter(|rival| rival.kind == asked.kind);
                rivals
                    .any(|rival| keys_of(rival.tokens).all(|key| !self.claim.content.contains(key)))
            })
        })
    }
}

/// The clause that holds a position, as far as that position.
fn clause_up_to(sentence: &[Token], index: usize) -> &[Token] {
    let opens = |token: &Token| token.starts_clause() || is_one_of(&token.key, "and but until");
    let start = sentence[..=index].iter().rposition(opens);
    &sentence[start.unwrap_or(0)..index]
}

/// Whether a negation stands just before this position, as in `not in Paris`, or denies one of
/// these words on the way to it.
fn is_denied(sentence: &[Token], index: usize, words: &Keys) -> bool {
    let clause = clause_up_to(sentence, index);
    (0..clause.len()).any(|at| {
        let denies = clause[at].class == Class::Negation
            || is_one_of(
                &clause[at].key,
                "deni except fail instead rather refus unabl",
            );
        let denied = clause[at + 1..].iter().find(|token| token.is_content());
        denies
            && !(clause[at].is_content() && words.contains(&*clause[at].key))
            && (denied.is_none_or(|word| words.contains(&*word.key)) || clause.len() - at <= REACH)
    })
}
