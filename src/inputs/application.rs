//! The application's own classes and resources.

use std::path::Path;

use rayon::prelude::*;

use super::jar::ApplicationJar;
use super::list_paths::is_jar;
use super::tree::{self, Allowance};
use super::{InputFile, Remarks, is_same};
use crate::archive::{Content, Manifest, Readers, is_manifest};
use crate::classfile::{self, Class};
use crate::error::{Error, IoContext, Result, in_order};
use crate::folders::{Folders, VERSIONS};
use crate::settings::{Layout, Settings};

/// No compiler writes a class of this size; a larger file is a resource with an odd name.
const MAX_CLASS_BYTES: u64 = 64 << 20;
const FILES_PER_TASK: usize = 64;

#[derive(Default)]
pub struct Application {
    /// Sorted by name. A name that several inputs have is repeated.
    pub files: Vec<InputFile>,
    /// What lies in a war outside its classes and libraries, sorted by name.
    pub web_files: Vec<InputFile>,
    pub(super) web_libraries: Vec<InputFile>,
    pub manifest: Manifest,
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
        let allowance = Allowance::default();
        let mut application = Self::default();
        let inputs = settings.classes.iter().map(|path| (path, false));
        for (path, is_webapp) in inputs.chain(settings.webapp.iter().map(|path| (path, true))) {
            if is_absent_gradle_output(path, remarks) {
                continue;
            }
            let (files, manifest, is_war) = if path.metadata().reading(path)?.is_dir() {
                let mut files = tree::read(path, settings.output.as_deref(), &allowance, remarks)?;
                let manifest = take_manifest(&mut files)?;
                let is_unzipped_war = settings.layout == Layout::War
                    && files.iter().any(|file| &*file.name == Folders::WAR.classes);
                (files, manifest, is_unzipped_war)
            } else {
                let jar = ApplicationJar::read(path, settings, remarks)?;
                if settings
                    .output
                    .as_ref()
                    .is_some_and(|output| is_same(output, path))
                {
                    application.in_place = Some(if jar.was_packed {
                        InPlace::Packed
                    } else {
                        InPlace::Plain
                    });
                }
                (jar.files, jar.manifest, jar.is_war)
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
        application.files.par_sort_by(|a, b| a.name.cmp(&b.name));
        application
            .web_files
            .par_sort_by(|a, b| a.name.cmp(&b.name));
        application.likely_mains = scan(&application.files, classfile::may_start)?;
        scan(&application.web_files, |_| false)?;
        let paths: Vec<_> = settings
            .classes
            .iter()
            .map(|path| format!("`{}`", path.display()))
            .collect();
        application.origin = paths.join(", ");
        Ok(application)
    }

    fn add_web(&mut self, files: Vec<InputFile>) -> Result<()> {
        let war = &Folders::WAR;
        for file in files {
            match file.name.strip_prefix(war.classes) {
                Some("") => {}
                Some(name) => self.files.push(InputFile::new(name, file.content.clone())?),
                None if war.is_library(&file.name) && is_jar(Path::new(&*file.name)) => {
                    self.web_libraries.push(file)
                }
                // These come with the first library, so that packing again gives the same order.
                None if [war.libraries, Folders::PROVIDED].contains(&&*file.name) => {}
                None => self.web_files.push(file),
            }
        }
        Ok(())
    }

    pub fn find(&self, name: &str) -> Option<&InputFile> {
        let index = self.files.partition_point(|file| &*file.name < name);
        self.files.get(index).filter(|file| &*file.name == name)
    }
}

fn take_manifest(files: &mut Vec<InputFile>) -> Result<Manifest> {
    let mut manifest = Manifest::default();
    for file in files.extract_if(.., |file| is_manifest(file.name.as_bytes())) {
        manifest.merge(Manifest::parse(
            &file.content.read()?,
            &file.content.origin(),
        )?);
    }
    // A jar says itself whether it is multi-release; a directory has no way to.
    let is_versioned =
        |file: &InputFile| file.name.starts_with(VERSIONS) && !file.name.is_directory();
    if manifest.get("Multi-Release").is_none() && files.iter().any(is_versioned) {
        manifest.set("Multi-Release", "true");
    }
    Ok(manifest)
}

/// The classes that pass `wanted` and lie where their name says; the others cannot load.
/// On the way it checks what comes from a jar, which will be copied unread.
pub(super) fn scan(files: &[InputFile], wanted: fn(&[u8]) -> bool) -> Result<Vec<Class>> {
    let scan_some = |files: &[InputFile]| {
        let (mut readers, mut classes) = (Readers::default(), Vec::new());
        for file in files {
            if file.name.ends_with(".class") && file.content.size() <= MAX_CLASS_BYTES {
                let bytes = file.content.read_with(&mut readers)?;
                let class = wanted(&bytes).then(|| Class::parse(&bytes).ok()).flatten();
                classes.extend(class.filter(|class| Class::path_of(&class.name) == *file.name));
            } else if let Content::Copied(zip, index) = &file.content {
                readers.of(zip)?.stream(&zip.entries[*index], |_| Ok(()))?;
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
