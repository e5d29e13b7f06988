//! The sessions of some files, one at a time, so that a large study need not fit in memory.

use crate::diagnostics::{all_read, value_error, warn};
use anyhow::{Result, anyhow};
use groundsheet_formats::Diagnostic;
use pyo3::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::Duration;

const READ_AHEAD: usize = 16;
/// How long Ctrl-C may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(100);

enum Message {
    Session(Vec<u8>),
    End(Result<Vec<Diagnostic>>),
}

/// Gives each session as JSON. Dropping it stops the reading.
#[pyclass(frozen)]
pub struct Sessions(Mutex<Receiver<Message>>);

#[pymethods]
impl Sessions {
    #[new]
    fn new(paths: Vec<PathBuf>) -> Self {
        let (sender, receiver) = sync_channel(READ_AHEAD);
        thread::spawn(move || {
            let take = |line| Ok(sender.send(Message::Session(line))?);
            // A panic must not look like the end of the input.
            let end = catch_unwind(AssertUnwindSafe(|| groundsheet::each_session(paths, take)));
            let end = end.unwrap_or_else(|_| Err(anyhow!("the reading stopped on a bug")));
            drop(sender.send(Message::End(end)));
        });
        Self(Mutex::new(receiver))
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Vec<u8>>> {
        let wait = || {
            self.0
                .lock()
                .expect("waiting cannot panic")
                .recv_timeout(PATIENCE)
        };
        loop {
            match py.detach(wait) {
                Ok(Message::Session(line)) => return Ok(Some(line)),
                Ok(Message::End(end)) => {
                    let diagnostics = end.map_err(value_error)?;
                    warn(py, &diagnostics)?;
                    return all_read(&diagnostics).map(|()| None).map_err(value_error);
                }
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
            }
        }
    }
}
