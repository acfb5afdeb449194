//! How the copies of a file become one.

use indexmap::{IndexMap, IndexSet};

use super::part::Input;
use super::{json_lists, log4j, web_fragments, xml_properties};
use crate::archive::NewEntry;
use crate::error::Result;
use crate::text::{self, Properties, properties, without_bom};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Merge {
    /// Class names, one a line.
    Lines,
    /// Properties whose values are lists of class names.
    Lists,
    /// Properties, of which the first jar's value counts.
    FirstKey,
    /// Properties that are loaded one over the other.
    LastKey,
    /// The same, in the JDK's XML form.
    XmlProperties,
    /// JSON that is a list, or holds lists.
    JsonLists,
    Log4jPlugins,
    WebFragments,
    /// Typesafe Config: the earlier jar wins, but within a file the later key does.
    Config,
    /// Lines of which the earlier jar's count, but within a file the later.
    Reversed,
    /// Records that an empty line ends.
    Paragraphs,
    /// Every distinct text.
    Texts,
    /// Every text, by the user's wish.
    Append,
}

impl Merge {
    /// Whether each dotted word in such a file is a class name, or a key that code asks for.
    pub fn lists_names(self) -> bool {
        matches!(
            self,
            Self::Lines | Self::Lists | Self::FirstKey | Self::LastKey
        )
    }

    /// `parts` are in class-path order. A single one keeps its bytes, except for a web fragment,
    /// whose `metadata-complete` would come to cover every class.
    pub fn apply(self, parts: &[NewEntry]) -> Result<NewEntry> {
        // These are checked even when they are alone, so that a second copy brings no surprise.
        let is_checked = self.lists_names() || self == Self::Log4jPlugins;
        if let ([only], false) = (parts, is_checked || self == Self::WebFragments) {
            return Ok(only.clone());
        }
        let contents = parts
            .iter()
            .map(|entry| entry.content.read())
            .collect::<Result<Vec<_>>>()?;
        let inputs: Vec<_> = parts
            .iter()
            .zip(&contents)
            .map(|(entry, bytes)| Input { entry, bytes })
            .collect();
        let texts = inputs.iter().map(|input| input.bytes);
        let merged = match self {
            Self::Lines => lines(&inputs)?,
            Self::Lists => lists(&inputs)?,
            Self::FirstKey | Self::LastKey => keys(&inputs, self == Self::FirstKey)?,
            Self::XmlProperties => xml_properties::merge(&inputs)?,
            Self::JsonLists => json_lists::merge(&inputs)?,
            Self::Log4jPlugins => log4j::merge(inputs.iter().copied())?,
            Self::WebFragments => web_fragments::merge(&inputs)?,
            Self::Config => join(texts.rev().map(without_root_braces), ""),
            Self::Reversed => join(texts.rev(), ""),
            Self::Paragraphs => join(texts, "\n"),
            Self::Texts => join(texts.collect::<IndexSet<_>>(), ""),
            Self::Append => join(texts, ""),
        };
        match parts {
            [only] if is_checked => Ok(only.clone()),
            _ => NewEntry::generated(&parts[0].name, merged),
        }
    }
}

fn lines(inputs: &[Input]) -> Result<Vec<u8>> {
    let mut names = IndexSet::new();
    for input in inputs {
        let text = text::lenient(without_bom(input.bytes));
        for (number, line) in text::lines(&text) {
            let name = line.split('#').next().unwrap_or_default().trim();
            if name.contains(['\0', char::REPLACEMENT_CHARACTER]) {
                return Err(input.malformed(&format!("line {number} is not UTF-8 text")));
            }
            names.extend((!name.is_empty()).then(|| format!("{name}\n")));
        }
    }
    Ok(names.into_iter().collect::<String>().into_bytes())
}

