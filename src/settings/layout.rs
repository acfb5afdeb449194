//! The kinds of archive.

use std::path::Path;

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
}

impl Layout {
    pub fn for_output(output: Option<&Path>) -> Self {
        match output.and_then(Path::extension) {
            Some(extension) if extension.eq_ignore_ascii_case("war") => Self::War,
            _ => Self::Jar,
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
            Self::Jar => "JarLauncher",
            Self::War => "WarLauncher",
            Self::Properties => "PropertiesLauncher",
        }
    }
}
