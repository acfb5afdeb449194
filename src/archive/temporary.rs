//! Unfinished outputs, which must not outlive the process that writes them.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::platform;

/// A younger one may not have its lock yet.
const ABANDONED_AFTER: Duration = Duration::from_secs(5);
const TEMPORARY_PREFIX: &str = ".bootpack-";
const TEMPORARY_SUFFIX: &str = ".tmp";

static TEMPORARIES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(super) fn temporaries() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARIES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `mode` is what a new file or directory gets before the umask applies.
pub(super) fn temporary_names(mode: u32) -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX).suffix(TEMPORARY_SUFFIX);
    if let Some(permissions) = platform::permissions(mode) {
        builder.permissions(permissions);
    }
    builder
}

/// Whether this is an unfinished output, of this process or another.
pub fn is_temporary(file_name: &OsStr) -> bool {
    let name = file_name.to_string_lossy();
    name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX)
}

/// For a process that is about to exit: no output can begin or finish afterwards.
pub fn remove_temporaries() {
    let paths = temporaries();
    for path in paths.iter() {
        // Other threads may still be adding to a directory.
        let _ = fs::remove_file(path).is_ok()
            || (0..100).any(|_| fs::remove_dir_all(path).is_ok() || !path.exists());
    }
    std::mem::forget(paths);
}

/// Never returns once `remove_temporaries` has begun, since what fails then is no fault to report.
pub fn yield_to_interrupt() {
    drop(temporaries());
}

/// Marks a temporary as in use for as long as the result is open. The system lifts the mark even
/// when the process is killed.
pub(super) fn claim(path: &Path) -> Option<File> {
    platform::lock(path)
}

/// Removes what processes that were killed outright left in `folder`.
pub(super) fn remove_abandoned(folder: &Path) {
    for item in folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(|item| is_temporary(&item.file_name()))
    {
        let age = item
            .metadata()
            .ok()
            .filter(|found| found.is_file() || found.is_dir())
            .and_then(|found| found.modified().ok()?.elapsed().ok());
        if age > Some(ABANDONED_AFTER)
            && let Some(_lock) = claim(&item.path())
        {
            let _ = fs::remove_file(item.path()).or_else(|_| fs::remove_dir_all(item.path()));
        }
    }
}
