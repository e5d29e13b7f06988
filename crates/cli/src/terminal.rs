//! Printing that users' text cannot take over.

use crate::exit::Exit;
use groundsheet_formats::{Diagnostic, Severity};
use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

/// Text on one line, with every character that could move the cursor, change a colour or reverse
/// the reading order spelled out, as in `\u{1b}`.
pub fn safe(text: &str) -> Cow<'_, str> {
    if !text.contains(is_command) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_command(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown.into()
}

/// Controls, the line and paragraph separators, and the bidirectional overrides and isolates.
pub fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Writes one line to standard error, made [`safe`].
pub fn say(message: impl Display) {
    let line = format!("{}\n", safe(&message.to_string()));
    // With standard error closed there is nobody left to tell.
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Writes diagnostics to standard error, and gives the exit status that they call for.
pub fn report(diagnostics: &[Diagnostic]) -> Exit {
    let mut exit = Exit::Done;
    for diagnostic in diagnostics {
        let kind = match diagnostic.severity {
            Severity::Error => {
                exit = Exit::Trouble;
                "error"
            }
            Severity::Warning => "warning",
            Severity::Note => "note",
        };
        say(format_args!("{kind}: {diagnostic}"));
    }
    exit
}

#[cfg(test)]
mod tests {
    use super::safe;

    #[test]
    fn commands_are_spelled_out_and_the_rest_is_kept() {
        for (text, shown) in [
            ("naïve 合格 \"ok\"", "naïve 合格 \"ok\""),
            ("\u{1b}[2Jgone", "\\u{1b}[2Jgone"),
            ("fail\rpass\n", "fail\\rpass\\n"),
            ("\u{9b}31m", "\\u{9b}31m"),
            ("\u{202e}ssap", "\\u{202e}ssap"),
        ] {
            assert_eq!(safe(text), shown);
        }
    }
}
