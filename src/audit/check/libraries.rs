//! Warnings about what is on the class path.

use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Findings, Rule};
use crate::archive::Readers;
use crate::error::Result;
use crate::folders::file_name;
use crate::inputs::{Library, is_hidden_provider};
use crate::packaged::{Root, Roots};
use crate::text::some_of;

pub fn duplicate_classes(roots: &Roots, found: &mut Findings) -> Result<()> {
    let mut winners = HashMap::new();
    let mut clashes: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    let (mut ours, mut theirs) = (Readers::default(), Readers::default());
    for (position, root) in roots.list.iter().enumerate() {
        for (name, entry) in root
            .classes()
            .filter(|(name, _)| file_name(name) != "package-info.class")
        {
            match winners.entry(name) {
                Vacant(free) => drop(free.insert((position, entry))),
                Occupied(taken) => {
                    let (winner, winning) = *taken.get();
                    let same = ours.of(&root.zip)?.same_content(
                        entry,
                        theirs.of(&roots.list[winner].zip)?,
                        winning,
                    );
                    if winner != position && same.is_ok_and(|same| !same) {
                        clashes.entry((winner, position)).or_default().push(name);
                    }
                }
            }
        }
    }
    for ((winner, loser), names) in clashes {
        let [winner, loser] = [winner, loser].map(|position| roots.list[position].label());
        let message = format!(
            "{winner} wins over {loser} for classes with different bytes: {}",
            some_of(names)
        );
        found.add(Rule::DuplicateClass, &format!("{winner}:{loser}"), message);
    }
    Ok(())
}

pub fn two_versions(roots: &Roots, found: &mut Findings) {
    let mut by_artifact: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (root, library) in roots.libraries() {
        let earlier = by_artifact.entry(&library.identity.artifact).or_default();
        if let Some((_, first)) = earlier
            .iter()
            .find(|&&other| are_two_versions(other, (root, library)))
        {
            let message = format!(
                "Two versions of `{}` are packed: {} comes before {}",
                first.identity.name(),
                first.file_name,
                library.file_name
            );
            found.add(Rule::TwoVersions, &library.identity.artifact, message);
        }
        earlier.push((root, library));
    }
}

fn are_two_versions(first: (&Root, &Library), second: (&Root, &Library)) -> bool {
    let [ours, theirs] = [first.1, second.1].map(|library| &library.identity);
    if !ours.is_same_artifact(theirs) || ours.version == theirs.version {
        return false;
    }
    if ours.group.is_some() && theirs.group.is_some() {
        return true;
    }
    // By its name alone, `annotations` is many things, and a classifier passes for a version.
    let [our_packages, their_packages] = [first.0, second.0].map(|root| -> HashSet<_> {
        root.classes()
            .map(|(name, _)| name.rsplit_once('/').map_or("", |(package, _)| package))
            .collect()
    });
    let [our_number, their_number] = [ours, theirs].map(|identity| {
        identity
            .version
            .as_deref()
            .and_then(|version| version.split('-').next())
    });
    let has_no_classes = our_packages.is_empty() || their_packages.is_empty();
    !our_packages.is_disjoint(&their_packages) || (has_no_classes && our_number != their_number)
}

/// What should not be shipped, and what cannot work where it is.
pub fn misplaced(roots: &Roots, found: &mut Findings) {
    for (_, library) in roots.libraries() {
        let name = &library.file_name;
        if library.identity.is_test_library() {
            found.add(Rule::TestLibrary, name, format!("{name} is a test library"));
        } else if library.is_development_tool() {
            found.add(
                Rule::TestLibrary,
                name,
                format!("{name} is a development tool"),
            );
        }
    }
    for root in roots.list.iter().filter(|root| !root.path.is_empty()) {
        for (name, _) in root
            .entries()
            .filter(|(name, _)| is_hidden_provider(name.as_bytes()))
        {
            let message = format!(
                "The JDK will not see the `{}` of {}: it looks only on the JVM's own class path",
                file_name(name),
                root.label()
            );
            found.add(Rule::HiddenProvider, root.label(), message);
        }
    }
}
