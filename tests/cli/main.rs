//! Black-box tests: the real binary, real JVMs, and Spring's own packaging as the oracle.

mod audit;
mod bad_input;
mod command_line;
mod config;
mod dockerfile;
mod executable;
mod extract;
mod faults;
mod flat;
mod image;
mod installation;
mod launcher;
mod layout;
mod libraries;
mod limits;
mod lists;
mod manifest;
mod manual;
mod maven_oracle;
mod names;
mod output;
mod plain_jar;
mod real_libraries;
mod relocation;
mod reports;
mod reproducible;
mod samples;
mod selection;
mod spring;
mod start_class;
#[path = "../support/mod.rs"]
mod support;
mod train;
mod wars;
mod wiring;
