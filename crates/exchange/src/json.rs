//! JSON Lines.

use crate::text::is_command;
use serde::Serialize;
use std::io::{self, Write};

/// A value as one line of JSON that is safe to show in a terminal.
pub fn json_line(value: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    let mut line = Vec::with_capacity(1024);
    value.serialize(&mut serde_json::Serializer::with_formatter(
        &mut line, Inert,
    ))?;
    line.push(b'\n');
    Ok(line)
}

/// JSON only has to escape the ASCII controls. This escapes the other commands too.
struct Inert;

impl serde_json::ser::Formatter for Inert {
    fn write_string_fragment<W>(&mut self, writer: &mut W, mut fragment: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        if !fragment.is_ascii() {
            while let Some((at, command)) = fragment.char_indices().find(|&(_, c)| is_command(c)) {
                write!(writer, "{}\\u{:04x}", &fragment[..at], u32::from(command))?;
                fragment = &fragment[at + command.len_utf8()..];
            }
        }
        writer.write_all(fragment.as_bytes())
    }
}
