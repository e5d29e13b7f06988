//! Reading, through the public API, on small fixtures.

mod atif;
mod claude_code;
mod containers;
mod contract;
mod conversation;
mod evaluations;
mod harnesses;
mod inspect;
mod limits;
mod messages;
mod mutations;
mod openhands;
mod support;
mod swe_agent;
mod tables;
mod terminus;
mod verdicts;
