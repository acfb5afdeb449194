//! Files are written beside their target, and then renamed.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use zip::DateTime;

use super::scatter::Target;
use super::temporary::{claim, remove_abandoned, temporaries, temporary_names};
use super::{Entries, Region, writer};
use crate::error::{Error, IoContext, Result};
use crate::platform;
use crate::progress::Progress;

/// A file that appears whole or not at all.
pub struct Output {
    temporary: NamedTempFile,
    _claim: Option<File>,
    /// As the user wrote it, for messages.
    path: PathBuf,
    /// With links followed, so that a link to the output stays a link.
    destination: PathBuf,
}

impl Output {
    pub fn create(path: &Path) -> Result<Self> {
        let is_folder_name = path.to_string_lossy().ends_with(std::path::is_separator);
        if is_folder_name || path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(Error::new(
                format!("The output `{}` is a directory or a device", path.display()),
                "Name the file to write, as in `-o target/app.jar`",
            ));
        }
        let destination = path
            .canonicalize()
            .or_else(|_| std::path::absolute(path))
            .writing(path)?;
        let folder = destination.parent().unwrap_or(&destination);
        fs::create_dir_all(folder).writing(path)?;
        remove_abandoned(folder);
        let mut registered = temporaries();
        let temporary = temporary_names(0o666).tempfile_in(folder).writing(path)?;
        registered.push(temporary.path().to_owned());
        Ok(Self {
            _claim: claim(temporary.path()),
            temporary,
            path: path.to_owned(),
            destination,
        })
    }

    /// Returns the archive's size.
    pub fn write_archive(
        &self,
        entries: &Entries,
        time: DateTime,
        progress: &Progress,
    ) -> Result<u64> {
        let target = Target {
            file: self.temporary.as_file(),
            base: 0,
            path: &self.path,
            progress,
        };
        if entries.script.is_some() {
            platform::make_executable(target.file).writing(&self.path)?;
        }
        writer::write(entries, time, target)
    }

    /// The line that `sha256sum` would print for it, in its own folder.
    pub fn checksum_line(&self) -> Result<String> {
        let digest = Region::file(self.temporary.path())?.digest::<sha2::Sha256>()?;
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let escaped = name
            .replace('\\', r"\\")
            .replace('\n', r"\n")
            .replace('\r', r"\r");
        Ok(format!(
            "{}{digest}  {escaped}\n",
            if escaped == name { "" } else { "\\" }
        ))
    }

    /// For an output that replaces its own input, which could not be built again after a crash.
    pub fn sync(&self) -> Result<()> {
        self.temporary.as_file().sync_all().writing(&self.path)
    }

    /// Keeps the file that is about to be replaced as `NAME.original`.
    pub fn keep_original(&self) -> Result<()> {
        let original = self.path.with_added_extension("original");
        let copy = Self::create(&original)?;
        let temporary = copy.temporary.path();
        // A second link costs nothing, but not every file system has them.
        let linked =
            fs::remove_file(temporary).and_then(|()| fs::hard_link(&self.destination, temporary));
        linked
            .or_else(|_| {
                fs::copy(&self.destination, temporary)
                    .and_then(|_| File::open(temporary)?.sync_all())
            })
            .writing(&original)?;
        let leftover = temporary.to_owned();
        copy.finish()?;
        // Renaming one link onto another of the same file leaves both.
        let _ = fs::remove_file(leftover);
        Ok(())
    }

    pub fn write_stream(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let output = Self::create(path)?;
        write(&mut output.temporary.as_file())?;
        output.finish()
    }

    /// Writes a small file.
    pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
        Self::holding(path, bytes)?.finish()
    }

    pub fn holding(path: &Path, bytes: &[u8]) -> Result<Self> {
        let output = Self::create(path)?;
        if let Ok(existing) = path.metadata() {
            output
                .temporary
                .as_file()
                .set_permissions(existing.permissions())
                .writing(path)?;
        }
        platform::write_all_at(output.temporary.as_file(), bytes, 0).writing(path)?;
        Ok(output)
    }

    pub fn finish(self) -> Result<()> {
        Self::finish_together([self])
    }

    /// An interrupt waits until all are in place.
    pub fn finish_together(outputs: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut registered = temporaries();
        outputs.into_iter().try_for_each(|output| {
            registered.retain(|path| path != output.temporary.path());
            let renamed = output.temporary.persist(&output.destination);
            renamed
                .map(drop)
                .map_err(|failure| failure.error)
                .writing(&output.path)
        })
    }
}
