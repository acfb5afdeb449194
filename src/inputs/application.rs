//! The application's own classes and resources.

use std::path::Path;

use rayon::prelude::*;

use super::directory::{self, MemoryBudget};
use super::{Remarks, file_list};
use crate::archive::{Content, Manifest, NewEntry, Readers, file_name, is_manifest};
use crate::classfile::{self, Class};
use crate::classpath::{MULTI_RELEASE, VERSIONS};
use crate::error::{Error, IoContext, Result, in_order};
use crate::files::{has_extension, is_jar, is_same};
use crate::packaged::{Folders, INPUT_ATTRIBUTE, Kind, Layout, OWN_LIBRARIES_ATTRIBUTE, Packaged};
use crate::settings::Settings;

/// No compiler writes a class of this size; a larger file is a resource with an odd name.
const MAX_CLASS_BYTES: u64 = 64 << 20;
const FILES_PER_TASK: usize = 64;

#[derive(Default)]
pub struct Application {
    /// Sorted by name. A name that several inputs have is repeated.
    pub files: Vec<NewEntry>,
    /// What lies at the root, such as the pages of a war, sorted by name.
    pub web_files: Vec<NewEntry>,
    pub(super) web_libraries: Vec<NewEntry>,
    /// Those that a list, or an unknown source, gave to a war that is packed again.
    pub(super) earlier_libraries: Vec<NewEntry>,
    pub manifest: Manifest,
    /// The entry point that a laid-out manifest names.
    pub launcher: Option<String>,
    /// The classes that pass [`classfile::may_start`].
    pub(super) likely_mains: Vec<Class>,
    /// The inputs, for messages.
    pub origin: String,
    pub in_place: Option<InPlace>,
}

/// What the output replaces, when it is also an input.
#[derive(Clone, Copy, PartialEq)]
pub enum InPlace {
    Plain,
    Packed,
}

impl Application {
    pub(super) fn load(settings: &Settings, remarks: &mut Remarks) -> Result<Self> {
        let budget = MemoryBudget::default();
        let (mut application, mut digest) = (Self::default(), None);
        if let Some(list) = &settings.files {
            application.add_laid_out(file_list::read(list, &budget)?, settings.layout)?;
        }
        let inputs = settings.classes.iter().map(|path| (path, false));
        for (path, is_webapp) in inputs.chain(settings.webapp.iter().map(|path| (path, true))) {
            if is_absent_gradle_output(path, remarks) {
                continue;
            }
            let (files, manifest, is_war) = if path.metadata().reading(path)?.is_dir() {
                let mut files =
                    directory::read(path, settings.output.as_deref(), &budget, remarks)?;
                let manifest = take_manifest(&mut files)?;
                let is_unzipped_war = settings.layout == Layout::War
                    && files.iter().any(|file| &*file.name == Folders::WAR.classes);
                (files, manifest, is_unzipped_war)
            } else {
                let archive = application.open(path, settings, remarks)?;
                digest = (settings.classes.len() == 1).then(|| archive.input_digest());
                (
                    application.files_of(&archive)?,
                    archive.application_manifest(),
                    archive.kind.is_war(),
                )
            };
            if is_war && settings.layout != Layout::War {
                return Err(Error::new(
                    format!("`{}` is a war, but the output is not", path.display()),
                    "Name an output that ends in `.war`, or add `--layout war`",
                ));
            } else if is_war || is_webapp {
                application.add_web(files)?;
            } else {
                application.files.extend(files);
            }
            for key in application.manifest.merge(manifest) {
                remarks.note(format!(
                    "The manifest's `{key}` in `{}` yields to that of an earlier input",
                    path.display()
                ));
            }
        }
        application.manifest.remove_digests();
        for (key, value) in &settings.default_manifest {
            if application.manifest.get(key).is_none() {
                application.manifest.set(key, value);
            }
        }
        for (key, value) in &settings.manifest {
            application.manifest.set(key, value);
        }
        if settings.layout == Layout::Flat {
            application
                .manifest
                .set(INPUT_ATTRIBUTE, digest.unwrap_or("none".to_owned()));
        }
        application.files.par_sort_by(|a, b| a.name.cmp(&b.name));
        application
            .web_files
            .par_sort_by(|a, b| a.name.cmp(&b.name));
        let is_named = application.named_main_class(settings).is_some();
        application.likely_mains = scan(
            &application.files,
            (!is_named).then_some(classfile::may_start),
        )?;
        scan(&application.web_files, None)?;
        let paths: Vec<_> = settings
            .files
            .iter()
            .chain(&settings.classes)
            .map(|path| format!("`{}`", path.display()))
            .collect();
        application.origin = paths.join(", ");
        Ok(application)
    }

