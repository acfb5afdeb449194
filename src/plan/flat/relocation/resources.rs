//! The names inside the resources of one jar.

use foldhash::HashSet;

use super::classes::ClassFindings;
use super::moves::Moves;
use super::natives::Symbols;
use super::{kotlin, tasty};
use crate::archive::{Content, EntryName, Readers, Region};
use crate::classfile::{Class, Relocator, is_in_name};
use crate::classpath::{Root, versioned};
use crate::error::Result;
use crate::plan::flat::inert::is_for_readers;
use crate::plan::flat::log4j;
use crate::plan::flat::merges::Merge;
use crate::plan::flat::rules::{Treatment, treatment};
use crate::plan::placement::outdated_by_packing;
use crate::settings::FlatSettings;

/// A larger file is data, and too large to load.
const MAX_SEARCHED: u64 = 256 << 20;

/// What exists after relocation, under its new name.
pub struct NewNames<'a> {
    /// With their folders.
    entries: HashSet<&'a str>,
    strings: HashSet<&'a str>,
    /// Except for these, which code still has in their old spelling.
    kept: HashSet<&'a str>,
}

impl<'a> NewNames<'a> {
    pub fn new(moves: &'a [Moves], classes: &'a [ClassFindings]) -> Self {
        let mut entries = HashSet::default();
        for name in moves.iter().flat_map(|moves| moves.old_names.keys()) {
            entries.insert(versioned(name).map_or(&**name, |(_, base)| base));
            let _ = name.parents().all(|folder| entries.insert(folder));
        }
        let strings = classes
            .iter()
            .flat_map(|found| &found.strings)
            .map(String::as_str);
        Self {
            entries,
            strings: strings.collect(),
            kept: classes
                .iter()
                .flat_map(|found| &found.kept)
                .map(String::as_str)
                .collect(),
        }
    }

    /// Also with a member's name after it.
    pub fn has_class(&self, name: &str) -> bool {
        let path = name.trim_start_matches('/').replace('.', "/");
        let ends = path
            .match_indices(['/', '$'])
            .map(|(at, _)| at)
            .chain([path.len()]);
        ends.into_iter().any(|end| {
            self.entries
                .contains(format!("{}.class", &path[..end]).as_str())
        })
    }

    /// A key or prose can look like a name too, so a word moves only if what it names has.
    fn moved(&self, word: &str, relocator: &Relocator) -> Option<String> {
        let new = relocator.name(word)?;
        let is_package = || {
            self.entries
                .contains(format!("{}/", new.replace('.', "/").trim_matches('/')).as_str())
        };
        let is_asked_for = || {
            relocator.string(word).is_some()
                && (self.strings.contains(new.as_str()) || is_package())
        };
        let is_entry = self.entries.contains(new.trim_start_matches('/'))
            || self.entries.contains(Class::path_of(&new).as_str());
        (is_entry || is_asked_for() || (self.has_class(&new) && !self.kept.contains(word)))
            .then_some(new)
    }
}

/// A file, and an old name that it still holds.
pub type Leftover = (EntryName, String);

pub fn relocate(
    root: &mut Root,
    moves: &Moves,
    new_names: &NewNames,
    symbols: &Symbols,
    settings: &FlatSettings,
) -> Result<Vec<Leftover>> {
    let (relocator, mut readers) = (&moves.relocator, Readers::default());
    let (mut changed, mut leftovers) = (Vec::new(), Vec::new());
    for (index, file) in root
        .files
        .iter()
        .enumerate()
        .filter(|_| !relocator.is_empty() || !symbols.is_empty())
    {
        let old_name = moves.old_name(&file.name);
        if file.name.ends_with(".class")
            || !(1..=MAX_SEARCHED).contains(&file.content.size())
            || is_for_readers(old_name)
            || outdated_by_packing(old_name).is_some()
        {
            continue;
        }
        let old = file.content.read_with(&mut readers)?;
        let is_text = !old
            .iter()
            .any(|byte| matches!(byte, 0..=8 | 14..=26 | 28..=31));
        if !is_text {
            symbols.refuse_in(file, &old)?;
        }
        if let Some(stem) = old_name.strip_suffix(".tasty") {
            let own = (old_name != &file.name).then(|| stem.replace('/', "."));
            let kept = own.or_else(|| tasty::moved_package(&old, relocator));
            leftovers.extend(kept.map(|word| (file.name.clone(), word)));
            continue;
        }
        if !relocator.may_affect(&old) {
            continue;
        }
        let merge = match treatment(old_name, settings) {
            Some(Treatment::Merge(merge)) => Some(merge),
            _ => None,
        };
        let (new, kept) = if file.name.ends_with(".kotlin_module")
            && let Ok(new) = kotlin::relocate(&old, relocator)
        {
            (new, Vec::new())
        } else if merge == Some(Merge::Log4jPlugins)
            && let Ok(new) = log4j::relocate(&old, relocator)
        {
            (new, Vec::new())
        } else if is_text {
            let is_list = merge.is_some_and(Merge::lists_names);
            in_text(&old, relocator, |word| {
                if is_list {
                    relocator.name(word)
                } else {
                    new_names.moved(word, relocator)
                }
            })
        } else {
            let is_class = |word: &&str| {
                relocator
                    .name(word)
                    .is_some_and(|new| new_names.has_class(&new))
            };
            // Netty's libraries put its prefix before these names.
            let kept = relocator
                .mentions(&old)
                .find(is_class)
                .filter(|_| !(old_name != &file.name && old_name.starts_with("META-INF/native/")));
            leftovers.extend(kept.map(|word| (file.name.clone(), word.to_owned())));
            continue;
        };
        let kept = kept
            .into_iter()
            .find(|word| !new_names.kept.contains(word.as_str()));
        leftovers.extend(kept.map(|word| (file.name.clone(), word)));
        if new != *old {
            changed.push((
                index,
                Content::Deflated(Region::memory(&file.content.origin(), new)),
            ));
        }
    }
    for (index, content) in changed {
        root.files[index].content = content;
    }
    Ok(leftovers)
}

/// Returns the new text, and the old names that stay in it.
fn in_text(
    old: &[u8],
    relocator: &Relocator,
    moved: impl Fn(&str) -> Option<String>,
) -> (Vec<u8>, Vec<String>) {
    let body = crate::text::without_bom(old);
    let (mut new, mut kept) = (old[..old.len() - body.len()].to_vec(), Vec::new());
    for piece in body.chunk_by(|&left, &right| is_in_name(left) == is_in_name(right)) {
        let word = str::from_utf8(piece)
            .ok()
            .filter(|_| relocator.may_affect(piece))
            .unwrap_or_default();
        // A descriptor's name follows an `L`.
        let marks = usize::from(
            word.starts_with('L') && word.contains('/') && relocator.name(word).is_none(),
        );
        match moved(&word[marks..]) {
            Some(name) => new.extend([&word[..marks], &name].concat().bytes()),
            None => {
                kept.extend(relocator.string(&word[marks..]).map(|_| word.to_owned()));
                new.extend(piece);
            }
        }
    }
    (new, kept)
}
