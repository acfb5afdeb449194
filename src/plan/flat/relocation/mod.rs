//! Moves packages: first the classes, then every entry's name, and last the names inside resources.

mod classes;
mod findings;
mod kotlin;
mod moves;
mod natives;
mod resources;
mod tasty;

use foldhash::HashMap;
pub use moves::{Moves, collision};
use rayon::prelude::*;

use crate::archive::Scratch;
use crate::classfile::Relocator;
use crate::classpath::{Library, Root};
use crate::error::{Error, Result, in_order};
use crate::inputs::{Remarks, select};
use crate::settings::{Relocation, Settings};

/// `roots` are the application and then `libraries`. Returns what became of each one's names.
pub fn relocate(
    roots: &mut [Root],
    libraries: &[Library],
    settings: &Settings,
    remarks: &mut Remarks,
) -> Result<Vec<Moves>> {
    let (flat, scratch) = (&settings.flat, Scratch::default());
    let relocators = relocators(&flat.relocations, roots, libraries, remarks)?;
    let netty = natives::netty_prefixes(roots, &relocators)?;
    let mut classes = Vec::new();
    // One at a time, so that memory holds the changed classes of one jar at most.
    for (root, relocator) in roots.iter_mut().zip(&relocators) {
        classes.push(classes::relocate(
            root,
            relocator,
            &scratch,
            settings.time.of_entries,
        )?);
    }
    let moves = roots.par_iter_mut().zip(relocators);
    let moves =
        in_order(moves.map(|(root, relocator)| {
            Moves::make(&mut root.files, relocator, &netty, &flat.renames)
        }))?;
    findings::note_idle_rules(flat, &moves, remarks);
    if flat.relocations.is_empty() {
        return Ok(moves);
    }
    findings::refuse_runtimes(roots, &moves)?;
    findings::refuse_broken_switches(roots, &classes)?;
    let new_names = resources::NewNames::new(&moves, &classes);
    let symbols = natives::Symbols::of(findings::moved_with_native_methods(&classes, &moves));
    let each = roots.par_iter_mut().zip(&moves);
    let leftovers = in_order(
        each.map(|(root, moves)| resources::relocate(root, moves, &new_names, &symbols, flat)),
    )?;
    findings::note_classes(roots, &classes, &moves, &new_names, &netty, remarks);
    findings::note_leftovers(roots, &leftovers, remarks);
    Ok(moves)
}

/// One for each root.
fn relocators(
    relocations: &[Relocation],
    roots: &[Root],
    libraries: &[Library],
    remarks: &mut Remarks,
) -> Result<Vec<Relocator>> {
    let mut chosen = vec![Vec::new(); roots.len()];
    let mut targets = HashMap::default();
    for (
        index,
        Relocation {
            rule,
            libraries: patterns,
        },
    ) in relocations.iter().enumerate()
    {
        let mut positions = vec![None::<usize>];
        if !rule.is_general {
            let selected = (1..).zip(select(libraries, patterns, "libraries =", remarks));
            positions = selected
                .filter(|(_, is_selected)| *is_selected)
                .map(|(position, _)| Some(position))
                .collect();
        }
        for position in positions {
            if let Some(position) = position {
                chosen[position].push(index);
            }
            let is_partial = !rule.include.is_empty() || !rule.exclude.is_empty();
            if let Some(other) = targets
                .get(&(position, &rule.from))
                .filter(|other| **other != &rule.to)
            {
                return Err(Error::new(
                    format!(
                        "In {}, `{}` would move to both `{other}` and `{}`",
                        roots[position.unwrap_or(0)].label,
                        rule.from,
                        rule.to
                    ),
                    "Keep one relocation, or give each its own `libraries`",
                ));
            } else if !is_partial {
                targets.insert((position, &rule.from), &rule.to);
            }
        }
    }
    if relocations.is_empty() {
        return Ok(vec![Relocator::default(); roots.len()]);
    }
    let has_general = relocations
        .iter()
        .any(|relocation| relocation.rule.is_general);
    let all = Relocator::new(
        relocations
            .iter()
            .map(|relocation| relocation.rule.clone())
            .collect(),
    );
    let relocator = |chosen: Vec<_>| {
        if has_general || !chosen.is_empty() {
            all.choosing(chosen)
        } else {
            Relocator::default()
        }
    };
    Ok(chosen.into_iter().map(relocator).collect())
}
