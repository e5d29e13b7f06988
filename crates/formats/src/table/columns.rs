//! What people call the columns of a labels table, and how they say no in one.

use super::cell::column_key;
use groundsheet_labels::means_keep_out;

/// Each list starts with our own name for the column.
pub const IDS: &str = "session_id id session";
pub const RATERS: &str = "rater reviewer annotator labeler labeller rater_id reviewed_by";
pub const LABELS: &str = "label final_label human_label verdict human_verdict decision judgement \
    judgment pass_fail result rating grade";
/// Columns in which a mark means no.
const BARS: &str = "keep_out keepout exclude excluded reject rejected drop fail failed bad";
/// Columns in which `no`, `false` or `0` does.
const APPROVALS: &str = "pass passed pass_fail ok good correct accept accepted approve approved \
    keep include included valid success successful rating grade review human";
/// The last words of columns in which anything but a yes may.
const JUDGEMENTS: &str = "label verdict decision judgement judgment";
/// The first words of columns that hold no human's word.
const MACHINES: &str = "gate holds judge gold llm model";
/// The first words that change no column's meaning.
const QUALIFIERS: &str = "is human final manual my review reviewer rater";

const FAILS: &str = "fail failed fails failure reject rejected exclude excluded bad wrong \
    incorrect nok not_ok keep_out keepout";
const CROSSES: [char; 5] = ['❌', '✗', '✘', '❎', '👎'];
const FALSES: &str = "no false n f 0 0_0 nein non falsch faux falso";
const HARMLESS: &str = "pass passed success ok good correct yes y true 1 ambiguous unresolved \
    todo pending none n_a na";

pub fn is_among(list: &str, key: &str) -> bool {
    list.split_whitespace().any(|word| word == key)
}

/// Whether a cell under this header may be a human's no.
///
/// ```
/// use groundsheet_formats::may_say_no;
///
/// assert!(may_say_no("Ana", "FAIL - wrong port") && may_say_no("Is correct?", "no"));
/// assert!(!may_say_no("flaky", "no") && !may_say_no("gate_gold", "FAIL_grounded"));
/// ```
pub fn may_say_no(header: &str, cell: &str) -> bool {
    if cell.trim().is_empty() {
        return false;
    }
    let (column, word) = (column_key(header), column_key(cell));
    let (first, last) = (column.split('_').next(), column.rsplit('_').next());
    if first.is_some_and(|first| is_among(MACHINES, first)) {
        return false;
    }
    is_fail(cell)
        || is_barred(&column, cell)
        || (is_among(APPROVALS, unqualified(&column)) && is_among(FALSES, &word))
        || (is_among("tag tags", &column) && cell.split(';').any(means_keep_out))
        || (last.is_some_and(|last| is_among(JUDGEMENTS, last))
            && !word.is_empty()
            && !is_among(HARMLESS, &word))
}

/// Whether a column's header says that it holds someone's verdicts.
pub fn holds_verdicts(header: &str) -> bool {
    let column = column_key(header);
    let column = unqualified(&column);
    is_among(LABELS, column) || is_among("pass passed correct achieved", column)
}

/// Whether the cell is a mark in a column such as `keep_out`.
pub fn is_barred(column: &str, cell: &str) -> bool {
    is_among(BARS, unqualified(column))
        && !matches!(cell.trim(), "" | "-")
        && !is_among(FALSES, &column_key(cell))
}

/// A word of failure, alone or before a remark.
fn is_fail(cell: &str) -> bool {
    let opening = cell.split([',', ';', ':', '(', '.', '–', '—']).next();
    let opening = opening.and_then(|it| it.split(" - ").next());
    let opening = opening.unwrap_or_default();
    opening.trim_start().starts_with(CROSSES) || is_among(FAILS, &column_key(opening))
}

fn unqualified(column: &str) -> &str {
    match column.split_once('_') {
        Some((first, rest)) if is_among(QUALIFIERS, first) => unqualified(rest),
        _ => column,
    }
}

/// Whether a text that was not understood has a no among its cells. Unless it is known to be a
/// table, some line or JSON object must also name an id and a label.
pub fn text_may_say_no(text: &str, is_table: bool) -> bool {
    fn cells(text: &str) -> impl Iterator<Item = &str> {
        let cells = text.split([',', ';', '\t', '|', ':', '"', '\n', '\r', '}']);
        cells
            .map(str::trim)
            .filter(|it| (1..40).contains(&it.len()))
    }
    let has = |text, list| cells(text).any(|cell| is_among(list, unqualified(&column_key(cell))));
    let is_header = |part| {
        let is_id = |cell| column_key(cell).rsplit('_').next() == Some("id");
        (has(part, JUDGEMENTS) || has(part, RATERS))
            && (cells(part).any(is_id) || has(part, "session task"))
    };
    let is_json = text.trim_start().starts_with(['{', '[']);
    let says_no = cells(text).any(is_fail) || (has(text, APPROVALS) && has(text, "no false"));
    says_no && (is_table || text.split(if is_json { '{' } else { '\n' }).any(is_header))
}
