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
mod writing;

pub(crate) use action::{Action, Deed};
pub(crate) use code::{Token, is_program, tokens};
pub(crate) use commands::Invocation;
pub(crate) use files::Version;
pub(crate) use ledger::Ledger;
pub(crate) use paths::{extension, file_name, is_code, stem};
pub(crate) use phrases::{Phrase, Phrases};
pub(crate) use shell::{Sink, shell_words};
pub(crate) use template::{COMPUTED, HOLES, is_value};
pub(crate) use writing::{Target, Writing};
