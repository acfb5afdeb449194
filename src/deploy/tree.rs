//! The files of an extracted application, as plain data.

use std::collections::HashSet;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use zip::DateTime;

use crate::archive::{
    Content, Entries, Entry, EntryName, MANIFEST, Manifest, NewEntry, Scratch, is_manifest,
};
use crate::error::{Error, Result};
use crate::folders::{self, FILE_SYSTEM_SERVICE, Folders, file_name};
use crate::packaged::Packaged;

pub const LIBRARY_FOLDER: &str = "lib/";
/// `Class-Path` holds relative URLs, with spaces between them.
const ESCAPED: &AsciiSet = &{
    let (mut set, mut rest) = (CONTROLS.add(b' '), br##"%#?:"<>[\]^`{|}"##.as_slice());
    while let [next, others @ ..] = rest {
        (set, rest) = (set.add(*next), others);
    }
    set
};

#[derive(Clone, Copy)]
pub enum Form<'a> {
    /// `lib/`, and a jar of this name that `java -jar` starts without a launcher.
    Plain(&'a str),
    /// Every file under its name in the archive.
    Launcher,
}

pub struct TreeFile<'a> {
    pub path: EntryName,
    pub content: Content,
    pub time: DateTime,
    /// The entry of the archive whose layer it shares.
    pub origin: &'a str,
}

impl TreeFile<'_> {
    /// All that it lies in.
    pub fn folders(&self) -> impl Iterator<Item = EntryName> {
        std::iter::successors(self.path.parent(), EntryName::parent)
    }
}

