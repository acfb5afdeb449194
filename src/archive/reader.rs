//! Lists a zip file.

use std::cell::RefCell;

use rawzip::ZipLocator;

use super::region::OpenRegion;
use super::{Entry, EntryReader, Manifest, Region, ZIP_MAGIC, is_manifest};
use crate::error::{Error, Result};

/// Fifty times what a large application has, libraries included.
pub const MAX_ENTRIES: u64 = 4_000_000;
/// The longest central record: its fixed part, name, extra field and comment.
const MAX_RECORD: usize = MIN_RECORD + 3 * 0xffff;
const MIN_RECORD: usize = 46;
const END_SEARCH_STEP: usize = 4096;

thread_local! {
    static DIRECTORY_BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; MAX_RECORD]);
}

#[derive(Debug)]
pub struct Zip {
    pub region: Region,
    /// In central-directory order, repeated names included.
    pub entries: Vec<Entry>,
}

impl Zip {
    /// Checks the whole directory, but keeps only the entries whose names are `wanted`.
    pub fn list(region: &Region, wanted: impl Fn(&[u8]) -> bool) -> Result<Self> {
        let open = region.open()?;
        let listed =
            DIRECTORY_BUFFER.with_borrow_mut(|buffer| read_directory(&open, buffer, wanted));
        open.check_unchanged()?;
        Ok(Self {
            region: region.clone(),
            entries: listed?,
        })
    }

    pub fn has(&self, test: impl Fn(&str) -> bool) -> bool {
        self.entries.iter().any(|entry| test(&entry.name))
    }

    /// Of several entries with one name, the JDK uses the last.
    pub fn find(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().rfind(|entry| *entry.name == *name)
    }

    /// What precedes the first entry.
    pub fn prefix(&self) -> Region {
        let len = self.entries.iter().map(|entry| entry.header_offset).min();
        self.region.slice(self.region.name(), 0, len.unwrap_or(0))
    }

    /// Empty if there is none.
    pub fn manifest(&self) -> Result<Manifest> {
        let Some(entry) = self
            .entries
            .iter()
            .rfind(|entry| is_manifest(entry.name.as_bytes()))
        else {
            return Ok(Manifest::default());
        };
        Manifest::parse(
            &self.reader()?.read(entry)?,
            &format!("{}!/{}", self.region.name(), entry.name),
        )
    }

    pub fn reader(&self) -> Result<EntryReader<'_>> {
        EntryReader::new(&self.region)
    }

    /// Whether the entry can be read, and has the content that the directory promises.
    pub fn is_intact(&self, entry: &Entry) -> bool {
        let reader = self.reader();
        reader.is_ok_and(|mut reader| reader.stream(entry, |_| Ok(())).is_ok())
    }

    /// Fails unless every entry has the content that the directory promises.
    pub fn verify(&self) -> Result<()> {
        let mut reader = self.reader()?;
        self.entries
            .iter()
            .try_for_each(|entry| reader.stream(entry, |_| Ok(())))
    }
}

fn read_directory(
    open: &OpenRegion,
    buffer: &mut [u8],
    wanted: impl Fn(&[u8]) -> bool,
) -> Result<Vec<Entry>> {
    let region = open.region;
    let damaged = |cause: &dyn std::fmt::Display| Error::damaged(region.name(), cause);
    let archive = ZipLocator::new()
        .max_search_space(0x1_0000 + 22)
        .locate_in_reader(open, &mut buffer[..END_SEARCH_STEP], region.size())
        .map_err(|(_, cause)| damaged(&cause))?;
    // The stated count may be false, so a directory with room for too many is counted first.
    if (region.size().saturating_sub(archive.directory_offset())) / MIN_RECORD as u64 > MAX_ENTRIES
    {
        let mut records = archive.entries(buffer);
        if (0..=MAX_ENTRIES).all(|_| matches!(records.next_entry(), Ok(Some(_)))) {
            let message = format!(
                "`{}` is past the limit of {MAX_ENTRIES} entries",
                region.name()
            );
            return Err(Error::new(message, "Check where the file came from"));
        }
    }
    let (mut entries, mut count) = (Vec::new(), 0u64);
    let mut first_header = archive.directory_offset();
    let mut records = archive.entries(buffer);
    while let Some(record) = records.next_entry().map_err(|cause| damaged(&cause))? {
        let (offset, path) = (record.local_header_offset(), record.file_path());
        if offset.saturating_add(record.compressed_size_hint()) > archive.directory_offset() {
            return Err(damaged(&"an entry lies outside the file"));
        }
        count += 1;
        first_header = first_header.min(offset);
        if wanted(path.as_bytes()) {
            let name = str::from_utf8(path.as_bytes()).map_err(|_| {
                let name = path.as_bytes().escape_ascii();
                Error::misnamed(&format!("{}!/{name}", region.name()), "is not valid UTF-8")
            })?;
            entries.push(Entry::of(name, &record));
        }
    }
    // Old tools let the count wrap around, or stop it at 65,535.
    if count as u16 != archive.entries_hint() as u16 && count <= 0xffff {
        return Err(damaged(&"its directory lacks entries"));
    }
    // A jar that is cut off after a nested one would pass for that one with a prefix.
    if first_header > 0 && region.starts_with(ZIP_MAGIC)? {
        return Err(damaged(&"its directory does not cover its start"));
    }
    Ok(entries)
}

/// Keeps the reader of the last archive, for a run of entries that mostly come from one.
#[derive(Default)]
pub struct Readers<'a>(Option<EntryReader<'a>>);

impl<'a> Readers<'a> {
    pub fn of(&mut self, zip: &'a Zip) -> Result<&mut EntryReader<'a>> {
        let reader = match self.0.take() {
            Some(reader) if std::ptr::eq(reader.region(), &zip.region) => reader,
            _ => zip.reader()?,
        };
        Ok(self.0.insert(reader))
    }
}
