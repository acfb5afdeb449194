//! Compares what two builds leave in a folder, less the differences that the manual lists.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::Value;
use zip::{CompressionMethod, ZipArchive};

use crate::support::{files_under, sha256};

const MANIFEST: &str = "META-INF/MANIFEST.MF";

/// What is known of a folder, by a place such as `app.jar!BOOT-INF/lib/a.jar mode`.
type Facts = BTreeMap<String, String>;

#[track_caller]
pub fn assert_same_trees(springs: &Path, ours: &Path) {
    let (expected, mut found) = (facts_of(springs), facts_of(ours));
    assert!(!expected.is_empty(), "{} is empty", springs.display());
    // Some versions of Spring's plugins sort the libraries; bootpack keeps the build tool's order.
    let indexes = expected
        .iter()
        .filter(|(place, _)| place.ends_with("/classpath.idx"));
    for (place, index) in indexes {
        let by_parts = index.lines().map(|line| Vec::from_iter(line.split('/')));
        if (index.lines().is_sorted() || by_parts.is_sorted())
            && let Some(own) = found.get_mut(place)
            && BTreeSet::from_iter(own.lines()) == BTreeSet::from_iter(index.lines())
        {
            own.clone_from(index);
        }
    }
    let differences: Vec<_> = BTreeSet::from_iter(expected.keys().chain(found.keys()))
        .into_iter()
        .map(|place| (place, expected.get(place), found.get(place)))
        .filter(|(_, expected, found)| expected != found)
        .map(|(place, expected, found)| format!("{place}: {expected:?} -> {found:?}"))
        .collect();
    assert!(
        differences.is_empty(),
        "{} differs from Spring's (Spring -> bootpack):\n{}",
        ours.display(),
        differences[..differences.len().min(40)].join("\n")
    );
}

fn facts_of(folder: &Path) -> Facts {
    let mut facts = Facts::new();
    for (name, bytes) in files_under(folder) {
        let mode = folder.join(&name).metadata().unwrap().permissions().mode();
        facts.insert(format!("{name} runs"), (mode & 0o100 != 0).to_string());
        add_file(&mut facts, &name, &bytes);
    }
    facts
}

fn add_file(facts: &mut Facts, place: &str, bytes: &[u8]) {
    let name = place.rsplit(['/', '!']).next().unwrap();
    let fact = match name.rsplit('.').next().unwrap() {
        "md5" | "sha1" | "sha256" | "sha512" => "a checksum".to_owned(),
        "module" => without_checksums(serde_json::from_slice(bytes).unwrap()).to_string(),
        "jar" | "war" | "zip" | "original" if ZipArchive::new(Cursor::new(bytes)).is_ok() => {
            return add_archive(facts, place, bytes);
        }
        _ if name.starts_with("maven-metadata") => {
            lines_without(bytes, &["<lastUpdated>", "<updated>"])
        }
        // The comment is the time of the build.
        _ if name == "pom.properties" => lines_without(bytes, &["#"]),
        _ => content(bytes),
    };
    facts.insert(place.to_owned(), fact);
}

fn content(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) if text.len() < 4000 => text.to_owned(),
        _ => sha256(bytes),
    }
}

fn lines_without(bytes: &[u8], words: &[&str]) -> String {
    let lines = str::from_utf8(bytes).unwrap().lines();
    let kept = lines.filter(|line| !words.iter().any(|word| line.contains(word)));
    Vec::from_iter(kept).join("\n")
}

fn without_checksums(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_checksums).collect(),
        Value::Object(fields) => fields
            .into_iter()
            .filter(|(key, _)| !["size", "md5", "sha1", "sha256", "sha512"].contains(&&**key))
            .map(|(key, value)| (key, without_checksums(value)))
            .collect(),
        other => other,
    }
}

