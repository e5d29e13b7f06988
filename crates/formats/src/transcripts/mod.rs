//! One module for each agent harness. Each feeds a [`common::Transcript`], which keeps what the
//! environment returned apart from everything that a model or a harness wrote.
//!
//! A reader of one JSON value returns whether the value was really of its format.

pub mod atif;
pub mod chat;
pub mod claude_code;
pub mod codex;
pub mod inspect;
pub mod openhands;
pub mod responses;
pub mod swe_agent;

mod anthropic;
mod common;
mod mini_swe_agent;
mod terminus;
