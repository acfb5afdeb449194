//! Settles, name by name, what a class loader would have found.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use rayon::Scope;

use super::bean_archives::BEANS_XML;
use super::relocation::{Moves, collision};
use super::rules::{Treatment, treatment};
use crate::archive::{Content, Entries, MANIFEST, NewEntry, file_name, folder_of};
use crate::classfile::Class;
use crate::classpath::{ClassPath, Supplier, VERSIONS, is_class, versioned};
use crate::error::Result;
use crate::inputs::Remarks;
use crate::packaged::provenance::{Hidden, PROVENANCE, Provenance};
use crate::plan::placement::outdated_by_packing;
use crate::settings::FlatSettings;

/// Weld takes it for a list of all the jar's classes, and without it reads them itself.
const JANDEX: &str = "META-INF/jandex.idx";

pub struct Winners<'a> {
    pub is_multi_release: bool,
    pub hidden: Vec<Hidden>,
    settings: &'a FlatSettings,
    moves: &'a [Moves],
    entries: Entries,
    /// Where each run of files from one folder and one source begins and ends, and that source.
    runs: Vec<(std::ops::Range<usize>, usize)>,
    last_folder: String,
    merges: Vec<Merging>,
}

/// A file that another thread merges while the names are settled.
struct Merging {
    position: usize,
    sources: Vec<usize>,
    content: Arc<OnceLock<Result<Content>>>,
}

impl<'a> Winners<'a> {
    pub fn settle(
        settings: &'a FlatSettings,
        class_path: &'a ClassPath,
        moves: &'a [Moves],
        remarks: &mut Remarks,
        tasks: &Scope<'a>,
    ) -> Result<Self> {
        let count = class_path.roots().iter().map(|root| root.files.len()).sum();
        let (names, entries) = rayon::join(
            || class_path.by_name(),
            || Entries::with_memory_touched(count),
        );
        let mut winners = Self {
            is_multi_release: false,
            hidden: Vec::new(),
            settings,
            moves,
            entries,
            runs: Vec::new(),
            last_folder: String::new(),
            merges: Vec::new(),
        };
        // It must come first, but its text comes last.
        winners.add(0, NewEntry::generated(MANIFEST, Vec::new())?)?;
        let keeps_jandex = treatment(JANDEX, settings).is_some() || !has_bean_library(class_path);
        let (mut kept, mut versions) = (Vec::new(), Vec::new());
        for suppliers in names {
            // Nearly every name is that of one class.
            let mut first = suppliers.clone();
            if let (Some(only), None) = (first.next(), first.next())
                && is_class(&only.file.name)
            {
                winners.add(only.position, only.file.clone())?;
                continue;
            }
            kept.clear();
            for supplier in suppliers {
                match reason_to_drop(&supplier, &kept, keeps_jandex) {
                    Some(_) if supplier.file.name.is_directory() => {}
                    Some(reason) => remarks.leave_out(supplier.file.content.origin(), reason),
                    None => kept.push(supplier),
                }
            }
            kept.sort_by_key(|supplier| supplier.since);
            for rivals in kept.chunk_by(|a, b| a.since == b.since) {
                // These lie together in their jar, and are read fastest together.
                match rivals[0].since {
                    Some(_) => versions.push(rivals.to_vec()),
                    None => winners.contest(rivals, remarks, tasks)?,
                }
            }
        }
        for rivals in versions {
            winners.contest(&rivals, remarks, tasks)?;
        }
        Ok(winners)
    }

    /// Neighbouring files with their folder, and the position of their source.
    pub fn runs(&self) -> impl Iterator<Item = (&str, usize, &[NewEntry])> {
        self.runs.iter().map(|(range, source)| {
            (
                folder_of(&self.entries[range.start].name),
                *source,
                &self.entries[range.clone()],
            )
        })
    }

    /// What the first class that had this name is called now.
    pub fn class_name(&self, original: &str) -> String {
        let path = Class::path_of(original);
        let mut files = self
            .runs()
            .flat_map(|(_, source, files)| files.iter().map(move |file| (&file.name, source)));
        match files.find(|(name, source)| **self.moves[*source].old_name(name) == path) {
            Some((name, _)) => name.trim_end_matches(".class").replace('/', "."),
            None => original.to_owned(),
        }
    }

    fn add(&mut self, source: usize, file: NewEntry) -> Result<()> {
        let (count, is_file) = (self.entries.len(), !file.name.is_directory());
        let run = self.runs.last_mut().filter(|(range, own)| {
            let name = file.name.strip_prefix(&self.last_folder);
            range.end == count
                && *own == source
                && name.is_some_and(|name| memchr::memchr(b'/', name.as_bytes()).is_none())
        });
        // The class path has each name once, and no name of ours is that of a class.
        if let Some((range, _)) = run.filter(|_| file.name.ends_with(".class")) {
            range.end += 1;
            self.entries.add_beside_last(file);
            return Ok(());
        }
        folder_of(&file.name).clone_into(&mut self.last_folder);
        self.entries.add(file)?;
        let end = self.entries.len();
        self.runs
            .extend((is_file && end > count).then_some((end - 1..end, source)));
        Ok(())
    }

