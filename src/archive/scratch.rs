//! Holds what is needed only while bootpack runs, all in one nameless file.

use std::fs::File;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use zip::DateTime;

use super::scatter::Target;
use super::{Entry, NewEntry, Region, Zip, writer};
use crate::error::{Error, Result};
use crate::progress::Progress;

/// The file, once there is one, and how much of it is taken.
#[derive(Default)]
pub struct Scratch(Mutex<(Option<Arc<File>>, u64)>);

impl Scratch {
    pub fn write_archive(
        &self,
        name: &str,
        entries: &[NewEntry],
        time: DateTime,
    ) -> Result<Region> {
        self.append(name, |target| writer::write(entries, time, target))
    }

    /// An entry's content.
    pub fn inflate(&self, zip: &Zip, entry: &Entry) -> Result<Region> {
        self.append(
            &format!("{}!/{}", zip.region.name(), entry.name),
            |target| {
                let mut size = 0;
                zip.reader()?.stream(entry, |part| {
                    target.write(part, size)?;
                    size += part.len() as u64;
                    Ok(())
                })?;
                Ok(size)
            },
        )
    }

    fn append(&self, name: &str, write: impl FnOnce(Target) -> Result<u64>) -> Result<Region> {
        let path = &tempfile::env::temp_dir();
        let (file, end) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let file = match file {
            Some(file) => file,
            None => file.insert(Arc::new(
                tempfile::tempfile().map_err(|cause| no_room(path, &cause))?,
            )),
        };
        let base = *end;
        let size = write(Target {
            file,
            base,
            path,
            progress: &Progress::default(),
        })?;
        *end += size;
        Ok(Region::scratch(name, Arc::clone(file), base, size))
    }
}

fn no_room(folder: &Path, cause: &std::io::Error) -> Error {
    Error::new(
        format!(
            "Cannot make a temporary file in `{}`: {cause}",
            folder.display()
        ),
        "Point TMPDIR at a writable directory",
    )
}
