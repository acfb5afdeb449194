//! The layer of `--add`, `--writable` and `--volume`.
//!
//! A layer restates each directory above its files, and so would replace the base's link at `/bin`
//! or the mode of its `/tmp`. Hence the base's files are consulted.

use std::collections::HashMap;
use std::path::Path;

use super::base_files::{BaseFiles, Node, join};
use super::layer::{Attributes, FOLDER, Files, Item};
use crate::archive::{Content, Region};
use crate::error::{Error, Result};
use crate::inputs::folder_entries;
use crate::settings::{Addition, ImageSettings};
use crate::{files, platform};

/// One file or directory, under the path that the user gave it.
pub struct AddedPath {
    path: String,
    kind: Kind,
    /// For messages.
    option: String,
}

enum Kind {
    File(Content, Attributes),
    Directory,
    Writable,
    /// Writable unless the base or `--add` has it.
    Volume,
}

pub fn requested(settings: &ImageSettings) -> Result<Vec<AddedPath>> {
    let mut requested = Vec::new();
    for addition in &settings.additions {
        let option = format!("--add {}", addition.text);
        let found = read(addition).map_err(|error| error.at(format!("`{option}`")))?;
        requested.extend(found.into_iter().map(|(path, kind)| AddedPath {
            path,
            kind,
            option: option.clone(),
        }));
    }
    let folder = |flag: &str, path: &String, kind| AddedPath {
        path: path.clone(),
        kind,
        option: format!("{flag} /{path}"),
    };
    requested.extend(
        settings
            .volumes
            .iter()
            .map(|path| folder("--volume", path, Kind::Volume)),
    );
    requested.extend(
        settings
            .writable
            .iter()
            .map(|path| folder("--writable", path, Kind::Writable)),
    );
    Ok(requested)
}

fn read(
    Addition {
        source,
        path,
        is_into,
        ..
    }: &Addition,
) -> Result<Vec<(String, Kind)>> {
    let file = |path: &Path| {
        let found = files::input(path)?;
        let mode = if platform::is_executable(&found, path) {
            0o755
        } else {
            0o644
        };
        let content = Content::Stored(Region::file_with(path, &found)?);
        Ok::<_, Error>(Kind::File(
            content,
            Attributes {
                mode,
                ..Attributes::FILE
            },
        ))
    };
    if !files::input(source)?.is_dir() {
        let path = match source.file_name().filter(|_| *is_into) {
            Some(name) => {
                let misnamed = || Error::misnamed(&source.to_string_lossy(), "is not valid UTF-8");
                join(path, name.to_str().ok_or_else(misnamed)?)
            }
            None => path.clone(),
        };
        return Ok(vec![(path, file(source)?)]);
    }
    let mut found = vec![(path.clone(), Kind::Directory)];
    for name in folder_entries(source)? {
        let kind = if name.is_directory() {
            Kind::Directory
        } else {
            file(&source.join(&*name))?
        };
        found.push((join(path, name.trim_end_matches('/')), kind));
    }
    Ok(found)
}

/// The application's folder is ours, whatever the base has there.
pub fn need_the_base(requested: &[AddedPath]) -> bool {
    requested
        .iter()
        .any(|added| added.path.split('/').next() != Some(FOLDER))
}

pub fn provide(requested: &[AddedPath], path: &str) -> bool {
    requested.iter().any(|added| added.path == path)
}

/// `below` is the base, and `application` the layers between it and this one.
pub fn place<'a>(
    requested: &[AddedPath],
    mut below: BaseFiles,
    application: impl Iterator<Item = &'a Files>,
) -> Result<Files> {
    let mut owners = HashMap::new();
    for (path, item) in application.flatten() {
        below.insert(path.clone(), node(item));
        owners.insert(path.clone(), "the application".to_owned());
    }
    let mut layer = Files::new();
    for AddedPath { path, kind, option } in requested {
        let refuse = |fault: String, hint: &str| Error::new(format!("`{option}`: {fault}"), hint);
        let elsewhere = "Choose another path in the image";
        let looping = || {
            refuse(
                format!("`/{path}` is a loop of links in the base"),
                elsewhere,
            )
        };
        let followed = below.follow(path).ok_or_else(looping)?;
        let real = match kind {
            Kind::File(..) => below.locate(path).ok_or_else(looping)?,
            _ => followed.clone(),
        };
        let owner_of = |path: &str| owners.get(path).map_or("the base", String::as_str);
        let is_a_file = |path: &str| {
            refuse(
                format!("`/{path}` is a file of {}", owner_of(path)),
                elsewhere,
            )
        };
        let directory = |path: &str| match below.get(path) {
            Some(Node::Directory(attributes)) => Ok(Item::directory(*attributes)),
            Some(_) => Err(is_a_file(path)),
            None => Ok(Item::directory(Attributes::DIRECTORY)),
        };
        for (slash, _) in real.match_indices('/') {
            layer.insert(real[..slash].to_owned(), directory(&real[..slash])?);
        }
        let item = match (kind, below.get(&followed)) {
            (Kind::File(..), Some(Node::Directory(_))) => {
                let hint = "To put the file into it, end the path with `/`";
                return Err(refuse(
                    format!("`/{path}` is a directory of {}", owner_of(&followed)),
                    hint,
                ));
            }
            (Kind::File(..), _) if owners.contains_key(&real) => return Err(is_a_file(&real)),
            (Kind::File(content, attributes), _) => Item {
                content: content.clone(),
                attributes: *attributes,
            },
            _ if real.is_empty() => continue,
            (Kind::Writable, None | Some(Node::Directory(_))) | (Kind::Volume, None) => {
                Item::directory(Attributes::WRITABLE)
            }
            _ => directory(&real)?,
        };
        below.insert(real.clone(), node(&item));
        owners.insert(real.clone(), format!("`{option}`"));
        layer.insert(real, item);
    }
    Ok(layer)
}

fn node(item: &Item) -> Node {
    match item.content {
        Content::Directory => Node::Directory(item.attributes),
        _ => Node::File(None),
    }
}
