//! Typed text with holes in it.
//!
//! A template is a string in which a few control characters mark what the program fills in.

use crate::text::is_number;

/// A value that the program works out.
pub(crate) const COMPUTED: char = '\u{1}';
/// The date or time, which proves nothing.
pub(super) const CLOCK: char = '\u{2}';
/// Parts two texts that need not be printed side by side.
pub(super) const BREAK: char = '\u{3}';
/// A placeholder such as `%s`, until [`fill_slots`] has seen the arguments.
pub(super) const SLOT: char = '\u{4}';
pub(crate) const HOLES: [char; 3] = [COMPUTED, CLOCK, BREAK];

/// A placeholder is computed if any argument is.
pub(super) fn fill_slots(statement: String) -> String {
    if !statement.contains(SLOT) {
        return statement;
    }
    let filler = if statement.contains(COMPUTED) {
        COMPUTED
    } else {
        BREAK
    };
    statement.replace(SLOT, filler.encode_utf8(&mut [0; 4]))
}

/// The length of the `printf` placeholder that starts the text.
pub(super) fn placeholder_len(text: &str) -> Option<usize> {
    let rest = text.strip_prefix('%')?;
    let is_flag = |byte: &u8| b"-+#.*0123456789lhz".contains(byte);
    let flags = rest.bytes().take_while(is_flag).count();
    rest[flags..]
        .starts_with(|kind| "sdifgexXoqvrubc".contains(kind))
        .then_some(flags + 2)
}

/// A number or a truth value, which a program may as well have worked out.
pub(crate) fn is_value(text: &str) -> bool {
    (text.starts_with(|first: char| first.is_ascii_digit()) && text.split('.').all(is_number))
        || ["true", "false", "none"]
            .iter()
            .any(|value| text.eq_ignore_ascii_case(value))
}

/// The template of a tool's format option, as in `curl -w 'took %{time_total}'`.
pub(super) fn from_format(format: &str, hole: char) -> String {
    let (mut template, mut rest) = (String::new(), format);
    while let Some(at) = rest.find(['%', '{']) {
        template.push_str(&rest[..at]);
        template.push(hole);
        rest = match rest[at..].trim_start_matches('%') {
            field if field.starts_with('{') => field.split_once('}').map_or("", |(_, after)| after),
            field => field.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric()),
        };
    }
    template + rest
}
