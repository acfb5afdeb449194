//! A directory is filled beside or inside its destination, and then moved into place.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::temporary::{claim, is_temporary, remove_abandoned, temporaries, temporary_names};
use crate::error::{Error, IoContext, Result};

pub struct Staging {
    temporary: TempDir,
    _claim: Option<fs::File>,
    destination: PathBuf,
    /// Never to be replaced.
    input: PathBuf,
}

impl Staging {
    pub fn create(destination: &Path, force: bool, input: &Path) -> Result<Self> {
        let absolute = std::path::absolute(destination).writing(destination)?;
        let folder = if destination.exists() {
            check_empty(destination, force)?;
            &absolute
        } else {
            absolute.parent().unwrap_or(&absolute)
        };
        fs::create_dir_all(folder).writing(destination)?;
        remove_abandoned(folder);
        let mut registered = temporaries();
        let temporary = temporary_names(0o777)
            .tempdir_in(folder)
            .writing(destination)?;
        registered.push(temporary.path().to_owned());
        Ok(Self {
            _claim: claim(temporary.path()),
            temporary,
            destination: destination.to_owned(),
            input: input.to_owned(),
        })
    }

    pub fn path(&self) -> &Path {
        self.temporary.path()
    }

    /// Where a file will be, for messages.
    pub fn shown(&self, relative: &str) -> PathBuf {
        self.destination.join(relative)
    }

    /// Replaces files of the same names, and touches no others. Returns the jars that it leaves
    /// beside new ones.
    pub fn finish(self) -> Result<Vec<PathBuf>> {
        let (mut moves, mut strays) = (Vec::new(), Vec::new());
        self.plan_moves(self.path(), &self.destination, &mut moves, &mut strays)?;
        // An interrupt waits until all is in place.
        let _registered = temporaries();
        moves
            .iter()
            .try_for_each(|(from, to)| fs::rename(from, to).writing(to))?;
        Ok(strays)
    }

    fn plan_moves(
        &self,
        from: &Path,
        to: &Path,
        moves: &mut Vec<(PathBuf, PathBuf)>,
        strays: &mut Vec<PathBuf>,
    ) -> Result<()> {
        let refuse = |fault: &str| {
            Err(Error::new(
                format!("`{}` {fault}", to.display()),
                "Move it away, or write elsewhere with `-o`",
            ))
        };
        let existing = if from == self.path() {
            to.metadata()
        } else {
            to.symlink_metadata()
        };
        match existing {
            Ok(existing) if existing.is_dir() && from.is_dir() => {
                for name in names_in(from)? {
                    self.plan_moves(&from.join(&name), &to.join(&name), moves, strays)?;
                }
                let is_stray = |name: &PathBuf| {
                    to.ends_with("lib")
                        && name.extension().is_some_and(|end| end == "jar")
                        && !from.join(name).exists()
                };
                strays.extend(
                    names_in(to)?
                        .into_iter()
                        .filter(is_stray)
                        .map(|name| to.join(name)),
                );
            }
            Ok(existing) if existing.is_dir() || from.is_dir() => {
                return refuse("is in the way, or a link that could lead outside the destination");
            }
            Ok(_) if same_file::is_same_file(to, &self.input).unwrap_or(false) => {
                return refuse("is the archive itself, and would be replaced");
            }
            _ => moves.push((from.to_owned(), to.to_owned())),
        }
        Ok(())
    }
}

/// Fails on a directory that has content, unless `force` allows that.
pub fn check_empty(folder: &Path, force: bool) -> Result<()> {
    if !folder.is_dir() {
        return Err(Error::new(
            format!("The destination `{}` is not a directory", folder.display()),
            "Name a directory",
        ));
    }
    if force
        || names_in(folder)?
            .iter()
            .all(|name| is_temporary(name.as_os_str()))
    {
        return Ok(());
    }
    Err(Error::new(
        format!("The destination `{}` is not empty", folder.display()),
        "Name a new directory, or add `--force`, which replaces files of the same names and deletes no others",
    ))
}

fn names_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let items = folder.read_dir().reading(folder)?;
    let mut names = items
        .map(|item| Ok(item?.file_name().into()))
        .collect::<std::io::Result<Vec<PathBuf>>>()
        .reading(folder)?;
    names.sort();
    Ok(names)
}
