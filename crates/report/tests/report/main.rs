//! The crate as its callers see it: a study in; JSON, a document or a file out.

mod ab;
mod audit;
mod corpus;
mod counts;
mod files;
mod governance;
mod holds;
mod judges;
mod ranking;
mod raters;
mod sample;
mod study;
mod summary;
