//! What the agent typed, and what each step did with it. Nothing here looks for a quote.

mod action;
mod code;
mod commands;
mod index;
mod ledger;
mod paths;
mod shell;
mod template;
mod tool;
mod writing;

pub(crate) use ledger::{Ledger, Version};
pub(crate) use paths::{file_name, is_code, is_test, stem};
pub(crate) use template::{Phrase, Phrases};
pub(crate) use writing::{Target, Writing};
