//! Reads the content of entries, checked against the directory.

use sha2::{Digest, Sha256};
use zlib_rs::{Inflate, InflateFlush, Status};

use super::headers::{DEFLATED, LOCAL_HEADER_LEN, STORED};
use super::region::{MAX_LOADED, OpenRegion, too_large_to_load};
use super::{Entry, Region, ZIP_MAGIC, deflate};
use crate::error::{Error, Result};

/// A longer entry is streamed, where that is allowed.
const WHOLE: u64 = 4 << 20;
const USUAL_EXTRA: u64 = 64;
const FIRST_READ: u64 = 4 * 1024;
const LONGEST_READ: u64 = 128 * 1024;

/// Reads through one buffer, so that neighbouring entries share a system call.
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

    pub fn region(&self) -> &Region {
        self.open.region
    }

    pub fn read(&mut self, entry: &Entry) -> Result<Vec<u8>> {
        if entry.size.max(entry.packed_size) > MAX_LOADED {
            let (archive, name) = (self.region().name(), entry.name.escape_debug());
            return Err(too_large_to_load(&format!("{archive}!/{name}")));
        }
        let start = self.data_start(entry)?;
        let packed = self.bytes(start, entry.packed_size)?;
        let content = match entry.method {
            STORED => Some(packed.to_vec()),
            _ => deflate::inflate(packed, entry.size as usize),
        };
        content
            .filter(|bytes| bytes.len() as u64 == entry.size && crc32fast::hash(bytes) == entry.crc)
            .ok_or_else(|| self.mismatch(entry))
    }

    /// Hands the content to `consume` part by part, in bounded memory. Damage may show only after
    /// the last part.
    pub fn stream(
        &mut self,
        entry: &Entry,
        mut consume: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        if entry.size.max(entry.packed_size) <= WHOLE && !entry.is_stored() {
            return consume(&self.read(entry)?);
        }
        let mut position = self.data_start(entry)?;
        let end = position + entry.packed_size;
        let mut inflater = (entry.method == DEFLATED).then(|| Inflate::new(false, 15));
        let mut inflated = vec![0; inflater.as_ref().map_or(0, |_| LONGEST_READ as usize)];
        let (mut checksum, mut size) = (crc32fast::Hasher::new(), 0);
        while size <= entry.size {
            let packed = self.bytes(position, LONGEST_READ.min(end - position))?;
            let (used, part) = match &mut inflater {
                None => (packed.len(), packed),
                Some(inflater) => inflate_some(inflater, packed, &mut inflated),
            };
            if used == 0 && part.is_empty() {
                break;
            }
            position += used as u64;
            size += part.len() as u64;
            checksum.update(part);
            consume(part)?;
        }
        if (size, checksum.finalize()) == (entry.size, entry.crc) {
            Ok(())
        } else {
            Err(self.mismatch(entry))
        }
    }

    /// The first bytes of the content, unchecked.
    pub fn peek<const N: usize>(&mut self, entry: &Entry) -> Option<[u8; N]> {
        let start = self.data_start(entry).ok()?;
        let packed = self.bytes(start, entry.packed_size.min(FIRST_READ)).ok()?;
        match entry.is_stored() {
            true => packed.first_chunk().copied(),
            false => {
                deflate::start(packed).or_else(|| self.read(entry).ok()?.first_chunk().copied())
            }
        }
    }

    /// The entry's data as it lies in the archive.
    pub fn packed_region(&mut self, entry: &Entry) -> Result<Region> {
        let (start, region) = (self.data_start(entry)?, self.open.region);
        self.bytes(start + entry.packed_size, 0)?;
        Ok(region.slice(
            &format!("{}!/{}", region.name(), entry.name),
            start,
            entry.packed_size,
        ))
    }

    /// Whether two entries have the same content, compressed to the same bytes.
    pub fn same_packed(
        &mut self,
        ours: &Entry,
        other: &mut EntryReader,
        theirs: &Entry,
    ) -> Result<bool> {
        let [our_claim, their_claim] =
            [ours, theirs].map(|entry| (entry.method, entry.crc, entry.size, entry.packed_size));
        if our_claim != their_claim {
            return Ok(false);
        }
        let (our_start, their_start) = (self.data_start(ours)?, other.data_start(theirs)?);
        for offset in (0..ours.packed_size).step_by(LONGEST_READ as usize) {
            let len = LONGEST_READ.min(ours.packed_size - offset);
            if self.bytes(our_start + offset, len)? != other.bytes(their_start + offset, len)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn same_content(
        &mut self,
        ours: &Entry,
        other: &mut EntryReader,
        theirs: &Entry,
    ) -> Result<bool> {
        let claims_agree = (ours.crc, ours.size) == (theirs.crc, theirs.size);
        Ok(claims_agree
            && (self.same_packed(ours, other, theirs)?
                || self.sha256(ours)? == other.sha256(theirs)?))
    }

    fn sha256(&mut self, entry: &Entry) -> Result<[u8; 32]> {
        let mut digest = Sha256::new();
        self.stream(entry, |part| {
            digest.update(part);
            Ok(())
        })?;
        Ok(digest.finalize().into())
    }

    pub(super) fn has_loaded(&self, entry: &Entry) -> bool {
        let end = self.buffer_start + self.buffer.len() as u64;
        entry.header_offset >= self.buffer_start
            && likely_end(entry).min(self.open.region.size()) <= end
    }

    /// Reads these two entries, and all between them, at once.
    pub(super) fn load(&mut self, first: &Entry, last: &Entry) -> Result<()> {
        let length = likely_end(last)
            .min(self.open.region.size())
            .saturating_sub(first.header_offset);
        self.read_at(first.header_offset, length)
    }

    /// Fills `target` with the entry's data as it lies in the archive, from `skipped` on.
    pub(super) fn copy_packed(
        &mut self,
        entry: &Entry,
        skipped: u64,
        target: &mut [u8],
    ) -> Result<()> {
        let start = self.data_start(entry)?;
        target.copy_from_slice(self.bytes(start + skipped, target.len() as u64)?);
        Ok(())
    }

    fn data_start(&mut self, entry: &Entry) -> Result<u64> {
        if !matches!(entry.method, STORED | DEFLATED) {
            return Err(self.damaged(entry, "uses a compression that Java cannot read"));
        }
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
        let buffered = self.buffer.len() as u64;
        if offset < self.buffer_start || offset + len > self.buffer_start + buffered {
            // Reading on from the last place suggests that more will follow.
            let reads_on = (self.buffer_start..self.buffer_start + 2 * buffered).contains(&offset);
            let ahead = if reads_on {
                (4 * buffered).min(LONGEST_READ)
            } else {
                FIRST_READ
            };
            self.read_at(offset, len.max(ahead).min(region.size() - offset))?;
        }
        Ok(&self.buffer[(offset - self.buffer_start) as usize..][..len as usize])
    }

    fn read_at(&mut self, offset: u64, len: u64) -> Result<()> {
        self.buffer.resize(len as usize, 0);
        self.buffer_start = offset;
        self.open
            .fill(&mut self.buffer, offset)
            .inspect_err(|_| self.buffer.clear())
    }

    fn mismatch(&self, entry: &Entry) -> Error {
        self.damaged(entry, "does not match its checksum")
    }

    fn damaged(&self, entry: &Entry, fault: &str) -> Error {
        let cause = format!("`{}` {fault}", entry.name.escape_debug());
        Error::damaged(self.open.region.name(), cause)
    }
}

/// A local header's extra field has no known length.
fn likely_end(entry: &Entry) -> u64 {
    entry.header_offset
        + LOCAL_HEADER_LEN
        + entry.name.len() as u64
        + USUAL_EXTRA
        + entry.packed_size
}

/// How much of `packed` was used, and what it gave. Nothing of either means the end, or damage.
fn inflate_some<'a>(
    inflater: &mut Inflate,
    packed: &[u8],
    buffer: &'a mut [u8],
) -> (usize, &'a [u8]) {
    let (read, written) = (inflater.total_in(), inflater.total_out());
    match inflater.decompress(packed, buffer, InflateFlush::NoFlush) {
        Ok(Status::Ok | Status::StreamEnd) => (
            (inflater.total_in() - read) as usize,
            &buffer[..(inflater.total_out() - written) as usize],
        ),
        _ => (0, &[]),
    }
}