fn add_archive(facts: &mut Facts, place: &str, bytes: &[u8]) {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut start = bytes.len();
    let mut entries = BTreeMap::new();
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index).unwrap();
        start = start.min(entry.header_start() as usize);
        let mut content = Vec::new();
        entry.read_to_end(&mut content).unwrap();
        // Whether the group may write follows the umask.
        let mode = entry.unix_mode().unwrap_or_default() & 0o757;
        let unpack = entry.comment().starts_with("UNPACK");
        let is_stored = entry.compression() == CompressionMethod::Stored;
        let name = String::from_utf8(entry.name_raw().to_vec()).unwrap();
        let stored = is_library(&name).then_some(is_stored);
        let marks = format!("mode {mode:o}, unpack {unpack}, stored {stored:?}");
        entries.insert(name, (content, marks));
    }
    facts.insert(format!("{place} prefix"), content(&bytes[..start]));
    let manifest = entries.remove(MANIFEST).unwrap_or_default().0;
    let attributes = attributes(&manifest);
    let is_packed = attributes.contains_key("Spring-Boot-Classes");
    for (key, value) in attributes {
        if !key.starts_with("Bootpack-") {
            facts.insert(format!("{place}!{MANIFEST} {key}"), value);
        }
    }
    let has_launcher = entries.keys().any(|name| name.ends_with("Launcher.class"));
    facts.insert(format!("{place} launcher"), has_launcher.to_string());
    entries.retain(|name, _| !(is_packed && (differs_on_purpose(name) || is_frame(name))));
    for (name, (bytes, marks)) in &entries {
        let moved = is_packed && name.starts_with("META-INF/versions/");
        let folder = if moved { "BOOT-INF/classes/" } else { "" };
        let place = format!("{place}!{folder}{name}");
        facts.insert(format!("{place} marks"), marks.clone());
        if is_packed && name.ends_with("-INF/classpath.idx") {
            facts.insert(place, lines_without(bytes, &["spring-boot-jarmode-"]));
        } else if is_packed && name.ends_with("-INF/layers.idx") {
            add_layers(facts, &place, bytes, entries.keys());
        } else if is_library(name) && is_same_everywhere(bytes) {
            facts.insert(place, sha256(bytes));
        } else {
            add_file(facts, &place, bytes);
        }
    }
}

fn is_library(name: &str) -> bool {
    name.contains("-INF/lib") && name.ends_with(".jar")
}

/// A large library is a download. A small one may be a module, with the times of its build.
fn is_same_everywhere(library: &[u8]) -> bool {
    library.len() > 20_000
}

fn differs_on_purpose(name: &str) -> bool {
    name.starts_with("org/springframework/boot/loader/")
        || name == "META-INF/services/java.nio.file.spi.FileSystemProvider"
        || name == "WEB-INF/tomcat-web.xml"
        || name.contains("/spring-boot-jarmode-")
}

/// Whether it is a folder that may be there only for the launcher or the tools jar.
fn is_frame(name: &str) -> bool {
    let frames = [
        "org/springframework/boot/",
        "META-INF/services/",
        "BOOT-INF/classes/META-INF/",
        "BOOT-INF/lib/",
        "WEB-INF/lib/",
    ];
    name.ends_with('/') && frames.iter().any(|frame| frame.starts_with(name))
}

/// Those of a named section have its name before their key.
fn attributes(manifest: &[u8]) -> Facts {
    let unwrapped = String::from_utf8_lossy(manifest).replace("\r\n ", "");
    let (mut section, mut attributes) = (String::new(), Facts::new());
    for (key, value) in unwrapped.lines().filter_map(|line| line.split_once(": ")) {
        if key == "Name" {
            section = format!("{value} ");
        }
        attributes.insert(format!("{section}{key}"), value.to_owned());
    }
    attributes
}

/// The tools jar changes which folders fit on one line, so this notes the layer of each file.
fn add_layers<'a>(
    facts: &mut Facts,
    place: &str,
    index: &[u8],
    names: impl Iterator<Item = &'a String>,
) {
    let (mut order, mut claims) = (Vec::new(), Vec::new());
    for line in str::from_utf8(index).unwrap().lines() {
        let quoted = line.split('"').nth(1).unwrap();
        match line.starts_with('-') {
            true => order.push(quoted),
            false => claims.push((quoted, order[order.len() - 1])),
        }
    }
    facts.insert(place.to_owned(), order.join(" "));
    let files = names
        .map(String::as_str)
        .filter(|name| !name.ends_with('/') && *name != "META-INF/BOOT.SF")
        .filter(|name| !name.contains("META-INF/versions/"));
    for file in files.chain([MANIFEST, "org/springframework/boot/loader/"]) {
        let claims = claims
            .iter()
            .filter(|(path, _)| *path == file || (path.ends_with('/') && file.starts_with(path)));
        let layers = Vec::from_iter(claims.map(|(_, layer)| *layer));
        facts.insert(format!("{place} {file}"), layers.join(" "));
    }
}
