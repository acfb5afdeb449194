//! Flags and the environment, resolved once into a checked value.

mod options;
mod pattern;
mod timestamp;

use std::path::PathBuf;

use zip::DateTime;

use crate::archive::Manifest;
use crate::error::{Error, Result};
pub use options::BuildOptions;
pub use pattern::LibraryPattern;

#[derive(Clone, Debug)]
pub enum ListSource {
    File(PathBuf),
    Stdin,
    Inline(String),
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub classes: Vec<PathBuf>,
    pub lists: Vec<ListSource>,
    pub output: Option<PathBuf>,
    pub main_class: Option<String>,
    pub manifest: Vec<(String, String)>,
    pub time: DateTime,
    pub boot_version: Option<String>,
    pub layered: bool,
    pub loader: Option<PathBuf>,
    pub unpack: Vec<LibraryPattern>,
}

impl Settings {
    pub fn resolve(options: BuildOptions) -> Result<Self> {
        if options.classes.is_empty() {
            let hint = "Name the compiled classes, as in `--classes target/classes`";
            return Err(Error::new("There is no application to pack", hint));
        }
        Ok(Self {
            lists: options.lists(),
            time: timestamp::resolve(options.timestamp.as_deref())?,
            manifest: options
                .manifest
                .iter()
                .map(|text| attribute(text))
                .collect::<Result<_>>()?,
            main_class: options.main_class.map(|name| name.trim().replace('/', ".")),
            boot_version: options.boot_version.map(boot_version).transpose()?,
            layered: !options.no_layers,
            unpack: patterns(&options.unpack)?,
            loader: options.loader,
            classes: options.classes,
            output: options.output,
        })
    }
}

fn patterns(texts: &[String]) -> Result<Vec<LibraryPattern>> {
    texts
        .iter()
        .map(|text| LibraryPattern::parse(text))
        .collect()
}

fn attribute(text: &str) -> Result<(String, String)> {
    let refuse = |fault: &str, hint: &str| {
        Err(Error::new(
            format!("The manifest attribute `{}` {fault}", text.escape_debug()),
            hint,
        ))
    };
    let Some((key, value)) = text.split_once('=') else {
        return refuse("has no value", "Write `--manifest KEY=VALUE`");
    };
    if !Manifest::is_valid_key(key) {
        return refuse(
            "has an invalid key",
            "Use at most 70 letters, digits, `-` and `_`",
        );
    }
    if value.contains(['\r', '\n', '\0']) {
        return refuse("has a line break or a NUL", "Keep the value to one line");
    }
    let way_out = match key.to_ascii_lowercase().as_str() {
        "main-class" | "start-class" => "Use `--main-class`",
        "spring-boot-version" => "Use `--boot-version`",
        "name"
        | "bootpack-version"
        | "spring-boot-classes"
        | "spring-boot-lib"
        | "spring-boot-classpath-index"
        | "spring-boot-layers-index" => "Leave it out",
        _ => return Ok((key.to_owned(), value.to_owned())),
    };
    refuse("is one that bootpack must control", way_out)
}

fn boot_version(text: String) -> Result<String> {
    if version_numbers(&text).is_some() && text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Ok(text);
    }
    let message = format!("`{}` is not a Spring Boot version", text.escape_debug());
    Err(Error::new(
        message,
        "Write it in full, as in `--boot-version 3.5.16`",
    ))
}

/// Major, minor and patch; the last may be missing.
pub fn version_numbers(version: &str) -> Option<[u32; 3]> {
    let mut numbers = version.split(['.', '-']).map(|part| part.parse().ok());
    Some([
        numbers.next()??,
        numbers.next()??,
        numbers.next().flatten().unwrap_or(0),
    ])
}
