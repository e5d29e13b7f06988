//! The source text, indexed. A look-up tries a bounded number of places, so grading takes time
//! in proportion to the answer plus the source.

use crate::text::{Class, Text, Token, is_one_of, specifics};
use std::collections::{HashMap, HashSet};

/// How many occurrences of one word are tried.
const MOST_PLACES: usize = 200;

/// A sentence that opens with one of these is still about the one before it.
const PRONOUNS: &str = "he she it they his her its their this";

pub type Keys<'a> = HashSet<&'a str>;

pub struct Source<'a> {
    pub text: &'a Text,
    /// The positions of each key among the tokens.
    places: HashMap<&'a str, Vec<usize>>,
    /// Every key without its last letters.
    shortened: Keys<'a>,
    sentence_keys: Vec<Keys<'a>>,
    /// Every number with its position, by value.
    numbers: Vec<(f64, usize)>,
    /// The initials of each name of several words.
    initials: HashSet<String>,
}

impl<'a> Source<'a> {
    pub fn index(text: &'a Text) -> Self {
        let mut places = HashMap::<_, Vec<_>>::new();
        let mut numbers = Vec::new();
        for (position, token) in text.tokens.iter().enumerate() {
            places.entry(&*token.key).or_default().push(position);
            numbers.extend(token.number().map(|number| (number.value, position)));
        }
        numbers.sort_by(|left, right| left.0.total_cmp(&right.0));
        let sentences = (0..text.sentences.len()).map(|index| text.sentence(index));
        let names = sentences.clone().flat_map(specifics);
        Self {
            text,
            shortened: places.keys().flat_map(|key| shortened(key)).collect(),
            places,
            numbers,
            initials: names
                .flat_map(|name| initials_within(name.tokens))
                .collect(),
            sentence_keys: sentences.map(|tokens| keys_of(tokens).collect()).collect(),
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.places.contains_key(key)
    }

    /// Whether the source has the word, or a longer or shorter form: `Australia`, `Australian`.
    pub fn has_form_of(&self, key: &str) -> bool {
        self.has(key) || self.shortened.contains(key) || shortened(key).any(|form| self.has(form))
    }

    pub fn frequency(&self, key: &str) -> usize {
        self.places.get(key).map_or(0, Vec::len)
    }

    /// Where the source has this token, or a number that rounds to it.
    pub fn places_like(&self, token: &Token) -> Vec<usize> {
        let mut places: Vec<_> = self.places_of(&token.key).collect();
        if let Some(number) = token.number() {
            let lowest = number.value - number.tolerance();
            let first = self.numbers.partition_point(|(value, _)| *value < lowest);
            let near = self.numbers[first..].iter().take(MOST_PLACES);
            let near = near.take_while(|(value, _)| *value < number.value + number.tolerance());
            places.extend(
                near.filter(|(value, _)| *value != number.value)
                    .map(|(_, place)| place),
            );
        }
        places
    }

    /// Whether the source spells out this abbreviation, or abbreviates this name.
    pub fn has_abbreviation(&self, name: &[Token]) -> bool {
        match name {
            [short] => self.initials.contains(&short.key),
            _ => initials_of(name).is_some_and(|initials| {
                let mut found = self.places_of(&initials);
                found.any(|place| self.text.tokens[place].class == Class::Name)
            }),
        }
    }

    pub fn places_of(&self, key: &str) -> impl Iterator<Item = usize> + use<'_> {
        let places = self.places.get(key).into_iter().flatten();
        places.copied().take(MOST_PLACES)
    }

    /// The sentence that holds a position, and the position within it.
    pub fn in_sentence(&self, place: usize) -> (&'a [Token], usize) {
        let sentence = self.sentence_at(place);
        (
            self.text.sentence(sentence),
            place - self.text.sentences[sentence].start,
        )
    }

