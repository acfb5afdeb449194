//! Reading and writing zip files and their manifests.

mod deflate;
mod entries;
mod entry;
mod entry_reader;
mod headers;
mod manifest;
mod name;
mod nested;
mod reader;
mod region;
mod scatter;
mod scratch;
mod writer;

pub use deflate::gzip_member;
pub use entries::{Content, Entries, NewEntry};
pub use entry::Entry;
pub use entry_reader::EntryReader;
pub use manifest::{MANIFEST, MAX_MANIFEST_BYTES, Manifest, is_manifest};
pub use name::{EntryName, file_name, folder_of, is_signature};
pub use nested::NestedArchives;
pub use reader::{Readers, Zip};
pub use region::{OpenRegion, Region};
pub use scratch::Scratch;
pub use writer::write_archive;

/// How a zip file with entries begins.
pub const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
