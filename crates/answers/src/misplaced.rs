//! Wrong in the source's own words: a value that the source gives for something else.

use crate::claim::{Claim, Standing};
use crate::conflict::{CLOSEST, RESTATES};
use crate::question::Question;
use crate::source::{Keys, Source, keys_of};
use crate::text::{Class, Kind, Specific, Token, is_one_of, specifics, unit_of};

/// A sentence that opens with one of these is still about the name before it.
const PRONOUNS: &str = "he she it they his her its their";

/// Bounds the work for a question that is a whole document.
const MOST_WORDS: usize = 150;

/// The claim's value, and the sentence of the source that gives another in its place.
pub struct Misplaced<'a> {
    pub value: Specific<'a>,
    pub sentence: usize,
}

/// For the value that answers the question: the source has the question's words elsewhere,
/// beside another value.
pub fn answer<'a>(
    claim: &Claim<'a>,
    question: &Question,
    source: &Source,
) -> Option<Misplaced<'a>> {
    let (value, _) = claim.answering(question.asks)?;
    let search = Search::new(value, claim, question, source, &question.content);
    // Sources name many people in passing, so a rival name must fit the whole question.
    let share = if value.kind == Kind::Name { 1.0 } else { 0.5 };
    let sentence = search
        .better_clause()
        .or_else(|| search.better_sentence(share))?;
    Some(Misplaced { value, sentence })
}

/// For any date or number: the claim restates a sentence that has another.
pub fn figure<'a>(
    claim: &Claim<'a>,
    question: &Question,
    source: &Source,
) -> Option<Misplaced<'a>> {
    let sourced = claim.specifics_that_are(Standing::Sourced);
    sourced
        .filter(|value| value.kind != Kind::Name)
        .find_map(|value| {
            let search = Search::new(value, claim, question, source, &claim.content);
            let sentence = search
                .better_sentence(RESTATES)
                .filter(|_| search.context.len() > 1)?;
            Some(Misplaced { value, sentence })
        })
}

struct Search<'a> {
    value: Specific<'a>,
    /// The words that say what the value is for.
    context: Keys<'a>,
    /// Where the source has the value.
    places: Vec<usize>,
    claim: &'a Claim<'a>,
    question: &'a Question<'a>,
    source: &'a Source<'a>,
}

impl<'a> Search<'a> {
    fn new(
        value: Specific<'a>,
        claim: &'a Claim,
        question: &'a Question,
        source: &'a Source,
        words: &Keys<'a>,
    ) -> Self {
        let is_context =
            |key: &&str| !source.is_topic(key) && keys_of(value.tokens).all(|own| own != *key);
        Self {
            value,
            context: words
                .iter()
                .copied()
                .filter(is_context)
                .take(MOST_WORDS)
                .collect(),
            places: source.places_of_whole(value),
            claim,
            question,
            source,
        }
    }

    fn has_rival(&self, tokens: &[Token]) -> bool {
        let is_known =
            |key: &str| self.claim.content.contains(key) || self.question.given.contains(key);
        let unit = |value: Specific| value.tokens.last().and_then(unit_of);
        specifics(tokens).any(|other| {
            let mut words = other.tokens.iter().filter(|token| token.is_specific());
            // The `4` of `4 Drain the pan` numbers a step.
            let is_list_number =
                other.kind == Kind::Quantity && other.tokens[0].span == tokens[0].span;
            (other.kind, unit(other)) == (self.value.kind, unit(self.value))
                && !is_list_number
                && !words.any(|word| is_known(&word.key))
        })
    }

    /// The context that a sentence has. One that opens with a pronoun has the names before it too.
    fn context_in(&self, sentence: usize) -> Keys<'a> {
        let text = self.source.text;
        let refers_back = sentence > 0 && is_one_of(&text.sentence(sentence)[0].key, PRONOUNS);
        let earlier = if refers_back {
            text.sentence(sentence - 1)
        } else {
            &[]
        };
        let names = earlier.iter().filter(|token| token.class == Class::Name);
        let keys = text
            .sentence(sentence)
            .iter()
            .chain(names)
            .map(|token| &*token.key);
        keys.filter(|key| self.context.contains(key)).collect()
    }

    /// A sentence with this share of the context: all that the value has around it, and more.
    fn better_sentence(&self, share: f64) -> Option<usize> {
        let homes = self
            .places
            .iter()
            .map(|&place| self.source.sentence_at(place));
        let fit = homes
            .map(|home| self.context_in(home))
            .max_by_key(Keys::len)?;
        let ranked = self.source.ranked(&self.context).into_iter().take(CLOSEST);
        ranked.map(|(sentence, _)| sentence).find(|&sentence| {
            let (tokens, own) = (
                self.source.text.sentence(sentence),
                self.context_in(sentence),
            );
            let fits_better = own.len() > fit.len()
                && own.is_superset(&fit)
                && own.len() as f64 >= share * self.context.len() as f64;
            let is_still_about_it = self.value.kind == Kind::Name
                && (is_one_of(&tokens[0].key, PRONOUNS)
                    || keys_of(self.value.tokens)
                        .any(|key| self.source.sentence_has(sentence, key)));
            fits_better && !is_still_about_it && self.has_rival(tokens)
        })
    }

    /// In `born in 1879 and died in 1955`, each value has a verb of its own.
    fn better_clause(&self) -> Option<usize> {
        let &[place] = self.places.as_slice() else {
            return None;
        };
        let sentence = self.source.sentence_at(place);
        let position = self.source.text.tokens[place].span.start;
        let tokens = self.source.text.sentence(sentence);
        let clauses = || {
            tokens.chunk_by(|_, next| {
                !is_one_of(&next.key, "and but while whereas") && next.after != Some(';')
            })
        };
        let words = |clause: &'a [Token]| clause.iter().filter(|token| token.class == Class::Word);
        let fits = |clause| words(clause).any(|word| self.context.contains(&*word.key));
        let home =
            clauses().find(|clause| clause.iter().any(|token| token.span.start == position))?;
        let says_something_else = words(home).any(|word| !self.claim.content.contains(&*word.key));
        let is_beaten =
            !fits(home) && clauses().any(|clause| fits(clause) && self.has_rival(clause));
        (says_something_else && is_beaten).then_some(sentence)
    }
}