    /// The tokens within reach of a position, in its sentence.
    pub fn around(&self, place: usize, reach: usize) -> &'a [Token] {
        let (sentence, index) = self.in_sentence(place);
        &sentence[index.saturating_sub(reach)..sentence.len().min(index + reach + 1)]
    }

    pub fn sentence_at(&self, place: usize) -> usize {
        let sentences = &self.text.sentences;
        sentences.partition_point(|sentence| sentence.end <= place)
    }

    pub fn sentence_has(&self, sentence: usize, key: &str) -> bool {
        self.sentence_keys[sentence].contains(key)
    }

    pub fn refers_back(&self, sentence: usize) -> bool {
        sentence > 0 && is_one_of(&self.text.sentence(sentence)[0].key, PRONOUNS)
    }

    /// The words of a sentence, of the title, and of the sentence that it refers back to.
    pub fn keys_in_context(&self, sentence: usize) -> Keys<'a> {
        let earlier = self.refers_back(sentence).then(|| sentence - 1);
        let sentences = [Some(sentence), earlier, self.title().map(|_| 0)]
            .into_iter()
            .flatten();
        sentences
            .flat_map(|at| &self.sentence_keys[at])
            .copied()
            .collect()
    }

    pub fn title(&self) -> Option<&'a [Token]> {
        let first = (self.text.sentences.len() > 1).then(|| self.text.sentence(0));
        first.filter(|first| first.iter().any(Token::is_content) && self.text.stands_alone(first))
    }

    /// Whether the title has this word. Sentences speak of the topic without naming it.
    pub fn is_topic(&self, key: &str) -> bool {
        self.title().is_some() && self.sentence_has(0, key)
    }

    /// The sentences that hold any of these keys, with how many; most first, then earliest.
    pub fn ranked(&self, keys: &Keys) -> Vec<(usize, usize)> {
        let mut counts = HashMap::<usize, usize>::new();
        for key in keys {
            let mut sentences: Vec<_> = self
                .places_of(key)
                .map(|place| self.sentence_at(place))
                .collect();
            sentences.dedup();
            for sentence in sentences {
                *counts.entry(sentence).or_default() += 1;
            }
        }
        let mut ranked: Vec<_> = counts.into_iter().collect();
        ranked.sort_by_key(|&(sentence, count)| (std::cmp::Reverse(count), sentence));
        ranked
    }

    /// A few sentences that together hold most of these keys, and how many keys they leave out.
    pub fn covering(&self, keys: &Keys, most: usize) -> (Vec<usize>, usize) {
        let (mut sentences, mut left) = (Vec::new(), keys.clone());
        while let Some(&(best, _)) = self
            .ranked(&left)
            .first()
            .filter(|_| sentences.len() < most)
        {
            sentences.push(best);
            left.retain(|key| !self.sentence_has(best, key));
        }
        (sentences, left.len())
    }

    /// Whether the source has these very words in this order.
    pub fn has_run(&self, run: &[Token]) -> bool {
        let frequency = |at: &usize| self.frequency(&run[*at].key);
        (0..run.len()).min_by_key(frequency).is_some_and(|rarest| {
            let places = self.places_of(&run[rarest].key);
            places
                .filter_map(|place| self.text.tokens[place.checked_sub(rarest)?..].get(..run.len()))
                .any(|found| keys_of(found).eq(keys_of(run)))
        })
    }
}

pub fn keys_of(tokens: &[Token]) -> impl DoubleEndedIterator<Item = &str> {
    tokens.iter().map(|token| token.key.as_str())
}

pub fn content_keys(tokens: &[Token]) -> Keys<'_> {
    let content = tokens.iter().filter(|token| token.is_content());
    content.map(|token| token.key.as_str()).collect()
}

fn shortened(key: &str) -> impl Iterator<Item = &str> {
    let forms = key.char_indices().rev().take(2).map(|(end, _)| &key[..end]);
    forms.filter(|form| form.len() >= 5 && form.starts_with(char::is_alphabetic))
}

fn initials_of(name: &[Token]) -> Option<String> {
    let initials = name.iter().filter_map(|word| word.key.chars().next());
    (name.len() > 1 && name[0].class == Class::Name).then(|| initials.collect())
}

/// `The United States Senate` has `us` and `uss` among its initials.
fn initials_within(name: &[Token]) -> impl Iterator<Item = String> {
    (2..=5).flat_map(|length| name.windows(length).filter_map(initials_of))
}
