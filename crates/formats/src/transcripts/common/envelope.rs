//! The envelopes in which harnesses wrap what a command printed.

use super::{Output, append, between};
use crate::json::{Json, decode};
use serde_json::Value;

/// The first line of what a script of Codex's returns.
const SCRIPT_STATES: [&str; 4] = [
    "Script completed",
    "Script failed",
    "Script running",
    "Script terminated",
];
/// What Gemini CLI and Qwen Code write below the output, last first.
const FIELDS_BELOW: [&str; 4] = [
    "Process Group PGID: ",
    "Background PIDs: ",
    "Signal: ",
    "Exit Code: ",
];

pub fn open(text: &str) -> Option<Output> {
    [
        from_tags,
        from_json,
        from_script,
        from_queries,
        from_cursor,
        from_copilot,
        from_fields,
    ]
    .iter()
    .find_map(|open| open(text))
}

fn from_json(text: &str) -> Option<Output> {
    (text.starts_with('{') && text.contains("\"output")).then_some(())?;
    let envelope: Value = decode(text.as_bytes()).ok()?;
    let marks = ["exit_code", "returncode", "metadata", "wall_time_seconds"];
    marks.iter().find(|key| envelope.has(key))?;
    let mut text = match envelope["output"].as_str() {
        Some(output) => output.to_owned(),
        None => elided(
            envelope["output_head"].as_str()?,
            &envelope["elided_chars"].text(),
            envelope["output_tail"].str(),
        ),
    };
    append(&mut text, "\n", envelope["stderr"].str());
    let output = Output::plain(text).with_code(&envelope["metadata"]["exit_code"]);
    let output = output.with_code(envelope.first_of(&["exit_code", "returncode"]));
    Some(output.with_remark(envelope.first_of(&["error", "exception_info"]).str()))
}

/// mini-swe-agent's tags.
fn from_tags(text: &str) -> Option<Output> {
    let (before, rest) = text.split_once("<returncode>")?;
    let exception = between(before, "<exception>", "</exception>");
    (before.trim().is_empty() || before.starts_with("<exception>")).then_some(())?;
    let (code, rest) = rest.split_once("</returncode>")?;
    let inside = |tag: &str| between(rest, &format!("<{tag}>\n"), &format!("</{tag}>"));
    let text = match inside("output_head") {
        Some(head) if !rest.trim_start().starts_with("<output>") => {
            let count = inside("elided_chars").unwrap_or_default().trim();
            elided(head, count, inside("output_tail").unwrap_or_default())
        }
        _ => inside("output").unwrap_or(rest).to_owned(),
    };
    let output = Output::plain(text).with_code(&code.into());
    Some(output.with_remark(exception.unwrap_or_default()))
}

/// The mark stays, so that no quote can run from the head into the tail.
fn elided(head: &str, count: &str, tail: &str) -> String {
    let head = head.strip_suffix('\n').unwrap_or(head);
    format!("{head}\n<elided_chars>{count}</elided_chars>\n{tail}")
}

/// A script of Codex's may print the envelope of each command that it ran, on a line of its own.
fn from_script(text: &str) -> Option<Output> {
    SCRIPT_STATES
        .iter()
        .find(|state| text.starts_with(*state))?;
    let mut whole = Output::default();
    for line in text.split_inclusive('\n') {
        match from_json(line) {
            Some(output) => {
                whole.note_code(output.exit_code);
                whole
                    .text
                    .extend([output.text.trim_end_matches('\n'), "\n"]);
            }
            None => whole.text.push_str(line),
        }
    }
    Some(whole)
}

/// Cline answers with a list, which repeats each command or path as its `query`.
fn from_queries(text: &str) -> Option<Output> {
    (text.starts_with("[{") && text.contains("\"query\"")).then_some(())?;
    let answers: Value = decode(text.as_bytes()).ok()?;
    answers
        .list()
        .iter()
        .try_fold(Output::default(), |mut output, answer| {
            (answer.has("query") && answer["success"].is_boolean()).then_some(())?;
            append(
                &mut output.text,
                "\n",
                &super::content_text(answer.get("result")?),
            );
            let error = answer["error"].str();
            let code = error
                .rsplit_once("exited with code ")
                .and_then(|(_, code)| code.trim().parse().ok());
            output.note_code(code);
            Some(output.with_remark(error))
        })
}

/// Cursor's record of a command repeats it, and has the output twice.
fn from_cursor(text: &str) -> Option<Output> {
    let outcome = ["success", "failure"].into_iter().find(|key| {
        text.strip_prefix("{\"")
            .is_some_and(|rest| rest.starts_with(key))
    })?;
    let record: Value = decode(text.as_bytes()).ok()?;
    let run = record
        .get(outcome)
        .filter(|run| run.has("stdout") && run.has("exitCode"))?;
    let mut text = run["stdout"].text();
    append(&mut text, "\n", run["stderr"].str());
    Some(Output::plain(text).with_code(&run["exitCode"]))
}

/// Harbor appends to Copilot's result a line of JSON, which holds the output twice more.
fn from_copilot(text: &str) -> Option<Output> {
    let (shown, details) = text.rsplit_once('\n')?;
    details
        .starts_with("{\"detailedContent\": ")
        .then_some(())?;
    let last = shown.rsplit('\n').next()?;
    let code = last
        .strip_suffix('>')
        .and_then(|it| it.rsplit_once(" with exit code "));
    Some(Output::plain(shown.to_owned()).with_code(&code.map(|parts| parts.1).into()))
}

/// Gemini CLI and Qwen Code put fields around the output, one of which repeats the command.
fn from_fields(text: &str) -> Option<Output> {
    let wrapped = || {
        text.strip_prefix("<untrusted_context>\n")?
            .strip_suffix("\n</untrusted_context>")
    };
    let text = wrapped().unwrap_or(text);
    let text = match text.strip_prefix("Command: ") {
        Some(rest) => rest.split_once("\nDirectory: ")?.1.split_once('\n')?.1,
        None => text,
    };
    let mut text = text
        .strip_prefix("Output: ")
        .or(text.strip_prefix("Stdout: "))?
        .trim_end();
    let fields = FIELDS_BELOW.map(|field| {
        let (above, last) = text.rsplit_once('\n')?;
        let value = last.strip_prefix(field)?;
        text = above;
        Some(value)
    });
    fields[0]?;
    let text = text.strip_suffix("\nError: (none)").unwrap_or(text);
    let text = text.strip_suffix("\nStderr: (empty)").unwrap_or(text);
    let text = text.strip_prefix("(empty)").unwrap_or(text);
    Some(Output::plain(text.to_owned()).with_code(&fields[3].into()))
}
