//! What relocation must refuse, and what it must report.

use std::collections::{BTreeMap, HashSet};

use super::classes::ClassFindings;
use super::moves::Moves;
use super::natives::NettyPrefix;
use super::resources::{Leftover, NewNames};
use crate::archive::EntryName;
use crate::classfile::Hazard;
use crate::classpath::Root;
use crate::error::{Error, Result};
use crate::inputs::Remarks;
use crate::settings::FlatSettings;
use crate::wording::some_of;

/// A language's package, a class of it, its reflection library, and a class of that. These know
/// the language's own classes by names that no tool can find.
const RUNTIMES: [[&str; 4]; 2] = [
    [
        "kotlin",
        "kotlin/Unit.class",
        "kotlin-reflect",
        "kotlin/reflect/jvm/internal/ReflectionFactoryImpl.class",
    ],
    [
        "scala",
        "scala/Predef.class",
        "scala-reflect",
        "scala/reflect/runtime/JavaUniverse.class",
    ],
];

pub fn refuse_runtimes(roots: &[Root], moves: &[Moves]) -> Result<()> {
    for [package, class, library, reflection] in RUNTIMES {
        let is_moved = moves
            .iter()
            .flat_map(|moves| moves.old_names.values())
            .any(|old| &**old == class);
        let has_reflection = |(root, moves): &(&Root, &Moves)| {
            root.files
                .iter()
                .any(|file| &**moves.old_name(&file.name) == reflection)
        };
        if is_moved && let Some((root, _)) = roots.iter().zip(moves).find(has_reflection) {
            return Err(Error::new(
                format!(
                    "The reflection in {} cannot work once `{package}` is relocated",
                    root.label
                ),
                format!(
                    "Leave `{package}` where it is or, if nothing needs that library, add `--exclude '*:{library}'`"
                ),
            ));
        }
    }
    Ok(())
}

/// Such a switch would take its default branch, with no sign of a fault.
pub fn refuse_broken_switches(roots: &[Root], classes: &[ClassFindings]) -> Result<()> {
    for (root, found) in roots.iter().zip(classes) {
        let hazards = found.hazards.iter();
        let mut broken = hazards.filter(|(hazard, _)| *hazard == Hazard::StringSwitch);
        if let Some((hazard, class)) = broken.next() {
            return Err(Error::new(
                format!("In `{class}` of {}, {}", root.label, describe(*hazard)),
                "Move all the labels of that switch with one rule, or keep strings as they are: with `strings = false` in the rule, or with `--relocate-strings=false`",
            ));
        }
    }
    Ok(())
}

pub fn note_idle_rules(settings: &FlatSettings, moves: &[Moves], remarks: &mut Remarks) {
    let mut moved: Vec<_> = moves
        .iter()
        .flat_map(|moves| moves.old_names.values())
        .map(|old| &**old)
        .collect();
    // Of a versioned entry or a service file, the part that a rule fits.
    let tails = moved
        .iter()
        .filter(|old| old.starts_with("META-INF/"))
        .flat_map(|old| old.match_indices('/').map(|(at, _)| &old[at + 1..]));
    moved.extend(tails.collect::<Vec<_>>());
    moved.sort_unstable();
    let has = |start: &str| {
        moved
            .get(moved.partition_point(|old| *old < start))
            .is_some_and(|old| old.starts_with(start))
    };
    for rule in settings
        .relocations
        .iter()
        .map(|relocation| &relocation.rule)
    {
        if rule.from != rule.to && !has(&rule.from.replace('.', "/")) && !has(&rule.from) {
            remarks.note(format!("The relocation of `{}` moves no file", rule.from));
        }
    }
    for (old, _) in settings.renames.iter().filter(|(old, _)| !has(old)) {
        remarks.note(format!("`--rename` finds no `{old}`"));
    }
}

/// By their old names.
pub fn moved_with_native_methods(classes: &[ClassFindings], moves: &[Moves]) -> Vec<EntryName> {
    let each = classes.iter().zip(moves).flat_map(|(found, moves)| {
        let native = found
            .hazards
            .iter()
            .filter(|(hazard, _)| *hazard == Hazard::NativeMethods);
        native
            .map(|(_, class)| class.clone())
            .filter(|class| moves.relocator.path(class).is_some())
    });
    each.collect()
}

pub fn note_classes(
    roots: &[Root],
    classes: &[ClassFindings],
    moves: &[Moves],
    new_names: &NewNames,
    netty: &[NettyPrefix],
    remarks: &mut Remarks,
) {
    for ((Root { label, .. }, found), moves) in roots.iter().zip(classes).zip(moves) {
        let mut hazards: BTreeMap<_, Vec<&str>> = BTreeMap::new();
        for (hazard, class) in &found.hazards {
            if *hazard != Hazard::NativeMethods || !netty.iter().any(|prefix| prefix.binds(class)) {
                hazards.entry(hazard).or_default().push(class);
            }
        }
        for (hazard, classes) in hazards {
            remarks.note(format!(
                "In {label}, {}: {}",
                describe(*hazard),
                classes.join(", ")
            ));
        }
        let mut named = HashSet::new();
        let is_class = |word: &str| {
            moves
                .relocator
                .name(word)
                .is_some_and(|new| new_names.has_class(&new))
        };
        let holders = found
            .mentions
            .iter()
            .filter(|(word, class)| is_class(word) && named.insert(class));
        let holders: Vec<_> = holders.map(|(_, class)| &**class).collect();
        if !holders.is_empty() {
            remarks.note(format!("In {label}, strings keep the old name of a class, which matters unless they are messages: {}", some_of(holders)));
        }
    }
}

pub fn note_leftovers(roots: &[Root], leftovers: &[Vec<Leftover>], remarks: &mut Remarks) {
    for (Root { label, .. }, files) in roots
        .iter()
        .zip(leftovers)
        .filter(|(_, files)| !files.is_empty())
    {
        let files: Vec<_> = files
            .iter()
            .map(|(file, word)| format!("{file} ({word})"))
            .collect();
        let files = some_of(files.iter().map(String::as_str));
        remarks.note(format!(
            "In {label}, resources keep old names, which code may ask for by the new ones: {files}"
        ));
    }
}

fn describe(hazard: Hazard) -> &'static str {
    match hazard {
        Hazard::NativeMethods => {
            "relocated native methods will not find their JNI symbols, which keep the old names"
        }
        Hazard::ScalaSignature => {
            "a Scala signature cannot be rewritten, so Scala's reflection will see old names"
        }
        Hazard::StringSwitch => {
            "a switch on a relocated string has a shape that cannot be rewritten, so its relocated labels would not match"
        }
    }
}
