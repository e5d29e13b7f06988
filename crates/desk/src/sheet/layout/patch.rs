//! Finds unified diffs and Codex's patches among other lines.

use super::{LineKind, Row, lines};
use std::ops::Range;

const CODEX_HEADERS: [&str; 3] = ["*** Add File: ", "*** Update File: ", "*** Delete File: "];

/// A row for each line. Only within a hunk does `+` or `-` mark a change.
pub(super) fn marked(text: &str, within: Range<usize>) -> Vec<Row> {
    let mut rows: Vec<Row> = lines(text, within)
        .map(|line| Row::of(LineKind::Plain, line))
        .collect();
    let mut in_hunk = false;
    for at in 0..rows.len() {
        let line_at = |at: usize| rows.get(at).map_or("", |row| &text[row.bytes()]);
        let names_files =
            |at| line_at(at).starts_with("--- ") && line_at(at + 1).starts_with("+++ ");
        let line = line_at(at);
        let is_codex_header = CODEX_HEADERS.iter().any(|start| line.starts_with(start));
        let is_header =
            line.starts_with("diff --git ") || names_files(at) || names_files(at.saturating_sub(1));
        let kind = match line.bytes().next() {
            _ if is_header || is_codex_header => LineKind::FileHeader,
            _ if line.starts_with("@@ ") || line == "@@" => LineKind::Hunk,
            Some(b'+') if in_hunk => LineKind::Added,
            Some(b'-') if in_hunk => LineKind::Removed,
            _ => LineKind::Plain,
        };
        let stays = !is_header && (line.is_empty() || line.starts_with([' ', '+', '-', '\\']));
        in_hunk = kind == LineKind::Hunk || is_codex_header || (in_hunk && stays);
        rows[at].kind = kind;
    }
    rows
}
