//! Finds the components in a jar, and in the jars inside it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::document::{Bom, Component};
use super::embedded::{LOCATION_ATTRIBUTE, PREFERRED, SBOM};
use super::licences::Licence;
use super::naming::identify;
use super::poms::{self, Pom, is_pom};
use crate::archive::{
    Content, Manifest, NestedArchives, NewEntry, Region, Zip, file_name, is_manifest,
};
use crate::classpath::Identity;
use crate::error::{Result, in_order};
use crate::files::has_extension;
use crate::packaged::Folders;
use crate::packaged::provenance::{PROVENANCE, Provenance};
use crate::text;

pub struct Survey<'a> {
    nested: &'a NestedArchives,
    /// The coordinates that an embedded SBOM gives to the file with a SHA-256.
    recorded: HashMap<String, Identity>,
}

/// A jar, or the application that is to become one.
pub struct Jar<'a> {
    pub file_name: &'a str,
    pub coordinates: Option<Identity>,
    pub manifest: &'a Manifest,
    pub files: &'a [NewEntry],
    /// Then a single POM is its own, whatever the file is called.
    pub keeps_libraries_apart: bool,
}

/// Its manifest, POMs, licences and SBOMs, and the archives inside it.
pub fn relevant_files(zip: &Arc<Zip>) -> Vec<NewEntry> {
    let entries = zip.entries.iter().enumerate();
    entries
        .filter(|(_, entry)| is_relevant(&entry.name))
        .filter_map(|(index, entry)| NewEntry::copy(&entry.name, zip, index).ok())
        .collect()
}

impl<'a> Survey<'a> {
    pub fn new(nested: &'a NestedArchives, embedded: Option<&Bom>) -> Self {
        let components = embedded.iter().flat_map(|bom| &bom.components);
        let recorded = components.filter_map(|component| {
            let identity = component.identity();
            identity.group.as_ref()?;
            Some((component.sha256()?.to_lowercase(), identity))
        });
        // Empty jars have the same bytes under many names.
        let (mut unique, mut repeated) = (HashMap::new(), HashSet::new());
        for (hash, identity) in recorded {
            if unique.insert(hash.clone(), identity).is_some() {
                repeated.insert(hash);
            }
        }
        unique.retain(|hash, _| !repeated.contains(hash));
        Self {
            nested,
            recorded: unique,
        }
    }

    /// A library of a build, and whether it has an SBOM that Actuator would prefer to ours.
    pub fn library(
        &self,
        region: &Region,
        file_name: &str,
        coordinates: Option<Identity>,
    ) -> Result<(Component, bool)> {
        let zip = self.nested.list(region, is_relevant)??;
        let has_preferred_sbom = zip.find(PREFERRED).is_some();
        Ok((
            self.jar(zip, file_name, coordinates, 0)?,
            has_preferred_sbom,
        ))
    }

    /// With the libraries among its files nested in it.
    pub fn describe(&self, jar: Jar, depth: usize) -> Result<Component> {
        let Jar {
            file_name,
            manifest,
            files,
            ..
        } = jar;
        let mut poms = poms::read(files)?;
        let (mut inside, is_flat) =
            match read(files, PROVENANCE)?.and_then(|text| Provenance::parse(&text)) {
                Some(provenance) => (flattened(&provenance, &jar, &mut poms)?, true),
                None => (Vec::new(), false),
            };
        let coordinates = jar.coordinates.or_else(|| match &poms[..] {
            [only] if jar.keeps_libraries_apart => Some(only.identity.clone()),
            _ => None,
        });
        let (identity, own) = identify(file_name, coordinates, manifest, &mut poms);
        let licences = licences(own, manifest, files, is_flat || !poms.is_empty())?;

        let jars: Vec<_> = files.iter().filter(|file| is_archive(&file.name)).collect();
        let jars = jars.par_iter().with_max_len(1);
        let jars = in_order(jars.map(|file| self.inner(file, depth)))?;
        let mut jars: Vec<_> = jars.into_iter().flatten().collect();
        // A flat jar's SBOM has the jars that came with its libraries.
        let listed = Component::flatten(&inside);
        jars.retain(|jar| !listed.iter().any(|other| other.is_same_file(jar)));
        inside.extend(jars);
        let mut seen = HashSet::from([identity.to_string()]);
        poms.retain(|pom| seen.insert(pom.identity.to_string()));
        inside.extend(shaded(poms));

        let mut component = Component::new(identity, licences, file_name);
        component.components = inside;
        Ok(component)
    }

    /// `None` for a resource that is only named like a jar.
    fn inner(&self, file: &NewEntry, depth: usize) -> Result<Option<Component>> {
        let opened = match &file.content {
            Content::Directory => return Ok(None),
            Content::Stored(region) | Content::Deflated(region) => {
                self.nested.list(region, is_relevant)?
            }
            Content::Copied(zip, index) => self.nested.open(zip, &zip.entries[*index], depth)?,
        };
        match opened {
            Ok(zip) => self.jar(zip, &file.name, None, depth + 1).map(Some),
            Err(error)
                if depth == 0 && is_library(&file.name) && has_extension(&*file.name, "jar") =>
            {
                Err(error)
            }
            Err(_) => Ok(None),
        }
    }

