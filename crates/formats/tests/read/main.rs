//! Reading, through the public API, on small fixtures.

mod atif;
mod claude_code;
mod containers;
mod contract;
mod conversation;
mod evaluations;
mod harnesses;
mod inspect;
mod inspect_events;
mod limits;
mod losses;
mod messages;
mod mutations;
mod openhands;
mod other_apis;
mod support;
mod swe_agent;
mod tables;
mod terminus;
mod training_data;
mod verdict_files;
mod verdicts;
