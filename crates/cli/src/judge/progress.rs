//! What every worker shares: the progress bar, and the word to stop.

use crate::terminal;
use groundsheet_judge::Tokens;
use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// So many sessions in a row with no verdict mean that the server is at fault, not they.
const MOST_MISSES: usize = 10;
/// How often a line stands in for the bar when standard error is a log.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

pub struct Progress {
    bar: ProgressBar,
    state: Mutex<State>,
    stopping: Condvar,
}

struct State {
    tokens: Tokens,
    misses: usize,
    logged: Instant,
    stop: Option<String>,
}

impl Progress {
    pub fn new(verdicts: usize) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left{msg}");
        let bar = ProgressBar::new(verdicts as u64).with_style(style.expect("a valid template"));
        bar.tick();
        let state = State {
            tokens: Tokens::default(),
            misses: 0,
            logged: Instant::now(),
            stop: None,
        };
        Self {
            bar,
            state: Mutex::new(state),
            stopping: Condvar::new(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `print` with the bar out of the way.
    pub fn aside(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }

    pub fn say(&self, message: impl Display) {
        self.aside(|| terminal::say(message));
    }

    pub fn judged(&self, tokens: Tokens) {
        let mut state = self.state();
        state.tokens = state.tokens + tokens;
        state.misses = 0;
        self.bar.set_message(format!(", {}", state.tokens));
        self.bar.inc(1);
        if self.bar.is_hidden() && state.logged.elapsed() >= LOG_INTERVAL {
            state.logged = Instant::now();
            let (done, all) = (self.bar.position(), self.bar.length().unwrap_or(0));
            terminal::say(format_args!("{done}/{all}, {}", state.tokens));
        }
    }

    pub fn missed(&self) {
        self.bar.inc(1);
        let misses = {
            let mut state = self.state();
            state.misses += 1;
            state.misses
        };
        if misses >= MOST_MISSES {
            self.stop(format!("{MOST_MISSES} sessions in a row got no verdict"));
        }
    }

    /// Requests in flight still finish and are saved. The first cause is the one reported.
    pub fn stop(&self, cause: String) {
        self.state().stop.get_or_insert(cause);
        self.stopping.notify_all();
    }

    pub fn is_stopping(&self) -> bool {
        self.state().stop.is_some()
    }

    /// Wakes early if the run stops.
    pub fn sleep(&self, delay: Duration) {
        let is_running = |state: &mut State| state.stop.is_none();
        drop(
            self.stopping
                .wait_timeout_while(self.state(), delay, is_running),
        );
    }

    /// Clears the bar, and says why the run stopped, if it did.
    pub fn finish(&self) -> Option<String> {
        self.bar.finish_and_clear();
        self.state().stop.take()
    }
}
