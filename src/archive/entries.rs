//! What is to be written, and the one gate that it passes.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Deref;

use super::{EntryName, Region};
use crate::error::{Error, Result};

#[derive(Clone, Debug)]
pub enum Content {
    Directory,
    Stored(Region),
    Deflated(Region),
}

impl Content {
    pub fn size(&self) -> u64 {
        self.region().map_or(0, Region::size)
    }

    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        self.region().map_or(Ok(Cow::default()), Region::read)
    }

    fn region(&self) -> Option<&Region> {
        match self {
            Self::Directory => None,
            Self::Stored(region) | Self::Deflated(region) => Some(region),
        }
    }
}

#[derive(Clone, Debug)]
pub struct NewEntry {
    pub name: EntryName,
    pub content: Content,
}

impl NewEntry {
    /// Fails on a name that an archive must not have.
    pub fn new(name: impl Into<String>, content: Content) -> Result<Self> {
        let name = EntryName::new(name).map_err(|fault| {
            let origin = content.region().map_or("a directory", Region::name);
            Error::new(
                format!("The name of `{}` {fault}", origin.escape_debug()),
                "Rename or remove it",
            )
        })?;
        Ok(Self { name, content })
    }

    /// A file that bootpack makes.
    pub fn generated(name: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self> {
        Self::new(
            name,
            Content::Deflated(Region::memory(&format!("bootpack's {name}"), bytes)),
        )
    }

    /// Where the content comes from, for messages.
    pub fn origin(&self) -> String {
        self.content
            .region()
            .map_or(&*self.name, Region::name)
            .to_owned()
    }

    /// Two entries may have one name only if they have the same bytes.
    pub fn check_same(&self, other: &Self) -> Result<()> {
        match (self.content.region(), other.content.region()) {
            (Some(ours), Some(theirs)) if !ours.same_bytes(theirs)? => Err(Error::new(
                format!(
                    "Two different files would both be `{}`\n  {}\n  {}",
                    self.name,
                    self.origin(),
                    other.origin()
                ),
                "Remove or rename one of them",
            )),
            _ => Ok(()),
        }
    }
}

/// Entries in archive order, each name once and after all its parent directories.
#[derive(Debug, Default)]
pub struct Entries {
    list: Vec<NewEntry>,
    positions: HashMap<EntryName, usize>,
}

impl Entries {
    pub fn add(&mut self, entry: NewEntry) -> Result<()> {
        if let Some(&position) = self.positions.get(&entry.name) {
            return self.list[position].check_same(&entry);
        }
        let parents = std::iter::successors(entry.name.parent(), EntryName::parent);
        let missing: Vec<_> = parents
            .take_while(|parent| !self.positions.contains_key(parent))
            .collect();
        for name in missing.into_iter().rev() {
            let content = Content::Directory;
            self.push(NewEntry { name, content });
        }
        self.push(entry);
        Ok(())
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
