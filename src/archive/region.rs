//! Bytes that may lie in a file, in part of one, or in memory.

use std::borrow::Cow;
use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use rayon::prelude::*;
use sha2::Digest;

use crate::error::{Error, IoContext, Result};
use crate::platform;

/// The most that one entry may take in memory: a class, a manifest, an index.
pub(super) const MAX_LOADED: u64 = 256 << 20;
const CHUNK: u64 = 256 * 1024;

pub(super) fn too_large_to_load(name: &str) -> Error {
    let limit = MAX_LOADED >> 20;
    Error::new(
        format!("`{name}` is past the limit of {limit} MiB for a file that is parsed"),
        "Check where the file came from",
    )
}

/// A run of bytes with a name for messages. It holds no descriptor, so thousands can exist.
#[derive(Clone, Debug)]
pub struct Region(Arc<Span>);

#[derive(Debug)]
struct Span {
    store: Arc<Store>,
    name: Box<str>,
    start: u64,
    len: u64,
}

#[derive(Debug)]
enum Store {
    Path(PathBuf, Stamp),
    Scratch(Arc<File>),
    Memory(Cow<'static, [u8]>),
}

/// Tells whether a file is still what an earlier step looked at.
#[derive(Debug, PartialEq)]
struct Stamp(u64, Option<SystemTime>);

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        Self(metadata.len(), metadata.modified().ok())
    }
}

impl Region {
    /// An input, which no output will replace.
    pub fn file(path: &Path) -> Result<Self> {
        Self::file_with(path, &crate::files::input(path)?)
    }

    pub fn file_with(path: &Path, metadata: &Metadata) -> Result<Self> {
        if !metadata.is_file() {
            let message = format!("`{}` is not a regular file", path.display());
            return Err(Error::new(message, "Name a file, or remove this one"));
        }
        let store = Store::Path(path.to_owned(), Stamp::of(metadata));
        Ok(Self::whole(store, &path.to_string_lossy(), metadata.len()))
    }

    pub fn memory(name: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        let bytes = bytes.into();
        let len = bytes.len() as u64;
        Self::whole(Store::Memory(bytes), name, len)
    }

    pub fn scratch(name: &str, file: Arc<File>, start: u64, len: u64) -> Self {
        Self::of(Arc::new(Store::Scratch(file)), name, start, len)
    }

    fn whole(store: Store, name: &str, len: u64) -> Self {
        Self::of(Arc::new(store), name, 0, len)
    }

    fn of(store: Arc<Store>, name: &str, start: u64, len: u64) -> Self {
        Self(Arc::new(Span {
            store,
            name: name.into(),
            start,
            len,
        }))
    }

    /// A part, which must lie inside this.
    pub fn slice(&self, name: &str, offset: u64, len: u64) -> Self {
        Self::of(Arc::clone(&self.0.store), name, self.0.start + offset, len)
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn size(&self) -> u64 {
        self.0.len
    }

    /// That of the file in which it lies.
    pub fn modified(&self) -> Option<SystemTime> {
        match &*self.0.store {
            Store::Path(_, Stamp(_, time)) => *time,
            _ => None,
        }
    }

    pub(super) fn is_temporary(&self) -> bool {
        matches!(*self.0.store, Store::Scratch(_))
    }

    /// For a library that wants a stream.
    pub fn reader(&self) -> Result<impl io::Read + io::Seek> {
        Ok(RegionReader(self.open()?, 0))
    }

    pub fn open(&self) -> Result<OpenRegion<'_>> {
        let handle = match &*self.0.store {
            Store::Path(path, _) => Handle::File(Arc::new(File::open(path).reading(path)?)),
            Store::Scratch(file) => Handle::File(Arc::clone(file)),
            Store::Memory(bytes) => Handle::Memory(bytes),
        };
        Ok(OpenRegion {
            region: self,
            handle,
        })
    }

