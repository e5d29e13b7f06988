//! Reading, verifying and exporting a study, through the real program.

mod answers;
mod benchmark;
mod corpus;
mod demo;
mod exports;
mod input;
mod namesakes;
mod packs;
mod scan;
mod support;
mod two_weeks;
mod verify;
