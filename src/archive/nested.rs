//! Opens the archives inside an archive, within limits that stop a zip bomb before it is inflated.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::reader::MAX_ENTRIES;
use super::{Content, Entry, Region, Scratch, Zip};
use crate::error::{Error, Result};

const FREE_BYTES: u64 = 1 << 30;
const MAX_RATIO: u64 = 100;
const MAX_DEPTH: usize = 8;

/// Counts what an archive, or the inputs of a build, may still inflate to.
///
/// The methods that open an archive return two results. The outer error must end the command: a
/// limit is passed, or the temporary file cannot be written. The inner one says why the file is no
/// archive, which a resource that is only named like one need not be.
pub struct NestedArchives {
    /// The outermost archive. A build has none.
    name: Option<String>,
    bytes: AtomicU64,
    entries: AtomicU64,
    scratch: Scratch,
}

impl NestedArchives {
    /// For a build whose inputs have this size in all.
    pub fn for_inputs(size: u64) -> Self {
        Self {
            name: None,
            bytes: size
                .saturating_mul(MAX_RATIO)
                .saturating_add(FREE_BYTES)
                .into(),
            entries: MAX_ENTRIES.into(),
            scratch: Scratch::default(),
        }
    }

    /// Fails if `zip` is itself past a limit.
    pub fn of(zip: &Zip) -> Result<Self> {
        let nested = Self {
            name: Some(zip.region.name().to_owned()),
            ..Self::for_inputs(zip.region.size())
        };
        nested.count(zip.region.name(), &zip.entries)?;
        Ok(nested)
    }

    /// An entry of `outer`, which has been counted and lies `depth` archives deep.
    pub fn open(&self, outer: &Zip, entry: &Entry, depth: usize) -> Result<Result<Zip>> {
        if depth >= MAX_DEPTH {
            let fault = format!("nests archives more than {MAX_DEPTH} deep");
            return Err(self.refuse(outer.region.name(), &fault));
        }
        match self.content(outer, entry) {
            Ok(region) => self.list(&region, |_| true),
            Err(error) if outer.is_intact(entry) => Err(error),
            Err(damage) => Ok(Err(damage)),
        }
    }

    /// A file on a class path, whose own jar may not have been counted.
    pub fn open_file(&self, file: &Content, depth: usize) -> Result<Result<Zip>> {
        match file {
            Content::Directory => Ok(Err(Error::damaged(&file.origin(), "it has no content"))),
            Content::Stored(region) | Content::Deflated(region) => self.list(region, |_| true),
            Content::Copied(zip, index) => {
                if depth == 0 {
                    self.count(&file.origin(), &zip.entries[*index..=*index])?;
                }
                self.open(zip, &zip.entries[*index], depth)
            }
        }
    }

    /// Lists and counts the entries that are `wanted`, of those whose names are UTF-8.
    pub fn list(&self, region: &Region, wanted: impl Fn(&str) -> bool) -> Result<Result<Zip>> {
        let listed = Zip::list(region, |name| str::from_utf8(name).is_ok_and(&wanted));
        if let Ok(zip) = &listed {
            self.count(region.name(), &zip.entries)?;
        }
        Ok(listed)
    }

    /// That of an entry of `outer`, which has been counted.
    pub fn content(&self, outer: &Zip, entry: &Entry) -> Result<Region> {
        if entry.is_stored() {
            outer.reader()?.packed_region(entry)
        } else {
            self.scratch.inflate(outer, entry)
        }
    }

    fn count(&self, archive: &str, entries: &[Entry]) -> Result<()> {
        let take = |left: &AtomicU64, amount| {
            left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(amount))
                .is_ok()
        };
        let size = entries
            .iter()
            .map(|entry| entry.size.max(entry.packed_size))
            .fold(0, u64::saturating_add);
        if !take(&self.bytes, size) {
            let fault = format!("inflates to more than 1 GiB plus {MAX_RATIO} times its size");
            Err(self.refuse(archive, &fault))
        } else if !take(&self.entries, entries.len() as u64) {
            Err(self.refuse(archive, &format!("has more than {MAX_ENTRIES} entries")))
        } else {
            Ok(())
        }
    }

    /// `archive` is the one that was being opened.
    fn refuse(&self, archive: &str, fault: &str) -> Error {
        Error::new(
            match &self.name {
                Some(name) => format!("`{name}` is past a limit: it {fault}"),
                None => format!("With `{archive}`, the input is past a limit: it {fault}"),
            },
            "No application needs that much; check where the file came from",
        )
    }
}