pub fn files<'a>(archive: &'a Packaged, form: Form) -> Result<Vec<TreeFile<'a>>> {
    let Some(folders) = archive.folders.filter(|_| archive.is_packed()) else {
        let message = format!(
            "`{}` is a plain jar or war, not an executable archive",
            archive.name()
        );
        return Err(Error::new(
            message,
            "Pack it with `bootpack build` first, or use `unzip`",
        ));
    };
    check_names(archive)?;
    let copy = |index: usize, path: &str| {
        let (entry, copy) = (
            &archive.zip.entries[index],
            NewEntry::copy(path, &archive.zip, index)?,
        );
        Ok(TreeFile {
            path: copy.name,
            content: copy.content,
            time: entry.date_time(),
            origin: &entry.name,
        })
    };
    let entries = archive.zip.entries.iter().enumerate();
    let files: Vec<_> = match form {
        Form::Launcher => entries
            .filter(|(_, entry)| !entry.is_directory())
            .map(|(index, entry)| copy(index, &entry.name))
            .collect::<Result<_>>()?,
        Form::Plain(name) => {
            let libraries = class_path(archive)?.into_iter().map(|index| {
                copy(
                    index,
                    &format!(
                        "{LIBRARY_FOLDER}{}",
                        file_name(&archive.zip.entries[index].name)
                    ),
                )
            });
            let mut files = libraries.collect::<Result<Vec<_>>>()?;
            files.push(thin_jar(archive, folders, name, &files)?);
            files
        }
    };
    let mut paths = HashSet::new();
    let folders: HashSet<_> = files.iter().flat_map(TreeFile::folders).collect();
    let clashes = |file: &&TreeFile| {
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

/// The archive itself, as the only file.
pub fn whole<'a>(archive: &Packaged, name: &str) -> Result<TreeFile<'a>> {
    let file = NewEntry::new(name, Content::Stored(archive.zip.region.clone()))?;
    Ok(TreeFile {
        path: file.name,
        content: file.content,
        time: archive.time(),
        origin: MANIFEST,
    })
}

/// Also those that this form does not write: such an archive is not to be trusted.
fn check_names(archive: &Packaged) -> Result<()> {
    for entry in &archive.zip.entries {
        let as_on_windows = entry.name.replace('\\', "/");
        let has_drive = as_on_windows
            .split('/')
            .any(|part| matches!(part.as_bytes(), [_, b':', ..]));
        if entry.name != "/"
            && (EntryName::new(as_on_windows).is_err()
                || (has_drive && crate::platform::HAS_DRIVES))
        {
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

/// The libraries' entries, in the index's order if there is one.
fn class_path(archive: &Packaged) -> Result<Vec<usize>> {
    let position = |entry: &Entry| {
        archive
            .zip
            .entries
            .element_offset(entry)
            .expect("it is from this archive")
    };
    let Some(listed) = archive.classpath_index()? else {
        return Ok(archive.libraries().map(position).collect());
    };
    let disagreement = |name: &str| {
        let message = format!(
            "`{}` and its `classpath.idx` disagree on `{name}`",
            archive.name()
        );
        Error::new(message, "Pack the application again, or use `--launcher`")
    };
    let libraries: std::collections::HashMap<_, _> = archive
        .libraries()
        .map(|entry| (entry.name.as_str(), entry))
        .collect();
    if let Some(lost) = archive.unlisted_libraries(&listed).next() {
        return Err(disagreement(lost));
    }
    listed
        .iter()
        .map(|name| {
            libraries
                .get(name.as_str())
                .map(|entry| position(entry))
                .ok_or_else(|| disagreement(name))
        })
        .collect()
}

fn thin_jar<'a>(
    archive: &'a Packaged,
    folders: &'a Folders,
    name: &str,
    libraries: &[TreeFile],
) -> Result<TreeFile<'a>> {
    let mut entries = Entries::default();
    entries.add(NewEntry::generated(
        MANIFEST,
        thin_manifest(archive, folders, libraries).to_bytes(),
    )?)?;
    let mut reader = archive.zip.reader()?;
    for (index, entry) in archive.zip.entries.iter().enumerate() {
        let at_root = is_kept_from_root(&entry.name);
        let name = entry
            .name
            .strip_prefix(folders.classes)
            .or(at_root.then_some(&entry.name));
        if let Some(name) = name.filter(|name| !name.is_empty() && !is_manifest(name.as_bytes())) {
            reader.stream(entry, |_| Ok(()))?;
            entries.add(NewEntry::copy(name, &archive.zip, index)?)?;
        }
    }
    let time = archive.time();
    let jar = NewEntry::new(
        name,
        Content::Stored(Scratch::default().write_archive(name, &entries, time)?),
    )?;
    Ok(TreeFile {
        path: jar.name,
        content: jar.content,
        time,
        origin: folders.layers_index,
    })
}

/// A signature of the packed archive would make the JVM refuse the changed manifest.
fn is_kept_from_root(name: &str) -> bool {
    let is_outdated = name == FILE_SYSTEM_SERVICE || folders::is_signature(name);
    name == folders::SIGNATURE_MARK || (name.starts_with("META-INF/") && !is_outdated)
}

fn thin_manifest(archive: &Packaged, folders: &Folders, libraries: &[TreeFile]) -> Manifest {
    let mut manifest = archive.manifest.clone();
    folders::remove_launcher(&mut manifest, folders);
    let urls = libraries
        .iter()
        .map(|library| utf8_percent_encode(&library.path, ESCAPED).to_string());
    // The JVM's own class path came first under the launcher too.
    let class_path: Vec<_> = manifest
        .get("Class-Path")
        .map(str::to_owned)
        .into_iter()
        .chain(urls)
        .collect();
    manifest.set("Class-Path", class_path.join(" "));
    manifest
}

/// The layer of each file; `None` if the archive has no layers.
pub fn layer_names(
    archive: &Packaged,
    files: &[TreeFile],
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
    let layer_of = |file: &TreeFile| {
        // The index never lists the signature mark, which goes where the manifest does.
        let origin = if file.origin == folders::SIGNATURE_MARK {
            MANIFEST
        } else {
            file.origin
        };
        layers
            .claim(origin)
            .map(|(index, _)| index)
            .ok_or_else(|| refuse(format!("puts `{origin}` into no layer")))
    };
    let assigned = files.iter().map(layer_of).collect::<Result<_>>()?;
    Ok(Some((
        layers.list.into_iter().map(|layer| layer.name).collect(),
        assigned,
    )))
}
