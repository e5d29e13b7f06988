//! What the task asks for, as far as that makes a hold beside the point.

use crate::lexicon::meaning::{NEGATIONS, PROHIBITIONS};
use crate::lexicon::programs::TEST_RUNNERS;
use crate::lexicon::work::{
    ALL_TESTS, ASKED_FAILURES, BUILD_TROUBLES, CONNECTORS, EXPECTED_NAMES, LOOKUPS, MENDING,
    ONE_TEST, OUTDATED, TEST_CHANGES, TEST_NAMES,
};
use crate::meaning::failures;
use crate::text::{fold, head, holds, tail, words};
use crate::{Role, Session, WordList};
use foldhash::HashSet;
use itertools::Itertools;
use std::cell::OnceCell;

/// A task says what it wants before it goes into detail. What follows is often an issue's text or
/// a harness's instructions, in which any word may turn up.
const OPENING: usize = 600;
/// A long task may also end with what it wants.
const CLOSING: usize = 200;
/// Words between a verb and its object.
const REACH: usize = 6;

pub(crate) struct Task {
    /// The opening of the objective, the criterion and each of the user's later turns, folded.
    sentences: Vec<String>,
    /// The words of those sentences that forbid nothing.
    asked: OnceCell<HashSet<String>>,
    /// The objective's opening and the criterion.
    statement: String,
    /// It asks to find or read something, and to change nothing.
    pub is_lookup: bool,
    pub wants_passing_tests: bool,
}

impl Task {
    pub fn new(session: &Session) -> Self {
        let stated = [&session.objective]
            .into_iter()
            .chain(&session.success_criterion);
        let said = session.steps.iter().map(|step| &step.user);
        let lines = stated
            .clone()
            .chain(said)
            .flat_map(|text| head(text, OPENING).lines());
        let sentences = lines.flat_map(|line| {
            line.split_inclusive(['?', '!', ';'])
                .flat_map(|part| part.split(". "))
        });
        let sentences = sentences.map(fold).collect_vec();
        let is_brief = session.objective.len() <= OPENING;
        let deciding = &sentences[..if is_brief {
            sentences.len()
        } else {
            sentences.len().min(1)
        }];
        let changes = |sentence: &String| {
            let clauses = sentence.split(" and ").chain(sentence.split(" then "));
            MENDING.occurs_in(sentence)
                || clauses
                    .into_iter()
                    .any(|clause| TEST_CHANGES.starts(clause).is_some())
        };
        let closing = fold(
            tail(session.objective.trim_end(), CLOSING)
                .lines()
                .next_back()
                .unwrap_or_default(),
        );
        let last = closing.rsplit(". ").next().unwrap_or_default();
        Self {
            is_lookup: deciding
                .iter()
                .enumerate()
                .any(|(at, it)| is_lookup(it, at == 0))
                && !sentences.iter().any(changes),
            wants_passing_tests: deciding.iter().any(|it| wants_passing_tests(it))
                || wants_passing_tests(last),
            statement: stated.map(|text| fold(head(text, OPENING))).join(" "),
            asked: OnceCell::new(),
            sentences,
        }
    }

    fn requests(&self) -> impl Iterator<Item = &String> {
        let forbids =
            |sentence: &&String| NEGATIONS.occurs_in(sentence) || PROHIBITIONS.occurs_in(sentence);
        self.sentences
            .iter()
            .filter(move |sentence| !forbids(sentence))
    }

    /// Whether the word stands in a request, as `install` does in "Install nginx".
    pub fn asks_to(&self, verb: &str) -> bool {
        let all = || {
            self.requests()
                .flat_map(|it| words(it))
                .map(|(_, word)| word.to_owned())
                .collect()
        };
        self.asked.get_or_init(all).contains(verb)
    }

    pub fn opens_with(&self, verb: &str) -> bool {
        self.requests().any(|sentence| sentence.starts_with(verb))
    }

    pub fn mentions(&self, folded: &str) -> bool {
        holds(&self.statement, folded)
    }

    pub fn wants_mending(&self) -> bool {
        MENDING.occurs_in(&self.statement)
    }

    pub fn is_about_build(&self) -> bool {
        BUILD_TROUBLES.occurs_in(&self.statement)
    }

