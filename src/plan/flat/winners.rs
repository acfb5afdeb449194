//! Settles, name by name, what a class loader would have found.

use std::collections::BTreeMap;

use foldhash::HashMap;
use rayon::prelude::*;

use super::merges::Merge;
use super::sources::{Source, collision};
use crate::archive::{Content, Entries, EntryName, MANIFEST, Manifest, NewEntry};
use crate::classfile::Class;
use crate::error::{Result, in_order};
use crate::folders::{VERSIONS, file_name, versioned};
use crate::inputs::Remarks;
use crate::plan::placement::outdated_by_packing;
use crate::settings::FlatSettings;
use crate::text::some_of;

/// Each part of a merged file, after the position of its source.
type Parts = Vec<(usize, NewEntry)>;

pub struct Winners<'a> {
    settings: &'a FlatSettings,
    sources: &'a [Source],
    entries: Entries,
    /// The position of each entry's source.
    suppliers: Vec<usize>,
    /// By the position of the entry.
    merges: BTreeMap<usize, (Merge, Parts)>,
    /// For a base name, the source and Java version of each versioned entry.
    versions: HashMap<String, Vec<(usize, u16)>>,
    /// The classes with other bytes that a later source had, by winner and loser.
    hidden: BTreeMap<(usize, usize), Vec<EntryName>>,
}

impl<'a> Winners<'a> {
    /// `files` are those of each source, in class-path order.
    pub fn settle(
        settings: &'a FlatSettings,
        sources: &'a [Source],
        files: Vec<Vec<NewEntry>>,
        remarks: &mut Remarks,
    ) -> Result<Self> {
        let mut winners = Self {
            settings,
            sources,
            entries: Entries::with_capacity(files.iter().map(Vec::len).sum()),
            suppliers: Vec::new(),
            merges: BTreeMap::new(),
            versions: HashMap::default(),
            hidden: BTreeMap::new(),
        };
        // It must come first, but its text comes last.
        winners.add(0, NewEntry::generated(MANIFEST, Vec::new())?, remarks)?;
        for (source, files) in files.into_iter().enumerate() {
            for file in files {
                match winners.reason_to_drop(&file.name, source) {
                    Some(_) if file.name.is_directory() => {}
                    Some(reason) => remarks.leave_out(file.content.origin(), reason),
                    None => winners.add(source, file, remarks)?,
                }
            }
        }
        for ((winner, loser), classes) in &winners.hidden {
            let [winner, loser] = [winner, loser].map(|&position| &sources[position].label);
            let names = some_of(classes.iter().map(|name| &**name));
            remarks.note(format!(
                "{winner} wins over {loser} for classes with different bytes: {names}"
            ));
        }
        Ok(winners)
    }

    pub fn is_multi_release(&self) -> bool {
        !self.versions.is_empty()
    }

    /// Each name, with the position of its source.
    pub fn names(&self) -> impl Iterator<Item = (&EntryName, usize)> {
        self.entries
            .iter()
            .map(|entry| &entry.name)
            .zip(self.suppliers.iter().copied())
    }

    /// What the first class that had this name is called now.
    pub fn class_name(&self, original: &str) -> String {
        let path = Class::path_of(original);
        match self
            .names()
            .find(|(name, source)| **self.sources[*source].old_name(name) == path)
        {
            Some((name, _)) => name.trim_end_matches(".class").replace('/', "."),
            None => original.to_owned(),
        }
    }

    fn reason_to_drop(&mut self, name: &str, source: usize) -> Option<&'static str> {
        let version = versioned(name);
        if version.map_or(name, |(_, base)| base) == "module-info.class" {
            return Some("a module descriptor, which no longer holds");
        }
        // Those that are needed come back as parents.
        if name.starts_with(VERSIONS) && name.ends_with('/') {
            return Some("a versioned directory");
        }
        let Some((java, base)) = version else {
            return outdated_by_packing(name);
        };
        if !self.sources[source].is_multi_release {
            return Some("versioned, but its jar is not multi-release");
        }
        let base_lost = self
            .entries
            .position(base)
            .is_some_and(|winner| self.suppliers[winner] < source);
        let mut claims = self.versions.get(base).into_iter().flatten();
        if base_lost || claims.any(|&(earlier, since)| earlier < source && since <= java) {
            return Some("versioned, but an earlier jar supplies it");
        }
        self.versions
            .entry(base.to_owned())
            .or_default()
            .push((source, java));
        None
    }

    fn add(&mut self, source: usize, file: NewEntry, remarks: &mut Remarks) -> Result<()> {
        if let Some(position) = self.entries.position(&file.name) {
            return self.contest(position, source, file, remarks);
        }
        let merge = Merge::for_name(&file.name, self.settings)
            .map(|merge| (merge, vec![(source, file.clone())]));
        self.entries.add(file)?;
        self.suppliers.resize(self.entries.len(), source);
        self.merges
            .extend(merge.map(|merge| (self.entries.len() - 1, merge)));
        Ok(())
    }

    /// `file` has the name of the entry at `position`.
    fn contest(
        &mut self,
        position: usize,
        source: usize,
        file: NewEntry,
        remarks: &mut Remarks,
    ) -> Result<()> {
        let (name, first, winner) = (
            &file.name,
            &self.entries[position],
            self.suppliers[position],
        );
        if let Some((_, parts)) = self.merges.get_mut(&position) {
            parts.push((source, file));
        } else if name.is_directory() {
        } else if self.sources[winner].old_name(name) != self.sources[source].old_name(name) {
            return Err(collision(first, &file));
        } else if source == 0 {
            first.check_same(&file)?;
        } else if source == winner {
            // Of two entries with one name, the JDK reads the last.
            self.entries.replace(position, file.content);
        } else if !first.content.same_bytes(&file.content)? {
            if let Some(stem) = name.strip_suffix(".kotlin_module") {
                return self.add(
                    source,
                    NewEntry::new(format!("{stem}-{source}.kotlin_module"), file.content)?,
                    remarks,
                );
            }
            remarks.leave_out(
                file.content.origin(),
                format!("hidden by {}", first.content.origin()),
            );
            if name.ends_with(".class") && file_name(name) != "package-info.class" {
                self.hidden
                    .entry((winner, source))
                    .or_default()
                    .push(file.name);
            }
        }
        Ok(())
    }

    pub fn finish(mut self, manifest: &Manifest) -> Result<Entries> {
        let merged = self.merges.into_par_iter().map(
            |(position, (merge, parts))| -> Result<(usize, Content)> {
                let parts: Vec<_> = parts
                    .into_iter()
                    .map(|(source, entry)| (entry, &self.sources[source].relocator))
                    .collect();
                Ok((position, merge.apply(&parts)?.content))
            },
        );
        let manifest = NewEntry::generated(MANIFEST, manifest.to_bytes())?.content;
        for (position, content) in in_order(merged)?
            .into_iter()
            .chain(self.entries.position(MANIFEST).zip(Some(manifest)))
        {
            self.entries.replace(position, content);
        }
        Ok(self.entries)
    }
}
