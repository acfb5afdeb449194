//! Lists a zip file and reads its entries, checked.

use std::cell::RefCell;

use rawzip::{ZipFileHeaderRecord, ZipLocator};

use super::headers::{DEFLATED, LOCAL_HEADER_LEN, STORED};
use super::region::OpenRegion;
use super::{Region, ZIP_MAGIC, deflate};
use crate::error::{Error, Result};

/// The most that one entry may take in memory: a class, a manifest, an index.
const MAX_LOADED: u64 = 256 << 20;
/// The longest central record: its fixed part, name, extra field and comment.
const MAX_RECORD: usize = 46 + 3 * 0xffff;
const END_SEARCH_STEP: usize = 4096;
const READ_AHEAD: u64 = 16 * 1024;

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
}

impl Entry {
    fn of(record: &ZipFileHeaderRecord) -> Self {
        Self {
            name: String::from_utf8_lossy(record.file_path().as_bytes()).into_owned(),
            method: record.compression_method().as_u16(),
            crc: record.crc32(),
            size: record.uncompressed_size_hint(),
            packed_size: record.compressed_size_hint(),
            header_offset: record.local_header_offset(),
        }
    }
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

    pub fn reader(&self) -> Result<EntryReader<'_>> {
        EntryReader::new(&self.region)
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

/// Reads entries through one buffer, so that neighbours share a system call.
pub struct EntryReader<'a> {
    open: OpenRegion<'a>,
    buffer: Vec<u8>,
    buffer_start: u64,
}

impl<'a> EntryReader<'a> {
    pub fn new(region: &'a Region) -> Result<Self> {
        Ok(Self {
            open: region.open()?,
            buffer: Vec::new(),
            buffer_start: 0,
        })
    }

    /// The entry's content, with its size and CRC checked.
    pub fn read(&mut self, entry: &Entry) -> Result<Vec<u8>> {
        if entry.size.max(entry.packed_size) > MAX_LOADED {
            return Err(self.damaged(entry, "is larger than the limit of 256 MB"));
        }
        let start = self.data_start(entry)?;
        let packed = self.bytes(start, entry.packed_size)?;
        let content = match entry.method {
            STORED => Some(packed.to_vec()),
            DEFLATED => deflate::inflate(packed, entry.size as usize),
            _ => return Err(self.damaged(entry, "uses a compression that Java cannot read")),
        };
        content
            .filter(|bytes| bytes.len() as u64 == entry.size && crc32fast::hash(bytes) == entry.crc)
            .ok_or_else(|| self.damaged(entry, "does not match its checksum"))
    }

    fn data_start(&mut self, entry: &Entry) -> Result<u64> {
        let header = self.bytes(entry.header_offset, LOCAL_HEADER_LEN)?;
        let length = |at: usize| u64::from(u16::from_le_bytes([header[at], header[at + 1]]));
        let start = entry.header_offset + LOCAL_HEADER_LEN + length(26) + length(28);
        if header.starts_with(ZIP_MAGIC) {
            Ok(start)
        } else {
            Err(self.damaged(entry, "has no header"))
        }
    }

    fn bytes(&mut self, offset: u64, len: u64) -> Result<&[u8]> {
        let region = self.open.region;
        if offset + len > region.size() {
            return Err(Error::damaged(
                region.name(),
                "an entry lies outside the file",
            ));
        }
        if offset < self.buffer_start || offset + len > self.buffer_start + self.buffer.len() as u64
        {
            let wanted = len.max(READ_AHEAD).min(region.size() - offset);
            self.buffer.resize(wanted as usize, 0);
            self.buffer_start = offset;
            if let Err(error) = self.open.fill(&mut self.buffer, offset) {
                self.buffer.clear();
                return Err(error);
            }
        }
        Ok(&self.buffer[(offset - self.buffer_start) as usize..][..len as usize])
    }

    fn damaged(&self, entry: &Entry, fault: &str) -> Error {
        let cause = format!("`{}` {fault}", entry.name.escape_debug());
        Error::damaged(self.open.region.name(), cause)
    }
}
