//! Wrong in the source's own words: a value that the source gives for something else.

use crate::claim::{Claim, Standing, Value};
use crate::conflict::{CLOSEST, RESTATES};
use crate::question::Question;
use crate::source::{Keys, Source, content_keys, keys_of};
use crate::text::{Class, Kind, Specific, Token, is_one_of, span_of, specifics, unit_of};

const CONJUNCTIONS: &str = "and but while whereas versus";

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
    let found = claim.answering(question.asks)?;
    let value = found.specific;
    if value.kind == Kind::Name && keys_of(value.tokens).any(|key| source.is_topic(key)) {
        return None;
    }
    let search = Search::new(found, claim.tokens, &question.content, question, source);
    let is_telling = search.context.len() > 1 || question.asks.is_factual();
    // Sources name many people in passing, so a rival name must fit the whole question.
    let share = if value.kind == Kind::Name { 1.0 } else { 0.5 };
    let sentence = search
        .better_clause()
        .or_else(|| search.better_sentence(share).filter(|_| is_telling))?;
    Some(Misplaced { value, sentence })
}

/// For any date or number: the claim exchanges two, or restates a sentence that has another.
pub fn figure<'a>(
    claim: &Claim<'a>,
    question: &Question,
    source: &Source,
) -> Option<Misplaced<'a>> {
    let figures = claim
        .values
        .iter()
        .filter(|value| value.specific.kind != Kind::Name);
    figures
        .filter(|found| found.standing == Standing::Sourced)
        .find_map(|found| {
            let value = found.specific;
            let clause = clause_of(value.tokens[0].span.start, claim.tokens, value.kind)?;
            let in_clause = Search::new(found, clause, &content_keys(clause), question, source);
            let in_claim = Search::new(found, claim.tokens, &claim.content, question, source);
            let restated = || {
                in_claim
                    .better_sentence(RESTATES)
                    .filter(|_| in_claim.context.len() > 1)
            };
            let mut alike = claim
                .values
                .iter()
                .filter(|other| other.specific.kind == value.kind);
            let exchanged = alike.nth(1).and_then(|_| in_clause.better_clause());
            let sentence = exchanged.or_else(restated)?;
            Some(Misplaced { value, sentence })
        })
}

/// The parts of a sentence that may each give a value of this kind. A comma parts figures, but
/// neither names nor the day from its year.
fn clauses(sentence: &[Token], kind: Kind) -> impl Iterator<Item = &[Token]> {
    let is_year = |token: &Token| token.number().is_some_and(|number| number.is_year());
    sentence.chunk_by(move |last, next| {
        // `from 300 in 1990 to 500 in 2020`
        let ends_a_year = next.key == "to" && is_year(last);
        let parts_figures = (next.after == Some(',') && kind != Kind::Name && !is_year(next))
            || (ends_a_year && kind == Kind::Quantity);
        !(parts_figures || next.after == Some(';') || is_one_of(&next.key, CONJUNCTIONS))
    })
}

pub fn clause_of(byte: usize, sentence: &[Token], kind: Kind) -> Option<&[Token]> {
    clauses(sentence, kind).find(|clause| span_of(clause).contains(&byte))
}

struct Search<'a> {
    value: Specific<'a>,
    /// The words of the answer around the value. What they name is no rival.
    said: Keys<'a>,
    /// The words that say what the value is for.
    context: Keys<'a>,
    /// Where the source has the value.
    places: &'a [usize],
    question: &'a Question<'a>,
    source: &'a Source<'a>,
}

impl<'a> Search<'a> {
    fn new(
        found: &'a Value<'a>,
        said: &'a [Token],
        words: &Keys<'a>,
        question: &'a Question,
        source: &'a Source,
    ) -> Self {
        let value = found.specific;
        let is_context = |key: &&str| {
            source.has(key) && !source.is_topic(key) && keys_of(value.tokens).all(|own| own != *key)
        };
        Self {
            value,
            said: content_keys(said),
            context: words.iter().copied().filter(is_context).collect(),
            places: &found.places,
            question,
            source,
        }
    }

    fn has_rival(&self, tokens: &[Token]) -> bool {
        // `4.2` and `4.20` have one key.
        let is_respelled = |word: &Token| {
            let mut own = self.value.tokens.iter();
            own.any(|own| own.key == word.key && own.key.contains('.') && own.class != word.class)
        };
        let is_known = |word: &Token| {
            (self.said.contains(&*word.key) || self.question.given.contains(&*word.key))
                && !is_respelled(word)
        };
        let unit = |value: Specific| value.tokens.iter().find_map(unit_of);
        specifics(tokens).any(|other| {
            let mut words = other.tokens.iter().filter(|token| token.is_specific());
            // The `4` of `4 Drain the pan` numbers a step.
            let is_list_number =
                other.kind == Kind::Quantity && other.tokens[0].span == tokens[0].span;
            (other.kind, unit(other)) == (self.value.kind, unit(self.value))
                && !is_list_number
                && !words.any(is_known)
        })
    }

    /// The context that a sentence has. One that opens with a pronoun has the names before it too.
    fn context_in(&self, sentence: usize) -> Keys<'a> {
        let text = self.source.text;
        let earlier = if self.source.refers_back(sentence) {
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
                && (self.source.refers_back(sentence)
                    || keys_of(self.value.tokens)
                        .any(|key| self.source.sentence_has(sentence, key)));
            fits_better && !is_still_about_it && self.has_rival(tokens)
        })
    }

    /// In `born in 1879 and died in 1955`, each value has words of its own. A clause takes its
    /// subject from those before it, so an earlier one wins only if it has all of the value's context.
    fn better_clause(&self) -> Option<usize> {
        let &[place] = self.places else {
            return None;
        };
        let (text, sentence) = (self.source.text, self.source.sentence_at(place));
        let start = text.tokens[place].span.start;
        let home = content_keys(clause_of(start, text.sentence(sentence), self.value.kind)?);
        let is_other_matter = |key: &&str| !self.said.contains(key) && !self.context.contains(key);
        let wins = |clause: &[Token]| {
            let mut own_context = home.intersection(&self.context);
            let may_win = clause[0].span.start > start
                || own_context.all(|own| keys_of(clause).any(|key| key == *own));
            let has_more =
                keys_of(clause).any(|key| self.context.contains(key) && !home.contains(key));
            may_win && has_more && self.has_rival(clause)
        };
        let is_beaten = clauses(text.sentence(sentence), self.value.kind).any(wins);
        (is_beaten && home.iter().any(is_other_matter)).then_some(sentence)
    }
}
