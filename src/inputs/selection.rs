//! Which libraries an option's patterns mean.

use super::{Identity, Library, Remarks};
use crate::settings::LibraryPattern;

/// For each library, whether a pattern names it. A pattern that names none is reported.
pub fn select(
    libraries: &[Library],
    patterns: &[LibraryPattern],
    option: &str,
    remarks: &mut Remarks,
) -> Vec<bool> {
    let mut selected = vec![false; libraries.len()];
    for pattern in patterns {
        let matching = |test: fn(&LibraryPattern, &Library) -> bool| -> Vec<usize> {
            (0..libraries.len())
                .filter(|&index| test(pattern, &libraries[index]))
                .collect()
        };
        let mut found = matching(matches);
        if found.is_empty() {
            found = matching(matches_without_group);
        }
        if found.is_empty() {
            remarks.note(format!("`{option} {}` matches no library", pattern.text));
        }
        for index in found {
            selected[index] = true;
        }
    }
    selected
}

fn matches(pattern: &LibraryPattern, library: &Library) -> bool {
    if let [file_name] = &pattern.parts[..] {
        return file_name.is_match(&library.file_name);
    }
    let Identity {
        group,
        artifact,
        classifier,
        ..
    } = &library.identity;
    let values = [group.as_ref(), Some(artifact), classifier.as_ref()];
    pattern
        .parts
        .iter()
        .zip(values)
        .all(|(part, value)| part.is_match(value.map_or("", String::as_str)))
}

/// Many jars do not say their group. The artifact's exact name then has to do.
fn matches_without_group(pattern: &LibraryPattern, library: &Library) -> bool {
    let identity = &library.identity;
    identity.group.is_none()
        && matches!(&pattern.parts[..], [_, artifact] if artifact.glob().glob() == identity.artifact)
}
