//! Events with an `action` or an `observation`.

use crate::json::Json;
use crate::transcripts::common::{Output, Transcript, is_among};
use serde_json::Value;

/// Actions and observations that only steer the agent's loop.
const CONTROL: &str = "null initialize start pause resume stop change_agent_state \
    agent_state_changed recall recall_failure condense condensation condensation_request \
    loop_recovery loop_detection";
/// Members of an action that are not its arguments.
const NOT_ARGUMENTS: &str = "action thought id timestamp source message timeout hidden \
    is_confirmed confirmation_state security_risk impl_source tool_call_metadata llm_metrics";

pub fn follow(event: &Value, transcript: &mut Transcript) {
    match (event["action"].as_str(), event["observation"].as_str()) {
        (Some(kind), _) | (_, Some(kind)) if is_among(CONTROL, kind) => {}
        (Some(kind), _) => action(kind, event, transcript),
        (_, Some(kind)) => observation(kind, event, transcript),
        _ => transcript.unknown(""),
    }
}

fn action(kind: &str, event: &Value, transcript: &mut Transcript) {
    // The oldest logs have the arguments beside the action.
    let arguments = event.get("args").unwrap_or(event);
    let (content, thought) = (arguments["content"].str(), arguments["thought"].str());
    let by_user = match event["source"].as_str() {
        Some(source) => source == "user",
        None => !has_begun(transcript, content),
    };
    match kind {
        "system" => {
            transcript.system(content);
            transcript.tools(&arguments["tools"]);
        }
        "message" if by_user => transcript.user(content),
        "message" => transcript.say(content),
        "think" => transcript.prose(thought),
        "finish" | "reject" => {
            transcript.say(thought);
            transcript.say(arguments["final_thought"].str());
            transcript.say(arguments["outputs"]["content"].str());
        }
        tool => {
            transcript.meta(
                "model",
                &event["tool_call_metadata"]["model_response"]["model"],
            );
            transcript.say(thought);
            let members = arguments.as_object().into_iter().flatten();
            let own = members.filter(|(key, _)| !is_among(NOT_ARGUMENTS, key));
            let own = own.map(|(key, value)| (key.clone(), value.clone()));
            transcript.call(&event["id"], tool, &Value::Object(own.collect()));
        }
    }
}

/// With no `source`, only the message that sets the task is surely the user's.
fn has_begun(transcript: &Transcript, message: &str) -> bool {
    let objective = &transcript.session.objective;
    !objective.is_empty() && objective != message
}

fn observation(kind: &str, event: &Value, transcript: &mut Transcript) {
    let (content, cause) = (event["content"].text(), &event["cause"]);
    let cause = if cause.integer() == Some(-1) {
        &Value::Null
    } else {
        cause
    };
    if kind == "think" {
        return;
    }
    if !transcript.awaits(cause) {
        // Such as the complaint about a call too malformed to become an action.
        return transcript.note(&content);
    }
    let output = match kind {
        "error" | "user_rejected" => Output::default().with_remark(&content),
        "delegate" => Output {
            by_model: true,
            ..Output::plain(content)
        },
        _ => Output::plain(content),
    };
    let extras = event.get("extras").unwrap_or(event);
    let output = output.with_code(super::exit_code(extras));
    transcript.result(cause, output);
}
