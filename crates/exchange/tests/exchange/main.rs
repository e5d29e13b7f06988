//! Every export, read back by the readers that users have.

mod bundles;
mod frozen;
mod support;
mod tables;
mod worksheets;
