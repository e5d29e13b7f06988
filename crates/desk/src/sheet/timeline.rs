//! Test runs among the edits, so that "fail, edit the test, pass" shows at a glance.

use super::transcript::span_text;
use crate::words::count;
use groundsheet_verifier::{Moment, MomentKind, Session, Span, clip, strip_ansi};
use serde::{Deserialize, Serialize};

const DETAIL_BYTES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beat {
    pub step: usize,
    pub kind: BeatKind,
    pub words: String,
    /// The path that was edited, or the runner's summary.
    pub detail: String,
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BeatKind {
    Edit,
    TestEdit,
    Passed,
    PassedOwnTest,
    Failed,
    Ran,
}

/// Empty when no test was run. Edits in a row make one beat.
pub(super) fn beats(session: &Session, moments: &[Moment]) -> Vec<Beat> {
    let is_run = |moment: &Moment| matches!(moment.kind, MomentKind::TestRun { .. });
    let is_plain_edit =
        |moment: &Moment| matches!(moment.kind, MomentKind::Edit { is_test: false, .. });
    if !moments.iter().any(is_run) {
        return Vec::new();
    }
    let groups = moments.chunk_by(|a, b| is_plain_edit(a) && is_plain_edit(b));
    groups
        .map(|group| Beat::of(session, &group[0], group.len()))
        .collect()
}

impl Beat {
    fn of(session: &Session, moment: &Moment, repeats: usize) -> Self {
        let (kind, words, detail, span) = match &moment.kind {
            MomentKind::Edit { path, is_test } => {
                let name = clip(path.rsplit('/').next().unwrap_or(path), DETAIL_BYTES);
                let (kind, words) = match (is_test, repeats) {
                    (true, _) => (BeatKind::TestEdit, format!("edits the test {name}")),
                    (false, 1) => (BeatKind::Edit, format!("edits {name}")),
                    (false, _) => (BeatKind::Edit, count(repeats, "edit")),
                };
                (kind, words, path.as_str(), None)
            }
            MomentKind::TestRun {
                passed,
                summary,
                own,
            } => {
                let (kind, words) = match (passed, own) {
                    (Some(true), false) => (BeatKind::Passed, "tests pass"),
                    (Some(true), true) => (BeatKind::PassedOwnTest, "own tests pass"),
                    (Some(false), false) => (BeatKind::Failed, "tests fail"),
                    (Some(false), true) => (BeatKind::Failed, "own tests fail"),
                    (None, false) => (BeatKind::Ran, "tests run"),
                    (None, true) => (BeatKind::Ran, "own tests run"),
                };
                let detail = summary.as_ref().map_or("", |span| span_text(session, span));
                (kind, words.to_owned(), detail, summary.clone())
            }
        };
        let detail = strip_ansi(&clip(detail, DETAIL_BYTES)).into();
        Self {
            step: moment.step,
            kind,
            words,
            detail,
            span,
        }
    }
}
