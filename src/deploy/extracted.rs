//! The files of an extracted application, as plain data.

use std::collections::{HashMap, HashSet};

use super::start_jar;
use crate::archive::{Content, EntryName, MANIFEST, NewEntry, file_name};
use crate::error::{Error, Result};
use crate::packaged::{Form, Packaged, SIGNATURE_MARK, Start};

pub const LIBRARY_FOLDER: &str = "lib/";
pub const EXPLODED_FOLDER: &str = "exploded/";

#[derive(Clone)]
pub struct ExtractedFile<'a> {
    pub path: EntryName,
    pub content: Content,
    /// The entry of the archive whose layer it shares.
    pub origin: &'a str,
}

impl<'a> ExtractedFile<'a> {
    /// One that belongs to no entry of the archive.
    pub fn new(path: &str, content: Content) -> Result<Self> {
        Ok(Self::of(NewEntry::new(path, content)?, MANIFEST))
    }

    /// Whether it is none of the archive's own, but named by its manifest.
    pub fn is_beside_archive(&self) -> bool {
        self.origin == MANIFEST && self.content.entry().is_none()
    }

    fn of(file: NewEntry, origin: &'a str) -> Self {
        Self {
            path: file.name,
            content: file.content,
            origin,
        }
    }
}

/// The files that `start` needs or, without one, every file under its name in the archive.
pub fn files<'a>(archive: &'a Packaged, start: Option<Start>) -> Result<Vec<ExtractedFile<'a>>> {
    if let Some(Start {
        form: Form::Whole,
        jar,
    }) = start
    {
        let whole = Content::Stored(archive.zip.region.clone());
        return Ok(vec![ExtractedFile::new(jar, whole)?]);
    }
    check_names(archive)?;
    let entries = &archive.zip.entries;
    let copy = |index: usize, path: String| {
        Ok(ExtractedFile::of(
            NewEntry::copy(&path, &archive.zip, index)?,
            &entries[index].name,
        ))
    };
    let mut files: Vec<_> = if start.is_some_and(|start| start.form == Form::Thin) {
        let path = |index: usize| format!("{LIBRARY_FOLDER}{}", file_name(&entries[index].name));
        class_path(archive)?
            .into_iter()
            .map(|index| copy(index, path(index)))
            .collect::<Result<_>>()?
    } else {
        let folder = start.map_or("", |_| EXPLODED_FOLDER);
        let files = entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| !entry.is_directory());
        files
            .map(|(index, entry)| copy(index, format!("{folder}{}", entry.name)))
            .collect::<Result<_>>()?
    };
    if let Some((start, folders)) = start.zip(archive.kind.folders()) {
        let jar = match start.form {
            Form::Thin => start_jar::thin(archive, files.iter().map(|library| &*library.path))?,
            _ => start_jar::for_launcher_in(EXPLODED_FOLDER, archive)?,
        };
        files.push(ExtractedFile::of(
            NewEntry::new(start.jar, jar)?,
            folders.layers_index,
        ));
    }
    let mut paths = HashSet::new();
    let folders: HashSet<_> = files.iter().flat_map(|file| file.path.parents()).collect();
    let clashes = |file: &&ExtractedFile| {
        !paths.insert(file.path.clone()) || folders.contains(format!("{}/", file.path).as_str())
    };
    match files.iter().find(clashes) {
        Some(twin) => Err(Error::new(
            format!("`{}` has two files for `{}`", archive.name(), twin.path),
            "Pack the application again",
        )),
        None => Ok(files),
    }
}

/// Also those that this form does not write: such an archive is not to be trusted.
fn check_names(archive: &Packaged) -> Result<()> {
    for entry in &archive.zip.entries {
        let as_on_windows = entry.name.replace('\\', "/");
        if !matches!(&*entry.name, "/" | "./") && EntryName::new(as_on_windows).is_err() {
            return Err(Error::new(
                format!(
                    "`{}` has an entry that is misnamed, or would land outside the destination: `{}`",
                    archive.name(),
                    entry.name.escape_debug()
                ),
                "Check where the archive came from",
            ));
        }
    }
    Ok(())
}

/// The positions of the libraries: those of the index in its order, and then the others.
pub fn class_path(archive: &Packaged) -> Result<Vec<usize>> {
    let entries = archive.zip.entries.iter().enumerate();
    let libraries = entries.filter(|(_, entry)| archive.is_library(&entry.name));
    let Some(listed) = archive.classpath_index()? else {
        return Ok(libraries.map(|(index, _)| index).collect());
    };
    let positions: HashMap<_, _> = libraries
        .map(|(index, entry)| (&*entry.name, index))
        .collect();
    let position = |name: &str| {
        positions.get(name).copied().ok_or_else(|| {
            let message = format!(
                "`{}` and its `classpath.idx` disagree on `{name}`",
                archive.name()
            );
            Error::new(
                message,
                "Pack the application again; `bootpack extract --launcher` does not need the index",
            )
        })
    };
    listed
        .iter()
        .map(String::as_str)
        .chain(archive.unlisted_libraries(&listed))
        .map(position)
        .collect()
}

/// The layer of each file; `None` if the archive has no layers.
pub fn layer_names(
    archive: &Packaged,
    files: &[ExtractedFile],
) -> Result<Option<(Vec<String>, Vec<usize>)>> {
    let Some(layers) = archive.layers()? else {
        return Ok(None);
    };
    let refuse = |fault: String| {
        Error::new(
            format!("The `layers.idx` of `{}` {fault}", archive.name()),
            "Pack the application again",
        )
    };
    if let Some(odd) = layers
        .list
        .iter()
        .find(|layer| layer.name.contains(['/', '\\', ':']) || EntryName::new(&layer.name).is_err())
    {
        return Err(refuse(format!(
            "has a layer that would land outside the destination: `{}`",
            odd.name
        )));
    }
    let layer_of = |file: &ExtractedFile| {
        // The index never lists the signature mark, which goes where the manifest does.
        let origin = if file.origin == SIGNATURE_MARK {
            MANIFEST
        } else {
            file.origin
        };
        layers
            .claim(origin)
            .map(|(index, _)| index)
            // A buildpack adds a library without a line for it.
            .or((archive.is_library(origin) && !layers.list.is_empty()).then_some(0))
            .ok_or_else(|| refuse(format!("puts `{origin}` into no layer")))
    };
    let assigned = files.iter().map(layer_of).collect::<Result<_>>()?;
    Ok(Some((
        layers.list.into_iter().map(|layer| layer.name).collect(),
        assigned,
    )))
}
