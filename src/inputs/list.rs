//! Dependency lists.

use std::path::{Path, PathBuf};

use crate::error::{IoContext, Result};
use crate::settings::ListSource;

/// One item of a list.
pub struct Listed {
    pub path: PathBuf,
    /// The list and line, for messages.
    pub place: String,
}

pub fn read(source: &ListSource) -> Result<Vec<Listed>> {
    let (name, text) = match source {
        ListSource::File(path) => (
            path.display().to_string(),
            std::fs::read_to_string(path).reading(path)?,
        ),
        ListSource::Stdin => (
            "stdin".into(),
            std::io::read_to_string(std::io::stdin()).reading(Path::new("stdin"))?,
        ),
        ListSource::Inline(text) => ("--classpath".into(), text.clone()),
    };
    let mut listed = Vec::new();
    for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
        let paths = std::env::split_paths(line.trim()).filter(|path| !path.as_os_str().is_empty());
        listed.extend(paths.map(|path| Listed {
            path,
            place: format!("{name}:{number}"),
        }));
    }
    Ok(listed)
}
