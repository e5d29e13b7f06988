//! What the agent typed, and what each step did with it. Nothing here looks for a quote.

mod action;
mod code;
mod commands;
mod files;
mod index;
mod keys;
mod ledger;
mod paths;
mod phrases;
mod script;
mod shell;
mod template;
mod tool;
mod writing;

pub(crate) use code::is_program;
pub(crate) use files::Version;
pub(crate) use ledger::Ledger;
pub(crate) use paths::{file_name, is_code, is_test, stem};
pub(crate) use phrases::{Phrase, Phrases};
pub(crate) use template::is_value;
pub(crate) use tool::ToolCall;
pub(crate) use writing::{Target, Writing};
