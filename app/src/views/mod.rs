//! Views draw what `desk` has worked out, and turn clicks and keys into calls on [`App`].
//!
//! [`App`]: crate::state::App

mod answers;
mod dialogs;
mod disputes;
mod drop;
mod evidence;
mod files;
mod keys;
mod list;
mod note;
mod overview;
mod queue;
mod ratings;
mod report;
mod share;
mod shell;
mod start;
mod tools;
mod transcript;
mod widgets;
mod windowed;

pub use shell::Shell;
