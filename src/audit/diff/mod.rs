//! Why two archives differ, the most important cause first.

mod causes;
mod entries;
mod flat;
mod keys;
mod libraries;
mod metadata;

use std::collections::HashSet;

pub use causes::Kind;
use causes::{Cause, Causes};
use entries::{Comparison, Pair};
use serde::Serialize;

use super::inspect::layer_sizes;
use crate::archive::{Entry, file_name, is_manifest};
use crate::error::Result;
use crate::packaged::provenance::{PROVENANCE, Provenance};
use crate::packaged::{Maker, Packaged, Part};
use crate::sbom::Embedded;

const ARCHIVE_ENDINGS: [&str; 3] = [".jar", ".war", ".zip"];

#[derive(Serialize)]
pub struct LayerChange {
    pub name: String,
    pub changed: bool,
    pub bytes: u64,
}

#[derive(Default, Serialize)]
pub struct Difference {
    pub identical: bool,
    /// Nothing but metadata differs.
    pub same_content: bool,
    pub causes: Vec<Cause>,
    /// Those of the second archive.
    pub layers: Vec<LayerChange>,
    /// About what a registry that has the first archive's layers would need for the second.
    pub push_bytes: u64,
}

/// Values stay out unless asked for: any may be a secret, and a report ends up in a CI log.
pub fn diff(old: &Packaged, new: &Packaged, shows_values: bool) -> Result<Difference> {
    if old.zip.region.same_bytes(&new.zip.region)? {
        return Ok(Difference {
            identical: true,
            same_content: true,
            ..Difference::default()
        });
    }
    let comparison = Comparison::of(&old.zip, &new.zip)?;
    let (layers, push_bytes) = layer_changes(old, new, &comparison);
    let mut explainer = Explainer {
        old,
        new,
        shows_values,
        causes: Causes::default(),
    };
    explainer.outermost(comparison)?;
    let mut causes = explainer.causes.0;
    causes.sort_by_key(|cause| cause.kind);
    Ok(Difference {
        identical: false,
        same_content: causes.iter().all(|cause| cause.kind == Kind::Metadata),
        causes,
        layers,
        push_bytes,
    })
}

/// A layer changes when a file enters it, leaves it, or has other bytes.
fn layer_changes(
    old: &Packaged,
    new: &Packaged,
    comparison: &Comparison,
) -> (Vec<LayerChange>, u64) {
    let [before, after] = [old, new].map(|archive| archive.layers().ok().flatten());
    let mut changed = HashSet::new();
    for pair in comparison
        .pairs
        .iter()
        .filter(|pair| !pair.name().ends_with('/'))
    {
        let [from, to] = [(&before, pair.old), (&after, pair.new)]
            .map(|(layers, entry)| layers.as_ref()?.name_of(&entry?.name));
        if from != to || !pair.is_same {
            changed.extend(from.into_iter().chain(to));
        }
    }
    let layers: Vec<_> = layer_sizes(new)
        .unwrap_or_default()
        .into_iter()
        .map(|size| LayerChange {
            changed: changed.contains(size.name.as_str()),
            name: size.name,
            bytes: size.bytes,
        })
        .collect();
    let moved = layers
        .iter()
        .filter(|layer| layer.changed)
        .map(|layer| layer.bytes)
        .sum();
    (
        layers,
        if after.is_some() {
            moved
        } else {
            new.zip.region.size()
        },
    )
}

struct Explainer<'a> {
    old: &'a Packaged,
    new: &'a Packaged,
    shows_values: bool,
    causes: Causes,
}

