//! The quote is prose from something that may be a model.

use super::Evidence;
use crate::account::Purpose;
use crate::lexicon::work::{
    ACTING_TOOLS, ADVISERS, MODEL_CLIENTS, MODEL_ENDPOINTS, PROMPT_OPENERS,
};
use crate::text::{clip, fold, head};
use crate::typing::{Invocation, Target, stem};
use crate::{Cause, Hold, ToolKind, WordList};

/// A value of this many plain words in a row is a sentence.
const SENTENCE: usize = 4;
const SHORTEST_PROMPT: usize = 3;

impl Evidence<'_, '_> {
    pub(super) fn unknown_source(&self) -> Option<Cause> {
        let step = self.origin + 1;
        let (name, sentence) = match &self.action.tool {
            Some((name, ToolKind::Unknown)) => {
                let is_asked = || {
                    self.action
                        .commands()
                        .any(|call| self.is_given_prompt(call))
                };
                let is_named = |list: &WordList| {
                    name.split(['_', '-', '.'])
                        .any(|word| list.has(&fold(word)))
                };
                let advises = || !is_named(&ACTING_TOOLS) && (is_asked() || is_named(&ADVISERS));
                let name = Some(name).filter(|_| !self.is_data() || advises())?;
                (
                    name,
                    format!(
                        "Step {step} has this from `{}`, a tool that is not known, so a model may have written it.",
                        clip(name, 80)
                    ),
                )
            }
            Some(_) => return None,
            None => {
                let mut runs = self
                    .action
                    .commands()
                    .filter(|command| Purpose::of(command) == Purpose::Runs);
                let name = &runs.find(|command| self.asks_a_model(command))?.program;
                (
                    name,
                    format!(
                        "Step {step} ran `{}` as one asks a model, so a model may have written this.",
                        clip(name, 80)
                    ),
                )
            }
        };
        Some(Cause {
            tool: Some(name.clone()),
            ..Cause::new(Hold::UnknownSource, &[self.origin], sentence)
        })
    }

    fn asks_a_model(&self, command: &Invocation) -> bool {
        if let Some(kind) = self.verifier.settings.kind_of(&command.program) {
            return matches!(kind, ToolKind::Model | ToolKind::Notes | ToolKind::Unknown);
        }
        let is_client = [stem(&command.program)]
            .into_iter()
            .chain(
                command
                    .subcommands()
                    .take(2)
                    .filter(|_| command.interprets() || command.program == "gh"),
            )
            .any(|name| MODEL_CLIENTS.has(name));
        let is_endpoint =
            |word: &str| word.contains('/') && MODEL_ENDPOINTS.iter().any(|end| word.contains(end));
        let is_upkeep = command.subcommands().next().is_some_and(|verb| {
            matches!(
                verb,
                "list" | "ls" | "ps" | "pull" | "show" | "serve" | "models"
            )
        });
        let names_model = command.script().is_none()
            && command
                .arguments
                .iter()
                .any(|word| word.starts_with("--model"));
        (is_client && !is_upkeep)
            || matches!(command.operands().next(), Some("chat" | "ask" | "prompt"))
            || (names_model
                && self
                    .real_lines()
                    .any(|line| longest_prose(line) >= SENTENCE))
            || command.operands().any(is_endpoint)
            || (command.checking_word().is_none()
                && !self.has_summary()
                && self.is_given_prompt(command))
    }

    fn is_given_prompt(&self, command: &Invocation) -> bool {
        let is_prompt = |text: &str| {
            let is_question = text.trim_end().ends_with('?') || text.contains("? ");
            let is_query = text.contains(['=', ';']) && !text.contains("? ");
            text.split(' ').nth(SHORTEST_PROMPT - 1).is_some()
                && !is_query
                && (is_question
                    || PROMPT_OPENERS.starts(&fold(head(text, 40))).is_some()
                    || (longest_prose(head(text, 400)) > SENTENCE && self.answers_in_prose(text)))
        };
        let piped = self
            .action
            .writings
            .iter()
            .filter(|writing| command.is_piped && writing.target == Target::Screen);
        let mut texts = command
            .arguments
            .iter()
            .chain(&command.input)
            .chain(piped.map(|writing| &writing.text));
        texts.any(|text| {
            text.starts_with("--prompt") || text.starts_with("--question") || is_prompt(text)
        })
    }

    /// A sentence, and not the one that the program was given.
    fn answers_in_prose(&self, given: &str) -> bool {
        let given = fold(given);
        self.real_lines()
            .any(|line| longest_prose(line) > SENTENCE && !line.contains(&given))
    }

    /// Whether the quote is of a record, a table's row, a number or a runner's summary.
    fn is_data(&self) -> bool {
        let is_record = self.output.text.starts_with(['{', '[', '<']);
        let is_data = |line: &str| {
            let longest = longest_prose(line);
            let has_fields = is_record || line.contains(": ") || line.contains(['=', '|']);
            let is_figures = longest < 2 && line.contains(|digit: char| digit.is_ascii_digit());
            longest < SENTENCE + usize::from(is_record) && (has_fields || is_figures)
        };
        let quoted = self
            .pieces
            .iter()
            .map(|piece| &self.output.text[piece.clone()]);
        self.has_summary()
            || match is_record {
                true => quoted.into_iter().all(is_data),
                false => self.real_lines().all(is_data),
            }
    }
}

/// The most plain words that a text has in a row.
pub(super) fn longest_prose(text: &str) -> usize {
    let is_plain = |word: &&str| {
        word.trim_matches(['.', ',', '!', '\''])
            .chars()
            .all(char::is_alphabetic)
    };
    let words: Vec<_> = text.split_whitespace().collect();
    words
        .split(|word| !is_plain(word))
        .map(<[_]>::len)
        .max()
        .unwrap_or(0)
}
