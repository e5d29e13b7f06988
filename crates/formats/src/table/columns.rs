//! What people call the columns of a labels table, and how they say no in one.

use super::cell::column_key;
use groundsheet_labels::means_keep_out;

/// Each list starts with our own name for the column.
pub const IDS: &str = "session_id id session";
pub const RATERS: &str = "rater reviewer annotator labeler labeller rater_id reviewed_by";
pub const LABELS: &str = "label final_label human_label verdict human_verdict decision judgement \
    judgment pass_fail result rating grade";
/// Columns in which a mark means no, beside those named as a tag that keeps a session out.
const BARS: &str = "bad flagged";
/// Columns in which `no`, `false` or `0` does.
const APPROVALS: &str = "pass passed pass_fail ok good correct accept accepted approve approved \
    keep include included valid success successful rating grade review resolved solved usable \
    train use_for_training in_corpus admit objective_achieved result status thumbs vote";
/// The last words of columns in which anything but a yes may.
const JUDGEMENTS: &str = "label verdict decision judgement judgment assessment";
/// Columns in which someone may ask to keep a session out.
const REMARKS: &str = "tag tags flag flags note notes comment comments action status";
/// The first words of columns that hold no human's word, unless another word is one of `HUMANS`.
const MACHINES: &str = "judge llm model";
const HUMANS: &str = "human humans manual reviewer rater annotator override";
/// The first words that change no column's meaning.
const QUALIFIERS: &str = "is human final manual my review reviewer rater";

const PASSES: &str = "pass passed";
const FAILS: &str = "fail failed fails failing failure unsuccessful not_passed did_not_pass reject \
    rejected exclude excluded bad wrong incorrect nok not_ok keep_out keepout";
const CROSSES: [char; 6] = ['❌', '✗', '✘', '✖', '❎', '👎'];
const FALSES: &str = "no false n f 0 0_0 down nein non falsch faux falso";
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
    let (column, word) = (column_key(header), column_key(cell));
    if cell.trim().is_empty() || is_a_machines(&column) {
        return false;
    }
    let (name, last) = (unqualified(&column), column.rsplit('_').next());
    is_fail(cell)
        || is_barred(&column, cell)
        || (is_among(FALSES, &word) && (is_among(APPROVALS, name) || is_a_humans(header)))
        || (is_among(REMARKS, name) && cell.split(';').any(means_keep_out))
        || (last.is_some_and(|last| is_among(JUDGEMENTS, last)) && is_other_than_yes(cell))
}

/// Whether the cell shows that its column holds labels, whatever the header.
pub fn says_pass(header: &str, cell: &str) -> bool {
    is_among(PASSES, &cell.trim().to_ascii_lowercase()) && !is_a_machines(&column_key(header))
}

/// Whether a cell in a column of labels may be a no, in any language.
pub fn is_other_than_yes(cell: &str) -> bool {
    let word = column_key(cell);
    !word.is_empty() && !is_among(HARMLESS, &word)
}

/// Whether a column's header says that it holds someone's verdicts.
pub fn holds_verdicts(header: &str) -> bool {
    let column = column_key(header);
    let column = unqualified(&column);
    is_among(LABELS, column) || is_among("pass passed correct achieved", column)
}

/// Whether the cell is a mark in a column such as `keep_out`.
pub fn is_barred(column: &str, cell: &str) -> bool {
    !matches!(cell.trim(), "" | "-")
        && (is_among(BARS, unqualified(column)) || means_keep_out(unqualified(column)))
        && !is_among(FALSES, &column_key(cell))
}

/// Whether a column or a judge is named as a person's.
pub fn is_a_humans(name: &str) -> bool {
    column_key(name)
        .split('_')
        .any(|word| is_among(HUMANS, word))
}

/// `gate_JUDGE` and `holds_JUDGE` are our own, whatever the judge's name.
fn is_a_machines(column: &str) -> bool {
    let first = column.split('_').next().unwrap_or_default();
    is_among("gate holds", first) || (is_among(MACHINES, first) && !is_a_humans(column))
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
    // Test runners write these two in capitals, or as `passed` and `failed`.
    let has_both_labels = ["pass", "fail"].map(|label| cells(text).any(|it| it == label));
    match is_table {
        // Its first fail may lie beyond the part that is at hand, or be spelt in any way.
        true => says_no || [PASSES, JUDGEMENTS, RATERS].iter().any(|it| has(text, it)),
        false if has_both_labels == [true; 2] => true,
        false => says_no && text.split(if is_json { '{' } else { '\n' }).any(is_header),
    }
}
