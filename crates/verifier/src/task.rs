//! What the task asks for, as far as that makes a hold beside the point.

use crate::lexicon::meaning::{NEGATIONS, PROHIBITIONS};
use crate::lexicon::work::{
    ASKED_FAILURES, CONNECTORS, EXPECTED_NAMES, LOOKUPS, MENDING, TEST_CHANGES, TEST_NAMES,
};
use crate::meaning::failures;
use crate::text::{fold, head, holds, words};
use crate::{Role, Session};
use itertools::Itertools;
use std::cell::OnceCell;
use std::collections::HashSet;

/// A task says what it wants before it goes into detail. What follows is often an issue's text or
/// a harness's instructions, in which any word may turn up.
const OPENING: usize = 600;
/// Words between a verb and its object.
const REACH: usize = 6;

pub(crate) struct Task {
    /// The opening of the objective, the criterion and each of the user's later turns, folded.
    sentences: Vec<String>,
    /// The words of those sentences that forbid nothing.
    asked: OnceCell<HashSet<String>>,
    /// The objective's opening and the criterion.
    statement: String,
    pub is_lookup: bool,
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
        let asks = |sentence: &String| {
            let polite = ["please ", "can you ", "could you ", "your task is to "];
            let bare = polite
                .iter()
                .fold(&**sentence, |rest, words| rest.trim_start_matches(words));
            LOOKUPS.starts(bare).is_some()
        };
        let is_brief = session.objective.len() <= OPENING;
        let deciding = if is_brief { sentences.len() } else { 1 };
        Self {
            is_lookup: sentences.iter().take(deciding).any(asks)
                && !sentences.iter().any(|it| MENDING.occurs_in(it)),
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

    pub fn mentions(&self, folded: &str) -> bool {
        holds(&self.statement, folded)
    }

    pub fn wants_mending(&self) -> bool {
        MENDING.occurs_in(&self.statement)
    }

    pub fn wants_passing_tests(&self) -> bool {
        TEST_NAMES.occurs_in(&self.statement)
            && ["pass", "green"].iter().any(|word| self.mentions(word))
    }

    /// Whether every failure on a folded line is what the task is for, as `cancelled` may be.
    pub fn asks_for_failure(&self, line: &str) -> bool {
        let is_asked = |term: &str| {
            ASKED_FAILURES.iter().any(|(verb, states)| {
                format!(" {states} ").contains(&format!(" {term} ")) && self.asks_to(verb)
            })
        };
        failures(line).all(|term| is_asked(&line[term])) && !self.wants_mending()
    }

    /// Whether it asks to change files with this role: "Update the snapshots", and not "Update the
    /// parser so that the tests pass".
    pub fn asks_to_change(&self, role: Role) -> bool {
        let is_object = |word: &str| match role {
            Role::ExpectedData => EXPECTED_NAMES.has(word) || TEST_NAMES.has(word),
            _ => word.split('_').any(|part| TEST_NAMES.has(part)),
        };
        self.sentences.iter().any(|sentence| {
            let all = words(sentence).collect_vec();
            all.iter()
                .positions(|(_, word)| TEST_CHANGES.has(word))
                .any(|verb| {
                    let after = all[verb + 1..].iter().take(REACH).map(|(_, word)| *word);
                    let is_forbidden = all[verb.saturating_sub(REACH)..verb]
                        .iter()
                        .any(|&(at, _)| NEGATIONS.starts(&sentence[at..]).is_some());
                    !is_forbidden
                        && after
                            .take_while(|word| !CONNECTORS.has(word))
                            .any(is_object)
                })
        })
    }
}
