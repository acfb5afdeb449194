//! Unfinished outputs, which must not outlive the process that writes them.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::error::{IoContext, Result};
use crate::{interrupt, platform};

/// A younger one may not have its lock yet.
const ABANDONED_AFTER: Duration = Duration::from_secs(5);
const TEMPORARY_PREFIX: &str = ".bootpack-";
const TEMPORARY_SUFFIX: &str = ".tmp";

static TEMPORARIES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn temporaries() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARIES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file or directory that is removed, unless it has been moved into place.
pub(super) struct Temporary {
    pub path: PathBuf,
    /// Marks it as in use. The system lifts the mark even when the process is killed.
    _claim: Option<File>,
}

impl Temporary {
    /// `make` creates it, under a name from the builder. `mode` is before the umask.
    pub fn create<T>(
        folder: &Path,
        mode: u32,
        make: impl FnOnce(&tempfile::Builder) -> io::Result<(T, PathBuf)>,
    ) -> io::Result<(T, Self)> {
        fs::create_dir_all(folder)?;
        remove_abandoned(folder);
        let mut names = tempfile::Builder::new();
        names.prefix(TEMPORARY_PREFIX).suffix(TEMPORARY_SUFFIX);
        if let Some(permissions) = platform::permissions(mode) {
            names.permissions(permissions);
        }
        let mut registered = temporaries();
        let (made, path) = make(&names)?;
        registered.push(path.clone());
        Ok((
            made,
            Self {
                _claim: platform::lock(&path),
                path,
            },
        ))
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

/// A private directory among the system's temporary files, removed with this value.
pub struct ScratchFolder(Temporary);

impl ScratchFolder {
    pub fn create() -> Result<Self> {
        let folder = &tempfile::env::temp_dir();
        let real = super::resolve(folder).writing(folder)?;
        let real = platform::conventional(&real);
        let make = |names: &tempfile::Builder| Ok(((), names.tempdir_in(real)?.keep()));
        let ((), temporary) = Temporary::create(real, 0o700, make).writing(folder)?;
        Ok(Self(temporary))
    }

    pub fn path(&self) -> &Path {
        &self.0.path
    }
}

/// For a folder inside a temporary, which must not come back once an interrupt has removed it.
pub fn create_folder(path: &Path) -> io::Result<()> {
    let _registered = temporaries();
    fs::create_dir_all(path)
}

/// Leaves any other file alone. Others may still be adding to a directory.
pub fn remove_temporary(path: &Path) {
    if path.file_name().is_some_and(is_temporary) {
        let _ = (0..100).any(|_| remove(path));
    }
}

fn remove(path: &Path) -> bool {
    platform::remove(path).is_ok() || !path.exists()
}

/// Renames each first path onto the second: all of them or none. An interrupt waits.
pub(super) fn move_into_place(moves: &[(PathBuf, PathBuf)]) -> Result<()> {
    interrupt::park_if_asked();
    let _registered = temporaries();
    let (mut undoing, mut backups) = (Vec::new(), Vec::new());
    let moved = moves
        .iter()
        .enumerate()
        .try_for_each(|(index, (from, to))| {
            let replaces = to.symlink_metadata().is_ok();
            if replaces && index + 1 < moves.len() {
                let name = format!(
                    "{TEMPORARY_PREFIX}{}-{index}{TEMPORARY_SUFFIX}",
                    std::process::id()
                );
                let backup = from.with_file_name(name);
                // With a second link the file is never missing, but not every file system has them.
                platform::hard_link(to, &backup)
                    .or_else(|_| platform::rename(to, &backup))
                    .writing(platform::conventional(to))?;
                backups.push(backup.clone());
                undoing.push((backup, to));
            }
            platform::rename(from, to).writing(platform::conventional(to))?;
            undoing.extend((!replaces).then(|| (to.clone(), from)));
            Ok(())
        });
    for (from, to) in undoing.iter().rev().filter(|_| moved.is_err()) {
        let _ = platform::rename(from, to);
    }
    for backup in backups {
        remove(&backup);
    }
    moved
}

/// Whether this is an unfinished output, of this process or another.
pub fn is_temporary(file_name: &OsStr) -> bool {
    let name = file_name.to_string_lossy();
    name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX)
}

/// For a process that is about to exit: no output can begin or finish afterwards.
pub fn remove_temporaries() {
    let paths = temporaries();
    paths.iter().for_each(|path| remove_temporary(path));
    std::mem::forget(paths);
}

/// Removes what processes that were killed outright left in `folder`.
fn remove_abandoned(folder: &Path) {
    let items = folder.read_dir().into_iter().flatten().flatten();
    for item in items.filter(|item| is_temporary(&item.file_name())) {
        let found = item
            .metadata()
            .ok()
            .filter(|found| found.is_file() || found.is_dir());
        let age = found.and_then(|found| found.modified().ok()?.elapsed().ok());
        if age > Some(ABANDONED_AFTER)
            && let Some(_lock) = platform::lock(&item.path())
        {
            remove(&item.path());
        }
    }
}