impl Explainer<'_> {
    fn outermost(&mut self, comparison: Comparison) -> Result<()> {
        let (old, new) = (self.old, self.new);
        if let Some(sides) = old.provenance().zip(new.provenance()) {
            return self.flat_jars(&comparison, sides.into());
        }
        libraries::explain(old, new, &comparison, &mut self.causes)?;
        let libraries_differ = !self.causes.0.is_empty();
        let is = |part: Part, name: &str| {
            [old, new]
                .iter()
                .any(|archive| archive.part_of(name) == part)
        };
        let launcher_files = comparison
            .changes()
            .filter(|pair| is(Part::Launcher, pair.name()))
            .count();
        if launcher_files > 0 {
            let [from, to] = [old, new].map(|archive| Maker::possessive(archive.launcher()));
            self.causes.add(
                Kind::Launcher,
                "the launcher",
                format!("{from} → {to}, {launcher_files} entries differ"),
            );
        }
        let sbom = self.sbom();
        let is_explained = |pair: &Pair| {
            let name = pair.name();
            is(Part::Launcher, name)
                || match pair.both() {
                    Some(_) => {
                        libraries_differ && (is(Part::Index, name) || sbom.as_deref() == Some(name))
                    }
                    None => old.is_library(name) || new.is_library(name),
                }
        };
        self.archive(&comparison, "", 0, is_explained)
    }

    /// The entry that follows from the libraries, if `build --sbom` wrote it in both archives.
    fn sbom(&self) -> Option<String> {
        let [old, new] = [self.old, self.new].map(|side| Embedded::ours(side).ok().flatten());
        old.and(new).map(|embedded| embedded.path)
    }

    fn flat_jars(&mut self, comparison: &Comparison, sides: [Provenance; 2]) -> Result<()> {
        let changed = flat::explain(&sides[0], &sides[1], &mut self.causes);
        let finders = sides.each_ref().map(Provenance::finder);
        let source = |side: usize, name: &str| &sides[side].sources[finders[side](name)];
        let has_other_cause = !self.causes.0.is_empty() || comparison.changes().nth(1).is_some();
        let sbom = self.sbom().filter(|_| !changed.is_empty());
        let is_explained = |pair: &Pair| {
            let name = pair.name();
            // `--sbom` writes these for the libraries, and records no source for them.
            let follows_libraries = sbom.as_ref().is_some_and(|sbom| {
                name == sbom
                    || (name.ends_with("/pom.properties")
                        && [0, 1]
                            .iter()
                            .all(|&side| source(side, name).identity.is_none()))
            });
            let mut owners = [pair.old, pair.new]
                .into_iter()
                .enumerate()
                .filter_map(|(side, entry)| Some(source(side, &entry?.name)));
            (name == PROVENANCE && has_other_cause)
                || follows_libraries
                || owners.all(|owner| changed.contains(owner.name.as_str()))
        };
        self.archive(comparison, "", 0, is_explained)?;
        for cause in self
            .causes
            .0
            .iter_mut()
            .filter(|cause| matches!(cause.kind, Kind::Class | Kind::Resource))
        {
            let owner = source(usize::from(cause.detail != "removed"), &cause.subject);
            if owner.identity.is_some() {
                cause.detail += &format!(", in {}", owner.name);
            }
        }
        Ok(())
    }

    /// `path` leads to this archive from the outermost, and ends in `!/` if it is nested.
    fn archive(
        &mut self,
        comparison: &Comparison,
        path: &str,
        depth: usize,
        is_explained: impl Fn(&Pair) -> bool,
    ) -> Result<()> {
        let known = self.causes.0.len();
        for pair in comparison.changes().filter(|pair| !is_explained(pair)) {
            let subject = format!("{path}{}", pair.name());
            match pair.both() {
                Some((old, new)) => self.changed_file(comparison, old, new, &subject, depth)?,
                None => self.causes.add(
                    kind_of(&subject),
                    subject,
                    if pair.old.is_some() {
                        "removed"
                    } else {
                        "added"
                    },
                ),
            }
        }
        metadata::explain(comparison, path, &mut self.causes)?;
        // The bytes differ, so there must be a cause.
        if self.causes.0.len() == known && comparison.changes().next().is_none() {
            self.causes.add(
                Kind::Metadata,
                metadata::subject(path, "zip headers"),
                "extra fields, flags or padding differ",
            );
        }
        Ok(())
    }

    fn changed_file(
        &mut self,
        outer: &Comparison,
        old: &Entry,
        new: &Entry,
        subject: &str,
        depth: usize,
    ) -> Result<()> {
        let known = self.causes.0.len();
        let damaged = [(outer.old, old), (outer.new, new)]
            .into_iter()
            .find(|(zip, entry)| !zip.is_intact(entry));
        if ARCHIVE_ENDINGS
            .iter()
            .any(|ending| new.name.to_ascii_lowercase().ends_with(ending))
        {
            if let (Ok(before), Ok(after)) = (
                self.old.nested.open(outer.old, old, depth)?,
                self.new.nested.open(outer.new, new, depth)?,
            ) {
                let label = if self.new.is_library(subject) {
                    file_name(subject)
                } else {
                    subject
                };
                self.archive(
                    &Comparison::of(&before, &after)?,
                    &format!("{label}!/"),
                    depth + 1,
                    |_| false,
                )?;
            }
        } else if damaged.is_none()
            && (is_manifest(new.name.as_bytes()) || new.name.ends_with(".properties"))
        {
            keys::explain(
                &outer.old.reader()?.read(old)?,
                &outer.new.reader()?.read(new)?,
                subject,
                self.shows_values,
                &mut self.causes,
            );
        }
        if let Some((zip, _)) = damaged {
            self.causes.add(
                kind_of(subject),
                subject,
                format!("changed, and damaged in {}", zip.region.name()),
            );
        } else if self.causes.0.len() == known {
            self.causes.add(
                kind_of(subject),
                subject,
                format!("changed, {} → {} bytes", old.size, new.size),
            );
        }
        Ok(())
    }
}

fn kind_of(name: &str) -> Kind {
    if name.ends_with(".class") {
        Kind::Class
    } else {
        Kind::Resource
    }
}
