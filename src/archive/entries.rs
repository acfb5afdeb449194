//! What is to be written, and the one gate that it passes.

use std::borrow::Cow;
use std::mem::MaybeUninit;
use std::ops::Deref;
use std::sync::Arc;

use foldhash::HashMap;

use super::{Entry, EntryName, Readers, Region, Zip};
use crate::error::{Error, Result};

#[derive(Clone, Debug)]
pub enum Content {
    Directory,
    Stored(Region),
    Deflated(Region),
    /// This entry of another archive, which keeps its compression.
    Copied(Arc<Zip>, usize),
}

impl Content {
    pub fn size(&self) -> u64 {
        match self {
            Self::Directory => 0,
            Self::Stored(region) | Self::Deflated(region) => region.size(),
            Self::Copied(zip, index) => zip.entries[*index].size,
        }
    }

    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        self.read_with(&mut Readers::default())
    }

    pub fn read_with<'a>(&'a self, readers: &mut Readers<'a>) -> Result<Cow<'a, [u8]>> {
        match self {
            Self::Directory => Ok(Cow::default()),
            Self::Stored(region) | Self::Deflated(region) => region.read(),
            Self::Copied(zip, index) => readers.of(zip)?.read(&zip.entries[*index]).map(Cow::Owned),
        }
    }

    /// Hands it to `consume` part by part, in bounded memory.
    pub fn stream<'a>(
        &'a self,
        readers: &mut Readers<'a>,
        mut consume: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        match self {
            Self::Directory => Ok(()),
            Self::Stored(region) | Self::Deflated(region) => {
                region.chunks().try_for_each(|chunk| consume(&chunk?))
            }
            Self::Copied(zip, index) => readers.of(zip)?.stream(&zip.entries[*index], consume),
        }
    }

    /// The archive and entry that it comes from, if any.
    pub fn entry(&self) -> Option<(&Zip, &Entry)> {
        match self {
            Self::Copied(zip, index) => Some((zip, &zip.entries[*index])),
            _ => None,
        }
    }

    pub fn crc(&self) -> Result<u32> {
        if let Some((_, entry)) = self.entry() {
            return Ok(entry.crc);
        }
        let mut checksum = crc32fast::Hasher::new();
        self.stream(&mut Readers::default(), |part| {
            checksum.update(part);
            Ok(())
        })?;
        Ok(checksum.finalize())
    }

    /// Where it comes from, for messages.
    pub fn origin(&self) -> String {
        match self {
            Self::Directory => "a directory".to_owned(),
            Self::Stored(region) | Self::Deflated(region) => region.name().to_owned(),
            Self::Copied(zip, index) => {
                format!("{}!/{}", zip.region.name(), zip.entries[*index].name)
            }
        }
    }

    pub fn same_bytes(&self, other: &Self) -> Result<bool> {
        match (self, other) {
            (
                Self::Stored(ours) | Self::Deflated(ours),
                Self::Stored(theirs) | Self::Deflated(theirs),
            ) => ours.same_bytes(theirs),
            (Self::Copied(ours, our_index), Self::Copied(theirs, their_index)) => {
                ours.reader()?.same_content(
                    &ours.entries[*our_index],
                    &mut theirs.reader()?,
                    &theirs.entries[*their_index],
                )
            }
            _ => Ok(self.size() == other.size() && self.read()? == other.read()?),
        }
    }
}

#[derive(Clone, Debug)]
pub struct NewEntry {
    pub name: EntryName,
    /// In place of the archive's.
    pub time: Option<zip::DateTime>,
    /// In place of 644 for a file, and 755 for a directory.
    pub mode: Option<u16>,
    pub content: Content,
    pub comment: Box<str>,
}

impl NewEntry {
    /// Fails on a name that an archive must not have.
    pub fn new(name: impl AsRef<str>, content: Content) -> Result<Self> {
        match EntryName::new(name) {
            Ok(name) => Ok(Self::named(name, content)),
            Err(fault) => Err(Error::misnamed(&content.origin(), fault)),
        }
    }

