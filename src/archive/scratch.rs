//! Holds what is needed only while bootpack runs, all in one nameless file.

use std::fs::File;
use std::io::{BufWriter, Seek, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use zip::DateTime;

use super::scatter::Target;
use super::{Entries, Entry, Region, Zip, writer};
use crate::error::{Error, IoContext, Result};
use crate::platform::TEMPORARY_VARIABLE;
use crate::progress::Progress;

/// The file, once there is one, and how much of it is taken.
#[derive(Default)]
pub struct Scratch(Mutex<(Option<Arc<File>>, u64)>);

impl Scratch {
    pub fn write_archive(&self, name: &str, entries: &Entries, time: DateTime) -> Result<Region> {
        self.append(name, None, |target| writer::write(entries, time, target))
    }

    pub fn file() -> Result<File> {
        tempfile::tempfile().map_err(|cause| {
            let folder = tempfile::env::temp_dir();
            Error::new(
                format!(
                    "Cannot make a temporary file in `{}`: {cause}",
                    folder.display()
                ),
                format!("Point {TEMPORARY_VARIABLE} at a writable directory"),
            )
        })
    }

    /// What `write` writes, in a file of its own. The path is for messages.
    pub fn write_stream(
        name: &str,
        write: impl FnOnce(&mut dyn Write, &Path) -> Result<()>,
    ) -> Result<Region> {
        let (file, path) = (Self::file()?, &tempfile::env::temp_dir());
        let size = {
            let mut out = BufWriter::with_capacity(256 * 1024, &file);
            write(&mut out, path)?;
            out.stream_position().writing(path)?
        };
        Ok(Region::scratch(name, Arc::new(file), 0, size))
    }

    /// Moves what has a temporary file of its own here, so that many take one descriptor.
    pub fn hold(&self, region: Region) -> Result<Region> {
        if !region.is_temporary() {
            return Ok(region);
        }
        self.append(region.name(), Some(region.size()), |target| {
            region.chunks().try_fold(0, |offset, chunk| {
                let chunk = chunk?;
                target
                    .write(&chunk, offset)
                    .map(|()| offset + chunk.len() as u64)
            })
        })
    }

    /// An entry's content.
    pub fn inflate(&self, zip: &Zip, entry: &Entry) -> Result<Region> {
        self.append(
            &format!("{}!/{}", zip.region.name(), entry.name),
            Some(entry.size),
            |target| {
                let mut size = 0;
                zip.reader()?.stream(entry, |part| {
                    let room = entry.size.saturating_sub(size).min(part.len() as u64);
                    target.write(&part[..room as usize], size)?;
                    size += room;
                    Ok(())
                })?;
                Ok(size)
            },
        )
    }

    /// With a known `size`, other threads can append meanwhile. Without one, they wait.
    fn append(
        &self,
        name: &str,
        size: Option<u64>,
        write: impl FnOnce(Target) -> Result<u64>,
    ) -> Result<Region> {
        let path = &tempfile::env::temp_dir();
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let file = Arc::clone(match &mut state.0 {
            Some(file) => file,
            none => none.insert(Arc::new(Self::file()?)),
        });
        let base = state.1;
        state.1 += size.unwrap_or(0);
        let exclusive = size.is_none().then_some(state);
        let size = write(Target {
            file: &file,
            base,
            path,
            progress: &Progress::default(),
        })?;
        if let Some(mut state) = exclusive {
            state.1 += size;
        }
        Ok(Region::scratch(name, file, base, size))
    }
}
