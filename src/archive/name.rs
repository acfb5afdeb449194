//! Names inside an archive, which are not paths.

use std::fmt;
use std::ops::Deref;

/// A relative name with forward slashes that cannot leave its archive or break a line of an
/// index. A directory's ends in `/`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryName(String);

impl EntryName {
    /// Fails with the rule that `name` breaks.
    pub fn new(name: impl Into<String>) -> Result<Self, &'static str> {
        let name = name.into();
        let mut segments = name.strip_suffix('/').unwrap_or(&name).split('/');
        if name.len() > usize::from(u16::MAX) {
            Err("is longer than 65,535 bytes")
        } else if name.contains(char::is_control) {
            Err("has a line break or another control character")
        } else if segments.any(|segment| matches!(segment, "" | "." | "..")) {
            Err("is absolute, or has an empty, `.` or `..` part")
        } else {
            Ok(Self(name))
        }
    }

    pub fn is_directory(&self) -> bool {
        self.0.ends_with('/')
    }

    pub fn parent(&self) -> Option<Self> {
        let end = self.0.trim_end_matches('/').rfind('/')?;
        Some(Self(self.0[..=end].to_owned()))
    }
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
