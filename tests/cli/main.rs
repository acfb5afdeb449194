//! Black-box tests: the real binary, real JVMs, and Spring's own packaging as the oracle.

// Only tests that need Unix use some helpers. The lints on Linux find what none uses.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_imports))]

mod audit;
mod bad_input;
mod command_line;
mod config;
#[cfg(unix)]
mod dockerfile;
mod encodings;
#[cfg(unix)]
mod executable;
mod extract;
mod faults;
mod file_list;
mod flat;
mod guard;
mod identity;
#[cfg(unix)]
mod image;
#[cfg(unix)]
mod init;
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
#[cfg(unix)]
mod plugins;
mod real_libraries;
#[cfg(target_os = "linux")]
mod release_archives;
mod released;
mod relocation;
mod reports;
mod reproducible;
mod samples;
mod sbom;
mod selection;
mod spring;
mod start_class;
mod structure;
#[path = "../support/mod.rs"]
mod support;
mod train;
mod wars;
#[cfg(windows)]
mod windows;
