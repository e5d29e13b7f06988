//! Results that a model without tool calling is given as the user's words, marked as results.

use crate::json::{Json, decode, embedded};
use crate::transcripts::common::{Output, Transcript, between, content_text, is_among};
use serde_json::Value;

const TAGS: &str =
    "tool_response tool_result tool_output function_results function_result observation result";
/// What a harness puts before a result's colon. A person may write `Output:` too, so that is none.
const HEADINGS: [&str; 9] = [
    "observation",
    "api output",
    "execution result",
    "execution output",
    "the output of the os",
    "tool result",
    "tool output",
    "tool response",
    "function result",
];
/// What LLaMA-Factory puts between the results of one turn.
const JOINT: &str = "\n</tool_response>\n<tool_response>\n";
const OPENHANDS_HEADING: &str = "EXECUTION RESULT of [";
const CLINE_HEADING_END: &str = "] Result:";
/// Cline adds this to each of the user's turns.
const CLINE_DETAILS: &str = "<environment_details>";
/// Marks of the user's own words in a result of Cline's.
const CLINE_FEEDBACK: [&str; 3] = ["<feedback>", "<answer>", "The user denied this operation"];

/// What the message after an agent's text says of that text.
pub enum Reply {
    Result,
    /// It names the tool that was called.
    Of(String),
    /// Nothing marks it as a result, but the harness does take calls as text.
    Unmarked,
    /// Nothing suggests that the harness takes calls as text.
    Unexpected,
}

/// One result in a message.
struct Piece<'a> {
    /// Empty if the message does not say.
    tool: &'a str,
    text: &'a str,
}

pub fn announced_by(next: &Value) -> Reply {
    let text = match next["role"].str() {
        "tool" => return Reply::Result,
        "user" => content_text(&next["content"]),
        _ => return Reply::Unmarked,
    };
    match cline(&text) {
        Some(piece) => Reply::Of(piece.tool.to_owned()),
        None if heading(&text).is_some() || opening_tag(&text).is_some() => Reply::Result,
        None => Reply::Unmarked,
    }
}

/// Follows a user's text if it holds results that calls are waiting for. Returns whether it did.
/// `is_last` says that several are waiting, and no other message answers them.
pub fn follow_user(text: &str, is_last: bool, transcript: &mut Transcript) -> bool {
    if !transcript.awaits(&Value::Null) {
        return false;
    }
    if cline(text).is_some() {
        follow_cline(text, transcript);
        return true;
    }
    let Some(first) = heading(text) else {
        return follow_tagged(text, is_last, transcript);
    };
    let is_heading = |line: &str| line.starts_with(OPENHANDS_HEADING);
    let pieces = match transcript.calls_waiting() > 1 && is_heading(text) {
        true => Vec::from_iter(sections(text, is_heading).filter_map(heading)),
        false => vec![first],
    };
    answer(&pieces, text, is_last, transcript, Output::unwrapped);
    true
}

/// As [`follow_user`], for a tool's message that names no call. Plain text is left to the caller,
/// unless it has to answer several.
pub fn follow_tool(text: &str, is_last: bool, transcript: &mut Transcript) -> bool {
    if text.starts_with(OPENHANDS_HEADING) {
        return follow_user(text, is_last, transcript);
    }
    if follow_tagged(text, is_last, transcript) {
        return true;
    }
    if is_last {
        let results = match embedded(&text.into()).into_owned() {
            Value::Array(list) => Vec::from_iter(list.into_iter().map(Json::into_text)),
            _ => Vec::from_iter(text.split(JOINT).map(str::to_owned)),
        };
        answer_blocks(results.iter().map(String::as_str), text, true, transcript);
    }
    is_last
}

/// Follows a text that is a run of `<tool_response>` blocks, or the like. Returns whether it is.
fn follow_tagged(text: &str, is_last: bool, transcript: &mut Transcript) -> bool {
    let Some(tag) = opening_tag(text) else {
        return false;
    };
    let (open, close) = (format!("<{tag}>"), format!("</{tag}>"));
    let Some(inside) = between(text, &open, &close) else {
        return false;
    };
    // With one call, tags inside its result are part of that result.
    let blocks = match transcript.calls_waiting() > 1 {
        true => Vec::from_iter(inside.split(&close)),
        false => vec![inside],
    };
    let blocks = blocks.into_iter().map(|block| {
        let block = block.trim_start().strip_prefix(&open).unwrap_or(block);
        block.strip_prefix('\n').unwrap_or(block)
    });
    answer_blocks(blocks, text, is_last, transcript);
    transcript.user(text.rsplit(&close).next().unwrap_or_default().trim());
    true
}