fn lists(inputs: &[Input]) -> Result<Vec<u8>> {
    let mut merged: IndexMap<String, IndexSet<String>> = IndexMap::new();
    for input in inputs {
        for (key, value) in pairs(input)? {
            let items = value.split(',').map(str::trim);
            let items = items.filter(|item| !item.is_empty()).map(String::from);
            merged.entry(key).or_default().extend(items);
        }
    }
    let line = |(key, items): (String, _)| properties::line(&key, &Vec::from_iter(items).join(","));
    Ok(merged.into_iter().map(line).collect::<String>().into())
}

fn keys(inputs: &[Input], first_wins: bool) -> Result<Vec<u8>> {
    let mut merged = IndexMap::new();
    for input in inputs {
        for (key, value) in pairs(input)? {
            if !(first_wins && merged.contains_key(&key)) {
                merged.insert(key, value);
            }
        }
    }
    // Only the reader knows whether such bytes are Latin-1 or UTF-8, so they must stay as they are.
    // It takes the last of a repeated key, and the empty line ends one that a backslash left open.
    let texts = inputs.iter().map(|input| input.bytes);
    if !texts.clone().all(<[u8]>::is_ascii) {
        return Ok(match first_wins {
            true => join(texts.rev(), "\n"),
            false => join(texts, "\n"),
        });
    }
    let line = |(key, value): (&String, &String)| properties::line(key, value);
    Ok(merged.iter().map(line).collect::<String>().into())
}

/// Within one file, the last value of a key counts.
fn pairs(input: &Input) -> Result<IndexMap<String, String>> {
    let properties = Properties::from_bytes(input.bytes);
    if properties.has_bad_escape {
        return Err(input.malformed("it has a malformed \\uXXXX escape"));
    }
    Ok(properties.pairs.into_iter().collect())
}

/// Each text is followed by a line break if it lacks one, and then by `gap`.
fn join<'a>(texts: impl IntoIterator<Item = &'a [u8]>, gap: &str) -> Vec<u8> {
    let mut joined = Vec::new();
    for text in texts
        .into_iter()
        .map(without_bom)
        .filter(|text| !text.is_empty())
    {
        joined.extend_from_slice(text);
        joined.extend((!text.ends_with(b"\n")).then_some(b'\n'));
        joined.extend(gap.bytes());
    }
    joined
}

/// A file may be one object in braces, but two such cannot follow each other.
fn without_root_braces(bytes: &[u8]) -> &[u8] {
    let is_remark = |line: &&[u8]| matches!(line.trim_ascii(), [] | [b'#', ..] | [b'/', b'/', ..]);
    let body = without_bom(bytes);
    let lines = || body.split_inclusive(|&byte| byte == b'\n');
    let start: usize = lines().take_while(is_remark).map(<[u8]>::len).sum();
    let end = body.len()
        - lines()
            .rev()
            .take_while(is_remark)
            .map(<[u8]>::len)
            .sum::<usize>();
    let inner = body
        .get(start..end)
        .and_then(|text| text.trim_ascii().strip_prefix(b"{")?.strip_suffix(b"}"));
    inner.unwrap_or(body)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn twice(merge: Merge, bytes: &[u8]) -> Result<Vec<u8>> {
        let part = NewEntry::generated("file", bytes.to_vec())?;
        Ok(merge.apply(&[part.clone(), part])?.content.read()?.to_vec())
    }

    #[test]
    fn a_long_list_keeps_each_item_once() {
        let items: Vec<_> = (0..100_000).map(|number| number.to_string()).collect();
        let file = format!("key={}\n", items.join(","));
        assert!(twice(Merge::Lists, file.as_bytes()).unwrap() == file.as_bytes());
    }

    #[test]
    fn a_log4j_category_that_outgrows_its_length_field_is_refused() {
        // Two bytes, and three in lower case.
        let cache = |letter: &str| {
            let name = letter.repeat(30_000);
            [
                &[0, 0, 0, 1],
                &60_000_u16.to_be_bytes()[..],
                name.as_bytes(),
                &[0; 4],
            ]
            .concat()
        };
        assert!(twice(Merge::Log4jPlugins, &cache("É")).unwrap() == cache("é"));
        assert!(twice(Merge::Log4jPlugins, &cache("İ")).is_err());
    }
}