    pub(super) fn named_main_class<'a>(&'a self, settings: &'a Settings) -> Option<&'a str> {
        let chosen = settings.main_class.as_deref();
        chosen.or(self.manifest.get("Main-Class")).map(str::trim)
    }

    /// The archive that holds the application, which for a flat jar is the one that it came from.
    fn open(
        &mut self,
        path: &Path,
        settings: &Settings,
        remarks: &mut Remarks,
    ) -> Result<Packaged> {
        let archive = Packaged::open(path)?;
        let (name, is_nested) = (archive.name(), archive.kind.is_nested());
        if settings
            .output
            .as_ref()
            .is_some_and(|output| is_same(output, path))
        {
            let is_plain = !is_nested && archive.bootpack_version().is_none();
            self.in_place = Some(if is_plain {
                InPlace::Plain
            } else {
                InPlace::Packed
            });
        }
        if is_nested && settings.lists.is_empty() && archive.libraries().next().is_some() {
            return Err(Error::new(
                format!(
                    "`{name}` is already packed, and packing it again without a list would lose its libraries"
                ),
                "Give the libraries with `--deps`",
            ));
        }
        let is_flat = archive.kind == Kind::Packed(Layout::Flat) && !settings.lists.is_empty();
        if is_nested || is_flat {
            remarks.note(format!("`{name}` is already packed: only its application is taken, and the libraries come from the list"));
        }
        if is_flat {
            archive.before_flattening(path)
        } else {
            Ok(archive)
        }
    }

    fn files_of(&mut self, archive: &Packaged) -> Result<Vec<NewEntry>> {
        let mut files = archive.application_files()?;
        if archive.kind == Kind::Packed(Layout::War) {
            let own = archive
                .manifest
                .get(OWN_LIBRARIES_ATTRIBUTE)
                .unwrap_or_default();
            self.earlier_libraries.extend(files.extract_if(.., |file| {
                is_web_library(file) && !own.split('/').any(|name| name == file_name(&file.name))
            }));
        }
        // Spring's loader opens a jar inside the archive only if it is stored.
        for file in files.iter_mut().filter(|_| !archive.kind.is_war()) {
            if let Some((zip, entry)) = file.content.entry()
                && !entry.is_stored()
                && ["jar", "war", "zip"]
                    .iter()
                    .any(|end| has_extension(&*file.name, end))
            {
                file.content = Content::Stored(archive.nested.content(zip, entry)?);
            }
        }
        Ok(files)
    }

    /// A file counts as the application's if packing would put it back where it is.
    fn add_laid_out(&mut self, mut files: Vec<NewEntry>, layout: Layout) -> Result<()> {
        self.manifest = take_manifest(&mut files)?;
        if let Some(class) = self.manifest.get("Start-Class").map(str::to_owned) {
            self.launcher = self.manifest.get("Main-Class").map(str::to_owned);
            self.manifest.set("Main-Class", class);
            self.manifest.remove("Start-Class");
        }
        let folders = layout.folders();
        if folders.is_war() {
            return self.add_web(files);
        }
        for file in files {
            let name = file
                .name
                .strip_prefix(folders.classes)
                .unwrap_or(&file.name);
            // These directories come back as parents of the files, and have no place in a flat jar.
            if [folders.classes, folders.libraries]
                .iter()
                .any(|folder| folder.starts_with(&*file.name) && file.name.is_directory())
            {
                continue;
            }
            if layout == Layout::Flat
                || folders.path_of(name) == *file.name
                || name.starts_with(VERSIONS)
            {
                self.files.push(file.clone().renamed(name)?);
            } else {
                self.web_files.push(file);
            }
        }
        Ok(())
    }

