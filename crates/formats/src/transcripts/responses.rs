//! OpenAI's Responses items, bare or as a request with its response.

use super::chat;
use super::common::{Output, Transcript, append, content_text};
use crate::contract::outcome_beside;
use crate::file::Sink;
use crate::json::Json;
use groundsheet_verifier::ToolKind;
use serde_json::Value;

pub fn read(object: &Value, sink: &mut Sink) -> bool {
    let request = object.get("responses_create_params").unwrap_or(object);
    let output = object.get("response").unwrap_or(object)["output"].list();
    let is_item = |item: &Value| item.has("type");
    if !object.has("responses_create_params") && !output.iter().any(is_item) {
        return false;
    }
    let mut transcript = Transcript::default();
    transcript.session.outcome = outcome_beside(object, None);
    transcript.session.expected = object["expected_answer"].id();
    transcript.submit(&object["model_patch"]);
    let (response, facts) = (
        object.get("response").unwrap_or(object),
        &request["metadata"],
    );
    transcript.meta("task", facts.first_of(&["instance_id", "task_id"]));
    transcript.meta("dataset", &facts["dataset_name"]);
    transcript.meta("model", &response["model"]);
    transcript.meta("model", &request["model"]);
    transcript.meta("agent", &object["agent_ref"]["name"]);
    transcript.meta("rollout", &object["_ng_rollout_index"]);
    transcript.tools(&request["tools"]);
    transcript.tools(&response["tools"]);
    transcript.system(request["instructions"].str());
    transcript.user(request["input"].str());
    let items = || request["input"].list().iter().chain(output);
    if !items().any(|item| item["role"] == "user") {
        transcript.user(request["metadata"]["problem_statement"].str());
    }
    items().for_each(|item| chat::message(item, &mut transcript));
    transcript.record(sink)
}

/// Follows an item that is not a message.
pub fn item(item: &Value, transcript: &mut Transcript) {
    let id = item.first_of(&["call_id", "id"]);
    match item["type"].str() {
        "reasoning" => {
            transcript.prose(&content_text(&item["summary"]));
            transcript.prose(&content_text(&item["content"]));
        }
        "function_call" => {
            let kind = ToolKind::of_namespace(item["namespace"].str());
            transcript.call_of_kind(id, item["name"].str(), &item["arguments"], kind);
        }
        // What another agent sent to this one.
        "agent_message" => transcript.note(&content_text(&item["content"])),
        "custom_tool_call" => transcript.call(id, item["name"].str(), &item["input"]),
        "shell_call" | "local_shell_call" => transcript.call(id, "shell", &item["action"]),
        "computer_call" => transcript.call(id, "computer", item.first_of(&["action", "actions"])),
        "apply_patch_call" => transcript.call(id, "apply_patch", &item["operation"]),
        kind if kind.ends_with("_call_output") => result(id, &item["output"], transcript),
        "mcp_call" => {
            transcript.call(id, item["name"].str(), &item["arguments"]);
            transcript.result(
                id,
                output(&item["output"]).with_remark(&item["error"].text()),
            );
        }
        "code_interpreter_call" => {
            transcript.call(id, "python", &item["code"]);
            let logs = item["outputs"]
                .list()
                .iter()
                .map(|output| output["logs"].str());
            transcript.result(id, Output::plain(logs.collect()));
        }
        // Searches on the provider's side, whose results only the model saw, and bookkeeping.
        "web_search_call"
        | "file_search_call"
        | "tool_search_call"
        | "tool_search_output"
        | "mcp_list_tools"
        | "image_generation_call"
        | "additional_tools"
        | "configuration_update"
        | "compaction"
        | "compaction_trigger"
        | "context_compaction"
        | "ghost_snapshot" => {}
        "" if item.has("record_type") => {}
        other => transcript.unknown(other),
    }
}

fn result(id: &Value, returned: &Value, transcript: &mut Transcript) {
    let last = transcript
        .session
        .steps
        .last()
        .and_then(|step| step.call.as_ref());
    // A script of Codex's may answer more than once.
    let is_last = last.is_some_and(|call| call.id.is_some() && call.id == id.id());
    match is_last && !transcript.awaits(id) {
        true => transcript.more_output(output(returned)),
        false => transcript.result_shown(id, output(returned), &content_text(returned)),
    }
}

fn output(output: &Value) -> Output {
    let runs = output.list();
    if !runs.iter().any(|run| run.has("stdout")) {
        let content = if output.has("success") {
            output.get("content")
        } else {
            None
        };
        return Output::unwrapped(content_text(content.unwrap_or(output)));
    }
    runs.iter().fold(Output::default(), |mut output, run| {
        append(&mut output.text, "\n", run["stdout"].str());
        append(&mut output.text, "\n", run["stderr"].str());
        output.note_code(run["outcome"]["exit_code"].integer());
        output
    })
}
