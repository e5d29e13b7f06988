//! Single cells, as spreadsheets write them and as we guard them.

use super::is_among;
use std::borrow::Cow;

/// Keeps a spreadsheet from running a cell as a formula, by a leading `'` that reading removes.
///
/// ```
/// assert_eq!(groundsheet_formats::guard_cell("=1+1"), "'=1+1");
/// assert_eq!(groundsheet_formats::guard_cell("cron-07"), "cron-07");
/// ```
pub fn guard_cell(cell: &str) -> Cow<'_, str> {
    match needs_guard(cell) {
        true => format!("'{cell}").into(),
        false => cell.into(),
    }
}

/// Looks past apostrophes, so that text which already looks guarded comes back as it was.
fn needs_guard(cell: &str) -> bool {
    let formula_starts = ['=', '+', '-', '@', '\t', '\r'];
    cell.trim_start_matches(['\'', ' '])
        .starts_with(formula_starts)
}

pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| needs_guard(rest))
        .unwrap_or(cell)
}

/// As [`guard_cell`], and also keeps a spreadsheet from rewriting an id as a number or a date.
///
/// ```
/// use groundsheet_formats::guard_id;
///
/// let ids = ["007", "3/1", "1.10", "12e3", "123456789012", "mar-1"];
/// assert!(ids.iter().all(|id| guard_id(id) == format!("'{id}")));
/// assert!(["7", "cron-07", "812/1", "3/1@mon.eval"].iter().all(|id| guard_id(id) == *id));
/// ```
pub fn guard_id(id: &str) -> Cow<'_, str> {
    match would_be_rewritten(id) {
        true => format!("'{id}").into(),
        false => guard_cell(id),
    }
}

pub fn unguard_id(cell: &str) -> &str {
    let guarded = cell.strip_prefix('\'').filter(|id| would_be_rewritten(id));
    guarded.unwrap_or_else(|| unguard(cell))
}

fn would_be_rewritten(id: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep sept oct nov dec";
    /// Longer whole numbers are shown, and saved, with an exponent.
    const MOST_DIGITS: usize = 11;
    let id = id.trim_start_matches('\'').to_ascii_lowercase();
    if id.parse::<f64>().is_ok_and(f64::is_finite) {
        return id.len() > MOST_DIGITS || !id.parse().is_ok_and(|it: u64| it.to_string() == id);
    }
    let is_of_a_date =
        |part: &str| is_among(MONTHS, part) || matches!(part.parse(), Ok(0..100 | 1900..2100));
    let parts = Vec::from_iter(id.split(['/', '-', '.', ':', ' ']));
    matches!(parts.len(), 2 | 3) && parts.into_iter().all(is_of_a_date)
}

/// A header as a key: `Session ID`, `session-id` and `sessionId` are all `session_id`.
pub fn column_key(header: &str) -> String {
    let words = header.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    match words.join("_").to_ascii_lowercase().as_str() {
        "sessionid" => "session_id".to_owned(),
        "objectiveachieved" => "objective_achieved".to_owned(),
        "decidingevidence" => "deciding_evidence".to_owned(),
        "maxscore" => "max_score".to_owned(),
        "successcriterion" | "success_criteria" => "success_criterion".to_owned(),
        key => key.to_owned(),
    }
}

/// Respells a number with a decimal point and no grouping. `commas_are_decimal` settles `1,234`.
pub fn plain_number(cell: &str, commas_are_decimal: bool) -> Result<String, String> {
    let digits = cell.replace([' ', '\u{a0}', '\u{202f}', '\'', '’'], "");
    let Some((whole, last)) = digits.rsplit_once(',') else {
        return Ok(digits);
    };
    if last.contains('.') || whole.contains(',') {
        return Ok(digits.replace(',', ""));
    }
    let may_be_thousands = last.len() == 3 && matches!(whole.parse(), Ok(1..1000));
    if may_be_thousands && !commas_are_decimal {
        return Err(format!(
            "{cell} is ambiguous; write {whole}.{last} or {whole}{last}"
        ));
    }
    Ok(format!("{}.{last}", whole.replace('.', "")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers() {
        for (cell, commas_are_decimal, want) in [
            ("1.5", false, Some("1.5")),
            ("1,5", false, Some("1.5")),
            ("0,125", false, Some("0.125")),
            ("1.234,5", false, Some("1234.5")),
            ("1,234.5", true, Some("1234.5")),
            ("1 234,5", true, Some("1234.5")),
            ("1,234", true, Some("1.234")),
            ("1,234", false, None),
        ] {
            assert_eq!(
                plain_number(cell, commas_are_decimal).ok().as_deref(),
                want,
                "{cell}"
            );
        }
    }
}
