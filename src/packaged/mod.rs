//! The one model of a packaged application, whoever built it. A plain jar is one with no folders.

mod class_path;
mod indexes;
mod unpacking;

use std::path::Path;
use std::sync::Arc;

use zip::DateTime;

use crate::archive::{Entry, MANIFEST, Manifest, Region, Zip};
use crate::error::Result;
use crate::folders::{self, Folders, LAUNCHER_FOLDER};
pub use class_path::{Root, Roots, Supplier};
pub use indexes::{Layer, Layers};
pub use unpacking::Unpacking;

pub struct Packaged {
    pub zip: Arc<Zip>,
    pub manifest: Manifest,
    pub folders: Option<&'static Folders>,
    pub unpacking: Unpacking,
}

impl Packaged {
    pub fn open(path: &Path) -> Result<Self> {
        let archive = Self::read(&Region::file(path)?)?;
        archive.zip.manifest().map(|_| archive)
    }

    /// Also takes an archive whose manifest is damaged, which is for the caller to report.
    pub fn read(region: &Region) -> Result<Self> {
        let zip = Zip::skim(region, |_| true)?;
        let unpacking = Unpacking::of(&zip)?;
        let manifest = zip.manifest().unwrap_or_default();
        Ok(Self {
            folders: Folders::of(&zip, &manifest),
            zip: Arc::new(zip),
            manifest,
            unpacking,
        })
    }

    pub fn name(&self) -> &str {
        self.zip.region.name()
    }

    pub fn files(&self) -> impl Iterator<Item = &Entry> {
        self.zip
            .entries
            .iter()
            .filter(|entry| !entry.is_directory())
    }

    pub fn is_library(&self, name: &str) -> bool {
        self.folders.is_some_and(|folders| folders.is_library(name))
    }

    /// In class-path order.
    pub fn libraries(&self) -> impl Iterator<Item = &Entry> {
        self.files().filter(|entry| self.is_library(&entry.name))
    }

    /// As opposed to a plain jar or war.
    pub fn is_packed(&self) -> bool {
        self.folders.is_some() && folders::is_packed(&self.manifest)
    }

    pub fn is_war(&self) -> bool {
        self.folders.is_some_and(Folders::is_war)
    }

    pub fn reads_loader_path(&self) -> bool {
        self.manifest
            .get("Main-Class")
            .is_some_and(|launcher| launcher.trim().ends_with(".PropertiesLauncher"))
    }

    /// Whether it would lose something as a plain class path: a war's pages, or `loader.path`.
    pub fn needs_launcher(&self) -> bool {
        self.is_packed() && (self.is_war() || self.reads_loader_path())
    }

    /// That of its manifest.
    pub fn time(&self) -> DateTime {
        self.zip
            .find(MANIFEST)
            .map(Entry::date_time)
            .unwrap_or_default()
    }

    /// From the manifest, or else from Boot's own jar.
    pub fn boot_version(&self) -> Result<Option<String>> {
        if let Some(version) = self.manifest.get("Spring-Boot-Version") {
            return Ok(Some(version.to_owned()));
        }
        let roots = self.roots()?;
        let boot = roots
            .libraries()
            .find(|(_, library)| library.identity.is_boot("spring-boot"));
        Ok(boot.and_then(|(_, library)| library.identity.version.clone()))
    }

    pub fn start_class(&self) -> Option<&str> {
        let key = if self.is_packed() {
            "Start-Class"
        } else {
            "Main-Class"
        };
        self.manifest.get(key).map(str::trim)
    }

    pub fn bootpack_version(&self) -> Option<&str> {
        self.manifest.get(crate::VERSION_ATTRIBUTE)
    }

    /// Whose launcher the archive has, if any.
    pub fn launcher(&self) -> Option<Maker> {
        let has = |path: &str| {
            self.files().any(|entry| {
                entry
                    .name
                    .strip_prefix(LAUNCHER_FOLDER)
                    .is_some_and(|rest| rest.starts_with(path))
            })
        };
        has("").then(|| {
            if has("classpath/IndexedClassLoader.class") {
                Maker::Bootpack
            } else {
                Maker::Spring
            }
        })
    }
}

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Maker {
    Bootpack,
    Spring,
}

impl Maker {
    pub fn possessive(maker: Option<Self>) -> &'static str {
        match maker {
            Some(Self::Bootpack) => "bootpack's",
            Some(Self::Spring) => "Spring's",
            None => "none",
        }
    }
}
