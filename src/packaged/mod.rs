//! The one model of a packaged application, whoever built it.

mod application;
mod attributes;
mod class_path;
mod folders;
mod indexes;
mod layout;
pub mod provenance;
mod start;

use std::path::Path;
use std::sync::Arc;

pub use attributes::*;
pub use class_path::Opened;
pub use folders::*;
pub use indexes::{Layer, Layers, is_springs_tools};
pub use layout::{Kind, Layout};
use provenance::{PROVENANCE, Provenance};
pub use start::{Form, Start};
use zip::DateTime;

use crate::archive::{Entry, MANIFEST, Manifest, NestedArchives, Region, Zip, is_manifest};
use crate::error::Result;

/// Whether bootpack wrote this file. Asking does not make it an input.
pub fn is_earlier_output(path: &Path) -> bool {
    let region = path
        .metadata()
        .ok()
        .and_then(|file| Region::file_with(path, &file).ok());
    let manifest = region.and_then(|region| Zip::list(&region, is_manifest).ok()?.manifest().ok());
    manifest.is_some_and(|manifest| manifest.get(VERSION_ATTRIBUTE).is_some())
}

pub struct Packaged {
    pub zip: Arc<Zip>,
    pub manifest: Manifest,
    pub kind: Kind,
    pub nested: NestedArchives,
}

impl Packaged {
    pub fn open(path: &Path) -> Result<Self> {
        let archive = Self::read(&Region::file(path)?)?;
        archive.zip.manifest().map(|_| archive)
    }

    /// Also takes an archive whose manifest is damaged, which is for the caller to report.
    pub fn read(region: &Region) -> Result<Self> {
        let zip = Zip::list(region, |_| true)?;
        let nested = NestedArchives::of(&zip)?;
        let manifest = zip.manifest().unwrap_or_default();
        Ok(Self {
            kind: Kind::of(&zip, &manifest),
            zip: Arc::new(zip),
            manifest,
            nested,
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
        self.kind
            .folders()
            .is_some_and(|folders| folders.is_library(name))
    }

    /// In class-path order.
    pub fn libraries(&self) -> impl Iterator<Item = &Entry> {
        self.files().filter(|entry| self.is_library(&entry.name))
    }

    pub fn part_of<'a>(&self, name: &'a str) -> Part<'a> {
        self.kind
            .folders()
            .map_or(Part::Root, |folders| folders.part_of(name))
    }

    /// A war can name that launcher too.
    pub fn reads_loader_path(&self) -> bool {
        Layout::starts_properties(&self.manifest)
    }

    /// That of its manifest.
    pub fn time(&self) -> DateTime {
        self.zip
            .find(MANIFEST)
            .map(Entry::date_time)
            .unwrap_or_default()
    }

    /// Whether it is the jar that `extract` puts beside the libraries.
    pub fn is_thin(&self) -> bool {
        self.manifest.get("Main-Class") == Some(PLAIN_LAUNCHER)
    }

    pub fn start_class(&self) -> Option<&str> {
        let key = if self.kind.is_nested() || self.is_thin() {
            "Start-Class"
        } else {
            "Main-Class"
        };
        self.manifest.get(key).map(str::trim)
    }

    /// That of a flat jar which has libraries.
    pub fn provenance(&self) -> Option<Provenance> {
        let entry = self
            .zip
            .find(PROVENANCE)
            .filter(|_| self.kind == Kind::Packed(Layout::Flat))?;
        Provenance::parse(&self.zip.reader().ok()?.read(entry).ok()?)
    }

    /// An attribute of the start class's package, as the JDK looks it up.
    pub fn application_attribute(&self, key: &str) -> Option<&str> {
        let class = crate::classfile::Class::path_of(self.start_class().unwrap_or_default());
        self.manifest
            .get_for(crate::archive::folder_of(&class), key)
    }

    pub fn bootpack_version(&self) -> Option<&str> {
        self.manifest.get(VERSION_ATTRIBUTE)
    }

    /// Whose launcher the archive has, if any.
    pub fn launcher(&self) -> Option<Maker> {
        let ours = format!("{LAUNCHER_FOLDER}classpath/IndexedClassLoader.class");
        let has_one = !self.is_thin()
            && self
                .files()
                .any(|entry| entry.name.starts_with(LAUNCHER_FOLDER));
        has_one.then(|| {
            self.zip
                .find(&ours)
                .map_or(Maker::Spring, |_| Maker::Bootpack)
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
