//! Black-box tests: the real binary, real JVMs, and Spring's own packaging as the oracle.

mod bad_input;
mod layout;
mod libraries;
mod manifest;
mod output;
mod reports;
mod reproducible;
mod samples;
mod spring;
mod start_class;
#[path = "../support/mod.rs"]
mod support;
