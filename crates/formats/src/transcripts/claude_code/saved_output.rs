//! Long outputs, of which the agent saw a preview. Claude Code keeps more in its own record of the
//! result, and all of it in `<session>/tool-results/<name>.txt`.

use crate::Record;
use crate::file::Sink;
use crate::json::Json;
use crate::transcripts::common::{Output, append};
use groundsheet_verifier::{Session, Step, Turn};
use serde_json::Value;
use std::collections::HashMap;

const OPENING: &str = "<persisted-output>\n";

pub(super) fn is_preview(content: &Value) -> bool {
    content
        .as_str()
        .unwrap_or(content[0]["text"].str())
        .starts_with(OPENING)
}

/// The two lines that open a preview, and end with the saved file's path.
fn header(output: &str) -> Option<&str> {
    let notice = output.strip_prefix(OPENING)?.split_once('\n')?.0;
    Some(&output[..OPENING.len() + notice.len()])
}

/// The output in the program's record of a result, in place of its preview.
pub fn whole(preview: &str, recorded: &Value) -> Option<Output> {
    let stdout = recorded["stdout"].as_str().filter(|it| !it.is_empty())?;
    let mut text = format!("{}\n{stdout}", header(preview)?);
    append(&mut text, "\n", recorded["stderr"].str());
    Some(Output::plain(text))
}

/// The id of the session whose output a file holds.
pub fn session_of_saved_output(path: &str) -> Option<&str> {
    let mut parts = path.strip_suffix(".txt")?.rsplit('/').skip(1);
    (parts.next()? == "tool-results").then(|| parts.next())?
}

/// The file becomes a continuation of one step, whose command is the file's name.
pub fn read(session: &str, bytes: &[u8], sink: &mut Sink) {
    let step = Step {
        command: sink.file.base_name().to_owned(),
        full_output: String::from_utf8_lossy(bytes).into_owned(),
        ..Step::default()
    };
    let number = super::part_number(&step.command);
    let session = Session {
        id: session.to_owned(),
        steps: vec![step],
        ..Session::default()
    };
    sink.record(Record::Continuation(session, number));
}

/// Every other continuation comes from a conversation, and so has turns.
pub fn is_saved_output(continuation: &Session) -> bool {
    matches!(&continuation.steps[..], [step] if continuation.turns.is_empty() && step.command.ends_with(".txt"))
}

/// Puts each of these continuations in the step that shows its preview.
pub fn restore_saved_outputs(session: &mut Session, files: Vec<Session>) {
    if files.is_empty() {
        return;
    }
    let files = files.into_iter().flat_map(|file| file.steps);
    let mut texts: HashMap<_, _> = files.map(|file| (file.command, file.full_output)).collect();
    for turn in &mut session.turns {
        if let Turn::Tool { step, content } = turn
            && let Some(step) = session.steps.get_mut(step.wrapping_sub(1))
            && let Some(header) = header(&step.full_output)
            && let Some(text) = header
                .rsplit(['/', '\\'])
                .next()
                .and_then(|name| texts.remove(name))
        {
            let whole = format!("{header}\n{text}");
            if whole.trim_end().len() > step.full_output.trim_end().len() {
                content.get_or_insert(std::mem::replace(&mut step.full_output, whole));
            }
        }
    }
}
