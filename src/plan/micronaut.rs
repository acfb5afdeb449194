//! Micronaut lists its beans by parsing URLs itself, and passes over those that it cannot read.
//! Our launcher gives it a form that it can; the archives where that is not enough are refused.

use super::launcher::Launcher;
use crate::error::{Error, Result};
use crate::inputs::Inputs;
use crate::packaged::Folders;

const BEANS: &str = "META-INF/micronaut/";

pub fn check_finds_its_beans(
    inputs: &Inputs,
    folders: &Folders,
    launcher: &Launcher,
) -> Result<()> {
    let mut libraries = inputs.libraries.iter();
    if !libraries.any(|library| library.file_name.contains("micronaut-core")) {
        return Ok(());
    }
    let has_unreadable_urls = inputs.loader.is_some() && launcher.main_class.contains(".launch.");
    let refuse_loader = |place: &str, other_way: &str| {
        Err(Error::new(
            format!("Under Spring's loader, Micronaut cannot find the beans in `{place}`"),
            format!(
                "Use bootpack's launcher: leave out `--loader` and the spring-boot-loader dependency{other_way}"
            ),
        ))
    };
    // A jar keeps the application's `META-INF/micronaut` at its root, which has a plain URL.
    let mut files = inputs.application.files.iter();
    if has_unreadable_urls && folders.is_war() && files.any(|file| file.name.starts_with(BEANS)) {
        return refuse_loader(folders.classes, "");
    }
    for library in inputs.libraries.iter().filter(|library| !library.unpack) {
        let name = &library.file_name;
        let escaped = name.chars().find(|&character| is_escaped(character));
        if !has_unreadable_urls && escaped.is_none() {
            continue;
        }
        let listing = library.listing(|name| name.starts_with(BEANS.as_bytes()))?;
        let mut entries = listing.entries.iter();
        if !entries.any(|entry| entry.name.starts_with(BEANS)) {
            continue;
        }
        return match escaped {
            Some(character) => Err(Error::new(
                format!(
                    "Micronaut cannot find the beans in `{name}`, whose name has {character:?}"
                ),
                "Rename the library, or name it in `--unpack`",
            )),
            None => refuse_loader(name, ". Or name each library with beans in `--unpack`"),
        };
    }
    Ok(())
}

/// Whether a library's URL has this character as `%xx`, which Micronaut does not decode.
fn is_escaped(character: char) -> bool {
    character.is_whitespace() || character.is_control() || "!\"#%<>?[\\]^`{|}".contains(character)
}