    pub fn named(name: EntryName, content: Content) -> Self {
        Self {
            name,
            time: None,
            mode: None,
            content,
            comment: Box::default(),
        }
    }

    pub fn renamed(self, name: &str) -> Result<Self> {
        let name =
            EntryName::new(name).map_err(|fault| Error::misnamed(&self.content.origin(), fault))?;
        Ok(Self { name, ..self })
    }

    /// A file that bootpack makes.
    pub fn generated(name: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self> {
        Self::new(
            name,
            Content::Deflated(Region::memory(&format!("bootpack's {name}"), bytes)),
        )
    }

    /// An entry of another archive.
    pub fn copy(name: &str, zip: &Arc<Zip>, index: usize) -> Result<Self> {
        let (content, own) = (
            || Content::Copied(Arc::clone(zip), index),
            &zip.entries[index].name,
        );
        match EntryName::shared(if name == &**own {
            Arc::clone(own)
        } else {
            name.into()
        }) {
            Ok(name) if name.is_directory() => Ok(Self::named(name, Content::Directory)),
            Ok(name) => Ok(Self::named(name, content())),
            Err(fault) => Err(Error::misnamed(&content().origin(), fault)),
        }
    }

    /// Two entries may have one name only if they have the same bytes.
    pub fn check_same(&self, other: &Self) -> Result<()> {
        if self.content.same_bytes(&other.content)? {
            return Ok(());
        }
        let [ours, theirs] = [self, other].map(|entry| entry.content.origin());
        Err(Error::new(
            format!(
                "Two different files would both be `{}`\n  {ours}\n  {theirs}",
                self.name
            ),
            "Remove or rename one of them",
        ))
    }
}

/// Entries in archive order, each name once and after all its parent directories.
#[derive(Debug, Default)]
pub struct Entries {
    /// A script before the first entry, which makes the file a program.
    pub script: Option<Vec<u8>>,
    list: Vec<NewEntry>,
    positions: HashMap<EntryName, usize>,
}

impl Entries {
    pub fn with_capacity(count: usize) -> Self {
        Self {
            script: None,
            list: Vec::with_capacity(count),
            positions: HashMap::with_capacity_and_hasher(count, Default::default()),
        }
    }

    /// For a caller that adds most files with [`Self::add_beside_last`]. It takes the page
    /// faults now, so that the caller can do other work meanwhile: they are a third of the cost of
    /// filling the list.
    pub fn with_memory_touched(count: usize) -> Self {
        let mut list = Vec::with_capacity(count + count / 16);
        list.spare_capacity_mut()[..count].fill_with(MaybeUninit::zeroed);
        Self {
            list,
            ..Self::with_capacity(count / 4)
        }
    }

    /// For a file in the folder of the last one, whose name nobody will add or ask for again.
    pub fn add_beside_last(&mut self, entry: NewEntry) {
        self.list.push(entry);
    }

    pub fn add(&mut self, entry: NewEntry) -> Result<()> {
        if let Some(position) = self.position(&entry.name) {
            return self.list[position].check_same(&entry);
        }
        let missing: Vec<_> = entry
            .name
            .parents()
            .take_while(|&parent| !self.positions.contains_key(parent))
            .collect();
        for parent in missing.into_iter().rev() {
            self.push(NewEntry::new(parent, Content::Directory)?);
        }
        self.push(entry);
        Ok(())
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    pub fn get(&self, name: &str) -> Option<&NewEntry> {
        self.position(name).map(|position| &self.list[position])
    }

    pub fn replace(&mut self, position: usize, content: Content) {
        self.list[position].content = content;
    }

    fn push(&mut self, entry: NewEntry) {
        self.positions.insert(entry.name.clone(), self.list.len());
        self.list.push(entry);
    }
}

impl Deref for Entries {
    type Target = [NewEntry];

    fn deref(&self) -> &[NewEntry] {
        &self.list
    }
}
