//! Parts an answer into what it declines to say and what it asserts.
//!
//! This goes clause by clause, because many answers refuse and then answer anyway.

use crate::source::{Source, keys_of};
use crate::text::{Class, Text, Token, is_one_of, key_of};
use std::collections::HashSet;
use std::sync::LazyLock;

/// Who declines: the speaker, or the text in front of them.
const SPEAKERS: &str = "i me my passage document context source text article excerpt \
    information evidence question answer";
const DENIALS: &str = "unable lack insufficient impossible unclear beyond outside";
/// What is denied.
const KNOWING: &str = "know knowledge answer find determine tell say provide give contain mention \
    specify state include address cover discuss explain indicate confirm verify access \
    information data detail idea sure certain aware familiar able ability help assist predict \
    recall remember opinion belief clear enough context available";
/// A whole answer that declines.
const SHRUGS: [&str; 12] = [
    "unknown",
    "unsure",
    "unclear",
    "unanswerable",
    "n a",
    "not sure",
    "no idea",
    "no answer",
    "not known",
    "not stated",
    "not specified",
    "not mentioned",
];
/// With no speaker: `Cannot be determined`, `There is not enough information`.
const IMPERSONAL: &str = "unable cannot not no insufficient there it this that sorry unfortunately";
const FINDING_OUT: &str = "answer determine information mention tell";
/// What follows a refusal without being an answer.
const ADVICE: &str =
    "please consult recommend advise rephrase clarify sorry apologize depend focus";
/// Advice when addressed to the reader, or opening a clause.
const ERRANDS: &str = "check contact refer visit search try ask look find let provide";
/// After a comma, these start a clause that the refusal does not reach.
const TURNS: &str = "but however though although yet it probably maybe perhaps likely my i";

type Lexicon = LazyLock<HashSet<String>>;

fn keys(list: &str) -> HashSet<String> {
    list.split(' ').map(key_of).collect()
}

static SPEAKER_KEYS: Lexicon = LazyLock::new(|| keys(SPEAKERS));
static DENIAL_KEYS: Lexicon = LazyLock::new(|| keys(DENIALS));
static KNOWING_KEYS: Lexicon = LazyLock::new(|| keys(KNOWING));
static IMPERSONAL_KEYS: Lexicon = LazyLock::new(|| keys(IMPERSONAL));
static FINDING_KEYS: Lexicon = LazyLock::new(|| keys(FINDING_OUT));
static ERRAND_KEYS: Lexicon = LazyLock::new(|| keys(ERRANDS));
static ADVICE_KEYS: Lexicon = LazyLock::new(|| keys(ADVICE));

#[derive(Default)]
pub struct Parts<'a> {
    pub refusals: Vec<&'a [Token]>,
    pub assertions: Vec<&'a [Token]>,
}

pub fn part<'a>(answer: &'a Text, source: &Source) -> Parts<'a> {
    let mut parts = Parts::default();
    for index in 0..answer.sentences.len() {
        let sentence = without_introduction(answer.sentence(index));
        let clauses: Vec<_> = sentence.chunk_by(|_, next| !turns(next)).collect();
        // A song called "I Don't Know Why" is an answer.
        let refuses = |clause: &[Token]| {
            (is_refusal(clause) || is_shrug(answer, clause)) && !source.has_run(clause)
        };
        if clauses.iter().any(|clause| refuses(clause)) {
            for clause in clauses {
                let list = if refuses(clause) {
                    &mut parts.refusals
                } else {
                    &mut parts.assertions
                };
                list.push(clause);
            }
        } else if !sentence.is_empty() && !asks_the_user(answer, sentence) {
            parts.assertions.push(sentence);
        }
    }
    parts
}

/// Whether this tells the reader where else to look, or what the source is about instead.
pub fn is_advice(clause: &[Token]) -> bool {
    let is_addressed = keys_of(clause).any(|key| is_one_of(key, "you yourself best"));
    let mut errands = keys_of(clause).take(if is_addressed { clause.len() } else { 1 });
    keys_of(clause).any(|key| ADVICE_KEYS.contains(key))
        || errands.any(|key| ERRAND_KEYS.contains(key))
}

fn turns(token: &Token) -> bool {
    match token.after {
        Some(';' | ':' | '—') => true,
        Some(',') => is_one_of(&token.key, TURNS) || token.key == key_of("probably"),
        _ => token.key == "but",
    }
}

/// Drops `As an AI language model,`.
fn without_introduction(sentence: &[Token]) -> &[Token] {
    let opens = keys_of(sentence).take(7).any(|key| key == "ai") && {
        let mut pairs = sentence.windows(2).take(4);
        pairs.any(|pair| pair[0].key == "as" && pair[1].key == "an")
    };
    let ai = keys_of(sentence)
        .position(|key| key == "ai")
        .filter(|_| opens);
    let Some(rest) = ai.map(|ai| &sentence[ai..]) else {
        return sentence;
    };
    let end = rest
        .iter()
        .take(4)
        .position(|token| token.starts_clause() || token.key == "i");
    &rest[end.unwrap_or(1)..]
}

fn asks_the_user(answer: &Text, sentence: &[Token]) -> bool {
    answer.closing_mark(sentence) == Some('?') && keys_of(sentence).any(|key| key == "you")
}

fn is_shrug(answer: &Text, clause: &[Token]) -> bool {
    let spells = |shrug: &&str| shrug.split(' ').map(key_of).eq(keys_of(clause));
    clause.len() <= 2 && answer.sentences.len() == 1 && SHRUGS.iter().any(spells)
}

fn is_refusal(clause: &[Token]) -> bool {
    let is_denial =
        |token: &Token| token.class == Class::Negation || DENIAL_KEYS.contains(&token.key);
    (0..clause.len()).any(|at| is_denial(&clause[at]) && declines_at(clause, at))
}

/// Whether the denial at this position has a speaker before it and a word of knowing after it.
/// What counts as a refusal is not checked, so `By passage 2, Acme does not give refunds` is none.
fn declines_at(clause: &[Token], at: usize) -> bool {
    let holds =
        |tokens: &[Token], list: &Lexicon| tokens.iter().any(|token| list.contains(&token.key));
    let before = &clause[at.saturating_sub(5)..at];
    let after = &clause[at + 1..clause.len().min(at + 8)];
    let near = &after[..after.len().min(4)];
    let is_speaker = |token: &Token| SPEAKER_KEYS.contains(&token.key);
    let subject = before
        .iter()
        .rfind(|token| is_speaker(token) || token.is_content());
    let is_impersonal =
        subject.is_none() && IMPERSONAL_KEYS.contains(&clause[at.saturating_sub(2)].key);
    let has_speaker =
        subject.is_some_and(is_speaker) || (clause[at].key == "none" && holds(near, &SPEAKER_KEYS));
    (has_speaker && holds(after, &KNOWING_KEYS))
        || (is_impersonal && holds(near, &FINDING_KEYS))
        || (holds(near, &KNOWING_KEYS) && cites_the_source(after))
}

/// `… is not stated in the passage`.
fn cites_the_source(tokens: &[Token]) -> bool {
    let is_source = |token: &Token| token.key.len() > 2 && SPEAKER_KEYS.contains(&token.key);
    let mut rest = tokens
        .iter()
        .skip_while(|token| !is_one_of(&token.key, "in from by"));
    rest.any(is_source)
}