    fn jar(
        &self,
        zip: Zip,
        path: &str,
        coordinates: Option<Identity>,
        depth: usize,
    ) -> Result<Component> {
        let sha256 = zip.region.digest::<sha2::Sha256>()?;
        let coordinates = coordinates.or_else(|| self.recorded.get(&sha256).cloned());
        let files = relevant_files(&Arc::new(zip));
        let manifest = match files.iter().rfind(|file| is_manifest(file.name.as_bytes())) {
            Some(file) => Manifest::parse_for_packages(&file.content.read()?).0,
            None => Manifest::default(),
        };
        let jar = Jar {
            file_name: file_name(path),
            coordinates,
            manifest: &manifest,
            files: &files,
            keeps_libraries_apart: false,
        };
        Ok(self
            .describe(jar, depth)?
            .with_sha256(sha256)
            .with_file(file_name(path)))
    }
}

/// The libraries of a flat jar. Leaves in `poms` those that none of them accounts for.
fn flattened(provenance: &Provenance, jar: &Jar, poms: &mut Vec<Pom>) -> Result<Vec<Component>> {
    // Otherwise the file is a library's.
    let is_announced = jar.manifest.get(LOCATION_ATTRIBUTE) == Some(SBOM);
    let embedded = read(jar.files, SBOM)?.and_then(|text| Bom::parse(&text));
    if let Some(bom) = embedded.filter(|bom| is_announced && bom.is_ours()) {
        let listed = Component::flatten(&bom.components).into_iter();
        let listed: HashSet<_> = listed.map(|one| one.identity().to_string()).collect();
        poms.retain(|pom| !listed.contains(&pom.identity.to_string()));
        return Ok(bom.components);
    }
    let source_of = provenance.finder();
    let mut by_source: Vec<_> = provenance.sources.iter().map(|_| Vec::new()).collect();
    for pom in poms.drain(..) {
        by_source[source_of(&pom.path)].push(pom);
    }
    poms.append(&mut by_source[0]);
    let libraries = provenance.sources.iter().zip(by_source).skip(1);
    let libraries = libraries.map(|(source, mut poms)| {
        let coordinates = source.identity.clone().filter(|_| source.has_coordinates);
        let (identity, own) = identify(&source.name, coordinates, &Manifest::default(), &mut poms);
        let licences = own.map(|pom| pom.licences).unwrap_or_default();
        let mut component = Component::new(identity, licences, &source.name);
        component.components.extend(shaded(poms));
        component.with_file(&source.name)
    });
    Ok(libraries.collect())
}

fn shaded(poms: Vec<Pom>) -> impl Iterator<Item = Component> {
    let libraries = poms.into_iter().filter(|pom| !pom.is_parent);
    libraries.map(|pom| Component::new(pom.identity, pom.licences, ""))
}

/// From the first place that states any.
fn licences(
    own: Option<Pom>,
    manifest: &Manifest,
    files: &[NewEntry],
    is_merged: bool,
) -> Result<Vec<Licence>> {
    let of_bundle = Licence::of_bundle(manifest.get("Bundle-License").unwrap_or_default());
    let mut stated = own.map(|pom| pom.licences).into_iter().chain([of_bundle]);
    if let Some(licences) = stated.find(|licences| !licences.is_empty()) {
        return Ok(licences);
    }
    let mut found = Vec::new();
    // Where jars were merged, the file could be that of any.
    for file in files
        .iter()
        .filter(|file| !is_merged && is_licence(&file.name))
    {
        found.push(Licence::of_text(&text::lenient(text::without_bom(
            &file.content.read()?,
        ))));
    }
    found.dedup();
    Ok(Vec::from_iter(
        found.pop().flatten().filter(|_| found.is_empty()),
    ))
}

fn read(files: &[NewEntry], name: &str) -> Result<Option<Vec<u8>>> {
    let file = files.iter().rfind(|file| &*file.name == name);
    file.map(|file| Ok(file.content.read()?.into_owned()))
        .transpose()
}

fn is_relevant(name: &str) -> bool {
    !name.ends_with(".class")
        && (is_pom(name)
            || is_archive(name)
            || is_licence(name)
            || is_manifest(name.as_bytes())
            || [PROVENANCE, SBOM, PREFERRED].contains(&name))
}

fn is_archive(name: &str) -> bool {
    has_extension(name, "jar") || has_extension(name, "war") || is_library(name)
}

fn is_library(name: &str) -> bool {
    Folders::JAR.is_library(name) || Folders::WAR.is_library(name)
}

fn is_licence(name: &str) -> bool {
    let name = name.strip_prefix("META-INF/").unwrap_or(name);
    ["LICENSE", "LICENSE.txt", "LICENSE.md"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(name))
}
