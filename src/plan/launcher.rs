//! The classes that start the archive.

use crate::archive::{Content, Entries, NewEntry, Region};
use crate::error::Result;
use crate::settings::major_and_minor;

pub const LAUNCHER_FOLDER: &str = "org/springframework/boot/loader/";

const CLASSES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/launcher.rs"));
const FILE_SYSTEM_SERVICE: &str = "META-INF/services/java.nio.file.spi.FileSystemProvider";
const FILE_SYSTEM_PROVIDER: &[u8] =
    b"org.springframework.boot.loader.nio.file.NestedFileSystemProvider\n";

pub struct Launcher {
    /// Boot up to 3.1 expects other class names and URLs.
    classic: bool,
}

impl Launcher {
    pub fn for_boot(version: Option<&str>) -> Self {
        Self {
            classic: version
                .and_then(major_and_minor)
                .is_some_and(|version| version < (3, 2)),
        }
    }

    pub fn main_class(&self) -> &'static str {
        if self.classic {
            "org.springframework.boot.loader.JarLauncher"
        } else {
            "org.springframework.boot.loader.launch.JarLauncher"
        }
    }

    pub fn add_to(&self, entries: &mut Entries) -> Result<()> {
        if !self.classic {
            entries.add(NewEntry::generated(
                FILE_SYSTEM_SERVICE,
                FILE_SYSTEM_PROVIDER,
            )?)?;
        }
        for &(name, bytes) in CLASSES {
            entries.add(NewEntry::new(
                name,
                Content::Stored(Region::memory("bootpack's launcher", bytes)),
            )?)?;
        }
        Ok(())
    }
}
