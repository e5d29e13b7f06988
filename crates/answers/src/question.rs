//! What a question is about, and what kind of answer it asks for.

use crate::name::has_namesake;
use crate::source::{Keys, Source, content_keys, keys_of};
use crate::text::{Class, Kind, Specific, Text, Token, is_one_of, key_of, specifics};

const QUESTION_WORDS: &str = "who whom whose when where what which why how";
pub const AUXILIARIES: &str =
    "is are was were do does did can could has have had will would should";
const REFERRING: &str = "it this they them these those";
/// After `how`.
const MEASURES: &str = "many much long old far tall high big large deep wide fast heavy";
/// After `what` or `which`.
const TIMES: &str = "year date month century decade";
/// Among the next few words after `what`.
const QUANTITIES: &str =
    "speed height length width depth distance weight population percentage price";
/// `1` is the key of `first`.
const COMPARING: &str = "more most less least fewer 1 last earlier later older younger newer \
    larger bigger smaller longer shorter higher lower taller closer farther further";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asks {
    Who,
    Where,
    When,
    HowMany,
    YesOrNo,
    Other,
}

impl Asks {
    /// Whether one name, date or number is the whole answer.
    pub fn is_factual(self) -> bool {
        !matches!(self, Self::YesOrNo | Self::Other)
    }
}

pub struct Question<'a> {
    pub text: &'a Text,
    pub tokens: &'a [Token],
    /// Every word. An answer that repeats one has added nothing by it.
    pub given: Keys<'a>,
    pub content: Keys<'a>,
    pub asks: Asks,
}

impl<'a> Question<'a> {
    pub fn read(text: &'a Text) -> Self {
        let last = text.sentences.len().checked_sub(1);
        Self {
            text,
            tokens: &text.tokens,
            given: keys_of(&text.tokens).collect(),
            content: content_keys(&text.tokens),
            asks: last.map_or(Asks::Other, |last| asks(text.sentence(last))),
        }
    }

    /// The sentence that asks.
    pub fn last_sentence(&self) -> &'a [Token] {
        let last = self.text.sentences.last();
        last.map_or(&[], |range| &self.tokens[range.clone()])
    }

    /// Whether the source has the question's subject: as its title, by each name in the question,
    /// or by most of its words. Names go first because a common word matches by chance. A question
    /// typed in lower case takes its names from the answer.
    pub fn is_subject_of(&self, source: &Source, answer: &Text) -> bool {
        let is_name = |specific: &Specific| specific.kind == Kind::Name;
        let is_given = |name: &Specific| keys_of(name.tokens).all(|key| self.given.contains(key));
        let mut names: Vec<_> = specifics(self.tokens).filter(is_name).collect();
        if names.is_empty() {
            names.extend(specifics(&answer.tokens).filter(is_name).filter(is_given));
        }
        let is_present = |name: &Specific| {
            keys_of(name.tokens).any(|key| source.has_form_of(key))
                || source.has_abbreviation(name.tokens)
        };
        let found = self.content.iter().filter(|key| source.has_form_of(key));
        let (found, all) = (found.count(), self.content.len());
        let has_enough = match names.as_slice() {
            // A follow-up has its subject in an earlier turn.
            [] => 3 * found >= all || keys_of(self.tokens).any(|key| is_one_of(key, REFERRING)),
            names => names.iter().all(is_present) || 3 * found > 2 * all,
        };
        let names_the_title = source
            .title()
            .is_some_and(|title| content_keys(title).is_subset(&self.given));
        let is_another =
            |name: &Specific| self.alternatives().is_none() && has_namesake(name.tokens, source);
        let lacks_a_full_name = names
            .iter()
            .any(|name| name.tokens.len() > 1 && (!is_present(name) || is_another(name)));
        !lacks_a_full_name && (names_the_title || (has_enough && !self.is_about_another(source)))
    }

    /// Whether it asks which of two is more of something, or whether two are alike.
    pub fn compares(&self) -> bool {
        let has = |list: &str| {
            list.split_whitespace()
                .any(|word| self.given.contains(&*key_of(word)))
        };
        (self.alternatives().is_some() && has(COMPARING))
            || (self.asks == Asks::YesOrNo && has("both same than"))
    }

    /// Whether it asks for the `capital of peru`, and the source has only the `capital of Chile`.
    fn is_about_another(&self, source: &Source) -> bool {
        self.tokens.windows(3).any(|phrase| {
            let [role, of, subject] = phrase else {
                return false;
            };
            let names_another = |place: usize| match &source.text.tokens[place + 1..] {
                [next, name, ..] => next.key == "of" && name.class == Class::Name,
                _ => false,
            };
            of.key == "of"
                && subject.is_content()
                && !source.has_form_of(&subject.key)
                && !source.has_abbreviation(std::slice::from_ref(subject))
                && source.places_of(&role.key).any(names_another)
        })
    }

    /// The words on either side of an `or`, in `Is it north or south of the river?`.
    pub fn alternatives(&self) -> Option<[&'a str; 2]> {
        let or = self.tokens.iter().position(|token| token.key == "or")?;
        let before = self.tokens[..or].iter().rfind(|token| token.is_content())?;
        let after = self.tokens[or..].iter().find(|token| token.is_content())?;
        Some([&before.key, &after.key])
    }
}

/// The position of the word that asks. In `The man who built it was born in what year?`, `who`
/// does not.
pub fn question_word(sentence: &[Token]) -> Option<usize> {
    let mut found = (0..sentence.len()).filter(|&at| is_one_of(&sentence[at].key, QUESTION_WORDS));
    let opens = found
        .clone()
        .next()
        .filter(|&at| at == 0 || (at == 1 && !sentence[0].is_content()));
    let what = found
        .clone()
        .rfind(|&at| is_one_of(&sentence[at].key, "what how"));
    opens.or(what).or_else(|| {
        found.rfind(|&at| {
            let token = &sentence[at];
            let is_relative =
                at + 1 < sentence.len() && sentence[at - 1].is_content() && !token.starts_clause();
            let has_noun =
                token.key == "which" && sentence.get(at + 1).is_some_and(Token::is_content);
            has_noun || !is_relative
        })
    })
}

fn asks(sentence: &[Token]) -> Asks {
    if is_one_of(&sentence[0].key, AUXILIARIES) && !keys_of(sentence).any(|key| key == "you") {
        return Asks::YesOrNo;
    }
    let rest = question_word(sentence).map_or(&[][..], |at| &sentence[at..]);
    let mut words = keys_of(rest);
    let (word, next) = (words.next(), words.next());
    let wants_quantity = || {
        keys_of(rest)
            .take(5)
            .any(|key| QUANTITIES.split(' ').any(|listed| key == key_of(listed)))
    };
    let next_is = |list: &str| list.split(' ').any(|listed| next == Some(&key_of(listed)));
    match word {
        Some("who" | "whom" | "whose") => Asks::Who,
        Some("where") => Asks::Where,
        Some("when") => Asks::When,
        Some("how") if next_is(MEASURES) => Asks::HowMany,
        Some("what" | "which") if next_is(TIMES) => Asks::When,
        Some("what") if wants_quantity() => Asks::HowMany,
        _ => Asks::Other,
    }
}
