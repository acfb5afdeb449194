//! The libraries that a plain war or a web folder already holds.

use std::collections::HashMap;

use rayon::prelude::*;

use super::list::Declaration;
use super::{InputFile, Library, Scope};
use crate::archive::{Content, Region, Scratch};
use crate::error::{Result, in_order};
use crate::folders::{Folders, file_name};

/// Opens those that are not also `listed`. The war plugin copies the listed ones in, some under
/// other names, and the list knows more about them.
pub fn unlisted_libraries(files: &[InputFile], listed: &[Library]) -> Result<Vec<Library>> {
    let mut by_size: HashMap<u64, Vec<&Region>> = HashMap::new();
    for library in listed {
        by_size
            .entry(library.region.size())
            .or_default()
            .push(&library.region);
    }
    let scratch = Scratch::default();
    let open = |file: &InputFile| {
        for candidate in by_size.get(&file.content.size()).into_iter().flatten() {
            if is_copy(&file.content, candidate)? {
                return Ok(None);
            }
        }
        let region = match &file.content {
            Content::Copied(zip, index) => scratch.inflate(zip, &zip.entries[*index])?,
            Content::Stored(region) | Content::Deflated(region) => region.clone(),
            Content::Directory => return Ok(None),
        };
        let scope = if file.name.starts_with(Folders::PROVIDED) {
            Scope::Provided
        } else {
            Scope::Unknown
        };
        Library::inspect(
            region,
            file_name(&file.name).to_owned(),
            &Declaration {
                scope,
                ..Declaration::default()
            },
        )
        .map(Some)
    };
    in_order(files.par_iter().filter_map(|file| open(file).transpose()))
}

/// For an entry, size and checksum decide: inflating it would take ten times as long as packing.
fn is_copy(content: &Content, listed: &Region) -> Result<bool> {
    let Content::Copied(zip, index) = content else {
        return content.same_bytes(&Content::Stored(listed.clone()));
    };
    let mut checksum = crc32fast::Hasher::new();
    for chunk in listed.chunks() {
        checksum.update(&chunk?);
    }
    Ok(checksum.finalize() == zip.entries[*index].crc)
}
