mod address;
mod benchmark;
mod blind;
mod labels;
mod queue;
mod study;
mod transcript;
mod worksheet;
