//! Whether the source has a name, or another form of it.

use crate::source::{Source, keys_of};
use crate::text::{Class, Token, is_one_of};

/// How many other words may stand among those of a name: a middle name, or `and Wilbur`.
const SLACK: usize = 2;
/// `West Virginia` is not a fuller form of `Virginia`.
const MAKES_ANOTHER: &str = "north south east west northern southern eastern western new \
    upper lower";

/// Where the source has the name: its words in their order, or turned around as in
/// `James, Henry` and `University of Oslo`.
pub fn places_of_name(name: &[Token], source: &Source) -> Vec<usize> {
    let rarest = keys_of(name).min_by_key(|key| source.frequency(key));
    let places = rarest.into_iter().flat_map(|key| source.places_of(key));
    let stands_here = |&place: &usize| {
        let near = source.around(place, name.len() - 1 + SLACK);
        let found = |word: &Token| near.iter().position(|token| token.key == word.key);
        let is_turned = || {
            let [first, .., last] = name else {
                return false;
            };
            let between = found(last)
                .zip(found(first))
                .and_then(|(from, to)| near.get(from + 1..=to));
            let parts = |token: &Token| token.after.is_some() || !token.is_content();
            name.iter().all(|word| found(word).is_some())
                && between.is_some_and(|all| all.iter().any(parts))
        };
        let (sentence, index) = source.in_sentence(place);
        let is_part_of_another = index > 0
            && sentence[index].key == name[0].key
            && sentence[index].after.is_none()
            && makes_another(&sentence[index - 1]);
        let is_in_order = |clause: &[Token]| {
            let mut keys = keys_of(clause);
            keys_of(name).all(|word| keys.any(|key| key == word))
        };
        // `Cairo, Egypt` is in order, and `John Adams, Mary Smith` has no `John Smith`.
        let is_straight = near.windows(name.len()).any(is_in_order)
            || near
                .chunk_by(|_, next| !matches!(next.after, Some(',' | ';')))
                .any(is_in_order);
        !is_part_of_another && (is_straight || is_turned())
    };
    places.filter(stands_here).collect()
}

/// `Emperor Honorius` stands on `Honorius` and `John F. Kennedy` on `John Kennedy`, but
/// `George Bush` does not stand on `Jeb Bush`.
pub fn is_alias(name: &[Token], source: &Source) -> bool {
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
    let is_turned = |place: usize| {
        let next = tokens
            .get(place + 1)
            .filter(|next| next.class == Class::Name && next.after.is_none());
        next.is_some_and(|next| keys_of(given).any(|key| key == next.key))
    };
    let mut places = source.places_of(&last.key).peekable();
    let is_named = places
        .peek()
        .is_some_and(|&place| tokens[place].class == Class::Name);
    is_named
        && !places.any(|place| has_rival(place) || is_turned(place))
        && !given.last().is_some_and(makes_another)
}

/// Whether the source never has the `William` of `William Reed`, and its every Reed is someone else.
pub fn has_namesake(name: &[Token], source: &Source) -> bool {
    let [given, last] = name else {
        return false;
    };
    let is_another = |place: usize| {
        let (sentence, index) = source.in_sentence(place);
        let is_name = |at: usize| sentence[at].class == Class::Name;
        index > 0 && is_name(index - 1) && is_name(index) && sentence[index].after.is_none()
    };
    !source.has_form_of(&given.key)
        && source.has(&last.key)
        && source.places_of(&last.key).all(is_another)
}

fn makes_another(word: &Token) -> bool {
    word.class == Class::Name && is_one_of(&word.key, MAKES_ANOTHER)
}
