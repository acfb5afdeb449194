//! Everything that differs between operating systems.

pub use imp::*;

/// Whether `C:` begins a path.
pub const HAS_DRIVES: bool = cfg!(windows);

#[cfg(unix)]
mod imp {
    use std::fs::{File, Permissions};
    use std::io;
    use std::os::unix::fs::{FileExt, PermissionsExt};

    pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        file.read_at(buffer, offset)
    }

    pub fn write_all_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
        file.write_all_at(bytes, offset)
    }

    pub fn permissions(mode: u32) -> Option<Permissions> {
        Some(Permissions::from_mode(mode))
    }

    pub fn set_folder_time(path: &std::path::Path, time: std::time::SystemTime) -> io::Result<()> {
        File::open(path)?.set_modified(time)
    }

    /// For those who may read it.
    pub fn make_executable(file: &File) -> io::Result<()> {
        let mode = file.metadata()?.permissions().mode();
        file.set_permissions(Permissions::from_mode(mode | (mode & 0o444) >> 2))
    }

    /// An advisory lock on a file or directory, unless another process has it.
    pub fn lock(path: &std::path::Path) -> Option<File> {
        File::open(path).ok().filter(|file| file.try_lock().is_ok())
    }

    /// Turns passing `ulimit -f` into a write error, where it would kill the process.
    pub fn survive_file_size_limit() {
        let _ =
            signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    }
}

#[cfg(windows)]
mod imp {
    use std::fs::{File, Permissions};
    use std::io;
    use std::os::windows::fs::{FileExt, OpenOptionsExt};

    pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        file.seek_read(buffer, offset)
    }

    pub fn write_all_at(file: &File, mut bytes: &[u8], mut offset: u64) -> io::Result<()> {
        while !bytes.is_empty() {
            let written = file.seek_write(bytes, offset)?;
            if written == 0 {
                return Err(io::ErrorKind::WriteZero.into());
            }
            bytes = &bytes[written..];
            offset += written as u64;
        }
        Ok(())
    }

    pub fn permissions(_: u32) -> Option<Permissions> {
        None
    }

    pub fn set_folder_time(path: &std::path::Path, time: std::time::SystemTime) -> io::Result<()> {
        const OPENS_DIRECTORIES: u32 = 0x0200_0000;
        File::options()
            .write(true)
            .custom_flags(OPENS_DIRECTORIES)
            .open(path)?
            .set_modified(time)
    }

    pub fn make_executable(_: &File) -> io::Result<()> {
        Ok(())
    }

    /// A lock here would keep our own other handle from writing.
    pub fn lock(_: &std::path::Path) -> Option<File> {
        None
    }

    pub fn survive_file_size_limit() {}
}

/// Allocates blocks ahead of writing, which saves a quarter of the time on ext4. A failure is
/// left for the write to report.
#[cfg(target_os = "linux")]
pub fn reserve(file: &std::fs::File, offset: u64, length: u64) {
    let _ = rustix::fs::fallocate(file, rustix::fs::FallocateFlags::empty(), offset, length);
}

#[cfg(not(target_os = "linux"))]
pub fn reserve(_: &std::fs::File, _: u64, _: u64) {}
