//! Where the source has a short answer, and whether what stands there bears it out. A few words
//! can all be in a text that says something else.

use crate::claim::{Claim, POINT, Standing, Value};
use crate::conflict::{CLOSEST, is_negated, may_negate};
use crate::misplaced::clause_of;
use crate::question::{Asks, Question, question_word};
use crate::source::{Keys, Source, keys_of};
use crate::text::{
    Class, Kind, Specific, Token, are_opposites, is_currency, is_one_of, specifics, unit_of,
};
use itertools::Itertools;

/// Grammar that changes what a short answer says: `outside Paris` is not `Paris`.
const QUALIFIERS: &str = "above after against almost before behind below beyond near outside than \
    until";
/// A value that follows one of these is the start of something, or its end.
const STARTS: &str = "from since";
const ENDS: &str = "to until till";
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
            let (own, theirs) = (lead(claim, self.point), lead(sentence, home.index));
            let swaps_ends = |start, end| is_one_of(start, STARTS) && is_one_of(end, ENDS);
            denies
                || said.difference(&stated).any(is_opposed)
                || swaps_ends(own, theirs)
                || swaps_ends(theirs, own)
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
        let binding = Vec::from_iter(self.qualifiers().chain(self.link()));
        let lacks = |home: &Home, _: &[Token]| {
            let has_stray = words.clone().any(|key| !home.keys.contains(*key));
            (has_stray && added.len() <= ONE_FACT)
                || binding.iter().any(|key| !home.keys.contains(key))
        };
        self.all(lacks).is_some() || self.has_another_subject() || self.says_both_of_one()
    }

    /// Whether the answer opens with one name, and its sentence with another and lacks that one.
    fn has_another_subject(&self) -> bool {
        let Some(subject) = opening_name(self.claim.tokens) else {
            return false;
        };
        let is_known = keys_of(subject).all(|key| self.source.has(key));
        let is_on_another = |home: &Home, sentence: &[Token]| {
            opening_name(sentence).is_some() && keys_of(subject).all(|key| !home.keys.contains(key))
        };
        is_known && self.all(is_on_another).is_some()
    }

    /// Whether the answer says of `both` what the source says once, of one name in the question.
    fn says_both_of_one(&self) -> bool {
        let [home] = &self.homes[..] else {
            return false;
        };
        let is_elsewhere = |token: &Token| {
            token.class == Class::Name
                && self.source.has(&token.key)
                && !home.keys.contains(&*token.key)
        };
        keys_of(self.claim.tokens).any(|key| key == "both")
            && !home.keys.contains("both")
            && self.question.tokens.iter().any(is_elsewhere)
    }

    /// The answer's sentence, if a question such as `Who won?` has another doer there: the answer is
    /// the verb's object, follows `than`, or is not among those that the deed was done `by`.
    pub fn by_another(&self) -> Option<usize> {
        let asked = self.question.last_sentence();
        let verb = match &asked[question_word(asked)? + 1..] {
            [verb, ..] if verb.class == Class::Word => verb,
            [be, adjective, ..] if be.key == "is" && adjective.class == Class::Word => adjective,
            _ => return None,
        };
        let text = self.source.text;
        let is_verb = |token: &Token| token.class == Class::Word && text.is_verb(token);
        let is_not_the_doer = |home: &Home, sentence: &[Token]| {
            let mut uses = sentence.iter().positions(|token| token.key == verb.key);
            let name = sentence[..home.index]
                .iter()
                .rposition(|it| it.class != Class::Name);
            let start = name.map_or(0, |before| before + 1);
            let excludes = |at: usize| match sentence.get(at + 1).map(|next| &*next.key) {
                Some("by") => at > start || sentence[at + 1..start].iter().any(is_verb),
                Some("than") => at + 2 == start,
                _ => at + 1 == start && is_verb(&sentence[at]) && sentence[start].after.is_none(),
            };
            let is_name = sentence[home.index].class == Class::Name;
            is_name && uses.next().is_some_and(excludes) && uses.all(excludes)
        };
        self.all(is_not_the_doer)
            .filter(|_| self.question.asks == Asks::Who)
    }

    /// The `outside` of `outside Paris`. A quantity has its own comparison.
    fn qualifiers(&self) -> impl Iterator<Item = &'a str> {
        let Claim {
            tokens,
            values,
            added,
            ..
        } = self.claim;
        let has_quantity = values
            .iter()
            .any(|value| value.specific.kind == Kind::Quantity);
        let before = lead(tokens, self.point);
        let binds = move |key: &&str| match *key == before {
            true => !has_quantity,
            false => *key == "against" && added.len() <= ONE_FACT,
        };
        let qualifiers = keys_of(tokens).filter(|key| is_one_of(key, QUALIFIERS));
        qualifiers
            .filter(binds)
            .filter(|key| !self.question.given.contains(key))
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
        (own == 0
            && (best > 1 || self.question.content.len() == 1)
            && is_terse
            && !is_topic
            && !is_bridged)
            .then_some(sentence)
    }

    /// The answer's sentence, if the question ends `discover polonium`, the source never has that
    /// thing, and the sentence has `discovered radium`.
    pub fn on_another_thing(&self) -> Option<usize> {
        let [.., verb, thing] = self.question.last_sentence() else {
            return None;
        };
        let is_absent = thing.class == Class::Word && !self.source.has_form_of(&thing.key);
        let has_another = |pair: &[Token]| {
            pair[0].key == verb.key
                && self.source.text.is_verb(&pair[0])
                && pair[1].class == Class::Word
                && pair[1].after.is_none()
                && !self.claim.content.contains(&*pair[1].key)
        };
        self.all(|_, sentence| sentence.windows(2).any(has_another))
            .filter(|_| is_absent && verb.class == Class::Word)
    }

    /// The answer's sentence, if it has another year or number than the one asked about.
    pub fn on_another_figure(&self) -> Option<usize> {
        let asked = specifics(self.question.tokens).filter(|asked| asked.kind != Kind::Name);
        asked.take(CLOSEST).find_map(|asked| {
            let found = Value::look_up(asked, self.question.tokens, self.question, self.source);
            self.all(|home, sentence| {
                let is_here = |&place: &usize| self.source.sentence_at(place) == home.sentence;
                // Two figures after one word name two things: `version 4.2`, `version 4.20`.
                let is_another = |rival: Specific| match found.standing {
                    Standing::Unsourced => true,
                    _ => {
                        let label = word_before(asked, self.question.tokens);
                        label.is_some()
                            && label == word_before(rival, sentence)
                            && !found.places.iter().any(is_here)
                    }
                };
                let mut rivals = specifics(sentence).filter(|rival| rival.kind == asked.kind);
                rivals.any(|rival| {
                    keys_of(rival.tokens).all(|key| !self.claim.content.contains(key))
                        && is_another(rival)
                })
            })
        })
    }
}

