//! Names inside an archive, which are not paths.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

/// A relative name with forward slashes that cannot leave its archive or break a line of an
/// index. A directory's ends in `/`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryName(Arc<str>);

impl EntryName {
    /// Fails with the rule that `name` breaks.
    pub fn new(name: impl AsRef<str>) -> Result<Self, &'static str> {
        Self::shared(name.as_ref().into())
    }

    pub fn shared(name: Arc<str>) -> Result<Self, &'static str> {
        let bytes = name.as_bytes();
        let trimmed = bytes.strip_suffix(b"/").unwrap_or(bytes);
        // Without a branch for each byte, this runs many at a time.
        let is_printable = bytes
            .iter()
            .fold(true, |all, byte| all & (b' '..=b'~').contains(byte));
        if name.len() > usize::from(u16::MAX) {
            Err("is longer than 65,535 bytes")
        } else if !is_printable && name.contains(char::is_control) {
            Err("has a line break or another control character")
        } else if may_have_odd_part(trimmed)
            && trimmed
                .split(|&byte| byte == b'/')
                .any(|part| matches!(part, b"" | b"." | b".."))
        {
            Err("is absolute, or has an empty, `.` or `..` part")
        } else {
            Ok(Self(name))
        }
    }

    pub fn is_directory(&self) -> bool {
        self.0.ends_with('/')
    }

    /// The directories that it lies in, the nearest first.
    pub fn parents(&self) -> impl Iterator<Item = &str> {
        let slashes = self.0.trim_end_matches('/').rmatch_indices('/');
        slashes.map(|(slash, _)| &self.0[..=slash])
    }
}

/// What follows the last slash.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// With its slash; empty for the root.
pub fn folder_of(name: &str) -> &str {
    &name[..memchr::memrchr(b'/', name.as_bytes()).map_or(0, |slash| slash + 1)]
}

/// The JDK finds these in any letter case.
pub fn is_signature(name: &str) -> bool {
    let file = name
        .split_at_checked("META-INF/".len())
        .filter(|(folder, file)| folder.eq_ignore_ascii_case("META-INF/") && !file.contains('/'))
        .map(|(_, file)| file);
    file.map(str::to_ascii_uppercase).is_some_and(|file| {
        file.starts_with("SIG-")
            || [".SF", ".DSA", ".RSA", ".EC"]
                .iter()
                .any(|end| file.ends_with(end))
    })
}

/// A test without branches, which nearly every name fails.
fn may_have_odd_part(name: &[u8]) -> bool {
    let is_suspect = |first: Option<&u8>| matches!(first, None | Some(b'/' | b'.'));
    let pairs = name.iter().zip(name.iter().skip(1));
    is_suspect(name.first())
        || is_suspect(name.last())
        || pairs.fold(false, |any, (&before, &next)| {
            any | ((before == b'/') & ((next == b'/') | (next == b'.')))
        })
}

impl Deref for EntryName {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl std::borrow::Borrow<str> for EntryName {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for EntryName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
