//! A sub-agent's words that reach the session through an ordinary tool.

use crate::json::Json;
use groundsheet_verifier::{Step, ToolKind};
use std::collections::HashSet;

/// What precedes the id or the file that gives a sub-agent's words, if it ran in the background or said much.
const FILE_MARKS: [&str; 3] = ["agentId: ", "output_file: ", "Full output saved to: "];
/// What precedes the number by which Codex waits for more of a script.
const CELL_MARK: &str = "Script running with cell ID ";

/// Makes a model's tool of each call that fetches what a sub-agent wrote.
pub fn mark(steps: &mut [Step]) {
    let (mut files, mut cells) = (HashSet::<String>::new(), HashSet::new());
    for Step {
        command,
        full_output,
        after,
        call,
        ..
    } in steps
    {
        let Some(call) = call else { continue };
        let names_one = |text: &str| {
            text.split(|it| !is_in_name(it))
                .any(|name| files.contains(name))
        };
        // A search of their folder names the file in its output.
        let reads_one = || {
            command.contains("*.output")
                || names_one(command)
                || full_output.contains(".output:") && names_one(full_output)
        };
        let is_agent_s_task = full_output.starts_with("<retrieval_status>")
            && full_output.contains("<task_type>")
            && !full_output.contains("<task_type>local_bash<");
        if is_agent_s_task
            || (!files.is_empty() && reads_one())
            || (!cells.is_empty() && cells.contains(&*call.arguments["cell_id"].text()))
        {
            call.kind = Some(ToolKind::Model);
        }
        // Harbor may have kept the result as JSON text.
        let result = if FILE_MARKS.iter().any(|mark| after.contains(mark)) {
            &after.replace("\\n", "\n")
        } else {
            &*after
        };
        let following = |mark| {
            result
                .split(mark)
                .skip(1)
                .filter_map(|rest: &str| rest.split([' ', '\n', '"']).next())
        };
        let paths = FILE_MARKS.into_iter().flat_map(following);
        files.extend(
            paths
                .filter_map(|path| path.rsplit(['/', '\\']).next())
                .filter(|name| !name.is_empty())
                .map(str::to_owned),
        );
        cells.extend(following(CELL_MARK).map(str::to_owned));
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '.' | '_' | '-')
}
