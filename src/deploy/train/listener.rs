//! The library through which training talks to a Spring Boot application.

use std::fs;
use std::path::PathBuf;

use zip::DateTime;

use super::workspace::Workspace;
use crate::archive::{Content, NewEntry};
use crate::deploy::start_jar::jar_of;
use crate::error::{IoContext, Result};
use crate::text::properties::line;

pub const JAR: &str = "bootpack-training.jar";
const CLASSES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/training.rs"));
const FACTORIES: (&str, &[u8]) = (
    "META-INF/spring.factories",
    b"org.springframework.context.ApplicationListener=bootpack.training.Listener\n",
);

pub fn jar(time: DateTime) -> Result<Content> {
    let files = CLASSES.iter().chain([&FACTORIES]);
    let files = files.map(|&(name, bytes)| NewEntry::generated(name, bytes));
    jar_of(files.collect::<Result<_>>()?, time)
}

/// The folder of its instructions and its answers.
pub struct Listener(PathBuf);

impl Listener {
    pub fn instruct(workspace: &Workspace) -> Result<Self> {
        let (settings, listener) = (workspace.settings, Self(workspace.folder("listener")?));
        let flags = [
            ("sandboxed", settings.is_sandboxed),
            ("warm-up", !settings.warm_up.is_empty()),
        ];
        let flags = flags
            .iter()
            .filter(|(_, is_set)| *is_set)
            .map(|(name, _)| line(name, ""));
        let given = settings
            .given()
            .map(|(key, value)| line(&format!("given.{key}"), value));
        let file = listener.file();
        fs::write(&file, flags.chain(given).collect::<String>()).writing(&file)?;
        Ok(listener)
    }

    fn file(&self) -> PathBuf {
        self.0.join("instructions")
    }

    /// Wakes it.
    pub fn option(&self) -> String {
        format!("-Dbootpack.training={}", self.file().display())
    }

    /// `port`, `profiles` or `stand-ins`, once it has come.
    pub fn answer(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.join(name)).ok()
    }
}
