//! A session as OpenAI chat messages, which trainers and chat templates take.

use groundsheet_verifier::{Session, Step, Turn};
use serde_json::{Map, Value, json};
use std::collections::{BTreeMap, HashSet};

/// The tool that stands for a command that the log holds only as text.
const SHELL: &str = "bash";

/// `{"id", "messages", "tools"}`. Every call is answered at once, unless it ends the conversation.
pub(crate) fn chat(session: &Session) -> Value {
    let turns = session.conversation();
    let calls = Vec::from_iter((1..).zip(&session.steps).map(ToolCall::of));
    // For each step, where its result stands and what the agent was shown.
    let mut results = vec![None; calls.len()];
    for (place, turn) in turns.iter().enumerate() {
        if let Turn::Tool { step, content } = turn {
            let shown = content.as_ref();
            results[step - 1] =
                Some((place, shown.unwrap_or(&session.steps[step - 1].full_output)));
        }
    }
    let mut messages = Vec::new();
    for (place, turn) in turns.iter().enumerate() {
        let (role, content) = match turn {
            Turn::System { content } => ("system", content),
            Turn::Developer { content } => ("developer", content),
            Turn::User { content } | Turn::Note { content } => ("user", content),
            Turn::Tool { .. } => continue,
            Turn::Assistant {
                content,
                reasoning,
                steps,
            } => {
                let made = steps
                    .iter()
                    .map(|step| (&calls[step - 1], results[step - 1]));
                let mut made = Vec::from_iter(made);
                let requests = made.iter().map(|(call, _)| call.request()).collect();
                messages.push(assistant(content.as_deref(), reasoning, requests));
                if place + 1 < turns.len() {
                    made.sort_by_key(|(_, result)| result.map_or(usize::MAX, |(place, _)| place));
                    let answers = made.iter();
                    messages
                        .extend(answers.map(|(call, it)| call.answer(it.map_or("", |it| it.1))));
                }
                continue;
            }
        };
        messages.push(json!({"role": role, "content": content}));
    }
    json!({"id": session.id, "messages": messages, "tools": tools(&session.tools, &calls)})
}

fn assistant(content: Option<&str>, reasoning: &str, calls: Vec<Value>) -> Value {
    // Only a message that calls a tool may have null for its content.
    let content = content.or(calls.is_empty().then_some(""));
    let mut message = json!({"role": "assistant", "content": content});
    if !reasoning.is_empty() {
        message["reasoning_content"] = reasoning.into();
    }
    if !calls.is_empty() {
        message["tool_calls"] = calls.into();
    }
    message
}

struct ToolCall<'a> {
    id: String,
    name: &'a str,
    /// An object.
    arguments: Value,
}

impl<'a> ToolCall<'a> {
    fn of((number, step): (usize, &'a Step)) -> Self {
        let id = step.call.as_ref().and_then(|call| call.id.clone());
        let (name, arguments) = match &step.call {
            None => (SHELL, json!({"command": step.command})),
            Some(call) => match &call.arguments {
                Value::Object(_) => (&*call.tool, call.arguments.clone()),
                Value::Null => (&*call.tool, json!({})),
                free_text => (&*call.tool, json!({"input": free_text})),
            },
        };
        Self {
            // Nine letters and digits, since Mistral's templates take nothing else.
            id: id.unwrap_or_else(|| format!("call{number:05}")),
            name,
            arguments,
        }
    }

    /// The arguments are JSON text, as in OpenAI's API. So calls of any shape fit one column.
    fn request(&self) -> Value {
        let function = json!({"name": self.name, "arguments": self.arguments.to_string()});
        json!({"id": self.id, "type": "function", "function": function})
    }

    fn answer(&self, content: &str) -> Value {
        json!({"role": "tool", "tool_call_id": self.id, "name": self.name, "content": content})
    }
}

/// The log's own schemas, and one drawn from the calls for each tool that has none.
fn tools(offered: &[Value], calls: &[ToolCall]) -> Vec<Value> {
    let mut tools = Vec::from_iter(offered.iter().map(as_function));
    let names = tools.iter().map(|tool| tool["function"]["name"].as_str());
    let known: HashSet<&str> = names.flatten().collect();
    let mut drawn = BTreeMap::<&str, Map<String, Value>>::new();
    for call in calls.iter().filter(|call| !known.contains(call.name)) {
        let properties = drawn.entry(call.name).or_default();
        for (name, value) in call.arguments.as_object().into_iter().flatten() {
            properties.entry(name).or_insert_with(|| schema_of(value));
        }
    }
    let drawn = drawn.into_iter();
    tools.extend(drawn.map(|(name, properties)| function(name, "", properties.into())));
    tools
}

/// A custom tool takes free text, which [`ToolCall::of`] names `input`.
fn as_function(tool: &Value) -> Value {
    let text = |key| tool["custom"][key].as_str();
    match text("name") {
        Some(name) => {
            let properties = json!({"input": {"type": "string"}});
            function(name, text("description").unwrap_or_default(), properties)
        }
        None => tool.clone(),
    }
}

fn function(name: &str, description: &str, properties: Value) -> Value {
    let parameters = json!({"type": "object", "properties": properties});
    let function = json!({"name": name, "description": description, "parameters": parameters});
    json!({"type": "function", "function": function})
}

fn schema_of(value: &Value) -> Value {
    let kind = match value {
        Value::String(_) | Value::Null => "string",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    };
    json!({"type": kind})
}