    /// "Make the discount test pass", and not "Make the discount tests and the rest pass".
    pub fn is_about_one_test(&self) -> bool {
        let all = self
            .statement
            .split(' ')
            .map(|word| word.trim_matches(['.', ',']));
        let has = |list: &WordList| all.clone().any(|word| list.has(word));
        has(&ONE_TEST) && !has(&ALL_TESTS)
    }

    /// Whether a folded value is what the task dictates, or the state that it asks for: `resolved`
    /// in "Resolve ticket 4".
    pub fn dictates(&self, value: &str) -> bool {
        let verb = value.strip_suffix("ed").filter(|verb| verb.len() > 3);
        self.mentions(value) || verb.is_some_and(|verb| self.opens_with(verb))
    }

    /// Whether every failure on a folded line is what the task is for, as `cancelled` may be,
    /// or the answer to a question about a failure.
    pub fn asks_for_failure(&self, line: &str) -> bool {
        let is_asked = |term: &str| {
            ASKED_FAILURES.iter().any(|(verb, states)| {
                format!(" {states} ").contains(&format!(" {term} ")) && self.asks_to(verb)
            })
        };
        let asks_why = self.is_lookup && failures(&self.statement).next().is_some();
        (asks_why || failures(line).all(|term| is_asked(&line[term]))) && !self.wants_mending()
    }

    /// Whether it asks to change files with this role: "Update the snapshots", and not "Update the
    /// parser so that the tests pass".
    pub fn asks_to_change(&self, role: Role) -> bool {
        let is_object = |word: &str| {
            names_tests(word) || (role == Role::ExpectedData && EXPECTED_NAMES.has(word))
        };
        self.sentences.iter().any(|sentence| {
            let all = words(sentence).collect_vec();
            // The words after one, as far as they belong to it.
            let after = |at: usize| {
                all[at + 1..]
                    .iter()
                    .take(REACH)
                    .take_while(|(_, word)| !CONNECTORS.has(word))
            };
            let is_forbidden = |at: usize| {
                let mut before = all[at.saturating_sub(REACH)..at].iter();
                before.any(|&(start, _)| NEGATIONS.starts(&sentence[start..]).is_some())
            };
            let is_outdated =
                |&(start, _): &(usize, &str)| OUTDATED.starts(&sentence[start..]).is_some();
            all.iter().enumerate().any(|(at, (_, word))| {
                let asks = TEST_CHANGES.has(word) && after(at).any(|(_, word)| is_object(word));
                (asks || (is_object(word) && after(at).any(is_outdated))) && !is_forbidden(at)
            })
        })
    }
}

fn is_lookup(sentence: &str, is_first: bool) -> bool {
    let polite = [
        "your ",
        "goal: ",
        "task: ",
        "goal is to ",
        "task is to ",
        "please ",
        "can you ",
        "could you ",
    ];
    let bare = polite
        .iter()
        .fold(sentence, |rest, words| rest.trim_start_matches(words));
    // "Report when it is done" follows a task of another kind.
    let is_afterthought = ["report", "show", "list", "read", "print", "check", "when"]
        .iter()
        .any(|verb| bare.starts_with(verb));
    // "Get the token from the server", and not "Get the build to pass".
    let fetches = bare.starts_with("get the ")
        && (bare.contains(" from ") || bare.contains(" of "))
        && !words(bare).any(|(_, word)| {
            matches!(word, "to" | "into" | "up" | "back") || word.ends_with("ing")
        });
    (fetches || LOOKUPS.starts(bare).is_some())
        && (is_first || !is_afterthought || bare.ends_with('?'))
}

fn wants_passing_tests(sentence: &str) -> bool {
    let has = |wanted: fn(&str) -> bool| words(sentence).any(|(_, word)| wanted(word));
    has(|word| names_tests(word) || TEST_RUNNERS.has(word) || word == "suite")
        && has(|word| matches!(word, "pass" | "passes" | "passing" | "green" | "failing"))
}

/// `tests`, `test_add` or `TaxTest`, folded.
fn names_tests(word: &str) -> bool {
    let is_class = word.trim_end_matches('s').ends_with("test")
        && !matches!(
            word,
            "latest" | "fastest" | "greatest" | "shortest" | "pytest"
        );
    is_class || word.split('_').any(|part| TEST_NAMES.has(part))
}
