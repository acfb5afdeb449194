//! The kinds of archive.

use std::path::Path;

use super::BuildOptions;
use crate::error::{Error, Result};
use crate::folders::Folders;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// Nested libraries, started by `JarLauncher`
    Jar,
    /// Started by `WarLauncher`, or deployed into a servlet container
    War,
    /// A jar started by `PropertiesLauncher`, which reads `loader.path` and more
    Properties,
    /// One plain jar with everything merged, and no launcher
    Flat,
}

impl Layout {
    pub fn for_output(output: Option<&Path>) -> Self {
        match output.and_then(Path::extension) {
            Some(extension) if extension.eq_ignore_ascii_case("war") => Self::War,
            _ => Self::Jar,
        }
    }

    /// Refuses the options that this layout would ignore.
    pub(super) fn check(self, options: &BuildOptions) -> Result<()> {
        let nested = &[Self::Jar, Self::War, Self::Properties];
        let rules: [(&str, bool, &[Self]); 8] = [
            ("webapp", options.webapp.is_some(), &[Self::War]),
            (
                "provided",
                !options.provided.is_empty(),
                &[Self::War, Self::Flat],
            ),
            ("relocate", !options.relocate.is_empty(), &[Self::Flat]),
            (
                "exclude-entry",
                !options.exclude_entry.is_empty(),
                &[Self::Flat],
            ),
            ("append", !options.append.is_empty(), &[Self::Flat]),
            ("loader", options.loader.is_some(), nested),
            ("unpack", !options.unpack.is_empty(), nested),
            ("layers", options.layers.is_some(), nested),
        ];
        let name = |layout: Self| format!("{layout:?}").to_lowercase();
        match rules
            .into_iter()
            .find(|(_, is_set, layouts)| *is_set && !layouts.contains(&self))
        {
            Some((option, _, layouts)) => Err(Error::new(
                format!("`--{option}` does not apply to the layout `{}`", name(self)),
                format!("Leave it out, or add `--layout {}`", name(layouts[0])),
            )),
            None => Ok(()),
        }
    }

    pub fn folders(self) -> &'static Folders {
        if self == Self::War {
            &Folders::WAR
        } else {
            &Folders::JAR
        }
    }

    /// The entry point's name, without its package.
    pub fn launcher(self) -> &'static str {
        match self {
            Self::Jar | Self::Flat => "JarLauncher",
            Self::War => "WarLauncher",
            Self::Properties => "PropertiesLauncher",
        }
    }
}
