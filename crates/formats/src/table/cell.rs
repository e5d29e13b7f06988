//! Single cells, as spreadsheets write them and as we guard them.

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

/// A header as a key: `Session ID`, `session-id` and `sessionId` are all `session_id`.
pub fn column_key(header: &str) -> String {
    let words = header.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    match words.join("_").to_ascii_lowercase().as_str() {
        "sessionid" => "session_id".to_owned(),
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
