//! A number with all that gives it its meaning: unit, comparison and neighbours. `€40` is not
//! `$40`, `under 18` is not `over 18`, and `1-3` is not `3-1`.

use crate::claim::Standing;
use crate::source::keys_of;
use crate::text::{
    Class, Number, Token, are_opposites, is_currency, is_joined, is_one_of, unit_of,
};
use std::cmp::Ordering::{self, Greater, Less};

/// Before `than`, or after `or`.
const MORE: &str = "more greater higher larger longer older later above over bigger taller \
    heavier faster";
const LESS: &str = "less fewer lower smaller shorter younger earlier below under lighter slower \
    cheaper";
/// Units without which a number is another thing: `1990s`, `two thirds`.
const INSEPARABLE: &str = "decade thirds quarters fifths";

/// The number at one position of a sentence.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pub sentence: &'a [Token],
    pub index: usize,
    pub number: Number,
}

/// The other number of `3-1`, `1/2` or `5 to 10`.
#[derive(Clone, Copy)]
struct Partner {
    index: usize,
    /// Whether a mark joins the two. Words often join numbers that also stand alone.
    is_tight: bool,
}

impl<'a> Figure<'a> {
    pub fn at(sentence: &'a [Token], index: usize) -> Option<Self> {
        let number = sentence.get(index)?.number()?;
        Some(Self {
            sentence,
            index,
            number,
        })
    }

    /// How a figure of the answer stands on one of the source that has its value, or rounds to it.
    pub fn standing_on(self, theirs: Self, question: &[Token]) -> Standing {
        let aspects = [
            self.by_digits(theirs),
            self.by_unit(theirs, question),
            self.by_bound(theirs, question),
            self.by_order(theirs),
            self.by_role(theirs, question),
            self.by_letter(theirs),
        ];
        aspects.into_iter().fold(Standing::Sourced, Ord::max)
    }

    /// Only a measure can be rounded or padded. Without a unit, `3.1` and `3.10` may be versions.
    fn by_digits(self, theirs: Self) -> Standing {
        let (own, other) = (self.number, theirs.number);
        let is_measure = self.unit().or(theirs.unit()).is_some() || own.precision > 1.0;
        let has_decimals = own.precision < 1.0 && other.precision < 1.0;
        let is_exact =
            own.value == other.value && (own.precision == other.precision || !has_decimals);
        match is_measure || is_exact {
            true => Standing::Sourced,
            false => Standing::Unclear,
        }
    }

    fn by_unit(self, theirs: Self, question: &[Token]) -> Standing {
        let mut asked = question.windows(2).filter(|pair| pair[0].key == "many");
        let unit = self.unit().or_else(|| unit_of(&asked.next()?[1]));
        let has = |tokens: &[Token], word: &str| keys_of(tokens).any(|key| key == word);
        let is_clear = match (unit, theirs.unit()) {
            (Some(own), Some(other)) => {
                let is_same = (own.starts_with(other) || other.starts_with(own))
                    && self.dimension() == theirs.dimension()
                    && self.rate().zip(theirs.rate()).is_none_or(|(a, b)| a == b);
                if !is_same {
                    return Standing::Unsourced;
                }
                // `50 km/h` is no distance, but `$40 an hour` is still a price.
                let is_speed = |figure: Self| {
                    is_one_of(own, "km mile metre foot")
                        && figure
                            .rate()
                            .is_some_and(|it| is_one_of(it, "hour seconds"))
                };
                is_speed(self) == is_speed(theirs)
            }
            // A table has its unit in the heading, and an age has none.
            (Some(own), None) => {
                theirs.counted().is_none()
                    && (is_one_of(own, "year ad")
                        || has(theirs.sentence, own)
                        || has(question, own))
            }
            (None, Some(other)) if is_one_of(other, INSEPARABLE) => false,
            (None, other) => self.counted().is_none_or(|word| {
                let counts_another = theirs.counted().is_some_and(|own| !has(self.sentence, own));
                has(theirs.sentence, word) || (other.is_none() && !counts_another)
            }),
        };
        if is_clear {
            Standing::Sourced
        } else {
            Standing::Unclear
        }
    }

