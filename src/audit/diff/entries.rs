//! Pairs the entries of two archives by name, and compares their bytes.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use crate::archive::{Entry, Zip};
use crate::error::{Result, in_order};

const PAIRS_PER_TASK: usize = 16;

/// At least one side is there.
pub struct Pair<'a> {
    pub old: Option<&'a Entry>,
    pub new: Option<&'a Entry>,
    pub is_same: bool,
    /// The same content, compressed to other bytes.
    pub is_recompressed: bool,
}

impl<'a> Pair<'a> {
    pub fn name(&self) -> &'a str {
        self.new.or(self.old).map_or("", |entry| &entry.name)
    }

    pub fn both(&self) -> Option<(&'a Entry, &'a Entry)> {
        self.old.zip(self.new)
    }
}

pub struct Comparison<'a> {
    pub old: &'a Zip,
    pub new: &'a Zip,
    /// In the old archive's order, then what was added.
    pub pairs: Vec<Pair<'a>>,
    /// The directories above a file that was added or removed.
    implied: HashSet<&'a str>,
}

impl<'a> Comparison<'a> {
    pub fn of(old: &'a Zip, new: &'a Zip) -> Result<Self> {
        let mut unpaired: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, entry) in new.entries.iter().enumerate().rev() {
            unpaired.entry(&entry.name).or_default().push(index);
        }
        let pair = |old, new: Option<usize>, zip: &'a Zip| Pair {
            old,
            new: new.map(|index| &zip.entries[index]),
            is_same: false,
            is_recompressed: false,
        };
        let mut pairs: Vec<_> = old
            .entries
            .iter()
            .map(|entry| {
                pair(
                    Some(entry),
                    unpaired.get_mut(&*entry.name).and_then(Vec::pop),
                    new,
                )
            })
            .collect();
        let mut added: Vec<_> = unpaired.into_values().flatten().collect();
        added.sort_unstable();
        pairs.extend(added.into_iter().map(|index| pair(None, Some(index), new)));
        in_order(
            pairs
                .par_chunks_mut(PAIRS_PER_TASK)
                .map(|pairs| compare(old, new, pairs)),
        )?;
        let one_sided = pairs
            .iter()
            .filter(|pair| pair.both().is_none())
            .map(Pair::name)
            .filter(|name| !name.ends_with('/'));
        let implied = one_sided
            .flat_map(|name| name.match_indices('/').map(|(at, _)| &name[..=at]))
            .collect();
        Ok(Self {
            old,
            new,
            pairs,
            implied,
        })
    }

    /// What was added, removed or changed, less the directories that merely came with a file.
    pub fn changes(&self) -> impl Iterator<Item = &Pair<'a>> {
        self.pairs.iter().filter(|pair| {
            !pair.is_same && (pair.both().is_some() || !self.implied.contains(pair.name()))
        })
    }
}

/// Equal sizes and checksums prove nothing, so the bytes are always read. What cannot be read
/// counts as changed.
fn compare(old: &Zip, new: &Zip, pairs: &mut [Pair]) -> Result<()> {
    let (mut before, mut after) = (old.reader()?, new.reader()?);
    for pair in pairs {
        if let Some((old, new)) = pair.both() {
            let same_packed = before.same_packed(old, &mut after, new).unwrap_or(false);
            pair.is_recompressed =
                !same_packed && before.same_content(old, &mut after, new).unwrap_or(false);
            pair.is_same = same_packed || pair.is_recompressed;
        }
    }
    Ok(())
}
