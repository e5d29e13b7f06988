//! The agent SDK's events, each of a `kind`.

use crate::json::Json;
use crate::transcripts::common::{Output, Transcript, content_text};
use groundsheet_verifier::ToolKind;
use serde_json::Value;

pub fn follow(event: &Value, transcript: &mut Transcript) {
    let id = &event["tool_call_id"];
    match event["kind"].str() {
        "SystemPromptEvent" => {
            transcript.system(&content_text(&event["system_prompt"]));
            transcript.tools(&event["tools"]);
        }
        "MessageEvent" => message(event, transcript),
        "ActionEvent" => action(event, transcript),
        "ObservationEvent" => transcript.result(id, output(&event["observation"])),
        "AgentErrorEvent" | "UserRejectObservation" => {
            let remark = event.first_of(&["error", "rejection_reason"]).str();
            transcript.result(id, Output::default().with_remark(remark));
        }
        "Condensation" => transcript.note(event["summary"].str()),
        "ConversationErrorEvent" => transcript.note(&format!(
            "{} {}",
            event["code"].str(),
            event["detail"].str()
        )),
        "CondensationRequest"
        | "CondensationSummaryEvent"
        | "ConversationStateUpdateEvent"
        | "HookExecutionEvent"
        | "InterruptEvent"
        | "LLMCompletionLogEvent"
        | "PauseEvent"
        | "SecurityAnalysisEvent"
        | "StreamingDeltaEvent"
        | "TokenEvent" => {}
        other => transcript.unknown(other),
    }
}

fn message(event: &Value, transcript: &mut Transcript) {
    let message = &event["llm_message"];
    let text = content_text(&message["content"]);
    if event["source"] == "agent" {
        transcript.prose(message["reasoning_content"].str());
        transcript.say(&text);
    } else if event["source"] == "environment" {
        transcript.note(&text);
    } else {
        transcript.user(&text);
    }
}

fn action(event: &Value, transcript: &mut Transcript) {
    transcript.prose(event["reasoning_content"].str());
    transcript.say(&content_text(&event["thought"]));
    let mut arguments = event["action"].clone();
    match &mut arguments {
        Value::Object(members) => members.retain(|key, _| key != "kind"),
        // A call that did not pass validation has only the model's own text.
        _ => arguments = event["tool_call"]["arguments"].clone(),
    }
    let is_shell = matches!(
        event["action"]["kind"].str(),
        "TerminalAction" | "ExecuteBashAction"
    );
    let (id, tool) = (&event["tool_call_id"], event["tool_name"].str());
    transcript.call_of_kind(id, tool, &arguments, is_shell.then_some(ToolKind::Shell));
}

fn output(observation: &Value) -> Output {
    let text = content_text(observation.first_of(&["content", "output"]));
    let by_model = matches!(
        observation["kind"].str(),
        "TaskObservation" | "DelegateObservation"
    );
    let output = Output {
        by_model,
        ..Output::plain(text)
    }
    .with_code(super::exit_code(observation));
    // With no exit code, what the terminal adds says why: the command timed out, or never began.
    let suffix = output
        .exit_code
        .map_or(observation["metadata"]["suffix"].str(), |_| "");
    output.with_remark(suffix.trim())
}
