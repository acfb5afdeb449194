//! Everything that differs between operating systems.

#[cfg_attr(unix, path = "platform/unix.rs")]
#[cfg_attr(windows, path = "platform/windows.rs")]
mod system;

pub use system::*;

/// Whether `C:` begins a path.
pub const HAS_DRIVES: bool = cfg!(windows);

/// Allocates blocks ahead of writing, which saves a quarter of the time on ext4. A failure is
/// left for the write to report.
#[cfg(target_os = "linux")]
pub fn reserve(file: &std::fs::File, offset: u64, length: u64) {
    let _ = rustix::fs::fallocate(file, rustix::fs::FallocateFlags::empty(), offset, length);
}

#[cfg(not(target_os = "linux"))]
pub fn reserve(_: &std::fs::File, _: u64, _: u64) {}

#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
pub use sandbox::sandbox_this_thread;

#[cfg(not(target_os = "linux"))]
pub fn sandbox_this_thread(_: &std::path::Path) -> Result<(), Box<dyn std::error::Error>> {
    Err("only Linux can do that".into())
}