/// The word before a value, and before its article or currency.
fn lead(sentence: &[Token], index: usize) -> &str {
    let mut before = sentence[..index].iter();
    let lead = before.rfind(|token| token.key != "the" && !is_currency(token));
    lead.map_or("", |token| &token.key)
}

fn word_before<'a>(value: Specific, sentence: &'a [Token]) -> Option<&'a str> {
    let start = value.tokens[0].span.start;
    let before = sentence.iter().rfind(|token| token.span.end <= start)?;
    before.is_content().then_some(&before.key)
}

fn opening_name(sentence: &[Token]) -> Option<&[Token]> {
    let words = &sentence[usize::from(sentence[0].key == "the")..];
    let name = specifics(words).next()?;
    (name.kind == Kind::Name && name.tokens[0].span == words[0].span).then_some(name.tokens)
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
    // `everyone but members`
    let is_excepted = matches!(&sentence[..index], [.., all, but] if but.key == "but"
        && (all.key == "all" || all.key.starts_with("every") || all.key.starts_with("any")));
    is_excepted
        || (0..clause.len()).any(|at| {
            let denies = clause[at].class == Class::Negation
                || is_one_of(
                    &clause[at].key,
                    "deni except fail instead rather refus unabl",
                );
            let denied = clause[at + 1..].iter().find(|token| token.is_content());
            denies
                && !(clause[at].is_content() && words.contains(&*clause[at].key))
                && (denied.is_none_or(|word| words.contains(&*word.key))
                    || clause.len() - at <= REACH)
        })
}
