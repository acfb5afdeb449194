//! What `init` does to a project, as plain data.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::error::{IoContext, Result};
use crate::files::Output;
use crate::settings::CONFIG_FILE;
use crate::text::Decoded;

#[derive(Default)]
pub struct Changes {
    pub files: Vec<NewFile>,
    pub edits: Vec<Edit>,
    /// What an earlier version wrote, and nothing needs after the edits.
    pub obsolete: Vec<PathBuf>,
    pub notes: Vec<String>,
}

pub struct NewFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// It is not for the user to edit, so an upgrade replaces it.
    pub is_generated: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Missing,
    UpToDate,
    Differs,
}

impl NewFile {
    pub(super) fn generated(path: PathBuf, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            path,
            bytes: bytes.into(),
            is_generated: true,
        }
    }

    pub fn state(&self) -> Result<State> {
        Ok(if self.path.symlink_metadata().is_err() {
            State::Missing
        } else if fs::read(&self.path).reading(&self.path)? == self.bytes {
            State::UpToDate
        } else {
            State::Differs
        })
    }
}

/// A change to a user's build file.
pub struct Edit {
    pub path: PathBuf,
    /// What to do with the text and where, in words.
    pub action: String,
    pub text: String,
    pub(super) replaced: Range<usize>,
    /// The text as it is inserted, with the file's indentation.
    pub(super) insertion: String,
}

impl Edit {
    /// Removes `range`, with the line break and indentation before it.
    pub(super) fn removal(path: &Path, source: &str, range: Range<usize>) -> Self {
        let before = source[..range.start].trim_end_matches([' ', '\t']);
        let start = before
            .strip_suffix('\n')
            .map_or(range.start, |line| line.trim_end_matches('\r').len());
        Self {
            path: path.to_owned(),
            action: format!("Remove from {}", path.display()),
            text: source[before.len()..range.end].to_owned(),
            replaced: start..range.end,
            insertion: String::new(),
        }
    }
}

impl Changes {
    /// One file that is the user's from then on.
    pub(super) fn template(path: PathBuf, text: String) -> Self {
        Self {
            files: vec![NewFile {
                path,
                bytes: text.into_bytes(),
                is_generated: false,
            }],
            ..Self::default()
        }
    }

    pub fn config(folder: &Path) -> Self {
        let text =
            include_str!("../../templates/bootpack.toml").replace("{version}", crate::VERSION);
        Self::template(folder.join(CONFIG_FILE), text)
    }

    /// Writes these of its files and, if `with_edits`, makes the edits: all of it, or nothing.
    /// Returns the build files that it changed.
    pub fn write(&self, files: &[&NewFile], with_edits: bool) -> Result<Vec<&Path>> {
        let outputs = files
            .iter()
            .map(|file| Output::create(&file.path)?.with(&file.bytes));
        let (mut outputs, mut changed) = (outputs.collect::<Result<Vec<_>>>()?, Vec::new());
        let mut edits: Vec<_> = self.edits.iter().filter(|_| with_edits).collect();
        edits.sort_by_key(|edit| (&edit.path, edit.replaced.start, edit.replaced.end));
        for edits in edits.chunk_by(|a, b| a.path == b.path) {
            let path = &edits[0].path;
            let mut file = Decoded::read(path)?;
            let line_end = if file.text.contains("\r\n") {
                "\r\n"
            } else {
                "\n"
            };
            for edit in edits.iter().rev() {
                file.text.replace_range(
                    edit.replaced.clone(),
                    &edit.insertion.replace('\n', line_end),
                );
            }
            outputs.push(Output::edit(path)?.with(&file.to_bytes())?);
            changed.push(path.as_path());
        }
        Output::finish_together(outputs)?;
        for path in self
            .obsolete
            .iter()
            .filter(|path| with_edits && path.exists())
        {
            fs::remove_file(path)
                .or_else(|_| fs::remove_dir_all(path))
                .writing(path)?;
            // Its folder goes with it, if that is empty now.
            let _ = path.parent().map(fs::remove_dir);
        }
        Ok(changed)
    }
}
