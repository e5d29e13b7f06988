//! Messages in the spelling of APIs other than OpenAI's and Anthropic's.

use crate::support::*;
use serde_json::json;

#[test]
fn a_call_and_its_result_in_each_spelling() {
    let (task, input, shown) = (
        "Mind the kiln.",
        json!({"command": "kiln read"}),
        "840 degrees",
    );
    let call = json!({"name": "bash", "arguments": input}).to_string();
    let llama_factory = json!({"messages": [
        {"role": "user", "content": [{"type": "text", "value": task}]},
        {"role": "assistant", "content": [{"type": "reasoning", "value": "Hm."}, {"type": "tool_call", "value": call}]},
        {"role": "tool", "content": [{"type": "text", "value": shown}]}]});
    let gemini = json!({"contents": [
        {"role": "user", "parts": [{"text": task}]},
        {"role": "model", "parts": [{"text": "Hm.", "thought": true}, {"functionCall": {"name": "bash", "args": input}}]},
        {"role": "user", "parts": [{"functionResponse": {"name": "bash", "response": {"output": shown}}}]}]});
    let bedrock = json!([
        {"role": "user", "content": [{"text": task}]},
        {"role": "assistant", "content": [{"reasoningContent": {"reasoningText": {"text": "Hm."}}},
            {"toolUse": {"toolUseId": "c", "name": "bash", "input": input}}]},
        {"role": "user", "content": [{"toolResult": {"toolUseId": "c", "content": [{"text": shown}]}}]}]);
    let vercel = json!([
        {"role": "user", "content": task},
        {"role": "assistant", "content": [{"type": "reasoning", "text": "Hm."},
            {"type": "tool-call", "toolCallId": "c", "toolName": "bash", "input": input}]},
        {"role": "tool", "content": [{"type": "tool-result", "toolCallId": "c", "output": {"type": "text", "value": shown}}]}]);
    let langchain = json!({"messages": [
        {"type": "human", "content": task},
        {"type": "ai", "tool_calls": [{"id": "c", "name": "bash", "args": input}],
            "content": [{"type": "text", "text": "Hm."}, {"type": "tool_use", "id": "c", "name": "bash", "input": input}]},
        {"type": "tool", "tool_call_id": "c", "content": shown}]});
    let pi = json!([
        {"role": "user", "content": task},
        {"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm."},
            {"type": "toolCall", "id": "c", "name": "bash", "arguments": input}]},
        {"role": "toolResult", "toolCallId": "c", "content": [{"type": "text", "text": shown}]}]);
    for log in [llama_factory, gemini, bedrock, vercel, langchain, pi] {
        let session = session("x", log.to_string());
        assert_steps(&session, &[("kiln read", shown, None)]);
        assert_eq!(
            [&*session.objective, &session.steps[0].prose],
            [task, "Hm."]
        );
    }
}
