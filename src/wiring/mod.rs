//! Wires bootpack into Gradle and Maven projects, and finds what that wiring wrote.

mod docker;
mod gradle;
mod maven;
mod pom;
mod project;
mod spring_plugin;

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::archive::{Entries, MANIFEST, Manifest, NewEntry, Output, Scratch};
use crate::error::{Error, IoContext, Result};
use crate::settings::{CONFIG_FILE, Time};
pub use docker::docker;
pub use gradle::gradle;
pub use maven::maven;
pub use project::{Prepared, Tool};

const WRAPPER: &str = ".bootpack/bootpack-wrapper.jar";
const WRAPPER_CLASSES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/wrapper.rs"));

/// What a project needs, as plain data.
#[derive(Default)]
pub struct Wiring {
    pub files: Vec<NewFile>,
    pub edits: Vec<Edit>,
    pub notes: Vec<String>,
}

pub struct NewFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

pub enum Written {
    New,
    AlreadyThere,
    /// The user's file stays.
    Differs,
}

impl NewFile {
    fn text(path: PathBuf, text: impl Into<String>) -> Self {
        Self {
            path,
            bytes: text.into().into_bytes(),
        }
    }

    pub fn write(&self) -> Result<Written> {
        if self.path.symlink_metadata().is_err() {
            return Output::write_whole(&self.path, &self.bytes).map(|()| Written::New);
        }
        let same = std::fs::read(&self.path).reading(&self.path)? == self.bytes;
        Ok(if same {
            Written::AlreadyThere
        } else {
            Written::Differs
        })
    }
}

/// Text to add to a user's build file. Nothing is ever removed.
pub struct Edit {
    pub path: PathBuf,
    /// Where it goes, in words.
    pub place: String,
    pub text: String,
    /// Empty, but for the `/>` of an element that gets its first child.
    replaced: Range<usize>,
    /// The text as it is inserted, with the file's indentation.
    insertion: String,
}

impl Wiring {
    pub fn config(folder: &Path) -> Self {
        let text =
            include_str!("../../templates/bootpack.toml").replace("{version}", crate::VERSION);
        Self {
            files: vec![NewFile::text(folder.join(CONFIG_FILE), text)],
            ..Self::default()
        }
    }

    /// Returns the files that it changed.
    pub fn apply_edits(&self) -> Result<Vec<&Path>> {
        let mut edits: Vec<_> = self.edits.iter().collect();
        edits.sort_by_key(|edit| (&edit.path, edit.replaced.start));
        let mut changed = Vec::new();
        for edits in edits.chunk_by(|a, b| a.path == b.path) {
            let path = &edits[0].path;
            let mut text = read_build_file(path)?;
            let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
            for edit in edits.iter().rev() {
                text.replace_range(
                    edit.replaced.clone(),
                    &edit.insertion.replace('\n', line_end),
                );
            }
            Output::write_whole(path, text.as_bytes())?;
            changed.push(path.as_path());
        }
        Ok(changed)
    }
}

/// As it is, byte order mark included, so that an edit changes nothing else.
fn read_build_file(path: &Path) -> Result<String> {
    String::from_utf8(std::fs::read(path).reading(path)?).map_err(|_| {
        Error::new(
            format!("`{}` is not in the UTF-8 encoding", path.display()),
            "Save it as UTF-8",
        )
    })
}

fn wrapper(project: &Path) -> Result<NewFile> {
    let mut manifest = Manifest::default();
    manifest.set(
        "Main-Class",
        "org.springframework.boot.loader.wrapper.Bootpack",
    );
    let mut entries = Entries::default();
    entries.add(NewEntry::generated(MANIFEST, manifest.to_bytes())?)?;
    for &(name, bytes) in WRAPPER_CLASSES {
        entries.add(NewEntry::generated(name, bytes)?)?;
    }
    let jar = Scratch::default().write_archive(WRAPPER, &entries, Time::default().of_entries)?;
    Ok(NewFile {
        path: project.join(WRAPPER),
        bytes: jar.read()?.into_owned(),
    })
}
