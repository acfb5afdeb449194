//! What an archive holds, and who supplies a name.

use rayon::prelude::*;
use serde::Serialize;

use super::java_version;
use crate::classfile::Class;
use crate::classpath::{ClassPath, Identity, Root, Supplier};
use crate::error::{Result, in_order};
use crate::packaged::provenance::Provenance;
use crate::packaged::{Folders, Maker, Packaged};

#[derive(Serialize)]
pub struct Inspection {
    pub archive: String,
    pub bytes: u64,
    pub entries: usize,
    /// `jar`, `war`, `properties`, `flat`, `plain jar` or `plain war`.
    pub layout: String,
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

pub fn inspect(archive: &Packaged, class_path: &ClassPath) -> Result<Inspection> {
    let layers = archive.layers()?;
    let newest = |root: &Root| {
        Ok(java_version::of_classes(root, None)?
            .into_iter()
            .map(|(java, _)| java)
            .max())
    };
    let needs = in_order(class_path.roots().par_iter().map(newest))?;
    let java_version = needs.iter().copied().max().flatten();
    let neediest = needs
        .iter()
        .position(|need| need.is_some() && *need == java_version);
    let libraries = class_path.libraries().map(|(_, library)| LibrarySize {
        name: library.file_name.clone(),
        identity: library.identity.clone(),
        layer: layers
            .as_ref()
            .and_then(|layers| layers.name_of(archive.path_of(library)))
            .map(str::to_owned),
        provided: archive.path_of(library).starts_with(Folders::PROVIDED),
        bytes: library.region.size(),
    });
    Ok(Inspection {
        archive: archive.name().to_owned(),
        bytes: archive.zip.region.size(),
        entries: archive.zip.entries.len(),
        layout: archive.kind.name(),
        executable: archive.zip.prefix().starts_with(b"#!")?,
        launcher: archive.launcher(),
        bootpack_version: archive.bootpack_version().map(str::to_owned),
        start_class: archive.start_class().map(str::to_owned),
        boot_version: archive.boot_version()?.text().map(str::to_owned),
        java_version,
        java_version_source: neediest.map(|index| class_path.roots()[index].label.clone()),
        libraries: libraries.collect(),
        layers: layer_sizes(archive)?,
    })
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

#[derive(Clone, Serialize)]
pub struct Supply {
    pub source: String,
    pub entry: String,
    pub bytes: u64,
    /// For an entry of a multi-release jar.
    pub since_java: Option<u16>,
    pub same_as_winner: bool,
    /// In a flat jar: the entry was made from this file and others.
    pub merged: bool,
}

/// `name` is a resource's path, or a class's name.
pub fn which(archive: &Packaged, class_path: &ClassPath, name: &str) -> Result<Suppliers> {
    let path = name.trim_start_matches('/');
    let class = Class::path_of(path.strip_suffix(".class").unwrap_or(path));
    let mut readings = [path, &format!("{path}/"), &class]
        .map(|path| class_path.suppliers(path))
        .into_iter();
    let found = readings.find(|found| !found.is_empty()).unwrap_or_default();
    let supply = |supplier: &Supplier| {
        let content = &supplier.file.content;
        Ok(Supply {
            source: supplier.root.label.clone(),
            entry: content
                .entry()
                .map_or(&*supplier.file.name, |(_, entry)| &entry.name)
                .to_owned(),
            bytes: content.size(),
            since_java: supplier.since,
            same_as_winner: content.same_bytes(&found[0].file.content)?,
            merged: false,
        })
    };
    let mut suppliers: Vec<_> = found.iter().map(supply).collect::<Result<_>>()?;
    if let Some(provenance) = archive.provenance() {
        suppliers = suppliers
            .into_iter()
            .flat_map(|supply| before_flattening(supply, &provenance))
            .collect();
    }
    Ok(Suppliers {
        name: name.to_owned(),
        suppliers,
    })
}

/// The files that an entry of a flat jar was made from, or has hidden.
fn before_flattening(kept: Supply, provenance: &Provenance) -> Vec<Supply> {
    let of = |source: usize| Supply {
        source: provenance.sources[source].name.clone(),
        same_as_winner: false,
        ..kept.clone()
    };
    if let Some(sources) = provenance.merged.get(&kept.entry) {
        return sources
            .iter()
            .map(|&source| Supply {
                merged: true,
                ..of(source)
            })
            .collect();
    }
    let hidden = provenance
        .hidden
        .iter()
        .filter(|file| file.name == kept.entry);
    let hidden = hidden.map(|file| Supply {
        bytes: file.bytes,
        ..of(file.loser)
    });
    [kept.clone()].into_iter().chain(hidden).collect()
}
