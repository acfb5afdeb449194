//! Turns the dependency lists into the libraries to ship.

use std::path::Path;

use rayon::prelude::*;
use same_file::is_same_file;

use super::application::is_absent_gradle_output;
use super::list::{self, Listed};
use super::selection::select;
use super::tree::{self, Allowance};
use super::{Library, Remarks};
use crate::archive::{Entries, MANIFEST, Region, Scratch, ZIP_MAGIC};
use crate::error::{Error, IoContext, Result, in_order};
use crate::settings::{ListSource, Settings};

enum Found {
    Jar(Box<Library>),
    Directory,
    NotAnArchive,
}

pub fn load(settings: &Settings, remarks: &mut Remarks) -> Result<Vec<Library>> {
    let mut listed = Vec::new();
    for source in &settings.lists {
        if let ListSource::File(path) = source {
            refuse_to_overwrite(path, "dependency list", settings)?;
        }
        listed.extend(list::read(source)?);
    }
    listed.retain(|item| !is_absent_gradle_output(&item.path, remarks));
    let found = in_order(
        listed
            .par_iter()
            .map(|item| examine(item, settings).map_err(|error| error.at(&item.place))),
    )?;
    let mut directories = DirectoryJars::default();
    let mut libraries = Vec::new();
    for (Listed { path, .. }, found) in listed.iter().zip(found) {
        match found {
            Found::Jar(library) => match library.unwanted_kind() {
                Some(kind) => remarks.leave_out(&library.file_name, kind),
                None => libraries.push(*library),
            },
            Found::Directory if settings.classes.iter().any(|classes| same(classes, path)) => {}
            Found::Directory => libraries.push(directories.pack(path, settings, remarks)?),
            Found::NotAnArchive => leave_out_other_file(path, remarks),
        }
    }
    let unpacked = select(&libraries, &settings.unpack, "--unpack", remarks);
    for (library, unpack) in libraries.iter_mut().zip(unpacked) {
        library.unpack = unpack;
    }
    report_test_libraries(&libraries, remarks);
    Ok(libraries)
}

/// The `spring-boot-loader` jar to inject, if any.
pub fn loader(
    settings: &Settings,
    libraries: &[Library],
    remarks: &mut Remarks,
) -> Result<Option<Library>> {
    if let Some(path) = &settings.loader {
        refuse_to_overwrite(path, "loader", settings)?;
        return Library::inspect(Region::file(path)?, file_name(path)).map(Some);
    }
    // Such an application uses Spring's loader classes, and ours of the same names would hide them.
    let is_loader = |library: &&Library| {
        ["spring-boot-loader", "spring-boot-loader-classic"]
            .iter()
            .any(|name| library.identity.is_boot(name))
    };
    let own = libraries.iter().find(is_loader);
    if let Some(library) = own {
        remarks.note(format!(
            "The application depends on `{}`, so that loader replaces bootpack's launcher",
            library.file_name
        ));
    }
    Ok(own.cloned())
}

fn examine(item: &Listed, settings: &Settings) -> Result<Found> {
    let path = &item.path;
    let metadata = path.metadata().reading(path)?;
    if metadata.is_dir() {
        return Ok(Found::Directory);
    }
    let region = Region::file_with(path, &metadata)?;
    refuse_to_overwrite(path, "library", settings)?;
    // Servers look for `.jar` in lower case.
    let is_jar = has_extension(path, "jar");
    if !is_jar && !region.starts_with(ZIP_MAGIC)? {
        return Ok(Found::NotAnArchive);
    }
    let name = if is_jar {
        path.with_extension("jar")
    } else {
        path.clone()
    };
    Ok(Found::Jar(Box::new(Library::inspect(
        region,
        file_name(&name),
    )?)))
}

fn refuse_to_overwrite(input: &Path, kind: &str, settings: &Settings) -> Result<()> {
    match &settings.output {
        Some(output) if same(output, input) => Err(Error::new(
            format!(
                "The output `{}` would overwrite the {kind} `{}`",
                output.display(),
                input.display()
            ),
            "Write elsewhere with `-o`",
        )),
        _ => Ok(()),
    }
}

/// Only what has the same size is opened, which spares pipes and most libraries.
fn same(a: &Path, b: &Path) -> bool {
    let size = |path: &Path| {
        path.metadata()
            .ok()
            .filter(|found| found.is_file() || found.is_dir())
            .map(|found| found.len())
    };
    size(a).is_some_and(|known| size(b) == Some(known)) && is_same_file(a, b).unwrap_or(false)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn leave_out_other_file(path: &Path, remarks: &mut Remarks) {
    if has_extension(path, "pom") {
        remarks.leave_out(file_name(path), "a POM");
    } else {
        remarks.leave_out(file_name(path), "not a jar");
        remarks.note(format!(
            "`{}` is not a jar, and is left out",
            path.display()
        ));
    }
}

fn report_test_libraries(libraries: &[Library], remarks: &mut Remarks) {
    let tests = libraries
        .iter()
        .filter(|library| library.identity.is_test_library());
    let names: Vec<&str> = tests.map(|library| library.file_name.as_str()).collect();
    if !names.is_empty() {
        remarks.note(format!(
            "Test libraries are packed: {}. With Maven, list the libraries with `-DincludeScope=runtime`",
            names.join(", ")
        ));
    }
}

/// Makes a nested jar of each directory in a list. They are numbered, since a directory's own
/// name depends on where the project lies.
#[derive(Default)]
struct DirectoryJars {
    scratch: Scratch,
    count: usize,
}

impl DirectoryJars {
    fn pack(&mut self, path: &Path, settings: &Settings, remarks: &mut Remarks) -> Result<Library> {
        let mut files = tree::read(
            path,
            settings.output.as_deref(),
            &Allowance::default(),
            remarks,
        )?;
        files.sort_by_key(|file| &*file.name != MANIFEST);
        let mut entries = Entries::default();
        files.into_iter().try_for_each(|file| entries.add(file))?;
        let region =
            self.scratch
                .write_archive(&path.to_string_lossy(), &entries, settings.time)?;
        self.count += 1;
        Ok(Library {
            is_module: true,
            ..Library::inspect(region, format!("classes-{}.jar", self.count))?
        })
    }
}
