//! Times of building inside the application and its sibling modules, which make every build
//! differ. A released library's are the same for ever.

use super::{Findings, Rule};
use crate::archive::{Entry, Manifest, is_manifest};
use crate::error::Result;
use crate::folders::file_name;
use crate::packaged::{Packaged, Roots};
use crate::properties::Properties;

const KEYS: [&str; 2] = ["build.time", "git.build.time"];
const ATTRIBUTES: [&str; 7] = [
    "Build-Time",
    "Build-Date",
    "Build-Timestamp",
    "Built-Date",
    "Built-On",
    "Bnd-LastModified",
    "Implementation-Build-Date",
];
const MAX_BYTES: u64 = 1 << 20;

pub fn find(archive: &Packaged, roots: &Roots, found: &mut Findings) -> Result<()> {
    let layers = archive.layers().ok().flatten();
    let is_own =
        |path: &str| layers.as_ref().and_then(|layers| layers.name_of(path)) == Some("application");
    for root in roots
        .list
        .iter()
        .filter(|root| root.library.is_none() || is_own(&root.path))
    {
        let mut reader = root.zip.reader()?;
        let outer = root
            .library
            .as_ref()
            .map_or(String::new(), |library| format!("{}!/", library.file_name));
        let is_generated =
            |name: &str| is_manifest(name.as_bytes()) || name.ends_with(".properties");
        for (name, entry) in root
            .entries()
            .filter(|(name, entry)| is_generated(name) && entry.size <= MAX_BYTES)
        {
            // The POMs in a flat jar came with its libraries.
            let is_released = archive.folders.is_none() && name.starts_with("META-INF/maven/");
            if let Some(time) = reader
                .read(entry)
                .ok()
                .filter(|_| !is_released)
                .and_then(|bytes| time_in(&bytes, entry, &root.zip.entries))
            {
                found.add(
                    Rule::BuildTime,
                    &format!("{outer}{}", file_name(name)),
                    format!("{outer}{} holds a time of building: {time}", entry.name),
                );
            }
        }
        let mut entries = root.entries().map(|(_, entry)| entry);
        if let (Some(library), Some(first)) = (&root.library, entries.next())
            && let Some(other) = entries.find(|entry| entry.time != first.time)
        {
            let message = format!(
                "The entries of {} carry times of building, such as {}",
                library.file_name,
                other.time_text()
            );
            found.add(Rule::BuildTime, &library.file_name, message);
        }
    }
    Ok(())
}

fn time_in(bytes: &[u8], entry: &Entry, neighbours: &[Entry]) -> Option<String> {
    if is_manifest(entry.name.as_bytes()) {
        let (manifest, _) = Manifest::skim(bytes);
        return ATTRIBUTES
            .iter()
            .find_map(|key| Some(format!("{key}: {}", manifest.get(key)?)));
    }
    let properties = Properties::from_bytes(bytes);
    // A time that the entries carry too was chosen, not read from a clock.
    let is_chosen = |value: &str| {
        let time = value
            .parse::<jiff::Timestamp>()
            .ok()
            .and_then(|time| jiff::Timestamp::from_second(time.as_second() & !1).ok());
        time.is_some_and(|time| time.strftime("%F %T").to_string() == entry.time_text())
            && neighbours.iter().all(|other| other.time.0 == entry.time.0)
    };
    let by_key = KEYS.iter().find_map(|key| {
        Some(format!(
            "{key}={}",
            properties.get(key).filter(|value| !is_chosen(value))?
        ))
    });
    by_key.or(properties
        .comments
        .into_iter()
        .take(3)
        .find(|comment| is_date_comment(comment)))
}

/// As `Properties.store` writes it: `#Sat Jan 02 06:43:08 UTC 2027`.
fn is_date_comment(comment: &str) -> bool {
    match comment[1..].split_whitespace().collect::<Vec<_>>()[..] {
        [_, month, day, time, _, year] => {
            jiff::civil::DateTime::strptime("%b %d %T %Y", [month, day, time, year].join(" "))
                .is_ok()
        }
        _ => false,
    }
}
