//! Unified diffs, and Codex's patch format.

use super::Edit;
use crate::How;

/// Whether a tool's argument with this key is a patch to apply, and not a file's text.
pub(crate) fn is_patch(text: &str, key: &str) -> bool {
    let may_be_diff = matches!(key, "" | "patch" | "diff" | "input");
    text.contains("*** Begin Patch") || (may_be_diff && text.contains("@@"))
}

/// An edit for each file. Hunks before any header belong to `default_path`.
pub(crate) fn patch_edits(patch: &str, default_path: &str) -> Vec<Edit> {
    let mut edits = vec![Edit::new(default_path, How::Edited)];
    let mut lines = patch.lines().peekable();
    while let Some(line) = lines.next() {
        let after = |header: &str| line.strip_prefix(header);
        let target = after("--- ").and_then(|_| lines.next_if(|next| next.starts_with("+++ ")));
        let header = match target.map(|target| (diff_path(line), diff_path(target))) {
            Some(("/dev/null", to)) => Some((to, How::Created)),
            Some((from, "/dev/null")) => Some((from, How::Deleted)),
            Some((_, to)) => Some((to, How::Edited)),
            None => CODEX_HEADERS
                .iter()
                .find_map(|&(header, how)| Some((after(header)?, how))),
        };
        let Some(edit) = edits.last_mut() else { break };
        if let Some((path, how)) = header {
            edits.push(Edit::new(path, how));
        } else if let Some(path) = after("*** Move to: ") {
            edit.how = How::Moved;
            edits.push(Edit::new(path, How::Overwritten));
        } else if let Some(added) = after("+") {
            edit.new.get_or_insert_default().extend([added, "\n"]);
            edit.old.get_or_insert_default();
        } else if let Some(removed) = after("-") {
            edit.old.get_or_insert_default().extend([removed, "\n"]);
            edit.new.get_or_insert_default();
        }
    }
    edits.retain(|edit| edit.how != How::Edited || edit.new.is_some());
    edits
}

const CODEX_HEADERS: [(&str, How); 3] = [
    ("*** Add File: ", How::Overwritten),
    ("*** Update File: ", How::Edited),
    ("*** Delete File: ", How::Deleted),
];

/// The path of a `---` or `+++` line.
fn diff_path(header: &str) -> &str {
    let path = header[4..].split('\t').next().unwrap_or_default().trim();
    let unprefixed = path.strip_prefix("a/").or(path.strip_prefix("b/"));
    unprefixed.unwrap_or(path)
}
