//! The path under which a cache knows the application's folder.
//!
//! It must lead there both in training and in production. Otherwise an older JVM drops the cache,
//! and Java 25 gives the cached classes no code source.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::workspace::Workspace;
use crate::error::{IoContext, Result};
use crate::files::create_folder;
use crate::platform;

const DESCRIPTOR: u8 = 9;
/// More levels than any working directory has.
const CLIMB: usize = 24;

pub enum StablePath {
    /// For a folder that may move: `start` opens it under a fixed number. Only Linux has a path
    /// for that.
    Descriptor,
    /// Elsewhere, `start` makes it the working directory.
    Working,
    /// For a folder with this absolute path, less its first slash. From any working directory,
    /// enough `..` lead to the root.
    Fixed(String),
}

impl StablePath {
    /// A new folder, deep enough for a working directory in it to use `Fixed`.
    pub fn deep_folder(name: &str, workspace: &Workspace) -> Result<PathBuf> {
        workspace.folder(&format!("{name}{}", "/_".repeat(CLIMB)))
    }

    /// Makes the path lead from `working` to `folder`, and returns it with a slash at its end.
    pub fn establish(&self, folder: &Path, working: &Path) -> Result<String> {
        Ok(match self {
            Self::Descriptor => format!("/proc/self/fd/{DESCRIPTOR}/"),
            Self::Working => String::new(),
            Self::Fixed(path) => {
                let link = working.ancestors().nth(CLIMB).unwrap_or(working).join(path);
                link.parent()
                    .map_or(Ok(()), create_folder)
                    .and_then(|()| platform::link(folder, &link))
                    .writing(&link)?;
                format!("{}{path}/", "../".repeat(CLIMB))
            }
        })
    }

    /// What a script runs before `java`, with the folder in a variable.
    pub fn shell_line(&self) -> String {
        match self {
            Self::Descriptor => format!("exec {DESCRIPTOR}<\"$folder\""),
            _ => "cd -- \"$folder\" || exit".to_owned(),
        }
    }

    /// The same command, started so that the path leads to `folder`.
    pub fn wrap(&self, java: Command, folder: &Path) -> Command {
        if !matches!(self, Self::Descriptor) {
            return java;
        }
        let mut shell = Command::new("/bin/sh");
        shell
            .arg("-c")
            .arg(format!("folder=$0; {}; exec \"$@\"", self.shell_line()))
            .arg(folder);
        shell
            .arg(java.get_program())
            .args(java.get_args())
            .stdin(Stdio::null());
        for (name, value) in java.get_envs() {
            match value {
                Some(value) => shell.env(name, value),
                None => shell.env_remove(name),
            };
        }
        shell.current_dir(java.get_current_dir().unwrap_or(folder));
        shell
    }
}