    /// The bytes from `offset` on, at most `limit` of them.
    pub fn read_part(&self, offset: u64, limit: u64) -> Result<Cow<'_, [u8]>> {
        let offset = offset.min(self.0.len);
        let len = limit.min(self.0.len - offset) as usize;
        if let Store::Memory(bytes) = &*self.0.store {
            return Ok(Cow::Borrowed(
                &bytes[(self.0.start + offset) as usize..][..len],
            ));
        }
        let mut bytes = vec![0; len];
        self.open()?.fill(&mut bytes, offset)?;
        Ok(Cow::Owned(bytes))
    }

    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        if self.0.len > MAX_LOADED {
            return Err(too_large_to_load(self.name()));
        }
        self.read_part(0, self.0.len)
    }

    pub fn starts_with(&self, prefix: &[u8]) -> Result<bool> {
        Ok(self.read_part(0, prefix.len() as u64)? == prefix)
    }

    pub fn chunks(&self) -> impl Iterator<Item = Result<Cow<'_, [u8]>>> {
        (0..self.0.len.div_ceil(CHUNK)).map(|index| self.read_part(index * CHUNK, CHUNK))
    }

    pub fn same_bytes(&self, other: &Self) -> Result<bool> {
        if self.0.len != other.0.len {
            return Ok(false);
        }
        let same_at = |index: u64| {
            Ok(self.read_part(index * CHUNK, CHUNK)? == other.read_part(index * CHUNK, CHUNK)?)
        };
        let fault = (0..self.0.len.div_ceil(CHUNK))
            .into_par_iter()
            .map(same_at)
            .find_any(|same| !matches!(same, Ok(true)));
        fault.unwrap_or(Ok(true))
    }

    /// In lower-case hex.
    pub fn digest<D: Digest>(&self) -> Result<String> {
        let mut digest = D::new();
        for chunk in self.chunks() {
            digest.update(chunk?);
        }
        Ok(base16ct::lower::encode_string(&digest.finalize()))
    }
}

/// A region that is ready for positioned reads.
pub struct OpenRegion<'a> {
    pub region: &'a Region,
    handle: Handle<'a>,
}

enum Handle<'a> {
    File(Arc<File>),
    Memory(&'a [u8]),
}

impl OpenRegion<'_> {
    /// Fills `buffer`, and fails if the file has changed since the region was made.
    pub fn fill(&self, buffer: &mut [u8], offset: u64) -> Result<()> {
        let read = rawzip::ReaderAt::read_exact_at(self, buffer, offset);
        self.check_unchanged()?;
        read.reading(Path::new(self.region.name()))
    }

    pub fn check_unchanged(&self) -> Result<()> {
        if let (Store::Path(path, stamp), Handle::File(file)) =
            (&*self.region.0.store, &self.handle)
            && Stamp::of(&file.metadata().reading(path)?) != *stamp
        {
            return Err(Error::new(
                format!("`{}` changed while it was being read", path.display()),
                "Wait until nothing writes to it, then try again",
            ));
        }
        Ok(())
    }
}

impl rawzip::ReaderAt for OpenRegion<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let offset = offset.min(self.region.0.len);
        let len = (self.region.0.len - offset).min(buffer.len() as u64) as usize;
        let position = self.region.0.start + offset;
        match &self.handle {
            Handle::File(file) => platform::read_at(file, &mut buffer[..len], position),
            Handle::Memory(bytes) => {
                buffer[..len].copy_from_slice(&bytes[position as usize..][..len]);
                Ok(len)
            }
        }
    }
}

struct RegionReader<'a>(OpenRegion<'a>, u64);

impl io::Read for RegionReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        rawzip::ReaderAt::read_at(&self.0, buffer, self.1).inspect(|&len| self.1 += len as u64)
    }
}

impl io::Seek for RegionReader<'_> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        let position = match to {
            io::SeekFrom::Start(offset) => Some(offset),
            io::SeekFrom::Current(step) => self.1.checked_add_signed(step),
            io::SeekFrom::End(step) => self.0.region.size().checked_add_signed(step),
        };
        self.1 = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.1)
    }
}
