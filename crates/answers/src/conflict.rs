//! Wrong in the source's own words: the wrong kind of answer, or a sentence turned around.

use crate::claim::Claim;
use crate::question::{Asks, Question};
use crate::source::{Keys, Source, keys_of};
use crate::text::{Class, Kind, Token, are_opposites, is_one_of};

/// A claim restates a sentence when that has this share of its words.
pub const RESTATES: f64 = 0.75;
/// How many tokens a negation governs, itself included.
const REACH: usize = 4;
/// Keys of words that can stand in for a `not`.
const IMPLIED_NEGATIONS: &str =
    "avoid deni except fail instead lack non prevent rather refus unabl unless";
/// A name after one of these may be a time: `during Lent`.
const BEFORE_A_TIME: &str = "on during before after until since every each";
/// How many of the closest sentences are compared with a claim.
pub const CLOSEST: usize = 3;

/// Whether the claim gives a date where a person was asked for, or the like.
pub fn is_wrong_kind(claim: &Claim, asks: Asks, source: &Source) -> bool {
    let specifics = claim.values.iter().map(|value| value.specific);
    let gives = |kind| specifics.clone().any(|specific| specific.kind == kind);
    let is_only_figures = || {
        let figures = specifics
            .clone()
            .filter(|specific| specific.kind != Kind::Name);
        let figures: Keys = figures
            .flat_map(|specific| keys_of(specific.tokens))
            .collect();
        !claim.added.is_empty() && claim.added.is_subset(&figures)
    };
    let gives_figure = gives(Kind::Date) || gives(Kind::Quantity);
    match asks {
        Asks::Who => is_only_figures(),
        Asks::Where => is_only_figures() && gives(Kind::Date),
        Asks::HowMany
            if !gives(Kind::Quantity)
                && claim.tokens.iter().any(|token| token.class == Class::Month) =>
        {
            is_only_figures()
        }
        Asks::When | Asks::HowMany => {
            let mut added = claim
                .tokens
                .iter()
                .filter(|token| claim.added.contains(&*token.key));
            // A word that stands alone has a capital whether or not it is a name.
            let mut places = claim.values.iter().flat_map(|value| &value.places);
            let may_be_time = places.any(|&place| {
                let (sentence, index) = source.in_sentence(place);
                let lead = keys_of(&sentence[..index]).rfind(|key| *key != "the");
                sentence[index].class != Class::Name
                    || sentence[index].key.ends_with("day")
                    || lead.is_some_and(|lead| is_one_of(lead, BEFORE_A_TIME))
            });
            !gives_figure && gives(Kind::Name) && !may_be_time && added.all(Token::is_specific)
        }
        Asks::YesOrNo | Asks::Other => false,
    }
}

/// The sentence that the claim restates with a `not` more or less, with a word's opposite, or
/// with its subject and object exchanged.
pub fn reversed_sentence(claim: &Claim, question: &Question, source: &Source) -> Option<usize> {
    let (_, most) = claim.closest?;
    let swapped = claim.missing.len().min(1);
    if most < 2 || ((most + swapped) as f64) < RESTATES * claim.content.len() as f64 {
        return None;
    }
    let ranked = source.ranked(&claim.content).into_iter();
    let closest = ranked
        .take_while(|&(_, shared)| shared == most)
        .take(CLOSEST);
    let closest: Vec<_> = closest.map(|(sentence, _)| sentence).collect();
    let reverses = |&sentence: &usize| {
        let tokens = source.text.sentence(sentence);
        swaps_a_word(claim.tokens, tokens)
            || [<[Token]>::last, <[Token]>::first]
                .iter()
                .any(|&head| swaps_roles(&roles(claim.tokens, head), &roles(tokens, head)))
            || drops_an_exception(claim.tokens, tokens)
            || (denies(claim.tokens, tokens) && !is_denial_quoted(claim.tokens, source))
            || (denies(tokens, claim.tokens) && !is_negated(question.tokens))
    };
    closest.iter().all(reverses).then(|| closest[0])
}

/// Whether the source, somewhere, has the claim's negation and the words after it.
fn is_denial_quoted(claim: &[Token], source: &Source) -> bool {
    let mut phrases = claim.windows(3);
    phrases.any(|phrase| phrase[0].class == Class::Negation && source.has_run(phrase))
}

