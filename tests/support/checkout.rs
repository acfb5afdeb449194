//! A working copy of a Gradle or Maven project, in a temporary directory.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use super::{BOOTPACK, Outcome, Run, files_under, source_path, write_file};

pub struct Checkout(TempDir);

impl Checkout {
    pub fn empty() -> Self {
        Self(TempDir::with_prefix("check out ").unwrap())
    }

    /// The sample with two modules, less the files whose names have one of these endings.
    pub fn modules_without(endings: &[&str]) -> Self {
        Self::sample_without("modules", endings)
    }

    pub fn sample_without(name: &str, endings: &[&str]) -> Self {
        let checkout = Self::empty();
        for (path, bytes) in files_under(&source_path("tests/samples").join(name)) {
            if !endings.iter().any(|ending| path.ends_with(ending)) {
                checkout.write(&path, bytes);
            }
        }
        checkout
    }

    /// What `cp -a` makes of a folder.
    pub fn copy_of(folder: &Path) -> Self {
        let copy = Self::empty();
        if cfg!(windows) {
            for (path, bytes) in files_under(folder) {
                copy.write(&path, bytes);
            }
            return copy;
        }
        let mut cp = Command::new("cp");
        cp.arg("-a").arg(folder.join(".")).arg(copy.path(""));
        cp.run().success();
        copy
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn write(&self, relative: &str, bytes: impl AsRef<[u8]>) {
        write_file(&self.path(relative), bytes);
    }

    #[track_caller]
    pub fn replace(&self, relative: &str, old: &str, new: &str) {
        let text = self.read(relative);
        assert!(text.contains(old), "no `{old}` in {relative}");
        self.write(relative, text.replace(old, new));
    }

    pub fn bootpack(&self, folder: &str, arguments: &[&str]) -> Outcome {
        Command::new(BOOTPACK)
            .current_dir(self.path(folder))
            .env_remove("SOURCE_DATE_EPOCH")
            .args(arguments)
            .run()
    }

    #[track_caller]
    pub fn init(&self, tool: &str) -> Outcome {
        self.bootpack("", &["init", tool, "--apply"]).success()
    }
}