    fn by_bound(self, theirs: Self, question: &[Token]) -> Standing {
        // `The minimum age is 18` says `at least 18`.
        let is_implied = |bound, tokens: &[Token]| {
            let words = if bound == Greater {
                "minimum least"
            } else {
                "maximum most limit"
            };
            keys_of(tokens)
                .chain(keys_of(question))
                .any(|key| is_one_of(key, words))
        };
        match (self.bound(), theirs.bound()) {
            (own, other) if own == other => Standing::Sourced,
            (Some(_), Some(_)) => Standing::Unsourced,
            (Some(bound), None) if is_implied(bound, theirs.sentence) => Standing::Sourced,
            (None, Some(bound)) if is_implied(bound, self.sentence) => Standing::Sourced,
            _ => Standing::Unclear,
        }
    }

    fn by_order(self, theirs: Self) -> Standing {
        let partners = |figure: Self| [figure.previous(), figure.next()];
        let keys =
            |figure: Self| partners(figure).map(|one| Some(&figure.sentence[one?.index].key));
        let loses_its_half = |figure: Self, other: Self| {
            let is_lost = |one: &Partner| {
                one.is_tight
                    && keys_of(other.sentence).all(|key| key != figure.sentence[one.index].key)
            };
            !figure.number.is_year() && partners(figure).iter().flatten().any(is_lost)
        };
        let (own, other) = (keys(self), keys(theirs));
        if own == other {
            Standing::Sourced
        } else if own == [other[1], other[0]] {
            Standing::Unsourced
        } else if own
            .iter()
            .zip(other)
            .any(|pair| matches!(pair, (Some(a), Some(b)) if *a != b))
            || loses_its_half(self, theirs)
            || loses_its_half(theirs, self)
        {
            Standing::Unclear
        } else {
            Standing::Sourced
        }
    }

    /// A rate that falls by 4% has not fallen to 4%, and `+4%` is not down.
    fn by_role(self, theirs: Self, question: &[Token]) -> Standing {
        let lead = match self.lead() {
            "" => keys_of(question).next().unwrap_or_default(),
            lead => lead,
        };
        match (lead, theirs.lead()) {
            ("by", "to" | "from") | ("to" | "from", "by") => Standing::Unclear,
            _ if theirs.sentence[theirs.index].after == Some('+') && are_opposites(lead, "up") => {
                Standing::Unsourced
            }
            _ => Standing::Sourced,
        }
    }

    /// Room `4A` is not room `4B`.
    fn by_letter(self, theirs: Self) -> Standing {
        let letter = |figure: Self| {
            let end = figure.sentence[figure.index].span.end;
            let next = figure.tail().next()?;
            (next.span == (end..end + 1)).then_some(&next.key)
        };
        match (letter(self), letter(theirs)) {
            (Some(own), Some(other)) if own != other => Standing::Unsourced,
            _ => Standing::Sourced,
        }
    }

