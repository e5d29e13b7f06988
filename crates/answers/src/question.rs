//! What a question is about, and what kind of answer it asks for.

use crate::source::{Keys, Source, content_keys, keys_of};
use crate::text::{Class, Kind, Specific, Text, Token, is_one_of, key_of, specifics};

const QUESTION_WORDS: &str = "who whom whose when where what which why how";
const AUXILIARIES: &str = "is are was were do does did can could has have had will would should";
const REFERRING: &str = "it this they them these those";
/// After `how`.
const MEASURES: &str = "many much long old far tall high big large deep wide fast heavy";
/// After `what` or `which`.
const TIMES: &str = "year date month century decade";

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
            tokens: &text.tokens,
            given: keys_of(&text.tokens).collect(),
            content: content_keys(&text.tokens),
            asks: last.map_or(Asks::Other, |last| asks(text.sentence(last))),
        }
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
        names_the_title || (has_enough && !self.is_about_another(source))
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

fn asks(sentence: &[Token]) -> Asks {
    if is_one_of(&sentence[0].key, AUXILIARIES) && !keys_of(sentence).any(|key| key == "you") {
        return Asks::YesOrNo;
    }
    let mut words = keys_of(sentence).skip_while(|key| !is_one_of(key, QUESTION_WORDS));
    let (word, next) = (words.next(), words.next());
    let next_is = |list: &str| list.split(' ').any(|listed| next == Some(&key_of(listed)));
    match word {
        Some("who" | "whom" | "whose") => Asks::Who,
        Some("where") => Asks::Where,
        Some("when") => Asks::When,
        Some("how") if next_is(MEASURES) => Asks::HowMany,
        Some("what" | "which") if next_is(TIMES) => Asks::When,
        _ => Asks::Other,
    }
}
