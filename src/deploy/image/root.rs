//! An image's files on disk, where its programs run with no container around them.

use std::env::consts::ARCH;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use super::base_files::{BaseFiles, Node};
use super::blob::Blob;
use crate::error::{IoContext, Result};
use crate::platform;

/// Collects layers. Files wait under numbers, so that no name in a layer is followed on disk.
pub struct RootBuilder {
    pub files: BaseFiles,
    /// Without one, only names and attributes are kept.
    store: Option<PathBuf>,
    count: usize,
}

impl RootBuilder {
    pub fn new(store: Option<PathBuf>) -> Self {
        Self {
            files: BaseFiles::default(),
            store,
            count: 0,
        }
    }

    pub fn apply(&mut self, layer: &Blob) -> Result<()> {
        self.files.apply(layer, &mut |header, content| {
            let Some(store) = &self.store else {
                return Ok(None);
            };
            self.count += 1;
            let path = store.join(self.count.to_string());
            let mut file = File::create_new(&path)?;
            io::copy(
                &mut io::BufReader::with_capacity(1 << 18, content),
                &mut file,
            )?;
            if header.mode()? & 0o111 != 0 {
                platform::make_executable(&file)?;
            }
            file.set_modified(
                UNIX_EPOCH + Duration::from_secs(header.mtime()?.min(u32::MAX.into())),
            )?;
            Ok(Some(path))
        })
    }

    /// Every link is made to point straight at its end, inside `path`.
    pub fn finish(self, path: PathBuf) -> Result<Root> {
        for (name, node) in self.files.iter() {
            let place = path.join(name);
            let is_in_directory = name.rsplit_once('/').is_none_or(|(folder, _)| {
                self.files.follow(folder).as_deref() == Some(folder)
                    && place.parent().is_some_and(Path::is_dir)
            });
            match node {
                _ if !is_in_directory => Ok(()),
                Node::Directory(_) => fs::create_dir(&place),
                Node::File(Some(stored)) => fs::hard_link(stored, &place),
                Node::File(None) => Ok(()),
                Node::Link(_) => self
                    .files
                    .follow(name)
                    .map_or(Ok(()), |end| platform::link(&path.join(end), &place)),
            }
            .writing(&place)?;
        }
        Ok(Root {
            path,
            files: self.files,
        })
    }
}

pub struct Root {
    path: PathBuf,
    files: BaseFiles,
}

impl Root {
    /// Where a path of the image is here, whether or not something is there.
    pub fn place(&self, path: &str) -> Option<PathBuf> {
        Some(self.path.join(self.files.follow(path)?))
    }

    pub fn file(&self, path: &str) -> Option<PathBuf> {
        self.place(path).filter(|place| place.is_file())
    }

    /// Text in which the image's absolute paths, as in `-javaagent:/opt/agent.jar`, lead here.
    pub fn translate(&self, text: &str) -> String {
        let translate = |part: &str| {
            let path = part.trim_end_matches([':', '=', ',']);
            let has = |path: &str| {
                !path.is_empty() && self.place(path).is_some_and(|place| place.exists())
            };
            // A file that is yet to be written has only its directory.
            let is_own = path.len() > 1
                && path.starts_with('/')
                && !["//", "/dev/", "/proc/", "/sys/"]
                    .iter()
                    .any(|start| path.starts_with(start))
                && (has(path) || path.rsplit_once('/').is_some_and(|(folder, _)| has(folder)));
            match self.place(path).filter(|_| is_own) {
                Some(place) => {
                    let slash = if path.ends_with('/') { "/" } else { "" };
                    format!("{}{slash}{}", place.display(), &part[path.len()..])
                }
                None => part.to_owned(),
            }
        };
        text.split_inclusive([':', '=', ','])
            .map(translate)
            .collect()
    }

    /// Where glibc and musl look by themselves.
    pub fn library_folders(&self) -> impl Iterator<Item = PathBuf> {
        let own = ["lib", "usr/lib"].map(|folder| format!("{folder}/{ARCH}-linux-gnu"));
        let common = ["lib64", "usr/lib64", "lib", "usr/local/lib", "usr/lib"].map(str::to_owned);
        own.into_iter()
            .chain(common)
            .filter_map(|folder| self.place(&folder))
            .filter(|place| place.is_dir())
    }

    /// Makes a program start under the image's dynamic loader in place of this machine's. The
    /// inner error says why it cannot.
    pub fn use_own_loader(&self, program: &Path) -> Result<Result<(), String>> {
        let mut bytes = fs::read(program).reading(program)?;
        let Some((header, loader)) = find_loader(&bytes) else {
            return Ok(Err(
                "is no dynamically linked program for 64-bit Linux".to_owned()
            ));
        };
        let Some(own) = self.file(&loader) else {
            return Ok(Err(format!("needs `{loader}`, which the base lacks")));
        };
        let name = [own.as_os_str().as_encoded_bytes(), b"\0"].concat();
        for (field, value) in [(OFFSET, bytes.len()), (SIZE, name.len())] {
            bytes[header + field..][..8].copy_from_slice(&(value as u64).to_le_bytes());
        }
        bytes.extend(name);
        fs::write(program, bytes).writing(program).map(Ok)
    }
}

/// Fields of an ELF program header.
const OFFSET: usize = 8;
const SIZE: usize = 32;

/// Where the header that names the dynamic loader begins, and that name.
fn find_loader(elf: &[u8]) -> Option<(usize, String)> {
    const INTERPRETER: usize = 3;
    let number = |at: usize, length: usize| {
        let bytes = elf.get(at..at.checked_add(length)?)?;
        Some(
            bytes
                .iter()
                .rfold(0, |sum, &byte| sum << 8 | usize::from(byte)),
        )
    };
    elf.starts_with(b"\x7fELF\x02\x01").then_some(())?;
    let (first, length, count) = (number(32, 8)?, number(54, 2)?, number(56, 2)?);
    let mut headers = (0..count).filter_map(|position| first.checked_add(position * length));
    let header = headers.find(|&header| number(header, 4) == Some(INTERPRETER))?;
    let name = elf
        .get(number(header + OFFSET, 8)?..)?
        .get(..number(header + SIZE, 8)?)?;
    Some((
        header,
        str::from_utf8(name).ok()?.trim_end_matches('\0').to_owned(),
    ))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_loader_is_found_only_inside_the_file(rest in prop::collection::vec(prop::sample::select(&[0u8, 0, 0, 1, 3, 64, 255][..]), 0..200)) {
            let elf = [b"\x7fELF\x02\x01", &rest[..]].concat();
            prop_assert!(super::find_loader(&elf).is_none_or(|(header, _)| header + super::SIZE + 8 <= elf.len()));
        }
    }
}
