//! How a command ends.

use crate::terminal;
use std::io;

pub const HELP: &str = "Exit status: 0 when all input was read; 1 when a check that you asked for \
                        fails; 2 for unreadable input or bad usage.";

/// Ordered by gravity: of two, `max` is the one to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    /// Only for a check that the user asked for with a flag.
    CheckFailed = 1,
    /// Unreadable input or bad usage.
    Trouble = 2,
}

impl Exit {
    /// Reports the error that stopped a command.
    pub fn after(error: &anyhow::Error) -> Self {
        if is_closed_pipe(error) {
            return Self::Done;
        }
        terminal::say(format_args!("error: {error:#}"));
        Self::Trouble
    }
}

/// Whether the reader of our output, such as `head`, has all that it wants.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let direct = cause.downcast_ref().map(io::Error::kind);
        let in_json = || cause.downcast_ref::<serde_json::Error>()?.io_error_kind();
        direct.or_else(in_json) == Some(io::ErrorKind::BrokenPipe)
    })
}
