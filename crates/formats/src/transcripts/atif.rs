//! Harbor's Agent Trajectory Interchange Format.

use super::claude_code::saved_output;
use super::common::{Output, Transcript, content_text};
use super::terminus::{self, Terminal};
use super::{chat, codex, mini_swe_agent, swe_agent};
use crate::Record;
use crate::contract::outcome_beside;
use crate::file::Sink;
use crate::json::Json;
use serde_json::{Value, json};
use std::borrow::Cow;
use std::collections::HashMap;

/// What Harbor appends to Claude Code's results, after a blank line: second copies of the output,
/// and of the files that the agent wrote.
const APPENDED_TAGS: [&str; 7] = [
    "[stdout]\n",
    "[stderr]\n",
    "[exit_code] ",
    "[interrupted] ",
    "[is_image] ",
    "[metadata] {",
    "[error] tool reported failure",
];

const SWE_AGENT_ACTION: &str = "swe_agent_action";

#[derive(Default)]
struct Reader<'a> {
    transcript: Transcript,
    terminal: Terminal,
    /// Harbor repeats a turn's reasoning on each of its calls.
    last_reasoning: &'a str,
    /// Harbor converts each agent's log in its own way.
    agent: &'a str,
}

pub fn read(trajectory: &Value, sink: &mut Sink) -> bool {
    if !trajectory["schema_version"].str().starts_with("ATIF-v1") {
        return false;
    }
    let mut reader = Reader {
        agent: trajectory["agent"]["name"].str(),
        ..Reader::default()
    };
    let id = trajectory.first_of(&["session_id", "trajectory_id"]).id();
    reader.transcript.session.id = id.unwrap_or_else(|| sink.default_id());
    let (agent, transcript) = (&trajectory["agent"], &mut reader.transcript);
    for (key, fact) in [
        ("agent", "name"),
        ("agent_version", "version"),
        ("model", "model_name"),
    ] {
        if agent[fact] != "unknown" {
            transcript.meta(key, &agent[fact]);
        }
    }
    transcript.tools(&agent["tool_definitions"]);
    transcript.session.outcome = outcome_beside(trajectory, None);
    reader.follow(trajectory, true);
    let Some(mut session) = reader.transcript.finish(sink) else {
        return false;
    };
    sink.record(match continuation(trajectory, sink.file.stem()) {
        Some(number) => {
            if let Some(first) = session.id.strip_suffix(&format!("-cont-{number}")) {
                session.id = first.to_owned();
            }
            Record::Continuation(session, number)
        }
        None => Record::Session(session, Vec::new()),
    });
    true
}

fn continuation(trajectory: &Value, stem: &str) -> Option<u32> {
    let agent = &trajectory["agent"];
    let stated = agent["extra"]["continuation_index"].integer();
    let stated = stated.and_then(|number| number.try_into().ok());
    let named = || stem.rsplit_once(".cont-")?.1.parse().ok();
    // The sub-agents that summarise a context start from a copy of it too.
    let resumes = trajectory["steps"]
        .list()
        .iter()
        .any(|step| step["is_copied_context"] == true)
        && !agent["name"].str().contains("summar");
    stated
        .or_else(named)
        .or(resumes.then_some(1))
        .filter(|number| *number > 0)
}

impl<'a> Reader<'a> {
    /// An embedded sub-agent's steps follow the step that refers to it, or else come last.
    fn follow(&mut self, trajectory: &'a Value, is_main: bool) {
        let id = |value: &Value| value.first_of(&["trajectory_id", "session_id"]).text();
        let embedded = trajectory["subagent_trajectories"].list();
        let mut waiting: Vec<_> = embedded.iter().map(Some).collect();
        let positions: HashMap<String, usize> = embedded.iter().map(id).zip(0..).collect();
        let steps = trajectory["steps"].list();
        for (index, step) in steps.iter().enumerate() {
            if is_main || step["source"] == "agent" {
                self.step(
                    step,
                    steps
                        .get(index + 1)
                        .is_some_and(|next| next["source"] == "user"),
                );
            }
            let references = results(step)
                .iter()
                .flat_map(|result| result["subagent_trajectory_ref"].list());
            for position in references.filter_map(|reference| positions.get(&id(reference))) {
                if let Some(sub_agent) = waiting[*position].take() {
                    self.follow(sub_agent, false);
                }
            }
        }
        for sub_agent in waiting.into_iter().flatten() {
            self.follow(sub_agent, false);
        }
    }

    fn step(&mut self, step: &'a Value, is_before_user: bool) {
        let message = content_text(&step["message"]);
        let has_task = !self.transcript.session.objective.is_empty();
        match step["source"].str() {
            "user" if self.agent == "codex" && codex::is_context(&message, is_before_user) => {
                codex::context(&message, &mut self.transcript);
            }
            "user" if !has_task => {
                let (instructions, task) = terminus::split_prompt(&message);
                self.transcript.system(instructions);
                self.transcript.user(task);
            }
            "system" if !has_task => self.transcript.system(&message),
            _ if step["is_copied_context"] == true => {}
            "user" if step["extra"]["is_sidechain"] == true => {}
            "user" => self.transcript.user(&message),
            "system" => {
                self.transcript.note(&message);
                results(step)
                    .iter()
                    .for_each(|result| self.transcript.note(&text(result)));
            }
            "agent" => self.agent(step, &message),
            other => self.transcript.unknown(other),
        }
    }