    fn add_web(&mut self, files: Vec<NewEntry>) -> Result<()> {
        let war = &Folders::WAR;
        for file in files {
            match file.name.strip_prefix(war.classes) {
                Some("") => {}
                Some(name) => self.files.push(file.clone().renamed(name)?),
                None if is_web_library(&file) => self.web_libraries.push(file),
                // These come with the first library, so that packing again gives the same order.
                None if [war.libraries, Folders::PROVIDED].contains(&&*file.name) => {}
                None => self.web_files.push(file),
            }
        }
        Ok(())
    }

    pub fn find(&self, name: &str) -> Option<&NewEntry> {
        let index = self.files.partition_point(|file| &*file.name < name);
        self.files.get(index).filter(|file| &*file.name == name)
    }
}

fn is_web_library(file: &NewEntry) -> bool {
    Folders::WAR.is_library(&file.name) && is_jar(&*file.name)
}

fn take_manifest(files: &mut Vec<NewEntry>) -> Result<Manifest> {
    let mut manifest = Manifest::default();
    for file in files.extract_if(.., |file| is_manifest(file.name.as_bytes())) {
        manifest.merge(Manifest::parse(
            &file.content.read()?,
            &file.content.origin(),
        )?);
    }
    // A jar says itself whether it is multi-release; a directory has no way to.
    let is_versioned =
        |file: &NewEntry| file.name.starts_with(VERSIONS) && !file.name.is_directory();
    if manifest.get(MULTI_RELEASE).is_none() && files.iter().any(is_versioned) {
        manifest.set(MULTI_RELEASE, "true");
    }
    Ok(manifest)
}

/// The classes that pass `wanted` and lie where their name says; the others cannot load.
/// On the way it checks what comes from a jar, which will be copied unread.
pub(super) fn scan(files: &[NewEntry], wanted: Option<fn(&[u8]) -> bool>) -> Result<Vec<Class>> {
    let scan_some = |files: &[NewEntry]| {
        let (mut readers, mut classes) = (Readers::default(), Vec::new());
        for file in files {
            if let Some(wanted) = wanted
                && file.name.ends_with(".class")
                && file.content.size() <= MAX_CLASS_BYTES
            {
                let bytes = file.content.read_with(&mut readers)?;
                let class = wanted(&bytes).then(|| Class::parse(&bytes).ok()).flatten();
                classes.extend(class.filter(|class| Class::path_of(&class.name) == *file.name));
            } else if let Some((zip, entry)) = file.content.entry() {
                readers.of(zip)?.stream(entry, |_| Ok(()))?;
            }
        }
        Ok(classes)
    };
    Ok(in_order(files.par_chunks(FILES_PER_TASK).map(scan_some))?.concat())
}

/// Gradle lists `classes/LANGUAGE/SET` and `resources/SET` even when it made neither.
pub(super) fn is_absent_gradle_output(path: &Path, remarks: &mut Remarks) -> bool {
    let named = |level, name| path.iter().nth_back(level).is_some_and(|part| part == name);
    let absent = (named(2, "classes") || named(1, "resources"))
        && !is_jar(path)
        && matches!(path.try_exists(), Ok(false));
    if absent {
        remarks.note(format!(
            "`{}` does not exist, and is taken as empty",
            path.display()
        ));
    }
    absent
}
