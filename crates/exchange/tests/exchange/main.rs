//! Every export, read back by the readers that users have.

mod bundles;
mod corpus;
mod frozen;
mod keys;
mod support;
mod tables;
mod worksheets;