    fn lead(self) -> &'a str {
        let mut before = self.sentence[..self.index].iter();
        before
            .rfind(|token| !is_currency(token))
            .map_or("", |token| &token.key)
    }

    fn key(self, index: Option<usize>) -> &'a str {
        let token = index.and_then(|index| self.sentence.get(index));
        token.map_or("", |token| &token.key)
    }

    fn next(self) -> Option<Partner> {
        let is_between = self.lead() == "between";
        let rest = self
            .sentence
            .iter()
            .enumerate()
            .skip(self.index + 1)
            .take(4);
        let (mut is_linked, mut is_ratio) = (false, false);
        for (index, token) in rest {
            let is_first = index == self.index + 1;
            if let Some(other) = token.number() {
                let is_tight = is_first && is_joined(&self.sentence[self.index], token);
                is_linked |= is_ratio && !other.is_year();
                is_linked &= other.is_year() == self.number.is_year();
                return (is_tight || is_linked).then_some(Partner { index, is_tight });
            }
            match token.key.as_str() {
                "to" | "x" => is_linked = true,
                "and" if is_between => is_linked = true,
                "in" | "out" | "of" => is_ratio = true,
                _ if is_currency(token) => is_linked |= matches!(token.after, Some('-' | '–')),
                // `52 votes to 48`
                _ if unit_of(token).is_some() || (is_first && token.class == Class::Word) => {}
                _ => break,
            }
        }
        None
    }

    fn previous(self) -> Option<Partner> {
        let mut earlier = (self.index.saturating_sub(4)..self.index).rev();
        let earlier = earlier.find_map(|index| Self::at(self.sentence, index))?;
        let index = earlier.index;
        earlier.next().map(|partner| Partner { index, ..partner })
    }

    /// The words that follow the number with no pause.
    fn tail(self) -> impl Iterator<Item = &'a Token> {
        let rest = self.sentence[self.index + 1..].iter();
        rest.take_while(|token| {
            matches!(token.after, None | Some('-' | '/')) && token.number().is_none()
        })
    }

    /// The `5` of `5 to 10 km` has the unit of the `10`.
    pub fn unit(self) -> Option<&'static str> {
        let before = self.sentence[..self.index].last();
        let currency =
            before.filter(|token| is_currency(token) && self.sentence[self.index].after.is_none());
        let mut tail = self.tail();
        let following = || match (tail.next()?, tail.next()) {
            // `degrees Celsius`, `5 long days`
            (first, Some(second)) if first.key == "degree" || self.counted().is_some() => {
                unit_of(second)
                    .filter(|unit| *unit != "am" && second.after.is_none())
                    .or(unit_of(first))
            }
            (first, _) => unit_of(first),
        };
        let shared = || Self::at(self.sentence, self.next()?.index)?.unit();
        currency
            .and_then(unit_of)
            .or_else(following)
            .or_else(shared)
    }

    /// The `lanes` of `eight lanes`.
    fn counted(self) -> Option<&'a str> {
        let word = self.tail().next().filter(|_| !self.number.is_year())?;
        (word.class == Class::Word && unit_of(word).is_none()).then_some(&word.key)
    }

    fn dimension(self) -> Option<&'a str> {
        self.counted().filter(|word| is_one_of(word, "squar cubic"))
    }

    /// The `month` of `$40 a month`.
    fn rate(self) -> Option<&'static str> {
        let tail: Vec<_> = self.tail().take(3).collect();
        // The period of `$40 monthly` follows a currency, and that of `3% monthly` another unit.
        let has_unit = |at: usize| match at {
            0 => self.sentence[..self.index].last().is_some_and(is_currency),
            _ => is_currency(tail[at - 1]) || tail[at - 1].key == "%",
        };
        let is_per = |at: usize| {
            tail[at].after == Some('/')
                || (at > 0 && is_one_of(&tail[at - 1].key, "per a an each"))
                || (has_unit(at) && is_one_of(&tail[at].key, "hour day week month year"))
        };
        (0..tail.len())
            .filter(|&at| is_per(at))
            .find_map(|at| unit_of(tail[at]))
    }

    /// On which side of the number the value lies, in `over 40`, `40 or less` or `before 1900`.
    fn bound(self) -> Option<Ordering> {
        let side = |word: &str| match () {
            () if is_one_of(word, MORE) => Some(Greater),
            () if is_one_of(word, LESS) => Some(Less),
            () => None,
        };
        let is_lead = |token: &&Token| is_currency(token) || token.class == Class::Month;
        let lead = self.sentence[..self.index].iter().rev().take_while(is_lead);
        let start = self.index - lead.count();
        let back = |steps| self.key(start.checked_sub(steps));
        let is_time = start < self.index && self.sentence[start].class == Class::Month
            || self.number.is_year()
            || self.tail().take(1).any(|next| next.class == Class::Month)
            || self
                .unit()
                .is_some_and(|unit| is_one_of(unit, "am pm bc ad"));
        let (stated, length) = match (self.sentence[start].after, back(2), back(1)) {
            (Some('>' | '≥'), ..) => (Some(Greater), 0),
            (Some('<' | '≤'), ..) => (Some(Less), 0),
            (_, word, "than") => (side(word), 2),
            (_, "at", "least") | (_, "minimum", "of") => (Some(Greater), 2),
            (_, "at", "most") | (_, "up", "to") | (_, "maximum", "of") => (Some(Less), 2),
            (.., "after") if is_time => (Some(Greater), 1),
            (.., "before") if is_time => (Some(Less), 1),
            (.., word @ ("over" | "above" | "under" | "below")) => (side(word), 1),
            _ => (None, 0),
        };
        let tail: Vec<_> = self.tail().take(3).collect();
        let mut trailing = tail
            .windows(2)
            .filter(|pair| is_one_of(&pair[0].key, "or and"));
        match stated {
            Some(bound) if is_one_of(back(length + 1), "no not") => Some(bound.reverse()),
            _ => stated.or_else(|| side(&trailing.next()?[1].key)),
        }
    }
}
