//! What an archive holds, and who supplies a name.

use rayon::prelude::*;
use serde::Serialize;

use super::java_version;
use crate::classfile::Class;
use crate::error::{Result, in_order};
use crate::folders::Folders;
use crate::inputs::Identity;
use crate::packaged::{Maker, Packaged, Root, Supplier};

#[derive(Serialize)]
pub struct Inspection {
    pub archive: String,
    pub bytes: u64,
    pub entries: usize,
    /// `jar`, `war`, `properties`, `plain jar` or `plain war`.
    pub layout: &'static str,
    /// Whether a script precedes the entries.
    pub executable: bool,
    pub launcher: Option<Maker>,
    pub bootpack_version: Option<String>,
    pub start_class: Option<String>,
    pub boot_version: Option<String>,
    /// That of the newest class outside `META-INF/versions`.
    pub java_version: Option<u16>,
    /// The first root with such a class.
    pub java_version_source: Option<String>,
    pub layers: Vec<LayerSize>,
    /// In class-path order.
    pub libraries: Vec<LibrarySize>,
}

#[derive(Serialize)]
pub struct LayerSize {
    pub name: String,
    pub files: usize,
    /// As they lie in the archive.
    pub bytes: u64,
}

#[derive(Serialize)]
pub struct LibrarySize {
    pub name: String,
    #[serde(flatten)]
    pub identity: Identity,
    pub layer: Option<String>,
    /// Whether a servlet container leaves it out.
    pub provided: bool,
    pub bytes: u64,
}

pub fn inspect(archive: &Packaged) -> Result<Inspection> {
    let roots = archive.roots()?.whole()?;
    let layers = archive.layers()?;
    let newest = |root: &Root| {
        Ok(java_version::of_classes(root, None)?
            .into_iter()
            .map(|(java, _)| java)
            .max())
    };
    let needs = in_order(roots.list.par_iter().map(newest))?;
    let java_version = needs.iter().copied().max().flatten();
    let neediest = needs
        .iter()
        .position(|need| need.is_some() && *need == java_version);
    let libraries = roots.libraries().map(|(root, library)| LibrarySize {
        name: library.file_name.clone(),
        identity: library.identity.clone(),
        layer: layers
            .as_ref()
            .and_then(|layers| layers.name_of(&root.path))
            .map(str::to_owned),
        provided: root.path.starts_with(Folders::PROVIDED),
        bytes: library.region.size(),
    });
    Ok(Inspection {
        archive: archive.name().to_owned(),
        bytes: archive.zip.region.size(),
        entries: archive.zip.entries.len(),
        layout: layout(archive),
        executable: archive
            .zip
            .prefix()
            .chunks()
            .next()
            .transpose()?
            .is_some_and(|start| start.starts_with(b"#!")),
        launcher: archive.launcher(),
        bootpack_version: archive.bootpack_version().map(str::to_owned),
        start_class: archive.start_class().map(str::to_owned),
        boot_version: archive.boot_version()?,
        java_version,
        java_version_source: neediest.map(|index| roots.list[index].label().to_owned()),
        libraries: libraries.collect(),
        layers: layer_sizes(archive)?,
    })
}

fn layout(archive: &Packaged) -> &'static str {
    match (
        archive.is_packed(),
        archive.folders.is_some_and(Folders::is_war),
    ) {
        (true, true) => "war",
        (true, false) if archive.reads_loader_path() => "properties",
        (true, false) => "jar",
        (false, true) => "plain war",
        (false, false) => "plain jar",
    }
}

pub(super) fn layer_sizes(archive: &Packaged) -> Result<Vec<LayerSize>> {
    let Some(layers) = archive.layers()? else {
        return Ok(Vec::new());
    };
    let mut sizes: Vec<_> = layers
        .list
        .iter()
        .map(|layer| LayerSize {
            name: layer.name.clone(),
            files: 0,
            bytes: 0,
        })
        .collect();
    for file in archive.files() {
        if let Some((index, _)) = layers.claim(&file.name) {
            sizes[index].files += 1;
            sizes[index].bytes += file.packed_size;
        }
    }
    Ok(sizes)
}

#[derive(Serialize)]
pub struct Suppliers {
    pub name: String,
    /// The winner first.
    pub suppliers: Vec<Supply>,
}

#[derive(Serialize)]
pub struct Supply {
    pub source: String,
    pub entry: String,
    pub bytes: u64,
    /// For an entry of a multi-release jar.
    pub since_java: Option<u16>,
    pub same_as_winner: bool,
}

/// `name` is a resource's path, or a class's name.
pub fn which(archive: &Packaged, name: &str) -> Result<Suppliers> {
    let roots = archive.roots()?.whole()?;
    let path = name.trim_start_matches('/');
    let class = Class::path_of(path.strip_suffix(".class").unwrap_or(path));
    let mut readings = [path, &class].into_iter().map(|path| roots.suppliers(path));
    let found = readings.find(|found| !found.is_empty()).unwrap_or_default();
    let supply = |supplier: &Supplier| {
        Ok(Supply {
            source: supplier.root.label().to_owned(),
            entry: supplier.entry.name.clone(),
            bytes: supplier.entry.size,
            since_java: supplier.since,
            same_as_winner: supplier.root.zip.reader()?.same_content(
                supplier.entry,
                &mut found[0].root.zip.reader()?,
                found[0].entry,
            )?,
        })
    };
    Ok(Suppliers {
        name: name.to_owned(),
        suppliers: found.iter().map(supply).collect::<Result<_>>()?,
    })
}