    fn agent(&mut self, step: &'a Value, message: &str) {
        let (reasoning, calls) = (step["reasoning_content"].str(), step["tool_calls"].list());
        if calls.first().map_or(self.agent == "swe-agent", |call| {
            call["function_name"] == SWE_AGENT_ACTION
        }) {
            return self.swe_agent(step, message);
        }
        if self.agent == "mini-swe-agent" && calls.is_empty() {
            return self.mini_swe_agent(step, message);
        }
        self.transcript.begin_message(&Value::Null);
        if std::mem::replace(&mut self.last_reasoning, reasoning) != reasoning {
            self.transcript.prose(reasoning);
        }
        if let Some(turn) = terminus::Turn::of(message, calls) {
            let screens = results(step).iter().map(text).collect();
            return self.terminal.follow(turn, screens, &mut self.transcript);
        }
        let steps_before = self.transcript.session.steps.len();
        match calls.first() {
            None => chat::say_or_call(message, !results(step).is_empty(), &mut self.transcript),
            // Harbor's stand-in for an empty message.
            Some(call)
                if message.starts_with(&format!("Executed {} ", call["function_name"].str())) => {}
            Some(_) => self.transcript.say(message),
        }
        for call in calls {
            let (tool, arguments) = (call["function_name"].str(), self.arguments(call, message));
            self.transcript
                .call(&call["tool_call_id"], tool, &arguments);
        }
        let calls_made = self.transcript.session.steps.len() - steps_before;
        results(step)
            .iter()
            .for_each(|result| self.result(result, step, calls_made));
    }

    /// A call's arguments as the agent gave them.
    fn arguments<'c>(&self, call: &'c Value, message: &str) -> Cow<'c, Value> {
        let (tool, arguments) = (call["function_name"].str(), &call["arguments"]);
        match (self.agent, tool, message.strip_prefix("Running command: ")) {
            // Harbor gives each of a turn's calls the arguments of the first.
            ("openhands", "execute_bash", Some(command)) if arguments["command"] != command => {
                Cow::Owned(json!({"command": command}))
            }
            // It puts free text under a key.
            (_, "exec", _) => Cow::Borrowed(arguments.get("input").unwrap_or(arguments)),
            _ => Cow::Borrowed(arguments),
        }
    }

    fn swe_agent(&mut self, step: &Value, message: &str) {
        // The message repeats the thought and the action.
        let thought = step["reasoning_content"].as_str().unwrap_or(message);
        let action = step["tool_calls"][0]["arguments"]["raw_action"].text();
        let observation = results(step).first().map(text).unwrap_or_default();
        swe_agent::act(thought, action, observation, &mut self.transcript);
    }

    fn mini_swe_agent(&mut self, step: &Value, message: &str) {
        let mut replies = results(step).iter().map(text).peekable();
        let was_run = replies
            .peek()
            .is_some_and(|reply| reply.contains("returncode"));
        if mini_swe_agent::say_or_type(message, was_run, &mut self.transcript)
            && let Some(reply) = replies.next()
        {
            mini_swe_agent::observation(reply, &mut self.transcript);
        }
        replies.for_each(|reply| self.transcript.note(&reply));
    }

    fn result(&mut self, result: &Value, step: &Value, calls_made: usize) {
        let (id, text) = (&result["source_call_id"], text(result));
        if calls_made == 0 && id.is_null() {
            return self.terminal.wait(&text, &mut self.transcript);
        }
        let (shown, code) = self.without_tags(&text);
        let recorded = &result["extra"]["tool_result_metadata"]["tool_use_result"];
        let output = saved_output::whole(shown, recorded)
            .unwrap_or_else(|| Output::unwrapped(shown.to_owned()));
        let details = &step["extra"]["tool_call_details"][id.str()];
        let output = Output {
            by_model: !result["subagent_trajectory_ref"].list().is_empty(),
            ..output
                .with_code(&code.into())
                .with_code(&details["metadata"]["exit_code"])
        };
        if self.transcript.awaits(id) {
            self.transcript.result_shown(id, output, shown);
        } else if self.agent == "mini-swe-agent" {
            // Harbor takes the harness's complaint about the next reply for a result.
            self.transcript.note(&text);
        } else if calls_made == 1 {
            self.transcript.more_output(output);
        } else {
            self.transcript.result(id, output);
        }
    }

    /// What the agent was shown, and the exit code that Harbor appended.
    fn without_tags<'t>(&self, text: &'t str) -> (&'t str, Option<&'t str>) {
        let is_tag = |rest: &str| APPENDED_TAGS.iter().any(|tag| rest.starts_with(tag));
        let after_blank_line = || {
            let starts = text.match_indices("\n\n[").map(|found| found.0);
            starts.into_iter().find(|start| is_tag(&text[start + 2..]))
        };
        let end = match is_tag(text) {
            // Another harness may have nothing but such tags.
            true => (self.agent.contains("claude") || !text.starts_with("[std")).then_some(0),
            false => after_blank_line(),
        };
        let (own, appended) = text.split_at(end.unwrap_or(text.len()));
        let code = appended
            .lines()
            .rev()
            .find_map(|line| line.strip_prefix("[exit_code] "));
        (own, code)
    }
}

fn results(step: &Value) -> &[Value] {
    step["observation"]["results"].list()
}

fn text(result: &Value) -> String {
    content_text(&result["content"])
}
