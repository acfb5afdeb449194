//! Libraries that were added, removed, upgraded or moved.

use std::collections::HashMap;

use super::causes::{Causes, Kind};
use super::entries::Comparison;
use crate::archive::{Entry, file_name};
use crate::classpath::Identity;
use crate::error::Result;
use crate::packaged::Packaged;

pub fn explain(
    old: &Packaged,
    new: &Packaged,
    comparison: &Comparison,
    causes: &mut Causes,
) -> Result<()> {
    let (mut removed, mut added) = (Vec::new(), Vec::new());
    // For each old library, its name in the new archive.
    let mut successors = HashMap::new();
    for pair in comparison
        .pairs
        .iter()
        .filter(|pair| old.is_library(pair.name()) || new.is_library(pair.name()))
    {
        match (pair.old, pair.new) {
            (Some(entry), None) => removed.push((entry, identify(old, entry)?)),
            (None, Some(entry)) => added.push((entry, identify(new, entry)?)),
            _ => drop(successors.insert(pair.name(), pair.name())),
        }
        // Under a name without a version, an upgrade looks like any change.
        if let Some((before, after)) = pair.both().filter(|_| !pair.is_same) {
            explain_version(&identify(old, before)?, &identify(new, after)?, causes);
        }
    }
    for (entry, identity) in removed {
        let Some(position) = added
            .iter()
            .position(|(_, other)| identity.is_same_artifact(other))
        else {
            causes.add(Kind::Library, file_name(&entry.name), "removed");
            continue;
        };
        let (successor, new_identity) = added.remove(position);
        successors.insert(&entry.name, &successor.name);
        if !explain_version(&identity, &new_identity, causes) {
            let same = old
                .zip
                .reader()?
                .same_content(entry, &mut new.zip.reader()?, successor)
                .unwrap_or(false);
            let change = if same {
                "renamed"
            } else {
                "changed, and renamed"
            };
            causes.add(
                Kind::Library,
                &*entry.name,
                format!("{change} to {}", successor.name),
            );
        }
    }
    for (entry, _) in added {
        causes.add(Kind::Library, file_name(&entry.name), "added");
    }
    explain_order(old, new, &successors, causes);
    Ok(())
}

fn identify(archive: &Packaged, entry: &Entry) -> Result<Identity> {
    let by_name = |_| Identity::of_file_name(file_name(&entry.name));
    Ok(archive
        .library(entry)?
        .map_or_else(by_name, |(library, _)| library.identity))
}

/// Returns whether the versions differ.
pub fn explain_version(old: &Identity, new: &Identity, causes: &mut Causes) -> bool {
    let [from, to] = [old, new].map(|identity| identity.version.as_deref().unwrap_or("no version"));
    if from != to {
        causes.add(Kind::Library, new.name(), format!("{from} → {to}"));
    }
    from != to
}

fn explain_order(
    old: &Packaged,
    new: &Packaged,
    successors: &HashMap<&str, &str>,
    causes: &mut Causes,
) {
    let positions: HashMap<_, _> = new
        .libraries()
        .enumerate()
        .map(|(position, entry)| (&*entry.name, position))
        .collect();
    let kept: Vec<_> = old
        .libraries()
        .filter_map(|entry| positions.get_key_value(successors.get(&*entry.name)?))
        .collect();
    let mut swaps = kept.windows(2).filter(|pair| pair[0].1 > pair[1].1);
    if let Some([(first, _), (second, _)]) = swaps.next() {
        let more = match swaps.count() {
            0 => String::new(),
            count => format!(", and {count} more neighbours changed places"),
        };
        causes.add(
            Kind::Order,
            "class-path order",
            format!(
                "{} now comes before {}{more}",
                file_name(second),
                file_name(first)
            ),
        );
    }
    let classes_position = |archive: &Packaged| {
        let before_classes = archive.zip.entries.iter().take_while(|entry| {
            archive
                .kind
                .folders()
                .is_some_and(|folders| !entry.name.starts_with(folders.classes))
        });
        before_classes
            .filter(|entry| archive.is_library(&entry.name))
            .count()
    };
    let [from, to] = [old, new].map(classes_position);
    if from != to {
        causes.add(
            Kind::Order,
            "class-path order",
            format!("the application's classes come after {from} → {to} libraries"),
        );
    }
}
