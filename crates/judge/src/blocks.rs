//! All of a session that a judge may see, as tagged texts in their true order. That leaves out its
//! id, outcome and answer key.

use crate::excerpt::Excerpt;
use groundsheet_verifier::{Session, Step, Turn, strip_ansi};
use std::borrow::Cow;
use std::cell::OnceCell;

/// Local servers read these as the bounds of a chat turn, even inside a message.
const TURN_TOKENS: [&str; 8] = [
    "<|",
    "<｜",
    "<start_of_turn>",
    "<end_of_turn>",
    "<turn|>",
    "</s>",
    "[INST]",
    "[/INST]",
];

/// One fenced text.
pub(crate) struct Block<'a> {
    pub tag: &'static str,
    pub attributes: String,
    pub text: Cow<'a, str>,
    pub excerpt: OnceCell<Excerpt>,
}

impl<'a> Block<'a> {
    fn new(tag: &'static str, attributes: String, text: &'a str) -> Self {
        let mut text = strip_ansi(text);
        for token in TURN_TOKENS {
            if text.contains(token) {
                let (bracket, rest) = token.split_at(1);
                text = text.replace(token, &format!("{bracket} {rest}")).into();
            }
        }
        Self {
            tag,
            attributes,
            text,
            excerpt: OnceCell::new(),
        }
    }

    fn unless_blank(tag: &'static str, attributes: &str, text: &'a str) -> Option<Self> {
        (!text.trim().is_empty()).then(|| Self::new(tag, attributes.to_owned(), text))
    }
}

pub(crate) struct Blocks<'a> {
    pub opening: Vec<Block<'a>>,
    /// What a digest keeps or leaves out together: up to a result, or up to words with no call.
    pub steps: Vec<Vec<Block<'a>>>,
    pub closing: Vec<Block<'a>>,
}

impl<'a> Blocks<'a> {
    /// `turns` is the session's conversation.
    pub fn new(session: &'a Session, turns: &'a [Turn]) -> Self {
        let stated = |text: &'a Option<String>| text.as_deref().unwrap_or_default();
        let blocks = |texts: &[(&'static str, &'a str)]| {
            let texts = texts.iter();
            Vec::from_iter(texts.filter_map(|&(tag, text)| Block::unless_blank(tag, "", text)))
        };
        Self {
            opening: blocks(&[
                ("system-prompt", stated(&session.system)),
                ("task", &session.objective),
                ("success-criterion", stated(&session.success_criterion)),
            ]),
            steps: steps(session, middle(session, turns)),
            closing: blocks(&[("submission", stated(&session.submission))]),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Block<'a>> {
        let steps = self.steps.iter().flatten();
        self.opening.iter().chain(steps).chain(&self.closing)
    }
}

/// The turns that the opening and the closing do not already show.
fn middle<'a>(session: &Session, mut turns: &'a [Turn]) -> &'a [Turn] {
    let is_in = |whole: Option<&str>, text: &str| whole.is_some_and(|it| it.contains(text.trim()));
    let is_prompt = |turn: &Turn| match turn {
        Turn::System { content } | Turn::Developer { content } => {
            is_in(session.system.as_deref(), content)
        }
        _ => false,
    };
    turns = &turns[turns.iter().take_while(|turn| is_prompt(turn)).count()..];
    if let [Turn::User { content }, rest @ ..] = turns
        && is_in(Some(&session.objective), content)
    {
        turns = rest;
    }
    if let [rest @ .., last] = turns
        && let Turn::Assistant {
            content,
            reasoning,
            steps,
        } = last
        && steps.is_empty()
        && reasoning.is_empty()
        && is_in(
            session.submission.as_deref(),
            content.as_deref().unwrap_or_default(),
        )
    {
        turns = rest;
    }
    turns
}

fn steps<'a>(session: &'a Session, turns: &'a [Turn]) -> Vec<Vec<Block<'a>>> {
    let (mut groups, mut group, mut called) = (Vec::new(), Vec::new(), 0);
    for turn in turns {
        let coming = (called < session.steps.len()).then(|| format!(" step={}", called + 1));
        let said = |tag, text| Block::unless_blank(tag, coming.as_deref().unwrap_or(""), text);
        let ends_group = match turn {
            Turn::User { content } => {
                group.extend(said("user", content));
                false
            }
            Turn::System { content } | Turn::Developer { content } | Turn::Note { content } => {
                group.extend(Block::unless_blank("note", "", content));
                false
            }
            Turn::Assistant {
                content,
                reasoning,
                steps,
            } => {
                group.extend(said("agent-said", reasoning));
                group.extend(content.as_deref().and_then(|it| said("agent-said", it)));
                for &step in steps {
                    let (place, typed) =
                        (format!(" step={step}"), &session.steps[step - 1].command);
                    group.extend(Block::unless_blank("agent-typed", &place, typed));
                    called = step;
                }
                steps.is_empty()
            }
            Turn::Tool { step, content } => {
                group.extend(result(*step, &session.steps[step - 1], content.as_deref()));
                true
            }
        };
        if ends_group && !group.is_empty() {
            groups.push(std::mem::take(&mut group));
        }
    }
    groups.extend((!group.is_empty()).then_some(group));
    groups
}

/// The output, and any part of what the agent was `shown` that a model wrote.
fn result<'a>(number: usize, step: &'a Step, shown: Option<&'a str>) -> Vec<Block<'a>> {
    let place = format!(" step={number}");
    let exit_code = step.exit_code.map(|code| format!(" exit-code={code}"));
    let attributes = place.clone() + &exit_code.unwrap_or_default();
    let mut blocks = vec![Block::new("output", attributes, &step.full_output)];
    let rest = shown.and_then(|shown| shown.strip_prefix(&step.full_output));
    let by_model = rest.filter(|_| !step.after.is_empty());
    blocks.extend(by_model.and_then(|text| Block::unless_blank("note", &place, text)));
    blocks
}
