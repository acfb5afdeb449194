//! Black-box tests: the real binary, real JVMs, and Spring's own packaging as the oracle.

mod bad_input;
mod launcher;
mod layout;
mod libraries;
mod manifest;
mod output;
mod real_libraries;
mod reports;
mod reproducible;
mod samples;
mod spring;
mod start_class;
#[path = "../support/mod.rs"]
mod support;