    /// `rivals` have one name, and are in class-path order.
    fn contest(
        &mut self,
        rivals: &[Supplier<'a>],
        remarks: &mut Remarks,
        tasks: &Scope<'a>,
    ) -> Result<()> {
        let winner = rivals
            .iter()
            .min_by_key(|rival| rival.rank())
            .unwrap_or(&rivals[0]);
        let (name, moves) = (&winner.file.name, self.moves);
        self.is_multi_release |= winner.since.is_some();
        self.add(winner.position, winner.file.clone())?;
        if name.is_directory() {
            return Ok(());
        }
        let old_name = |rival: &Supplier| moves[rival.position].old_name(name);
        let rule = match name.ends_with(".class") {
            true => (file_name(name) == "package-info.class").then_some(Treatment::Harmless),
            false => treatment(old_name(winner), self.settings),
        };
        if let Some(Treatment::Merge(merge)) = rule {
            let parts: Vec<_> = rivals.iter().map(|part| part.file.clone()).collect();
            let content = Arc::<OnceLock<_>>::default();
            self.merges.push(Merging {
                position: self.entries.len() - 1,
                sources: rivals.iter().map(|part| part.position).collect(),
                content: Arc::clone(&content),
            });
            tasks.spawn(move |_| {
                content.get_or_init(|| Ok(merge.apply(&parts)?.content));
            });
            return Ok(());
        }
        for loser @ Supplier { position, file, .. } in
            rivals.iter().filter(|rival| !std::ptr::eq(*rival, winner))
        {
            if old_name(winner) != old_name(loser) {
                return Err(collision(winner.file, file));
            } else if *position == 0 {
                file.check_same(winner.file)?;
            } else if *position == winner.position
                || winner.file.content.same_bytes(&file.content)?
            {
                // Nothing is lost that a class loader could have found.
            } else if let Some(stem) = name.strip_suffix(".kotlin_module") {
                let name = format!("{stem}-{position}.kotlin_module");
                self.add(*position, NewEntry::new(name, file.content.clone())?)?;
            } else {
                let reason = format!("hidden by {}", winner.file.content.origin());
                remarks.leave_out(file.content.origin(), reason);
                self.hidden.push(Hidden {
                    name: name.to_string(),
                    bytes: file.content.size(),
                    winner: winner.position,
                    loser: *position,
                    harmless: rule.is_some(),
                });
            }
        }
        Ok(())
    }

    pub fn merged_sources(&self) -> BTreeMap<String, Vec<usize>> {
        let merged = self
            .merges
            .iter()
            .filter(|merging| merging.sources.len() > 1);
        merged
            .map(|merging| {
                (
                    self.entries[merging.position].name.to_string(),
                    merging.sources.clone(),
                )
            })
            .collect()
    }

    /// Once the tasks of [`Self::settle`] have ended.
    pub fn finish(mut self, manifest: Vec<u8>, provenance: &Provenance) -> Result<Entries> {
        if let Some(position) = self.entries.position(MANIFEST) {
            self.entries
                .replace(position, NewEntry::generated(MANIFEST, manifest)?.content);
        }
        for Merging {
            position, content, ..
        } in self.merges
        {
            let content = Arc::into_inner(content).and_then(OnceLock::into_inner);
            self.entries
                .replace(position, content.expect("its task has ended")?);
        }
        if provenance.sources.len() > 1 {
            let text = serde_json::to_vec(provenance).expect("its keys are strings");
            self.entries.add(NewEntry::generated(PROVENANCE, text)?)?;
        }
        Ok(self.entries)
    }
}

fn has_bean_library(class_path: &ClassPath) -> bool {
    let marks = [JANDEX, BEANS_XML].map(|name| class_path.suppliers(name));
    marks.iter().flatten().any(|mark| mark.position > 0)
}

fn reason_to_drop(
    supplier: &Supplier,
    earlier: &[Supplier],
    keeps_jandex: bool,
) -> Option<&'static str> {
    let name = &supplier.file.name;
    Some(match versioned(name) {
        version if version.map_or(&**name, |(_, base)| base) == "module-info.class" => {
            "a module descriptor, which no longer holds"
        }
        _ if &**name == JANDEX && !keeps_jandex => "an index of classes, which no longer holds",
        // Those that are needed come back as parents.
        _ if name.starts_with(VERSIONS) && name.is_directory() => "a versioned directory",
        None => outdated_by_packing(name)?,
        Some(_) if supplier.since.is_none() => "versioned, but its jar is not multi-release",
        Some(_) if earlier.iter().any(|other| other.hides(supplier)) => {
            "versioned, but an earlier jar supplies it"
        }
        Some(_) => return None,
    })
}