fn answer_blocks<'a>(
    blocks: impl Iterator<Item = &'a str>,
    whole: &str,
    is_last: bool,
    transcript: &mut Transcript,
) {
    let blocks = Vec::from_iter(blocks.map(|block| (block, hermes_envelope(block))));
    let pieces = blocks.iter().map(|(block, envelope)| match envelope {
        Some((tool, text)) => Piece { tool, text },
        None => Piece {
            tool: "",
            text: block,
        },
    });
    answer(
        &Vec::from_iter(pieces),
        whole,
        is_last,
        transcript,
        Output::unwrapped,
    );
}

/// Results that do not match the calls in number could each be any call's, and what one call echoed
/// would pass for another's output. So they are none's.
fn answer(
    pieces: &[Piece],
    whole: &str,
    is_last: bool,
    transcript: &mut Transcript,
    read: fn(String) -> Output,
) {
    let waiting = transcript.calls_waiting().max(1);
    let is_unnamed = pieces.is_empty() || pieces.iter().any(|piece| piece.tool.is_empty());
    if pieces.len() > waiting || is_last && is_unnamed && pieces.len() < waiting {
        transcript.unknown("more or fewer results than calls");
        return transcript.note(whole);
    }
    for piece in pieces {
        let step = transcript.awaited_by(&Value::Null, piece.tool);
        transcript.result_of(step, read(piece.text.to_owned()), Some(piece.text));
    }
}

fn opening_tag(text: &str) -> Option<&str> {
    let (tag, _) = text.trim_start().strip_prefix('<')?.split_once('>')?;
    is_among(TAGS, tag).then_some(tag)
}

/// The tool and the text in `{"name": …, "content": …}`.
fn hermes_envelope(block: &str) -> Option<(String, String)> {
    (block.starts_with('{') && block.contains("\"content\"")).then_some(())?;
    let mut envelope: Value = decode(block.as_bytes()).ok()?;
    let is_own = |key: &String| is_among("name content tool_call_id", key);
    envelope.as_object()?.keys().all(is_own).then_some(())?;
    Some((
        envelope["name"].id()?,
        envelope["content"].take().into_text(),
    ))
}

fn heading(text: &str) -> Option<Piece<'_>> {
    if let Some(rest) = text.strip_prefix(OPENHANDS_HEADING) {
        let (line, text) = rest.split_once('\n').unwrap_or((rest, ""));
        let tool = line.split(']').next()?;
        return Some(Piece { tool, text });
    }
    let (words, rest) = text.trim_start().split_once(':')?;
    HEADINGS
        .iter()
        .find(|known| known.eq_ignore_ascii_case(words))?;
    let rest = rest.strip_prefix(' ').unwrap_or(rest);
    let text = rest.strip_prefix('\n').unwrap_or(rest);
    Some(Piece { tool: "", text })
}

/// `[TOOL for 'WHAT'] Result:`, whose heading repeats what the agent typed.
fn cline(text: &str) -> Option<Piece<'_>> {
    let (about, rest) = text.strip_prefix('[')?.split_once(CLINE_HEADING_END)?;
    let tool = about.split(' ').next()?;
    Some(Piece {
        tool,
        text: rest.trim(),
    })
}

fn follow_cline(text: &str, transcript: &mut Transcript) {
    let (results, details) = text.split_at(text.rfind(CLINE_DETAILS).unwrap_or(text.len()));
    let several = transcript.calls_waiting() > 1;
    let is_heading = |line: &str| several && cline(line).is_some();
    let pieces = Vec::from_iter(sections(results, is_heading).filter_map(cline));
    answer(
        &pieces,
        results,
        false,
        transcript,
        |text| match CLINE_FEEDBACK.iter().any(|mark| text.contains(mark)) {
            true => Output::default().with_remark(&text),
            false => Output::phrased(text),
        },
    );
    transcript.note(details);
}

/// The text, cut before each line that is a heading.
fn sections(text: &str, is_heading: impl Fn(&str) -> bool) -> impl Iterator<Item = &str> {
    let mut lines = text.split_inclusive('\n').peekable();
    let mut rest = text;
    std::iter::from_fn(move || {
        let mut length = lines.next()?.len();
        while let Some(line) = lines.next_if(|line| !is_heading(line)) {
            length += line.len();
        }
        let (section, after) = rest.split_at(length);
        rest = after;
        Some(section)
    })
}
