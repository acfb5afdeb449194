//! Lists a zip file.

use std::cell::RefCell;

use rawzip::{ZipFileHeaderRecord, ZipLocator};

use super::region::OpenRegion;
use super::{EntryReader, Manifest, Region, ZIP_MAGIC, headers, is_manifest};
use crate::error::{Error, Result};

/// Fifty times what a large application has, libraries included.
pub const MAX_ENTRIES: u64 = 4_000_000;
/// The longest central record: its fixed part, name, extra field and comment.
const MAX_RECORD: usize = 46 + 3 * 0xffff;
const END_SEARCH_STEP: usize = 4096;

thread_local! {
    static DIRECTORY_BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; MAX_RECORD]);
}

/// An entry as the central directory describes it.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub method: u16,
    pub crc: u32,
    pub size: u64,
    pub packed_size: u64,
    pub header_offset: u64,
    /// The MS-DOS date and time.
    pub time: (u16, u16),
    pub attributes: u32,
    pub comment: String,
}

impl Entry {
    pub fn is_directory(&self) -> bool {
        self.name.ends_with('/')
    }

    pub fn is_stored(&self) -> bool {
        self.method == headers::STORED
    }

    pub fn is_marked_to_unpack(&self) -> bool {
        self.comment.starts_with("UNPACK")
    }

    /// The earliest, in place of an invalid one.
    pub fn date_time(&self) -> zip::DateTime {
        zip::DateTime::try_from_msdos(self.time.0, self.time.1).unwrap_or_default()
    }

    /// As in `1980-02-01 00:00:00`.
    pub fn time_text(&self) -> String {
        let (date, time) = self.time;
        zip::DateTime::try_from_msdos(date, time).map_or_else(
            |_| format!("invalid ({date}, {time})"),
            |time| time.to_string(),
        )
    }

    fn of(record: &ZipFileHeaderRecord) -> Self {
        Self {
            name: text(record.file_path().as_bytes()),
            method: record.compression_method().as_u16(),
            crc: record.crc32(),
            size: record.uncompressed_size_hint(),
            packed_size: record.compressed_size_hint(),
            header_offset: record.local_header_offset(),
            time: (
                record.last_modified_dos().packed_date(),
                record.last_modified_dos().packed_time(),
            ),
            attributes: record.external_attributes(),
            comment: text(record.comment().as_bytes()),
        }
    }
}

fn text(bytes: &[u8]) -> String {
    // The strict check is several times as fast.
    str::from_utf8(bytes).map_or_else(
        |_| String::from_utf8_lossy(bytes).into_owned(),
        str::to_owned,
    )
}

#[derive(Debug)]
pub struct Zip {
    pub region: Region,
    /// In central-directory order, repeated names included.
    pub entries: Vec<Entry>,
}

impl Zip {
    /// Checks the whole directory, but keeps only the entries whose names are `wanted`.
    pub fn skim(region: &Region, wanted: impl Fn(&[u8]) -> bool) -> Result<Self> {
        let open = region.open()?;
        let listed = DIRECTORY_BUFFER.with_borrow_mut(|buffer| list(&open, buffer, wanted));
        open.check_unchanged()?;
        Ok(Self {
            region: region.clone(),
            entries: listed?,
        })
    }

    /// Of several entries with one name, the JDK uses the last.
    pub fn find(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().rfind(|entry| entry.name == name)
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

    /// Fails unless every entry has the content that the directory promises.
    pub fn verify(&self) -> Result<()> {
        let mut reader = self.reader()?;
        self.entries
            .iter()
            .try_for_each(|entry| reader.stream(entry, |_| Ok(())))
    }
}

fn list(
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
    let mut entries = Vec::new();
    let mut count = 0u64;
    let mut first_header = archive.directory_offset();
    let mut records = archive.entries(buffer);
    while let Some(record) = records.next_entry().map_err(|cause| damaged(&cause))? {
        let offset = record.local_header_offset();
        if offset.saturating_add(record.compressed_size_hint()) > archive.directory_offset() {
            return Err(damaged(&"an entry lies outside the file"));
        }
        count += 1;
        if count > MAX_ENTRIES {
            let message = format!(
                "`{}` is past the limit of {MAX_ENTRIES} entries",
                region.name()
            );
            return Err(Error::new(message, "Check where the file came from"));
        }
        first_header = first_header.min(offset);
        if wanted(record.file_path().as_bytes()) {
            entries.push(Entry::of(&record));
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
