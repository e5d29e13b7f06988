//! Printing that users' text cannot take over.

use crate::exit::Exit;
use groundsheet_formats::{Diagnostic, Severity};
use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

/// Text on one line, with whatever a terminal would obey spelled out, as in `\u{1b}`.
pub fn safe(text: &str) -> Cow<'_, str> {
    groundsheet_exchange::visible(text, &[])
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
            Severity::Doubt | Severity::Warning => "warning",
            Severity::Note => "note",
        };
        say(format_args!("{kind}: {diagnostic}"));
    }
    exit
}
