//! Reading and writing zip files and manifests; atomic output.

mod deflate;
mod entries;
mod entry_reader;
mod headers;
mod manifest;
mod name;
mod output;
mod reader;
mod region;
mod scatter;
mod scratch;
mod staging;
mod temporary;
mod writer;

pub use entries::{Content, Entries, NewEntry};
pub use entry_reader::{EntryReader, Readers};
pub use manifest::{MANIFEST, Manifest, is_manifest};
pub use name::EntryName;
pub use output::Output;
pub use reader::{Entry, MAX_ENTRIES, Zip};
pub use region::Region;
pub use scratch::Scratch;
pub use staging::{Staging, check_empty};
pub use temporary::{is_temporary, remove_temporaries, yield_to_interrupt};

/// How a zip file with entries begins.
pub const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
