//! Reads prose, Markdown or wikitext as sentences of tokens that point back into the original.

mod lexicon;
mod markup;
mod numbers;
mod scanner;
mod sentences;
mod specifics;

pub use lexicon::{are_opposites, has_opposite, is_currency, is_one_of, key_of, unit_of};
pub use numbers::Number;
pub use specifics::{Kind, Specific, is_joined, specifics};

use std::ops::Range;

/// A byte range of a text.
pub type Span = Range<usize>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    /// Grammar (`the`, `which`), and words that frame an answer (`according`, `typically`).
    Filler,
    Negation,
    Word,
    Name,
    Month,
    Number(Number),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub span: Span,
    /// Equal for two spellings of one thing: `Rivers` and `river`, `1,000` and `one thousand`.
    pub key: String,
    pub class: Class,
    /// The last punctuation mark since the previous token.
    pub after: Option<char>,
}

impl Token {
    pub fn is_content(&self) -> bool {
        !matches!(self.class, Class::Filler | Class::Negation)
    }

    /// A name, date or number: what an answer cannot get by rewording its source.
    pub fn is_specific(&self) -> bool {
        self.is_content() && self.class != Class::Word
    }

    pub fn number(&self) -> Option<Number> {
        match self.class {
            Class::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn starts_clause(&self) -> bool {
        matches!(self.after, Some(',' | ';' | ':' | '(' | ')' | '—' | '|'))
    }
}

pub struct Text {
    /// The original with its markup blanked out, so that a span fits both.
    plain: String,
    pub tokens: Vec<Token>,
    /// Ranges of `tokens`; none is empty.
    pub sentences: Vec<Range<usize>>,
}

impl Text {
    pub fn read(original: &str) -> Self {
        let plain = markup::blank(original);
        let scanned = scanner::scan(&plain);
        let (mut tokens, mut sentences) = (Vec::with_capacity(scanned.len()), Vec::new());
        for sentence in sentences::split(&plain, scanned) {
            let start = tokens.len();
            tokens.extend(numbers::read(&plain, sentence));
            lexicon::classify(&plain, &mut tokens[start..]);
            sentences.push(start..tokens.len());
        }
        Self {
            plain,
            tokens,
            sentences,
        }
    }

    pub fn sentence(&self, index: usize) -> &[Token] {
        &self.tokens[self.sentences[index].clone()]
    }

    /// These tokens as they were written, on one line and without markup.
    pub fn wording(&self, tokens: &[Token]) -> String {
        let words: Vec<_> = self.plain[span_of(tokens)].split_whitespace().collect();
        words.join(" ")
    }

    /// Whether the word is a past form, such as `opened` or `built`.
    pub fn is_participle(&self, token: &Token) -> bool {
        let written = self.plain[token.span.clone()].to_lowercase();
        lexicon::is_past(&written)
    }

    /// Whether the word's form shows it to be a verb: `opened`, `built`, `starring`.
    pub fn is_verb(&self, token: &Token) -> bool {
        let written = &self.plain[token.span.clone()];
        written.ends_with("ing") || (self.is_participle(token) && !written.ends_with("er"))
    }

    /// Whether these few tokens end their line with no stop, as a title does.
    pub fn stands_alone(&self, tokens: &[Token]) -> bool {
        let rest = self.plain[span_of(tokens).end..].trim_start_matches([' ', ')', '=', '\r']);
        tokens.len() <= 12 && rest.starts_with('\n')
    }

    /// The punctuation mark that follows these tokens.
    pub fn closing_mark(&self, tokens: &[Token]) -> Option<char> {
        let next = self.plain[span_of(tokens).end..]
            .trim_start()
            .chars()
            .next();
        next.filter(|mark| !mark.is_alphanumeric())
    }
}

pub fn span_of(tokens: &[Token]) -> Span {
    match (tokens.first(), tokens.last()) {
        (Some(first), Some(last)) => first.span.start..last.span.end,
        _ => 0..0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn content(text: &str) -> Vec<String> {
        let tokens = Text::read(text).tokens.into_iter();
        let content = tokens.filter(Token::is_content);
        content.map(|token| token.key).collect()
    }

    #[test]
    fn two_spellings_of_one_thing_have_the_same_keys() {
        for (left, right) in [
            ("Ólafur’s café", "olafur cafe"),
            ("she wrote songs", "a written song"),
            ("1,250.50", "1250.5"),
            ("2.5 million", "2,500,000"),
            ("$4bn", "$ four billion"),
            ("$5m", "$5,000,000"),
            ("minus 5", "-5"),
            ("9:00 a.m.", "9am"),
            ("40 per cent", "40%"),
            ("twenty-one", "21"),
            ("three hundred and six", "306"),
            ("two hundred thousand", "200000"),
            ("the 5th gate", "the fifth gate"),
            ("12km", "12 kilometres"),
            ("40%", "40 percent"),
            ("1945-05-08", "1945 May 8"),
            ("Sept. 3", "September 3rd"),
            ("25/12/1990", "25 December 1990"),
            ("the U.K.", "the UK"),
            ("{{Birth date|1943|5|14}}", "Birth date 1943 May 14"),
            ("'''[[Oslo]]'''<ref name=a>Atlas, 1990</ref>", "Oslo"),
            ("Oslo [E1, E2][3]<!-- Bergen? -->", "Oslo"),
            ("Oslo (passages 1 and 2)", "Oslo"),
            ("1. Oslo\n2) Bergen", "Oslo Bergen"),
        ] {
            assert_eq!(content(left), content(right), "{left:?}");
        }
    }

    #[test]
    fn different_things_have_different_keys() {
        for (left, right) in [
            ("1.5", "15"),
            ("-5", "5"),
            ("two three", "five"),
            ("B12", "B6"),
            ("3.10.1", "3.1.1"),
            ("Austria", "Australia"),
            ("Vec<String>", "Vec<Path>"),
            ("C++", "C#"),
            ("xs[1]", "xs[n]"),
        ] {
            assert_ne!(content(left), content(right), "{left:?}");
        }
    }

    #[test]
    fn sentences_end_at_stops_and_lines_but_not_at_abbreviations() {
        let text =
            Text::read("Dr. J. Ruiz paid 3.5 euros. Did he?\n- Yes\n{{Box\n|a = b\n|c = d}}");
        let sentences = (0..text.sentences.len()).map(|index| text.wording(text.sentence(index)));
        let want = [
            "Dr. J. Ruiz paid 3.5 euros",
            "Did he",
            "Yes",
            "Box |a = b |c = d",
        ];
        assert_eq!(sentences.collect::<Vec<_>>(), want);
    }
}