/// Whether `one` negates a word that `other`, with no negation of any sort, has.
fn denies(one: &[Token], other: &[Token]) -> bool {
    if other.iter().any(may_negate) {
        return false;
    }
    let shared: Keys = keys_of(other).collect();
    one.chunk_by(|_, next| !next.starts_clause()).any(|clause| {
        let is_not = |token: &Token| token.class == Class::Negation && token.key != "without";
        let negation = clause.iter().position(is_not);
        let (before, after) = clause.split_at(negation.unwrap_or(clause.len()));
        let is_condition = keys_of(before).any(|key| key == "if");
        let negated = after.iter().take(REACH).find(|token| token.is_content());
        let subject = before.iter().rfind(|token| token.is_content());
        let is_shared = |token: &Token| shared.contains(&*token.key);
        let is_also_affirmed =
            |word: &Token| keys_of(one).filter(|key| *key == word.key).count() > 1;
        !is_condition
            && negated.is_some_and(|word| is_shared(word) && !is_also_affirmed(word))
            && subject.is_none_or(is_shared)
    })
}

/// `All tests passed`, where all passed but one.
fn drops_an_exception(claim: &[Token], sentence: &[Token]) -> bool {
    let has = |tokens: &[Token], words| keys_of(tokens).any(|key| is_one_of(key, words));
    let is_universal = |tokens| has(tokens, "all every everyone everything always");
    is_universal(claim)
        && is_universal(sentence)
        && has(sentence, "except")
        && !has(claim, "except but apart other save")
}

fn swaps_a_word(claim: &[Token], sentence: &[Token]) -> bool {
    let (claim, sentence): (Keys, Keys) = (keys_of(claim).collect(), keys_of(sentence).collect());
    let mut new = claim.difference(&sentence);
    new.any(|new| {
        sentence
            .difference(&claim)
            .any(|old| are_opposites(new, old))
    })
}

/// Whether the claim has `A beat B` where the sentence has only `B beat A`.
fn swaps_roles(claim: &[&Token], sentence: &[&Token]) -> bool {
    let has = |phrase: &[&Token]| {
        let mut found = sentence.windows(phrase.len());
        found.any(|found| {
            is_one_phrase(found)
                && found
                    .iter()
                    .zip(phrase)
                    .all(|(left, right)| left.key == right.key)
        })
    };
    (3..=5)
        .flat_map(|length| claim.windows(length))
        .any(|phrase| {
            let last = phrase.len() - 1;
            let mut mirrored = phrase.to_vec();
            mirrored.swap(0, last);
            let has_verb = phrase[1..last].iter().any(|token| {
                token.class == Class::Word || is_one_of(&token.key, "to before after")
            });
            let has_parties = phrase[0].is_content() && phrase[last].is_content();
            has_verb && has_parties && is_one_phrase(phrase) && has(&mirrored) && !has(phrase)
        })
}

/// A sentence in the active voice, without its articles, and with only one word of each name.
fn roles<'a>(sentence: &'a [Token], head: fn(&'a [Token]) -> Option<&'a Token>) -> Vec<&'a Token> {
    let is_one_name =
        |left: &Token, right: &Token| left.class == Class::Name && right.class == Class::Name;
    let heads = sentence.chunk_by(is_one_name).filter_map(head);
    let mut words = Vec::from_iter(heads.filter(|token| !is_one_of(&token.key, "a an the")));
    let passive = words.windows(5).position(|run| {
        let has_parties = run[0].class == Class::Name && run[4].class == Class::Name;
        has_parties && is_one_of(&run[1].key, "is are was were") && run[3].key == "by"
    });
    if let Some(at) = passive {
        let active = [words[at + 4], words[at + 2], words[at]];
        words.splice(at..at + 5, active);
    }
    words
}

/// In a list, order means nothing.
fn is_one_phrase(tokens: &[&Token]) -> bool {
    tokens[1..]
        .iter()
        .all(|token| !token.starts_clause() && !is_one_of(&token.key, "and or"))
}

pub fn may_negate(token: &Token) -> bool {
    token.class == Class::Negation || is_one_of(&token.key, IMPLIED_NEGATIONS)
}

/// Whether the tokens hold a negation or the answer `No`.
pub fn is_negated(tokens: &[Token]) -> bool {
    let mut tokens = tokens.iter();
    tokens.any(|token| token.class == Class::Negation || token.key == "no")
}
